// Showing an answer.

import { button, download, h, hint, row, say } from "./dom.js";
import { figure } from "./figure.js";
import { tell } from "./notices.js";
import { quoted } from "./words.js";

/** @import { Draft } from "./draft.js" */

const LONGEST_OPEN_TABLE = 14;

/**
 * The command that gives the same numbers, folded away. It is hidden if there is none.
 * @param {string | null} line @param {HTMLElement} [shown] One that was made before, to be brought up to date.
 */
export function command(line, shown) {
  const how = h("p", {}, "Once saved, in your folder: ", h("code"));
  shown ??= h("details", { class: "command" }, h("summary", {}, "The same from a terminal"), how);
  shown.hidden = line === null;
  for (const code of shown.querySelectorAll("code")) say(code, line ?? "");
  return shown;
}

/** @param {Draft} draft @param {Answer} answer */
function packButton(draft, { question, isPartial }) {
  if (!question?.command || isPartial) return null;
  const add = async () => {
    if (await draft.edit([{ study: { add: question } }])) tell("It is in the pack, whose list is on the Figures tab.");
  };
  return button("Put this in the pack", add, { class: "quiet" });
}

/** @param {ResultCell} cell */
function cell({ text, interval, changed, isWords }) {
  const value = changed ? h("b", {}, text) : text;
  return h("td", { class: isWords ? "" : "figure" }, value, interval && h("small", {}, ` (${interval})`));
}

/** @param {ResultTable} table */
function table({ title, headings, rows, notes }) {
  const head = headings.map((name, column) =>
    h("th", { scope: "col", class: rows[0]?.[column].isWords ? "" : "figure" }, name),
  );
  const body = rows.map((cells) => h("tr", {}, cells.map(cell)));
  const whole = h("table", { class: "results" }, h("thead", {}, h("tr", {}, head)), h("tbody", {}, body));
  return h(
    "details",
    { class: "card group", open: rows.length <= LONGEST_OPEN_TABLE },
    h("summary", {}, title),
    h("div", { class: "wide" }, whole),
    notes.map((note) => hint(quoted(note))),
  );
}

/** @param {Draft} draft @param {Answer} answer */
export const charts = (draft, answer) =>
  Array.from({ length: answer.charts }, (_, place) => figure(draft, answer, place));

/** @param {Draft} draft @param {Answer} answer */
export function wholeAnswer(draft, answer) {
  /** @param {string} text */
  const plain = (text) => quoted(text, draft.params);
  /** @param {Offer} offer */
  const offer = ({ words, edits }) => {
    const apply = button("Apply", () => draft.edit(edits), { class: "primary" });
    return h("div", { class: "offer" }, h("span", {}, words), apply);
  };
  /** @param {string} title @param {string[]} lines */
  const folded = (title, lines) => {
    const items = lines.map((line) => h("li", {}, plain(line)));
    return lines.length > 0 && h("details", {}, h("summary", {}, title), h("ul", {}, items));
  };
  /** @param {TextFile} file */
  const file = ({ name, text }) => button(`Download ${name}`, () => download(name, text), { class: "quiet" });
  return [
    h(
      "section",
      { class: "card finding" },
      answer.sentences.map((sentence) => h("p", {}, plain(sentence))),
      folded("Also found", answer.more),
      folded("Warnings", answer.warnings),
      answer.offers.map(offer),
    ),
    charts(draft, answer),
    answer.tables.map(table),
    answer.notes.map((note) => hint(plain(note))),
    row(packButton(draft, answer), answer.files.map(file)),
    command(answer.command),
  ];
}
