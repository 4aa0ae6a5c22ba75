// A seeded walk over the controls. After each step the page, the draft and a fresh load must agree.
// WALK_SEED and WALK_STEPS take it somewhere else, or further.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { author, handsOn, inEachBrowser } from "./author.js";

const SEED = Number(process.env.WALK_SEED ?? 1);
const STEPS = Number(process.env.WALK_STEPS ?? 16);
const STEPS_IN_A_TAB = 4;
const TABS = ["House rules", "Map", "Players", "Rules"];
const TYPING = ["3", "12", "5+", "1d3", "140", "always", "turn > 2", "Bad luck", "9+", "-1", ""];
/** Each kind of control has its turn, however many there are of another. */
const CONTROLS = [
  "main .buttons > button",
  "main .buttons > button, main .chosen",
  "main [data-part=box]",
  "main .card > header > button, main .aside > button",
  "main .piece, main .handle, main .layer polygon[role]",
];

const example = (path) => readFileSync(new URL(`../../../configs/${path}.toml`, import.meta.url), "utf8");

/** The Park–Miller generator. Gives the way to draw a whole number below a limit. */
function dice(seed) {
  let state = seed * 7919;
  return (limit) => (state = (state * 48271) % 2147483647) % limit;
}

/** In the page: all that the open tab says of the draft. The piece that is chosen is the page's own affair. */
function shown() {
  const panel = [...document.querySelector("main").children].find((it) => !it.hidden);
  const isOfAPiece = (element) => element.closest(".mistake + .blocks");
  const fields = [...panel.querySelectorAll("[data-key]:not([hidden])")].filter((it) => !isOfAPiece(it));
  const valueOf = (box) => (box.type === "checkbox" ? box.checked : box.value);
  const texts = [...panel.querySelectorAll(".card h2, .printed, .read-back, .chosen")].filter((it) => !isOfAPiece(it));
  return {
    fields: fields.map((it) => [it.dataset.key, valueOf(it.querySelector("[data-part=box]")), it.className].join(" ")),
    labels: [...panel.querySelectorAll(".totals")].map((box) => box.value),
    texts: texts.map((it) => it.textContent),
    pieces: [...panel.querySelectorAll(".piece")].map((it) => [
      it.getAttribute("transform"),
      it.firstChild.getAttribute("points"),
    ]),
    mistake: document.querySelector(".live .mistake p").textContent,
    title: document.title,
  };
}

/** In the page: the draft's text, as the server has it. */
async function textOfTheDraft() {
  const body = JSON.stringify({ call: "view", draft: "mine.toml" });
  const reply = await fetch("call", { method: "POST", headers: { "content-type": "application/json" }, body });
  return (await reply.json()).done.reply.text;
}

async function answerDialogs(it, below) {
  const dialog = it.page.locator("dialog[open]");
  for (await it.settled(); (await dialog.count()) > 0; await it.settled()) {
    const offers = dialog.locator(".menu button");
    const isRefused = (await dialog.locator(".mistake:not(:empty)").count()) > 0;
    const count = await offers.count();
    const open = await dialog.elementHandle();
    if (count > 0) await offers.nth(below(count)).click();
    else if (isRefused || (await dialog.locator("form").count()) === 0) await it.press("Cancel");
    else {
      for (const box of await dialog.locator("input").all())
        await box.fill((await box.getAttribute("placeholder")) ? "10+" : `Thing ${below(99)}`);
      for (const list of await dialog.locator("select").all()) await choose(it, list, below);
      await dialog.locator("button.primary").click();
    }
    await it.page.waitForFunction((it) => !it.isConnected || it.querySelector(".mistake:not(:empty)"), open);
  }
}

async function choose(it, list, below) {
  await list.focus();
  await it.settled();
  const values = await list.locator("option:enabled").evaluateAll((all) => all.map((option) => option.value));
  if (values.length > 0) await list.selectOption(values[below(values.length)]);
  await it.settled();
}

/** Uses one control, and says which. */
async function step(it, below) {
  const { page } = it;
  await page.locator("main .group").evaluateAll((groups) => groups.forEach((group) => (group.open = true)));
  if (await page.getByRole("button", { name: "Dismiss" }).isVisible()) await it.press("Dismiss");
  const controls = page.locator(CONTROLS[below(CONTROLS.length)]).filter({ visible: true });
  const count = await controls.count();
  if (count === 0)
    return page
      .locator("main [data-part=box]:visible")
      .count()
      .then((boxes) => (boxes ? step(it, below) : "nothing"));
  const control = controls.nth(below(count));
  const [kind, name] = await control.evaluate((it) => [it.type ?? "shape", it.ariaLabel ?? it.textContent]);
  if (kind === "select-one") await choose(it, control, below);
  else if (kind === "shape") await it.drag(control, below(121) - 60, below(121) - 60);
  else if (kind === "text" || kind === "textarea") {
    await control.fill(TYPING[below(TYPING.length)]);
    await page.keyboard.press(["Enter", "Tab"][below(2)]);
  } else await control.click();
  await answerDialogs(it, below);
  await page.evaluate(() => document.activeElement.blur());
  await it.settled();
  return name;
}

async function walk(it, seed) {
  const { page } = it;
  const below = dice(seed);
  const start = it.read();
  const fresh = await page.context().newPage();
  const trail = [];
  const texts = new Set([start]);
  for (let taken = 0; taken < STEPS; taken++) {
    await page.bringToFront();
    if (taken % STEPS_IN_A_TAB === 0) await it.tab(TABS[(taken / STEPS_IN_A_TAB) % TABS.length]);
    trail.push(await step(it, below));
    const seen = await page.evaluate(shown);
    texts.add(await page.evaluate(textOfTheDraft));
    await fresh.bringToFront();
    await fresh.goto(page.url());
    await handsOn(fresh).settled();
    assert.deepEqual(seen, await fresh.evaluate(shown), `after ${trail.join("; ")}`);
    await fresh.goto("about:blank");
    // A mistake is undone more often than not, so that the walk goes on among sound drafts.
    await page.bringToFront();
    if (seen.mistake && below(4) > 0) await it.press("Undo", page.locator(".toolbar"));
    await it.settled();
  }
  assert.ok(texts.size > STEPS / 3, `it changed little: ${trail.join("; ")}`);
  await it.tab("Text");
  const file = page.getByLabel("The scenario file");
  assert.equal(await file.inputValue(), await page.evaluate(textOfTheDraft));
  const undo = page.locator(".toolbar").getByRole("button", { name: "Undo" });
  for (; await undo.isEnabled(); await it.settled()) await undo.click();
  assert.equal(await file.inputValue(), start);
  await it.sees("Saved as");
}

author("a walk over Sittang with a deck and a table", example("examples/jungle"), (it) => walk(it, SEED));
inEachBrowser("a walk over a new battle", example("blank/tibet"), (it, browser) => walk(it, SEED + browser.length));
