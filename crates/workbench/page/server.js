// Calls to the server, whose answers come a line at a time.

import { notice } from "./notices.js";

const GONE =
  "playtest has stopped, so nothing here can change. All the changes that reached it are kept. Run “playtest open” again, and use the new page.";

export class Refusal extends Error {
  /** @param {Mistake[]} mistakes */
  constructor(mistakes) {
    super(mistakes.map(({ plain }) => plain).join(" "));
  }
}

export const isGone = () => document.body.classList.contains("gone");

/** @param {boolean} gone */
function showGone(gone) {
  if (isGone() === gone) return;
  document.body.classList.toggle("gone", gone);
  document.getElementById("page")?.toggleAttribute("inert", gone);
  notice("lost", ...(gone ? [GONE] : []));
}

/** @param {NonNullable<Response["body"]>} body @returns {AsyncGenerator<Line>} */
async function* lines(body) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    const texts = (unfinished + piece.value).split("\n");
    unfinished = texts.pop() ?? "";
    for (const text of texts) yield JSON.parse(text);
  }
}

/** The calls that go on all the time, and leave the forms as they are. @type {CallName[]} */
const IN_THE_BACKGROUND = ["status", "live", "collect", "stop"];
let awaited = 0;

/** @param {number} change */
function countAwaited(change) {
  awaited += change;
  document.getElementById("page")?.setAttribute("aria-busy", String(awaited > 0));
}

/**
 * @template {CallName} Name
 * @param {Name} name @param {Arguments<Name>} given @param {CallOptions} [options]
 * @returns {Promise<ReplyTo<Name>>}
 */
export function call(name, given, options) {
  if (IN_THE_BACKGROUND.includes(name)) return exchange(name, given, options);
  countAwaited(1);
  // One call often leads straight to another.
  return exchange(name, given, options).finally(() => setTimeout(() => countAwaited(-1)));
}

/**
 * @template {CallName} Name
 * @param {Name} name @param {Arguments<Name>} given @param {CallOptions} [options]
 * @returns {Promise<ReplyTo<Name>>}
 */
async function exchange(name, given, { hear, signal, keepalive } = {}) {
  const body = JSON.stringify({ call: name, ...given });
  const headers = { "content-type": "application/json" };
  const response = await fetch("call", { method: "POST", headers, body, signal, keepalive }).catch(() => null);
  if (signal?.aborted) throw new Error("It was cancelled.");
  showGone(!response || response.status === 403);
  if (!response?.body || response.status === 403) throw new Error(GONE);
  if (response.status === 413) throw new Error("That is too large: the limit is 1 MB.");
  if (!response.ok) throw new Error(await response.text());
  for await (const line of lines(response.body)) {
    if ("done" in line) return /** @type {ReplyTo<Name>} */ (line.done.reply);
    if ("refused" in line) throw new Refusal(line.refused);
    hear?.(line);
  }
  throw new Error("The answer broke off.");
}

/** A name for a job or a gesture, that no other has. */
export const ticket = () => /** @type {string} */ (crypto.randomUUID());
