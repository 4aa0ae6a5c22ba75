// The Figures tab: the game's own charts as they will be printed, and the pack.

import { charts, command } from "./answer.js";
import { button, h, labelled, row, selectFrom } from "./dom.js";
import { packList } from "./pack-list.js";
import { runner } from "./runner.js";
import { quoted } from "./words.js";

/** @import { Draft } from "./draft.js" */

const PROOF_GAMES = 1000;
const ABOUT_THE_PACK =
  "Every chart and table as files for the printer, the rules with your changes marked, a player’s sheet, and one page that shows them all. It answers these questions, and any answer on the Questions tab can be added.";

/** @param {WrittenPack} written */
function whereItIs({ link, files, folder }) {
  const open = h("a", { href: link, target: "_blank" }, "Open the pack’s page");
  return h("p", {}, open, `. Its ${files} files are in ${folder}.`);
}

/** @param {Pack} pack */
function packSummary(pack) {
  const findings = pack.findings.map((sentence) => h("p", { class: "lines" }, quoted(sentence)));
  return [
    pack.written && whereItIs(pack.written),
    pack.warnings.map((text) => h("p", { class: "warnings" }, quoted(text))),
    h("details", { open: !pack.written }, h("summary", {}, "What it found"), findings),
    command(pack.command),
  ];
}

/** @param {Draft} draft @returns {Panel} */
export function figures(draft) {
  const gallery = runner(draft);
  const packing = runner(draft);
  const contents = packList(draft);
  const size = selectFrom({ full: "Full size, for print", proof: "A quick proof, kept apart" });
  const make = () => packing.pack(size.value === "proof" ? PROOF_GAMES : null, packSummary);
  const pack = h(
    "section",
    { class: "card" },
    h("h2", {}, "The pack"),
    h("p", {}, ABOUT_THE_PACK),
    contents.element,
    row(labelled("Games", size), button("Make the pack", make, { class: "primary" })),
    packing.element,
  );
  const update = () => {
    contents.update();
    if (gallery.isCurrent() || gallery.isRunning() || draft.view.mistake) return;
    gallery.ask({ ask: "figures" }, null, (answer) => [charts(draft, answer), command(answer.command)]);
  };
  return { element: h("div", {}, pack, gallery.element), update };
}
