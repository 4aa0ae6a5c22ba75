// The page, as an author uses it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { SITTANG, author } from "./author.js";

author(
  "a rewrite begins on the first screen, and its title stays text",
  undefined,
  async ({ page, press, save, read }) => {
    const title = "<img src=x> & co";
    await page.locator(".games button").filter({ hasText: "Sittang" }).click();
    await page.getByLabel("Its title").fill(title);
    await press("Begin");
    await save();
    assert.equal(await page.locator("h1").textContent(), title);
    assert.equal(await page.locator("img").count(), 0);
    assert.equal(read("img-src-x-co.toml"), `format = 1\nextends = "sittang"\ntitle = "${title}"\n`);
  },
);

author(
  "the live figures are those of the command that is shown",
  SITTANG,
  async ({ page, type, save, read, typed }) => {
    await type("hazards.chaung.air", "5+");
    await save();
    assert.equal(read(), `${SITTANG}\n[hazards.chaung]\nair = "5+"\n`);
    await page.getByText(/on the same dice$/).waitFor();
    const { arms } = typed(await page.locator(".live .command code").textContent());
    const shown = await page.locator(".tile").filter({ hasText: "%" }).first().locator("strong").textContent();
    const digits = shown.match(/\.(\d+)/)?.[1].length ?? 0;
    assert.equal(shown, `${(100 * arms[1].metrics.survival.mean).toFixed(digits)}%`);
  },
);

author(
  "a mistake is shown in place, greys the results and can be undone",
  SITTANG,
  async ({ page, type, box, press, sees }) => {
    await sees("on the same dice");
    const printed = await box("hazards.chaung.air").inputValue();
    await type("hazards.chaung.air", "140");
    await page.locator('[data-key="hazards.chaung.air"].wrong').waitFor();
    await sees("Out of date until");
    assert.equal(await page.locator(".figures.stale").count(), 1);
    await press("Undo", page.locator(".toolbar"));
    await page.locator(".figures:not(.stale)").waitFor();
    await page.locator(".wrong").waitFor({ state: "detached" });
    assert.equal(await box("hazards.chaung.air").inputValue(), printed);
  },
);

author("work survives a reload, a second tab, another editor and the server's end", SITTANG, async (it) => {
  await it.type("hazards.chaung.air", "35");
  await it.settled();
  await it.page.reload();
  assert.equal(await it.box("hazards.chaung.air").inputValue(), "35%");
  const second = await it.page.context().newPage();
  await second.goto(it.page.url());
  await second.locator('[data-key="hazards.chaung.air"] [data-part=box]').press("ArrowDown");
  await it.sees("changed in another tab");
  assert.equal(await it.box("hazards.chaung.air").inputValue(), "30%");
  it.write(`${SITTANG}title = "Theirs"\n`);
  await it.press("Use the file’s version");
  await it.page.getByRole("heading", { name: "Theirs" }).waitFor();
  await it.sees("Yours is kept as mine-unsaved.toml");
  assert.match(it.read("mine-unsaved.toml"), /air = 30/);
  await it.press("Undo");
  await it.save();
  await it.sees("kept as mine-replaced.toml");
  assert.match(it.read("mine-replaced.toml"), /Theirs/);
  it.server.kill();
  await it.sees("playtest has stopped");
});

author("what is still being typed is not lost", SITTANG, async ({ page, box, write, sees, save, read, settled }) => {
  const air = box("hazards.chaung.air");
  page.on("dialog", (dialog) => dialog.accept());
  await air.fill("17");
  await page.reload();
  await sees("Not yet saved");
  assert.equal(await air.inputValue(), "17%");
  await air.fill("40");
  await air.press("ArrowUp");
  await save();
  assert.match(read(), /air = 45/);
  // A new rule comes between one digit and the next.
  await air.fill("2");
  await settled();
  await page.getByRole("button", { name: "Save" }).evaluate((save) => save.click());
  await sees("Saved as");
  await air.fill("2");
  await settled();
  write(`${read()}[counters]\ntins = 3\n`);
  await sees("changed by another program");
  await page.keyboard.type("5");
  await page.keyboard.press("Tab");
  await save();
  assert.match(read(), /air = 25\n\[counters\]/);
});

