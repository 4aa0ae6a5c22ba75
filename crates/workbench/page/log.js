// Choosing the log of the author's real games, from the folder or from elsewhere on the computer.

import { button, download, fill, h, labelled, row, select } from "./dom.js";
import { run } from "./jobs.js";
import { tellFailure } from "./notices.js";
import { call, ticket } from "./server.js";

/** @import { Draft } from "./draft.js" */

/** @param {Draft} draft */
export function logChoice(draft) {
  const list = select([], { required: true });
  const file = h("input", { type: "file", accept: ".csv,.tsv,.txt,.xlsx,.xlsm,.xls,.ods" });
  const sheets = select([]);
  const sheetChoice = h("span");
  /** Offers the sheets of the chosen log, if it is a workbook. */
  async function listSheets() {
    const log = list.value;
    fill(sheets);
    fill(sheetChoice);
    // A log that cannot be read says why when it is checked.
    const names = log ? await call("sheets", { log }).catch(() => []) : [];
    if (log !== list.value || names.length === 0) return;
    fill(
      sheets,
      h("option", { value: "" }, "The one that holds the games"),
      names.map((name) => h("option", { value: name }, name)),
    );
    fill(sheetChoice, labelled("Sheet", sheets));
  }
  /** @param {string} [chosen] */
  async function refill(chosen) {
    const { logs } = await call("contents", {});
    fill(
      list,
      logs.map((name) => h("option", { value: name, selected: name === chosen }, name)),
    );
    await listSheets();
  }
  async function bringIn() {
    const [chosen] = file.files ?? [];
    if (!chosen) return;
    if (chosen.size > 1e6) throw new Error(`${chosen.name} is larger than the limit of 1 MB.`);
    const letters = Array.from(new Uint8Array(await chosen.arrayBuffer()), (byte) => String.fromCharCode(byte));
    await refill(await call("addLog", { name: chosen.name, base64: btoa(letters.join("")) }));
    file.value = "";
  }
  async function downloadBlankSheet() {
    const { files } = await run(draft.name, ticket(), { call: "ask", question: { ask: "blankSheet" }, games: null });
    for (const { name, text } of files) download(name, text);
  }
  file.addEventListener("change", () => bringIn().catch(tellFailure));
  list.addEventListener("change", listSheets);
  refill().catch(() => {});
  return {
    element: row(
      labelled("Your games", list),
      sheetChoice,
      labelled("Or copy a log into the folder", file),
      button("Download a blank sheet", () => downloadBlankSheet().catch(tellFailure)),
    ),
    name: () => list.value,
    sheet: () => sheets.value,
  };
}
