// The Map tab. The server draws the board, and the page lays outlines over it to take hold of.

import { actionButton, blocks } from "./blocks.js";
import { adder, fill, h } from "./dom.js";
import { field, refresh } from "./fields.js";
import { HexEditor } from "./hexes.js";
import { layPieces } from "./pieces.js";
import { call } from "./server.js";
import { layered } from "./svg.js";
import { reason } from "./words.js";

/** @import { Draft } from "./draft.js" */

/** @param {Draft} draft @returns {Panel} */
export function board(draft) {
  const tools = h("div");
  const trouble = h("p", { class: "mistake" });
  const map = h("div", { class: "board" });
  const details = h("div");
  const cards = h("div", { class: "pair" });
  const element = h("div", {}, tools, trouble, map, details, cards);
  const hexEditor = new HexEditor(draft, draw);
  /** @type {Board | null} */
  let latest = null;
  /** The table of the piece whose numbers are shown. @type {string | null} */
  let chosen = null;
  /** The checksum of the rules that the board was last asked for. */
  let askedFor = NaN;
  let cardsShown = "";

  /** @param {Piece | undefined} piece */
  function showDetails(piece) {
    if (!piece?.keys.length) return fill(details);
    const fields = piece.keys.map((key) => field(draft, key));
    fill(details, h("section", { class: "card" }, fields, piece.removal && actionButton(draft, piece.removal)));
  }

  /** @param {Board} board */
  function pieceTools({ spares, addLabel, hint }) {
    /** @param {Spare} spare */
    const add = ({ table, edits }) => {
      chosen = table;
      draft.edit(edits);
    };
    const actions = spares.map((spare) => ({ label: spare.name, act: () => add(spare) }));
    return h(
      "div",
      { class: "row tools" },
      spares.length > 0 && adder(addLabel, actions),
      h("span", { class: "hint" }, hint),
    );
  }

  function draw() {
    if (!latest) return;
    const focused = document.activeElement?.getAttribute("data-name");
    const { drawn, layer } = layered(latest.drawing);
    fill(tools, latest.grid ? hexEditor.draw(latest.grid, latest.hint, layer) : pieceTools(latest));
    layPieces(draft, latest.pieces, layer, (piece) => {
      chosen = piece.table;
      showDetails(piece);
    });
    fill(map, drawn);
    // The board can come before the view that has the parameters of its fields.
    const cardsNow = JSON.stringify([latest.cards, [...draft.params.keys()]]);
    if (cardsNow !== cardsShown) fill(cards, blocks(draft, latest.cards));
    cardsShown = cardsNow;
    if (!details.contains(document.activeElement)) showDetails(latest.pieces.find(({ table }) => table === chosen));
    const again = focused && element.querySelector(`[data-name="${CSS.escape(focused)}"]`);
    if (again instanceof HTMLElement || again instanceof SVGElement) again.focus({ preventScroll: true });
  }

  async function update() {
    refresh(element);
    const { rules } = draft.view.status;
    if (rules === askedFor) return;
    askedFor = rules;
    try {
      const found = await call("board", { draft: draft.name });
      if (rules !== askedFor) return;
      latest = found;
      trouble.textContent = "";
      draw();
    } catch (failure) {
      if (rules !== askedFor) return;
      trouble.textContent = `${reason(failure)}${latest ? " The map is drawn as it last stood." : ""}`;
    }
  }
  return { element, update };
}
