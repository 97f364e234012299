// The beliefs around one thing: what points to it on the left, and what it points to on the right.

import { draw, html, pressable, shorten, svg } from "./dom.js";

const WIDTH = 510;
const ROW = 32;
const NODE = 108;
const CENTRE = 84;

export function showGraph(graph, choose, explain) {
  const { centre, facts, moreFacts, changes, moreChanges } = graph;
  draw("graph", [centre, facts, moreFacts], () => [picture(centre, facts, choose, explain), more(moreFacts)]);
  draw("changes", [changes, moreChanges], () =>
    changes.length ? [...changes.map((fact) => change(fact, explain)), more(moreChanges)] : html("p", { class: "muted" }, "Nothing."),
  );
}

export const sentence = (fact) => `${fact.subject[1]} ${fact.relation} ${fact.object[1]}`;

const more = (count) => count > 0 && html("p", { class: "muted" }, `and ${count} more`);

function change(fact, explain) {
  const attributes = { type: "button", class: `chip ${fact.change}`, "data-key": fact.term, onclick: () => explain(fact) };
  return html("button", attributes, fact.change === "added" ? "+ " : "− ", sentence(fact));
}

function picture([name, words], facts, choose, explain) {
  const sides = [facts.filter((fact) => fact.subject[0] !== name), facts.filter((fact) => fact.subject[0] === name)];
  const height = Math.max(sides[0].length, sides[1].length, 2) * ROW + 4;
  const rows = sides.flatMap((side, isRight) =>
    side.map((fact, index) => {
      const y = height / 2 + (index - (side.length - 1) / 2) * ROW;
      const sign = isRight ? 1 : -1;
      const x = (offset) => WIDTH / 2 + sign * offset;
      const [other, otherWords] = isRight ? fact.object : fact.subject;
      const [inner, outer] = [CENTRE / 2, WIDTH / 2 - NODE - 1];
      const curve = `M${x(inner)} ${height / 2}C${x(inner + 18)} ${height / 2} ${x(inner + 6)} ${y} ${x(inner + 26)} ${y}H${x(outer)}`;
      const tip = isRight ? x(outer) : x(outer) + 7;
      return svg(
        "g",
        { class: fact.change ?? "" },
        svg("path", { class: "edge", d: `${curve}M${tip - 6} ${y - 3}l5 3l-5 3` }),
        svg(
          "g",
          { class: "fact", "aria-label": sentence(fact), ...pressable(fact.term, () => explain(fact)) },
          svg("title", {}, fact.term),
          svg("rect", { x: Math.min(x(inner + 22), x(outer)), y: y - 18, width: outer - inner - 22, height: ROW - 2 }),
          svg("text", { x: x((inner + 22 + outer) / 2), y: y - 8 }, shorten(fact.relation, 13)),
        ),
        node(x(outer + NODE / 2), y, NODE, otherWords, pressable(`${fact.term} end`, () => choose(other))),
      );
    }),
  );
  const middle = node(WIDTH / 2, height / 2, CENTRE, words, { class: "node centre" });
  return svg("svg", { viewBox: `0 -8 ${WIDTH} ${height + 8}`, role: "group", "aria-label": `Facts about ${words}` }, rows, middle);
}

function node(x, y, width, words, attributes) {
  const fitted = words.length * 8 > width - 6 ? { textLength: width - 12, lengthAdjust: "spacingAndGlyphs" } : {};
  return svg(
    "g",
    { class: "node", transform: `translate(${x} ${y})`, ...attributes },
    svg("title", {}, words),
    svg("rect", { x: -width / 2, y: -11, width, height: 22, rx: 11 }),
    svg("text", fitted, shorten(words, Math.floor(width / 7))),
  );
}
