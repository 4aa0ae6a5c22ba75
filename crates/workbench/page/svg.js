// The server's drawings, and the shapes that the page lays over them.

/** @param {string} svg */
export function picture(svg) {
  const drawn = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  return document.importNode(drawn, true);
}

/** @param {Element} element @param {Record<string, string | number | undefined>} attributes */
export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value ?? 0));
}

/** @param {string} tag @param {Record<string, string | number>} attributes @param {Element[]} children */
export function shape(tag, attributes, ...children) {
  const element = /** @type {SVGGraphicsElement} */ (document.createElementNS("http://www.w3.org/2000/svg", tag));
  setAttributes(element, attributes);
  element.append(...children);
  return element;
}

/** @param {Point[]} corners */
export const points = (corners) => corners.map(({ x, y }) => `${x},${y}`).join(" ");

/** A place for one drawing after another, under a layer that stays and is measured in the board's own units. @returns {Stage} */
export function stage() {
  const ground = shape("g", {});
  const layer = shape("g", { class: "layer" });
  const element = shape("svg", {}, ground, layer);
  return {
    element,
    layer,
    show({ svg, transform }) {
      const drawn = picture(svg);
      for (const { name, value } of drawn.attributes) if (!name.startsWith("xmlns")) element.setAttribute(name, value);
      element.setAttribute("role", "group");
      ground.replaceChildren(...drawn.childNodes);
      layer.setAttribute("transform", transform ?? "");
    },
  };
}

/** The step that each arrow key makes on a board. @type {Partial<Record<string, Point>>} */
export const ARROWS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
