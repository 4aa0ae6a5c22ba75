// Running one long job at a time, with its progress and a Stop button, and showing what comes of it until the next.

import { button, fill, h } from "./dom.js";
import { tell } from "./notices.js";
import { call, ticket } from "./server.js";
import { quoted, reason } from "./words.js";

/** @import { Draft } from "./draft.js" */

/** A browser opens only six connections to the server, and an edit or Save must never wait for one. */
const MOST_AT_ONCE = 3;
const OUTDATED = "The rules have changed since this answer. Ask again to bring it up to date.";

/** The tickets of the jobs that are running. @type {Set<string>} */
const running = new Set();

/** @param {number} count */
const grouped = (count) => count.toLocaleString("en-GB");

/** @param {Draft} draft */
export function runner(draft) {
  const own = ticket();
  const bar = h("progress", { "aria-label": "Progress" });
  const doing = h("span");
  const stop = button("Stop", () => call("stop", { ticket: own }));
  const progress = h("div", { class: "row progress", role: "status", hidden: true }, bar, doing, stop);
  const outdated = h("p", { class: "outdated", hidden: true }, OUTDATED);
  const outcome = h("div", { class: "outcome" });
  /** The checksum of the rules that the outcome is for. */
  let answeredFor = NaN;
  let jobsStarted = 0;

  const isCurrent = () => draft.isCurrent(answeredFor);
  const showIfStale = () => {
    outdated.hidden = isCurrent() || !outcome.firstChild;
    outcome.classList.toggle("stale", !isCurrent());
    outcome.querySelectorAll(".offer button").forEach((offer) => offer.toggleAttribute("disabled", !isCurrent()));
  };
  draft.on("status", showIfStale);
  draft.on("busy", showIfStale);

  /**
   * @template Result
   * @param {(options: CallOptions) => Promise<Result>} start @param {(result: Result) => Child} show
   */
  async function run(start, show) {
    if (running.size >= MOST_AT_ONCE && !running.has(own))
      return tell("Three questions are being answered already. Wait for one of them, or stop it.");
    running.add(own);
    const number = ++jobsStarted;
    const isLatest = () => number === jobsStarted;
    fill(outcome);
    progress.hidden = false;
    outdated.hidden = true;
    doing.textContent = "Playing";
    bar.removeAttribute("value");
    await draft.settled();
    let rules = draft.status.rules;
    let stage = "";
    /** @param {Line} line */
    const hear = (line) => {
      if ("playing" in line) rules = line.playing;
      if ("stage" in line) stage = line.stage;
      if (!("progress" in line) || !isLatest()) return;
      const { played, of } = line.progress;
      Object.assign(bar, { max: Math.max(of, 1), value: played });
      doing.textContent = `${stage || line.progress.doing}: ${grouped(played)} of ${grouped(of)}`;
    };
    const shown = await start({ hear }).then(
      (result) => isLatest() && show(result),
      (failure) => h("p", { class: "mistake box", role: "alert" }, quoted(reason(failure), draft.params)),
    );
    if (!isLatest()) return;
    running.delete(own);
    answeredFor = rules;
    progress.hidden = true;
    fill(outcome, shown);
    showIfStale();
  }

  return {
    element: h("div", {}, progress, outdated, outcome),
    isCurrent,
    isRunning: () => !progress.hidden,
    /** @param {Question} question @param {number | null} games @param {(answer: Answer) => Child} show */
    ask: (question, games, show) =>
      run((options) => call("ask", { draft: draft.name, ticket: own, question, games }, options), show),
    /** @param {number | null} games @param {(pack: Pack) => Child} show */
    pack: (games, show) => run((options) => call("pack", { draft: draft.name, ticket: own, games }, options), show),
  };
}
