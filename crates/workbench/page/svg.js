// The server's drawings, and the shapes that the page lays over them.

/** @param {string} svg */
export function picture(svg) {
  const drawn = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  return document.importNode(drawn, true);
}

/** @param {string} tag @param {Record<string, string | number>} attributes */
export function shape(tag, attributes) {
  const element = /** @type {SVGGraphicsElement} */ (document.createElementNS("http://www.w3.org/2000/svg", tag));
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/** @param {Point[]} corners */
export const points = (corners) => corners.map(({ x, y }) => `${x},${y}`).join(" ");

/** The drawn board, and a layer over it that is measured in the board's own units. @param {Drawing} drawing */
export function layered({ svg, transform }) {
  const drawn = picture(svg);
  const layer = shape("g", { class: "layer", transform: transform ?? "" });
  drawn.append(layer);
  drawn.setAttribute("role", "group");
  return { drawn, layer };
}

/** The step that each arrow key makes on a board. @type {Partial<Record<string, Point>>} */
export const ARROWS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
