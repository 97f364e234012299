// The plan, the transcript, the score and the KQML traffic.

import { $, draw, html, svg } from "./dom.js";

const costText = (costs) =>
  Object.entries(costs)
    .map(([name, amount]) => `${name.replaceAll("_", " ")} ${amount.toLocaleString("en", { maximumFractionDigits: 4 })}`)
    .join(" · ");

const scrollToEnd = (id) => ($(id).scrollTop = $(id).scrollHeight);

for (const id of ["transcript", "traffic"]) new ResizeObserver(() => scrollToEnd(id)).observe($(id));

export function showPlan(plan) {
  draw("plan", plan, () => {
    if (!plan) return [];
    const reasoned = ([what, why]) => [what, html("span", { class: "muted" }, why)];
    return [
      html("p", { class: "goal", title: plan.goal, tabindex: 0 }, plan.goal),
      html("ol", {}, plan.subgoals.map((subgoal) => html("li", {}, reasoned(subgoal)))),
      plan.emotion && html("p", { class: "emotion" }, "Feels ", reasoned(plan.emotion)),
    ];
  });
}

export function showTranscript(transcript, goTo) {
  const entry = ({ step, command, text, failed, remark, costs }) => {
    const aside = [remark, costText(costs)].filter(Boolean).join(" · ");
    return html(
      "article",
      { class: failed ? "failed" : "" },
      html(
        "button",
        { type: "button", "data-key": step, tabindex: -1, onclick: () => goTo(step) },
        html("span", { class: "muted" }, step),
        step ? command : "opening",
      ),
      html("p", {}, text.trim().replace(/\n\s*\n/g, "\n")),
      aside && html("p", { class: "muted" }, aside),
    );
  };
  if (draw("transcript", transcript, () => transcript.map(entry))) scrollToEnd("transcript");
}

export function showScore({ scores, step, lastStep, maxScore, costs, transcript }) {
  const score = transcript.at(-1).score;
  $("score").textContent = maxScore === null ? score : `${score} of ${maxScore}`;
  $("costs").textContent = costText(costs) && `Model so far: ${costText(costs)}`;
  draw("chart", [scores, step, lastStep, maxScore], () => {
    const low = scores.reduce((least, [, each]) => Math.min(least, each), 0);
    const high = scores.reduce((most, [, each]) => Math.max(most, each), low + 1);
    const x = (at) => 30 + (at / Math.max(lastStep, 1)) * 280;
    const y = (value) => 72 - ((value - low) / (high - low)) * 64;
    const line = `M30 ${y(scores[0][1])}${scores.map(([at, value]) => `H${x(at)}V${y(value)}`).join("")}H310`;
    return svg(
      "svg",
      { viewBox: "0 0 320 90", role: "img", "aria-label": `Score over ${lastStep} moves` },
      svg("path", { class: "area", d: `${line}V72H30Z` }),
      svg("path", { class: "axis", d: "M30 4V72H310" }),
      svg("path", { class: "line", d: line }),
      svg("circle", { cx: x(step), cy: y(score), r: 3.5 }),
      svg("text", { x: 25, y: 11 }, high),
      svg("text", { x: 25, y: 74 }, low),
      svg("text", { x: 310, y: 86 }, `${lastStep} moves`),
    );
  });
}

export function showKqml(kqml) {
  $("kqml-panel").hidden = !kqml;
  if (!kqml) return;
  draw("subscribers", kqml.subscribers, (all) =>
    all.length ? all.map(([name, query]) => html("p", {}, html("b", {}, name), " follows ", query)) : html("p", { class: "muted" }, "No subscriptions."),
  );
  const message = ([, direction, text]) => html("p", { class: direction }, direction === "in" ? "→ " : "← ", text);
  if (draw("traffic", kqml.traffic, (all) => all.map(message))) scrollToEnd("traffic");
}
