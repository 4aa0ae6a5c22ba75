// A form that is rebuilt only when its shape changes, so that a control in use stays put.

import { blocks } from "./blocks.js";
import { fill, h } from "./dom.js";
import { refresh } from "./fields.js";

/** @import { Draft } from "./draft.js" */

const HIDDEN = "The file has a mistake that hides the rest. Mend it in the Text tab, or undo.";

/** Notes the focus and any unfinished typing, and gives the way to put them back after a rebuild. @param {Element} form */
function keepFocus(form) {
  const old = document.activeElement;
  const key = old?.closest("[data-key]")?.getAttribute("data-key");
  const isBox = old instanceof HTMLInputElement || old instanceof HTMLTextAreaElement;
  if (!key || !form.contains(old)) return () => {};
  const typing = isBox && old.hasAttribute("data-unsent") ? old : null;
  // It goes on in the new box, and is not sent half done as the old one is taken away.
  typing?.removeAttribute("data-unsent");
  return () => {
    const box = form.querySelector(`[data-key="${CSS.escape(key)}"] [data-part="${old?.getAttribute("data-part")}"]`);
    if (box instanceof HTMLElement) box.focus();
    if (!typing || !(box instanceof HTMLInputElement || box instanceof HTMLTextAreaElement)) return;
    box.value = typing.value;
    box.setSelectionRange(typing.selectionStart, typing.selectionEnd);
    box.dispatchEvent(new Event("input"));
  };
}

/** The same for the groups that are unfolded. @param {Element} form */
function keepUnfolded(form) {
  const titles = [...form.querySelectorAll("details[open] > summary")].map((summary) => summary.textContent);
  return () => {
    for (const group of form.querySelectorAll("details.group"))
      if (titles.includes(group.firstChild?.textContent ?? "")) group.setAttribute("open", "");
  };
}

/** @param {Draft} draft @param {(forms: Forms) => Block[]} choose @returns {Panel} */
export function formPanel(draft, choose) {
  const element = h("div");
  let builtFor = "";
  const update = () => {
    const form = draft.view.forms && choose(draft.view.forms);
    const controls = [...draft.params.values()].map(({ key, control }) => key + control.kind);
    const shape = JSON.stringify([form, controls, draft.marking]);
    if (shape === builtFor) return refresh(element);
    builtFor = shape;
    const refocus = keepFocus(element);
    const unfold = keepUnfolded(element);
    fill(element, form ? blocks(draft, form) : h("p", { class: "empty" }, HIDDEN));
    unfold();
    refocus();
  };
  return { element, update };
}
