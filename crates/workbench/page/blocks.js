// Drawing the forms that the server describes. Each block is made once, and then kept up to date.

import { actionButton } from "./actions.js";
import { button, h, say } from "./dom.js";
import { field } from "./fields.js";
import { keptList } from "./kept.js";
import { growing } from "./text-editor.js";
import { typed } from "./typing.js";

/** @import { Draft } from "./draft.js" */
/** @template {Block["block"]} Kind @typedef {Extract<Block, { block: Kind }>} BlockOf */

/** @param {string} kind @returns {Shown<{ text: string }>} */
function paragraph(kind) {
  const element = h("p", { class: kind });
  return { element, show: ({ text }) => say(element, text) };
}

/** @param {Draft} draft @returns {Shown<BlockOf<"words">>} */
function words(draft) {
  let key = "";
  const box = h("textarea", { rows: 1, "data-part": "box" });
  const write = typed(box, (text, gesture) => draft.edit([{ words: { key, text } }], gesture));
  const { element: writing, fit } = growing(box);
  const name = h("span", { class: "name" });
  const mistake = h("p", { class: "mistake", role: "alert" });
  const editor = h("span", { class: "writing prose" }, writing);
  const element = h("div", { class: "field" }, name, editor, h("span", { class: "aside" }), mistake);
  return {
    element,
    show(block) {
      key = element.dataset.key = block.key;
      say(name, block.label);
      box.setAttribute("aria-label", block.label);
      box.placeholder = block.usual;
      if (!draft.busy) write(block.text);
      fit();
      say(mistake, draft.mistakeAt(key));
      element.classList.toggle("wrong", draft.mistakeAt(key) !== "");
    },
  };
}

/** @param {Draft} draft @returns {Shown<BlockOf<"card">>} */
function card(draft) {
  const title = h("span");
  const subtitle = h("small");
  const remove = actionButton(draft, { class: "quiet" });
  const header = h("header", {}, h("h2", {}, title, subtitle), remove.element);
  const content = blockList(draft);
  const element = h("section", { class: "card" }, header, content.element);
  return {
    element,
    show(block) {
      header.hidden = !block.title;
      say(title, block.title);
      say(subtitle, block.subtitle);
      element.setAttribute("aria-label", block.title);
      remove.show(block.delete);
      remove.element.setAttribute("aria-label", `${block.delete?.label}: ${block.title}`);
      content.show(block.blocks);
    },
  };
}

/** @param {Draft} draft @param {boolean} open @returns {Shown<BlockOf<"group">>} */
function group(draft, open) {
  const summary = h("summary");
  const content = blockList(draft);
  const element = h("details", { class: "group", open }, summary, content.element);
  let wasWrong = false;
  return {
    element,
    show(block) {
      say(summary, block.title);
      content.show(block.blocks);
      // A mistake is never folded away.
      const isWrong = element.querySelector(".wrong") !== null;
      if (isWrong && !wasWrong) element.open = true;
      wasWrong = isWrong;
    },
  };
}

/** @param {Draft} draft @param {string[]} keys */
function markAll(draft, keys) {
  for (const key of keys) {
    const param = draft.params.get(key);
    if (param?.control.kind === "number" && param.value !== 0) draft.marks.add(key);
  }
  draft.redraw();
}

/** @param {Draft} draft @param {TableCell} first @returns {Shown<TableCell>} */
function tableCell(draft, first) {
  if ("text" in first) {
    const element = h("td");
    return { element, show: (cell) => "text" in cell && say(element, cell.text) };
  }
  const inner = field(draft, true);
  return { element: h("td", {}, inner.element), show: () => inner.show({ key: first.key, label: null }) };
}

