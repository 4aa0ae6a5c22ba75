// The results beside the forms. They are greyed from the moment of a change until its own answer comes.

import { command } from "./answer.js";
import { button, fill, h, hint } from "./dom.js";
import { Refusal, call, ticket } from "./server.js";
import { picture } from "./svg.js";
import { quoted, said } from "./words.js";

/** @import { Draft } from "./draft.js" */

const MOST_OPEN_WARNINGS = 2;

/** @param {Headline} headline */
function tile({ label, value, interval, printed, change, changeInterval }) {
  return h(
    "div",
    { class: "tile" },
    h("span", { class: "label" }, label),
    h("strong", { title: `95% interval: ${interval}` }, value),
    h("span", { class: "change", title: changeInterval && `95% interval: ${changeInterval}` }, change),
    h("span", { class: "interval" }, interval),
    h("span", { class: "printed" }, printed && `printed ${printed}`),
  );
}

/** @param {Draft} draft @param {Mistake} mistake */
function mistakeBox(draft, mistake) {
  const undo = draft.status.canUndo && button("Undo", () => draft.change("undo"));
  return h("div", { class: "mistake box", role: "alert" }, h("p", {}, quoted(said(mistake), draft.params)), undo);
}

/** @param {Draft} draft @param {string[]} warnings */
function warningList(draft, warnings) {
  const summary = h("summary", {}, warnings.length === 1 ? "1 warning" : `${warnings.length} warnings`);
  const items = warnings.map((text) => h("li", {}, quoted(text, draft.params)));
  return h("details", { class: "warnings", open: warnings.length <= MOST_OPEN_WARNINGS }, summary, h("ul", {}, items));
}

/** @param {Draft} draft */
export function live(draft) {
  const status = h("p", { class: "status", role: "status" });
  const trouble = h("div");
  const figures = h("div", { class: "figures" });
  const curves = h("div", { class: "curves" });
  const commandLine = h("div");
  const own = ticket();
  /** The checksum of the rules that each part shows, and of those that are being played. */
  const rulesOf = { figures: NaN, curves: NaN, play: NaN };
  let gamesPlayed = "";
  let cancel = new AbortController();

  function showIfStale() {
    const isCurrent = draft.isCurrent(rulesOf.figures);
    figures.classList.toggle("stale", !isCurrent);
    commandLine.classList.toggle("stale", !isCurrent);
    curves.classList.toggle("stale", !draft.isCurrent(rulesOf.curves));
    const isBroken = draft.view.mistake && draft.view.status.rules === draft.status.rules;
    if (isCurrent) status.textContent = gamesPlayed;
    else status.textContent = isBroken ? "Out of date until the mistake is mended" : "Playing…";
  }

  /** @param {Line} line @param {number} rules */
  function show(line, rules) {
    if ("headlines" in line) {
      const { headlines } = line;
      rulesOf.figures = rules;
      gamesPlayed = `${headlines.games} ${draft.view.rules?.games} ${headlines.isLast ? "on the same dice" : "so far…"}`;
      fill(figures, headlines.figures.map(tile));
      fill(commandLine, command(headlines.command));
    }
    if ("curves" in line) {
      rulesOf.curves = rules;
      fill(curves, line.curves.map(picture));
    }
    showIfStale();
  }

  function play() {
    showIfStale();
    const { rules } = draft.status;
    if (rules === rulesOf.play) return;
    rulesOf.play = rules;
    cancel.abort();
    cancel = new AbortController();
    const { signal } = cancel;
    /** @param {Line} line */
    const hear = (line) => signal.aborted || show(line, rules);
    call("live", { draft: draft.name, ticket: own, rules }, { hear, signal }).catch((failure) => {
      if (failure instanceof Refusal && !draft.view.mistake && !draft.busy && !signal.aborted)
        status.textContent = failure.message;
    });
  }

  function showTrouble() {
    const { mistake, warnings } = draft.view;
    fill(trouble, mistake && mistakeBox(draft, mistake), warnings.length > 0 && warningList(draft, warnings));
    showIfStale();
  }

  draft.on("status", play);
  draft.on("busy", showIfStale);
  draft.on("view", showTrouble);
  showTrouble();
  play();
  return h(
    "aside",
    { class: "live", "aria-label": "Live results" },
    h("header", {}, h("h2", {}, "How it plays"), status),
    trouble,
    figures,
    curves,
    hint("Ranges are 95% intervals. Every result rests on the assumed numbers, marked †."),
    commandLine,
  );
}
