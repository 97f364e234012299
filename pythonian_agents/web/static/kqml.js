// Who is subscribed to what, and the latest messages.

import { $, draw, html } from "./dom.js";
import { events, frame } from "./timeline.js";

const subscriber = ([name, query]) => html("p", {}, html("b", {}, name), " follows ", query);
const message = ([, direction, text]) => html("p", { class: direction }, direction === "in" ? "→ " : "← ", text);
const scrollToEnd = () => ($("traffic").scrollTop = $("traffic").scrollHeight);

events.addEventListener("frame", () => {
  $("kqml-panel").hidden = !frame.kqml;
  if (!frame.kqml) return;
  draw("subscribers", frame.kqml.subscribers, (all) => (all.length ? all.map(subscriber) : html("p", { class: "muted" }, "No subscriptions.")));
  if (draw("traffic", frame.kqml.traffic, (all) => all.map(message))) scrollToEnd();
});
new ResizeObserver(scrollToEnd).observe($("traffic"));
