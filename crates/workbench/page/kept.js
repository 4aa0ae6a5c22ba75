// Lists whose elements outlast a change, so that no control is rebuilt while it is in use.

/**
 * Gives the way to make `parent` show a list. An item keeps its element for as long as its id is in the list.
 * @template Item
 * @param {Element} parent @param {(item: Item) => string} idOf @param {(item: Item) => Shown<Item>} make
 * @returns {(items: Item[]) => void}
 */
export function keptList(parent, idOf, make) {
  /** @type {Map<string, Shown<Item>>} */
  let shown = new Map();
  return (items) => {
    const old = shown;
    shown = new Map();
    for (const item of items) {
      let id = idOf(item);
      while (shown.has(id)) id += "+";
      const part = old.get(id) ?? make(item);
      shown.set(id, part);
      part.show(item);
    }
    for (const [id, { element }] of old) if (!shown.has(id)) element.remove();
    let next = parent.firstChild;
    for (const { element } of shown.values()) {
      // Moving an element takes its focus away, so the others are moved round that one.
      const staysPut = element === next || (element.parentNode === parent && element.contains(document.activeElement));
      if (staysPut) next = element.nextSibling;
      else parent.insertBefore(element, next);
    }
  };
}
