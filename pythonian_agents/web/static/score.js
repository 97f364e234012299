// The score over the run, and what a model has cost.

import { $, draw, svg } from "./dom.js";
import { events, frame, goTo } from "./timeline.js";

const MARGIN = { left: 36, right: 16, top: 8, bottom: 22 };

export const costText = (costs) =>
  Object.entries(costs)
    .map(([name, amount]) => `${name.replaceAll("_", " ")} ${amount.toLocaleString("en", { maximumFractionDigits: 4 })}`)
    .join(" · ");

let size = null;

function chart([scores, step, lastStep, score, maxScore, { width, height }]) {
  const [low, high] = d3.extent([0, ...scores.map(([, each]) => each)]);
  const rows = Math.max(2, height / 40);
  const x = d3.scaleLinear([0, Math.max(lastStep, 1)], [MARGIN.left, width - MARGIN.right]);
  const y = d3.scaleLinear([low, high > low ? high : maxScore || 1], [height - MARGIN.bottom, MARGIN.top]).nice(rows);
  const line = d3.line(([at]) => x(at), ([, value]) => y(value)).curve(d3.curveStepAfter)([...scores, [lastStep, scores.at(-1)[1]]]);
  const onclick = (event) => goTo(Math.max(0, Math.round(x.invert(d3.pointer(event)[0]))));
  return svg(
    "svg",
    { width, height, role: "img", "aria-label": `Score over ${lastStep} moves`, onclick },
    y.ticks(rows).filter(Number.isInteger).flatMap((value) => [
      svg("path", { class: "axis", d: `M${x(0)} ${y(value)}H${x.range()[1]}` }),
      svg("text", { class: "score-tick", x: MARGIN.left - 6, y: y(value) }, value),
    ]),
    x.ticks(width / 80).filter(Number.isInteger).map((at) => svg("text", { x: x(at), y: height - 9 }, at ? at.toLocaleString("en") : "step 0")),
    svg("path", { class: "area", d: `${line}V${y(0)}H${x(0)}Z` }),
    svg("path", { class: "line", d: line }),
    svg("circle", { cx: x(step), cy: y(score), r: 4 }),
  );
}

function showScore() {
  const { scores, step, lastStep, maxScore, costs, transcript } = frame;
  const { score } = transcript.at(-1);
  $("score").textContent = maxScore === null ? score : `${score} of ${maxScore}`;
  $("costs").textContent = costText(costs) && `Model so far: ${costText(costs)}`;
  if (size?.width) draw("chart", [scores, step, lastStep, score, maxScore, size], chart);
}

events.addEventListener("frame", showScore);
new ResizeObserver(([{ contentRect }]) => {
  size = contentRect;
  if (frame) showScore();
}).observe($("chart"));
