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
export const option = ({ value, label }) => h("option", { value }, label);

/** @param {Choice[]} choices @param {Record<string, unknown>} [settings] */
export function select(choices, settings = {}) {
  const groups = [...grouped(choices, ({ group }) => group ?? "")];
  const options = groups.map(([label, members]) =>
    label ? h("optgroup", { label }, members.map(option)) : members.map(option),
  );
  return h("select", settings, options);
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

/**
 * A list and a button, since a list that acted at once could not be browsed by keyboard.
 * @param {string} words @param {{ label: string, act: () => unknown }[]} actions
 */
export function adder(words, actions) {
  const choices = actions.map(({ label }, place) => ({ value: String(place), label }));
  const list = select(choices, { "aria-label": words });
  const add = button(words, () => actions[list.selectedIndex].act());
  return h("div", { class: "row adder" }, list, add);
}

/** @param {string} name @param {BlobPart} contents */
export function download(name, contents) {
  const href = URL.createObjectURL(new Blob([contents]));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
