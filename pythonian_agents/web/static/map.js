// The map: rooms by compass direction, with doors, unexplored exits and the planned route.

import { $, draw, shorten, svg } from "./dom.js";

const CELL = { x: 136, y: 76 };
const ROOM = { x: 100, y: 38 };
const LEGIBLE = 0.62;
const COMPASS = /^(north|south|east|west|left|right)/;

let zoom = null;
let scale = 1;
let extent = null;

export function showMap(map, choose) {
  if (draw("map", map, () => picture(map, choose))) resize();
}

export function setZoom(factor) {
  zoom = factor === null ? "fit" : Math.min(Math.max(scale * factor, 0.05), 3);
  resize();
}

export function resize() {
  const box = $("map");
  const drawing = box.firstElementChild;
  if (!drawing) return;
  const fit = Math.min((box.clientWidth - 4) / extent.width, (box.clientHeight - 4) / extent.height, 1.15);
  scale = zoom === "fit" ? fit : (zoom ?? Math.max(fit, LEGIBLE));
  drawing.setAttribute("width", extent.width * scale);
  drawing.setAttribute("height", extent.height * scale);
  box.scrollTo(extent.player.x * scale - box.clientWidth / 2, extent.player.y * scale - box.clientHeight / 2);
}

function picture({ here, rooms, passages, exits, route }, choose) {
  const left = rooms.reduce((least, room) => Math.min(least, room[2]), 0) - 0.62;
  const top = rooms.reduce((least, room) => Math.min(least, room[3]), 0) - 0.68;
  const at = new Map(rooms.map(([name, , x, y]) => [name, { x: (x - left) * CELL.x, y: (y - top) * CELL.y }]));
  extent = {
    width: [...at.values()].reduce((most, { x }) => Math.max(most, x), 0) + 0.62 * CELL.x,
    height: [...at.values()].reduce((most, { y }) => Math.max(most, y), 0) + 0.68 * CELL.y,
    player: at.get(here) ?? { x: 0, y: 0 },
  };
  const known = new Set(passages.map(([start, end]) => `${start}\n${end}`));
  const lines = { level: "", other: "", exit: "" };
  const marks = [];
  const onGrid = passages.some(([, , way]) => way === "left" || way === "right");
  for (const [start, end, way, door] of passages) {
    const twoWay = known.has(`${end}\n${start}`);
    if (start === end || (twoWay && start > end)) continue;
    const [from, to] = [at.get(start), at.get(end)];
    const middle = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
    lines[onGrid || COMPASS.test(way) ? "level" : "other"] += `M${from.x} ${from.y}L${to.x} ${to.y}`;
    if (door) marks.push(doorMark(middle, door));
    else if (!twoWay) marks.push(arrow(from, to, middle, way));
  }
  for (const [room, way, [across, down], door] of exits) {
    const from = at.get(room);
    const to = { x: from.x + across * (ROOM.x / 2 + 17), y: from.y + down * (ROOM.y / 2 + 18) };
    lines.exit += `M${from.x} ${from.y}L${to.x} ${to.y}`;
    marks.push(door ? doorMark(to, door) : svg("circle", { class: "exit", cx: to.x, cy: to.y, r: 4 }, svg("title", {}, way)));
  }
  return svg(
    "svg",
    { viewBox: `0 0 ${extent.width} ${extent.height}`, role: "img", "aria-label": `${rooms.length} rooms` },
    Object.entries(lines).map(([kind, d]) => svg("path", { class: `way ${kind}`, d })),
    svg("polyline", { class: "route", points: route.map((room) => `${at.get(room).x},${at.get(room).y}`).join(" ") }),
    marks,
    rooms.map(([name, words]) => room(at.get(name), words, name === here, name === route.at(-1), () => choose(name))),
  );
}

function room({ x, y }, words, isHere, isGoal, onclick) {
  return svg(
    "g",
    { class: `room${isHere ? " here" : ""}${isGoal ? " goal" : ""}`, transform: `translate(${x} ${y})`, onclick },
    svg("title", {}, words),
    svg("rect", { x: -ROOM.x / 2, y: -ROOM.y / 2, width: ROOM.x, height: ROOM.y, rx: 8 }),
    wrap(words).map((line, index, all) => svg("text", { y: (index - (all.length - 1) / 2) * 14 }, line)),
  );
}

function wrap(words) {
  const cut = words.length > 13 ? words.lastIndexOf(" ", 13) : -1;
  return (cut > 0 ? [words.slice(0, cut), words.slice(cut + 1)] : [words]).map((line) => shorten(line, 13));
}

function doorMark({ x, y }, [words, state]) {
  const title = svg("title", {}, state ? `${words}, ${state}` : words);
  return svg("rect", { class: `door ${state}`, x: x - 5.5, y: y - 5.5, width: 11, height: 11, rx: 2 }, title);
}

function arrow(from, to, middle, way) {
  const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const transform = `translate(${middle.x} ${middle.y}) rotate(${angle})`;
  return svg("path", { class: "arrow", d: "M-5 -5L5 0L-5 5Z", transform }, svg("title", {}, way));
}
