// The beliefs around one thing: what points to it on the left, and what it points to on the right.

import { coalesced, get, post } from "./api.js";
import { reporting } from "./controls.js";
import { $, draw, html, onSubmit, pressable, svg, textLines, walkByArrows, wrap } from "./dom.js";
import { events, frame, goTo, want } from "./timeline.js";
import { gameText } from "./transcript.js";

const FONT = { node: 12.5, relation: 11 };
const LINE = 14;
// Shares of the panel's width.
const [NODE, CENTRE, BEND] = [0.23, 0.17, 0.03];
const WIDEST = 680;
// A longer list of facts runs on below the thing in the centre, which so stays in view.
const MOST_ABOVE_CENTRE = 160;

let width = 0;
let shownStep = null;
let isSubmitted = false;

export function choose(thing) {
  $("thing").value = thing;
  $("thing-fault").textContent = "";
  want({ thing });
}

const sentence = (fact) => `${fact.subject[1]} ${fact.relation} ${fact.object[1]}`;

const muted = (text) => html("p", { class: "muted" }, text);

const more = (count) => count > 0 && muted(`and ${count} more`);

function change(fact) {
  const attributes = { type: "button", class: `chip ${fact.change}`, "data-key": fact.term, tabindex: -1, onclick: () => explain(fact) };
  return html("button", attributes, fact.change === "added" ? "+ " : "− ", sentence(fact));
}

function node(x, y, share, words, attributes) {
  const lines = wrap(words, share * width - 10, FONT.node);
  const height = lines.length * LINE + 8;
  const box = svg("rect", { x: (-share * width) / 2, y: -height / 2, width: share * width, height, rx: 11 });
  return svg("g", { class: "node", transform: `translate(${x} ${y})`, ...attributes }, box, textLines(lines, FONT.node));
}

// `sign` is 1 on the right and -1 on the left.
function side(facts, sign) {
  const x = (share) => sign * share * width;
  const [inner, bend, outer] = [CENTRE / 2, CENTRE / 2 + BEND, 0.498 - NODE];
  const rows = facts.map((fact) => {
    const [other, words] = sign > 0 ? fact.object : fact.subject;
    const relation = wrap(fact.relation, (outer - bend) * width + 4, FONT.relation);
    const half = (wrap(words, NODE * width - 10, FONT.node).length * LINE) / 2 + 6;
    return { fact, other, words, relation, above: Math.max(half, relation.length * LINE + 2), below: half };
  });
  const height = d3.sum(rows, ({ above, below }) => above + below);
  let top = -Math.min(height / 2, MOST_ABOVE_CENTRE);
  const drawn = rows.map(({ fact, other, words, relation, above, below }) => {
    const y = top + above;
    top = y + below;
    const curve = `M${x(inner)} 0C${x(bend)} 0 ${x(inner)} ${y} ${x(bend)} ${y}H${x(outer)}`;
    const tip = sign > 0 ? x(outer) : x(outer) + 8;
    const place = `translate(${x((bend + outer) / 2)} ${y - 1 - (relation.length * LINE) / 2})`;
    const [span, tall] = [(outer - bend) * width, relation.length * LINE + 8];
    return svg(
      "g",
      { class: fact.change ?? "" },
      svg("path", { class: "edge", d: `${curve}M${tip - 6} ${y - 3}l5 3l-5 3` }),
      svg(
        "g",
        { class: "fact", transform: place, "aria-label": sentence(fact), ...pressable(fact.term, () => explain(fact)) },
        svg("title", {}, fact.term),
        svg("rect", { x: -span / 2, y: -tall / 2, width: span, height: tall }),
        textLines(relation, FONT.relation),
      ),
      node(x(outer + NODE / 2), y, NODE, words, pressable(`${fact.term} end`, () => choose(String(other)))),
    );
  });
  return { drawn, height };
}

function picture([name, words], facts) {
  const sides = [-1, 1].map((sign) => side(facts.filter((fact) => (fact.subject[0] === name) === sign > 0), sign));
  const centre = wrap(words, CENTRE * width - 10, FONT.node).length * LINE + 12;
  const height = Math.max(...sides.map((each) => each.height), centre) + 8;
  return svg(
    "svg",
    { width, height, viewBox: `${-width / 2} ${-Math.min(height / 2, MOST_ABOVE_CENTRE + 4)} ${width} ${height}`, role: "group", "aria-label": `Facts about ${words}` },
    sides.flatMap((each) => each.drawn),
    node(0, 0, CENTRE, words, { class: "node centre" }),
  );
}

function showBeliefs() {
  const { centre, facts, moreFacts, changes, moreChanges } = frame.graph;
  const none = !facts.length && muted("Nothing is believed of it at this step.");
  if (width) draw("graph", [centre, facts, moreFacts, width], () => [picture(centre, facts), none, more(moreFacts)]);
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
    $("source").scrollIntoView({ block: "nearest" });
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
  width = Math.min(Math.floor(contentRect.width), WIDEST);
  // Drawing changes the size that is being observed, so it waits for the next paint.
  if (frame) requestAnimationFrame(showBeliefs);
}).observe($("graph"));
for (const id of ["graph", "changes"]) walkByArrows(id);
for (const type of ["input", "focus"]) $("thing").addEventListener(type, () => onTyping(false));
onSubmit("thing-form", () => onTyping(true));
