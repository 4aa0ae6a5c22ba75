// The Rules tab: the printed tables and every other number, or those that a search finds.

import { actionButton } from "./actions.js";
import { formPanel } from "./blocks.js";
import { h, hint, selectFrom } from "./dom.js";

/** @import { Draft } from "./draft.js" */

const KEY =
  "† is our guess, where the article gives no number. The arrow keys step a number, and a chance may be typed as dice, such as 5+ or 1 in 6.";

/** So that "starting" finds "start". @param {string} word */
const stem = (word) => word.replace(/(.{3,}?)(ing|ed|es|e|s)$/, "$1");

/** @param {Draft} draft @returns {Panel} */
export function rules(draft) {
  const search = h("input", { type: "search", placeholder: "Search the rules", "aria-label": "Search the rules" });
  const filter = selectFrom(
    { all: "All rules", edited: "What I have changed", assumed: "Assumed numbers", article: "The article’s numbers" },
    { "aria-label": "Show" },
  );
  /** What has been listed stays until the search changes, even if an edit would take it off the list. @type {Set<string>} */
  const listed = new Set();
  /** @param {Param} param */
  const isWanted = ({ source, printed, own, about, key, heading }) => {
    const isAdded = own && printed === null;
    const passes = filter.value === "all" || filter.value === source || (filter.value === "edited" && isAdded);
    const words = search.value.toLowerCase().split(/\s+/).map(stem);
    return passes && words.every((word) => `${about} ${key} ${heading}`.toLowerCase().includes(word));
  };
  const body = formPanel(draft, (forms) => {
    if (!search.value.trim() && filter.value === "all") return forms.rules;
    const found = [...draft.params.values()].filter((param) => listed.has(param.key) || isWanted(param));
    for (const { key } of found) listed.add(key);
    /** @type {Block[]} */
    const blocks = found.map(({ key }) => ({ block: "field", key, label: null }));
    if (blocks.length === 0) blocks.push({ block: "hint", text: "Nothing matches." });
    return [{ block: "card", id: "found", title: "", subtitle: "", delete: null, blocks }];
  });

  const resetAll = actionButton(draft);
  function update() {
    resetAll.show(draft.view.forms?.resetAll);
    body.update();
  }
  const searchAgain = () => {
    listed.clear();
    update();
  };
  search.addEventListener("input", searchAgain);
  filter.addEventListener("change", searchAgain);
  const tools = h("div", { class: "row tools" }, search, filter, resetAll.element);
  return { element: h("div", {}, tools, hint(KEY), body.element), update };
}
