// The open draft. The server holds it; this is the page's copy, and the queue of changes to it.

import { button, h } from "./dom.js";
import { whenHandsOff } from "./hands.js";
import { known, notice, tell, tellFailure } from "./notices.js";
import { call, isGone } from "./server.js";
import { finishTyping, isTypingRules } from "./typing.js";
import { quoted } from "./words.js";

const POLL_EVERY_MS = 1500;
/** A browser finishes sending 64 kB after its page has closed, and a letter may take three bytes. */
const MOST_LETTERS_ON_LEAVING = 20_000;

/**
 * A change that is on its way, and those who wait to hear whether it was made.
 * @typedef {{ change: Change, touchesRules: boolean, waiting: ((made: boolean) => void)[] }} Pending
 */

/** The edits that a change makes, if it is of that kind. @param {Change} change */
const editOf = (change) => (typeof change === "object" && "edit" in change ? change.edit : null);

/** @param {Change} change */
function touchesRules(change) {
  if (change === "undo" || change === "redo" || change === "takeTheirs") return true;
  return editOf(change)?.edits.some((edit) => !("study" in edit)) ?? false;
}

export class Draft extends EventTarget {
  /** @type {Pending[]} */
  #queue = [];
  /** The notice of a refusal stands until the next change is made. */
  #wasRefused = false;
  params = known;
  /** The keys that tuning may move. @type {Set<string>} */
  marks = new Set();
  /** The author is choosing those. */
  marking = false;
  /** The Text tab has typing that rests on this revision, so no later one is taken up until that is sent. */
  typing = false;

  /** @param {View} view */
  constructor(view) {
    super();
    this.name = view.status.name;
    /** It may be newer than that of the view. */
    this.status = view.status;
    this.view = view;
    this.#setView(view);
    this.#showClash();
    setInterval(() => this.#poll().catch(() => {}), POLL_EVERY_MS);
    document.addEventListener("visibilitychange", () => document.hidden && finishTyping());
    document.addEventListener("typing", () => this.dispatchEvent(new Event("busy")));
    addEventListener("beforeunload", (event) => {
      finishTyping();
      if (!this.busy && !this.typing) return;
      // The browser asks whether to leave, and meanwhile the changes arrive.
      event.preventDefault();
      event.returnValue = true;
    });
  }

  /** Whether a change is on its way. */
  get busy() {
    return this.#queue.length > 0;
  }

  /** Whether results for the rules with this checksum are up to date. @param {number} rules */
  isCurrent(rules) {
    const isChanging = this.typing || isTypingRules() || this.#queue.some((pending) => pending.touchesRules);
    return rules === this.status.rules && !isChanging;
  }

  /** What is wrong with `key`, or nothing. @param {string} key */
  mistakeAt(key) {
    const mistake = [this.view.mistake, ...this.view.moreMistakes].find((mistake) => mistake?.key === key);
    return mistake ? quoted(mistake.plain, this.params) : "";
  }

  /** Resolves once every change has been made. */
  async settled() {
    while (this.busy) await new Promise((resolve) => this.addEventListener("busy", resolve, { once: true }));
  }

  /**
   * "view" follows new forms, "status" a new revision, and "busy" the start and end of changes and of typing.
   * @param {"view" | "status" | "busy"} kind @param {() => void} listener
   */
  on(kind, listener) {
    this.addEventListener(kind, listener);
  }

  /**
   * The edits of one `gesture` are undone together, and each must say all that the one before it did.
   * @param {Edit[]} edits @param {string} [gesture]
   */
  edit(edits, gesture) {
    return this.change({ edit: { edits, gesture: gesture ?? null } });
  }

  /** Sets a key, or resets it if that is its printed value. @param {string} key @param {Value} value @param {string} [gesture] */
  set(key, value, gesture) {
    const isPrinted = value === this.params.get(key)?.printed;
    return this.edit([isPrinted ? { reset: { key, printed: value } } : { set: { key, value } }], gesture);
  }

  /** Says whether it was made. @param {Change} change @returns {Promise<boolean>} */
  change(change) {
    return new Promise((resolve) => {
      const gesture = editOf(change)?.gesture;
      // The first in the queue has been sent already.
      const unsent = this.#queue.slice(1).at(-1);
      if (gesture && unsent && editOf(unsent.change)?.gesture === gesture) {
        unsent.change = change;
        unsent.waiting.push(resolve);
      } else {
        this.#queue.push({ change, touchesRules: touchesRules(change), waiting: [resolve] });
        if (this.#queue.length === 1) this.#sendAll();
      }
      this.dispatchEvent(new Event("busy"));
    });
  }

  redraw() {
    whenHandsOff(this.#announceView);
  }

  #announceView = () => void this.dispatchEvent(new Event("view"));

  async #sendAll() {
    while (this.busy) {
      const pending = this.#queue[0];
      const { made, view } = await this.#send(pending);
      this.#queue.shift();
      for (const resolve of pending.waiting) resolve(made);
      this.#setView(view);
    }
    this.dispatchEvent(new Event("busy"));
  }

  /** @param {Pending} pending */
  async #send(pending) {
    let made = false;
    /** @param {Line} line */
    const hear = (line) => {
      if (!("changed" in line)) return;
      made = true;
      pending.touchesRules = false;
      this.#setStatus(line.changed.status);
      if (line.changed.news) tell(line.changed.news);
      else if (this.#wasRefused) notice("news");
      this.#wasRefused = false;
    };
    const given = { draft: this.name, revision: this.status.revision, change: pending.change };
    const keepalive = JSON.stringify(given).length < MOST_LETTERS_ON_LEAVING;
    const view = await call("change", given, { hear, keepalive }).catch((failure) => {
      this.#wasRefused = !made;
      if (!made) tellFailure(isGone() ? "Your last change did not reach playtest, and must be made again." : failure);
      return this.view;
    });
    return { made, view };
  }

  /** Takes up a change that was made somewhere else. */
  async #poll() {
    if (this.busy) return;
    const before = this.status;
    const status = await call("status", { draft: this.name });
    if (this.busy || this.status !== before) return;
    if (status.revision === before.revision) return this.#setStatus(status);
    const view = await call("view", { draft: this.name });
    if (this.busy || this.typing || this.status !== before) return;
    tell(
      status.fromOutside
        ? `${this.name}, or a file that it uses, was changed by another program. This is how it now stands.`
        : "This scenario was changed in another tab, and is shown as it now is.",
    );
    this.#setStatus(view.status);
    this.#setView(view);
  }

  /** @param {Status} status */
  #setStatus(status) {
    if (JSON.stringify(status) === JSON.stringify(this.status)) return;
    const clashBefore = this.status.clash;
    this.status = status;
    if (status.clash !== clashBefore) this.#showClash();
    this.dispatchEvent(new Event("status"));
  }

  /** @param {View} view */
  #setView(view) {
    this.view = { ...view, rules: view.rules ?? this.view.rules };
    this.params.clear();
    for (const param of this.view.rules?.params ?? []) this.params.set(param.key, param);
    this.redraw();
  }

  #showClash() {
    const { clash } = this.status;
    if (clash === null) return notice("clash");
    const words = `${this.name} has been changed by another program, and you have unsaved changes here. Whichever you choose, the other is kept as a file beside it.`;
    notice(
      "clash",
      h("span", {}, words),
      button("Use the file’s version", () => this.change("takeTheirs")),
      button("Save mine over it", () => this.change({ save: { over: clash } })),
    );
  }
}
