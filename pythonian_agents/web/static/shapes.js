// How a room, a link and an unexplored exit are drawn.

import { svg, textLines, wrap } from "./dom.js";
import { WALL, compassPort, cornerPort } from "./routing.js";

// Pixels to a step of the routing grid, at a scale of 1.
export const UNIT = 12;
const [WIDTH, HEIGHT] = WALL.map((half) => 2 * half * UNIT);
// Each size of type, with the number of lines that fit in a room.
const TYPE_SIZES = [[17, 2], [15, 2], [13, 3], [10.5, 4]];
const STAIRS = { up: "U", down: "D" };

export const inPixels = (point) => point.map((part) => part * UNIT);

export function roomShape(words) {
  const linesAt = (size) => wrap(words, WIDTH - 8, size);
  const fits = (lines, most) => lines.length <= most && lines.slice(0, -1).every((line) => /[ -]$/.test(line));
  const [size, most] = TYPE_SIZES.find(([each, room]) => fits(linesAt(each), room)) ?? TYPE_SIZES.at(-1);
  const lines = linesAt(size);
  const shown = lines.length > most ? [...lines.slice(0, most - 1), `${lines[most - 1].slice(0, -2)}…`] : lines;
  return [svg("title", {}, words), svg("rect", { x: -WIDTH / 2, y: -HEIGHT / 2, width: WIDTH, height: HEIGHT, rx: 5 }), textLines(shown, size)];
}

// Through the corners of a line, each a little rounded.
export function pathOf(points) {
  const turns = (point, at) => [0, 1].some((axis) => point[axis] - points[at - 1][axis] !== points[at + 1][axis] - point[axis]);
  const towards = (point, at) => inPixels(point.map((part, axis) => part + (points[at][axis] - part) / 2));
  const corners = points.map((point, at) => (at && at < points.length - 1 && turns(point, at) ? `L${towards(point, at - 1)}Q${inPixels(point)} ${towards(point, at + 1)}` : ""));
  return `M${inPixels(points[0])}${corners.join("")}L${inPixels(points.at(-1))}`;
}

export function linkShape({ out, back, all, points }, wordsFor) {
  const title = all.map(({ start, way, end }) => `${wordsFor(start)}: ${way} to ${wordsFor(end)}`).join("\n");
  const d = pathOf(points);
  // The wider line beneath makes a gap in any line that this one crosses.
  const gap = points.length > 5 && svg("path", { class: "gap", d });
  return [svg("title", {}, title), gap, svg("path", { class: out.heading || back?.heading ? "way" : "way other", d })];
}

export function linkMarks({ out, back, door, points }, wordsFor) {
  const reversed = points.toReversed();
  return [
    wayMark(out, points, wordsFor),
    back ? wayMark(back, reversed, wordsFor) : arrowhead(reversed),
    door && doorMark(inPixels(points[Math.floor(points.length / 2)]), door),
  ];
}

// Where the side of the room doesn't tell which way a line is taken, and nor does the room that it leads to.
function wayMark({ heading, way, end }, points, wordsFor) {
  if (heading || way.toLowerCase().includes(wordsFor(end).toLowerCase())) return null;
  // A word needs more room beside a wall than a letter does.
  return label(inPixels(points[Object.hasOwn(STAIRS, way) || points[0][0] === points[1][0] ? 1 : 2]), way);
}

function label([x, y], way) {
  const sign = Object.hasOwn(STAIRS, way) ? [svg("circle", { r: 9 }), svg("text", {}, STAIRS[way])] : svg("text", { class: "verb" }, way.split(" ")[0]);
  return svg("g", { class: "label", transform: `translate(${x} ${y})` }, svg("title", {}, way), sign);
}

function arrowhead([tip, before]) {
  const angle = (Math.atan2(tip[1] - before[1], tip[0] - before[0]) * 180) / Math.PI;
  return svg("path", { class: "arrow", d: "M0 0L-12 -5.5V5.5Z", transform: `translate(${inPixels(tip)}) rotate(${angle})` });
}

function doorMark([x, y], [words, state]) {
  const title = svg("title", {}, state ? `${words}, ${state}` : words);
  return svg("rect", { class: `door ${state}`, x: x - 6.5, y: y - 6.5, width: 13, height: 13, rx: 2 }, title);
}

export function exitShape({ room, way, heading, door }) {
  if (!heading) {
    const { x, y } = cornerPort(room, way);
    return [label(inPixels([x, y]), way)];
  }
  const from = inPixels(compassPort(room, heading).wall);
  const to = from.map((part, axis) => part + heading[axis] * UNIT * 1.15);
  const mark = door ? doorMark(to, door) : svg("circle", { cx: to[0], cy: to[1], r: 4.5 }, svg("title", {}, way));
  return [svg("path", { d: `M${from}L${to}` }), mark];
}
