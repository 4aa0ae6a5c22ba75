// The things on a board that can be dragged, and the handles at their ends and corners.

import { select, setChoices } from "./dom.js";
import { keptList } from "./kept.js";
import { ARROWS, points, setAttributes, shape } from "./svg.js";

/** @import { Draft } from "./draft.js" */
/** @typedef {{ across: Slide, down: Slide }} Sliding */
/** @typedef {(id: string, to: Record<string, number>) => void} PutDown */

/** A press that goes less far than this, in pixels, is a click. */
const LEAST_DRAG = 4;

/** The nearest whole distance that the slide has room for. @param {Slide} slide @param {number} distance */
const allowed = ({ least, most }, distance) => Math.trunc(Math.min(most, Math.max(least, Math.round(distance))));

/** @param {Slide} slide @param {number} distance */
const slid = ({ measures }, distance) => measures.map(({ key, value }) => [key, value + distance]);

/** @param {SVGGraphicsElement} layer @param {number} x @param {number} y */
const onBoard = (layer, x, y) => new DOMPoint(x, y).matrixTransform(layer.getScreenCTM()?.inverse());

/**
 * Lets `element` be dragged, or moved with the arrow keys. Gives the way to tell it how it may slide.
 * @param {SVGGraphicsElement} element @param {SVGGraphicsElement} layer
 * @param {(to: Record<string, number>) => void} putDown
 */
function draggable(element, layer, putDown) {
  /** @type {Sliding} */
  let sliding;
  /** How far it is from where the server drew it. */
  let moved = { x: 0, y: 0 };
  /** @param {number} x @param {number} y */
  const preview = (x, y) => {
    moved = { x: allowed(sliding.across, x), y: allowed(sliding.down, y) };
    element.setAttribute("transform", `translate(${moved.x} ${moved.y})`);
  };
  /** @param {Point} before */
  const drop = (before) => {
    if (moved.x === before.x && moved.y === before.y) return;
    putDown(Object.fromEntries([...slid(sliding.across, moved.x), ...slid(sliding.down, moved.y)]));
  };
  element.addEventListener("pointerdown", (down) => {
    if (down.button !== 0) return;
    const from = onBoard(layer, down.clientX, down.clientY);
    const before = moved;
    const drag = new AbortController();
    const { signal } = drag;
    /** @param {PointerEvent} event */
    const follow = ({ clientX, clientY }) => {
      const to = onBoard(layer, clientX, clientY);
      const isClick = Math.hypot(clientX - down.clientX, clientY - down.clientY) < LEAST_DRAG;
      if (isClick) preview(before.x, before.y);
      else preview(before.x + to.x - from.x, before.y + to.y - from.y);
    };
    addEventListener("pointermove", follow, { signal });
    addEventListener("pointerup", () => (drag.abort(), drop(before)), { signal });
    addEventListener("pointercancel", () => (drag.abort(), preview(before.x, before.y)), { signal });
  });
  element.addEventListener("keydown", (event) => {
    const step = ARROWS[event.key];
    if (!step) return;
    event.preventDefault();
    const before = moved;
    preview(moved.x + step.x, moved.y + step.y);
    drop(before);
  });
  return /** @param {Sliding} now */ (now) => {
    if (now === sliding) return;
    sliding = now;
    moved = { x: 0, y: 0 };
    element.removeAttribute("transform");
  };
}

