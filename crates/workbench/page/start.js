// The first screen: the author's own scenarios, and those to start from.

import { link } from "./address.js";
import { confirmed } from "./dialog.js";
import { button, h, hint, labelled } from "./dom.js";
import { tellFailure } from "./notices.js";
import { call } from "./server.js";
import { quoted } from "./words.js";

/** @param {BuiltIn} scenario @param {boolean} [isBlank] */
function builtIn({ name, title, about }, isBlank) {
  const begin = async () => {
    const box = h("input", { required: true, maxlength: 100, value: isBlank ? title : `My ${title}` });
    if (!(await confirmed(isBlank ? title : `A rewrite of ${title}`, "Begin", labelled("Its title", box)))) return;
    location.hash = link(await call("begin", { from: name, title: box.value }));
  };
  const onclick = () => begin().catch(tellFailure);
  return h("button", { type: "button", class: "choice", onclick }, h("strong", {}, title), h("span", {}, about));
}

/** @param {OwnFile} file */
function ownFile({ name, title, saved, trouble }) {
  const discard = async () => {
    const words = hint(
      "The saved file, if there is one, stays as it is. The unsaved work is set aside, and not listed again.",
    );
    if (!(await confirmed(`Discard the unsaved work on ${title}?`, "Discard", words))) return;
    await call("discard", { draft: name });
    location.reload();
  };
  const about = h("span", {}, name, !saved && h("em", {}, " · unsaved work"));
  const fault = trouble && h("span", { class: "mistake" }, quoted(trouble));
  return h(
    "div",
    { class: "own" },
    h("a", { class: "choice", href: link(name) }, h("strong", {}, title), about, fault),
    !saved &&
      button("Discard", () => discard().catch(tellFailure), { class: "quiet", "aria-label": `Discard ${title}` }),
  );
}

/** @param {Contents} contents */
export function firstScreen({ folder, own, games, blanks, examples, credits }) {
  return h(
    "main",
    { class: "start" },
    h("h1", {}, "playtest"),
    h("p", { class: "lead" }, "Change a rule, and see at once how thousands of games go."),
    own.length > 0 && [h("h2", {}, "Carry on"), h("div", { class: "choices" }, own.map(ownFile))],
    h("h2", {}, "Rewrite a game, or make your own"),
    h(
      "div",
      { class: "choices games" },
      games.map((game) => builtIn(game)),
      blanks.map((blank) => builtIn(blank, true)),
    ),
    h("h2", {}, "Or start from an example"),
    h(
      "div",
      { class: "choices" },
      examples.map((example) => builtIn(example)),
    ),
    hint(`Your files are in ${folder}.`),
    hint(credits.join(" ")),
  );
}
