// The Replay tab: one game, a chapter at a time, on the board.

import { command } from "./answer.js";
import { button, fill, h, labelled, selectFrom } from "./dom.js";
import { figure } from "./figure.js";
import { routeLine } from "./hexes.js";
import { runner } from "./runner.js";
import { call } from "./server.js";
import { layered, picture, points, shape } from "./svg.js";

/** @import { Draft } from "./draft.js" */

/** The board, with the way through the hexes of these chapters. @param {Board} board @param {Chapter[]} chapters */
function wayTaken({ drawing, grid }, chapters) {
  const { drawn, layer } = layered(drawing);
  const entered = chapters.flatMap(({ hex }) => hex ?? []);
  const here = grid?.hexes.find(({ name }) => name === chapters.at(-1)?.hex);
  if (grid && entered.length > 0) layer.append(routeLine(grid, entered));
  if (here) layer.append(shape("polygon", { class: "here", points: points(here.outline) }));
  return drawn;
}

/** @param {Draft} draft @param {Answer} answer @param {Replay} replay */
function stepper(draft, answer, { number, story, chances, chapters }) {
  const map = h("div", { class: "board replayed" });
  const heading = h("h2", { "aria-live": "polite" });
  const lines = h("p", { class: "lines log" });
  const slider = h("input", {
    type: "range",
    min: 0,
    max: chapters.length - 1,
    value: 0,
    "aria-label": "Place in the game",
  });
  slider.addEventListener("input", () => show(slider.valueAsNumber));
  const back = button("Back", () => show(slider.valueAsNumber - 1));
  const next = button("Next", () => show(slider.valueAsNumber + 1), { class: "primary" });
  /** It is needed only if the chapters have no pictures of their own. */
  const board = (chances ?? answer.charts) === 0 ? call("board", { draft: draft.name }) : null;

  /** @param {number} place */
  async function pictureOf(place) {
    if (board) return wayTaken(await board, chapters.slice(0, place + 1));
    const { drawing } = await call("figure", { draft: draft.name, answer: answer.id, chart: place });
    return picture(drawing.svg);
  }
  /** @param {number} wanted */
  async function show(wanted) {
    // The slider keeps it within the game.
    slider.value = String(wanted);
    const place = slider.valueAsNumber;
    heading.textContent = chapters[place].heading;
    lines.textContent = chapters[place].lines.join("\n");
    const drawn = await pictureOf(place).catch(() => null);
    if (place === slider.valueAsNumber) fill(map, drawn);
  }
  show(0);
  const paragraphs = story.map((paragraph) => h("p", {}, paragraph));
  return [
    h("div", { class: "row tools" }, back, next, slider, heading),
    map,
    h("section", { class: "card" }, lines),
    h("section", { class: "card" }, h("h2", {}, `The story of ${draft.view.rules?.game} ${number}`), paragraphs),
    chances !== null && figure(draft, answer, chances),
    command(answer.command),
  ];
}

/** @param {Draft} draft @returns {Panel} */
export function replay(draft) {
  const job = runner(draft);
  const which = selectFrom({ median: "A middling one", best: "The best", worst: "The worst", number: "By its number" });
  const number = h("input", { type: "number", min: 1, max: 1e11, value: 1, required: true });
  const numberChoice = labelled("Number", number);
  numberChoice.hidden = true;
  which.addEventListener("change", () => (numberChoice.hidden = which.value !== "number"));
  const ask = () => {
    const game = which.value === "number" ? { number: number.valueAsNumber } : which.value;
    job.ask({ ask: "replay", game }, null, (answer) => answer.replay && stepper(draft, answer, answer.replay));
  };
  const form = h(
    "form",
    { class: "row tools" },
    labelled("Which game", which),
    numberChoice,
    h("button", {}, "Show it"),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    ask();
  });
  let hasAsked = false;
  const update = () => {
    if (hasAsked || draft.view.mistake) return;
    hasAsked = true;
    ask();
  };
  return { element: h("div", {}, form, job.element), update };
}
