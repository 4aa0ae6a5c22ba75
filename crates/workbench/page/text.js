// The Text tab: the file itself.

import { button, h, quoted } from "./dom.js";
import { said, ticket } from "./server.js";

const PAUSE_MS = 300;
/** Typing that goes on without a rest so long is undone as one. */
const REST_MS = 2000;

/** @param {import("./draft.js").Draft} draft @returns {Panel} */
export function text(draft) {
  const box = h("textarea", { class: "file", "aria-label": "The scenario file", spellcheck: "false", wrap: "off" });
  const mistake = h("p", { class: "mistake", role: "alert" });
  let [timer, gesture, lastKey, typedOver] = [0, ticket(), 0, /** @type {string | null} */ (null)];
  const keepMine = button("Keep my typing", () => send(true));
  const takeTheirs = button("Drop my typing", () => {
    typedOver = null;
    update();
  });
  const clash = h("p", { class: "row mistake" }, "The scenario changed while you were typing.", keepMine, takeTheirs);

  /** Typing that began from another version waits to be asked about. @param {boolean} [regardless] */
  async function send(regardless) {
    clearTimeout(timer);
    timer = 0;
    if (typedOver === null || (!regardless && !draft.busy && typedOver !== draft.view.text)) return update();
    const sent = box.value;
    if (await draft.edit([{ text: sent }], gesture)) typedOver = sent === box.value ? null : sent;
    queueMicrotask(update);
  }
  box.addEventListener("input", () => {
    typedOver ??= draft.view.text;
    if (Date.now() - lastKey > REST_MS) gesture = ticket();
    lastKey = Date.now();
    clearTimeout(timer);
    timer = window.setTimeout(send, PAUSE_MS);
  });
  box.addEventListener("change", () => timer && send());
  addEventListener("pagehide", () => {
    const change = { edit: { edits: [{ text: box.value }], gesture } };
    if (timer)
      draft.call({ change: [draft.standing.revision, change] }, undefined, { keepalive: true }).catch(() => {});
  });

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
    if (typedOver === null && box.value !== text) box.value = text;
    clash.hidden = typedOver === null || draft.busy || [typedOver, box.value].includes(text);
    const line = wrong?.file === draft.standing.name ? wrong.line : null;
    mistake.replaceChildren(
      ...(line ? [button(`Line ${line}`, () => show(line)), " "] : []),
      wrong ? quoted(said(wrong)) : "",
    );
  }
  const hint = h(
    "p",
    { class: "hint" },
    "This is the file that Save writes. It holds only what differs from the game as printed, and your comments are kept.",
  );
  return { element: h("div", {}, hint, clash, box, mistake), update };
}
