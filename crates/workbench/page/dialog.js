// Asking the author something.

import { button, h, row } from "./dom.js";

export const isAsking = () => document.querySelector("dialog") !== null;

/** @param {string} title @param {(close: () => void) => Child} content @returns {Promise<void>} */
function shown(title, content) {
  const dialog = h("dialog", { "aria-label": title }, h("h2", {}, title));
  const close = () => dialog.close();
  dialog.append(h("div", {}, content(close)));
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.remove())));
}

/**
 * Says whether the author agreed. The dialog stays open for as long as `objection` finds one.
 * @param {string} title @param {string} verb @param {Child} controls
 * @param {() => Promise<string | null>} [objection]
 */
export async function confirmed(title, verb, controls, objection) {
  let isAgreed = false;
  await shown(title, (close) => {
    const trouble = h("p", { class: "mistake", role: "alert" });
    const buttons = row(h("button", { class: "primary" }, verb), button("Cancel", close));
    const form = h("form", {}, controls, trouble, buttons);
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      trouble.textContent = (await objection?.()) ?? "";
      isAgreed = !trouble.textContent;
      if (isAgreed) close();
    });
    return form;
  });
  return isAgreed;
}

/**
 * Gives the one that the author picks, if any. Those with an `objection` are folded away, each with its reason.
 * @template {{ label: string, about: string, objection: string | null }} Item
 * @param {string} title @param {Item[]} items @param {Child} [note]
 */
export async function picked(title, items, note) {
  /** @type {Item | undefined} */
  let choice;
  await shown(title, (close) => {
    /** @param {Item} item */
    const offer = (item) => {
      const onclick = () => {
        choice = item;
        close();
      };
      const about = item.about && h("small", {}, item.about);
      return h("button", { type: "button", onclick, "aria-label": item.label }, item.label, about);
    };
    const refused = items.filter(({ objection }) => objection);
    const reasons = refused.map(({ label, objection }) => h("li", {}, h("b", {}, label), ` – ${objection}`));
    return [
      note,
      h("div", { class: "menu" }, items.filter(({ objection }) => !objection).map(offer)),
      refused.length > 0 && h("details", {}, h("summary", {}, "What cannot be done now"), h("ul", {}, reasons)),
      row(button("Cancel", close)),
    ];
  });
  return choice;
}
