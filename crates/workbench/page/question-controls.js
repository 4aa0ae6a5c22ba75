// The controls that several questions have.

import { h, labelled, row, select } from "./dom.js";

/** @import { Draft } from "./draft.js" */

/** @param {string} label @returns {Choice} */
export const none = (label) => ({ value: "", label });

/** @param {Rules} rules @returns {Choice[]} */
export const metricChoices = (rules) => rules.metrics.map(({ name, label }) => ({ value: name, label }));

/** @param {Rules} rules @param {string} chosen */
export function metricList(rules, chosen) {
  const list = select(metricChoices(rules));
  list.value = chosen;
  return list;
}

/** @param {Rules} rules */
export const optionalMetricList = (rules) => select([none("The main results"), ...metricChoices(rules)]);

/** A box that may be left blank. */
export const shortBox = () => h("input", { class: "short", placeholder: "usual" });

/** @param {string} label */
export function tick(label) {
  const box = h("input", { type: "checkbox" });
  return { box, element: h("label", { class: "tick" }, box, label) };
}

/** A number of games, which is null while its box is blank. @param {string} label */
export function gameCount(label) {
  const box = h("input", { type: "number", min: 1, max: 1e11, placeholder: "usual" });
  return { element: labelled(label, box), value: () => box.valueAsNumber || null };
}

/** The parameters that pass `wanted`, under their headings. @param {Draft} draft @param {(param: Param) => boolean} wanted @returns {Choice[]} */
export function paramChoices(draft, wanted) {
  const params = [...draft.params.values()].filter((param) => !param.idle && wanted(param));
  return params.map(({ key, about, heading }) => ({ value: key, label: about, group: heading }));
}

/** A rule to move, and how far. @param {string} label @param {Choice[]} choices */
export function variation(label, choices) {
  const rule = select(choices);
  const from = shortBox();
  const to = shortBox();
  return {
    element: row(labelled(label, rule), labelled("From", from), labelled("To", to)),
    /** @returns {Variation} */
    value: () => ({ key: rule.value, from: from.value, to: to.value, step: "" }),
  };
}
