// Follows the run, and turns the controls into requests.

import { $, html } from "./dom.js";
import { sentence, showGraph } from "./graph.js";
import { resize, setZoom, showMap } from "./map.js";
import { showKqml, showPlan, showScore, showTranscript } from "./panels.js";

const RETRY_MS = 500;

// A step of null follows the latest, and a thing of null follows the player's room.
const wanted = { step: null, thing: null };
let frame = null;
let waiting = null;
let outdated = true;

function want(change) {
  Object.assign(wanted, change);
  outdated = true;
  waiting?.abort();
}

// One request at a time: a dragged slider asks for wherever it has got to when the last frame arrives.
async function follow() {
  for (;;) {
    const query = new URLSearchParams(Object.entries(wanted).filter(([, value]) => value !== null));
    waiting = outdated ? null : new AbortController();
    if (waiting) query.set("after", frame.version);
    outdated = false;
    try {
      const response = await fetch(`api/frame?${query}`, { signal: waiting?.signal });
      if (response.status !== 204) show(await json(response));
    } catch (error) {
      outdated = true;
      if (error.name !== "AbortError") {
        badge("Disconnected", "lost");
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
  }
}

async function json(response) {
  if (response.ok) return response.json();
  throw new Error(response.status === 400 ? (await response.json()).error : await response.text());
}

const post = (path, body) =>
  fetch(`api/${path}`, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) }).then(json);

function badge(text, kind) {
  if ($("state").textContent !== text) $("state").textContent = text;
  $("state").className = `badge ${kind}`;
}

function show(next) {
  if (frame?.step !== next.step) $("source").replaceChildren();
  frame = next;
  const { state } = frame.transcript.at(-1);
  const idle = wanted.step !== null ? "Looking back" : frame.busy ? "Running" : frame.canAct ? "Ready" : "Stored run";
  badge({ won: "Won", lost: "Lost" }[state] ?? idle, state);
  $("title").textContent = frame.title.split("/").at(-1);
  document.title = `Clew: ${$("title").textContent}`;
  document.body.classList.toggle("stored", !frame.canAct);
  $("slider").max = frame.lastStep;
  if (!outdated) $("slider").value = frame.step;
  $("position").value = `step ${frame.step} of ${frame.lastStep}`;
  // aria-disabled, since a disabled button would lose the keyboard's focus.
  $("latest").ariaDisabled = wanted.step === null;
  $("step").ariaDisabled = $("run").ariaDisabled = frame.busy;
  $("stop").ariaDisabled = !frame.busy;
  showKqml(frame.kqml);
  showMap(frame.map, choose);
  showGraph(frame.graph, choose, explain);
  showPlan(frame.plan);
  showTranscript(frame.transcript, goTo);
  showScore(frame);
}

const goTo = (step) => want({ step: step >= frame.lastStep ? null : step });

function choose(thing) {
  $("thing").value = thing;
  want({ thing });
}

async function explain(fact) {
  const step = fact.change === "retracted" ? frame.step - 1 : frame.step;
  const episode = ({ values }) =>
    html(
      "blockquote",
      {},
      html("button", { type: "button", onclick: () => goTo(values["?step"]) }, `step ${values["?step"]}`),
      values["?text"].trim().replace(/\n\s*\n/g, "\n"),
    );
  await reporting(async () => {
    const { answers } = await post("ask", { query: `(gameSource ${fact.term} ?step ?text)`, step });
    const again = answers.length > 1 && html("p", { class: "muted" }, "Later episodes said so again.");
    $("source").replaceChildren(html("div", {}, html("h3", {}, `Source of “${sentence(fact)}”`), answers.slice(0, 1).map(episode), again));
    $("source").scrollIntoView({ block: "nearest" });
  });
}

async function reporting(work) {
  $("error").hidden = true;
  try {
    await work();
  } catch (error) {
    $("error").textContent = error.message;
    $("error").hidden = false;
  }
}

function act(body) {
  if (wanted.step !== null) want({ step: null });
  return reporting(() => post("act", body));
}

async function ask() {
  try {
    const { answers, more } = await post("ask", { query: $("query").value, step: wanted.step });
    const count = more ? `The first ${answers.length} answers` : `${answers.length || "No"} answer${answers.length > 1 ? "s" : ""}`;
    const summary = html("p", { class: "muted" }, `${count}, at step ${frame.step}`);
    $("answers").replaceChildren(summary, ...answers.map(({ text }) => html("p", {}, text)));
  } catch (error) {
    $("answers").replaceChildren(html("p", { class: "wrong" }, error.message));
  }
}

async function suggest() {
  const part = $("thing").value.trim().toLowerCase();
  const names = await fetch(`api/names?${new URLSearchParams({ part })}`).then(json);
  $("names").replaceChildren(...names.slice(0, 50).map((value) => html("option", { value })));
  if (part === $("thing").value.trim().toLowerCase() && (!part || names.includes(part))) want({ thing: part || null });
}

function onSubmit(id, action) {
  $(id).addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

for (const [id, action] of Object.entries({ step: "(gameStep)", run: "(gameRun)", stop: "(gameStop)" })) {
  $(id).addEventListener("click", () => (id === "stop" || !frame.busy) && act({ action }));
}
for (const [id, factor] of Object.entries({ "zoom-in": 1.3, "zoom-out": 1 / 1.3, "zoom-fit": null })) {
  $(id).addEventListener("click", () => setZoom(factor));
}
onSubmit("query-form", ask);
onSubmit("command-form", () => {
  act({ command: $("command").value });
  $("command").value = "";
});
$("slider").addEventListener("input", () => goTo(Number($("slider").value)));
$("latest").addEventListener("click", () => want({ step: null }));
$("thing").addEventListener("input", () => reporting(suggest));
$("thing").addEventListener("focus", () => reporting(suggest));
new ResizeObserver(resize).observe($("map"));
follow();