/** One of only names and values is a list of fields. @param {Draft} draft @returns {Shown<BlockOf<"table">>} */
function printedTable(draft) {
  /** @type {string[]} */
  let keys = [];
  const title = h("h2");
  const mark = button("Mark all", () => markAll(draft, keys), { class: "quiet" });
  const head = h("tr");
  const body = h("tbody");
  const grid = h("table", { class: "grid" }, h("thead", {}, head), body);
  const list = blockList(draft);
  /** @param {TableCell} cell */
  const idOf = (cell) => ("key" in cell ? cell.key : "");
  const showColumns = keptList(
    head,
    (/** @type {string} */ name) => name,
    (name) => ({ element: h("th", { scope: "col" }, name), show() {} }),
  );
  const showRows = keptList(
    body,
    (/** @type {TableCell[]} */ cells) => cells.map(idOf).join(),
    () => {
      const element = h("tr");
      return { element, show: keptList(element, idOf, (cell) => tableCell(draft, cell)) };
    },
  );
  return {
    element: h("section", { class: "card" }, h("header", {}, title, mark), grid, list.element),
    show({ title: words, columns, rows }) {
      keys = rows.flat().map(idOf).filter(Boolean);
      say(title, words);
      mark.hidden = !draft.marking;
      grid.hidden = columns.length <= 2;
      showColumns(columns);
      showRows(grid.hidden ? [] : rows);
      list.show(grid.hidden ? keys.map((key) => ({ block: "field", key, label: null })) : []);
    },
  };
}

/** @param {Draft} draft @param {BlockOf<"row">} first @returns {Shown<BlockOf<"row">>} */
function tableRow(draft, first) {
  let latest = first;
  const box = h("input", { class: "totals", "data-part": "box", autocomplete: "off" });
  /** @param {string} to */
  const relabel = (to) => draft.edit([{ relabel: { table: latest.table, from: latest.label, to } }]);
  const write = typed(box, relabel, { whenDone: true });
  // Its keys change with its label, and its controls must not.
  const content = blockList(draft, (key) => key.replace(`${latest.table}.${latest.label}`, ""));
  return {
    element: h("div", { class: "table-row" }, box, content.element),
    show(block) {
      latest = block;
      box.setAttribute("aria-label", `${block.about} ${block.label}`);
      if (!draft.busy) write(block.label);
      /** @type {Block[]} */
      const edge = draft.marking && block.edge ? [{ block: "field", key: block.edge, label: null }] : [];
      content.show([...edge, ...block.blocks]);
    },
  };
}

/** @param {Draft} draft @returns {Shown<BlockOf<"choice">>} */
function choice(draft) {
  const name = h("span", { class: "name" });
  const change = actionButton(draft, { class: "chosen" });
  return {
    element: h("div", { class: "field" }, name, change.element),
    show(block) {
      say(name, block.label);
      change.show(block.change);
      say(change.element, block.now);
      change.element.setAttribute("aria-label", `${block.label}: ${block.now}`);
    },
  };
}

/** @param {Draft} draft @returns {Shown<{ actions: Action[] }>} */
export function buttons(draft) {
  const element = h("div", { class: "row buttons" });
  const show = keptList(
    element,
    (/** @type {Action} */ action) => action.label,
    () => actionButton(draft),
  );
  return { element, show: ({ actions }) => show(actions) };
}

/** @param {Draft} draft @param {Block} block */
function partFor(draft, block) {
  switch (block.block) {
    case "paragraph":
    case "hint":
    case "printed":
      return paragraph(block.block);
    case "field":
      return field(draft, false);
    case "words":
      return words(draft);
    case "card":
      return card(draft);
    case "group":
      return group(draft, block.open);
    case "table":
      return printedTable(draft);
    case "row":
      return tableRow(draft, block);
    case "choice":
      return choice(draft);
    case "buttons":
      return buttons(draft);
  }
}

/**
 * @param {Draft} draft @param {(key: string) => string} [shortened] The part of a key that tells its field from the others.
 * @returns {Shown<Block[], HTMLElement>}
 */
export function blockList(draft, shortened = (key) => key) {
  const element = h("div", { class: "blocks" });
  /** @param {Block} block */
  const idOf = (block) => {
    if ("key" in block) return `${block.block} ${shortened(block.key)}`;
    if ("id" in block) return `${block.block} ${block.id}`;
    return block.block === "table" ? block.title : block.block;
  };
  // A part is shown only blocks of its own kind, since the kind is in its id.
  const make = (/** @type {Block} */ block) => /** @type {Shown<Block>} */ (partFor(draft, block));
  return { element, show: keptList(element, idOf, make) };
}

/** @type {Block[]} */
const HIDDEN = [{ block: "hint", text: "The file has a mistake that hides the rest. Mend it, or undo." }];

/** @param {Draft} draft @param {(forms: Forms) => Block[]} choose @returns {Panel} */
export function formPanel(draft, choose) {
  const { element, show } = blockList(draft);
  return { element, update: () => show(draft.view.forms ? choose(draft.view.forms) : HIDDEN) };
}
