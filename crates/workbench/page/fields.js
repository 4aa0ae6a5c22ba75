// One parameter, with its editor and its source.

import { greyTheRefused, perform } from "./actions.js";
import { button, h, say, select, setChoices } from "./dom.js";
import { whenHandsOff } from "./hands.js";
import { numberEditor } from "./number-editor.js";
import { textEditor } from "./text-editor.js";
import { capital } from "./words.js";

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

/** @param {Draft} draft @param {() => Param} param @returns {Editor} */
function switchEditor(draft, param) {
  const box = h("input", { type: "checkbox", onchange: () => draft.set(param().key, box.checked) });
  return { element: box, box, show: () => draft.busy || (box.checked = param().value === true) };
}

/** @param {Draft} draft @param {() => Param} param @returns {Editor} */
function listEditor(draft, param) {
  const box = select([], { onchange: () => draft.set(param().key, box.value) });
  /** The rules under which its options were last tried. */
  let triedFor = NaN;
  const tryOptions = () => {
    if (triedFor === draft.status.rules) return;
    triedFor = draft.status.rules;
    greyTheRefused(draft, box, (value) => [{ set: { key: param().key, value } }]).catch(() => {});
  };
  box.addEventListener("pointerenter", tryOptions);
  box.addEventListener("focus", tryOptions);
  const show = () => {
    const { control, value } = param();
    if (control.kind === "list") setChoices(box, control.choices);
    if (!draft.busy) box.value = Array.isArray(value) ? value.join(", ") : String(value);
  };
  return { element: box, box, show };
}

/** @param {Draft} draft @param {() => Param} param @param {boolean} compact @returns {Editor} */
function editorOf(draft, param, compact) {
  const { control } = param();
  if (control.kind === "number") return numberEditor(draft, param, control, compact);
  if (control.kind === "switch") return switchEditor(draft, param);
  return control.kind === "list" ? listEditor(draft, param) : textEditor(draft, param);
}

/** @param {Param} param @param {boolean} changed */
function sourceInWords(param, changed) {
  if (changed) return `was ${param.was}`;
  // The Remove button says as much.
  return param.removal.length > 0 && param.source === "author" ? "" : SOURCES[param.source];
}

/**
 * @param {Draft} draft @param {boolean} compact It is a cell of a table.
 * @returns {Shown<{ key: string, label: string | null }>}
 */
export function field(draft, compact) {
  /** It is known before any control can be used. @type {Param} */
  let param;
  /** @type {{ editor: Editor, kind: Control["kind"] } | null} */
  let made = null;
  const name = h("span");
  const place = h("span", { class: "editor" });
  const source = h("span", { class: "source" });
  const odds = h("small", { class: "odds" });
  const mistake = h("p", { class: "mistake", role: "alert" });
  const mark = h("input", { type: "checkbox", class: "mark" });
  mark.addEventListener("change", () => {
    if (mark.checked) draft.marks.add(param.key);
    else draft.marks.delete(param.key);
    draft.redraw();
  });
  const reset = button(compact ? "↺" : "Reset", () => draft.set(param.key, param.printed ?? 0), {
    class: "quiet reset",
  });
  const removal = () => perform(draft, { label: "Remove", about: "", effect: { removal: param.removal } });
  const remove = button(compact ? "×" : "Remove", removal, { class: "quiet reset" });
  const element = h(
    "div",
    { class: compact ? "cell" : "field" },
    mark,
    !compact && h("span", { class: "name" }, name, odds),
    place,
    h("span", { class: "aside" }, source, reset, remove),
    compact && odds,
    mistake,
  );

  /** A number may become a formula as it is typed, but its box stays until the author has left it. */
  function showEditor() {
    const { kind } = param.control;
    if (!made || (made.kind !== kind && !place.contains(document.activeElement))) {
      made = { kind, editor: editorOf(draft, () => param, compact) };
      made.editor.box.setAttribute("data-part", "box");
      place.replaceChildren(made.editor.element);
    }
    made.editor.box.setAttribute("aria-label", param.about);
    made.editor.show();
  }
  place.addEventListener("focusout", () =>
    setTimeout(() => made?.kind === param.control.kind || whenHandsOff(showEditor)),
  );

  /** @param {{ key: string, label: string | null }} wanted */
  function show({ key, label }) {
    const found = draft.params.get(key);
    element.hidden = !found;
    if (!found) return;
    param = found;
    element.dataset.key = key;
    const wrong = draft.mistakeAt(key);
    const changed = param.printed !== null && (wrong !== "" || param.source === "edited");
    const who = sourceInWords(param, changed);
    showEditor();
    say(name, capital(label ?? param.about));
    say(odds, wrong ? "" : (param.odds ?? ""));
    say(source, compact ? (param.source === "assumed" ? "†" : "") : who);
    say(mistake, wrong);
    source.title = who;
    if (compact) {
      // A cell in per cent needs no gloss, and has no room for one but in its tooltip.
      odds.hidden = typeof param.value === "number";
      element.title = `${param.about}: ${who}${odds.textContent && `; ${odds.textContent}`}`;
    }
    element.classList.toggle("changed", changed);
    element.classList.toggle("wrong", wrong !== "");
    reset.hidden = !changed;
    reset.setAttribute("aria-label", `Reset ${param.about}`);
    remove.hidden = param.removal.length === 0 || (compact && changed);
    remove.setAttribute("aria-label", `Remove ${param.about}`);
    mark.hidden = !draft.marking || param.control.kind !== "number";
    mark.checked = draft.marks.has(key);
    mark.setAttribute("aria-label", `Let tuning move ${param.about}`);
  }
  return { element, show };
}
