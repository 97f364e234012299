// The plan, and the box for goals.

import { coalesced, get, post, sleep } from "./api.js";
import { begin } from "./controls.js";
import { $, draw, html, onSubmit } from "./dom.js";
import { showRoute } from "./map.js";
import { events, frame, wanted } from "./timeline.js";

// The planner is asked only about a step that stays on the screen this long.
const SETTLING_MS = 60;

// The moment that the plan on the screen was worked out for; null if it is a frame's.
let planned = null;
let plannedStep = 0;

const moment = () => `${frame.run} ${frame.changes} ${frame.step}`;
const canReplan = () => frame.replans && !frame.controls?.busy;

function showPlan({ route, ...plan }) {
  showRoute(route);
  const reasoned = ([what, why]) => [what, html("span", { class: "muted" }, why)];
  draw("plan", plan, () => [
    html("p", { class: "goal", title: plan.goal, tabindex: 0 }, plan.goal),
    html("ol", {}, plan.subgoals.map((subgoal) => html("li", {}, reasoned(subgoal)))),
    plan.emotion && html("p", { class: "emotion" }, "Feels ", reasoned(plan.emotion)),
  ]);
}

// A frame holds the plan behind its move, which is out of date after a person's move.
const replan = coalesced(async () => {
  const asked = moment();
  await sleep(SETTLING_MS);
  if (asked !== moment() || !canReplan()) return;
  const plan = await get("plan", { step: frame.step }).catch(() => frame.plan);
  if (asked !== moment() || !canReplan()) return;
  [planned, plannedStep] = [asked, frame.step];
  showPlan(plan);
});

// Tells whether the goal can be read.
async function read(goal) {
  try {
    const { parts } = await post("meaning", { goal });
    $("meaning").replaceChildren(html("h3", {}, `“${goal}” is read as`), ...parts.map((part) => html("p", { class: "code" }, part)));
    return true;
  } catch (error) {
    $("meaning").replaceChildren(html("p", { class: "wrong" }, error.message));
    return false;
  }
}

events.addEventListener("run", () => {
  planned = null;
  $("meaning").replaceChildren();
});
events.addEventListener("frame", () => {
  if (planned === moment()) return;
  // After a single move the last plan stays up until the next arrives, or the panel would flicker.
  const isNextMove = wanted.step === null && frame.lastState === "playing" && [0, 1].includes(frame.step - plannedStep);
  if (planned === null || !canReplan() || !isNextMove) {
    planned = null;
    showPlan(frame.plan);
  }
  if (canReplan()) replan();
});
$("read").addEventListener("click", () => $("goal").reportValidity() && read($("goal").value));
onSubmit("goal-form", async () => {
  const goal = $("goal").value;
  if (await read(goal)) begin({ goal });
});
