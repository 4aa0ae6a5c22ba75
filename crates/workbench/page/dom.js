// Making elements. Text only ever goes in as text.

import { grouped } from "./lists.js";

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

/** @param {Child[]} children */
export const row = (...children) => h("div", { class: "row" }, children);

/** @param {string} text */
export const hint = (text) => h("p", { class: "hint" }, text);

/** @param {Choice} choice */
const option = ({ value, label }) => h("option", { value }, label);

/** Leaves alone text that is there already, and so any selection in it. @param {Element} element @param {string} text */
export function say(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @type {WeakMap<HTMLSelectElement, string>} */
const choicesShown = new WeakMap();

/** The list keeps its value, if that is still among the `choices`. @param {HTMLSelectElement} list @param {Choice[]} choices */
export function setChoices(list, choices) {
  const wanted = JSON.stringify(choices);
  if (choicesShown.get(list) === wanted) return;
  choicesShown.set(list, wanted);
  const { value } = list;
  const groups = [...grouped(choices, ({ group }) => group ?? "")];
  const options = groups.map(([label, members]) =>
    label ? h("optgroup", { label }, members.map(option)) : members.map(option),
  );
  fill(list, options);
  if (choices.some((choice) => choice.value === value)) list.value = value;
}

/** @param {Choice[]} choices @param {Record<string, unknown>} [settings] */
export function select(choices, settings = {}) {
  const list = h("select", settings);
  setChoices(list, choices);
  return list;
}

/**
 * A list whose value has a type of its own.
 * @template {string} Key
 * @param {Record<Key, string>} labels @param {Record<string, unknown>} [settings]
 */
export function selectFrom(labels, settings = {}) {
  const choices = Object.entries(labels).map(([value, label]) => ({ value, label: String(label) }));
  return /** @type {HTMLSelectElement & { value: Key }} */ (select(choices, settings));
}

/** @param {string} name @param {BlobPart} contents */
export function download(name, contents) {
  const href = URL.createObjectURL(new Blob([contents]));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
