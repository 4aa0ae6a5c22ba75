// Asking a question, with its progress and a stop button, and showing the answer.

import { button, download, fill, h, quoted, tell } from "./dom.js";
import { plainly } from "./fields.js";
import { figure } from "./figure.js";
import { call, reason, ticket } from "./server.js";

/** @typedef {import("./draft.js").Draft} Draft */

const LONGEST_OPEN_TABLE = 14;
/** A browser opens only six connections to the server, and an edit or Save must never wait for one. */
const MOST_AT_ONCE = 3;
/** The tickets of the jobs that are running. @type {Set<string>} */
const running = new Set();

/** @param {string} line */
export function command(line) {
  return h("p", { class: "command" }, "The same numbers, once saved, in your folder: ", h("code", {}, line));
}

/** A place where one long job at a time is run, and what comes of it is shown until the next. @param {Draft} draft */
export function runner(draft) {
  const [own, outcome, doing, bar] = [
    ticket(),
    h("div", { class: "outcome" }),
    h("span"),
    h("progress", { "aria-label": "Progress" }),
  ];
  const progress = h(
    "div",
    { class: "row progress", role: "status", hidden: true },
    bar,
    doing,
    button("Stop", () => call({ stop: own })),
  );
  const outdated = h(
    "p",
    { class: "outdated", hidden: true },
    "The rules have changed since this answer. Ask again to bring it up to date.",
  );
  let [answeredFor, latest] = [NaN, 0];
  const isCurrent = () => answeredFor === draft.standing.rules && !draft.changing;
  const mark = () => {
    outdated.hidden = isCurrent() || !outcome.firstChild;
    outcome.classList.toggle("stale", !isCurrent());
    outcome.querySelectorAll(".offer button").forEach((offer) => offer.toggleAttribute("disabled", !isCurrent()));
  };
  draft.on("standing", mark);
  draft.on("busy", mark);
  return {
    element: h("div", {}, progress, outdated, outcome),
    isCurrent,
    isRunning: () => !progress.hidden,
    /** @template T @param {(ticket: string) => unknown} wish @param {(done: T) => Child} show */
    async run(wish, show) {
      if (running.size >= MOST_AT_ONCE && !running.has(own))
        return tell("Three questions are being answered already. Wait for one of them, or stop it.");
      running.add(own);
      const mine = ++latest;
      fill(outcome);
      [progress.hidden, outdated.hidden, doing.textContent] = [false, true, "Playing"];
      bar.removeAttribute("value");
      await draft.settled();
      let [rules, title] = [draft.standing.rules, ""];
      /** @param {Line} line */
      const hear = ({ progress: now, stage, playing }) => {
        [rules, title] = [playing ?? rules, stage ?? title];
        if (!now || mine !== latest) return;
        Object.assign(bar, { max: Math.max(now.of, 1), value: now.played });
        doing.textContent = `${title || now.doing}: ${now.played.toLocaleString("en-GB")} of ${now.of.toLocaleString("en-GB")}`;
      };
      const shown = await draft.call(wish(own), hear).then(
        (done) => (mine === latest ? show(/** @type {T} */ (done)) : null),
        (failure) => h("p", { class: "mistake box", role: "alert" }, plainly(draft, reason(failure))),
      );
      if (mine !== latest) return;
      running.delete(own);
      [answeredFor, progress.hidden] = [rules, true];
      fill(outcome, shown);
      mark();
    },
  };
}

/** @param {ResultTable} table */
function table({ title, headings, rows, notes }) {
  /** @param {ResultCell} cell */
  const cell = ({ text, interval, changed, words }) =>
    h(
      "td",
      { class: words ? "" : "figure" },
      changed ? h("b", {}, text) : text,
      interval && h("small", {}, ` (${interval})`),
    );
  const head = headings.map((name, column) =>
    h("th", { scope: "col", class: rows[0]?.[column].words ? "" : "figure" }, name),
  );
  const whole = h(
    "table",
    { class: "results" },
    h("thead", {}, h("tr", {}, head)),
    h(
      "tbody",
      {},
      rows.map((row) => h("tr", {}, row.map(cell))),
    ),
  );
  return h(
    "details",
    { class: "card group", open: rows.length <= LONGEST_OPEN_TABLE },
    h("summary", {}, title),
    h("div", { class: "wide" }, whole),
    notes.map((note) => h("p", { class: "hint" }, quoted(note))),
  );
}

/** @param {Draft} draft @param {Answer} answer */
export const charts = (draft, answer) =>
  Array.from({ length: answer.charts }, (_, place) => figure(draft, answer, place));

/** @param {Draft} draft @param {Answer} answer */
export function told(draft, answer) {
  const { sentences, more, offers, tables, notes, files, warnings } = answer;
  const offer = (/** @type {Answer["offers"][0]} */ { words, edits }) =>
    h(
      "div",
      { class: "offer" },
      h("span", {}, words),
      button("Apply", () => draft.edit(edits), { class: "primary" }),
    );
  const list = (/** @type {string} */ title, /** @type {string[]} */ lines) =>
    lines.length > 0 &&
    h(
      "details",
      {},
      h("summary", {}, title),
      h(
        "ul",
        {},
        lines.map((line) => h("li", {}, plainly(draft, line))),
      ),
    );
  return [
    h(
      "section",
      { class: "card finding" },
      sentences.map((sentence) => h("p", {}, plainly(draft, sentence))),
      list("Also found", more),
      list("Warnings", warnings),
      offers.map(offer),
    ),
    charts(draft, answer),
    tables.map(table),
    notes.map((note) =>
      h(
        "p",
        { class: "hint" },
        plainly(draft, note.replace("`playtest params` lists them", "the Rules tab lists them")),
      ),
    ),
    files.length > 0 &&
      h(
        "div",
        { class: "row" },
        files.map(([name, text]) => button(`Download ${name}`, () => download(name, text), { class: "quiet" })),
      ),
    command(answer.command),
  ];
}
