// The controls that several questions have.

import { h, labelled, row, select, setChoices } from "./dom.js";

/** @import { Draft } from "./draft.js" */

/** @param {string} label @returns {Choice} */
export const none = (label) => ({ value: "", label });

/** @param {Rules} rules @returns {Choice[]} */
export const metricChoices = (rules) => rules.metrics.map(({ name, label }) => ({ value: name, label }));

/**
 * A list that follows the rules, and keeps what the author has chosen for as long as that is there.
 * @param {Draft} draft @param {(rules: Rules) => Choice[]} choices @param {(rules: Rules) => string} [usual]
 */
export function following(draft, choices, usual) {
  const list = select([]);
  let isChosen = false;
  list.addEventListener("change", () => (isChosen = true));
  const follow = () => {
    const { rules } = draft.view;
    if (!rules) return;
    setChoices(list, choices(rules));
    if (usual && !isChosen) list.value = usual(rules);
  };
  draft.on("view", follow);
  follow();
  return list;
}

/** @param {Draft} draft */
export const outcomeList = (draft) => following(draft, metricChoices, (rules) => rules.outcome);

/** @param {Draft} draft */
export const optionalMetricList = (draft) =>
  following(draft, (rules) => [none("The main results"), ...metricChoices(rules)]);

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

/**
 * One of the parameters that pass `wanted`, and how far to move it.
 * @param {Draft} draft @param {string} label @param {(param: Param) => boolean} wanted @param {Choice[]} first
 */
export function variation(draft, label, wanted, ...first) {
  const rule = following(draft, ({ params }) => {
    const offered = params.filter((param) => !param.idle && wanted(param));
    return [...first, ...offered.map(({ key, about, heading }) => ({ value: key, label: about, group: heading }))];
  });
  const from = shortBox();
  const to = shortBox();
  return {
    element: row(labelled(label, rule), labelled("From", from), labelled("To", to)),
    /** @returns {Variation} */
    value: () => ({ key: rule.value, from: from.value, to: to.value, step: "" }),
  };
}
