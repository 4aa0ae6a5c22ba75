// The form that sets one version, or one way of playing, against others.

import { h, hint, labelled } from "./dom.js";
import { keptList } from "./kept.js";
import { optionalMetricList, tick } from "./question-controls.js";
import { rivalList } from "./rivals.js";
import { call } from "./server.js";

/** @import { Draft } from "./draft.js" */

/** A box to tick for each of the side's ready-made players. @param {Draft} draft @param {Choice} side */
function playersOf(draft, side) {
  const legend = h("legend");
  const element = h("fieldset", { class: "row", name: side.value }, legend);
  /** @param {Policy} policy */
  const offer = ({ name, title, about }) => {
    const { box, element } = tick(title);
    box.value = name;
    element.title = about;
    return element;
  };
  call("policies", { draft: draft.name, side: side.value }).then(
    (policies) => element.append(...policies.filter(({ isBlank }) => !isBlank).map(offer)),
    () => {},
  );
  return { element, show: (/** @type {Choice} */ { label }) => (legend.textContent = label) };
}

/** @param {Draft} draft @returns {QuestionForm} */
export function compareForm(draft) {
  const rivals = rivalList(draft, "Other ways of playing");
  const sides = h("div", { class: "form" });
  const players = h(
    "div",
    {},
    hint("Tick those to compare. With none ticked, all the written ones are played."),
    sides,
  );
  const showSides = keptList(
    sides,
    (/** @type {Choice} */ side) => side.value,
    (side) => playersOf(draft, side),
  );
  const follow = () => showSides(draft.view.rules?.sides ?? []);
  draft.on("view", follow);
  follow();
  rivals.refill();
  rivals.element.addEventListener("change", () => (players.hidden = rivals.element.value !== ""));
  const metric = optionalMetricList(draft);
  /** @param {HTMLFieldSetElement} side */
  const ticked = (side) => [...side.querySelectorAll("input")].filter((box) => box.checked).map((box) => box.value);
  return {
    controls: [labelled("Compare with", rivals.element), players, labelled("Rank by", metric)],
    question: () => ({
      ask: "compare",
      rival: rivals.element.value,
      players: Object.fromEntries([...sides.querySelectorAll("fieldset")].map((side) => [side.name, ticked(side)])),
      metric: metric.value,
    }),
  };
}
