// Two whole jobs, from the first screen to the pack, without the Text tab.

import assert from "node:assert/strict";
import { author, inEachBrowser } from "./author.js";

/** Cuts the pack down to its first question, and makes a proof. Gives the text of its page. */
async function proof(it, stem) {
  await it.tab("Figures");
  const others = it.page.locator(".contents li:not(.cut):not(:first-child)");
  await others.first().waitFor();
  while ((await others.count()) > 0) {
    await others.first().getByRole("button", { name: /^Cut/ }).click();
    await it.settled();
  }
  await it.page.getByRole("combobox", { name: /^Games/ }).selectOption("proof");
  await it.press("Make the pack");
  await it.sees("Open the pack’s page");
  return it.read(`playtest-out/${stem}-proof/report.html`);
}

async function begin(it, choice, title) {
  await it.page.locator(".games button").filter({ hasText: choice }).click();
  await it.page.getByLabel("Its title").fill(title);
  await it.press("Begin");
  await it.page.getByRole("heading", { name: title }).waitFor();
}

author("a Sittang rewrite", undefined, async (it) => {
  const { page, card } = it;
  await begin(it, "Sittang", "The long walk");
  await it.tab("Map");
  await it.add("Add a terrain", "Swamp");
  await it.press("Swamp");
  await page.locator('[data-name="F5"]').click();
  await page.getByRole("button", { name: "F5, Swamp" }).waitFor();
  await it.add("Add a place", "Old ferry");
  await it.press("Old ferry");
  await page.locator('[data-name="M5"]').click();

  await it.tab("House rules");
  await it.add("Add a character", "Sergeant Mori");
  await it.add("Add an event", "Dysentery", "Energy lost");
  const condition = page.locator('[data-key="events.dysentery.when"]');
  await condition.getByText("Build").click();
  await condition.getByLabel("What it asks about").selectOption("day");
  await condition.getByLabel("Test").selectOption("is over");
  await condition.getByLabel("Compared with").fill("3");
  await it.press("Put it in", condition);
  await condition.getByLabel("What it asks about").selectOption("not in_swamp");
  await it.press("Put it in", condition);
  await condition.locator(".read-back", { hasText: /day 3.*swamp/i }).waitFor();
  await it.type("events.dysentery.chance", "5+");
  await card("Dysentery").locator(".printed", { hasText: "d6" }).waitFor();
  await card("Dysentery").locator("summary", { hasText: "Words for print" }).click();
  await it.type("events.dysentery.rule", "The flux strikes on {chance}, and costs {lose_energy} energy.");
  await card("Dysentery")
    .locator(".printed", { hasText: /^The flux strikes on .*5/ })
    .waitFor();
  await it.add("Add an event", "Jungle", "A deck of cards");
  await it.add("Add a card", "Rice");
  await it.pick("Add to the card", "Rations gained", card("Rice"));

  await it.tab("Players");
  await page.getByText("Its name and description").click();
  await it.type("policy.name", "Mori’s way");
  await it.box("policy.route").selectOption("old_ferry");
  await it.save();
  const played = it.typed("run the-long-walk.toml --games 200").metrics;
  assert.ok("sergeant_mori_arrived" in played);
  assert.match(it.read("the-long-walk.toml"), /when = "day > 3 and not in_swamp"/);
  assert.match(await proof(it, "the-long-walk"), /The flux strikes/);
});

inEachBrowser("a battle from a blank table", undefined, async (it, browser) => {
  const { page, card } = it;
  await begin(it, "A new battle", "The ford");
  await it.tab("Map");
  await it.pick("Add to the table", "Named area");
  await it.type("areas.area.name", "The camp");
  await it.drag(it.piece("The camp"), -170, 0);
  await it.pick("Add to the table", "High wall");
  const end = page.getByRole("button", { name: "High wall, second end" });
  // Measured from the camp, since the page may scroll.
  const placeOfEnd = async () => {
    const [handle, camp] = [await end.boundingBox(), await it.piece("The camp").boundingBox()];
    return { x: handle.x - camp.x, y: handle.y - camp.y };
  };
  const before = await placeOfEnd();
  await it.drag(end, 30, 45);
  const after = await placeOfEnd();
  assert.ok(Math.hypot(after.x - before.x - 30, after.y - before.y - 45) < 10, JSON.stringify({ before, after }));
  await it.pick("Add to the table", "Gate");

  await it.type("sides.attackers.name", "The column");
  await it.pick(/^Start:/, "Marches on from the east", card("The column"));
  await it.pick(/^Goal:/, "Take the camp", card("The column"));
  await it.pick("Add a unit", "Maxim", card("The column"));

  await it.tab("Players");
  await it.pick("Start from another plan", "Defend", card("The Defenders’ plan"));
  await it.tab("Map");
  await page.getByLabel("On the table").selectOption("Sikhs 1");
  await it.press("Give it a post");
  await it.drag(it.piece("Sikhs 1 (post)"), 0, 60);
  await page.locator(".others:not(.stale)", { hasText: "between veterans" }).waitFor();
  await it.save();

  const values = Object.fromEntries(it.typed("params the-ford.toml").params.map(({ key, value }) => [key, value]));
  assert.equal(values["sides.attackers.goal.take"], "area");
  assert.equal(values["sides.attackers.enters"], "east");
  assert.ok(values["terrain.high_wall.to_y"] > values["terrain.high_wall.from_y"] + 2);
  assert.ok(Number(values["attackers.orders.sikhs_1.post.y"]) > 0);

  await it.tab("Replay");
  await page.locator(".replayed text").first().waitFor();
  assert.ok((await page.locator(".replayed").boundingBox()).width > 780);
  // The pack is the server's work, and the same in any browser.
  if (browser === "Chromium") assert.match(await proof(it, "the-ford"), /the camp/i);
});
