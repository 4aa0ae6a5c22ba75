// The House rules tab: counters, events and their tables, modifiers, arrivals and scoring.

import { adder, button, capital, confirmed, h, labelled, select, tell, typed, words } from "./dom.js";
import { field, parameters } from "./fields.js";
import { addNumber, christen, forms, setting } from "./forms.js";

/** @typedef {import("./draft.js").Draft} Draft */
/** @typedef {[string, () => unknown]} Action */

/** The settings that a rule has whether or not they are given, in the order that they are shown. */
const USUAL = /^(title|text|moment|start|turn|when|chance|for_each_\w+|who)$/;
const NEEDED = /^(moment|roll|side)$/;

/** @param {Draft} draft @param {string} table @param {boolean} [isRow] */
function fields(draft, table, isRow = false) {
  /** @param {string} key */
  const leaf = (key) => key.slice(table.length + 1);
  const declared = [...draft.params.keys()].filter((key) => key.startsWith(`${table}.`));
  const given = draft.keys(table);
  const keys = [
    ...new Set([...declared.filter((key) => given.includes(key) || (!isRow && USUAL.test(leaf(key)))), ...given]),
  ];
  return keys
    .filter((key) => !/^(rows\.|from$)/.test(leaf(key)))
    .map((key) => {
      const about = draft.params.get(key)?.about ?? words(leaf(key).replaceAll(".", " "));
      const knob = leaf(key).match(/^knobs\.(.*)/)?.[1];
      const label = about.replace(/^[^:]*: /, "") + (knob && about.includes(" ") ? ` (${knob})` : "");
      return field(draft, key, {
        label,
        removable: given.includes(key) && !NEEDED.test(leaf(key)) && (isRow || !USUAL.test(leaf(key))),
      });
    });
}

/** @param {Draft} draft @param {string} table @param {[string, Record<string, Value>][]} options @returns {Action[]} */
const additions = (draft, table, options) =>
  options
    .filter(([, values]) => draft.value(`${table}.${Object.keys(values)[0]}`) === undefined)
    .map(([name, values]) => [name, () => draft.edit(setting(table, values))]);

/** What an event or a row may do. @param {Draft} draft @returns {[string, Record<string, Value>][]} */
function effects(draft) {
  const offers = draft.view.outline?.offers;
  /** @type {(name: string) => [string, Record<string, Value>][]} */
  const counted = (name) => [
    [`Add to ${words(name)}`, { [`add.${name}`]: 1 }],
    [`Set ${words(name)}`, { [`set.${name}`]: 1 }],
  ];
  /** @type {[string, Record<string, Value>][]} */
  const own = (offers?.effects ?? []).map(([key, about, first]) => [capital(about), { [key]: first }]);
  return [
    ...own,
    ...draft.names("counters").flatMap(counted),
    [`How many ${offers?.nouns[1]} it falls on`, { how_many: 1 }],
  ];
}

/** @param {Draft} draft @param {string} table @param {string} kind @param {Child[]} content */
function card(draft, table, kind, ...content) {
  const title = String(draft.value(`${table}.title`) ?? words(table.split(".")[1]));
  const remove = button("Delete", () => draft.edit([{ remove: table }, ...answers(draft, table)]), {
    class: "quiet",
    "aria-label": `Delete ${title}`,
  });
  return h(
    "section",
    { class: "card", "aria-label": title },
    h("header", {}, h("h2", {}, title, h("small", {}, kind)), remove),
    content,
  );
}

/** An event takes the players' answers to its choice with it. @param {Draft} draft @param {string} table @returns {Edit[]} */
function answers(draft, table) {
  const asked = draft.value(`${table}.choice`) === undefined ? [] : (draft.view.rules?.sides ?? []);
  return asked.map(({ key }) => ({ remove: `${key}.when.${table.split(".")[1]}` }));
}

