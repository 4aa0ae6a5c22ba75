// The Map tab. The server draws the board, and the page lays outlines over it to take hold of.

import { blockList, buttons } from "./blocks.js";
import { h, hint, say } from "./dom.js";
import { whenHandsOff } from "./hands.js";
import { HexEditor } from "./hexes.js";
import { pieceEditor } from "./pieces.js";
import { call } from "./server.js";
import { stage } from "./svg.js";
import { reason } from "./words.js";

/** @import { Draft } from "./draft.js" */

const STALE = "The map is drawn as it last stood, until the mistake is mended.";

/** @param {Draft} draft @returns {Panel} */
export function board(draft) {
  /** @type {Board | null} */
  let latest = null;
  /** The checksum of the rules that the board was last asked for. */
  let askedFor = NaN;

  const drawn = stage();
  const hexEditor = new HexEditor(draft, drawn.layer, show);
  const pieces = pieceEditor(draft, drawn, show, () => {
    askedFor = NaN;
    update();
  });
  const adders = buttons(draft);
  const help = hint("");
  const trouble = h("p", { class: "mistake" });
  const map = h("div", { class: "board" }, drawn.element);
  const details = blockList(draft);
  const cards = blockList(draft);
  cards.element.classList.add("pair");
  const tools = h("div", { class: "row tools" }, adders.element, pieces.chooser);

  function show() {
    if (!latest) return;
    adders.show({ actions: latest.tools });
    say(help, (latest.grid && hexEditor.show(latest.grid)) ?? latest.hint);
    const chosen = pieces.show(latest.pieces);
    details.show(chosen ? [chosen.card] : []);
    cards.show(latest.cards);
  }

  async function update() {
    show();
    const { rules } = draft.view.status;
    if (rules === askedFor) return;
    askedFor = rules;
    try {
      const found = await call("board", { draft: draft.name });
      whenHandsOff(() => {
        if (rules !== askedFor) return;
        // A piece that has been moved again stays where it was put, until its own board comes.
        if (draft.busy) return void (askedFor = NaN);
        if (found.drawing.svg !== latest?.drawing.svg) drawn.show(found.drawing);
        latest = found;
        say(trouble, found.isStale ? STALE : "");
        map.classList.toggle("outmoded", found.isStale);
        show();
      });
    } catch (failure) {
      if (rules !== askedFor) return;
      askedFor = NaN;
      say(trouble, reason(failure));
      map.classList.add("outmoded");
    }
  }
  const element = h("div", {}, hexEditor.tools, tools, help, map, trouble, details.element, cards.element);
  return { element, update };
}
