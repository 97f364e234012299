// The map. Only what has changed since the last frame is drawn again.

import { choose } from "./beliefs.js";
import * as camera from "./camera.js";
import { headingsFor, isAstray, linksOf } from "./compass.js";
import { $, plural, pressable, svg } from "./dom.js";
import { Layout } from "./layout.js";
import { CELL, Router, centreOf, compassPort, cornerPort } from "./routing.js";
import { exitShape, inPixels, linkMarks, linkShape, pathOf, roomShape } from "./shapes.js";
import { events, frame } from "./timeline.js";

// A rise in the layout's cost of about four passages astray. Fit then tidies the map, and so does the end of a run
// unless the person has put the map where they want it.
const WORTH_TIDYING = 40;
const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };

let layout, router, costWhenTidied, drawnMap, bounds;
let links = [];
let route = [];
const layers = { rooms: new Map(), links: new Map(), marks: new Map(), exits: new Map() };

const pointOf = (name) => inPixels(centreOf(layout.rooms.get(name)));
const elementOf = (name) => layers.rooms.get(name)?.element;

// Each item is [key, state, build]. It is built again if its state is another.
function update(id, items) {
  const [before, after] = [layers[id], new Map()];
  for (const [key, state, build] of items) {
    const kept = before.get(key);
    after.set(key, kept?.state === state ? kept : { state, element: $(id).appendChild(build()) });
  }
  for (const [key, each] of before) if (after.get(key) !== each) each.element.remove();
  layers[id] = after;
}

const isWorthTidying = () => frame.step === frame.lastStep && layout.cost >= costWhenTidied + WORTH_TIDYING;

function tidy() {
  layout.tidy();
  [router, costWhenTidied, drawnMap] = [new Router(layout), layout.cost, null];
}

function drawMap({ rooms, passages, exits }) {
  const [words, names] = [new Map(rooms), rooms.map(([name]) => name)];
  const wordsFor = (name) => words.get(name);
  const headings = headingsFor([...passages.map(([, , way]) => way), ...exits.map(([, way]) => way)]);
  links = linksOf(passages, headings);
  // Looking back forgets nothing, so that each room is where it will be.
  if (frame.step === frame.lastStep) {
    layout.keepOnly(names);
    router.keepOnly(links);
  }
  router.makeWayFor(layout.extend(names, links));
  if (costWhenTidied === null) tidy();
  const portOf = ([name, way]) => (headings.has(way) ? compassPort(layout.rooms.get(name), headings.get(way)) : cornerPort(layout.rooms.get(name), way));
  router.route(links, () => [...passages.map(([start, , way]) => [start, way]).filter(([, way]) => headings.has(way)), ...exits].map(portOf));

  update("rooms", rooms.map(([name, text]) => [name, `${pointOf(name)} ${text}`, () => roomElement(name, text)]));
  update("links", links.map((link) => [link.key, `${link.points} ${link.all.length}`, () => svg("g", {}, linkShape(link, wordsFor))]));
  const marked = links.filter(({ out, back, door }) => door || !out.heading || !back?.heading);
  update("marks", marked.map((link) => [link.key, `${link.points} ${link.door}`, () => svg("g", {}, linkMarks(link, wordsFor))]));
  update("exits", exits.map(([name, way, door]) => {
    const exit = { room: layout.rooms.get(name), way, heading: headings.get(way), door };
    return [`${name}\n${way}`, `${pointOf(name)} ${exit.heading} ${door}`, () => svg("g", { class: "exit" }, exitShape(exit))];
  }));
  $("links").classList.toggle("no-compass", !links.some(({ out, back }) => out.heading || back?.heading));
  $("map-size").textContent = plural(rooms.length, "room");
  const placed = layout.rooms.size ? [...layout.rooms.values()] : [{ x: 0, y: 0 }];
  const [[left, right], [top, bottom]] = ["x", "y"].map((axis) => d3.extent(placed, (room) => room[axis]));
  bounds = [[left - 0.62, top - 0.7], [right + 0.62, bottom + 0.7]].flatMap(([x, y]) => inPixels([x * CELL[0], y * CELL[1]]));
}

function roomElement(name, words) {
  const attributes = { class: "room", transform: `translate(${pointOf(name)})`, "aria-label": words, ...pressable(name, () => choose(name)) };
  return svg("g", attributes, roomShape(words));
}

function mark(kind, name) {
  const [before, after] = [$("rooms").querySelector(`.${kind}`), elementOf(name)];
  if (before === after) return;
  before?.classList.remove(kind);
  after?.classList.add(kind);
}

function makeTabStop(element) {
  const before = $("rooms").querySelector("[tabindex='0']");
  if (before === element) return;
  before?.setAttribute("tabindex", -1);
  element?.setAttribute("tabindex", 0);
}

function showMap() {
  const { here, ...map } = frame.map;
  const text = JSON.stringify(map);
  if (text !== drawnMap) drawMap(map);
  drawnMap = text;
  if (!frame.controls?.busy && !camera.isFree() && isWorthTidying()) {
    tidy();
    drawMap(map);
  }
  $("tidy").hidden = frame.step !== frame.lastStep || layout.cost < costWhenTidied + 1;
  mark("here", here);
  showRoute(route);
  if (!$("rooms").contains(document.activeElement)) makeTabStop(elementOf(here) ?? $("rooms").firstElementChild);
  camera.look(bounds, { point: here ? pointOf(here) : [0, 0], name: elementOf(here)?.ariaLabel });
}

// Each step of a route is [start, end, way].
export function showRoute(steps) {
  route = steps;
  const from = d3.group(steps.length ? links.flatMap((link) => [link.out, link.back].filter(Boolean).map((each) => ({ ...each, points: link.points }))) : [], ({ start }) => start);
  const taken = steps.map(([start, end, way]) => d3.greatest(from.get(start)?.filter((each) => each.end === end) ?? [], (each) => Number(each.way === way)));
  $("route").setAttribute("d", taken.filter(Boolean).map(({ points }) => pathOf(points)).join(""));
  mark("goal", steps.at(-1)?.[1]);
}

// The nearest room that way, or failing that the nearest on that side, so that every room can be reached.
function neighbour(name, heading) {
  const from = layout.rooms.get(name);
  const offsets = [...layers.rooms.keys()].map((each) => ({ name: each, x: layout.rooms.get(each).x - from.x, y: layout.rooms.get(each).y - from.y }));
  const ahead = offsets.filter(({ x, y }) => x * heading[0] + y * heading[1] > 0);
  return d3.least(ahead, ({ x, y }) => Math.hypot(x, y) + 1000 * isAstray(heading, x, y))?.name;
}

events.addEventListener("run", () => {
  layout = new Layout();
  [router, costWhenTidied, drawnMap, links] = [new Router(layout), null, null, []];
  camera.follow();
});
events.addEventListener("frame", showMap);
$("tidy").addEventListener("click", () => {
  tidy();
  showMap();
});
$("zoom-fit").addEventListener("click", () => {
  if (frame && isWorthTidying()) $("tidy").click();
  camera.fit();
});
$("rooms").addEventListener("keydown", (event) => {
  if (!Object.hasOwn(ARROWS, event.key)) return;
  event.preventDefault();
  const name = neighbour(event.target.dataset.key, ARROWS[event.key]);
  if (name === undefined) return;
  makeTabStop(elementOf(name));
  elementOf(name).focus({ preventScroll: true });
  camera.bringIntoView(pointOf(name));
});
