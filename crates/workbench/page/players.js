// The Players tab: which policy or plan each side plays, and its orders.

import { adder, button, confirmed, h, labelled, select, tell, words } from "./dom.js";
import { field } from "./fields.js";
import { addNumber, christen, forms, setting } from "./forms.js";
import { grouped } from "./lists.js";

/** @typedef {import("./draft.js").Draft} Draft */

/** A plan's orders, each with a value to start from. @type {Record<string, Value>} */
const ORDERS = {
  charge: "range <= 8",
  advance: "always",
  halt: "can_fire",
  fall_back: "swords_range < 12",
  open_order: "always",
  lie_down: "not moving",
  hold_fire: "range > 18",
  leave_wounded: "always",
  target: "nearest",
  keep: 12,
  "post.x": "centre",
  "post.y": "line",
  "via.x": "west_flank",
  "via.y": "line + 12",
};

/** @param {Draft} draft @param {string} side */
async function addOrder(draft, side) {
  const kinds = draft.names(`forces.${side}`).flatMap((kind) => {
    const count = Number(draft.value(`forces.${side}.${kind}`));
    return count > 1 ? [kind, ...Array.from({ length: count }, (_, nth) => `${kind}_${nth + 1}`)] : count ? [kind] : [];
  });
  const who = select(["all", ...kinds].map((name) => [name, words(name)]));
  const what = select(
    Object.keys(ORDERS).map((order) => [
      order,
      words(order.replace("via", "waypoint").replace(".x", ", from the west").replace(".y", ", from the north")),
    ]),
  );
  if (!(await confirmed("A new order", "Add", labelled("For", who), labelled("Order", what)))) return;
  const table = `${side}.orders.${who.value}`;
  if (draft.keys(table).includes(`${table}.${what.value}`))
    tell(`${words(who.value)}: this order is already in the plan, and can be changed there.`);
  else draft.edit(setting(table, { [what.value]: ORDERS[what.value] }));
}

/**
 * A ready-made policy knows nothing of the author's own choices, so the answers to those stay, with their numbers.
 * @param {Draft} draft @param {string} side @param {string} policy @returns {Edit[]}
 */
function startFrom(draft, side, policy) {
  const own = draft.view.own.filter((key) => key.startsWith(`${side}.`));
  const choices = draft.names("events").filter((name) => draft.value(`events.${name}.choice`) !== undefined);
  const answers = own.filter((key) => choices.some((name) => key === `${side}.when.${name}`));
  const named = answers.flatMap((key) => String(draft.value(key)).split(/[^\p{L}\d_]+/u));
  const knobs = named.map((name) => `${side}.knobs.${name}`);
  const dropped = own.filter((key) => ![...answers, ...knobs, `${side}.extends`].includes(key));
  const removals = answers.length > 0 ? dropped : [side];
  return [...removals.map((key) => ({ remove: key })), { set: [`${side}.extends`, policy] }];
}

/** @param {Draft} draft @param {string} side */
async function addSwitch(draft, side) {
  const named = await christen("A change of plan", draft.names(`${side}.switch`));
  if (named)
    draft.edit(setting(`${side}.switch.${named.name}`, { when: "mean_energy < 5", route: "shortest", share: "hoard" }));
}

/** @param {Draft} draft @returns {Panel} */
export function players(draft) {
  /** @type {{ name: string, about: string }[][]} */
  let policies = [];
  /** @param {Side} side @param {number} place @param {Side[]} sides */
  const section = ({ key: side, playing, about }, place, sides) => {
    const noun = sides.length > 1 ? "plan" : "policy";
    const list = select(
      (policies[place] ?? []).map(({ name }) => [name, words(name)]),
      { "aria-label": `Ready-made ${noun}` },
    );
    list.value = policies[place]?.some(({ name }) => name === playing) ? playing : list.value;
    const gist = h("p", { class: "hint" });
    const describe = () => (gist.textContent = policies[place]?.find(({ name }) => name === list.value)?.about ?? "");
    list.addEventListener("change", describe);
    const keys = [...new Set([...draft.params.keys(), ...draft.keys(side)])].filter(
      (key) => key.startsWith(`${side}.`) && !draft.params.get(key)?.idle,
    );
    /** @param {string} key */
    const group = (key) => {
      const [, kind, name] = key.split(".");
      return (
        {
          orders: `Orders for ${name?.replaceAll("_", " ")}`,
          switch: `Change of plan: ${name}`,
          mix: `${words(name ?? "")}, drawn by lot`,
          knobs: "Numbers",
          when: "Decisions",
          attach: "Who joins whom",
        }[kind] ?? "The way of marching"
      );
    };
    /** @param {string} key */
    const entry = (key) => {
      const label = draft.params.get(key)?.about.replace(/^(British|Tibetan) \w+: /, "");
      const knob = key.match(/\.knobs\.(.*)/)?.[1];
      return field(draft, key, {
        label: knob ? `${label} (${knob})` : label,
        removable: draft.view.own.includes(key) && draft.params.get(key)?.printed == null,
      });
    };
    return h(
      "section",
      { class: "card", "aria-label": words(side) },
      h("h2", {}, sides.length > 1 ? `The ${words(side)} plan` : "The policy", h("small", {}, playing)),
      h("p", {}, about),
      h(
        "div",
        { class: "row" },
        list,
        button(`Start from this ${noun}`, () => draft.edit(startFrom(draft, side, list.value))),
      ),
      gist,
      grouped(keys, group).map(([name, keys]) =>
        h("details", { class: "group", open: !name.endsWith("by lot") }, h("summary", {}, name), keys.map(entry)),
      ),
      adder(`Add to the ${noun}`, [
        sides.length > 1
          ? ["An order", () => addOrder(draft, side)]
          : ["A change of plan", () => addSwitch(draft, side)],
        ["A number of my own", () => addNumber(draft, `${side}.knobs`, "A number for the conditions")],
      ]),
    );
  };
  const panel = forms(
    draft,
    () => draft.view.rules?.sides.map(section),
    () => [policies, draft.view.rules?.sides],
  );
  const update = () => {
    panel.update();
    if (policies.length > 0) return;
    draft.call("policies").then(
      (found) => {
        policies = /** @type {typeof policies} */ (found);
        panel.update();
      },
      () => {},
    );
  };
  return { element: panel.element, update };
}
