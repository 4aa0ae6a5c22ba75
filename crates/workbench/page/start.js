// The first screen: the author's own scenarios, and those to start from.

import { link } from "./address.js";
import { confirmed } from "./dialog.js";
import { h, hint, labelled } from "./dom.js";
import { tellFailure } from "./notices.js";
import { call } from "./server.js";

/** @param {BuiltIn} scenario */
function builtIn({ name, title, about }) {
  const begin = async () => {
    const box = h("input", { required: true, maxlength: 100, value: `My ${title}` });
    if (!(await confirmed(`A rewrite of ${title}`, "Begin", labelled("Its title", box)))) return;
    location.hash = link(await call("begin", { from: name, title: box.value }));
  };
  const onclick = () => begin().catch(tellFailure);
  return h("button", { type: "button", class: "choice", onclick }, h("strong", {}, title), h("span", {}, about));
}

/** @param {OwnFile} file */
function ownFile({ name, title, saved }) {
  const about = h("span", {}, name, !saved && h("em", {}, " · unsaved work"));
  return h("a", { class: "choice", href: link(name) }, h("strong", {}, title), about);
}

/** @param {Contents} contents */
export function firstScreen({ folder, own, games, examples, credits }) {
  return h(
    "main",
    { class: "start" },
    h("h1", {}, "playtest"),
    h("p", { class: "lead" }, "Change a rule, and see at once how thousands of games go."),
    own.length > 0 && [h("h2", {}, "Carry on"), h("div", { class: "choices" }, own.map(ownFile))],
    h("h2", {}, "Rewrite a game"),
    h("div", { class: "choices games" }, games.map(builtIn)),
    h("h2", {}, "Or start from an example"),
    h("div", { class: "choices" }, examples.map(builtIn)),
    hint(`Your files are in ${folder}.`),
    hint(credits.join(" ")),
  );
}
