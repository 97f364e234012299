// Which part of the map is on the screen. It follows the player until the person pans or zooms.

import { $ } from "./dom.js";

// Scales at which the names of rooms can just be read, are small, are comfortable, and are at their largest.
const [LEGIBLE, SMALL, COMFORTABLE, CLOSEST] = [0.38, 0.5, 0.66, 0.9];
const ZOOM_STEP = 1.4;

const canvas = d3.select("#canvas");
const zoom = d3.zoom().scaleExtent([0.02, 3]).clickDistance(4).on("zoom", moved);

// "follow" keeps the player in view, "fit" the whole map, and "free" leaves it where the person put it.
let mode = "follow";
let size = { width: 0, height: 0 };
let scene = null;

const isFollowing = () => mode === "follow";

export const isFree = () => mode === "free";

// `bounds` is [left, top, right, bottom], and `player` has the `point` and the `name` of the player's room.
export function look(bounds, player) {
  scene = { bounds, player };
  aim();
}

export function follow() {
  setMode("follow");
  aim();
}

export function fit() {
  setMode("fit");
  if (scene && fittingScale(size) < SMALL) expand(true);
  aim();
}

export function bringIntoView(point) {
  if (isInView(point, d3.zoomTransform(canvas.node()))) return;
  setMode("free");
  canvas.call(zoom.translateTo, ...point);
}

function setMode(next) {
  mode = next;
  $("follow").ariaPressed = isFollowing();
}

function isInView(point, transform) {
  const [x, y] = transform.apply(point);
  return Math.abs(x / size.width - 0.5) < 0.36 && Math.abs(y / size.height - 0.5) < 0.36;
}

function fittingScale({ width, height }) {
  const [left, top, right, bottom] = scene.bounds;
  return Math.min(width / (right - left), height / (bottom - top), CLOSEST);
}

const centredOn = ([x, y], scale) => d3.zoomIdentity.translate(size.width / 2, size.height / 2).scale(scale).translate(-x, -y);

// The point nearest to the player that leaves no empty space beyond the map's edge.
function nearPlayer() {
  return [size.width, size.height].map((length, axis) => {
    const [low, high] = [scene.bounds[axis] + length / 2 / COMFORTABLE, scene.bounds[axis + 2] - length / 2 / COMFORTABLE];
    return low < high ? Math.min(Math.max(scene.player.point[axis], low), high) : (low + high) / 2;
  });
}

function aim() {
  if (!scene || !size.width || !size.height) return;
  const [left, top, right, bottom] = scene.bounds;
  const [scale, now] = [fittingScale(size), d3.zoomTransform(canvas.node())];
  let next = now;
  if (mode === "fit" || (isFollowing() && scale >= SMALL)) next = centredOn([(left + right) / 2, (top + bottom) / 2], scale);
  else if (isFollowing() && (now.k !== COMFORTABLE || !isInView(scene.player.point, now))) next = centredOn(nearPlayer(), COMFORTABLE);
  if (String(next) !== String(now)) canvas.call(zoom.transform, next);
  showCallout(next);
}

function moved({ transform, sourceEvent }) {
  if (sourceEvent) setMode("free");
  $("world").setAttribute("transform", transform);
  $("map").classList.toggle("distant", transform.k < LEGIBLE);
  showCallout(transform);
}

// From a distance no names are drawn, so the player's room gets one that keeps its size.
function showCallout(transform) {
  $("callout").hidden = transform.k >= LEGIBLE || !scene?.player.name;
  if ($("callout").hidden) return;
  const [x, y] = transform.apply(scene.player.point);
  $("callout").textContent = scene.player.name;
  Object.assign($("callout").style, { left: `${x}px`, top: `${y - 24 * transform.k}px` });
}

function expand(isExpanded) {
  $("expand").ariaPressed = document.body.classList.toggle("map-only", isExpanded);
}

function zoomBy(factor) {
  setMode("free");
  canvas.call(zoom.scaleBy, factor);
}

canvas.call(zoom);
$("zoom-in").addEventListener("click", () => zoomBy(ZOOM_STEP));
$("zoom-out").addEventListener("click", () => zoomBy(1 / ZOOM_STEP));
$("follow").addEventListener("click", () => (isFollowing() ? setMode("free") : follow()));
$("expand").addEventListener("click", () => expand());
document.addEventListener("keydown", ({ key }) => key === "Escape" && expand(false));
$("map").addEventListener("keydown", ({ key }) => {
  const factor = { "+": ZOOM_STEP, "=": ZOOM_STEP, "-": 1 / ZOOM_STEP }[key];
  if (factor) zoomBy(factor);
});
new ResizeObserver(([{ contentRect }]) => {
  // What was in the middle stays there.
  const { k } = d3.zoomTransform(canvas.node());
  canvas.call(zoom.translateBy, (contentRect.width - size.width) / 2 / k, (contentRect.height - size.height) / 2 / k);
  size = contentRect;
  aim();
}).observe($("map"));
