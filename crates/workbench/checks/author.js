// An author's hands, and tests that are written with them. Each waits for a state of the page, never for a time.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { BROWSERS, bench } from "./harness.js";

export const SITTANG = '# My notes.\nextends = "sittang"\n';

const launched = new Map();
after(() => Promise.all([...launched.values()].map(async (browser) => (await browser).close())));

/** In the page: whether nothing is waiting or on its way, for three frames together. */
async function isQuiet() {
  for (let frames = 0; frames < 3; frames++) {
    await new Promise(requestAnimationFrame);
    if (document.querySelector('[data-unsent], [aria-busy="true"]') || !document.querySelector("main")) return false;
  }
  return true;
}

export function handsOn(page) {
  const press = (name, within = page) => within.getByRole("button", { name, exact: true }).click();
  const box = (key) => page.locator(`[data-key="${key}"] [data-part=box]:visible`);
  async function settled() {
    while (!(await page.evaluate(isQuiet)));
  }
  const middleOf = async (locator) => {
    await locator.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await locator.boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  };
  return {
    press,
    box,
    settled,
    middleOf,
    card: (name) => page.getByRole("region", { name, exact: true }).filter({ visible: true }),
    piece: (name) => page.locator(`.piece[data-name="${name}"] polygon`),
    sees: (words) => page.getByText(words).filter({ visible: true }).first().waitFor(),
    async tab(name) {
      await page.getByRole("link", { name, exact: true }).click();
      await page.locator('nav [aria-current="page"]', { hasText: name }).waitFor();
      await settled();
    },
    async type(key, value) {
      await box(key).fill(value);
      await box(key).press("Enter");
      await settled();
    },
    /** Presses the button that opens a menu, and then one of its own. */
    async pick(opener, choice, within = page) {
      await within.getByRole("button", { name: opener, exact: typeof opener === "string" }).click();
      await press(choice, page.getByRole("dialog"));
      await page.getByRole("dialog").waitFor({ state: "detached" });
      await settled();
    },
    /** Fills in the dialog that a button opens. */
    async add(opener, name, variant, within = page) {
      await press(opener, within);
      await page.locator("dialog input").fill(name);
      if (variant) await page.locator("dialog select").last().selectOption({ label: variant });
      await press("Add");
      await page.getByRole("dialog").waitFor({ state: "detached" });
      await settled();
    },
    /** Takes hold of the middle of something with the mouse, and lets go so many pixels away. */
    async drag(locator, across, down) {
      const { x, y } = await middleOf(locator);
      await page.mouse.move(x, y);
      await page.mouse.down();
      await page.mouse.move(x + across, y + down, { steps: 3 });
      await page.mouse.up();
      await settled();
    },
    async save() {
      await page.getByText("Not yet saved").waitFor();
      await page.keyboard.press("Control+s");
      await page.getByText("Saved as").waitFor();
    },
    async ask(games) {
      await page.getByLabel("Games", { exact: true }).filter({ visible: true }).fill(String(games));
      await press("Ask");
    },
  };
}

function inBrowser(browser, name, text, work) {
  test(`${browser}: ${name}`, async () => {
    if (!launched.has(browser)) launched.set(browser, BROWSERS[browser]());
    const desk = await bench(await launched.get(browser), text);
    try {
      await work({ ...desk, ...handsOn(desk.page) });
      assert.deepEqual(desk.faults, []);
    } finally {
      await desk.close();
    }
  });
}

/** `text` is what `mine.toml` holds. Without it the work begins on the first screen. */
export const author = (name, text, work) => inBrowser("Chromium", name, text, work);

/** For whatever hangs on the mouse, the focus or the layout. */
export function inEachBrowser(name, text, work) {
  for (const browser of Object.keys(BROWSERS)) inBrowser(browser, name, text, (it) => work(it, browser));
}
