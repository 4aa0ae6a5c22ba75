// The pack's questions, as a list that can be reordered and cut.

import { button, h, say } from "./dom.js";
import { whenHandsOff } from "./hands.js";
import { keptList } from "./kept.js";
import { call } from "./server.js";
import { quoted, reason } from "./words.js";

/** @import { Draft } from "./draft.js" */

/** @param {Draft} draft @param {(name: string, way: number) => void} shift @returns {Shown<PackEntry>} */
function line(draft, shift) {
  /** @type {PackEntry} */
  let entry;
  const title = h("span");
  const about = h("small");
  const fault = h("p", { class: "mistake" });
  const up = button("↑", () => shift(entry.name, -1), { class: "quiet" });
  const down = button("↓", () => shift(entry.name, 1), { class: "quiet" });
  const toggle = () => draft.edit([{ study: entry.isCut ? { putBack: entry.name } : { cut: entry.name } }]);
  const cut = button("", toggle, { class: "quiet" });
  const element = h(
    "li",
    {},
    h("div", { class: "row" }, h("span", { class: "name" }, title, about), up, down, cut),
    fault,
  );
  return {
    element,
    show(now) {
      entry = now;
      say(title, entry.title);
      say(about, entry.about);
      say(
        fault,
        entry.fault
          ? `This can no longer be asked, and must be cut. ${quoted(entry.fault.replace(/ Choose from:.*/, ""), draft.params)}`
          : "",
      );
      say(cut, entry.isCut ? "Put back" : "Cut");
      element.classList.toggle("cut", entry.isCut);
      up.setAttribute("aria-label", `Earlier: ${entry.title}`);
      down.setAttribute("aria-label", `Later: ${entry.title}`);
      cut.setAttribute("aria-label", `${cut.textContent}: ${entry.title}`);
    },
  };
}

/** @param {Draft} draft @returns {Panel} */
export function packList(draft) {
  const list = h("ol", { class: "contents", "aria-label": "The pack’s questions" });
  const trouble = h("p", { class: "mistake" });
  /** @type {PackEntry[]} */
  let entries = [];
  let askedFor = "";

  /** @param {string} name @param {number} way */
  function shift(name, way) {
    const from = entries.findIndex((entry) => entry.name === name);
    if (!entries[from + way]) return;
    entries.splice(from + way, 0, ...entries.splice(from, 1));
    show(entries);
    draft.edit([{ study: { arrange: entries.map((entry) => entry.name) } }]);
  }
  const show = keptList(
    list,
    (/** @type {PackEntry} */ entry) => entry.name,
    () => line(draft, shift),
  );
  async function update() {
    const wanted = `${draft.status.rules} ${draft.status.figures}`;
    if (wanted === askedFor || draft.busy) return;
    askedFor = wanted;
    try {
      const found = await call("packEntries", { draft: draft.name });
      whenHandsOff(() => {
        if (draft.busy) askedFor = "";
        if (wanted !== askedFor) return;
        say(trouble, "");
        show((entries = found));
      });
    } catch (failure) {
      say(trouble, quoted(reason(failure), draft.params));
    }
  }
  return { element: h("div", {}, list, trouble), update };
}
