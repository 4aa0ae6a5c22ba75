// The things on a board that can be dragged.

import { ARROWS, points, shape } from "./svg.js";

/** @import { Draft } from "./draft.js" */

/** @param {Piece} piece */
function thickness({ outline: [a, b, c] }) {
  return Math.min(Math.hypot(a.x - b.x, a.y - b.y), Math.hypot(b.x - c.x, b.y - c.y));
}

/** The nearest whole distance that the slide has room for. @param {Slide} slide @param {number} distance */
const allowed = ({ least, most }, distance) => Math.trunc(Math.min(most, Math.max(least, Math.round(distance))));

/** @param {Slide} slide @param {number} distance @returns {Edit[]} */
const slid = ({ measures }, distance) => measures.map(({ key, value }) => ({ set: { key, value: value + distance } }));

/** @param {Draft} draft @param {Piece} piece @param {SVGGraphicsElement} layer */
function draggable(draft, piece, layer) {
  const outline = shape("polygon", {
    points: points(piece.outline),
    class: "piece",
    role: "button",
    tabindex: 0,
    "aria-label": `${piece.name}: drag, or use the arrow keys`,
    "data-name": piece.name,
  });
  /** How far it is from where the server drew it. */
  let moved = { x: 0, y: 0 };
  /** @param {number} x @param {number} y */
  const preview = (x, y) => {
    moved = { x: allowed(piece.across, x), y: allowed(piece.down, y) };
    outline.setAttribute("transform", `translate(${moved.x} ${moved.y})`);
  };
  const putDown = () => {
    if (moved.x || moved.y) draft.edit([...slid(piece.across, moved.x), ...slid(piece.down, moved.y)]);
  };
  /** @param {PointerEvent} event */
  const onBoard = (event) =>
    new DOMPoint(event.clientX, event.clientY).matrixTransform(layer.getScreenCTM()?.inverse());
  outline.addEventListener("pointerdown", (down) => {
    const from = onBoard(down);
    const before = moved;
    /** @param {PointerEvent} event */
    const follow = (event) => {
      const to = onBoard(event);
      preview(before.x + to.x - from.x, before.y + to.y - from.y);
    };
    const letGo = () => {
      outline.removeEventListener("pointermove", follow);
      putDown();
    };
    outline.setPointerCapture(down.pointerId);
    outline.addEventListener("pointermove", follow);
    outline.addEventListener("lostpointercapture", letGo, { once: true });
  });
  outline.addEventListener("keydown", (event) => {
    const step = ARROWS[event.key];
    if (!step) return;
    event.preventDefault();
    preview(moved.x + step.x, moved.y + step.y);
    putDown();
  });
  return outline;
}

/** @param {Draft} draft @param {Piece[]} pieces @param {SVGGraphicsElement} layer @param {(piece: Piece) => void} choose */
export function layPieces(draft, pieces, layer, choose) {
  // A thin piece must lie on top, or it could not be taken hold of.
  for (const piece of [...pieces].sort((a, b) => thickness(b) - thickness(a))) {
    const outline = draggable(draft, piece, layer);
    outline.addEventListener("focus", () => choose(piece));
    layer.append(outline);
  }
}
