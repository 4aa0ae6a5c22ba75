// A control for one parameter, which keeps itself up to date.

import { button, capital, fill, h, select, typed, words } from "./dom.js";
import { grouped } from "./lists.js";
import { said, ticket } from "./server.js";

/** @typedef {import("./draft.js").Draft} Draft */
/** @typedef {{ element: HTMLElement, show: (value: Value) => void }} Control */

/** @type {Record<string, string>} */
const SOURCES = {
  article: "article",
  "base game": "base game",
  assumed: "assumed †",
  ruling: "our reading",
  edited: "changed",
  author: "yours",
  policy: "",
};

/** @type {WeakMap<Element, () => void>} */
const refreshers = new WeakMap();

/** Brings every field inside `element` up to date. @param {Element} element */
export function refresh(element) {
  element.querySelectorAll("[data-key]").forEach((field) => refreshers.get(field)?.());
}

/** With each parameter called by its title. @param {Draft} draft @param {string} text */
export const plainly = (draft, text) =>
  text.replace(/`([^`]*)`/g, (_, key) => `“${draft.params.get(key)?.about ?? key}”`);

/** @param {Param | undefined} param @param {Value | undefined} value */
export const shown = (param, value) =>
  Array.isArray(value) ? value.join(", ") : `${value ?? ""}${param?.percent && typeof value === "number" ? "%" : ""}`;

/** @param {Draft} draft @param {string} key @param {Value} value @param {string} [gesture] */
function set(draft, key, value, gesture) {
  const printed = draft.params.get(key)?.printed;
  return draft.edit([value === printed ? { reset: [key, value] } : { set: [key, value] }], gesture);
}

/** @param {Draft} draft @param {Param} param @param {string} label @param {boolean} compact @returns {Control} */
function number(draft, param, label, compact) {
  const { key } = param;
  const now = () => draft.params.get(key) ?? param;
  let [gesture, value] = [ticket(), param.value];
  const box = h("input", { class: "number", "aria-label": label, "data-part": "box", autocomplete: "off" });
  const write = typed(box, (text) => {
    const bare = now().percent ? text.replace(/\s*%\s*$/, "") || "0" : text;
    // What could be a factor goes as it was typed, to be read or refused as in a file.
    const couldBeFactor = now().factor && bare === text && Number(bare) < 5;
    const isPlain = /^\s*-?[1-9]\d*(\.\d+)?\s*$|^0$/.test(bare) && !couldBeFactor;
    value = isPlain ? Number(bare) : text.trim();
    if (isPlain) set(draft, key, value);
    else draft.edit([{ type: [key, text] }]);
  });
  const slider = h("input", { type: "range", "aria-label": `${label}, slider`, "data-part": "slider", tabindex: -1 });
  /** @param {Value | undefined} next @param {string} [during] */
  const move = (next, during) => {
    if (next === undefined || next === value) return;
    write(shown(now(), (value = next)));
    set(draft, key, next, during);
  };
  /** @param {number} way */
  const step = (way) => {
    // The step is from what is being typed.
    box.dispatchEvent(new Event("change"));
    const { stops, range } = now();
    if (stops && value !== draft.value(key) && !stops.includes(value)) return;
    if (stops) return move(stops[stops.indexOf(value) + way]);
    if (!range || typeof value !== "number") return;
    move(Math.min(range.most, Math.max(range.least, Math.round((value + way * range.step) * 1e6) / 1e6)));
  };
  box.addEventListener("keydown", (event) => {
    if (!["ArrowUp", "ArrowDown"].includes(event.key)) return;
    event.preventDefault();
    step(event.key === "ArrowUp" ? 1 : -1);
  });
  let dragged = /** @type {Param | null} */ (null);
  slider.addEventListener("input", () =>
    move((dragged ??= now()).stops?.[slider.valueAsNumber] ?? slider.valueAsNumber, gesture),
  );
  slider.addEventListener("change", () => ([dragged, gesture] = [null, ticket()]));
  const steppers = [-1, 1].map((way) =>
    button(way < 0 ? "−" : "+", () => step(way), {
      class: "step",
      tabindex: -1,
      "aria-label": `${way < 0 ? "Lower" : "Raise"} ${label}`,
    }),
  );
  return {
    element: h(
      "span",
      { class: "numbers" },
      !compact && slider,
      h("span", { class: "stepper" }, steppers[0], box, steppers[1]),
    ),
    show(next) {
      if (draft.busy || dragged) return;
      const { stops, range, percent } = now();
      write(compact && percent && next === 0 ? "" : shown(now(), next));
      value = next;
      if (stops) Object.assign(slider, { min: 0, max: stops.length - 1, step: 1, value: stops.indexOf(next) });
      else if (range && typeof next === "number") {
        // Whole steps from the value, which need not be a multiple of the step.
        const min = next - Math.floor((next - range.first) / range.step + 1e-9) * range.step;
        Object.assign(slider, { min: min.toFixed(6), max: range.last, step: range.step, value: next });
      }
    },
  };
}

/** Words, a condition or a formula, with the facts that it may name. @param {Draft} draft @param {string} key @param {string} label @returns {Control} */
function text(draft, key, label) {
  const box = h("textarea", { rows: 1, "aria-label": label, "data-part": "box", spellcheck: "false" });
  const isProse = /\.(title|text|choice|name)$/.test(key);
  const write = typed(box, (typing) => draft.edit([isProse ? { set: [key, typing] } : { type: [key, typing] }]));
  // An unseen copy of the words makes the box as tall as they need.
  const growing = h("span", { class: "growing" }, box);
  const fit = () => growing.setAttribute("data-words", box.value);
  box.addEventListener("input", fit);
  const list = h("div", { class: "facts" });
  const facts = () => {
    const offers = draft.view.outline?.offers;
    return offers?.lists[offers.facts[key] ?? offers.facts[key.replace(/\.mix\.[^.]+/, "")]] ?? [];
  };
  /** @param {[string, string]} fact */
  const fact = ([name, about]) => {
    const insert = () => {
      if (["always", "never"].includes(box.value)) box.select();
      box.setRangeText(
        `${/[^\s(]$/.test(box.value.slice(0, box.selectionStart)) ? " " : ""}${name} `,
        box.selectionStart,
        box.selectionEnd,
        "end",
      );
      box.dispatchEvent(new Event("input"));
      box.focus();
    };
    return h(
      "button",
      { type: "button", onclick: insert, onmousedown: (/** @type {Event} */ event) => event.preventDefault() },
      h("code", {}, name),
      ` ${about}`,
    );
  };
  const ontoggle = () =>
    fill(list, h("p", {}, "Compare with <, >, <=, >= and ==, and join with and, or and not."), facts().map(fact));
  const offered = h("details", { ontoggle }, h("summary", {}, "Facts"), list);
  return {
    element: h("span", { class: `writing ${isProse ? "prose" : ""}` }, growing, offered),
    show(value) {
      if (!draft.busy) write(shown(undefined, value));
      fit();
      offered.hidden &&= facts().length === 0;
      if (!draft.view.mistake) offered.hidden = facts().length === 0;
    },
  };
}

/** @param {Draft} draft @param {string} key @param {string} label @param {boolean} compact @returns {Control} */
function control(draft, key, label, compact) {
  const param = draft.params.get(key);
  const named = { "aria-label": label, "data-part": "box" };
  if (param?.kind === "number") return number(draft, param, label, compact);
  if (param?.kind === "switch") {
    const box = h("input", { type: "checkbox", ...named, onchange: () => set(draft, key, box.checked) });
    return { element: box, show: (value) => (box.checked = value === true) };
  }
  if (param?.kind === "choice") {
    const list = select(
      (param.stops ?? []).map((name) => [String(name), words(String(name))]),
      named,
    );
    list.addEventListener("change", () => set(draft, key, list.value));
    return { element: list, show: (value) => (list.value = String(value)) };
  }
  return text(draft, key, label);
}

/**
 * @param {Draft} draft @param {string} key
 * @param {{ label?: string, compact?: boolean, removable?: boolean }} [options] A compact one is a cell of a table.
 */
export function field(draft, key, { label, compact = false, removable = false } = {}) {
  const full = draft.params.get(key)?.about ?? words(key.split(".").at(-1) ?? "");
  const { element, show } = control(draft, key, full, compact);
  const [source, mistake] = [h("span", { class: "source" }), h("p", { class: "mistake", role: "alert" })];
  const reset = button(compact ? "↺" : "Reset", () => set(draft, key, draft.params.get(key)?.printed ?? 0), {
    class: "quiet reset",
    "aria-label": `Reset ${full}`,
  });
  const mark = h("input", { type: "checkbox", class: "mark", "aria-label": `Let tuning move ${full}` });
  mark.addEventListener("change", () => {
    draft.marks[mark.checked ? "add" : "delete"](key);
    draft.redraw();
  });
  const remove =
    removable &&
    button("Remove", () => draft.edit([{ remove: key }]), { class: "quiet", "aria-label": `Remove ${full}` });
  const figures = h("small", { class: "odds" });
  const name = !compact && h("span", { class: "name" }, capital(label ?? full), figures);
  const whole = h(
    "div",
    { class: compact ? "cell" : "field", "data-key": key },
    mark,
    name,
    element,
    h("span", { class: "aside" }, source, reset, remove),
    compact && figures,
    mistake,
  );
  const update = () => {
    const [param, wrong] = [draft.params.get(key), draft.view.mistake?.key === key ? draft.view.mistake : null];
    const changed = param?.printed != null && (wrong !== null || param.source === "edited");
    const who = SOURCES[param?.source ?? ""] ?? "";
    show(draft.value(key) ?? "");
    source.textContent = compact
      ? param?.source === "assumed"
        ? "†"
        : ""
      : changed
        ? `was ${param.was}`.slice(0, 24)
        : removable && who === "yours"
          ? ""
          : who;
    figures.textContent = wrong ? "" : (param?.figures ?? "");
    // A cell in per cent needs no gloss, and has no room for one but in its tooltip.
    if (compact) figures.hidden = typeof param?.value === "number";
    const odds = figures.textContent && `; ${figures.textContent}`;
    whole.title = compact ? `${full}: ${changed ? `was ${param.was}` : who}${odds}` : "";
    whole.classList.toggle("changed", changed);
    whole.classList.toggle("wrong", wrong !== null);
    reset.hidden = !changed;
    mark.hidden = !draft.marking || param?.kind !== "number";
    mark.checked = draft.marks.has(key);
    mistake.textContent = wrong ? plainly(draft, said(wrong)) : "";
  };
  refreshers.set(whole, update);
  update();
  return whole;
}

/** What the table round `key` is called. @param {Draft} draft @param {string} key */
export function heading(draft, key) {
  const [first, second] = key.split(".");
  const headings = draft.view.outline?.headings ?? {};
  if (["events", "modifiers", "arrivals", "units", "weapons", "troops"].includes(first)) {
    return String(headings[`${first}.${second}`] ?? draft.value(`${first}.${second}.title`) ?? words(second));
  }
  return headings[first] ?? words(first);
}

/** The parameters that pass `wanted`, under their headings. @param {Draft} draft @param {(param: Param) => boolean} wanted @returns {Choice[]} */
export function parameters(draft, wanted) {
  const groups = grouped(
    [...draft.params.values()].filter((param) => !param.idle && wanted(param)),
    (param) => heading(draft, param.key),
  );
  return groups.map(([name, params]) => [name, params.map(({ key, about }) => /** @type {Choice} */ ([key, about]))]);
}
