// Long jobs. Their lines come through one mailbox, so that any number can run and Save still gets through.

import { Refusal, call, ticket } from "./server.js";

/** @typedef {{ ticket: string, hear(line: Line): void, fail(failure: unknown): void }} Job */

const mailbox = ticket();
/** By their numbers. @type {Map<number, Job>} */
const running = new Map();
let started = 0;
let isCollecting = false;

async function collect() {
  if (isCollecting) return;
  isCollecting = true;
  try {
    while (running.size > 0)
      for (const { number, line } of await call("collect", { mailbox })) running.get(number)?.hear(line);
  } catch (failure) {
    for (const job of running.values()) {
      stop(job.ticket);
      job.fail(failure);
    }
  }
  isCollecting = false;
}

/** @param {string} ticket */
export const stop = (ticket) => call("stop", { ticket }, { keepalive: true }).catch(() => {});

addEventListener("pagehide", () => running.forEach((job) => stop(job.ticket)));

/**
 * It stops any earlier job that has the same `ticket`.
 * @template {Work} Wanted
 * @param {string} draft @param {string} ticket @param {Wanted} work @param {(line: Line) => void} [hear]
 * @returns {Promise<ReplyTo<Wanted["call"]>>}
 */
export function run(draft, ticket, work, hear) {
  const number = ++started;
  const outcome = new Promise((resolve, fail) => {
    running.set(number, {
      ticket,
      fail,
      hear(line) {
        if ("done" in line) resolve(line.done.reply);
        else if ("refused" in line) fail(new Refusal(line.refused));
        else return hear?.(line);
        running.delete(number);
      },
    });
    call("start", { draft, ticket, mailbox, number, work }).then(collect, fail);
  });
  return outcome.finally(() => running.delete(number));
}
