// A board of hexes: painting them, naming them, and laying a route through them.

import { button, h, say } from "./dom.js";
import { keptList } from "./kept.js";
import { ticket } from "./server.js";
import { ARROWS, points, setAttributes, shape } from "./svg.js";

/** @import { Draft } from "./draft.js" */
/** With neither a `letter` nor a `region`, it lays the route. @typedef {{ id: string, label: string, letter?: string, region?: Region }} Tool */

/** @type {Tool} */
const ROUTE = { id: "", label: "Lay a route" };

/** @param {Point[]} corners @returns {Point} */
const middle = (corners) => ({
  x: corners.reduce((sum, { x }) => sum + x, 0) / corners.length,
  y: corners.reduce((sum, { y }) => sum + y, 0) / corners.length,
});

/** The points of a line through the middles of the hexes named. @param {Grid} grid @param {string[]} names */
export function routeThrough(grid, names) {
  // The first comes twice, so that a route of one hex is still drawn, as a dot.
  const hexes = [...names.slice(0, 1), ...names].flatMap((name) => grid.hexes.find((hex) => hex.name === name) ?? []);
  return points(hexes.map((hex) => middle(hex.outline)));
}

export class HexEditor {
  tools = h("div", { class: "row tools", hidden: true });
  #tool = ROUTE;
  /** The hexes of the route that is being laid. @type {Hex[]} */
  #route = [];
  /** What has been painted since the button went down. @type {{ gesture: string, hexes: string[] } | null} */
  #stroke = null;
  /** The one hex that the Tab key stops at. */
  #focused = "";
  /** @type {Hex[]} */
  #hexes = [];
  #outlines = shape("g", {});
  #line = shape("polyline", { class: "route" });
  #showHexes = keptList(
    this.#outlines,
    (/** @type {Hex} */ hex) => hex.name,
    (hex) => this.#outline(hex),
  );
  #showTools = keptList(
    this.tools,
    (/** @type {Tool} */ tool) => tool.id,
    (tool) => this.#toolButton(tool),
  );
  #draft;
  #redraw;

  /** @param {Draft} draft @param {SVGGraphicsElement} layer @param {() => void} redraw */
  constructor(draft, layer, redraw) {
    this.#draft = draft;
    this.#redraw = redraw;
    layer.append(this.#outlines, this.#line);
    addEventListener("pointerup", () => (this.#stroke = null));
  }

  /** Gives any help that takes the place of the board's own. @param {Grid} grid */
  show(grid) {
    const brushes = grid.brushes.map(({ letter, label }) => ({ id: letter, label, letter }));
    const regions = grid.regions.map((region) => ({ id: region.key, label: region.title, region }));
    const tools = [ROUTE, ...brushes, ...regions];
    this.#tool = tools.find(({ id }) => id === this.#tool.id) ?? ROUTE;
    this.#hexes = grid.hexes;
    this.#focused ||= grid.hexes[0].name;
    this.tools.hidden = false;
    this.#showTools(tools);
    this.#showHexes(grid.hexes);
    const isLaying = this.#route.length > 0;
    const route = isLaying ? this.#route.map(({ name }) => name) : grid.route;
    this.#line.setAttribute("points", routeThrough(grid, route));
    if (this.#tool.region) return "Click a hex to make it a part of this place, or to take it out.";
    if (this.#tool.letter) return "Click or drag over the hexes to paint them.";
    return isLaying ? grid.routeHint : null;
  }

  /** @param {Tool} tool @returns {Shown<Tool>} */
  #toolButton(tool) {
    const element = button("", () => {
      this.#tool = tool;
      this.#route = [];
      this.#redraw();
    });
    const show = (/** @type {Tool} */ { id, label }) => {
      say(element, label);
      element.setAttribute("aria-pressed", String(id === this.#tool.id));
    };
    return { element, show };
  }

  /** @param {Hex} hex @returns {Shown<Hex>} */
  #outline(hex) {
    const element = shape("polygon", { role: "button", "data-name": hex.name });
    element.addEventListener("pointerdown", () => this.#use(hex));
    element.addEventListener("pointerenter", (event) => this.#stroke && event.buttons && this.#use(hex));
    element.addEventListener("keydown", (event) => this.#onKey(event, hex));
    const show = (/** @type {Hex} */ now) => {
      hex = now;
      setAttributes(element, {
        points: points(hex.outline),
        "aria-label": `${hex.name}, ${hex.about}`,
        tabindex: hex.name === this.#focused ? 0 : -1,
        class: this.#isLit(hex) ? "open" : "",
      });
    };
    return { element, show };
  }

  /** @param {KeyboardEvent} event @param {Hex} hex */
  #onKey(event, hex) {
    const step = ARROWS[event.key];
    if (!step && !["Enter", " "].includes(event.key)) return;
    event.preventDefault();
    if (step) {
      const next = this.#hexes.find(({ row, column }) => row === hex.row + step.y && column === hex.column + step.x);
      this.#focused = next?.name ?? hex.name;
    } else this.#use(hex);
    this.#stroke = null;
    this.#redraw();
    for (const other of this.#outlines.querySelectorAll("polygon")) if (other.tabIndex === 0) other.focus();
  }

  /** @param {Hex} hex */
  #isLit(hex) {
    const { letter, region } = this.#tool;
    if (letter) return this.#stroke?.hexes.includes(hex.name) ?? false;
    if (region) return region.hexes.includes(hex.name);
    const last = this.#route.at(-1);
    return last ? last.next.includes(hex.name) : hex.begins;
  }

  /** @param {Hex} hex */
  #use(hex) {
    const { letter, region } = this.#tool;
    this.#focused = hex.name;
    if (letter) this.#paint(hex, letter);
    else if (region) this.#toggle(hex, region);
    else this.#lay(hex);
    this.#redraw();
  }

  /** @param {Hex} hex @param {string} brush */
  #paint(hex, brush) {
    this.#stroke ??= { gesture: ticket(), hexes: [] };
    const { gesture, hexes } = this.#stroke;
    if (hexes.includes(hex.name)) return;
    hexes.push(hex.name);
    this.#draft.edit([{ paint: { brush, hexes: [...hexes] } }], gesture);
  }

  /** It keeps its last hex, since it cannot do without one. @param {Hex} hex @param {Region} region */
  #toggle({ name }, region) {
    const others = region.hexes.filter((other) => other !== name);
    if (others.length === 0) return;
    // The next click may come before the next board.
    region.hexes = others.length < region.hexes.length ? others : [...others, name];
    this.#draft.edit([{ set: { key: region.key, value: region.hexes.join(" ") } }]);
  }

  /** @param {Hex} hex */
  #lay(hex) {
    if (hex.name === this.#route.at(-1)?.name) this.#route.pop();
    else if (this.#isLit(hex)) this.#route.push(hex);
    else return;
    if (!hex.ends) return;
    this.#draft.edit([{ route: { hexes: this.#route.map(({ name }) => name) } }]);
    this.#route = [];
  }
}
