// The beliefs around one thing, what the step changed, and where a fact came from.

import { coalesced, get, post } from "./api.js";
import { reporting } from "./controls.js";
import { $, draw, html, onSubmit, walkByArrows } from "./dom.js";
import { picture, sentence } from "./graph.js";
import { events, frame, goTo, want } from "./timeline.js";
import { gameText } from "./transcript.js";

let width = 0;
let shownStep = null;
let isSubmitted = false;

export function choose(thing) {
  $("thing").value = thing;
  $("thing-fault").textContent = "";
  want({ thing });
}

const muted = (text) => html("p", { class: "muted" }, text);

const more = (count) => count > 0 && muted(`and ${count} more`);

function change(fact) {
  const attributes = { type: "button", class: `chip ${fact.change}`, "data-key": fact.term, tabindex: -1, onclick: () => explain(fact) };
  return html("button", attributes, fact.change === "added" ? "+ " : "− ", sentence(fact));
}

function showBeliefs() {
  const { centre, facts, moreFacts, changes, moreChanges } = frame.graph;
  const none = !facts.length && muted("Nothing is believed of it at this step.");
  if (width) draw("graph", [centre, facts, moreFacts, width], () => [picture(centre, facts, width, { choose, explain }), none, more(moreFacts)]);
  draw("changes", [changes, moreChanges], () => (changes.length ? [...changes.map(change), more(moreChanges)] : muted("Nothing.")));
}

function explain(fact) {
  const step = fact.change === "retracted" ? frame.step - 1 : frame.step;
  const episode = ({ values }) =>
    html("blockquote", {}, html("button", { type: "button", onclick: () => goTo(values["?step"]) }, `step ${values["?step"]}`), gameText(values["?text"]));
  return reporting(async () => {
    const { answers } = await post("ask", { query: `(gameSource ${fact.term} ?step ?text)`, step });
    const again = answers.length > 1 && muted("Later episodes said so again.");
    $("source").replaceChildren(html("div", {}, html("h3", {}, `Source of “${sentence(fact)}”`), answers.slice(0, 1).map(episode), again));
    $("source").parentElement.scrollTop = 0;
  });
}

const lookUp = coalesced(async () => {
  const part = $("thing").value;
  const { names = [], thing = null, fault } = await get("names", { part }).catch((error) => ({ fault: error.message }));
  if (part !== $("thing").value) return;
  draw("names", names, () => names.map((value) => html("option", { value })));
  // Half a name is no fault while there are names to complete it.
  $("thing-fault").textContent = fault && (isSubmitted || !names.length) ? fault : "";
  if (!fault) want({ thing });
});

function onTyping(submits) {
  isSubmitted = submits;
  lookUp();
}

events.addEventListener("run", () => {
  $("thing").value = $("thing-fault").textContent = "";
  shownStep = null;
});
events.addEventListener("frame", () => {
  if (shownStep !== frame.step) $("source").replaceChildren();
  shownStep = frame.step;
  showBeliefs();
});
new ResizeObserver(([{ contentRect }]) => {
  width = Math.floor(contentRect.width);
  // Drawing changes the size that is being observed, so it waits for the next paint.
  if (frame) requestAnimationFrame(showBeliefs);
}).observe($("graph"));
for (const id of ["graph", "changes"]) walkByArrows(id);
for (const type of ["input", "focus"]) $("thing").addEventListener(type, () => onTyping(false));
onSubmit("thing-form", () => onTyping(true));