/** The box round the words that name a piece in the drawing, if there are any. @param {Stage} drawn @param {string} name */
function labelOf({ element, layer }, name) {
  const isIts = (/** @type {string} */ words) => words.replace(/ \(\d.*/, "") === name;
  const labels = [...element.querySelectorAll("text")].filter((text) => isIts(text.textContent ?? ""));
  // The same words may be in the key, which is drawn last.
  const box = labels[0]?.getBoundingClientRect();
  if (!box?.width) return { width: 0, height: 0 };
  const [near, far] = [onBoard(layer, box.left, box.top), onBoard(layer, box.right, box.bottom)];
  return { x: near.x, y: near.y, width: far.x - near.x, height: far.y - near.y };
}

/** @param {Stage} drawn @param {string} id @param {PutDown} putDown @param {(id: string) => void} choose */
function piecePart(drawn, id, putDown, choose) {
  const trail = shape("polyline", { class: "trail" });
  const outline = shape("polygon", {});
  const label = shape("rect", { class: "label" });
  const grip = shape("g", { role: "button", tabindex: 0 }, outline, label);
  const slide = draggable(grip, drawn.layer, (to) => putDown(id, to));
  grip.addEventListener("pointerdown", () => choose(id));
  grip.addEventListener("focus", () => choose(id));
  return {
    element: shape("g", {}, trail, grip),
    /** @param {{ piece: Piece, isChosen: boolean }} shown */
    show({ piece, isChosen }) {
      slide(piece);
      setAttributes(trail, { points: points(piece.trail) });
      setAttributes(outline, { points: points(piece.outline) });
      setAttributes(label, labelOf(drawn, piece.name));
      setAttributes(grip, {
        class: `piece${piece.trail.length > 0 ? " marker" : ""}${isChosen ? " picked" : ""}`,
        "aria-label": `${piece.name}: drag, or use the arrow keys`,
        "data-name": piece.name,
      });
    },
  };
}

/** @param {Stage} drawn @param {string} id @param {PutDown} putDown */
function handlePart(drawn, id, putDown) {
  const element = shape("circle", { class: "handle", r: 0.7, role: "button", tabindex: 0 });
  const slide = draggable(element, drawn.layer, (to) => putDown(id, to));
  return {
    element,
    /** @param {{ piece: Piece, handle: Handle }} shown */
    show({ piece, handle }) {
      slide(handle);
      setAttributes(element, { cx: handle.at.x, cy: handle.at.y, "aria-label": `${piece.name}, ${handle.name}` });
    },
  };
}

/** @param {Draft} draft @param {Stage} drawn @param {() => void} redraw @param {() => void} askAgain */
export function pieceEditor(draft, drawn, redraw, askAgain) {
  let chosen = "";
  /** @type {Set<string> | null} */
  let known = null;
  /** @param {string} id */
  const choose = (id) => {
    chosen = id;
    redraw();
  };
  /** A move that is refused leaves the rules as they were, but the piece must still go back. @type {PutDown} */
  const putDown = (piece, to) => void draft.edit([{ move: { piece, to } }]).then(askAgain);
  const chooser = select([], { "aria-label": "On the table", hidden: true, onchange: () => choose(chooser.value) });
  const [below, above] = [shape("g", {}), shape("g", {})];
  drawn.layer.append(below, above);
  const showPieces = keptList(
    below,
    (/** @type {{ piece: Piece, isChosen: boolean }} */ { piece }) => piece.id,
    ({ piece }) => piecePart(drawn, piece.id, putDown, choose),
  );
  const showHandles = keptList(
    above,
    (/** @type {{ piece: Piece, handle: Handle }} */ { piece, handle }) => `${piece.id} ${handle.name}`,
    ({ piece }) => handlePart(drawn, piece.id, putDown),
  );
  return {
    chooser,
    /** Gives the one that is chosen. @param {Piece[]} pieces */
    show(pieces) {
      const added = pieces.filter(({ id }) => known && !known.has(id));
      // Its form comes above the others, and would push away one that is in use.
      if (added.length === 1 && !document.activeElement?.closest(".pair")) chosen = added[0].id;
      known = new Set(pieces.map(({ id }) => id));
      const piece = pieces.find(({ id }) => id === chosen);
      const onTheTable = pieces.filter(({ outline }) => outline.length > 0);
      showPieces(onTheTable.map((other) => ({ piece: other, isChosen: other === piece })));
      showHandles(piece?.handles.map((handle) => ({ piece, handle })) ?? []);
      const choices = pieces.map(({ id, name, outline }) => ({
        value: id,
        label: outline.length > 0 ? name : `${name} (taken off)`,
      }));
      setChoices(chooser, [{ value: "", label: "Choose a piece" }, ...choices]);
      chooser.value = piece?.id ?? "";
      chooser.hidden = pieces.length === 0;
      return piece;
    },
  };
}
