// Making elements. Text only ever goes in as text.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} [settings] Attributes, and a listener for each name that begins with "on".
 * @param {Child[]} children
 */
export function h(tag, settings = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(settings)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, ...children);
  return element;
}

/** @param {Element} element @param {Child[]} children */
export function fill(element, ...children) {
  /** @type {(child: Child) => (Node | string)[]} */
  const flat = (child) => (Array.isArray(child) ? child.flatMap(flat) : child ? [child] : []);
  element.replaceChildren(...flat(children));
}

/** @param {string} words @param {() => unknown} onclick @param {Record<string, unknown>} [settings] */
export const button = (words, onclick, settings = {}) => h("button", { type: "button", onclick, ...settings }, words);

/** @param {string} words @param {HTMLElement} control */
export const labelled = (words, control) => h("label", { class: "labelled" }, h("span", {}, words), control);

/** Typing that has not been sent is left alone. @param {HTMLInputElement | HTMLTextAreaElement} box @param {(text: string) => void} send */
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

/** @param {Choice[]} choices @param {Record<string, unknown>} [settings] */
export function select(choices, settings = {}) {
  /** @type {(choice: Choice) => HTMLElement} */
  const option = ([value, words]) =>
    Array.isArray(words) ? h("optgroup", { label: value }, words.map(option)) : h("option", { value }, words);
  return h("select", settings, choices.map(option));
}

/**
 * A list and a button, since a list that acted at once could not be browsed by keyboard.
 * @param {string} words @param {[string, () => unknown][]} actions
 */
export function adder(words, actions) {
  const list = select(
    actions.map(([name], place) => [String(place), name]),
    { "aria-label": words },
  );
  return h(
    "div",
    { class: "row adder" },
    list,
    button(words, () => actions[Number(list.value)][1]()),
  );
}

/** @param {string} name */
export const words = (name) => capital(name.replaceAll("_", " "));

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** The command line quotes with backticks. @param {string} text */
export const quoted = (text) => text.replace(/`([^`]*)`/g, "“$1”");

/** A chart as the server drew it. @param {string} svg */
export function picture(svg) {
  const drawn = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  return /** @type {SVGSVGElement} */ (/** @type {unknown} */ (document.importNode(drawn, true)));
}

/**
 * Asks for some values in a dialog, and says whether they were given.
 * @param {string} title @param {string} verb @param {Child[]} controls
 * @returns {Promise<boolean>}
 */
export function confirmed(title, verb, ...controls) {
  const buttons = h(
    "div",
    { class: "row" },
    h("button", { value: "yes", class: "primary" }, verb),
    button("Cancel", () => dialog.close()),
  );
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { "aria-label": title },
    h("form", { method: "dialog" }, h("h2", {}, title), controls, buttons),
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    }),
  );
}

/** @param {string} name @param {BlobPart} contents */
export function download(name, contents) {
  const href = URL.createObjectURL(new Blob([contents]));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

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

/** @param {string} text */
export const tell = (text) =>
  notice(
    "news",
    h("span", {}, quoted(text)),
    button("Dismiss", () => notice("news")),
  );