/** @param {Draft} draft @param {string} table */
function rows(draft, table) {
  const row = (/** @type {string} */ label) => {
    const key = `${table}.${label}`;
    const totals = h("input", {
      class: "totals",
      value: label,
      "aria-label": `Totals of the row ${label}`,
      pattern: "[^.]+",
    });
    typed(totals, async (text) => {
      if (text.trim() === label || !totals.reportValidity()) return;
      const isTaken = draft.names(table).includes(text.trim());
      if (isTaken) tell(`This table already has a row for ${text.trim()}.`);
      if (isTaken || !(await draft.edit([{ relabel: [table, label, text.trim()] }]))) totals.value = label;
    });
    const edge = draft.marking && draft.params.has(`${key}.from`) && field(draft, `${key}.from`);
    const more = additions(draft, key, [
      ...effects(draft),
      ["Whom it falls on", { who: "everyone" }],
      ["A chance", { chance: 50 }],
      ["Its name", { text: "" }],
    ]);
    const remove = button("Delete row", () => draft.edit([{ remove: key }]), { class: "quiet" });
    return h(
      "div",
      { class: "table-row" },
      totals,
      h("div", {}, edge, fields(draft, key, true), h("div", { class: "row" }, adder("Add to the row", more), remove)),
    );
  };
  const add = async () => {
    const totals = h("input", { required: true, pattern: "[^.]+", placeholder: "such as 7, 2-4 or 10+" });
    if (!(await confirmed("A new row", "Add", labelled("Its totals", totals)))) return;
    const label = totals.value.trim();
    if (draft.names(table).includes(label)) tell(`This table already has a row for ${label}.`);
    else draft.edit(setting(table, { [`${label}.text`]: "Nothing" }));
  };
  const labels = draft.names(table).sort((a, b) => parseInt(a) - parseInt(b));
  return labels.length > 0 && [labels.map(row), button("Add a row", add)];
}

/** @param {Draft} draft @param {string} table */
function event(draft, table) {
  const sides = draft.view.rules?.sides ?? [];
  /** @type {Record<string, Value>} */
  const choice = sides.length > 1 ? { choice: "Take it", side: sides[0].key } : { choice: "Take it" };
  const rolled = { roll: "2d6", "rows.2-6.text": "Nothing", "rows.7+.text": "Something" };
  const more = additions(draft, table, [
    ...effects(draft),
    ["A choice for the player", choice],
    ["A table to roll on", rolled],
    ["Words for print", { text: "" }],
  ]);
  more.push([
    "A number of my own",
    () => addNumber(draft, `${table}.knobs`, "A number for this event’s condition or formulas"),
  ]);
  const answer = sides
    .map(({ key }) => `${key}.when.${table.split(".")[1]}`)
    .filter((key) => draft.value(`${table}.choice`) !== undefined && draft.params.has(key));
  return card(
    draft,
    table,
    "event",
    fields(draft, table),
    answer.map((key) => field(draft, key, { label: "The player takes it when" })),
    rows(draft, `${table}.rows`),
    adder("Add to the event", more),
  );
}

/** A whole column of a printed table, where its keys differ in one part. @param {Draft} draft @returns {Choice[]} */
function columns(draft) {
  return (draft.view.rules?.tables ?? [])
    .filter((table) => table.columns.length > 2)
    .flatMap(({ title, columns, rows }) => {
      const choices = columns.flatMap((name, column) => {
        const keys = rows.map((row) => row[column][1].split(".")).filter((parts) => parts.length > 2);
        const [glob, ...others] = keys.map(([first, , ...rest]) => [first, "*", ...rest].join("."));
        return others.length > 0 && others.every((other) => other === glob)
          ? [/** @type {Choice} */ ([glob, `${name}, in every row`])]
          : [];
      });
      return choices.length ? [/** @type {Choice} */ ([title, choices])] : [];
    });
}

/** @param {Draft} draft @param {string} table @returns {Promise<Edit[]>} */
async function change(draft, table) {
  const players = (draft.view.rules?.sides ?? []).map(({ key }) => key);
  const open = (/** @type {Param} */ { key, kind }) =>
    kind !== "text" && !["counters", "modifiers", "scoring", ...players].includes(key.split(".")[0]);
  const [rule, how] = [
    select([...columns(draft), ...parameters(draft, open)]),
    select([
      ["add", "Add to it"],
      ["set", "Replace it"],
    ]),
  ];
  if (!(await confirmed("What does it change?", "Add", labelled("The rule", rule), labelled("How", how)))) return [];
  const param = draft.params.get(rule.value);
  const verb = param && param.kind !== "number" ? "set" : how.value;
  if (draft.keys(table).includes(`${table}.${verb}.${rule.value}`)) {
    tell("This modifier already changes that rule.");
    return [];
  }
  return setting(table, { [`${verb}.${rule.value}`]: verb === "add" ? 0 : (param?.value ?? 0) });
}

