// The first screen: the author's own scenarios, and those to start from.

import { confirmed, h, labelled, tell } from "./dom.js";
import { call, reason } from "./server.js";

/** @param {string} name */
export const link = (name) => `#${encodeURIComponent(name)}/rules`;

/** @param {Shelf} shelf */
export function shelf({ folder, own, builtIn }) {
  /** @param {Shelf["builtIn"][0]} scenario */
  const start = ({ name, title, about }) => {
    const onclick = async () => {
      const box = h("input", { required: true, maxlength: 100, value: `My ${title}` });
      if (!(await confirmed(`A rewrite of ${title}`, "Begin", labelled("Its title", box)))) return;
      call({ begin: { from: name, title: box.value } }).then(
        (file) => (location.hash = link(String(file))),
        (failure) => tell(reason(failure)),
      );
    };
    return h("button", { type: "button", class: "choice", onclick }, h("strong", {}, title), h("span", {}, about));
  };
  const resume = own.map(({ name, title, saved }) =>
    h(
      "a",
      { class: "choice", href: link(name) },
      h("strong", {}, title),
      h("span", {}, name, !saved && h("em", {}, " · unsaved work")),
    ),
  );
  return h(
    "main",
    { class: "shelf" },
    h("h1", {}, "playtest"),
    h("p", { class: "lead" }, "Change a rule, and see at once how thousands of games go."),
    own.length > 0 && [h("h2", {}, "Carry on"), h("div", { class: "choices" }, resume)],
    h("h2", {}, "Rewrite a game"),
    h("div", { class: "choices games" }, builtIn.filter(({ name, base }) => name === base).map(start)),
    h("h2", {}, "Or start from an example"),
    h("div", { class: "choices" }, builtIn.filter(({ name, base }) => name !== base).map(start)),
    h("p", { class: "hint" }, `Your files are in ${folder}.`),
    h(
      "p",
      { class: "hint" },
      "Sittang 1945 is by Jim Webster. Guru and Karo Pass are from Chuck Turnitsa’s The Sword in Tibet, a variant of Larry Brom’s The Sword and the Flame.",
    ),
  );
}
