// The form of each question.

import { compareForm } from "./compare-form.js";
import { h, labelled, row, selectFrom } from "./dom.js";
import { levelsForm } from "./levels-form.js";
import { logChoice } from "./log.js";
import {
  following,
  gameCount,
  metricChoices,
  none,
  optionalMetricList,
  outcomeList,
  tick,
  variation,
} from "./question-controls.js";
import { tuneForm } from "./tune-form.js";

/** @import { Draft } from "./draft.js" */
/** @typedef {(draft: Draft) => QuestionForm} MakeForm */

/** A blank cell of chances is left out. @param {Param} param */
function canSweep({ control, value }) {
  if (control.kind === "number") return !(control.isChance && value === 0);
  return control.kind === "switch" || control.kind === "list";
}

/** @type {MakeForm} */
function sweep(draft) {
  const first = variation(draft, "Move", canSweep);
  const second = variation(draft, "And", canSweep, none("Nothing"));
  const metric = optionalMetricList(draft);
  return {
    controls: [first.element, second.element, labelled("Watch", metric)],
    question: () => ({ ask: "sweep", vary: [first.value(), second.value()], metric: metric.value }),
  };
}

/** @type {MakeForm} */
function sensitivity(draft) {
  const metric = outcomeList(draft);
  const assumed = tick("Redraw all the assumed numbers together, to see which conclusions hold");
  return {
    controls: [labelled("Watch", metric), assumed.element],
    question: () => ({ ask: "sensitivity", metric: metric.value, assumed: assumed.box.checked }),
  };
}

/** @type {MakeForm} */
function optimise(draft) {
  const effort = gameCount("Effort, in plays");
  const side = following(draft, ({ sides }) => [
    ...sides.map(({ value, label }) => ({ value, label: `The ${label} side` })),
    none("Both sides (several minutes)"),
  ]);
  const way = selectFrom({ raise: "Raise", lower: "Lower" });
  const metric = outcomeList(draft);
  const forTwo = row(labelled("Search for", side));
  const forOne = row(labelled("Play to", way), labelled("Result", metric));
  const follow = () => {
    forTwo.hidden = draft.view.rules?.sides.length === 1;
    forOne.hidden = !forTwo.hidden;
  };
  draft.on("view", follow);
  follow();
  /** @returns {Goal} */
  const goal = () => {
    if (forOne.hidden) return side.value ? { side: side.value } : "bothSides";
    return way.value === "raise" ? { raise: metric.value } : { lower: metric.value };
  };
  return {
    controls: [forOne, forTwo, effort.element],
    question: () => ({ ask: "optimise", goal: goal(), effort: effort.value() }),
  };
}

/** @type {MakeForm} */
function breakdown(draft) {
  /** @param {string} blank */
  const columnList = (blank) => following(draft, (rules) => [none(blank), ...metricChoices(rules), ...rules.details]);
  const first = columnList("Find the signs of losing");
  const second = columnList("Nothing");
  const column = columnList("Any game");
  const test = selectFrom({ is: "is", isUnder: "is under", isAtLeast: "is at least", isNot: "is not" });
  const value = h("input", { class: "short" });
  const metric = columnList("The main results");
  return {
    controls: [
      row(labelled("Group by", first), labelled("And by", second)),
      row(labelled("Only where", column), labelled("Test", test), labelled("Value", value)),
      labelled("Watch", metric),
    ],
    question: () => ({
      ask: "breakdown",
      by: [first.value, second.value],
      only: { column: column.value, test: test.value, value: value.value },
      metric: metric.value,
    }),
  };
}

/** @param {Param} param */
const isGuess = ({ control, source }) =>
  control.kind === "number" && (source === "assumed" || source === "edited" || source === "author");

/** @type {MakeForm} */
function check(draft) {
  const log = logChoice(draft);
  const guesses = ["Fit", "And fit", "And fit"].map((label) => variation(draft, label, isGuess, none("Nothing")));
  return {
    controls: [log.element, guesses.map(({ element }) => element)],
    question: () => ({ ask: "check", log: log.name(), sheet: log.sheet(), vary: guesses.map(({ value }) => value()) }),
  };
}

/** @type {Record<Topic, MakeForm>} */
export const FORMS = {
  run: () => ({ controls: [], question: () => ({ ask: "run" }) }),
  compare: compareForm,
  sweep,
  sensitivity,
  tune: tuneForm,
  optimise,
  breakdown,
  check,
  audit: () => ({ controls: [], question: () => ({ ask: "audit" }) }),
  levels: levelsForm,
};
