// The bar above a draft: its title, whether it is saved, and Undo, Redo and Save with their keys.

import { button, h } from "./dom.js";
import { finishTyping } from "./typing.js";

/** @import { Draft } from "./draft.js" */

/** @type {Change} */
const SAVE = { save: { over: null } };

/** @param {KeyboardEvent} event @returns {Change | null} */
function shortcut(event) {
  if (!(event.ctrlKey || event.metaKey) || document.querySelector("dialog")) return null;
  const key = event.key.toLowerCase();
  if (key === "s") return SAVE;
  // A box that belongs to no rule keeps the browser's own undo.
  if (event.target instanceof HTMLInputElement && !event.target.closest("[data-key], [data-typed]")) return null;
  if (key === "z") return event.shiftKey ? "redo" : "undo";
  return key === "y" ? "redo" : null;
}

/** @param {Draft} draft */
export function toolbar(draft) {
  /** What is being typed counts first. @param {Change} change */
  const act = (change) => {
    finishTyping();
    return draft.change(change);
  };
  const title = h("h1");
  const state = h("span", { class: "state", role: "status" });
  const undo = button("Undo", () => act("undo"));
  const redo = button("Redo", () => act("redo"));
  const save = button("Save", () => act(SAVE), { class: "primary" });
  addEventListener("keydown", (event) => {
    const change = shortcut(event);
    if (!change) return;
    event.preventDefault();
    act(change);
  });
  const update = () => {
    const saved = draft.status.saved && !draft.busy && !draft.typing && !document.querySelector("[data-unsent]");
    undo.disabled = !draft.status.canUndo && !draft.busy && !document.querySelector("[data-unsent]");
    redo.disabled = !draft.status.canRedo;
    title.textContent = draft.view.title;
    state.textContent = saved ? `Saved as ${draft.name}` : `Not yet saved to ${draft.name}`;
    document.title = `${saved ? "" : "• "}${draft.view.title} – playtest`;
  };
  draft.on("status", update);
  draft.on("view", update);
  draft.on("busy", update);
  update();
  const home = h("a", { href: "#/", class: "home" }, "playtest");
  return h("header", { class: "toolbar" }, home, title, state, undo, redo, save);
}
