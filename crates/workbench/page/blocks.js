// Drawing the forms that the server describes.

import { answersTo } from "./dialog.js";
import { adder, button, fill, h, hint, option, row, select } from "./dom.js";
import { field } from "./fields.js";
import { tellFailure } from "./notices.js";
import { call } from "./server.js";
import { typed } from "./typing.js";

/** @import { Draft } from "./draft.js" */
/** @template {Block["block"]} Kind @typedef {Extract<Block, { block: Kind }>} BlockOf */

/** @param {Draft} draft @param {Addition} addition */
async function askAndAdd(draft, addition) {
  await draft.settled();
  const dialog = await call("dialog", { draft: draft.name, addition });
  // A double click asks twice.
  if (document.querySelector("dialog")) return;
  const answers = await answersTo(dialog);
  if (answers) draft.edit([{ add: { addition, answers } }]);
}

/** @param {Draft} draft @param {Action} action */
const perform = (draft, { effect }) =>
  "edits" in effect ? draft.edit(effect.edits) : askAndAdd(draft, effect.dialog).catch(tellFailure);

/** @param {Draft} draft @param {Action} action @param {Record<string, unknown>} [settings] */
export const actionButton = (draft, action, settings) => button(action.label, () => perform(draft, action), settings);

/** @param {Draft} draft @param {Menu} menu */
function menu(draft, { label, actions }) {
  const choices = actions.map((action) => ({ label: action.label, act: () => perform(draft, action) }));
  return actions.length > 0 && adder(label, choices);
}

/** @param {Draft} draft @param {BlockOf<"card">} card */
function card(draft, { title, subtitle, delete: deletion, blocks: content }) {
  const heading = title && h("h2", {}, title, subtitle && h("small", {}, subtitle));
  const remove = deletion && actionButton(draft, deletion, { class: "quiet", "aria-label": `Delete ${title}` });
  const header = remove ? h("header", {}, heading, remove) : heading;
  return h("section", { class: "card", "aria-label": title || null }, header, blocks(draft, content, true));
}

/** @param {Draft} draft @param {string[]} keys */
function markAll(draft, keys) {
  const mark = () => {
    for (const key of keys) {
      const param = draft.params.get(key);
      if (param?.control.kind === "number" && param.value !== 0) draft.marks.add(key);
    }
    draft.redraw();
  };
  return button("Mark all", mark, { class: "quiet" });
}

/** One of only names and values is a list of fields. @param {Draft} draft @param {BlockOf<"table">} table */
function printedTable(draft, { title, columns, rows }) {
  /** @param {TableCell} cell @param {number} column */
  const cell = (cell, column) => {
    if ("key" in cell) return h("td", {}, field(draft, cell.key, { compact: true }));
    return column === 0 ? h("th", { scope: "row" }, cell.text) : h("td", {}, cell.text);
  };
  const grid = () => {
    const head = columns.map((name) => h("th", { scope: "col" }, name));
    const body = rows.map((cells) => h("tr", {}, cells.map(cell)));
    return h("table", { class: "grid" }, h("thead", {}, h("tr", {}, head)), h("tbody", {}, body));
  };
  const keys = rows.flat().flatMap((cell) => ("key" in cell ? [cell.key] : []));
  const header = h("header", {}, h("h2", {}, title), draft.marking && markAll(draft, keys));
  return h("section", { class: "card" }, header, columns.length > 2 ? grid() : keys.map((key) => field(draft, key)));
}

/** @param {Draft} draft @param {BlockOf<"row">} block */
function tableRow(draft, { table, label, edge, blocks: content, menu: additions, delete: deletion }) {
  const totals = h("input", {
    class: "totals",
    value: label,
    "aria-label": `Totals of the row ${label}`,
    pattern: "[^.]+",
  });
  typed(totals, async (text) => {
    const to = text.trim();
    if (to === label || !totals.reportValidity()) return;
    const made = await draft.edit([{ relabel: { table, from: label, to } }]);
    if (!made) totals.value = label;
  });
  const actions = row(menu(draft, additions), actionButton(draft, deletion, { class: "quiet" }));
  const fields = h("div", {}, draft.marking && edge && field(draft, edge), blocks(draft, content, true), actions);
  return h("div", { class: "table-row" }, totals, fields);
}

/** @param {Draft} draft @param {BlockOf<"policies">} block */
function policyChoice(draft, { side, noun, playing }) {
  const list = select([], { "aria-label": `Ready-made ${noun}` });
  const gist = hint("");
  /** @param {Policy[]} policies */
  const offer = (policies) => {
    fill(
      list,
      policies.map(({ name, title }) => option({ value: name, label: title })),
    );
    if (policies.some(({ name }) => name === playing)) list.value = playing;
    list.addEventListener("change", () => (gist.textContent = policies[list.selectedIndex].about));
  };
  call("policies", { draft: draft.name, side }).then(offer, () => {});
  const start = () => list.value && draft.edit([{ startFrom: { side, policy: list.value } }]);
  return [row(list, button(`Start from this ${noun}`, start)), gist];
}

/** @param {Draft} draft @param {Block} block @param {boolean} inCard @returns {Child} */
function draw(draft, block, inCard) {
  switch (block.block) {
    case "paragraph":
      return h("p", {}, block.text);
    case "hint":
      return hint(block.text);
    case "field":
      return field(draft, block.key, { label: block.label });
    case "card":
      return card(draft, block);
    case "group": {
      const settings = { class: inCard ? "group" : "card group", open: block.open };
      return h("details", settings, h("summary", {}, block.title), blocks(draft, block.blocks, true));
    }
    case "table":
      return printedTable(draft, block);
    case "row":
      return tableRow(draft, block);
    case "button":
      return actionButton(draft, block.action);
    case "tools":
      return h(
        "div",
        { class: "row tools" },
        block.actions.map((action) => actionButton(draft, action)),
      );
    case "menu":
      return menu(draft, block.menu);
    case "policies":
      return policyChoice(draft, block);
    default:
      return /** @satisfies {never} */ (block);
  }
}

/** @param {Draft} draft @param {Block[]} all @returns {Child[]} */
export const blocks = (draft, all, inCard = false) => all.map((block) => draw(draft, block, inCard));
