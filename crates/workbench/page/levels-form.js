// The form that asks where the levels should begin.

import { actionButton } from "./actions.js";
import { button, fill, h, hint, labelled, row } from "./dom.js";
import { following, metricChoices } from "./question-controls.js";

/** @import { Draft } from "./draft.js" */

/** @type {LevelShare[]} */
const USUAL_LEVELS = [
  { name: "Poor", percent: "25" },
  { name: "Fair", percent: "65" },
  { name: "Great", percent: "10" },
];

/** The scenario's own levels, sharing alike. @param {string[]} names @returns {LevelShare[]} */
function firstLevels(names) {
  const percent = String(Number((100 / names.length).toFixed(2)));
  return names.length > 1 ? names.map((name) => ({ name, percent })) : USUAL_LEVELS;
}

/** @param {Draft} draft @returns {QuestionForm} */
export function levelsForm(draft) {
  const metric = following(draft, metricChoices, (rules) => rules.score);
  const addScore = actionButton(draft);
  const noScore = h("div", {}, hint("Levels divide a score, and this game has none yet."), addScore.element);
  const rows = h("div", { class: "form" });
  /** @type {Record<keyof LevelShare, HTMLInputElement>[]} */
  let boxes = [];
  /** Once the author has typed here, the rows are theirs. */
  let isTouched = false;
  let madeFor = "";
  rows.addEventListener("focusin", () => (isTouched = true));

  /** @param {LevelShare} level */
  function addRow(level) {
    const name = h("input", { value: level.name });
    const percent = h("input", { value: level.percent, class: "short" });
    const label = boxes.length === 0 ? "Lowest level" : "Next level";
    boxes.push({ name, percent });
    rows.append(row(labelled(label, name), labelled("Per cent of games", percent)));
  }
  function follow() {
    const { firstScoring, levels = [] } = draft.view.rules ?? {};
    addScore.show(firstScoring);
    noScore.hidden = !firstScoring;
    const usual = firstLevels(levels);
    const names = usual.map(({ name }) => name).join();
    if (isTouched || names === madeFor) return;
    madeFor = names;
    boxes = [];
    fill(rows);
    usual.forEach(addRow);
  }
  draft.on("view", follow);
  follow();
  const another = button("Another level", () => addRow({ name: "", percent: "" }));
  return {
    controls: [noScore, labelled("Cut", metric), rows, row(another, hint("A level with no name is left out."))],
    question: () => ({
      ask: "levels",
      metric: metric.value,
      levels: boxes.map(({ name, percent }) => ({ name: name.value, percent: percent.value })),
    }),
  };
}