author("typing in the Text tab meets an outside edit, and then the server's end", SITTANG, async (it) => {
  await it.tab("Text");
  const file = it.page.getByLabel("The scenario file");
  await file.press("Control+End");
  // The other program writes while the typing is on its way.
  const whileOnItsWay = (route) => {
    if (route.request().postData().includes("Typed slowly")) it.write(`${SITTANG}title = "Theirs"\n`);
    return route.continue();
  };
  await it.page.route("**/call", whileOnItsWay);
  await it.page.keyboard.insertText("# Typed slowly, and without a rest.");
  await it.sees("kept as mine-replaced.toml");
  await it.page.unroute("**/call");
  await it.save();
  assert.equal(it.read(), `${SITTANG}# Typed slowly, and without a rest.`);
  assert.match(it.read("mine-replaced.toml"), /Theirs/);
  await it.page.route("**/call", (route) =>
    route.request().postData().includes("Too late") ? (it.server.kill("SIGKILL"), route.abort()) : route.continue(),
  );
  await file.fill("# Too late.");
  const [download] = await Promise.all([it.page.waitForEvent("download"), it.press("Download my typing")]);
  assert.equal(readFileSync(await download.path(), "utf8"), "# Too late.");
});

author("a second playtest open leads to the first one's page", SITTANG, async ({ page, again }) => {
  await page.getByRole("heading", { name: "mine" }).waitFor();
  const second = await page.context().newPage();
  await second.goto(again("guru"));
  await second.getByRole("heading", { name: "My Guru" }).waitFor();
});

