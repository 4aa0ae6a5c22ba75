// The page's frame: the first screen, or a draft with its tabs. The address says which, as #FILE/TAB.

import { board } from "./board.js";
import { button, fill, finishTyping, h, tell } from "./dom.js";
import { Draft } from "./draft.js";
import { figures } from "./figures.js";
import { house } from "./house.js";
import { live } from "./live.js";
import { players } from "./players.js";
import { questions } from "./questions.js";
import { replay } from "./replay.js";
import { rules } from "./rules.js";
import { call, reason } from "./server.js";
import { link, shelf } from "./shelf.js";
import { text } from "./text.js";

/** @type {Record<string, [string, (draft: Draft) => Panel]>} */
const TABS = {
  rules: ["Rules", rules],
  map: ["Map", board],
  house: ["House rules", house],
  players: ["Players", players],
  questions: ["Questions", questions],
  replay: ["Replay", replay],
  figures: ["Figures", figures],
  text: ["Text", text],
};

const page = /** @type {HTMLElement} */ (document.getElementById("page"));
const place = () => location.hash.slice(1).split("/").map(decodeURIComponent);

/** @param {Draft} draft */
function toolbar(draft) {
  const [title, state] = [h("h1"), h("span", { class: "state", role: "status" })];
  /** What is being typed counts first. @param {unknown} change */
  const act = (change) => {
    finishTyping();
    return draft.change(change);
  };
  const [undo, redo, save] = [
    button("Undo", () => act("undo")),
    button("Redo", () => act("redo")),
    button("Save", () => act({ save: null }), { class: "primary" }),
  ];
  addEventListener("keydown", (event) => {
    const key = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : "";
    const change = { s: { save: null }, z: event.shiftKey ? "redo" : "undo", y: "redo" }[key];
    // A box that belongs to no rule keeps the browser's own undo.
    const isLoose = event.target instanceof HTMLInputElement && !event.target.closest("[data-key]");
    if (!change || document.querySelector("dialog") || (isLoose && key !== "s")) return;
    event.preventDefault();
    act(change);
  });
  const update = () => {
    const { name } = draft.standing;
    const saved = draft.standing.saved && !draft.busy;
    [undo.disabled, redo.disabled] = [!draft.standing.undo, !draft.standing.redo];
    [title.textContent, state.textContent] = [
      draft.view.title,
      saved ? `Saved as ${name}` : `Not yet saved to ${name}`,
    ];
    document.title = `${saved ? "" : "• "}${draft.view.title} – playtest`;
  };
  draft.on("standing", update);
  draft.on("view", update);
  draft.on("busy", update);
  update();
  return h(
    "header",
    { class: "toolbar" },
    h("a", { href: "#/", class: "home" }, "playtest"),
    title,
    state,
    undo,
    redo,
    save,
  );
}

/** @param {Draft} draft */
function bench(draft) {
  const at = (/** @type {string} */ tab) => link(draft.standing.name).replace(/rules$/, tab);
  const links = Object.entries(TABS).map(([tab, [name]]) => h("a", { href: at(tab) }, name));
  const count = h("span");
  const marking = h(
    "div",
    { class: "row marking" },
    count,
    button("Done", () => (location.hash = at("questions")), { class: "primary" }),
  );
  const work = h("main", {}, marking);
  /** @type {Map<string, Panel>} */
  const panels = new Map();
  const show = () => {
    const tab = Object.hasOwn(TABS, place()[1]) ? place()[1] : "rules";
    const panel = panels.get(tab) ?? TABS[tab][1](draft);
    if (!panels.has(tab)) work.append(panel.element);
    panels.set(tab, panel);
    panels.forEach(({ element }) => (element.hidden = element !== panel.element));
    links.forEach((other) =>
      other.setAttribute("aria-current", other.getAttribute("href") === at(tab) ? "page" : "false"),
    );
    draft.marking &&= tab !== "questions";
    [marking.hidden, count.textContent] = [
      !draft.marking,
      `Tick the numbers that tuning may move, here or in another tab. ${draft.marks.size} marked.`,
    ];
    panel.update();
  };
  draft.on("view", show);
  addEventListener("hashchange", () => {
    show();
    work.scrollTo(0, 0);
  });
  fill(
    page,
    h("div", { class: "bench" }, toolbar(draft), h("nav", { "aria-label": "Tabs" }, links), work, live(draft)),
  );
  show();
}

async function start() {
  const [name] = place();
  /** @type {Draft | undefined} */
  let draft;
  addEventListener("hashchange", async () => {
    if (place()[0] === name) return;
    await draft?.settled();
    location.reload();
  });
  try {
    // A second `playtest open` may name a built-in scenario.
    if (name && !name.includes(".")) return location.replace(link(await call({ resume: name })));
    if (name) return bench((draft = new Draft(await call({ draft: [name, "view"] }))));
  } catch (failure) {
    tell(reason(failure));
  }
  const found = /** @type {Shelf} */ (await call("shelf"));
  if (found.first && !location.hash) location.replace(link(found.first));
  else fill(page, shelf(found));
  setInterval(() => call({ stop: "" }).catch(() => {}), 3000);
}

start().catch(() => {});
