// A draft's tabs. Each is made when it is first shown, and kept.

import { link, place } from "./address.js";
import { formPanel } from "./blocks.js";
import { board } from "./board.js";
import { button, h } from "./dom.js";
import { figures } from "./figures.js";
import { questions } from "./questions.js";
import { replay } from "./replay.js";
import { rules } from "./rules.js";
import { text } from "./text.js";

/** @import { Draft } from "./draft.js" */

/** @type {{ name: string, title: string, make: (draft: Draft) => Panel }[]} */
const TABS = [
  { name: "rules", title: "Rules", make: rules },
  { name: "map", title: "Map", make: board },
  { name: "house", title: "House rules", make: (draft) => formPanel(draft, (forms) => forms.house) },
  { name: "players", title: "Players", make: (draft) => formPanel(draft, (forms) => forms.players) },
  { name: "questions", title: "Questions", make: questions },
  { name: "replay", title: "Replay", make: replay },
  { name: "figures", title: "Figures", make: figures },
  { name: "text", title: "Text", make: text },
];

/** The links, and the place where the chosen tab is shown. @param {Draft} draft */
export function tabs(draft) {
  const links = new Map(TABS.map((tab) => [tab, h("a", { href: link(draft.name, tab.name) }, tab.title)]));
  const count = h("span");
  const done = button("Done", () => (location.hash = link(draft.name, "questions")), { class: "primary" });
  const marking = h("div", { class: "row marking" }, count, done);
  const main = h("main", {}, marking);
  /** @type {Map<string, Panel>} */
  const panels = new Map();
  const show = () => {
    const tab = TABS.find(({ name }) => name === place().tab) ?? TABS[0];
    const panel = panels.get(tab.name) ?? tab.make(draft);
    if (!panels.has(tab.name)) main.append(panel.element);
    panels.set(tab.name, panel);
    for (const other of panels.values()) other.element.hidden = other !== panel;
    for (const [other, anchor] of links) anchor.setAttribute("aria-current", other === tab ? "page" : "false");
    if (tab.name === "questions") draft.marking = false;
    // A replay needs the whole window.
    document.body.classList.toggle("whole", tab.name === "replay");
    marking.hidden = !draft.marking;
    count.textContent = `Tick the numbers that tuning may move, here or in another tab. ${draft.marks.size} marked.`;
    panel.update();
  };
  draft.on("view", show);
  addEventListener("hashchange", () => {
    show();
    main.scrollTo(0, 0);
  });
  show();
  return [h("nav", { "aria-label": "Tabs" }, [...links.values()]), main];
}
