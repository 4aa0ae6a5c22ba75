// The Questions tab: a form for each question that the command line answers.

import { runner, told } from "./answer.js";
import { button, fill, h, labelled, select } from "./dom.js";
import { parameters } from "./fields.js";
import { logChoice } from "./log.js";
import { call } from "./server.js";

/** @typedef {import("./draft.js").Draft} Draft */
/** @typedef {{ controls: Child, ask: () => unknown }} Form */

/** @param {Draft} draft @param {number} [first] The metric to begin with. @param {string} [usual] What it means to choose none. */
function metric(draft, first, usual) {
  const metrics = draft.view.rules?.metrics ?? [];
  const list = select([
    ...(usual ? [/** @type {Choice} */ (["", usual])] : []),
    ...metrics.map(({ name, label }) => /** @type {Choice} */ ([name, label])),
  ]);
  if (first !== undefined) list.value = metrics[first].name;
  return list;
}

/** @param {string} words */
function tick(words) {
  const box = h("input", { type: "checkbox" });
  return { box, element: h("label", { class: "tick" }, box, words) };
}

/** @param {string[]} values */
const given = (...values) => values.map((value) => value.trim()).filter(Boolean);

/** How long a search may go on. */
function effort() {
  const box = h("input", { type: "number", min: 1, max: 1e11, placeholder: "usual" });
  return { element: labelled("Effort, in plays", box), games: () => box.valueAsNumber || null };
}

/** A rule to move, and how far. @param {Draft} draft @param {string} words @param {boolean} optional @param {(param: Param) => boolean} [wanted] */
function moving(
  draft,
  words,
  optional,
  wanted = ({ kind, chance, value }) => kind !== "text" && !(chance && value === 0),
) {
  const rule = select([...(optional ? [/** @type {Choice} */ (["", "Nothing"])] : []), ...parameters(draft, wanted)]);
  const [from, to] = [0, 1].map(() => h("input", { class: "short", placeholder: "usual" }));
  const range = () => (from.value || to.value ? `=${from.value}..${to.value}` : "");
  return {
    element: h("div", { class: "row" }, labelled(words, rule), labelled("From", from), labelled("To", to)),
    vary: () => given(rule.value && rule.value + range()),
  };
}

