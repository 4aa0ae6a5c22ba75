// What the tabs of forms share: they are rebuilt only when their shape changes, so that a control in use stays put.

import { confirmed, fill, h, labelled } from "./dom.js";
import { refresh } from "./fields.js";

/** @typedef {HTMLInputElement | HTMLTextAreaElement} Box */

/** Moves unfinished typing to the box that has taken its place. @param {Box} old @param {Box} box */
function carryOn(old, box) {
  box.value = old.value;
  box.setSelectionRange(old.selectionStart, old.selectionEnd);
  box.dispatchEvent(new Event("input"));
}

/**
 * @param {import("./draft.js").Draft} draft
 * @param {() => Child} build
 * @param {() => unknown} [shape] What else it depends on, besides which keys there are.
 * @returns {Panel}
 */
export function forms(draft, build, shape = () => null) {
  const element = h("div");
  let built = "";
  const update = () => {
    const { outline, rules } = draft.view;
    const own = Object.keys(outline?.values ?? {}).filter((key) => !draft.params.has(key));
    const now = JSON.stringify([!outline, rules?.params.map(({ key, kind }) => key + kind), own, shape()]);
    if (now === built) return refresh(element);
    built = now;
    const active = document.activeElement;
    const [key, part] = [active?.closest("[data-key]")?.getAttribute("data-key"), active?.getAttribute("data-part")];
    const typing = active?.hasAttribute("data-unsent") && element.contains(active) ? /** @type {Box} */ (active) : null;
    // It goes on in the new box, and is not sent half done as the old one is taken away.
    typing?.removeAttribute("data-unsent");
    const open = [...element.querySelectorAll("details[open] > summary")].map((summary) => summary.textContent);
    fill(
      element,
      outline && rules
        ? build()
        : h("p", { class: "empty" }, "The file has a mistake that hides the rest. Mend it in the Text tab, or undo."),
    );
    element
      .querySelectorAll("details.group")
      .forEach((group) =>
        group.toggleAttribute("open", group.hasAttribute("open") || open.includes(group.firstChild?.textContent ?? "")),
      );
    const again = [...element.querySelectorAll("[data-key]")].find((field) => field.getAttribute("data-key") === key);
    const box = /** @type {Box | null | undefined} */ (again?.querySelector(`[data-part="${part}"]`));
    box?.focus();
    if (box && typing) carryOn(typing, box);
  };
  return { element, update };
}

/**
 * Asks what a new thing is called, and gives that and a name for it that a condition can use.
 * @param {string} title @param {string[]} taken
 */
export async function christen(title, taken) {
  const box = h("input", { required: true, maxlength: 60, pattern: "\\s*\\p{L}.*", title: "Begin with a letter." });
  if (!(await confirmed(title, "Add", labelled("What is it called?", box)))) return null;
  const stem =
    box.value
      .toLowerCase()
      .replace(/[^\p{Ll}0-9]+/gu, "_")
      .replace(/^_|_$/g, "") || "rule";
  let name = stem;
  for (let nth = 2; taken.includes(name); nth++) name = `${stem}_${nth}`;
  return { name, title: box.value.trim() };
}

/** @param {string} table @param {Record<string, Value>} values @returns {Edit[]} */
export const setting = (table, values) =>
  Object.entries(values).map(([leaf, value]) => ({ set: [`${table}.${leaf}`, value] }));

/** @param {import("./draft.js").Draft} draft @param {string} table @param {string} what */
export async function addNumber(draft, table, what) {
  const named = await christen(what, draft.names(table));
  if (named) draft.edit(setting(table, { [named.name]: 1 }));
}
