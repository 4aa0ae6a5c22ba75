// The Replay tab: one game, a chapter at a time, on the board.

import { command } from "./answer.js";
import { button, h, labelled, say, selectFrom } from "./dom.js";
import { figure } from "./figure.js";
import { routeThrough } from "./hexes.js";
import { runner } from "./runner.js";
import { call } from "./server.js";
import { points, shape, stage } from "./svg.js";
import { reason } from "./words.js";

/** @import { Draft } from "./draft.js" */

const ZOOMS = [100, 150, 200, 300];

/** Gives the way to show the board at the end of a chapter. @param {Draft} draft @param {Answer} answer @param {Replay} replay @param {Stage} drawn */
function painter(draft, answer, { pictures, chapters }, drawn) {
  if (pictures > 0)
    return async (/** @type {number} */ chart) => {
      const { drawing } = await call("figure", { draft: draft.name, answer: answer.id, chart });
      return () => drawn.show(drawing);
    };
  const board = call("board", { draft: draft.name });
  const way = shape("polyline", { class: "route" });
  const here = shape("polygon", { class: "here" });
  drawn.layer.append(way, here);
  return async (/** @type {number} */ place) => {
    const { drawing, grid } = await board;
    const entered = chapters.slice(0, place + 1).flatMap(({ hex }) => hex ?? []);
    const hex = grid?.hexes.find(({ name }) => name === chapters[place].hex);
    return () => {
      drawn.show(drawing);
      way.setAttribute("points", grid ? routeThrough(grid, entered) : "");
      here.setAttribute("points", points(hex?.outline ?? []));
    };
  };
}

/** @param {SVGGraphicsElement} picture */
function zoomButtons(picture) {
  let step = 0;
  /** @param {number} way */
  const zoom = (way) => {
    step = Math.min(ZOOMS.length - 1, Math.max(0, step + way));
    picture.style.width = `${ZOOMS[step]}%`;
    picture.classList.toggle("zoomed", step > 0);
  };
  return [button("Zoom in", () => zoom(1)), button("Zoom out", () => zoom(-1))];
}

/** @param {Draft} draft @param {Answer} answer @param {Replay} replay */
function stepper(draft, answer, replay) {
  const { number, story, pictures, chapters } = replay;
  const drawn = stage();
  const paint = painter(draft, answer, replay, drawn);
  const heading = h("h2", { "aria-live": "polite" });
  const lines = h("p", { class: "lines log" });
  const trouble = h("p", { class: "mistake" });
  const slider = h("input", { type: "range", max: chapters.length - 1, value: 0, "aria-label": "Place in the game" });
  slider.addEventListener("input", () => show(slider.valueAsNumber));
  const back = button("Back", () => show(slider.valueAsNumber - 1));
  const next = button("Next", () => show(slider.valueAsNumber + 1), { class: "primary" });

  /** @param {number} wanted */
  async function show(wanted) {
    // The slider keeps it within the game.
    slider.value = String(wanted);
    const place = slider.valueAsNumber;
    say(heading, chapters[place].heading);
    say(lines, chapters[place].lines.join("\n"));
    try {
      const draw = await paint(place);
      if (place === slider.valueAsNumber) draw();
    } catch (failure) {
      say(trouble, reason(failure));
    }
  }
  show(0);
  const paragraphs = story.map((paragraph) => h("p", {}, paragraph));
  const charts = Array.from({ length: answer.charts - pictures }, (_, place) =>
    figure(draft, answer, pictures + place),
  );
  return [
    h("div", { class: "row tools" }, back, next, slider, zoomButtons(drawn.element), trouble),
    h(
      "div",
      { class: "replay" },
      h("div", { class: "board replayed" }, drawn.element),
      h("section", { class: "card chapter" }, heading, lines),
    ),
    h("section", { class: "card" }, h("h2", {}, `The story of ${draft.view.rules?.game} ${number}`), paragraphs),
    charts,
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
