// The open draft. The server holds it; this is the page's copy, and the queue of changes to it.

import { button, finishTyping, h, notice, tell } from "./dom.js";
import { call, reason } from "./server.js";

const LOOK_EVERY_MS = 1500;
/** A browser finishes sending 64 kB after its page has closed, and a letter may take three bytes. */
const MOST_LETTERS_ON_LEAVING = 20_000;

export class Draft extends EventTarget {
  /** @type {{ change: unknown, gesture?: string, touchesRules: boolean, done: ((made: boolean) => void)[] }[]} */
  #queue = [];
  /** The keys that tuning may move, and whether they are being chosen. @type {Set<string>} */
  marks = new Set();
  marking = false;
  /** The Text tab has typing that rests on this revision, so no later one is taken up until that is sent. */
  typing = false;

  /** @param {View} view */
  constructor(view) {
    super();
    this.view = view;
    this.standing = view.standing;
    this.params = new Map(view.rules?.params.map((param) => [param.key, param]));
    this.#showClash();
    setInterval(() => this.#look().catch(() => {}), LOOK_EVERY_MS);
    document.addEventListener("visibilitychange", () => document.hidden && finishTyping());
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

  /** Whether one of them may change the rules, and not just save them or a figure. */
  get changing() {
    return this.#queue.some(({ touchesRules }) => touchesRules);
  }

  /** Resolves once every change has been made. */
  async settled() {
    while (this.busy) await new Promise((resolve) => this.addEventListener("busy", resolve, { once: true }));
  }

  /** @template T @param {unknown} wish @param {(line: Line) => void} [hear] @param {RequestInit} [options] @returns {Promise<T>} */
  call(wish, hear, options) {
    return call({ draft: [this.standing.name, wish] }, hear, options);
  }

  /**
   * "view" follows new forms, "standing" a new revision, and "busy" the start and end of changes.
   * @param {"view" | "standing" | "busy"} kind @param {() => void} listener
   */
  on(kind, listener) {
    this.addEventListener(kind, listener);
  }

  /** As typed if the files give it, and as the game reads it otherwise. @param {string} key */
  value(key) {
    const [typed, read] = [this.view.outline?.values[key], this.params.get(key)?.value];
    return this.view.mistake ? (typed ?? read) : (read ?? typed);
  }

  /** The names directly under `table` in the files. @param {string} table */
  names(table) {
    return [...new Set(this.keys(table).map((key) => key.slice(table.length + 1).split(".")[0]))];
  }

  /** @param {string} table */
  keys(table) {
    return Object.keys(this.view.outline?.values ?? {}).filter((key) => key.startsWith(`${table}.`));
  }

  /** The edits of one `gesture` are undone together, and each says all that the one before it did. @param {Edit[]} edits @param {string} [gesture] */
  edit(edits, gesture) {
    return this.change(
      { edit: { edits, gesture } },
      gesture,
      edits.some((edit) => !("figure" in edit)),
    );
  }

  /** @param {unknown} change @param {string} [gesture] @returns {Promise<boolean>} */
  change(change, gesture, touchesRules = typeof change === "string") {
    return new Promise((done) => {
      const last = this.#queue.at(-1);
      if (gesture && this.#queue.length > 1 && last?.gesture === gesture)
        Object.assign(last, { change, done: [...last.done, done] });
      else if (this.#queue.push({ change, gesture, touchesRules, done: [done] }) === 1) this.#drain();
      this.dispatchEvent(new Event("busy"));
    });
  }

  redraw() {
    this.dispatchEvent(new Event("view"));
  }

  async #drain() {
    for (let next = this.#queue[0]; next; next = this.#queue[0]) {
      let made = false;
      /** @type {(line: Line) => void} */
      const hear = ({ standing, news }) => {
        made = true;
        next.touchesRules = false;
        if (standing) this.#stand(standing);
        if (news) tell(news);
      };
      const change = [this.standing.revision, next.change];
      const keepalive = JSON.stringify(change).length < MOST_LETTERS_ON_LEAVING;
      const view = await this.call({ change }, hear, { keepalive }).catch((failure) => {
        const isGone = document.body.classList.contains("gone");
        if (!made) tell(isGone ? "Your last change did not reach playtest, and must be made again." : reason(failure));
        return this.view;
      });
      this.#queue.shift();
      next.done.forEach((resolve) => resolve(made));
      this.#take(view);
    }
    this.dispatchEvent(new Event("busy"));
  }

  async #look() {
    if (this.busy) return;
    const before = this.standing;
    const standing = /** @type {Standing} */ (await this.call("standing"));
    if (this.busy || this.standing !== before) return;
    if (standing.revision === before.revision) return this.#stand(standing);
    const view = /** @type {View} */ (await this.call("view"));
    if (this.busy || this.typing || this.standing !== before) return;
    tell(
      standing.outside
        ? `${standing.name}, or a file that it uses, was changed by another program. This is how it now stands.`
        : "This scenario was changed in another tab, and is shown as it now is.",
    );
    this.#stand(view.standing);
    this.#take(view);
  }

  /** @param {Standing} standing */
  #stand(standing) {
    if (JSON.stringify(standing) === JSON.stringify(this.standing)) return;
    const clashed = this.standing.clash;
    this.standing = standing;
    if (clashed !== standing.clash) this.#showClash();
    this.dispatchEvent(new Event("standing"));
  }

  #showClash() {
    const { clash, name } = this.standing;
    if (clash === null) return notice("clash");
    notice(
      "clash",
      h(
        "span",
        {},
        `${name} has been changed by another program, and you have unsaved changes here. Whichever you choose, the other is kept as a file beside it.`,
      ),
      button("Use the file’s version", () => this.change("theirs")),
      button("Save mine over it", () => this.change({ save: clash })),
    );
  }

  /** @param {View} view */
  #take(view) {
    this.view = { ...view, rules: view.rules ?? this.view.rules };
    this.params = new Map(this.view.rules?.params.map((param) => [param.key, param]));
    this.redraw();
  }
}
