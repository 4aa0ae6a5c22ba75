// Boxes that send what they hold once the author has finished typing.

/**
 * Gives the way to write in the box, which leaves alone any typing that has not been sent.
 * @param {HTMLInputElement | HTMLTextAreaElement} box @param {(text: string) => void} send
 */
export function typed(box, send) {
  const finish = () => {
    if (!box.hasAttribute("data-unsent")) return;
    box.removeAttribute("data-unsent");
    send(box.value);
  };
  box.addEventListener("input", () => box.setAttribute("data-unsent", ""));
  box.addEventListener("change", finish);
  // A browser tells of no change that a script made.
  box.addEventListener("blur", finish);
  box.addEventListener("keydown", (event) => {
    const { key, shiftKey, isComposing } = /** @type {KeyboardEvent} */ (event);
    if (key !== "Enter" || shiftKey || isComposing) return;
    event.preventDefault();
    finish();
  });
  return /** @param {string} text */ (text) => {
    if (!box.hasAttribute("data-unsent")) box.value = text;
  };
}

/** Makes each box that is being typed in send what it holds. */
export function finishTyping() {
  document.querySelectorAll("[data-unsent], textarea.file").forEach((box) => box.dispatchEvent(new Event("change")));
}
