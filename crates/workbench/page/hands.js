// Nothing on the page moves while a button of the mouse is down, or the click would land somewhere else.

/** @type {Set<() => void>} */
const waiting = new Set();
let isPressed = false;

function release() {
  if (!isPressed) return;
  isPressed = false;
  // The click comes straight after the button goes up.
  setTimeout(() => {
    if (isPressed) return;
    const jobs = [...waiting];
    waiting.clear();
    for (const job of jobs) job();
  });
}

// A list that drops down may keep the end of its click to itself.
addEventListener("pointerdown", ({ target }) => (isPressed = !(target instanceof HTMLSelectElement)), true);
addEventListener("pointermove", ({ buttons }) => buttons === 0 && release(), true);
for (const kind of ["pointerup", "pointercancel", "keydown", "contextmenu"]) addEventListener(kind, release, true);

/** Does `job` now, or once the click or the drag in progress is over. @param {() => void} job */
export function whenHandsOff(job) {
  if (isPressed || waiting.size > 0) waiting.add(job);
  else job();
}
