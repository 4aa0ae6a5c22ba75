// How long the author waits, from a key press to the first figures and curves that answer it.

import { BROWSERS, bench } from "./harness.js";

const CHANGES = 21;

/** In the page: steps a number, and gives the milliseconds until each part has been painted afresh. @param {Element} box @param {string} key */
async function step(box, key) {
  const frame = () => new Promise(requestAnimationFrame);
  const start = performance.now();
  box.dispatchEvent(new KeyboardEvent("keydown", { key }));
  const waits = [];
  for (const part of [".figures", ".curves"]) {
    do await frame();
    while (document.querySelector(`.live ${part}.stale`));
    waits.push(performance.now() - start);
  }
  return waits;
}

const browser = await BROWSERS.Chromium();
for (const [scenario, tab, key] of [
  ["sittang", "Rules", "hazards.chaung.air"],
  ["guru", "Map", "forces.tibetan.swords"],
  ["karo-pass", "Map", "forces.tibetan.swords"],
]) {
  const { page, close } = await bench(browser, `extends = "${scenario}"\n`);
  await page.getByRole("link", { name: tab, exact: true }).click();
  /** @type {number[][]} */
  const waits = [];
  for (let change = 0; change < CHANGES; change++) {
    // The last change is still being played, as it would be.
    await page.waitForTimeout(500);
    waits.push(
      await page
        .locator(`[data-key="${key}"] [data-part=box]:visible`)
        .evaluate(step, change % 2 ? "ArrowUp" : "ArrowDown"),
    );
  }
  const told = ["figures", "curves"].map((part, place) => {
    const sorted = waits.map((wait) => Math.round(wait[place])).sort((a, b) => a - b);
    return `${part} in ${sorted[CHANGES >> 1]} ms (slowest ${sorted.at(-1)})`;
  });
  console.log(`${scenario}: ${told.join(", ")}`);
  await close();
}
await browser.close();