/** @param {Draft} draft */
function scoring(draft) {
  const keys = [...new Set([...draft.params.keys(), ...draft.keys("scoring")])].filter((key) =>
    key.startsWith("scoring."),
  );
  const begin = () =>
    draft.edit(setting("scoring", { victory_points: "tibetan_losses - british_losses", win: "field_won" }));
  if (keys.length === 0)
    return h("section", { class: "card" }, h("h2", {}, "Scoring"), button("Score by victory points", begin));
  const formulas = keys.filter((key) => key.split(".").length === 2);
  const removable = (/** @type {string} */ key) =>
    draft.view.own.includes(key) && draft.params.get(key)?.printed == null;
  const label = (/** @type {string} */ key) =>
    `${(draft.params.get(key)?.about ?? "").replace(/^Scoring: /, "")}${key.includes(".points.") ? ` (${key.split(".")[2]})` : ""}` ||
    undefined;
  return h(
    "section",
    { class: "card", "aria-label": "Scoring" },
    h("h2", {}, "Scoring"),
    formulas.map((key) => field(draft, key)),
    keys
      .filter((key) => !formulas.includes(key))
      .map((key) => field(draft, key, { label: label(key), removable: removable(key) })),
    adder("Add to the scoring", [
      ["A number for the formulas", () => addNumber(draft, "scoring.points", "A number for the formulas")],
      ["A level of victory", () => addNumber(draft, "scoring.levels", "A level of victory")],
    ]),
  );
}

/** @param {Draft} draft @returns {Panel} */
export function house(draft) {
  /** @param {string} kind @param {string} what @param {(table: string) => Edit[] | Promise<Edit[]>} first */
  const add = (kind, what, first) =>
    button(`Add ${what}`, async () => {
      const named = await christen(`${capital(what)} of your own`, draft.names(kind));
      const edits = named ? await first(`${kind}.${named.name}`) : [];
      if (named && edits.length)
        draft.edit([
          ...setting(`${kind}.${named.name}`, words(named.name) === named.title ? {} : { title: named.title }),
          ...edits,
        ]);
    });
  /** @param {string} kind @param {(table: string) => Child} each */
  const all = (kind, each) => draft.names(kind).map((name) => each(`${kind}.${name}`));
  const build = () => {
    const offers = draft.view.outline?.offers;
    const [effect, , amount] = offers?.effects[0] ?? ["", "", 0];
    const kinds = [...draft.params.values()]
      .filter(({ key, value }) => /^forces\.\w+\./.test(key) && value !== 0)
      .map(({ key }) => key.split(".").slice(1).join(" "));
    /** @param {string} table */
    const arriving = async (table) => {
      const who = select(kinds.map((kind) => [kind, words(kind)]));
      return (await confirmed("Who comes late?", "Add", labelled("Units, from those on the Map tab", who)))
        ? setting(table, { who: who.value, turn: 3 })
        : [];
    };
    /** @param {string} table */
    const counter = (table) => {
      const limits = additions(draft, table, [
        ["Its highest", { max: 10 }],
        ["Its lowest", { min: 0 }],
      ]);
      return card(
        draft,
        table,
        "counter",
        draft.params.has(table) ? field(draft, table, { label: "At the start" }) : fields(draft, table),
        limits.length > 0 && adder("Add to the counter", limits),
      );
    };
    return [
      h(
        "p",
        { class: "hint" },
        "An event happens at a moment of play. A counter remembers something. A modifier changes other rules while a condition holds.",
      ),
      h(
        "div",
        { class: "row tools" },
        add("events", "an event", (table) =>
          setting(table, { moment: offers?.moments[0] ?? "", chance: 10, [effect]: amount }),
        ),
        add("counters", "a counter", (table) => setting(table, { start: 0 })),
        add("modifiers", "a modifier", (table) => change(draft, table)),
        kinds.length > 0 && add("arrivals", "an arrival", arriving),
      ),
      all("counters", counter),
      all("events", (table) => event(draft, table)),
      all("modifiers", (table) =>
        card(
          draft,
          table,
          "modifier",
          fields(draft, table),
          adder("Add to the modifier", [
            ["Another change", async () => draft.edit(await change(draft, table))],
            ["A number of my own", () => addNumber(draft, `${table}.knobs`, "A number for this modifier’s condition")],
          ]),
        ),
      ),
      all("arrivals", (table) => card(draft, table, "arrival", fields(draft, table))),
      scoring(draft),
    ];
  };
  const titles = () =>
    Object.entries(draft.view.outline?.values ?? {}).map(([key, value]) => (key.endsWith(".title") ? value : key));
  return forms(draft, build, () => [
    draft.marking,
    titles().filter((key) => typeof key !== "string" || !draft.params.get(key)?.printed),
  ]);
}
