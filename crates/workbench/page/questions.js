// The Questions tab. Each question keeps its form and its answer while another is asked.

import { wholeAnswer } from "./answer.js";
import { button, fill, h, row } from "./dom.js";
import { tellFailure } from "./notices.js";
import { gameCount } from "./question-controls.js";
import { FORMS } from "./question-forms.js";
import { runner } from "./runner.js";
import { call } from "./server.js";

/** @import { Draft } from "./draft.js" */

/** @param {Draft} draft @param {TopicTitle} topic */
function questionPanel(draft, { topic, title }) {
  const job = runner(draft);
  const form = FORMS[topic](draft);
  const games = gameCount("Games");
  const card = h(
    "form",
    { class: "card" },
    h("h2", {}, title),
    h("div", { class: "form" }, form.controls),
    row(games.element, h("button", { class: "primary" }, "Ask")),
  );
  card.addEventListener("submit", (event) => {
    event.preventDefault();
    job.ask(form.question(), games.value(), (answer) => wholeAnswer(draft, answer));
    job.element.scrollIntoView({ block: "nearest" });
  });
  return h("div", {}, card, job.element);
}

/** @param {Draft} draft @returns {Panel} */
export function questions(draft) {
  const menu = h("div", { class: "questions" });
  const chosen = h("div");
  /** @type {Map<Topic, HTMLElement>} */
  const panels = new Map();

  /** @param {TopicTitle} titled */
  function open(titled) {
    const { topic } = titled;
    const panel = panels.get(topic) ?? questionPanel(draft, titled);
    if (!panels.has(topic)) chosen.append(panel);
    panels.set(topic, panel);
    for (const other of panels.values()) other.hidden = other !== panel;
    for (const other of menu.querySelectorAll("button"))
      other.setAttribute("aria-pressed", String(other.value === topic));
  }
  /** @param {TopicTitle} titled */
  const opener = (titled) => button(titled.title, () => open(titled), { value: titled.topic, "aria-pressed": "false" });
  call("topics", {}).then((topics) => fill(menu, topics.map(opener)), tellFailure);
  return { element: h("div", {}, menu, chosen), update() {} };
}
