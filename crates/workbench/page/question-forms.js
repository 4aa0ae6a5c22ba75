// The form of each question.

import { h, labelled, option, row, select, selectFrom } from "./dom.js";
import { logChoice } from "./log.js";
import {
  gameCount,
  metricChoices,
  metricList,
  none,
  optionalMetricList,
  paramChoices,
  tick,
  variation,
} from "./question-controls.js";
import { call } from "./server.js";
import { tuneForm } from "./tune-form.js";

/** @import { Draft } from "./draft.js" */
/** @typedef {(draft: Draft, rules: Rules) => QuestionForm} MakeForm */

/** @type {LevelShare[]} */
const USUAL_LEVELS = [
  { name: "poor", percent: "25" },
  { name: "fair", percent: "65" },
  { name: "great", percent: "10" },
];

/** @type {MakeForm} */
function compare(draft, rules) {
  const rival = select([none("Every ready-made way of playing"), { value: rules.base, label: "The game as printed" }]);
  /** @param {Contents} contents */
  const offerOwn = ({ own }) => {
    const others = own.filter(({ name, saved }) => name !== draft.name && saved);
    rival.append(...others.map(({ name, title }) => option({ value: name, label: title })));
  };
  call("contents", {}).then(offerOwn, () => {});
  const metric = optionalMetricList(rules);
  return {
    controls: [labelled("Compare with", rival), labelled("Rank by", metric)],
    question: () => ({ ask: "compare", rival: rival.value, metric: metric.value }),
  };
}

/** A blank cell of chances is left out. @param {Param} param */
function canSweep({ control, value }) {
  if (control.kind === "number") return !(control.isChance && value === 0);
  return control.kind === "switch" || control.kind === "list";
}

/** @type {MakeForm} */
function sweep(draft, rules) {
  const choices = paramChoices(draft, canSweep);
  const first = variation("Move", choices);
  const second = variation("And", [none("Nothing"), ...choices]);
  const metric = optionalMetricList(rules);
  return {
    controls: [first.element, second.element, labelled("Watch", metric)],
    question: () => ({ ask: "sweep", vary: [first.value(), second.value()], metric: metric.value }),
  };
}

/** @type {MakeForm} */
function sensitivity(_, rules) {
  const metric = metricList(rules, rules.outcome);
  const assumed = tick("Redraw all the assumed numbers together, to see which conclusions hold");
  return {
    controls: [labelled("Watch", metric), assumed.element],
    question: () => ({ ask: "sensitivity", metric: metric.value, assumed: assumed.box.checked }),
  };
}

/** @type {MakeForm} */
function optimise(_, rules) {
  const effort = gameCount("Effort, in plays");
  if (rules.sides.length > 1) {
    const sides = rules.sides.map(({ value, label }) => ({ value, label: `The ${label} side` }));
    const side = select([...sides, none("Both sides (several minutes)")]);
    return {
      controls: row(labelled("Search for", side), effort.element),
      question: () => ({
        ask: "optimise",
        goal: side.value ? { side: side.value } : "bothSides",
        effort: effort.value(),
      }),
    };
  }
  const way = selectFrom({ raise: "Raise", lower: "Lower" });
  const metric = metricList(rules, rules.outcome);
  const goal = () => (way.value === "raise" ? { raise: metric.value } : { lower: metric.value });
  return {
    controls: row(labelled("Play to", way), labelled("Result", metric), effort.element),
    question: () => ({ ask: "optimise", goal: goal(), effort: effort.value() }),
  };
}

/** @type {MakeForm} */
function breakdown(_, rules) {
  /** @param {string} blank */
  const columnList = (blank) => select([none(blank), ...metricChoices(rules), ...rules.details]);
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
  const choices = [none("Nothing"), ...paramChoices(draft, isGuess)];
  const guesses = ["Fit", "And fit", "And fit"].map((label) => variation(label, choices));
  return {
    controls: [log.element, guesses.map(({ element }) => element)],
    question: () => ({ ask: "check", log: log.name(), sheet: log.sheet(), vary: guesses.map(({ value }) => value()) }),
  };
}

/** @type {MakeForm} */
function levels(_, rules) {
  const metric = metricList(rules, rules.score);
  const evenShare = String(Number((100 / rules.levels.length).toFixed(2)));
  const usual = rules.levels.length > 1 ? rules.levels.map((name) => ({ name, percent: evenShare })) : USUAL_LEVELS;
  const boxes = [...usual, { name: "", percent: "" }].map(({ name, percent }) => ({
    name: h("input", { value: name }),
    percent: h("input", { value: percent, class: "short" }),
  }));
  const rows = boxes.map(({ name, percent }, place) =>
    row(labelled(place === 0 ? "Lowest level" : "Next level", name), labelled("Per cent of games", percent)),
  );
  return {
    controls: [labelled("Cut", metric), rows],
    question: () => ({
      ask: "levels",
      metric: metric.value,
      levels: boxes.map(({ name, percent }) => ({ name: name.value, percent: percent.value })),
    }),
  };
}

/** @type {Record<Topic, MakeForm>} */
export const FORMS = {
  run: () => ({ controls: [], question: () => ({ ask: "run" }) }),
  compare,
  sweep,
  sensitivity,
  tune: tuneForm,
  optimise,
  breakdown,
  check,
  audit: () => ({ controls: [], question: () => ({ ask: "audit" }) }),
  levels,
};

/** The forms that list parameters, and so are made again when those change. @type {Topic[]} */
export const LISTING_PARAMS = ["sweep", "check"];
