// The query box. Its query is asked again whenever the shown step changes.

import { Unreachable, coalesced, post } from "./api.js";
import { $, draw, html, onSubmit, plural } from "./dom.js";
import { events, frame, wanted } from "./timeline.js";

const GAP_DURING_A_RUN_MS = 1000;

let query = null;
let answered = null;
let askedAt = 0;
let timer = null;

const question = () => JSON.stringify([query, frame.run, frame.step, wanted.step === null && frame.changes]);

function listing({ answers, more, fault, step }) {
  if (fault) return html("p", { class: "wrong", role: "alert" }, fault);
  const count = more ? `The first ${answers.length} answers` : answers.length ? plural(answers.length, "answer") : "No answer";
  return [html("p", { class: "muted" }, `${count}, at step ${step}`), ...answers.map(({ text }) => html("p", {}, text))];
}

const answer = coalesced(async () => {
  if (query === null || question() === answered) return;
  const [asked, { run, step }] = [query, frame];
  [answered, askedAt] = [question(), performance.now()];
  const reply = await post("ask", { query, step }).catch((error) => {
    if (error instanceof Unreachable) answered = null;
    return { fault: error.message };
  });
  if (run === frame.run && asked === query) draw("answers", { ...reply, step }, listing);
});

events.addEventListener("run", () => {
  query = null;
  draw("answers", null, () => []);
});
events.addEventListener("frame", () => {
  // Each ask takes time from a game that is running.
  const isFollowingARun = frame.controls?.busy && wanted.step === null;
  clearTimeout(timer);
  timer = setTimeout(answer, isFollowingARun ? askedAt + GAP_DURING_A_RUN_MS - performance.now() : 0);
});
onSubmit("query-form", () => {
  [query, answered] = [$("query").value, null];
  if (frame) answer();
});
