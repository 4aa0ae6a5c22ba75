// The results beside the forms. They are greyed from the moment of a change until its own answer comes.

import { button, fill, h, picture } from "./dom.js";
import { plainly } from "./fields.js";
import { Refusal, said, ticket } from "./server.js";
import { command } from "./answer.js";

/** @param {import("./draft.js").Draft} draft */
export function live(draft) {
  const [status, figures, curves, typing, trouble] = [
    h("p", { class: "status", role: "status" }),
    h("div", { class: "figures" }),
    h("div", { class: "curves" }),
    h("div", { class: "typing" }),
    h("div"),
  ];
  const own = ticket();
  /** The version of the rules that each part shows, and that is being played. */
  let [figuresFor, curvesFor, playing, played] = [NaN, NaN, NaN, ""];
  let cancel = new AbortController();

  /** @param {Headline} figure */
  const tile = ({ label, value, interval, printed, change, changeInterval }) =>
    h(
      "div",
      { class: "tile" },
      h("span", { class: "label" }, label),
      h("strong", { title: `95% interval: ${interval}` }, value),
      h("span", { class: "change", title: changeInterval && `95% interval: ${changeInterval}` }, change),
      h("span", { class: "interval" }, interval),
      h("span", { class: "ghost" }, printed && `printed ${printed}`),
    );

  function mark() {
    const isCurrent = (/** @type {number} */ shown) => shown === draft.standing.rules && !draft.changing;
    figures.classList.toggle("stale", !isCurrent(figuresFor));
    typing.classList.toggle("stale", !isCurrent(figuresFor));
    curves.classList.toggle("stale", !isCurrent(curvesFor));
    const isBroken = draft.view.mistake && draft.view.standing.rules === draft.standing.rules;
    status.textContent = isCurrent(figuresFor)
      ? played
      : isBroken
        ? "Out of date until the mistake is mended"
        : "Playing…";
  }
  function play() {
    mark();
    const rules = draft.standing.rules;
    if (rules === playing) return;
    cancel.abort();
    [playing, cancel] = [rules, new AbortController()];
    const { signal } = cancel;
    /** @param {Line} line */
    const hear = ({ headlines, curves: drawn }) => {
      if (signal.aborted) return;
      if (headlines) {
        [figuresFor, played] = [
          rules,
          `${headlines.games} ${draft.view.rules?.noun[1]} on the same dice${headlines.last ? "" : ", and counting…"}`,
        ];
        fill(figures, headlines.figures.map(tile));
        fill(typing, command(headlines.command));
      }
      if (drawn) {
        curvesFor = rules;
        fill(curves, drawn.map(picture));
      }
      mark();
    };
    draft.call({ live: { ticket: own, rules } }, hear, { signal }).catch((failure) => {
      if (failure instanceof Refusal && !draft.view.mistake && !draft.busy && !signal.aborted)
        status.textContent = failure.message;
    });
  }
  function showTrouble() {
    const { mistake, warnings } = draft.view;
    const warning = (/** @type {string} */ text) => h("li", {}, plainly(draft, text.replace(/^\S+\.toml:\d+: /, "")));
    fill(
      trouble,
      mistake &&
        h(
          "div",
          { class: "mistake box", role: "alert" },
          h("p", {}, plainly(draft, said(mistake))),
          draft.standing.undo && button("Undo", () => draft.change("undo")),
        ),
      warnings.length > 0 &&
        h(
          "details",
          { class: "warnings", open: warnings.length < 3 },
          h("summary", {}, warnings.length === 1 ? "1 warning" : `${warnings.length} warnings`),
          h("ul", {}, warnings.map(warning)),
        ),
    );
    mark();
  }
  draft.on("standing", play);
  draft.on("busy", mark);
  draft.on("view", showTrouble);
  showTrouble();
  play();
  const caveat = h(
    "p",
    { class: "hint" },
    "Ranges are 95% intervals. Every result rests on the assumed numbers, marked †.",
  );
  return h(
    "aside",
    { class: "live", "aria-label": "Live results" },
    h("header", {}, h("h2", {}, "How it plays"), status),
    trouble,
    figures,
    curves,
    caveat,
    typing,
  );
}
