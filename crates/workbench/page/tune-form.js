// The form that asks what to print, with the numbers that the author has marked as free to move.

import { link } from "./address.js";
import { button, h, labelled, row, say, select, selectFrom } from "./dom.js";
import { keptList } from "./kept.js";
import { gameCount, none, outcomeList, shortBox, tick } from "./question-controls.js";

/** @import { Draft } from "./draft.js" */

const DICE = ["d6", "2d6", "d10", "d20"];

/** @param {Param} param */
const rangeOf = ({ control }) => (control.kind === "number" ? control.range : null);

/** The marked numbers, each with boxes for how far it may move. @param {Draft} draft */
function markedNumbers(draft) {
  const list = h("div", { class: "chips" });
  const noneYet = h("span", { class: "hint" }, "No cell is marked yet.");
  /** @type {Map<string, Record<"from" | "to" | "step", HTMLInputElement>>} */
  const boxes = new Map();
  /** @param {string} key */
  const boxesOf = (key) => {
    const own = boxes.get(key) ?? { from: shortBox(), to: shortBox(), step: shortBox() };
    boxes.set(key, own);
    return own;
  };
  const marked = () =>
    [...draft.marks].flatMap((key) => draft.params.get(key) ?? []).filter(({ control }) => control.kind === "number");

  /** @param {Param} first @returns {Shown<Param>} */
  const line = ({ key }) => {
    const unmark = button("", () => {
      draft.marks.delete(key);
      draft.redraw();
    });
    const { from, to, step } = boxesOf(key);
    const reach = row(labelled("From", from), labelled("To", to), labelled("In steps of", step));
    const show = (/** @type {Param} */ param) => {
      say(unmark, `${param.about} ×`);
      unmark.setAttribute("aria-label", `Do not move ${param.about}`);
      reach.hidden = !rangeOf(param);
    };
    return { element: row(unmark, reach), show };
  };
  const showLines = keptList(list, (/** @type {Param} */ param) => param.key, line);
  const show = () => {
    showLines(marked());
    noneYet.hidden = marked().length > 0;
  };
  draft.on("view", show);
  show();

  /** @param {Param} param @returns {Variation} */
  const variation = (param) => {
    const { key } = param;
    const usual = rangeOf(param);
    const from = boxesOf(key).from.value.trim();
    const to = boxesOf(key).to.value.trim();
    const step = boxesOf(key).step.value.trim();
    if (!usual || !(from || to || step)) return { key, from: "", to: "", step: "" };
    return { key, from: from || String(usual.first), to: to || String(usual.last), step };
  };
  return { element: h("div", {}, list, noneYet), variations: () => marked().map(variation) };
}

/** @param {Draft} draft @returns {QuestionForm} */
export function tuneForm(draft) {
  const metric = outcomeList(draft);
  const aim = selectFrom({ about: "about", atLeast: "at least", atMost: "at most" });
  const target = h("input", { class: "short", required: true, placeholder: "e.g. 50%" });
  const tolerance = shortBox();
  const numbers = markedNumbers(draft);
  const dice = select([
    none("Percentages"),
    ...DICE.map((die) => ({ value: die, label: `Only what ${die} can roll` })),
  ]);
  const effort = gameCount("Effort, in plays");
  const fewest = tick("Put the edit of fewest cells first, and not the gentlest");
  const best = tick("Hold it against the strongest written policy or plans that a search can find (slow)");
  const beginMarking = () => {
    draft.marking = true;
    location.hash = link(draft.name, "rules");
  };
  return {
    controls: [
      row(
        labelled("I want", metric),
        labelled("to be", aim),
        labelled("Target", target),
        labelled("Give or take", tolerance),
      ),
      button("Mark the cells that may move", beginMarking),
      numbers.element,
      row(labelled("Chances", dice), effort.element),
      fewest.element,
      best.element,
    ],
    question() {
      const isShare = draft.view.rules?.metrics[metric.selectedIndex].isShare;
      const margin = tolerance.value.trim();
      return {
        ask: "tune",
        metric: metric.value,
        aim: aim.value,
        target: isShare && Number(target.value) > 1 ? `${target.value}%` : target.value,
        tolerance: isShare && margin ? margin.replace(/%?$/, "%") : margin,
        vary: numbers.variations(),
        dice: dice.value,
        againstBest: best.box.checked,
        fewest: fewest.box.checked,
        effort: effort.value(),
      };
    },
  };
}
