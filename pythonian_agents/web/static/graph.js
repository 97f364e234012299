// A picture of the facts around one thing: what points to it on the left, and what it points to on the right.

import { pressable, svg, textLines, textWidth, wrap } from "./dom.js";

const FONT = { node: 12.5, relation: 11.5 };
const [LINE, PADDING, BEND] = [14, 16, 22];
// A longer list of facts runs on below the thing in the centre, which so stays in view.
const MOST_ABOVE_CENTRE = 130;
// In a narrower panel the picture shrinks, so that words stay whole.
const NARROWEST = 450;

export const sentence = (fact) => `${fact.subject[1]} ${fact.relation} ${fact.object[1]}`;

const nodeLines = (words, width) => wrap(words, width - PADDING + 2, FONT.node);

function node(x, y, width, words, attributes) {
  const lines = nodeLines(words, width);
  const height = lines.length * LINE + 8;
  const box = svg("rect", { x: -width / 2, y: -height / 2, width, height, rx: 11 });
  return svg("g", { class: "node", transform: `translate(${x} ${y})`, ...attributes }, box, textLines(lines, FONT.node));
}

// Each column gets the width that it needs, and the widest share what is left.
function share(needs, width) {
  const widths = [...needs];
  d3.sort(d3.range(needs.length), (index) => needs[index]).forEach((index, rank) => {
    widths[index] = Math.min(needs[index], width / (needs.length - rank));
    width -= widths[index];
  });
  return widths;
}

// `sign` is 1 on the right and -1 on the left. The columns end at `inner`, `bend`, `outer` and `edge` from the centre.
function side(facts, sign, [inner, bend, outer, edge], { choose, explain }) {
  const rows = facts.map((fact) => {
    const [other, words] = sign > 0 ? fact.object : fact.subject;
    const relation = wrap(fact.relation, outer - bend - 2, FONT.relation);
    const half = (nodeLines(words, edge - outer).length * LINE) / 2 + 6;
    return { fact, other, words, relation, above: Math.max(half, relation.length * LINE + 2), below: half };
  });
  const height = d3.sum(rows, ({ above, below }) => above + below);
  let top = -Math.min(height / 2, MOST_ABOVE_CENTRE);
  const drawn = rows.map(({ fact, other, words, relation, above, below }) => {
    const y = top + above;
    top = y + below;
    const curve = `M${sign * inner} 0C${sign * bend} 0 ${sign * inner} ${y} ${sign * bend} ${y}H${sign * outer}`;
    const tip = sign > 0 ? outer : 8 - outer;
    const place = `translate(${(sign * (bend + outer)) / 2} ${y - 1 - (relation.length * LINE) / 2})`;
    const [span, tall] = [outer - bend, relation.length * LINE + 8];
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
      node((sign * (outer + edge)) / 2, y, edge - outer, words, pressable(`${fact.term} end`, () => choose(String(other)))),
    );
  });
  return { drawn, height, reach: facts.length ? edge : inner };
}

export function picture([name, words], facts, shownWidth, actions) {
  const width = Math.max(shownWidth, NARROWEST);
  const halves = [facts.filter((fact) => fact.subject[0] !== name), facts.filter((fact) => fact.subject[0] === name)];
  const need = (texts, size) => d3.max(texts, (text) => textWidth(text, size) + PADDING) ?? 0;
  const needs = halves.flatMap((half, isRight) => [
    need(half.map((fact) => fact.relation), FONT.relation),
    need(half.map((fact) => (isRight ? fact.object : fact.subject)[1]), FONT.node),
  ]);
  const [centre, ...columns] = share([need([words], FONT.node), ...needs], width - 2 * BEND - 2);
  const sides = halves.map((half, isRight) => side(half, isRight ? 1 : -1, d3.cumsum([centre / 2, BEND, ...columns.slice(2 * isRight, 2 * isRight + 2)]), actions));
  const height = Math.max(...sides.map((each) => each.height), nodeLines(words, centre).length * LINE + 8) + 8;
  const viewBox = `${(sides[1].reach - sides[0].reach - width) / 2} ${-Math.min(height / 2, MOST_ABOVE_CENTRE + 4)} ${width} ${height}`;
  return svg(
    "svg",
    { width: shownWidth, height: (height * shownWidth) / width, viewBox, role: "group", "aria-label": `Facts about ${words}` },
    sides.flatMap((each) => each.drawn),
    node(0, 0, centre, words, { class: "node centre" }),
  );
}
