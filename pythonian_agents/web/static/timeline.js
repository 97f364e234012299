// Follows the run: which step and thing the person wants to see, and the latest frame of them.

import { get, sleep } from "./api.js";

const RETRY_MS = 500;

// A step of null follows the latest, and a thing of null follows the player's room.
export const wanted = { step: null, thing: null };
export let frame = null;
export let isConnected = false;
// Fires "run" when the page must start afresh, and then "frame" for each frame, or "lost".
export const events = new EventTarget();

let waiting = null;
let isOutdated = true;
const awaitingAFrame = [];

export const isCurrent = () => !isOutdated;

export function want(change) {
  Object.assign(wanted, change);
  isOutdated = true;
  waiting?.abort();
}

export const goTo = (step) => want({ step: step >= frame.lastStep ? null : step });

// Resolves once a frame that was asked for after this call is shown, or Clew is found to be down.
export function refresh() {
  want({});
  return new Promise((resolve) => awaitingAFrame.push(resolve));
}

// One request at a time: a dragged slider asks for wherever it has got to when the last frame arrives.
export async function follow() {
  for (;;) {
    const served = awaitingAFrame.splice(0);
    waiting = isOutdated ? null : new AbortController();
    isOutdated = false;
    try {
      const next = await get("frame", { ...wanted, run: frame?.run, after: waiting && frame.version }, waiting?.signal);
      if (next) show(next);
    } catch (error) {
      isOutdated = true;
      if (error.name !== "AbortError") {
        isConnected = false;
        events.dispatchEvent(new Event("lost"));
        await sleep(RETRY_MS);
      }
    }
    for (const resolve of served) resolve();
  }
}

function show(next) {
  if (next.run !== frame?.run) {
    Object.assign(wanted, { step: null, thing: null });
    events.dispatchEvent(new Event("run"));
  }
  // Somebody has rewound past the step that was being looked at.
  if (wanted.step > next.lastStep) wanted.step = null;
  [frame, isConnected] = [next, true];
  events.dispatchEvent(new Event("frame"));
}
