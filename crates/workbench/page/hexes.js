// A board of hexes: painting them, and laying a route through them.

import { button, h, hint } from "./dom.js";
import { ticket } from "./server.js";
import { ARROWS, points, shape } from "./svg.js";

/** @import { Draft } from "./draft.js" */

/** @param {Point[]} corners @returns {Point} */
const middle = (corners) => ({
  x: corners.reduce((sum, { x }) => sum + x, 0) / corners.length,
  y: corners.reduce((sum, { y }) => sum + y, 0) / corners.length,
});

/** A line through the middles of the hexes named. @param {Grid} grid @param {string[]} names */
export function routeLine(grid, names) {
  // The first comes twice, so that a route of one hex is still drawn, as a dot.
  const hexes = [...names.slice(0, 1), ...names].flatMap((name) => grid.hexes.find((hex) => hex.name === name) ?? []);
  return shape("polyline", { class: "route", points: points(hexes.map((hex) => middle(hex.outline))) });
}

/** It keeps its tool, and any route that is half laid, from one drawing of the board to the next. */
export class HexEditor {
  /** With none, a click lays the route. @type {string | null} */
  #brush = null;
  /** The hexes of the route that is being laid. @type {Hex[]} */
  #route = [];
  /** What has been painted since the button went down. @type {{ gesture: string, hexes: string[] } | null} */
  #stroke = null;
  /** The one hex that the Tab key stops at. */
  #focused = "";
  #draft;
  #redraw;

  /** @param {Draft} draft @param {() => void} redraw */
  constructor(draft, redraw) {
    this.#draft = draft;
    this.#redraw = redraw;
    addEventListener("pointerup", () => (this.#stroke = null));
  }

  /** Lays the hexes over the board, and gives the tools. @param {Grid} grid @param {string} help @param {SVGGraphicsElement} layer */
  draw(grid, help, layer) {
    this.#focused ||= grid.hexes[0].name;
    layer.append(...grid.hexes.map((hex) => this.#outline(grid, hex, layer)));
    const isLaying = this.#route.length > 0;
    layer.append(routeLine(grid, isLaying ? this.#route.map(({ name }) => name) : grid.route));
    const brushes = grid.brushes.map(({ letter, label }) => this.#tool(letter, label));
    const tools = [this.#tool(null, "Lay a route"), h("span", { class: "hint" }, "or paint"), brushes];
    const routeHelp = isLaying ? grid.routeHint : help;
    return [
      h("div", { class: "row tools" }, tools),
      hint(this.#brush === null ? routeHelp : "Click or drag over the hexes to paint them."),
    ];
  }

  /** @param {string | null} brush @param {string} label */
  #tool(brush, label) {
    const choose = () => {
      this.#brush = brush;
      this.#route = [];
      this.#redraw();
    };
    return button(label, choose, { "aria-pressed": String(this.#brush === brush), "data-name": `tool ${label}` });
  }

  /** @param {Grid} grid @param {Hex} hex @param {SVGGraphicsElement} layer */
  #outline(grid, hex, layer) {
    const outline = shape("polygon", {
      points: points(hex.outline),
      role: "button",
      "aria-label": `${hex.name}, ${hex.about}`,
      "data-name": hex.name,
      tabindex: hex.name === this.#focused ? 0 : -1,
      class: this.#brush === null && this.#mayEnter(hex) ? "open" : "",
    });
    outline.addEventListener("pointerdown", () => this.#use(hex));
    outline.addEventListener("pointerenter", (event) => this.#stroke && event.buttons && this.#use(hex));
    outline.addEventListener("keydown", (event) => {
      const step = ARROWS[event.key];
      if (!step && !["Enter", " "].includes(event.key)) return;
      event.preventDefault();
      if (step) {
        const next = grid.hexes.find(({ row, column }) => row === hex.row + step.y && column === hex.column + step.x);
        this.#focused = next?.name ?? this.#focused;
      } else this.#use(hex);
      this.#stroke = null;
      for (const other of layer.querySelectorAll("polygon")) {
        other.tabIndex = other.dataset.name === this.#focused ? 0 : -1;
        if (other.tabIndex === 0) other.focus();
      }
    });
    return outline;
  }

  /** @param {Hex} hex */
  #mayEnter(hex) {
    const last = this.#route.at(-1);
    return last ? last.next.includes(hex.name) : hex.begins;
  }

  /** @param {Hex} hex */
  #use(hex) {
    this.#focused = hex.name;
    if (this.#brush === null) this.#lay(hex);
    else this.#paint(hex, this.#brush);
  }

  /** @param {Hex} hex @param {string} brush */
  #paint(hex, brush) {
    this.#stroke ??= { gesture: ticket(), hexes: [] };
    const { gesture, hexes } = this.#stroke;
    if (hexes.includes(hex.name)) return;
    hexes.push(hex.name);
    this.#draft.edit([{ paint: { brush, hexes: [...hexes] } }], gesture);
  }

  /** @param {Hex} hex */
  #lay(hex) {
    if (hex.name === this.#route.at(-1)?.name) this.#route.pop();
    else if (this.#mayEnter(hex)) this.#route.push(hex);
    else return;
    if (hex.ends) {
      this.#draft.edit([{ route: { hexes: this.#route.map(({ name }) => name) } }]);
      this.#route = [];
    }
    this.#redraw();
  }
}
