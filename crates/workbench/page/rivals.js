// The list of versions that a draft can be set against.

import { select, setChoices } from "./dom.js";
import { call } from "./server.js";

/** @import { Draft } from "./draft.js" */

/**
 * It is filled again whenever the author comes to it, since files come and go.
 * @param {Draft} draft @param {string} blank What it means to choose none. @param {Record<string, unknown>} [settings]
 */
export function rivalList(draft, blank, settings) {
  const none = { value: "", label: blank };
  const element = select([none], settings);
  const refill = async () => {
    const rivals = await call("rivals", { draft: draft.name }).catch(() => null);
    if (rivals) setChoices(element, [none, ...rivals.all]);
    return rivals;
  };
  let wasSaved = draft.status.saved;
  draft.on("status", () => {
    if (draft.status.saved && !wasSaved) refill();
    wasSaved = draft.status.saved;
  });
  element.addEventListener("pointerenter", refill);
  element.addEventListener("focus", refill);
  return { element, refill };
}
