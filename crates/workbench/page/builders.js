// Putting a condition or a formula together from lists, for those who would rather not type its names.

import { button, h, row, select, selectFrom } from "./dom.js";

/** @param {HTMLTextAreaElement} box @param {string} text */
function write(box, text) {
  box.value = text;
  box.dispatchEvent(new Event("input"));
  box.dispatchEvent(new Event("change"));
}

/** @param {string} old @param {"and" | "or" | "only"} join @param {string} test */
function joined(old, join, test) {
  if (join === "only" || ["", "always", "never"].includes(old)) return test;
  const needsBrackets = join === "and" && /\bor\b/i.test(old);
  return `${needsBrackets ? `(${old})` : old} ${join} ${test}`;
}

/** A yes or no is listed both ways round. @param {Fact} fact @returns {Choice[]} */
function choicesOf({ name, kind, words, denial }) {
  if (kind !== "yesOrNo") return [{ value: name, label: words, group: "Numbers and dates" }];
  const group = "Yes or no";
  return [{ value: name, label: words, group }, ...(denial ? [{ value: `not ${name}`, label: denial, group }] : [])];
}

/** @param {HTMLTextAreaElement} box @param {Fact[]} facts */
export function conditionBuilder(box, facts) {
  const join = selectFrom({ and: "And", or: "Or", only: "Instead" }, { "aria-label": "How it is joined" });
  const subject = select(facts.flatMap(choicesOf), { "aria-label": "What it asks about" });
  const sign = selectFrom(
    { ">=": "is at least", ">": "is over", "<=": "is at most", "<": "is under", "==": "is", "!=": "is not" },
    { "aria-label": "Test" },
  );
  const amount = h("input", { class: "short", "aria-label": "Compared with", required: true });
  const kind = () => facts.find(({ name }) => name === subject.value)?.kind ?? "yesOrNo";
  const fit = () => {
    sign.hidden = amount.hidden = kind() === "yesOrNo";
    amount.placeholder = kind() === "date" ? "a date" : "a number";
  };
  subject.addEventListener("change", fit);
  fit();
  const add = () => {
    if (!amount.hidden && !amount.reportValidity()) return;
    const test = amount.hidden ? subject.value : `${subject.value} ${sign.value} ${amount.value.trim()}`;
    write(box, joined(box.value.trim(), join.value, test));
  };
  return [row(join, subject), row(sign, amount, button("Put it in", add))];
}

/** @param {HTMLTextAreaElement} box @param {Fact[]} facts */
export function formulaBuilder(box, facts) {
  const sign = selectFrom({ "+": "Plus", "-": "Less", only: "Instead" }, { "aria-label": "How it is joined" });
  const factor = h("input", { class: "short", value: "1", "aria-label": "So many times" });
  const choices = facts.map(({ name, words }) => ({ value: name, label: words }));
  const subject = select(choices, { "aria-label": "What it counts" });
  const add = () => {
    const term = ["", "1"].includes(factor.value.trim()) ? subject.value : `${factor.value.trim()} * ${subject.value}`;
    write(box, sign.value === "only" ? term : `${box.value.trim()} ${sign.value} ${term}`.replace(/^ \+ /, ""));
  };
  return [row(sign, factor, "×"), row(subject, button("Put it in", add))];
}
