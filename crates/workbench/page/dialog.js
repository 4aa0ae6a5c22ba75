// Asking the author for a few values.

import { button, h, labelled, row, select } from "./dom.js";

/**
 * Shows the controls in a dialog, and says whether the author agreed.
 * @param {string} title @param {string} verb @param {Child[]} controls
 * @returns {Promise<boolean>}
 */
export function confirmed(title, verb, ...controls) {
  const dialog = h("dialog", { "aria-label": title });
  const accept = h("button", { value: "yes", class: "primary" }, verb);
  const cancel = button("Cancel", () => dialog.close());
  dialog.append(h("form", { method: "dialog" }, h("h2", {}, title), controls, row(accept, cancel)));
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    }),
  );
}

/** @param {InputKind} kind */
function control(kind) {
  if (kind === "name")
    return h("input", { required: true, maxlength: 60, pattern: "\\s*\\p{L}.*", title: "Begin with a letter." });
  if (kind === "totals") return h("input", { required: true, pattern: "[^.]+", placeholder: "such as 7, 2-4 or 10+" });
  return select(kind.list);
}

/** Gives the author's answers, or null if the dialog was cancelled. @param {Dialog} dialog */
export async function answersTo({ title, inputs }) {
  const asked = inputs.map((input) => ({ ...input, control: control(input.kind) }));
  const controls = asked.map(({ label, control }) => labelled(label, control));
  if (!(await confirmed(title, "Add", controls))) return null;
  /** @type {Partial<Record<Slot, string>>} */
  const answers = {};
  for (const { slot, control } of asked) answers[slot] = control.value;
  return answers;
}
