// The Map tab: hexes to paint and a route to click out, or terrain and units to drag.
// The server draws the board; the page lays outlines over it to take hold of.

import { adder, button, fill, h, picture } from "./dom.js";
import { field, refresh } from "./fields.js";
import { setting } from "./forms.js";
import { reason, ticket } from "./server.js";

/** @typedef {import("./draft.js").Draft} Draft */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {string} tag @param {Record<string, string | number>} attributes */
export function shape(tag, attributes) {
  const element = /** @type {SVGGraphicsElement} */ (document.createElementNS("http://www.w3.org/2000/svg", tag));
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, String(value)));
  return element;
}

/** The drawn board, and a layer over it that is measured in the board's own units. @param {Drawn} screen */
export function layered({ svg, ground }) {
  const [drawn, [x, y, zoom]] = [picture(svg), ground ?? [0, 0, 1]];
  const layer = shape("g", { class: "layer", transform: `translate(${x} ${y}) scale(${zoom})` });
  drawn.append(layer);
  drawn.setAttribute("role", "group");
  return { drawn, layer };
}

/** A line through the middles of the hexes named. @param {Grid} grid @param {string[]} names */
export function trail(grid, names) {
  const middle = (/** @type {string} */ name) => {
    const outline = grid.hexes.find((hex) => hex.name === name)?.outline ?? [];
    return [0, 1].map((way) => outline.reduce((sum, corner) => sum + corner[way], 0) / outline.length);
  };
  return shape("polyline", { class: "trail", points: [...names.slice(0, 1), ...names].map(middle).join(" ") });
}

/** @param {Draft} draft @param {() => void} redraw @returns {(grid: Grid, layer: SVGGraphicsElement) => Child} */
function hexEditor(draft, redraw) {
  let [tool, focused, route] = ["route", "A1", /** @type {string[]} */ ([])];
  /** The letters as this stroke of the brush has left them. @type {{ gesture: string, rows: string[][] } | null} */
  let stroke = null;
  addEventListener("pointerup", () => (stroke = null));
  return (grid, layer) => {
    const last = grid.hexes.find(({ name }) => name === route.at(-1));
    const mayEnter = (/** @type {Hex} */ hex) => (last ? last.next.includes(hex.name) : hex.begins);
    const use = (/** @type {Hex} */ hex) => {
      focused = hex.name;
      if (tool !== "route") {
        const letters = String(draft.value(grid.key))
          .split("\n")
          .map((line) => [...line.replace(/\s/g, "")])
          .filter((row) => row.length);
        stroke ??= { gesture: ticket(), rows: letters };
        if (stroke.rows[hex.row]?.[hex.column] === tool) return;
        stroke.rows[hex.row][hex.column] = tool;
        draft.edit([{ set: [grid.key, stroke.rows.map((row) => `${row.join(" ")}\n`).join("")] }], stroke.gesture);
      } else if (hex === last || mayEnter(hex)) {
        route = hex === last ? route.slice(0, -1) : [...route, hex.name];
        if (hex.ends) draft.edit([{ set: [grid.route_key, route.splice(0).join(" ")] }]);
        redraw();
      }
    };
    for (const hex of grid.hexes) {
      const outline = shape("polygon", {
        points: hex.outline.join(" "),
        role: "button",
        "aria-label": `${hex.name}, ${hex.terrain}`,
        "data-name": hex.name,
        tabindex: hex.name === focused ? 0 : -1,
        class: tool === "route" && mayEnter(hex) ? "open" : "",
      });
      outline.addEventListener("pointerdown", () => use(hex));
      outline.addEventListener("pointerenter", (event) => stroke && event.buttons && use(hex));
      outline.addEventListener("keydown", (event) => {
        const [east, south] = ARROWS[event.key] ?? [0, 0];
        if (!["Enter", " "].includes(event.key) && !east && !south) return;
        event.preventDefault();
        if (east || south)
          focused =
            grid.hexes.find(({ row, column }) => row === hex.row + south && column === hex.column + east)?.name ??
            focused;
        else use(hex);
        stroke = null;
        layer
          .querySelectorAll("polygon")
          .forEach((other) => other.setAttribute("tabindex", other.dataset.name === focused ? "0" : "-1"));
        /** @type {SVGElement | null} */ (layer.querySelector("[tabindex='0']"))?.focus();
      });
      layer.append(outline);
    }
    layer.append(trail(grid, route.length ? route : grid.route));
    const choose = (/** @type {[string, string]} */ [value, name]) =>
      button(
        name,
        () => {
          [tool, route] = [value, []];
          redraw();
        },
        { "aria-pressed": String(tool === value), "data-name": `tool ${value}` },
      );
    const hint =
      tool !== "route"
        ? "Click or drag over the hexes to paint them."
        : route.length
          ? "Go on to a lit hex; the route is taken up when it reaches the river. Click the last hex to step back."
          : "The red line is the platoon’s route. To lay a new one, begin at a lit hex.";
    return [
      h(
        "div",
        { class: "row tools" },
        choose(["route", "Lay a route"]),
        h("span", { class: "hint" }, "or paint"),
        grid.brushes.map(choose),
      ),
      h("p", { class: "hint" }, hint),
    ];
  };
}

/** @param {Piece} piece */
function thickness({ outline }) {
  const side = (/** @type {number} */ nth) =>
    Math.hypot(outline[nth][0] - outline[nth + 1][0], outline[nth][1] - outline[nth + 1][1]);
  return Math.min(side(0), side(1));
}

