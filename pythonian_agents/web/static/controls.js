// The header: the slider, the buttons that drive the game, and what became of the last action.

import { Unreachable, post } from "./api.js";
import { $, draw, html } from "./dom.js";
import { events, frame, goTo, isConnected, isCurrent, refresh, want, wanted } from "./timeline.js";

const RESULTS = { "Game-Done": "is done", "Game-Stopped": "stopped", "Game-Failed": "failed" };

// The request to begin an action, from the press until a frame tells of it.
let beginning = null;
let isAboutTheConnection = false;

const isBusy = () => beginning !== null || Boolean(frame?.controls?.busy);

export async function reporting(work) {
  showError(null);
  try {
    await work();
    return true;
  } catch (error) {
    showError(error);
    return false;
  }
}

function showError(error) {
  $("error").textContent = error?.message ?? "";
  [$("error").hidden, $("notice").hidden] = [!error, Boolean(error)];
  isAboutTheConnection = error instanceof Unreachable;
}

export async function begin(body) {
  if (isBusy()) return showError(new Error("Clew is busy with another action; stop that first."));
  const before = frame?.lastStep;
  beginning = reporting(() => post("act", body));
  showControls();
  await beginning;
  want({ step: null });
  await refresh();
  beginning = null;
  showControls();
  if (frame?.lastStep === before && !isBusy()) $("notice").animate({ opacity: [0, 1] }, 500);
}

async function stop() {
  // On another connection it could overtake the Run that it is meant for.
  await beginning;
  await reporting(() => post("act", { action: "(gameStop)" }));
}

function state() {
  if (!isConnected) return frame ? ["Disconnected", "lost"] : [beginning ? "Running" : "Connecting", ""];
  if (isBusy()) return ["Running", "running"];
  const ending = frame.transcript.at(-1).state;
  const idle = wanted.step !== null ? "Looking back" : frame.controls ? "Ready" : "Stored run";
  return [{ won: "Won", lost: "Lost" }[ending] ?? idle, ending];
}

function notice({ stored, ending, lastState }) {
  if (stored) return "This is a stored run: it can be read and queried, but not played.";
  if (isBusy()) return "";
  const told = ending ? `${ending.action} ${RESULTS[ending.result]}: ${ending.why.replace(/\.$/, "")}. ` : "";
  const isStuck = lastState !== "playing" || (ending?.result === "Game-Failed" && /^\(game(Run|Step)( \d+)?\)$/.test(ending.action));
  return told + (isStuck ? "To play on, reset the game, or move the slider back and rewind." : "");
}

function setText(id, text) {
  if ($(id).textContent !== text) $(id).textContent = text;
}

function showControls() {
  const [text, kind] = state();
  setText("state", text);
  $("state").className = `badge ${kind}`;
  // aria-disabled, since a disabled button would lose the keyboard's focus.
  for (const id of ["step", "run", "reset", "pursue"]) $(id).ariaDisabled = isBusy();
  $("stop").ariaDisabled = !isBusy();
  $("latest").ariaDisabled = wanted.step === null;
  $("rewind").ariaDisabled = isBusy() || wanted.step === null;
  if (!frame) return;
  setText("rewind", wanted.step === null ? "Rewind" : `Rewind to step ${frame.step}`);
  setText("notice", notice(frame));
  $("notice").className = !frame.stored && frame.ending?.result === "Game-Failed" ? "wrong" : "muted";
}

const fileName = (game) => game.split("/").at(-1);

events.addEventListener("run", () => showError(null));
events.addEventListener("lost", showControls);
events.addEventListener("frame", () => {
  if (isAboutTheConnection) showError(null);
  setText("title", fileName(frame.title ?? ""));
  document.title = `Clew: ${$("title").textContent}`;
  document.body.classList.toggle("stored", !frame.controls);
  $("slider").max = frame.lastStep;
  if (isCurrent()) $("slider").value = frame.step;
  $("position").value = `step ${frame.step} of ${frame.lastStep}`;
  $("runs").hidden = !frame.stored;
  if (frame.stored) {
    draw("runs", frame.stored.runs, (runs) => runs.map(([value, game, seed]) => html("option", { value }, `Run ${value}: ${fileName(game)}, seed ${seed}`)));
    $("runs").value = frame.stored.chosen;
  }
  showControls();
});

const ACTIONS = { step: () => "(gameStep)", run: () => "(gameRun)", reset: () => "(gameReset)", rewind: () => `(gameRewind ${frame.step})` };
for (const [id, action] of Object.entries(ACTIONS)) {
  $(id).addEventListener("click", () => $(id).ariaDisabled !== "true" && begin({ action: action() }));
}
$("stop").addEventListener("click", stop);
$("slider").addEventListener("input", () => goTo(Number($("slider").value)));
$("latest").addEventListener("click", () => want({ step: null }));
$("runs").addEventListener("change", () => reporting(() => post("choose", { run: $("runs").value })));
showControls();
