// A number's box, with its steppers and slider.

import { button, h } from "./dom.js";
import { ticket } from "./server.js";
import { typed } from "./typing.js";

/** @import { Draft } from "./draft.js" */

/** A percentage under this, typed with no sign, may have been meant as a factor. */
const LARGEST_FACTOR = 5;
const MOST_LETTERS_SHOWN = 24;
const PLAIN_NUMBER = /^\s*-?[1-9]\d*(\.\d+)?\s*$|^0$/;

/**
 * The number that `text` plainly is. Anything else goes as it was typed, to be read or refused as in a file.
 * @param {string} text @param {NumberControl} control
 */
function plainNumber(text, { isPercent, mayBeFactor }) {
  const bare = isPercent ? text.replace(/\s*%\s*$/, "") || "0" : text;
  const couldBeFactor = mayBeFactor && bare === text && Number(bare) < LARGEST_FACTOR;
  return PLAIN_NUMBER.test(bare) && !couldBeFactor ? Number(bare) : null;
}

/** @param {Value} value @param {NumberControl} control */
const shown = (value, { isPercent }) => (isPercent && typeof value === "number" ? `${value}%` : String(value));

/** @param {HTMLInputElement} slider @param {Value} value @param {NumberControl} control */
function placeSlider(slider, value, { stops, range }) {
  if (stops) Object.assign(slider, { min: 0, max: stops.length - 1, step: 1, value: stops.indexOf(value) });
  if (!range || typeof value !== "number") return;
  // It goes in whole steps from the value, which need not be a multiple of the step.
  const min = value - Math.floor((value - range.first) / range.step + 1e-9) * range.step;
  Object.assign(slider, { min: min.toFixed(6), max: range.last, step: range.step, value });
}

/**
 * @param {Draft} draft @param {() => Param} param @param {NumberControl} latest @param {boolean} compact
 * @returns {Editor}
 */
export function numberEditor(draft, param, latest, compact) {
  let { value } = param();
  /** It stays a number's while a formula is being typed in its box. */
  const control = () => {
    const now = param().control;
    return now.kind === "number" ? (latest = now) : latest;
  };
  const box = h("input", { class: "number", autocomplete: "off" });
  const fit = () => (box.style.minWidth = `${Math.min(box.value.length + 1, MOST_LETTERS_SHOWN)}ch`);
  box.addEventListener("input", fit);
  const write = typed(box, (text, gesture) => {
    const { key } = param();
    const number = plainNumber(text, control());
    value = number ?? text.trim();
    return number === null ? draft.edit([{ type: { key, text } }], gesture) : draft.set(key, number, gesture);
  });

  /** @param {Value | undefined} next @param {string} [gesture] */
  const move = (next, gesture) => {
    if (next === undefined || next === value) return;
    value = next;
    write(shown(value, control()));
    draft.set(param().key, value, gesture);
  };
  /** @param {1 | -1} way */
  const step = (way) => {
    // The step is from what is being typed.
    box.dispatchEvent(new Event("change"));
    const { stops, range } = control();
    if (stops) {
      const isKnown = value === param().value || stops.includes(value);
      if (isKnown) move(stops[stops.indexOf(value) + way]);
    } else if (range && typeof value === "number") {
      const next = Math.round((value + way * range.step) * 1e6) / 1e6;
      move(Math.min(range.most, Math.max(range.least, next)));
    }
  };
  box.addEventListener("keydown", (event) => {
    if (!["ArrowUp", "ArrowDown"].includes(event.key)) return;
    event.preventDefault();
    step(event.key === "ArrowUp" ? 1 : -1);
  });
  const lower = button("−", () => step(-1), { class: "step", tabindex: -1 });
  const raise = button("+", () => step(1), { class: "step", tabindex: -1 });

  const slider = h("input", { type: "range", tabindex: -1 });
  /** The slider keeps the stops that it had when it was taken hold of. @type {{ gesture: string, stops: Value[] | null } | null} */
  let drag = null;
  slider.addEventListener("input", () => {
    drag ??= { gesture: ticket(), stops: control().stops };
    move(drag.stops?.[slider.valueAsNumber] ?? slider.valueAsNumber, drag.gesture);
  });
  slider.addEventListener("change", () => (drag = null));

  return {
    element: h("span", { class: "numbers" }, !compact && slider, h("span", { class: "stepper" }, lower, box, raise)),
    box,
    show() {
      const { about } = param();
      lower.setAttribute("aria-label", `Lower ${about}`);
      raise.setAttribute("aria-label", `Raise ${about}`);
      slider.setAttribute("aria-label", `${about}, slider`);
      if (draft.busy || drag) return;
      value = param().value;
      const isBlankCell = compact && control().isPercent && value === 0;
      write(isBlankCell ? "" : shown(value, control()));
      fit();
      placeSlider(slider, value, control());
    },
  };
}
