// Sets levels side by side. A level is the rooms that compass passages join; stairs and the like lead between levels.

import { COST, STEPS, cellKey, edgeCost, isLevel, otherEnd } from "./grid.js";

// A level of more rooms than this has an empty cell all round it.
const SMALL = 3;
// A window holds more columns of rooms than rows.
const HEIGHT_WEIGHT = 1.3;

// Each level comes laid out, and is moved as a whole.
export function arrange(levels) {
  const [placed, covered] = [new Set(), new Map()];
  const waiting = levels.toSorted((one, other) => other.length - one.length);
  const isJoined = (level) => level.some((room) => room.edges.some((edge) => placed.has(otherEnd(edge, room))));
  while (waiting.length) {
    const [level] = waiting.splice(Math.max(waiting.findIndex(isJoined), 0), 1);
    const [across, down] = placed.size ? bestOffset(level, placed, covered) : [0, 0];
    for (const room of level) placed.add(Object.assign(room, { x: room.x + across, y: room.y + down }));
    for (const [x, y] of cellsOf(level)) covered.set(cellKey(x, y), level.length > SMALL);
  }
}

// Those of its rooms, and those that its passages run through.
function cellsOf(level) {
  return level.flatMap((room) => [
    [room.x, room.y],
    ...room.edges.filter((edge) => isLevel(edge) && edge.a === room).flatMap(({ a, b }) => {
      const steps = Math.max(Math.abs(b.x - a.x), Math.abs(b.y - a.y));
      return d3.range(1, steps).map((step) => [a.x + ((b.x - a.x) * step) / steps, a.y + ((b.y - a.y) * step) / steps].map(Math.round));
    }),
  ]);
}

const extentOf = (rooms) => ["x", "y"].flatMap((axis) => d3.extent(rooms, (room) => room[axis]));

function bestOffset(level, placed, covered) {
  const cells = cellsOf(level);
  const joints = level.flatMap((room) => room.edges.filter((edge) => placed.has(otherEnd(edge, room))).map((edge) => [edge, edge.b === room ? 1 : -1]));
  const [[left, right, top, bottom], [west, east, north, south]] = [extentOf(level), extentOf(placed)];
  const offsets = d3.cross(d3.range(west - right - 2, east - left + 3), d3.range(north - bottom - 2, south - top + 3));
  let best = { cost: Infinity };
  for (const [across, down] of offsets) {
    // The longer side of the whole map sets the size of its names when it is fitted to a window.
    const sides = [Math.max(east, right + across) - Math.min(west, left + across), (Math.max(south, bottom + down) - Math.min(north, top + down)) * HEIGHT_WEIGHT];
    let cost = COST.extent * (Math.max(...sides) + Math.min(...sides) / 4);
    for (const [edge, sign] of joints) cost += edgeCost(edge, sign * across, sign * down);
    if (cost >= best.cost || cells.some(([x, y]) => covered.has(cellKey(x + across, y + down)))) continue;
    const beside = cells.flatMap(([x, y]) => STEPS.map((step) => covered.get(cellKey(x + across + step[0], y + down + step[1]))));
    if (level.length > SMALL && beside.includes(true)) continue;
    cost += (COST.crowding * beside.filter((each) => each !== undefined).length) / 2;
    if (cost < best.cost) best = { cost, offset: [across, down] };
  }
  return best.offset;
}
