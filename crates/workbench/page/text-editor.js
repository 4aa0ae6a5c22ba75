// A box for words, a condition or a formula, with the facts that it may name.

import { fill, h } from "./dom.js";
import { typed } from "./typing.js";

/** @import { Draft } from "./draft.js" */

const OPERATORS = "Compare with <, >, <=, >= and ==, and join with and, or and not.";

/** A button that puts the fact's name where the caret is. @param {HTMLTextAreaElement} box @param {Fact} fact */
function factButton(box, { name, about }) {
  const onclick = () => {
    if (["always", "never"].includes(box.value)) box.select();
    const needsSpace = /[^\s(]$/.test(box.value.slice(0, box.selectionStart));
    box.setRangeText(`${needsSpace ? " " : ""}${name} `, box.selectionStart, box.selectionEnd, "end");
    box.dispatchEvent(new Event("input"));
    box.focus();
  };
  /** The box keeps the focus, so that half a condition is not sent. @param {Event} event */
  const onmousedown = (event) => event.preventDefault();
  return h("button", { type: "button", onclick, onmousedown }, h("code", {}, name), ` ${about}`);
}

/** @param {Draft} draft @param {Param} param @returns {Editor} */
export function textEditor(draft, { key, about, control }) {
  const isProse = control.kind === "prose";
  const box = h("textarea", { rows: 1, "aria-label": about, "data-part": "box", spellcheck: "false" });
  const write = typed(box, (text) => draft.edit([isProse ? { set: { key, value: text } } : { type: { key, text } }]));
  // An unseen copy of the words makes the box as tall as they need.
  const growing = h("span", { class: "growing" }, box);
  const fit = () => growing.setAttribute("data-words", box.value);
  box.addEventListener("input", fit);

  const facts = () => {
    const now = draft.params.get(key)?.control;
    return (now?.kind === "formula" && now.facts !== null && draft.view.rules?.factLists[now.facts]) || [];
  };
  const list = h("div", { class: "facts" });
  const ontoggle = () =>
    fill(
      list,
      h("p", {}, OPERATORS),
      facts().map((fact) => factButton(box, fact)),
    );
  const offered = h("details", { ontoggle }, h("summary", {}, "Facts"), list);
  return {
    element: h("span", { class: isProse ? "writing prose" : "writing" }, growing, offered),
    show(value) {
      if (!draft.busy) write(Array.isArray(value) ? value.join(", ") : String(value));
      fit();
      // A mistake elsewhere can hide the facts for a while, and should not make the form jump.
      if (facts().length > 0 || !draft.view.mistake) offered.hidden = facts().length === 0;
    },
  };
}
