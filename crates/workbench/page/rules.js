// The Rules tab: the printed tables, and every other number, to be changed where they stand.

import { button, h, select } from "./dom.js";
import { field, heading } from "./fields.js";
import { forms } from "./forms.js";
import { grouped } from "./lists.js";

/** These have tabs of their own. */
const ELSEWHERE = ["counters", "events", "modifiers", "arrivals", "scoring", "map"];

/** @param {import("./draft.js").Draft} draft @returns {Panel} */
export function rules(draft) {
  const search = h("input", {
    type: "search",
    placeholder: "Search the rules",
    "aria-label": "Search the rules",
    oninput: () => update(),
  });
  const filter = select(
    [
      ["", "All rules"],
      ["edited", "What I have changed"],
      ["assumed", "Assumed numbers"],
      ["article", "The article’s numbers"],
    ],
    {
      "aria-label": "Show",
      onchange: () => update(),
    },
  );
  /** @param {string} key */
  const isRule = (key) =>
    ![...ELSEWHERE, ...(draft.view.rules?.sides ?? []).map((side) => side.key)].includes(key.split(".")[0]);
  const edited = () => [...draft.params.values()].filter((param) => param.source === "edited");
  const found = () => {
    const wanted = search.value.toLowerCase().split(/\s+/).filter(Boolean);
    if (wanted.length === 0 && !filter.value) return null;
    /** @param {Param} param */
    const matches = (param) =>
      wanted.every((word) => `${param.about} ${param.key} ${heading(draft, param.key)}`.toLowerCase().includes(word));
    /** @param {Param} param */
    const passes = ({ source, printed, key }) =>
      [source, ""].includes(filter.value) ||
      (filter.value === "edited" && printed === null && draft.view.own.includes(key));
    return [...draft.params.values()].filter((param) => matches(param) && passes(param)).map(({ key }) => key);
  };

  /** @param {string[]} keys */
  const markAll = (keys) =>
    draft.marking &&
    button(
      "Mark all",
      () => {
        keys
          .filter((key) => draft.params.get(key)?.kind === "number" && draft.value(key) !== 0)
          .forEach((key) => draft.marks.add(key));
        draft.redraw();
      },
      { class: "quiet" },
    );

  /** @param {PrintedTable} table */
  const printed = ({ title, columns, rows }) => {
    const keys = rows
      .flat()
      .map(([, key]) => key)
      .filter(Boolean);
    /** @param {[string, string]} cell @param {number} column */
    const cell = ([text, key], column) =>
      key
        ? h("td", {}, field(draft, key, { compact: true }))
        : column
          ? h("td", {}, text)
          : h("th", { scope: "row" }, text);
    const grid = () =>
      h(
        "table",
        { class: "grid" },
        h(
          "thead",
          {},
          h(
            "tr",
            {},
            columns.map((name) => h("th", { scope: "col" }, name)),
          ),
        ),
        h(
          "tbody",
          {},
          rows.map((row) => h("tr", {}, row.map(cell))),
        ),
      );
    return h(
      "section",
      { class: "card" },
      h("header", {}, h("h2", {}, title), markAll(keys)),
      columns.length > 2 ? grid() : keys.map((key) => field(draft, key)),
    );
  };

  const tables = () =>
    (draft.view.rules?.tables ?? []).filter(({ rows }) => rows.flat().some(([, key]) => key && isRule(key)));
  const body = forms(
    draft,
    () => {
      const keys = found();
      if (keys)
        return h(
          "section",
          { class: "card" },
          keys.length ? keys.map((key) => field(draft, key)) : h("p", { class: "empty" }, "Nothing matches."),
        );
      const placed = new Set(tables().flatMap(({ rows }) => rows.flat().map(([, key]) => key)));
      const rest = [...draft.params.keys()].filter((key) => isRule(key) && !placed.has(key));
      const groups = grouped(rest, (key) => heading(draft, key));
      return [
        tables().map(printed),
        groups.map(([name, keys]) =>
          h(
            "details",
            { class: "card group" },
            h("summary", {}, name),
            keys.map((key) => field(draft, key)),
          ),
        ),
      ];
    },
    () => [found(), draft.marking, tables().map(({ rows }) => rows.length)],
  );

  const resetAll = button("", () => draft.edit(edited().map(({ key, printed }) => ({ reset: [key, printed ?? 0] }))));
  function update() {
    resetAll.textContent = `Reset ${edited().length === 1 ? "the 1 change" : `all ${edited().length} changes`}`;
    resetAll.hidden = edited().length === 0;
    body.update();
  }
  const key = h(
    "p",
    { class: "hint" },
    "† is our guess, where the article gives no number. The arrow keys step a number, and a chance may be typed as dice, such as 5+ or 1 in 6.",
  );
  return {
    element: h("div", {}, h("div", { class: "row tools" }, search, filter, resetAll), key, body.element),
    update,
  };
}
