// The results beside the forms. They are greyed from the first key of a change until its own answer comes.

import { actionButton } from "./actions.js";
import { command } from "./answer.js";
import { button, fill, h, hint, say } from "./dom.js";
import { whenHandsOff } from "./hands.js";
import { rivalList } from "./rivals.js";
import { Refusal, call, ticket } from "./server.js";
import { picture } from "./svg.js";
import { isTypingRules } from "./typing.js";
import { quoted, reason } from "./words.js";

/** @import { Draft } from "./draft.js" */

const MOST_OPEN_WARNINGS = 2;
const TRY_AGAIN_MS = 2000;

/** @param {Headline} headline */
function tile({ label, value, interval, before, change, changeInterval }) {
  return h(
    "div",
    { class: "tile" },
    h("span", { class: "label" }, label),
    h("strong", { title: `95% interval: ${interval}` }, value),
    h("span", { class: "change", title: changeInterval && `95% interval: ${changeInterval}` }, change),
    h("span", { class: "interval" }, interval),
    h("span", { class: "before" }, before && `against ${before}`),
  );
}

/** The draft's mistake, with the ways out of it, and its warnings. @param {Draft} draft */
function trouble(draft) {
  const words = h("p");
  const undo = button("Undo", () => draft.change("undo"));
  const mend = actionButton(draft);
  const box = h("div", { class: "mistake box", role: "alert" }, words, h("div", { class: "row" }, undo, mend.element));
  const summary = h("summary");
  const items = h("ul");
  const list = h("details", { class: "warnings" }, summary, items);
  function show() {
    const { mistake, warnings } = draft.view;
    box.hidden = !mistake;
    say(words, mistake ? quoted(mistake.plain, draft.params) : "");
    undo.hidden = !draft.status.canUndo;
    mend.show(draft.view.mend);
    list.hidden = warnings.length === 0;
    if (items.childElementCount !== warnings.length) list.open = warnings.length <= MOST_OPEN_WARNINGS;
    say(summary, warnings.length === 1 ? "1 warning" : `${warnings.length} warnings`);
    fill(items, ...warnings.map((text) => h("li", {}, quoted(text, draft.params))));
  }
  draft.on("view", show);
  show();
  return [box, list];
}

/** @param {Draft} draft */
export function live(draft) {
  const status = h("p", { class: "status", role: "status" });
  const figures = h("div", { class: "figures" });
  const others = h("div", { class: "others" });
  const curves = h("div", { class: "curves" });
  const commandLine = command(null);
  const rivals = rivalList(draft, "Nothing", { "aria-label": "Set against" });
  const own = ticket();
  const remembered = `rival of ${draft.name}`;
  /** With none, the server takes the usual one. */
  let rival = sessionStorage.getItem(remembered);
  /** The checksum of the rules that each part shows. */
  const rulesOf = { figures: NaN, others: NaN, curves: NaN };
  let playing = "";
  let gamesPlayed = "";
  let failure = "";
  let cancel = new AbortController();

  function showIfStale() {
    const isCurrent = draft.isCurrent(rulesOf.figures);
    figures.classList.toggle("stale", !isCurrent);
    commandLine.classList.toggle("stale", !isCurrent);
    others.classList.toggle("stale", !draft.isCurrent(rulesOf.others));
    curves.classList.toggle("stale", !draft.isCurrent(rulesOf.curves));
    const isBroken = draft.view.mistake && draft.view.status.rules === draft.status.rules;
    if (isTypingRules()) say(status, "Waiting for your typing");
    else if (isBroken) say(status, "Out of date until the mistake is mended");
    else say(status, failure || (isCurrent ? gamesPlayed : "Playing…"));
  }

  /** @param {Line} line @param {number} rules */
  function show(line, rules) {
    failure = "";
    if ("headlines" in line) {
      const { headlines } = line;
      const ending = headlines.figures.some(({ before }) => before) ? "on the same dice" : "played";
      rulesOf.figures = rules;
      gamesPlayed = `${headlines.games} ${draft.view.rules?.games} ${headlines.isLast ? ending : "so far…"}`;
      fill(figures, headlines.figures.map(tile));
      command(headlines.command, commandLine);
    }
    if ("otherPlayers" in line) {
      rulesOf.others = rules;
      fill(others, tile(line.otherPlayers));
    }
    if ("curves" in line) {
      rulesOf.curves = rules;
      fill(curves, line.curves.map(picture));
    }
    showIfStale();
  }

  async function play() {
    const { rules, saved } = draft.status;
    // Saving changes the saved version, and that may be the rival.
    const wanted = JSON.stringify([rules, rival, rival !== null && saved]);
    if (wanted === playing) return showIfStale();
    playing = wanted;
    failure = "";
    rulesOf.figures = rulesOf.curves = NaN;
    showIfStale();
    cancel.abort();
    cancel = new AbortController();
    const { signal } = cancel;
    /** @param {Line} line */
    const hear = (line) => signal.aborted || show(line, rules);
    try {
      await call("live", { draft: draft.name, ticket: own, rules, rival }, { hear, signal });
    } catch (cause) {
      if (signal.aborted) return;
      failure = cause instanceof Refusal ? quoted(reason(cause), draft.params) : "No answer came. Trying again…";
      showIfStale();
      if (cause instanceof Refusal) return;
      playing = "";
      setTimeout(play, TRY_AGAIN_MS);
    }
  }

  /** The list shows what is played, and a rival that has gone gives way to the usual one. */
  async function listRivals() {
    const found = await rivals.refill();
    if (!found) return;
    if (rival && !found.all.some(({ value }) => value === rival)) rival = null;
    rivals.element.value = rival ?? found.usual;
    play();
  }
  rivals.element.addEventListener("change", () => {
    rival = rivals.element.value;
    sessionStorage.setItem(remembered, rival);
    play();
  });
  /** The sides and the results of the game that the rivals were listed for. */
  let listedFor = "";
  function onView() {
    const game = JSON.stringify([draft.view.rules?.sides, draft.view.rules?.params[0]?.key]);
    if (game !== listedFor) whenHandsOff(listRivals);
    listedFor = game;
    showIfStale();
  }

  draft.on("status", play);
  draft.on("busy", showIfStale);
  draft.on("view", onView);
  play();
  onView();
  return h(
    "aside",
    { class: "live", "aria-label": "Live results" },
    h("header", {}, h("h2", {}, "How it plays"), status),
    h("label", { class: "row against" }, "Set against", rivals.element),
    trouble(draft),
    figures,
    others,
    curves,
    hint("Ranges are 95% intervals. Every result rests on the assumed numbers, marked †."),
    commandLine,
  );
}
