// Running one long job at a time, with its progress and a Stop button, and showing what comes of it until the next.

import { button, fill, h, say } from "./dom.js";
import { run, stop } from "./jobs.js";
import { ticket } from "./server.js";
import { quoted, reason } from "./words.js";

/** @import { Draft } from "./draft.js" */

const PARTIAL = "This was stopped part way, so it rests on fewer games than were asked for.";

/** @param {number} count */
const grouped = (count) => count.toLocaleString("en-GB");

/** @param {Draft} draft */
export function runner(draft) {
  const own = ticket();
  const bar = h("progress", { "aria-label": "Progress" });
  const doing = h("span");
  const stopButton = button("Stop", () => stop(own));
  const progress = h("div", { class: "row progress", role: "status", hidden: true }, bar, doing, stopButton);
  const warning = h("span");
  const again = button("Ask again", () => repeat());
  const banner = h("div", { class: "row outdated", hidden: true }, warning, again);
  const outcome = h("div", { class: "outcome" });
  /** The draft as it stood for the outcome that is shown. @type {Status | null} */
  let answeredFor = null;
  let isPack = false;
  /** Why the outcome is not all that was asked for, if it is not. */
  let shortfall = "";
  let jobsStarted = 0;
  let repeat = () => {};

  function whyStale() {
    if (!answeredFor) return "";
    if (!draft.isCurrent(answeredFor.rules)) return "The rules have changed since this answer.";
    const isRestyled = isPack && answeredFor.figures !== draft.status.figures;
    return isRestyled ? "The pack’s contents or figures have changed since it was made." : "";
  }
  function showIfStale() {
    const why = whyStale();
    say(warning, why || shortfall);
    banner.hidden = !warning.textContent;
    outcome.classList.toggle("stale", why !== "");
    outcome.querySelectorAll(".offer button").forEach((offer) => offer.toggleAttribute("disabled", why !== ""));
  }
  draft.on("status", showIfStale);
  draft.on("busy", showIfStale);

  /**
   * @template {Work} Wanted
   * @param {Wanted} work @param {(result: ReplyTo<Wanted["call"]>) => { shown: Child, isPartial: boolean }} show
   */
  async function start(work, show) {
    const number = ++jobsStarted;
    const isLatest = () => number === jobsStarted;
    repeat = () => void start(work, show);
    isPack = work.call === "pack";
    answeredFor = null;
    shortfall = "";
    fill(outcome);
    showIfStale();
    say(again, isPack ? "Make it again" : "Ask again");
    say(doing, "Playing");
    bar.removeAttribute("value");
    progress.hidden = false;
    await draft.settled();
    let played = draft.status;
    let stage = "";
    /** @param {Line} line */
    const hear = (line) => {
      if ("playing" in line) played = line.playing;
      if ("stage" in line) stage = line.stage;
      if (!("progress" in line) || !isLatest()) return;
      const { played: games, of } = line.progress;
      Object.assign(bar, { max: Math.max(of, 1), value: games });
      say(doing, `${stage || line.progress.doing}: ${grouped(games)} of ${grouped(of)}`);
    };
    try {
      const result = await run(draft.name, own, work, hear);
      if (!isLatest()) return;
      const { shown, isPartial } = show(result);
      shortfall = isPartial ? PARTIAL : "";
      fill(outcome, shown);
    } catch (failure) {
      if (!isLatest()) return;
      shortfall = "There is no answer.";
      fill(outcome, h("p", { class: "mistake box", role: "alert" }, quoted(reason(failure), draft.params)));
    }
    answeredFor = played;
    progress.hidden = true;
    showIfStale();
  }

  return {
    element: h("div", {}, progress, banner, outcome),
    isCurrent: () => answeredFor !== null && whyStale() === "",
    isRunning: () => !progress.hidden,
    /** @param {Question} question @param {number | null} games @param {(answer: Answer) => Child} show */
    ask: (question, games, show) =>
      start({ call: "ask", question, games }, (answer) => ({ shown: show(answer), isPartial: answer.isPartial })),
    /** @param {number | null} games @param {(pack: Pack) => Child} show */
    pack: (games, show) => start({ call: "pack", games }, (pack) => ({ shown: show(pack), isPartial: !pack.written })),
  };
}
