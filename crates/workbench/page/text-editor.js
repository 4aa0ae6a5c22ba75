// A box for words, a formula or a condition, with the lists that it can be built from.

import { conditionBuilder, formulaBuilder } from "./builders.js";
import { fill, h, say } from "./dom.js";
import { typed } from "./typing.js";

/** @import { Draft } from "./draft.js" */

/** An unseen copy of the words makes the box as tall as they need. @param {HTMLTextAreaElement} box */
export function growing(box) {
  const element = h("span", { class: "growing" }, box);
  const fit = () => element.setAttribute("data-words", box.value || box.placeholder);
  box.addEventListener("input", fit);
  return { element, fit };
}

/** @param {Draft} draft @param {() => Param} param @returns {Editor} */
export function textEditor(draft, param) {
  const { kind } = param().control;
  const box = h("textarea", { rows: 1, spellcheck: "false" });
  const write = typed(box, (text, gesture) => {
    const { key } = param();
    return draft.edit([kind === "prose" ? { set: { key, value: text } } : { type: { key, text } }], gesture);
  });
  const { element: writing, fit } = growing(box);
  const readBack = h("small", { class: "read-back" });

  const facts = () => {
    const { control } = param();
    return ("facts" in control && control.facts !== null && draft.view.rules?.factLists[control.facts]) || [];
  };
  const lists = h("div", { class: "builder" });
  const builder = h("details", {}, h("summary", {}, "Build"), lists);
  const make = kind === "condition" ? conditionBuilder : formulaBuilder;
  builder.addEventListener("toggle", () => fill(lists, builder.open && make(box, facts())));
  return {
    element: h("span", { class: kind === "prose" ? "writing prose" : "writing" }, writing, builder, readBack),
    box,
    show() {
      const { value, words } = param();
      if (!draft.busy) write(Array.isArray(value) ? value.join(", ") : String(value));
      fit();
      say(readBack, words ?? "");
      // A mistake elsewhere can hide the facts for a while, and should not make the form jump.
      if (facts().length > 0 || !draft.view.mistake) builder.hidden = facts().length === 0;
    },
  };
}
