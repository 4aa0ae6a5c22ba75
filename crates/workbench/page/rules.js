// The Rules tab: the printed tables and every other number, or those that a search finds.

import { button, h, hint, selectFrom } from "./dom.js";
import { formPanel } from "./form-panel.js";

/** @import { Draft } from "./draft.js" */

const KEY =
  "† is our guess, where the article gives no number. The arrow keys step a number, and a chance may be typed as dice, such as 5+ or 1 in 6.";

/** @param {Draft} draft @returns {Panel} */
export function rules(draft) {
  const search = h("input", {
    type: "search",
    placeholder: "Search the rules",
    "aria-label": "Search the rules",
    oninput: () => update(),
  });
  const filter = selectFrom(
    { all: "All rules", edited: "What I have changed", assumed: "Assumed numbers", article: "The article’s numbers" },
    { "aria-label": "Show", onchange: () => update() },
  );
  /** @param {Param} param */
  const passesFilter = ({ source, printed, own }) => {
    const isAdded = own && printed === null;
    return filter.value === "all" || filter.value === source || (filter.value === "edited" && isAdded);
  };
  const body = formPanel(draft, (forms) => {
    const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
    if (words.length === 0 && filter.value === "all") return forms.rules;
    /** @param {Param} param */
    const hasWords = ({ about, key, heading }) =>
      words.every((word) => `${about} ${key} ${heading}`.toLowerCase().includes(word));
    const found = [...draft.params.values()].filter((param) => hasWords(param) && passesFilter(param));
    /** @type {Block[]} */
    const blocks = found.map(({ key }) => ({ block: "field", key, label: null }));
    if (blocks.length === 0) blocks.push({ block: "hint", text: "Nothing matches." });
    return [{ block: "card", title: "", subtitle: "", delete: null, blocks }];
  });

  const edited = () => [...draft.params.values()].filter((param) => param.source === "edited");
  const resetAll = button("", () =>
    draft.edit(edited().map(({ key, printed }) => ({ reset: { key, printed: printed ?? 0 } }))),
  );
  function update() {
    const count = edited().length;
    resetAll.textContent = count === 1 ? "Reset the 1 change" : `Reset all ${count} changes`;
    resetAll.hidden = count === 0;
    body.update();
  }
  const tools = h("div", { class: "row tools" }, search, filter, resetAll);
  return { element: h("div", {}, tools, hint(KEY), body.element), update };
}
