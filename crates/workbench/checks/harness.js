// Starts the real program in an empty folder, and a browser on its page.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium, firefox } from "playwright-core";

const PLAYTEST = process.env.PLAYTEST ?? fileURLToPath(new URL("../../../target/release/playtest", import.meta.url));

/** Each is the system's own. Firefox is driven through WebDriver BiDi, which needs no special build. */
export const BROWSERS = {
  Chromium: () =>
    chromium.launch({
      executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
      args: ["--disable-gpu", "--disable-quic"],
    }),
  Firefox: () =>
    firefox.launch({ channel: "moz-firefox", executablePath: process.env.FIREFOX ?? "/usr/bin/firefox-esr" }),
};

/**
 * @param {import("playwright-core").Browser} browser
 * @param {string} [text] What `mine.toml` holds. Without it the first screen is shown.
 */
export async function bench(browser, text) {
  const home = mkdtempSync(join(tmpdir(), "playtest-"));
  const folder = join(home, "Playtest");
  mkdirSync(folder);
  const write = (/** @type {string} */ contents, name = "mine.toml") => writeFileSync(join(folder, name), contents);
  if (text) write(text);
  const server = spawn(PLAYTEST, ["open", text ? "mine.toml" : ".", "--no-browser"], {
    cwd: folder,
    stdio: ["ignore", "pipe", "ignore"],
  });
  const address = String((await once(server.stdout, "data"))[0]).trim();
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 } });
  context.setDefaultTimeout(Number(process.env.PATIENCE_MS ?? 120_000));
  /** Errors in the page's scripts, and requests to anywhere else. @type {string[]} */
  const faults = [];
  context.on("weberror", (error) => faults.push(String(error.error().stack)));
  context.on(
    "request",
    (request) => /^http/.test(request.url()) && !request.url().startsWith(address) && faults.push(request.url()),
  );
  const page = await context.newPage();
  await page.goto(address);
  return {
    page,
    faults,
    server,
    write,
    read: (name = "mine.toml") => readFileSync(join(folder, name), "utf8"),
    /** The address that a second `playtest open` prints. @param {string} place */
    again: (place) =>
      String(execFileSync(PLAYTEST, ["open", place, "--no-browser"], { env: { HOME: home }, stdio: "pipe" })).trim(),
    /** What a command that the page shows prints as JSON. @param {string} line */
    typed: (line) =>
      JSON.parse(
        String(
          execFileSync("sh", ["-c", `"$0" ${line.replace("playtest ", "")} --json`, PLAYTEST], {
            cwd: folder,
            stdio: "pipe",
          }),
        ),
      ),
    async close() {
      await context.close();
      if (server.kill()) await once(server, "exit");
      rmSync(home, { recursive: true });
    },
  };
}