/** @param {Draft} draft @param {Piece} piece @param {SVGGraphicsElement} layer @param {(table: string | null) => void} choose */
function draggable(draft, piece, layer, choose) {
  const outline = shape("polygon", {
    points: piece.outline.join(" "),
    class: "piece",
    role: "button",
    tabindex: 0,
    "aria-label": `${piece.name}: drag, or use the arrow keys`,
    "data-name": piece.name,
  });
  const slides = [piece.across, piece.down];
  const allowed = (/** @type {number[]} */ by) =>
    slides.map(({ room: [back, on] }, way) => Math.trunc(Math.min(on, Math.max(back, Math.round(by[way])))));
  let moved = [0, 0];
  /** @param {number[]} by */
  const preview = (by) => outline.setAttribute("transform", `translate(${(moved = allowed(by)).join(" ")})`);
  const put = () =>
    moved.some(Boolean) &&
    draft.edit(
      slides.flatMap(({ keys }, way) =>
        keys.map(([key, now]) => /** @type {Edit} */ ({ set: [key, now + moved[way]] })),
      ),
    );
  const at = (/** @type {PointerEvent} */ event) =>
    new DOMPoint(event.clientX, event.clientY).matrixTransform(layer.getScreenCTM()?.inverse());
  outline.addEventListener("pointerdown", (down) => {
    const [from, before, ended] = [at(down), moved, new AbortController()];
    outline.setPointerCapture(down.pointerId);
    outline.addEventListener(
      "pointermove",
      (event) => preview([before[0] + at(event).x - from.x, before[1] + at(event).y - from.y]),
      ended,
    );
    outline.addEventListener(
      "lostpointercapture",
      () => {
        ended.abort();
        put();
      },
      ended,
    );
  });
  outline.addEventListener("keydown", (event) => {
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    preview(moved.map((by, way) => by + ARROWS[event.key][way]));
    put();
  });
  outline.addEventListener("focus", () => choose(piece.table));
  layer.append(outline);
}

/** @param {Draft} draft @param {Force} force */
function army(draft, { side, kinds }) {
  const fielded = kinds.filter(([key]) => draft.params.has(key));
  const others = kinds.filter((kind) => !fielded.includes(kind));
  return h(
    "section",
    { class: "card army", "aria-label": `${side} forces` },
    h("h2", {}, `${side} forces`),
    fielded.map(([key, label]) => field(draft, key, { label })),
    others.length > 0 &&
      adder(
        "Add a unit",
        others.map(([key, name]) => [name, () => draft.edit([{ set: [key, 1] }])]),
      ),
  );
}

/** @param {Draft} draft @returns {Panel} */
export function board(draft) {
  const [tools, map, chosen, armies, trouble] = [
    h("div"),
    h("div", { class: "board" }),
    h("div"),
    h("div", { class: "pair" }),
    h("p", { class: "mistake" }),
  ];
  let [drawnFor, armiesFor, picked, latest] = [
    NaN,
    "",
    /** @type {string | null} */ (null),
    /** @type {Board | null} */ (null),
  ];
  const hexes = hexEditor(draft, draw);

  /** @param {string | null} table */
  function choose(table) {
    picked = table;
    const keys = [...draft.params.keys()].filter(
      (key) => key.startsWith(`${table}.`) && draft.params.get(key)?.kind !== "text",
    );
    const isOwn = draft.view.own.includes(`${table}.kind`);
    const remove = () => draft.edit([isOwn ? { remove: String(table) } : { set: [`${table}.present`, false] }]);
    fill(
      chosen,
      keys.length > 0 &&
        h(
          "section",
          { class: "card" },
          keys.map((key) => field(draft, key)),
          draft.value(`${table}.present`) === undefined && button("Take it off the table", remove),
        ),
    );
  }
  function draw() {
    if (!latest) return;
    const [{ grid, pieces, spares, forces }, { drawn, layer }] = [latest.tabletop, layered(latest.screen)];
    const active = document.activeElement?.getAttribute("data-name");
    const add = (/** @type {Spare} */ { table, values }) => {
      let nth = 2;
      while (draft.keys(`${table}_${nth}`).length) nth++;
      draft.edit(setting((picked = `${table}_${nth}`), Object.fromEntries(values)));
    };
    const hint = h("span", { class: "hint" }, "Drag terrain and starting places. Click terrain to size it.");
    fill(
      tools,
      grid
        ? hexes(grid, layer)
        : h(
            "div",
            { class: "row tools" },
            adder(
              "Add terrain",
              spares.map((spare) => [spare.name, () => add(spare)]),
            ),
            hint,
          ),
    );
    // A thin piece such as a wall must lie on top, or it could not be taken hold of.
    [...pieces].sort((a, b) => thickness(b) - thickness(a)).forEach((piece) => draggable(draft, piece, layer, choose));
    fill(map, drawn);
    const keys = JSON.stringify(forces.flatMap(({ kinds }) => kinds.map(([key]) => draft.params.has(key))));
    if (keys !== armiesFor)
      fill(
        armies,
        forces.map((force) => army(draft, force)),
      );
    armiesFor = keys;
    if (!chosen.contains(document.activeElement)) choose(picked);
    const named = /** @type {HTMLElement[]} */ ([...element.querySelectorAll("[data-name]")]);
    named.find((other) => other.dataset.name === active)?.focus({ preventScroll: true });
  }
  async function update() {
    refresh(element);
    const rules = draft.standing.rules;
    if (rules === drawnFor) return;
    drawnFor = rules;
    try {
      const found = /** @type {Board} */ (await draft.call("board"));
      if (rules !== drawnFor) return;
      [latest, trouble.textContent] = [found, ""];
      draw();
    } catch (failure) {
      if (rules === drawnFor)
        trouble.textContent = `${reason(failure)}${latest ? " The map is drawn as it last stood." : ""}`;
    }
  }
  const element = h("div", {}, tools, trouble, map, chosen, armies);
  return { element, update };
}
