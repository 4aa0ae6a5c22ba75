// Boxes that send what they hold as it is typed. Until it is sent, a box is marked as waiting.

import { ticket } from "./server.js";

const PAUSE_MS = 350;

/** Whether something has been typed that will change the rules, and is not yet sent. */
export const isTypingRules = () => document.querySelector('[data-unsent="rules"]') !== null;

/**
 * Gives the way to write in the box, which leaves alone what the author is in the middle of.
 * @param {HTMLInputElement | HTMLTextAreaElement} box
 * @param {(text: string, gesture: string) => Promise<boolean>} send It says whether the change was made.
 * @param {{ changes?: "rules" | "pack", whenDone?: boolean }} [options] With `whenDone` it waits for Enter or Tab.
 */
export function typed(box, send, { changes = "rules", whenDone = false } = {}) {
  /** From the first key to Enter or Tab, all is undone as one. @type {string | null} */
  let gesture = null;
  /** What the server has made of the latest typing, once that is known. @type {string | null} */
  let latest = null;
  let timer = 0;

  /** @param {boolean} isUnsent */
  function mark(isUnsent) {
    if (isUnsent) box.setAttribute("data-unsent", changes);
    else box.removeAttribute("data-unsent");
    document.dispatchEvent(new Event("typing"));
  }
  async function sendNow() {
    clearTimeout(timer);
    if (!gesture || !box.hasAttribute("data-unsent")) return;
    latest = null;
    const sending = send(box.value, gesture);
    mark(false);
    // What was refused gives way to what is played.
    if (!(await sending) && !box.hasAttribute("data-unsent")) {
      gesture = null;
      if (latest !== null) box.value = latest;
    }
  }
  function finish() {
    sendNow();
    gesture = null;
    if (latest !== null && box.value !== latest) box.value = latest;
  }

  box.addEventListener("input", () => {
    gesture ??= ticket();
    mark(true);
    clearTimeout(timer);
    // A box that has just been emptied is about to be filled again.
    if (!whenDone && box.value.trim()) timer = window.setTimeout(sendNow, PAUSE_MS);
  });
  box.addEventListener("change", finish);
  box.addEventListener("blur", finish);
  box.addEventListener("keydown", (event) => {
    const { key, shiftKey, isComposing } = /** @type {KeyboardEvent} */ (event);
    if (key !== "Enter" || shiftKey || isComposing) return;
    event.preventDefault();
    finish();
  });
  box.setAttribute("data-typed", "");

  return /** @param {string} text */ (text) => {
    const isChangedElsewhere = latest !== null && text !== latest;
    latest = text;
    if (box.hasAttribute("data-unsent") || (gesture && !isChangedElsewhere)) return;
    if (box.value !== text) box.value = text;
  };
}

/** Makes each box that is being typed in send what it holds. */
export function finishTyping() {
  const boxes = document.querySelectorAll("[data-unsent], [data-typed]:focus, textarea.file");
  boxes.forEach((box) => box.dispatchEvent(new Event("change")));
}
