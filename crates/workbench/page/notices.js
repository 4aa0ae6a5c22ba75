// The notices at the foot of the page.

import { button, h } from "./dom.js";
import { quoted, reason } from "./words.js";

/** @type {Map<string, HTMLElement>} */
const notices = new Map();

/** Shows one notice of each kind, or with no `content` takes it down. @param {string} kind @param {Child[]} content */
export function notice(kind, ...content) {
  notices.get(kind)?.remove();
  if (content.length === 0) return;
  const shown = h("div", { class: `notice ${kind}`, role: "alert" }, content);
  notices.set(kind, shown);
  document.getElementById("notices")?.append(shown);
}

/** The parameters by whose titles a notice calls their keys. @type {Map<string, Param>} */
export const known = new Map();

/** @param {string} text */
export function tell(text) {
  const dismiss = button("Dismiss", () => notice("news"));
  notice("news", h("span", {}, quoted(text, known)), dismiss);
}

/** @param {unknown} failure */
export const tellFailure = (failure) => tell(reason(failure));
