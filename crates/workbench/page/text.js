// The Text tab: the file itself.

import { button, download, h, hint } from "./dom.js";
import { notice } from "./notices.js";
import { ticket } from "./server.js";
import { quoted, said } from "./words.js";

/** @import { Draft } from "./draft.js" */

const PAUSE_MS = 300;
/** Typing that goes on without a rest so long is undone as one. */
const REST_MS = 2000;

/** @param {Draft} draft @returns {Panel} */
export function text(draft) {
  const box = h("textarea", { class: "file", "aria-label": "The scenario file", spellcheck: "false", wrap: "off" });
  const mistake = h("p", { class: "mistake", role: "alert" });
  let timer = 0;
  let gesture = ticket();
  let lastKeyAt = 0;

  async function send() {
    clearTimeout(timer);
    timer = 0;
    const sent = box.value;
    const made = await draft.edit([{ text: sent }], gesture);
    if (timer || sent !== box.value) return;
    draft.typing = !made;
    document.dispatchEvent(new Event("typing"));
    const rescue = button("Download my typing", () => download(draft.name, box.value));
    notice("typing", ...(made ? [] : [h("span", {}, "What you typed in the Text tab is not yet kept."), rescue]));
    update();
  }
  box.addEventListener("input", () => {
    draft.typing = true;
    document.dispatchEvent(new Event("typing"));
    if (Date.now() - lastKeyAt > REST_MS) gesture = ticket();
    lastKeyAt = Date.now();
    clearTimeout(timer);
    timer = window.setTimeout(send, PAUSE_MS);
  });
  box.addEventListener("change", () => timer && send());

  /** @param {number} line */
  const show = (line) => {
    const lines = box.value.split("\n");
    const start = lines.slice(0, line - 1).join("\n").length + Number(line > 1);
    box.focus();
    box.setSelectionRange(start, start + (lines[line - 1] ?? "").length);
    box.scrollTop = (line - 5) * parseFloat(getComputedStyle(box).lineHeight);
  };
  function update() {
    const { text, mistake: wrong } = draft.view;
    if (!draft.typing && box.value !== text) box.value = text;
    const line = wrong?.file === draft.name ? wrong.line : null;
    mistake.replaceChildren(
      ...(line ? [button(`Line ${line}`, () => show(line)), " "] : []),
      wrong ? quoted(said(wrong)) : "",
    );
  }
  const about = hint(
    "This is the file that Save writes. It holds only what differs from the game as printed, and your comments are kept.",
  );
  return { element: h("div", {}, about, box, mistake), update };
}
