// Calls to the server, whose answers come a line at a time.

import { capital, notice } from "./dom.js";

const GONE =
  "playtest has stopped, so nothing here can change. All the changes that reached it are kept. Run “playtest open” again, and use the new page.";

export class Refusal extends Error {
  /** @param {Mistake[]} mistakes */
  constructor(mistakes) {
    super(mistakes.map(said).join(" "));
  }
}

/** @param {Mistake} mistake */
export const said = ({ message, remedy }) =>
  `${capital(message)}.${remedy ? ` ${capital(remedy).replace(/[^?.]$/, "$&.")}` : ""}`;

/** @param {boolean} gone */
function mark(gone) {
  if (document.body.classList.contains("gone") === gone) return;
  document.body.classList.toggle("gone", gone);
  document.getElementById("page")?.toggleAttribute("inert", gone);
  notice("lost", ...(gone ? [GONE] : []));
}

/**
 * @template T
 * @param {unknown} body
 * @param {(line: Line) => void} [hear] Is given each line before the last.
 * @param {RequestInit} [options]
 * @returns {Promise<T>}
 */
export async function call(body, hear = () => {}, options = {}) {
  const request = {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
    ...options,
  };
  const response = await fetch("call", request).catch(() => null);
  if (options.signal?.aborted) throw new Error("It was cancelled.");
  mark(!response || response.status === 403);
  if (!response?.body || response.status === 403) throw new Error(GONE);
  if (!response.ok)
    throw new Error(response.status === 413 ? "That is too large: the limit is 1 MB." : await response.text());
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = "", piece = await reader.read(); !piece.done; piece = await reader.read()) {
    const lines = (rest + piece.value).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines.map((text) => JSON.parse(text))) {
      if ("done" in line) return line.done;
      if ("refused" in line) throw new Refusal(line.refused);
      hear(line);
    }
  }
  throw new Error("The answer broke off.");
}

/** @param {unknown} failure */
export const reason = (failure) => (failure instanceof Error ? failure.message : String(failure));

export const ticket = () => crypto.randomUUID();