author(
  "adding what is there, or starting from another policy, drops nothing",
  `${SITTANG}[events.raid]\nmoment = "evening"\nchoice = "Raid"\nroll = "d6"\nrows = { 1-3 = "Rice", 4-6 = "None" }\n` +
    `[policy]\nwhen.raid = "day > late" # Mine\nknobs.late = 3\nwhen.burn = "always"\n`,
  async ({ page, tab, press, sees, save, read }) => {
    await tab("House rules");
    await press("Add a row");
    await page.getByLabel("Its totals").fill("1-3");
    await press("Add");
    await sees("already has a row for 1-3");
    await press("Cancel");
    await tab("Players");
    await press("Start from another policy");
    await press("Night-owl");
    await save();
    assert.match(read(), /"Rice"[^]*when.raid = "day > late" # Mine\nknobs.late = 3\nextends = "night-owl"\n$/);
  },
);

author("long questions hold up neither one another nor Save", SITTANG, async (it) => {
  const { page, tab, ask, press, sees, type, save, read } = it;
  await tab("Questions");
  const long = ["run", "compare", "sweep", "breakdown", "sensitivity", "levels"];
  for (const name of long) {
    await page.locator(`.questions [value=${name}]`).click();
    await ask(1e8);
  }
  await tab("Replay");
  await page.locator(".replayed svg").waitFor();
  await tab("Rules");
  await type("hazards.chaung.air", "35");
  await save();
  assert.match(read(), /air = 35/);
  await tab("Questions");
  await press("Stop");
  await page.locator(".outdated:visible").waitFor();
  await sees("The rules have changed");
});

author("hexes are painted and a route is clicked out", SITTANG, async ({ page, tab, press, save, read }) => {
  await tab("Map");
  await press("Yomas");
  await page.locator('[data-name="F3"]').click();
  await page.getByRole("button", { name: "F3, Yomas" }).waitFor();
  await press("Lay a route");
  do
    await page
      .locator("polygon.open")
      .evaluateAll((all) =>
        all
          .map((hex) => hex.dataset.name)
          .sort()
          .at(-1),
      )
      .then((name) => page.locator(`[data-name="${name}"]`).click());
  while (await page.getByText("Go on to a lit hex").isVisible());
  await save();
  assert.match(read(), /\[map\][^]*\[policy\]\nroute = "A\d+ B\d+ /);
});

author(
  "a compound is dragged as one list of corners, in a battle of other sides",
  'extends = "chamdo"\n',
  async (it) => {
    await it.tab("Map");
    await it.page.getByRole("button", { name: /^Town wall: drag/ }).press("ArrowLeft");
    await it.page.getByText("Not yet saved").waitFor();
    await it.box("forces.chinese.infantry").press("ArrowUp");
    await it.save();
    assert.match(it.read(), /corners = \[\[59, 12\], \[51, 14\], \[51, 32\]\][^]*infantry = 5/);
    assert.doesNotMatch(it.read(), /corner_1/);
    await it.pick("Add to the table", "High wall");
    await it.box("terrain.high_wall.from_x").waitFor();
  },
);

author(
  "a house rule is written in a form, and shows in a replay",
  SITTANG,
  async ({ page, tab, press, type, save, read, sees }) => {
    await tab("House rules");
    await press("Add an event");
    await page.getByLabel("What is it called?").fill("Leeches");
    await press("Add");
    await type("events.leeches.when", "dya > 1");
    await page.locator('[data-key="events.leeches.when"] .mistake').getByText("“day”").waitFor();
    await type("events.leeches.when", "day > 1");
    await type("events.leeches.chance", "100");
    await save();
    assert.match(read(), /\[events\.leeches\][^]*chance = 100[^]*when = "day > 1"/);
    await tab("Replay");
    await press("Next");
    await press("Next");
    await sees(/Leeches/);
  },
);

author(
  "marked cells are tuned, and an offer is applied",
  SITTANG,
  async ({ page, tab, press, ask, save, read, sees, typed }) => {
    await tab("Questions");
    await press("What do I print to get the result that I want?");
    await page.getByLabel("Target").fill("70");
    await press("Mark the cells that may move");
    await page.getByRole("button", { name: "Mark all" }).first().click();
    await press("Done");
    await page.getByLabel("Effort").fill("200000");
    await ask(10_000);
    await page.getByRole("button", { name: "Apply" }).first().click();
    await sees("The rules have changed since this answer");
    await save();
    assert.match(read(), /\[hazards\./);
    assert.ok(Math.abs(typed("run mine.toml --games 50k").metrics.survival.mean - 0.7) < 0.02);
  },
);

author("a marked cell moves in the steps that are given", SITTANG, async ({ page, tab, press, ask }) => {
  await tab("Questions");
  await press("What do I print to get the result that I want?");
  await page.getByLabel("Target").fill("80");
  await page.getByLabel("Give or take").fill("3");
  await press("Mark the cells that may move");
  await page.getByRole("button", { name: "Mark all" }).first().click();
  await press("Done");
  const first = page.locator(".chips .row").first();
  await first.getByLabel("From").fill("4");
  await first.getByLabel("To", { exact: true }).fill("22");
  await first.getByLabel("In steps of").fill("2");
  await page.getByLabel("Effort").fill("20000");
  await ask(1000);
  assert.match(
    await page.locator("main .command:visible code").textContent(),
    /=4\.\.22:2.*--tolerance 3% --effort 20000/,
  );
});

author("each question is answered, and a long one can be stopped", SITTANG, async ({ page, tab, press, ask }) => {
  await tab("Questions");
  for (const name of ["run", "compare", "sweep", "sensitivity", "breakdown", "audit", "levels"]) {
    await page.locator(`.questions [value=${name}]`).click();
    await ask(100);
    assert.match(
      await page.locator("main .command:visible code").textContent(),
      new RegExp(`^playtest ${name} mine.toml`),
    );
  }
  await page.locator(".questions [value=run]").click();
  await ask(1e10);
  await page.getByText("of 10,000,000,000").waitFor();
  await press("Stop");
  await page.locator(".finding:visible").waitFor();
  await page.getByText("This was stopped part way").waitFor();
});

author(
  "a blank sheet is filled in, and the real games are checked",
  SITTANG,
  async ({ page, tab, press, ask, read, sees }) => {
    await tab("Questions");
    await press("Does it play like the games on my table?");
    const [download] = await Promise.all([page.waitForEvent("download"), press("Download a blank sheet")]);
    assert.match(readFileSync(await download.path(), "utf8"), /Survival/);
    const log = `Survival\n${"20%\n".repeat(9)}`;
    await page
      .getByLabel("Or copy a log")
      .setInputFiles({ name: "club.csv", mimeType: "text/csv", buffer: Buffer.from(log) });
    await page.getByRole("option", { name: "club.csv" }).waitFor({ state: "attached" });
    await ask(5000);
    assert.match(await page.locator("main .command:visible code").textContent(), /^playtest check mine.toml club.csv/);
    assert.equal(read("club.csv"), log);

    const buffer = readFileSync(new URL("../../cli/tests/cli/seasons.xlsx", import.meta.url));
    await page.getByLabel("Or copy a log").setInputFiles({ name: "seasons.xlsx", mimeType: "application/zip", buffer });
    await page.getByRole("combobox", { name: "Sheet" }).selectOption("Autumn games");
    await ask(5000);
    await sees("The games are from the sheet “Autumn games”");
  },
);

author("a chart is retitled, downloaded and packed", SITTANG, async ({ page, tab, press, save, read }) => {
  const [title, chart] = ["Fish & <chips>", page.locator("figure").first()];
  await tab("Figures");
  await chart.getByText("Edit words and size").click();
  await chart.getByLabel("Title", { exact: true }).fill(title);
  await page.keyboard.press("Enter");
  await chart.locator("svg text", { hasText: title }).waitFor();
  const [download] = await Promise.all([page.waitForEvent("download"), press("SVG", chart)]);
  assert.match(readFileSync(await download.path(), "utf8"), /Fish &amp; &lt;chips&gt;/);
  await save();
  assert.match(read("mine-figures.toml"), /title = "Fish & <chips>"/);
  await page.getByRole("combobox", { name: /^Games/ }).selectOption("proof");
  await press("Make the pack");
  const [pack] = await Promise.all([page.waitForEvent("popup"), page.getByText("Open the pack’s page").click()]);
  await pack.locator("svg text:visible", { hasText: title }).waitFor();
  const [pdf] = await Promise.all([
    pack.waitForEvent("download"),
    pack.getByRole("link", { name: "PDF" }).first().click(),
  ]);
  assert.match(readFileSync(await pdf.path(), "latin1"), /^%PDF/);
});

author("a line of a chart is dropped, and put back", SITTANG, async ({ page, tab, save, read }) => {
  const chart = page.locator("figure").first();
  const drawn = chart.locator("svg text", { hasText: /^Shelling$/ });
  await tab("Figures");
  await drawn.waitFor();
  await chart.getByText("Edit words and size").click();
  await chart.getByLabel("Shelling", { exact: true }).uncheck();
  await drawn.waitFor({ state: "detached" });
  await save();
  assert.match(read("mine-figures.toml"), /Shelling = false/);
  await chart.getByLabel("Shelling", { exact: true }).check();
  await drawn.waitFor();
});

author("a printed rule is reworded, and keeps its numbers", SITTANG, async (it) => {
  await it.page.getByText("Title and words for print").click();
  await it.press("Reword a printed rule");
  await it.page.locator("dialog select").selectOption("burning");
  await it.press("Add");
  await it.settled();
  const ours = await it.box("print.wording.burning").inputValue();
  assert.match(ours, /officer may burn \{[a-z_.]+\} of/);
  await it.box("print.wording.burning").fill(ours.replace("the officer", "Tanaka"));
  await it.settled();
  await it.save();
  assert.match(it.read("mine.toml"), /Tanaka may burn/);
  await it.press("Go back to our words: Burning");
  await it.box("print.wording.burning").waitFor({ state: "detached" });
});

const RICE = `${SITTANG}[events.rice]
moment = "morning"
chance = "5+"
gain_energy = "1-3"
[modifiers.luck]
add = { "events.rice.chance" = "10%" }
`;

author(
  "odds stand beside a chance, and a percentage that is stepped keeps its sign",
  RICE,
  async ({ page, tab, sees, type, box, save, read }) => {
    await tab("House rules");
    await sees("1 in 3 (33.3%)");
    await sees("1 to 3, mean 2");
    await type("events.rice.chance", "d6 >= 4");
    await sees("1 in 2 (50%)");
    await box("modifiers.luck.add.events.rice.chance").press("ArrowDown");
    await page.waitForFunction(() => [...document.querySelectorAll("input")].some((input) => input.value === "5%"));
    await save();
    assert.match(read(), /"events.rice.chance" = "5%"/);
  },
);

author(
  "a modifier and a table are made in their dialogs",
  SITTANG,
  async ({ page, tab, press, pick, type, save, read }) => {
    await tab("House rules");
    await press("Add a modifier");
    await page.getByLabel("What is it called?").fill("Low cloud!");
    await page.getByRole("dialog").getByLabel("The rule").selectOption("hazards.*.air");
    await press("Add");
    await type("modifiers.low_cloud.add.hazards.*.air", "-10");
    await press("Add an event");
    await page.getByLabel("What is it called?").fill("Rice");
    await press("Add");
    await pick("Add to the event", "A table to roll on");
    await page.getByLabel("Totals of the row 7+").fill("7-12");
    await page.keyboard.press("Enter");
    await page.getByLabel("Totals of the row 7-12").waitFor();
    await save();
    assert.match(read(), /title = "Low cloud!"[^]*"hazards\.\*\.air" = -10[^]*roll = "2d6"[^]*"7-12"/);
  },
);

author("a battle is given an arrival, an order and a hill", 'extends = "guru"\n', async (it) => {
  await it.tab("House rules");
  await it.press("Add an arrival");
  await it.page.getByLabel("What is it called?").fill("Rearguard");
  await it.page.getByLabel("Who comes late").selectOption("British: Sikhs");
  await it.press("Add");
  await it.box("arrivals.rearguard.turn").waitFor();
  await it.tab("Players");
  await it.press("Add an order", it.page.getByRole("region", { name: "The Tibetan plan" }));
  await it.page.locator("dialog select").first().selectOption({ label: "Swords 2" });
  await it.page.locator("dialog select").last().selectOption("Keep a distance");
  await it.press("Add");
  await it.box("tibetan.orders.swords_2.keep").waitFor();
  await it.tab("Map");
  await it.pick("Add to the table", "Hill");
  await it.box("terrain.hill.west").waitFor();
  await it.save();
  assert.match(it.read(), /turn = 3\nwho = "british sikhs_1"[^]*keep = 12[^]*kind = "hill"/);
  await it.press("Take it off the table: Hill");
  await it.save();
  assert.doesNotMatch(it.read(), /hill/);
});
