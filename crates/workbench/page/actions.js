// Doing what a button says. Whatever is offered has first been tried by the server.

import { confirmed, isAsking, picked } from "./dialog.js";
import { h, hint, labelled, select } from "./dom.js";
import { tellFailure } from "./notices.js";
import { call } from "./server.js";
import { quoted, reason } from "./words.js";

/** @import { Draft } from "./draft.js" */

const ON_STARTING_AGAIN =
  "Your answers to your own choices stay, and so does what you have placed on the map. Your other changes to it go.";

/** For each list of edits, why it would be refused, if it would. @param {Draft} draft @param {Edit[][]} tries */
export async function objections(draft, tries) {
  await draft.settled();
  const found = await call("objections", { draft: draft.name, tries });
  return found.map((text) => text && quoted(text, draft.params));
}

/**
 * Greys the options of `list` that would be refused.
 * @param {Draft} draft @param {HTMLSelectElement} list @param {(value: string) => Edit[]} editsOf
 */
export async function greyTheRefused(draft, list, editsOf) {
  const options = [...list.options];
  const tries = options.map(({ value }) => editsOf(value));
  const found = await objections(draft, tries);
  options.forEach((option, place) => Object.assign(option, { disabled: !!found[place], title: found[place] ?? "" }));
}

/** @param {InputKind} kind */
function control(kind) {
  if (kind === "name")
    return h("input", { required: true, maxlength: 60, pattern: "\\s*\\p{L}.*", title: "Begin with a letter." });
  if (kind === "totals") return h("input", { required: true, pattern: "[^.]+", placeholder: "such as 7, 2-4 or 10+" });
  return select(kind.list);
}

/** @param {Draft} draft @param {Addition} addition */
async function askAndAdd(draft, addition) {
  const { title, inputs } = await call("dialog", { draft: draft.name, addition });
  const asked = inputs.map((input) => ({ ...input, control: control(input.kind) }));
  /** @param {Partial<Record<Slot, string>>} [instead] @returns {Edit[]} */
  const edits = (instead) => {
    const given = asked.map(({ slot, control }) => [slot, control.value || "Untitled"]);
    return [{ add: { addition, answers: { ...Object.fromEntries(given), ...instead } } }];
  };
  const variants = asked.find(({ slot }) => slot === "variant")?.control;
  async function narrow() {
    if (!(variants instanceof HTMLSelectElement)) return;
    await greyTheRefused(draft, variants, (variant) => edits({ variant }));
    const first = [...variants.options].find((option) => !option.disabled);
    if (first && variants.selectedOptions[0]?.disabled) variants.value = first.value;
  }
  for (const { control } of asked)
    if (control instanceof HTMLSelectElement && control !== variants)
      control.addEventListener("change", () => narrow().catch(tellFailure));
  await narrow();
  const controls = asked.map(({ label, control }) => labelled(label, control));
  const objection = () => objections(draft, [edits()]).then(([first]) => first, reason);
  if (isAsking() || !(await confirmed(title, "Add", controls, objection))) return;
  const before = new Set(document.querySelectorAll("main .card"));
  await draft.edit(edits());
  const added = [...document.querySelectorAll("main .card")].find((card) => !before.has(card));
  added?.scrollIntoView({ block: "nearest" });
}

/** @param {Draft} draft @param {string} title @param {Action[]} actions @param {Child} [note] */
async function offer(draft, title, actions, note) {
  const tries = actions.map(({ effect }) => ("edits" in effect ? effect.edits : []));
  const found = await objections(draft, tries);
  const items = actions.map((action, place) => ({ ...action, objection: found[place] }));
  const action = !isAsking() && (await picked(title, items, note));
  if (action) await act(draft, action);
}

/** @param {Draft} draft @param {string} title @param {string} side */
async function offerPolicies(draft, title, side) {
  const policies = await call("policies", { draft: draft.name, side });
  const actions = policies.map(({ name, title, about }) => ({
    label: title,
    about,
    effect: { edits: [{ startFrom: { side, policy: name } }] },
  }));
  await offer(draft, title, actions, hint(ON_STARTING_AGAIN));
}

/** @param {Draft} draft @param {string[]} keys */
async function remove(draft, keys) {
  const dependents = await call("dependents", { draft: draft.name, keys });
  const items = dependents.map((words) => h("li", {}, words));
  const ask = () => confirmed("These depend on it, and will go too", "Delete them all", h("ul", {}, items));
  if (items.length === 0 || (!isAsking() && (await ask()))) await draft.edit([{ delete: { keys } }]);
}

/** @param {Draft} draft @param {Action} action @returns {Promise<unknown>} */
async function act(draft, { label, effect }) {
  if ("edits" in effect) return draft.edit(effect.edits);
  await draft.settled();
  if ("dialog" in effect) return askAndAdd(draft, effect.dialog);
  if ("menu" in effect) return offer(draft, label, effect.menu);
  if ("policies" in effect) return offerPolicies(draft, label, effect.policies);
  return remove(draft, effect.removal);
}

/** @param {Draft} draft @param {Action} action */
export const perform = (draft, action) => act(draft, action).catch(tellFailure);

/**
 * A button that does the action which it was last shown, and is hidden with none.
 * @param {Draft} draft @param {Record<string, unknown>} [settings] @param {string} [words] In place of its label.
 * @returns {Shown<Action | null | undefined, HTMLButtonElement>}
 */
export function actionButton(draft, settings = {}, words) {
  /** @type {Action | null | undefined} */
  let latest;
  const element = h("button", { type: "button", onclick: () => latest && perform(draft, latest), ...settings });
  return {
    element,
    show(action) {
      latest = action;
      element.hidden = !action;
      const label = words ?? action?.label ?? "";
      if (element.textContent !== label) element.textContent = label;
    },
  };
}