/** @type {Record<string, [string, (draft: Draft, scenario: string) => Form]>} */
const QUESTIONS = {
  run: ["How does it play?", (_, scenario) => ({ controls: [], ask: () => ({ scenario }) })],

  compare: [
    "Which way of playing is best? Did my edit help?",
    (draft, scenario) => {
      const rival = select([
        ["", "Every ready-made way of playing"],
        [draft.view.rules?.base ?? "", "The game as printed"],
      ]);
      call("shelf").then(
        (shelf) => {
          const others = /** @type {Shelf} */ (shelf).own.filter(({ name, saved }) => name !== scenario && saved);
          rival.append(...others.map(({ name, title }) => h("option", { value: name }, title)));
        },
        () => {},
      );
      const by = metric(draft, undefined, "The main results");
      return {
        controls: [labelled("Compare with", rival), labelled("Rank by", by)],
        ask: () => ({ scenarios: given(rival.value, scenario), alone: rival.value !== "", metric: given(by.value) }),
      };
    },
  ],

  sweep: [
    "What if this number moves?",
    (draft, scenario) => {
      const [first, second, watch] = [
        moving(draft, "Move", false),
        moving(draft, "And", true),
        metric(draft, undefined, "The main results"),
      ];
      return {
        controls: [first.element, second.element, labelled("Watch", watch)],
        ask: () => ({ scenario, vary: [...first.vary(), ...second.vary()], metric: given(watch.value) }),
      };
    },
  ],

  sensitivity: [
    "Which numbers matter at all?",
    (draft, scenario) => {
      const [watch, assumed] = [
        metric(draft, draft.view.rules?.story),
        tick("Redraw all the assumed numbers together, to see which conclusions hold"),
      ];
      return {
        controls: [labelled("Watch", watch), assumed.element],
        ask: () => ({ scenario, metric: [watch.value], assumed: assumed.box.checked }),
      };
    },
  ],

  tune: [
    "What do I print to get the result that I want?",
    (draft, scenario) => {
      const [result, how] = [
        metric(draft, draft.view.rules?.story),
        select([
          ["=", "about"],
          [">=", "at least"],
          ["<=", "at most"],
        ]),
      ];
      const target = h("input", { class: "short", required: true, placeholder: "e.g. 50%" });
      const [tolerance, search] = [h("input", { class: "short", placeholder: "usual" }), effort()];
      const dice = select([
        ["", "Percentages"],
        ...["d6", "2d6", "d10", "d20"].map((die) => /** @type {Choice} */ ([die, `Only what ${die} can roll`])),
      ]);
      const best = tick("Hold it against the strongest written orders that a search can find (slow)");
      const marked = () => [...draft.marks].filter((key) => draft.params.has(key));
      const chips = h("div", { class: "chips" });
      /** The least, the most and the step of each marked number. @type {Map<string, HTMLInputElement[]>} */
      const ranges = new Map();
      const cell = (/** @type {string} */ key) => {
        const boxes = ranges.get(key) ?? [0, 1, 2].map(() => h("input", { class: "short", placeholder: "usual" }));
        ranges.set(key, boxes);
        const limits = ["From", "To", "In steps of"].map((words, nth) => labelled(words, boxes[nth]));
        return h("div", { class: "row" }, unmark(key), draft.params.get(key)?.range && limits);
      };
      const varied = (/** @type {string} */ key) => {
        const [from, to, step] = ranges.get(key)?.map(({ value }) => value.trim()) ?? [];
        const usual = draft.params.get(key)?.range;
        if (!usual || !(from || to || step)) return key;
        return `${key}=${from || usual.first}..${to || usual.last}${step && `:${step}`}`;
      };
      const unmark = (/** @type {string} */ key) =>
        button(`${draft.params.get(key)?.about} ×`, () => draft.marks.delete(key) && draft.redraw(), {
          "aria-label": `Do not move ${draft.params.get(key)?.about}`,
        });
      const list = () =>
        fill(chips, marked().length ? marked().map(cell) : h("span", { class: "hint" }, "No cell is marked yet."));
      draft.on("view", list);
      list();
      const mark = () => {
        draft.marking = true;
        location.hash = location.hash.replace(/[^/]*$/, "rules");
      };
      const isShare = () => draft.view.rules?.metrics.find(({ name }) => name === result.value)?.unit === "Share";
      return {
        controls: [
          h(
            "div",
            { class: "row" },
            labelled("I want", result),
            labelled("to be", how),
            labelled("Target", target),
            labelled("Give or take", tolerance),
          ),
          button("Mark the cells that may move", mark),
          chips,
          h("div", { class: "row" }, labelled("Chances", dice), search.element),
          best.element,
        ],
        ask() {
          const sign = isShare() && Number(target.value) > 1 ? "%" : "";
          return {
            scenario,
            target: [result.value + how.value + target.value + sign],
            vary: marked().map(varied),
            tolerance: given(tolerance.value).map((give) => (isShare() ? give.replace(/%?$/, "%") : give)),
            effort: search.games(),
            dice: dice.value || null,
            against: best.box.checked ? "best" : null,
          };
        },
      };
    },
  ],

  optimise: [
    "How well can a clever player do?",
    (draft, scenario) => {
      const [sides, search] = [draft.view.rules?.sides ?? [], effort()];
      if (sides.length > 1) {
        const side = select([
          ...sides.map(({ key }) => /** @type {Choice} */ ([key, `The ${key[0].toUpperCase()}${key.slice(1)} side`])),
          ["both", "Both sides (several minutes)"],
        ]);
        return {
          controls: h("div", { class: "row" }, labelled("Search for", side), search.element),
          ask: () => ({ scenario, side: side.value, effort: search.games() }),
        };
      }
      const [way, goal] = [
        select([
          ["maximise", "Raise"],
          ["minimise", "Lower"],
        ]),
        metric(draft, draft.view.rules?.story),
      ];
      return {
        controls: h("div", { class: "row" }, labelled("Play to", way), labelled("Result", goal), search.element),
        ask: () => ({ scenario, [way.value]: goal.value, effort: search.games() }),
      };
    },
  ],

  breakdown: [
    "What do the lost games have in common?",
    (draft, scenario) => {
      const columns = [...(draft.view.rules?.metrics ?? []), ...(draft.view.rules?.details ?? [])];
      const column = (/** @type {string} */ none) =>
        select([["", none], ...columns.map(({ name, label }) => /** @type {Choice} */ ([name, label]))]);
      const [first, second, watch, tested] = [
        "Find the signs of losing",
        "Nothing",
        "The main results",
        "Any game",
      ].map(column);
      const how = select([
        ["==", "is"],
        ["<", "is under"],
        [">=", "is at least"],
        ["!=", "is not"],
      ]);
      const value = h("input", { class: "short" });
      const where = () =>
        tested.value && value.value.trim()
          ? `${tested.value} ${how.value} ${value.value.replace(/^\s*no\s*$/i, "0").replace(/^\s*yes\s*$/i, "1")}`
          : null;
      return {
        controls: [
          h("div", { class: "row" }, labelled("Group by", first), labelled("And by", second)),
          h("div", { class: "row" }, labelled("Only where", tested), labelled("Test", how), labelled("Value", value)),
          labelled("Watch", watch),
        ],
        ask: () => ({ scenario, by: given(first.value, second.value), where: where(), metric: given(watch.value) }),
      };
    },
  ],

  check: [
    "Does it play like the games on my table?",
    (draft, scenario) => {
      const log = logChoice(draft);
      const guesses = ["Fit", "And fit", "And fit"].map((words) =>
        moving(
          draft,
          words,
          true,
          ({ kind, source }) => kind === "number" && ["assumed", "edited", "author"].includes(source),
        ),
      );
      return {
        controls: [log.element, guesses.map(({ element }) => element)],
        ask: () => ({ scenario, log: log.name(), sheet: log.sheet(), vary: guesses.flatMap(({ vary }) => vary()) }),
      };
    },
  ],

  audit: ["What is broken in my rules?", (_, scenario) => ({ controls: [], ask: () => ({ scenario }) })],

  levels: [
    "Where should the victory levels begin?",
    (draft, scenario) => {
      const score = metric(draft, draft.view.rules?.banded);
      const own = draft.names("scoring.levels");
      const usual =
        own.length > 1
          ? own.map((name) => [name, +(100 / own.length).toFixed(2)])
          : [
              ["poor", 25],
              ["fair", 65],
              ["great", 10],
            ];
      const levels = [...usual, ["", ""]].map((level) =>
        level.map((value, column) => h("input", { value, class: column ? "short" : "" })),
      );
      return {
        controls: [
          labelled("Cut", score),
          levels.map(([name, share], nth) =>
            h(
              "div",
              { class: "row" },
              labelled(nth ? "Next level" : "Lowest level", name),
              labelled("Per cent of games", share),
            ),
          ),
        ],
        ask: () => ({
          scenario,
          metric: score.value,
          share: levels
            .filter(([name]) => name.value.trim())
            .map(([name, share]) => `${name.value}=${share.value.replace("%", "")}%`),
        }),
      };
    },
  ],
};

