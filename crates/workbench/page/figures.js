// The Figures tab: the game's own charts as they will be printed, and the pack.

import { charts, command, runner } from "./answer.js";
import { button, h, labelled, quoted, select } from "./dom.js";

/** @param {import("./draft.js").Draft} draft @returns {Panel} */
export function figures(draft) {
  const [gallery, packing] = [runner(draft), runner(draft)];
  const size = select([
    ["", "Full size, for print"],
    ["1000", "A quick proof"],
  ]);
  /** @param {Pack} pack */
  const packed = ({ sentences, notes, warnings, written, command: line }) => [
    written &&
      h(
        "p",
        {},
        h(
          "a",
          { href: `pack/${encodeURIComponent(draft.standing.name)}/report.html`, target: "_blank" },
          "Open the pack’s page",
        ),
        `. Its ${written.files} files are in ${written.folder}.`,
      ),
    [...warnings, ...(written?.notices ?? [])].map((text) => h("p", { class: "warnings" }, quoted(text))),
    h(
      "details",
      { open: !written },
      h("summary", {}, "What it found"),
      [...sentences, ...notes].map((sentence) => h("p", { class: "lines" }, quoted(sentence))),
    ),
    command(line),
  ];
  const make = () => packing.run((ticket) => ({ pack: { ticket, games: Number(size.value) || null } }), packed);
  const pack = h(
    "section",
    { class: "card" },
    h("h2", {}, "The pack"),
    h(
      "p",
      {},
      "Every chart and table as files for the printer, the rules with your changes marked, a player’s sheet, and one page that shows them all.",
    ),
    h("div", { class: "row" }, labelled("Games", size), button("Make the pack", make, { class: "primary" })),
    packing.element,
  );
  const update = () => {
    if (gallery.isCurrent() || gallery.isRunning() || draft.view.mistake) return;
    const request = {
      ask: { run: { scenario: draft.standing.name, extras: true } },
      games: draft.view.rules?.sides.length === 1 ? 200_000 : 10_000,
    };
    gallery.run(
      (ticket) => ({ ask: { ticket, request } }),
      (/** @type {Answer} */ answer) => [charts(draft, answer), command(answer.command)],
    );
  };
  return { element: h("div", {}, pack, gallery.element), update };
}
