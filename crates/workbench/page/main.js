// Shows what the address asks for: the first screen, or a draft with its tabs.

import { link, place } from "./address.js";
import { fill, h } from "./dom.js";
import { Draft } from "./draft.js";
import { live } from "./live.js";
import { tellFailure } from "./notices.js";
import { call } from "./server.js";
import { firstScreen } from "./start.js";
import { tabs } from "./tabs.js";
import { toolbar } from "./toolbar.js";

/** The first screen makes a call this often, to learn whether the server has stopped. */
const PING_EVERY_MS = 3000;

const page = /** @type {HTMLElement} */ (document.getElementById("page"));

async function start() {
  const { file } = place();
  /** @type {Draft | undefined} */
  let draft;
  addEventListener("hashchange", async () => {
    if (place().file === file) return;
    await draft?.settled();
    location.reload();
  });
  try {
    // A second `playtest open` may name a built-in scenario.
    if (file && !file.includes(".")) return location.replace(link(await call("resume", { from: file })));
    if (file) {
      draft = new Draft(await call("view", { draft: file }));
      return fill(page, h("div", { class: "bench" }, toolbar(draft), tabs(draft), live(draft)));
    }
  } catch (failure) {
    tellFailure(failure);
  }
  const contents = await call("contents", {});
  if (contents.first && !location.hash) location.replace(link(contents.first));
  else fill(page, firstScreen(contents));
  setInterval(() => call("stop", { ticket: "" }).catch(() => {}), PING_EVERY_MS);
}

start().catch(() => {});
