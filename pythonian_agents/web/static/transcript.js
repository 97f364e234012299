// The episodes up to the shown step, and the box for commands.

import { post } from "./api.js";
import { reporting } from "./controls.js";
import { $, draw, html, onSubmit, walkByArrows } from "./dom.js";
import { costText } from "./score.js";
import { events, frame, goTo, isConnected, want } from "./timeline.js";

// Commands that have left the box, and that Clew has yet to take.
const unsent = [];

const isDrawing = (line) => line.trim().length > 2 && line.replace(/[^\p{L}\p{N}]/gu, "").length < line.trim().length / 4;

// Prose wraps. A drawing in characters keeps its columns, and shrinks to fit.
export function gameText(text) {
  return text
    .split(/\n(?:[ \t]*\n)+/)
    .filter((block) => block.trim())
    .map((block) => {
      const lines = block.split("\n").map((line) => line.trimEnd()).filter(Boolean);
      if (lines.filter(isDrawing).length < Math.max(2, lines.length / 2)) return html("p", {}, block.trim());
      const indent = Math.min(...lines.map((line) => line.search(/\S/)));
      const drawing = html("pre", {}, lines.map((line) => line.slice(indent)).join("\n"));
      drawing.style.setProperty("--columns", Math.max(...lines.map((line) => line.length)) - indent);
      return drawing;
    });
}

function entry({ step, command, text, failed, remark, costs }) {
  const aside = [remark, costText(costs)].filter(Boolean).join(" · ");
  const title = [html("span", { class: "muted" }, step), step ? command : "opening"];
  return html(
    "article",
    { class: failed ? "failed" : "" },
    html("button", { type: "button", "data-key": step, tabindex: -1, onclick: () => goTo(step) }, title),
    gameText(text),
    aside && html("p", { class: "muted" }, aside),
  );
}

function showQueue() {
  const line = ([command, fault]) => html("p", { class: fault ? "wrong" : "muted" }, html("b", {}, command), fault ? ` was not played: ${fault}` : " is queued");
  draw("queue", [...(frame?.controls?.commands ?? []), ...unsent.map((command) => [command])], (commands) => commands.map(line));
}

function giveBack(commands) {
  $("command").value = [...commands, $("command").value].filter(Boolean).join(". ");
}

// In order, each once Clew has taken the one before.
async function send() {
  unsent.push($("command").value);
  $("command").value = "";
  showQueue();
  if (unsent.length > 1) return;
  want({ step: null });
  while (unsent.length) {
    if (await reporting(() => post("act", { command: unsent[0] }))) unsent.shift();
    else giveBack(unsent.splice(0));
  }
  showQueue();
}

// The latest episode is read from its start, if it is longer than the panel.
function scrollToLatest() {
  $("transcript").scrollTop = ($("transcript").lastElementChild?.offsetTop ?? 0) - $("transcript").offsetTop;
}

function focusCommand(event) {
  event.preventDefault();
  $("command").focus();
}

events.addEventListener("run", () => {
  // Clew went down with these in its queue.
  if (!isConnected) giveBack((frame?.controls?.commands ?? []).filter(([, fault]) => !fault).map(([command]) => command));
});
events.addEventListener("frame", () => {
  showQueue();
  if (draw("transcript", frame.transcript, (episodes) => episodes.map(entry))) scrollToLatest();
});
new ResizeObserver(scrollToLatest).observe($("transcript"));
walkByArrows("transcript");
onSubmit("command-form", send);
$("skip").addEventListener("click", focusCommand);
document.addEventListener("keydown", (event) => event.key === "/" && !event.target.matches("input:not([type=range])") && focusCommand(event));
