// The Replay tab: one game, a day or a turn at a time, on the map.

import { command, runner } from "./answer.js";
import { layered, shape, trail } from "./board.js";
import { button, fill, h, labelled, picture, select } from "./dom.js";

/** @param {import("./draft.js").Draft} draft @param {Answer} answer @param {NonNullable<Answer["replay"]>} replay */
function stepper(draft, answer, { number, story, chapters }) {
  const [map, heading, lines] = [
    h("div", { class: "board" }),
    h("h2", { "aria-live": "polite" }),
    h("p", { class: "lines log" }),
  ];
  const slider = h("input", {
    type: "range",
    min: 0,
    max: chapters.length - 1,
    value: 0,
    "aria-label": "Day or turn",
    oninput: () => show(slider.valueAsNumber),
  });
  const [back, on] = [-1, 1].map((way) =>
    button(way < 0 ? "Back" : "Next", () => show(slider.valueAsNumber + way), { class: way > 0 && "primary" }),
  );
  const board = answer.charts === 0 ? /** @type {Promise<Board>} */ (draft.call("board")) : null;

  /** @param {number} wanted */
  async function show(wanted) {
    slider.value = String(wanted);
    const place = slider.valueAsNumber;
    [heading.textContent, lines.textContent] = [chapters[place].heading, chapters[place].lines.join("\n")];
    const drawn = await (board ? marched(await board, place) : turn(place)).catch(() => null);
    if (place === slider.valueAsNumber) fill(map, drawn);
  }
  /** @param {number} chart */
  async function turn(chart) {
    return picture(/** @type {Figure} */ (await draft.call({ figure: { answer: answer.id, chart } })).screen.svg);
  }
  /** @param {Board} board @param {number} place */
  async function marched({ screen, tabletop: { grid } }, place) {
    const [{ drawn, layer }, entered] = [layered(screen), chapters.slice(0, place + 1).flatMap(({ hex }) => hex ?? [])];
    const here = grid?.hexes.find(({ name }) => name === chapters[place].hex);
    if (grid && entered.length) layer.append(trail(grid, entered));
    if (here) layer.append(shape("polygon", { class: "here", points: here.outline.join(" ") }));
    return drawn;
  }
  show(0);
  return [
    h("div", { class: "row tools" }, back, on, slider, heading),
    map,
    h("section", { class: "card" }, lines),
    h(
      "section",
      { class: "card" },
      h("h2", {}, `The story of ${draft.view.rules?.noun[0]} ${number}`),
      story.map((paragraph) => h("p", {}, paragraph)),
    ),
    command(answer.command),
  ];
}

/** @param {import("./draft.js").Draft} draft @returns {Panel} */
export function replay(draft) {
  const job = runner(draft);
  const which = select(
    [
      ["median", "A middling one"],
      ["best", "The best"],
      ["worst", "The worst"],
      ["", "By its number"],
    ],
    { onchange: () => (numbered.hidden = which.value !== "") },
  );
  const number = h("input", { type: "number", min: 1, max: 1e11, value: 1, required: true });
  const numbered = Object.assign(labelled("Number", number), { hidden: true });
  const ask = () => {
    const request = { ask: { replay: { scenario: draft.standing.name, game: which.value || number.valueAsNumber } } };
    job.run(
      (ticket) => ({ ask: { ticket, request } }),
      (/** @type {Answer} */ answer) => answer.replay && stepper(draft, answer, answer.replay),
    );
  };
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    ask();
  };
  let asked = false;
  const update = () => {
    if (!asked && !draft.view.mistake) ask();
    asked ||= !draft.view.mistake;
  };
  return {
    element: h(
      "div",
      {},
      h("form", { class: "row tools", onsubmit }, labelled("Which game", which), numbered, h("button", {}, "Show it")),
      job.element,
    ),
    update,
  };
}