/** @param {Draft} draft @returns {Panel} */
export function questions(draft) {
  const [menu, chosen] = [h("div", { class: "questions" }), h("div")];
  /** Each keeps its form and its answer while another is asked. @type {Map<string, Panel>} */
  const opened = new Map();

  /** @param {string} name @returns {Panel} */
  function question(name) {
    const [[title, make], job, controls] = [QUESTIONS[name], runner(draft), h("div", { class: "form" })];
    const games = h("input", { type: "number", min: 1, max: 1e11, placeholder: "usual" });
    let [form, madeFor] = [/** @type {Form | null} */ (null), ""];
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      const request = { ask: { [name]: form?.ask() }, games: games.valueAsNumber || null };
      job.run(
        (ticket) => ({ ask: { ticket, request } }),
        (/** @type {Answer} */ answer) => told(draft, answer),
      );
    };
    const update = () => {
      const now = JSON.stringify([
        draft.view.rules?.metrics.map((it) => it.name),
        draft.view.rules?.details.map((it) => it.name),
        ["sweep", "check"].includes(name) && [...draft.params.keys()],
      ]);
      if (now === madeFor) return;
      // A new house rule remakes the form, and should not cost the target that was typed.
      const target = controls.querySelector("input[required]");
      fill(controls, (form = make(draft, draft.standing.name)).controls);
      const blank = controls.querySelector("input[required]");
      if (target instanceof HTMLInputElement && blank instanceof HTMLInputElement) blank.value = target.value;
      madeFor = now;
    };
    const ask = h("div", { class: "row" }, labelled("Games", games), h("button", { class: "primary" }, "Ask"));
    return {
      element: h("div", {}, h("form", { class: "card", onsubmit }, h("h2", {}, title), controls, ask), job.element),
      update,
    };
  }
  /** @param {string} name */
  function open(name) {
    const panel = opened.get(name) ?? question(name);
    if (!opened.has(name)) chosen.append(panel.element);
    opened.set(name, panel);
    opened.forEach(({ element }) => (element.hidden = element !== panel.element));
    [...menu.children].forEach((other) =>
      other.setAttribute("aria-pressed", String(other.getAttribute("value") === name)),
    );
    panel.update();
  }
  fill(
    menu,
    Object.entries(QUESTIONS).map(([name, [title]]) =>
      button(title, () => open(name), { value: name, "aria-pressed": "false" }),
    ),
  );
  return { element: h("div", {}, menu, chosen), update: () => opened.forEach((panel) => panel.update()) };
}
