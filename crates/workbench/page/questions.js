// The Questions tab. Each question keeps its form and its answer while another is asked.

import { wholeAnswer } from "./answer.js";
import { button, fill, h, row } from "./dom.js";
import { tellFailure } from "./notices.js";
import { gameCount } from "./question-controls.js";
import { FORMS, LISTING_PARAMS } from "./question-forms.js";
import { runner } from "./runner.js";
import { call } from "./server.js";

/** @import { Draft } from "./draft.js" */

/** @param {Draft} draft @param {TopicTitle} topic @returns {Panel} */
function questionPanel(draft, { topic, title }) {
  const job = runner(draft);
  const controls = h("div", { class: "form" });
  const games = gameCount("Games");
  /** @type {QuestionForm | null} */
  let form = null;
  let madeFor = "";
  const card = h(
    "form",
    { class: "card" },
    h("h2", {}, title),
    controls,
    row(games.element, h("button", { class: "primary" }, "Ask")),
  );
  card.addEventListener("submit", (event) => {
    event.preventDefault();
    if (form) job.ask(form.question(), games.value(), (answer) => wholeAnswer(draft, answer));
  });
  const update = () => {
    const { rules } = draft.view;
    if (!rules) return;
    const columns = [...rules.metrics.map(({ name }) => name), ...rules.details.map(({ value }) => value)];
    const keys = LISTING_PARAMS.includes(topic) ? [...draft.params.keys()] : [];
    const lists = JSON.stringify([columns, keys]);
    if (lists === madeFor) return;
    madeFor = lists;
    // A new house rule remakes the form, and should not cost the target that was typed.
    const oldTarget = controls.querySelector("input[required]");
    form = FORMS[topic](draft, rules);
    fill(controls, form.controls);
    const target = controls.querySelector("input[required]");
    if (oldTarget instanceof HTMLInputElement && target instanceof HTMLInputElement) target.value = oldTarget.value;
  };
  return { element: h("div", {}, card, job.element), update };
}

/** @param {Draft} draft @returns {Panel} */
export function questions(draft) {
  const menu = h("div", { class: "questions" });
  const chosen = h("div");
  /** @type {Map<Topic, Panel>} */
  const panels = new Map();

  /** @param {TopicTitle} titled */
  function open(titled) {
    const { topic } = titled;
    const panel = panels.get(topic) ?? questionPanel(draft, titled);
    if (!panels.has(topic)) chosen.append(panel.element);
    panels.set(topic, panel);
    for (const other of panels.values()) other.element.hidden = other !== panel;
    for (const other of menu.querySelectorAll("button"))
      other.setAttribute("aria-pressed", String(other.value === topic));
    panel.update();
  }
  /** @param {TopicTitle} titled */
  const opener = (titled) => button(titled.title, () => open(titled), { value: titled.topic, "aria-pressed": "false" });
  call("topics", {}).then((topics) => fill(menu, topics.map(opener)), tellFailure);
  return { element: h("div", {}, menu, chosen), update: () => panels.forEach((panel) => panel.update()) };
}
