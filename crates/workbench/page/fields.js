// One parameter, with its editor and its source, which keeps itself up to date.

import { button, h, select } from "./dom.js";
import { numberEditor } from "./number-editor.js";
import { textEditor } from "./text-editor.js";
import { capital, quoted, said } from "./words.js";

/** @import { Draft } from "./draft.js" */

/** @type {Record<Source, string>} */
const SOURCES = {
  article: "article",
  baseGame: "base game",
  assumed: "assumed †",
  ruling: "our reading",
  edited: "changed",
  author: "yours",
  player: "",
};
const LONGEST_SOURCE = 24;

/** @type {WeakMap<Element, () => void>} */
const updaters = new WeakMap();

/** Brings every field inside `element` up to date. @param {Element} element */
export function refresh(element) {
  element.querySelectorAll("[data-key]").forEach((field) => updaters.get(field)?.());
}

/** @param {Draft} draft @param {Param} param @param {boolean} compact @returns {Editor} */
function editorOf(draft, param, compact) {
  const { key, control } = param;
  const named = { "aria-label": param.about, "data-part": "box" };
  switch (control.kind) {
    case "number":
      return numberEditor(draft, param, control, compact);
    case "switch": {
      const box = h("input", { type: "checkbox", ...named, onchange: () => draft.set(key, box.checked) });
      return { element: box, show: (value) => (box.checked = value === true) };
    }
    case "list": {
      const list = select(control.choices, named);
      list.addEventListener("change", () => draft.set(key, list.value));
      return { element: list, show: (value) => (list.value = String(value)) };
    }
    case "prose":
    case "formula":
      return textEditor(draft, param);
  }
}

/** The box that lets tuning move a number. @param {Draft} draft @param {Param} param */
function markBox(draft, { key, about }) {
  const box = h("input", { type: "checkbox", class: "mark", "aria-label": `Let tuning move ${about}` });
  box.addEventListener("change", () => {
    if (box.checked) draft.marks.add(key);
    else draft.marks.delete(key);
    draft.redraw();
  });
  return box;
}

/** @param {Param} param @param {boolean} changed */
function sourceInWords(param, changed) {
  if (changed) return `was ${param.was}`;
  // The Remove button says as much.
  return param.removable && param.source === "author" ? "" : SOURCES[param.source];
}

/**
 * @param {Draft} draft @param {string} key
 * @param {{ label?: string | null, compact?: boolean }} [options] A compact one is a cell of a table.
 */
export function field(draft, key, { label, compact = false } = {}) {
  const first = draft.params.get(key);
  if (!first) return null;
  const { about } = first;
  const editor = editorOf(draft, first, compact);
  const mark = markBox(draft, first);
  const source = h("span", { class: "source" });
  const odds = h("small", { class: "odds" });
  const mistake = h("p", { class: "mistake", role: "alert" });
  const reset = button(compact ? "↺" : "Reset", () => draft.set(key, draft.params.get(key)?.printed ?? 0), {
    class: "quiet reset",
    "aria-label": `Reset ${about}`,
  });
  const remove = button("Remove", () => draft.edit([{ remove: { key } }]), {
    class: "quiet",
    "aria-label": `Remove ${about}`,
  });
  const whole = h(
    "div",
    { class: compact ? "cell" : "field", "data-key": key },
    mark,
    !compact && h("span", { class: "name" }, capital(label ?? about), odds),
    editor.element,
    h("span", { class: "aside" }, source, reset, remove),
    compact && odds,
    mistake,
  );
  const update = () => {
    const param = draft.params.get(key) ?? first;
    const wrong = draft.view.mistake?.key === key ? draft.view.mistake : null;
    const changed = param.printed !== null && (wrong !== null || param.source === "edited");
    const who = sourceInWords(param, changed);
    editor.show(param.value);
    odds.textContent = wrong ? "" : param.odds;
    if (compact) {
      source.textContent = param.source === "assumed" ? "†" : "";
      // A cell in per cent needs no gloss, and has no room for one but in its tooltip.
      odds.hidden = typeof param.value === "number";
      whole.title = `${about}: ${who}${odds.textContent && `; ${odds.textContent}`}`;
    } else source.textContent = who.slice(0, LONGEST_SOURCE);
    whole.classList.toggle("changed", changed);
    whole.classList.toggle("wrong", wrong !== null);
    reset.hidden = !changed;
    remove.hidden = !param.removable;
    mark.hidden = !draft.marking || param.control.kind !== "number";
    mark.checked = draft.marks.has(key);
    mistake.textContent = wrong ? quoted(said(wrong), draft.params) : "";
  };
  updaters.set(whole, update);
  update();
  return whole;
}
