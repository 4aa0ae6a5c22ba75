// What is shown is what is played, and nothing moves under the hand.

import assert from "node:assert/strict";
import { SITTANG, author, inEachBrowser } from "./author.js";

const RICE = `${SITTANG}[events.rice]\nmoment = "morning"\nchance = 10\ngain_energy = 1\n`;
const valueOf = (it, key) => it.typed("params mine.toml").params.find((param) => param.key === key)?.value;

inEachBrowser("typing is played as it is typed, and a click and the focus outlast the reply", RICE, async (it) => {
  const { page, box } = it;
  await page.getByLabel("Search the rules").fill("starting energy");
  await page.locator(".figures:not(.stale) .tile").first().waitFor();
  await box("energy.start").fill("1");
  await it.settled();
  await page.keyboard.type("7");
  await page.locator(".figures:not(.stale) .change", { hasText: /^[-−]/ }).first().waitFor();
  await it.settled();
  await page.reload();
  await page.getByLabel("Search the rules").fill("starting energy");
  assert.equal(await box("energy.start").inputValue(), "17");

  await it.tab("House rules");
  await box("events.rice.when").fill("day > 3");
  const { x, y } = await it.middleOf(box("events.rice.for_each_man"));
  await page.mouse.move(x, y);
  await page.mouse.down();
  await it.settled();
  await page.mouse.up();
  await it.settled();
  assert.ok(await box("events.rice.for_each_man").isChecked());

  await box("events.rice.chance").fill("3");
  await it.settled();
  await page.keyboard.type("5");
  await it.save();
  assert.match(it.read(), /chance = 35\n[^]*when = "day > 3"\nfor_each_man = true/);
});

author("a row's totals take from its neighbour, or are refused and put back", RICE, async (it) => {
  await it.tab("House rules");
  await it.pick("Add to the event", "A table to roll on");
  const totals = it.page.locator(".totals");
  const shown = () => totals.evaluateAll((boxes) => boxes.map((box) => box.value));
  await totals.last().fill("2-6");
  await it.page.keyboard.press("Enter");
  await it.sees("already has a row for 2-6");
  await it.settled();
  assert.deepEqual(await shown(), ["2-6", "7+"]);
  await totals.last().fill("9+");
  await it.page.keyboard.press("Tab");
  await it.settled();
  assert.deepEqual(await shown(), ["2-8", "9+"]);
  assert.ok(await it.box("events.rice.rows.9+.text").evaluate((box) => box === document.activeElement));
  await it.press("Remove the table");
  await totals.first().waitFor({ state: "detached" });
});

inEachBrowser("the piece that is taken hold of is the one that moves", 'extends = "guru"\n', async (it) => {
  await it.tab("Map");
  const before = await it.middleOf(it.piece("Rifles"));
  await it.drag(it.page.locator(".board text", { hasText: /^Rifles \(/ }).first(), 0, -50);
  const after = await it.middleOf(it.piece("Rifles"));
  assert.ok(Math.abs(after.y - before.y + 50) < 10 && Math.abs(after.x - before.x) < 10);
  await it.save();
  assert.match(it.read(), /^extends = "guru"\n\n\[tibetan\.orders\.rifles_1\.start\]\nx = \d+\ny = \d+\n$/);
  assert.ok(valueOf(it, "tibetan.orders.rifles_1.start.y") < 9);

  await it.page.getByLabel("On the table").selectOption("Wall");
  await it.press("Take it off the table: Wall");
  await it.piece("Wall").waitFor({ state: "detached" });
  await it.press("Put it back: Wall");
  await it.piece("Wall").waitFor();
});

author(
  "a question keeps what was typed in it, and levels can be applied to a battle",
  'extends = "guru"\n',
  async (it) => {
    const { page } = it;
    await it.tab("Questions");
    await page.locator(".questions [value=tune]").click();
    await page.getByLabel("to be").selectOption("at most");
    await page.getByLabel("I want").selectOption("turns");
    await page.locator(".questions [value=levels]").click();
    await it.press("Score by victory points");
    await page.getByLabel("Lowest level").fill("Younghusband's Shame");
    await it.ask(300);
    await it.press("Apply");
    await it.settled();
    assert.equal(await page.getByLabel("Per cent of games").first().inputValue(), "25");
    await page.locator(".questions [value=tune]").click();
    assert.equal(await page.getByLabel("to be").inputValue(), "atMost");
    assert.equal(await page.getByLabel("I want").inputValue(), "turns");

    await page.locator(".questions [value=breakdown]").click();
    await page.getByLabel("Group by").selectOption("turns");
    await page.getByLabel("Only where").selectOption({ label: "Level: Younghusband's Shame" });
    await page.getByLabel("Value").fill("yes");
    await it.ask(300);
    await page.locator(".finding:visible").waitFor();
  },
);

author("the live results come back after a failed request, and follow the saved version", SITTANG, async (it) => {
  let hasFailed = false;
  await it.page.locator(".figures:not(.stale) .tile").first().waitFor();
  await it.page.route("**/call", (route) => {
    if (hasFailed || !route.request().postData().includes('"live"')) return route.continue();
    hasFailed = true;
    return route.fulfill({ status: 500, body: "" });
  });
  await it.type("hazards.paddy_night.artillery", "100");
  const change = it.page.locator(".figures:not(.stale) .change").first();
  await change.filter({ hasText: "points" }).waitFor();
  assert.ok(hasFailed);
  await it.page.getByLabel("Set against").selectOption("The saved version");
  await change.filter({ hasText: "points" }).waitFor();
  await it.save();
  await change.filter({ hasText: "no change" }).waitFor();
});
