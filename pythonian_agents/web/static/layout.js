// Which cell each room gets. `extend` places new rooms and moves no other; `tidy` lays them all out afresh.

import { anneal } from "./annealing.js";
import { SIDE_VIEW } from "./compass.js";
import { COST, Grid, edgeCost, isLevel, otherEnd, reachable } from "./grid.js";
import { arrange } from "./levels.js";

const SEARCH_RADIUS = 3;
// The empty cells on each side of the first room up or down some stairs.
const ROOM_TO_GROW = 2;

export class Layout {
  rooms = new Map();
  grid = new Grid();
  #edges = [];

  keepOnly(names) {
    const kept = new Set(names);
    for (const [name, room] of this.rooms) {
      if (kept.has(name)) continue;
      this.rooms.delete(name);
      this.grid.remove(room);
    }
  }

  // Gives the rooms that are new.
  extend(names, links) {
    const fresh = names.filter((name) => !this.rooms.has(name)).map((name) => ({ name, x: null, y: null }));
    for (const room of fresh) this.rooms.set(room.name, room);
    this.#connect(links);
    for (const room of fresh) if (room.x === null) placeLevelFrom(room, this.grid, () => true);
    return fresh;
  }

  get cost() {
    return d3.sum(this.#edges, (edge) => edgeCost(edge));
  }

  tidy() {
    const [rooms, levels] = [[...this.rooms.values()], []];
    if (this.cost === 0) return;
    for (const room of rooms) room.x = null;
    for (const room of rooms) if (room.x === null) levels.push(placeLevelFrom(room, new Grid(), isLevel));
    levels.forEach(anneal);
    arrange(levels);
    this.grid = new Grid();
    for (const room of rooms) this.grid.put(room, room.x, room.y);
  }

  #connect(links) {
    const [edges, hasCompass] = [new Map(), links.some(({ out, back }) => out.heading || back?.heading)];
    for (const room of this.rooms.values()) room.edges = [];
    for (const { out, all } of links) {
      if (out.start === out.end || edges.has(all)) continue;
      const [a, b] = [this.rooms.get(out.start), this.rooms.get(out.end)];
      const fromA = (passage, heading) => heading.map((part) => (passage.start === out.start ? part : -part));
      const headings = all.filter(({ heading }) => heading).map((each) => fromA(each, each.heading));
      const stairs = all.find(({ way }) => way === "up" || way === "down");
      const edge = { a, b, headings, isLevel: headings.length > 0 || !hasCompass, rise: stairs ? fromA(stairs, SIDE_VIEW[stairs.way])[1] : 0 };
      edges.set(all, edge);
      a.edges.push(edge);
      b.edges.push(edge);
    }
    this.#edges = [...edges.values()];
  }
}

// Each room goes beside one that has its cell, as the edges that `count` suggest.
function placeLevelFrom(first, grid, count) {
  const level = [...reachable(first, (edge, end) => isLevel(edge) && end.x === null)];
  for (const room of level) {
    const edges = room.edges.filter((edge) => count(edge) && otherEnd(edge, room).x !== null);
    grid.put(room, ...bestCell(room, edges, grid));
  }
  return level;
}

const around = (centre, radius) => d3.range(centre + radius, centre - radius - 1, -1);

function bestCell(room, edges, grid) {
  const guide = edges.find(isLevel) ?? edges[0];
  const origin = guide ? otherEnd(guide, room) : { x: 0, y: 0 };
  const margin = !guide || (guide.rise && !isLevel(guide)) ? ROOM_TO_GROW : 0;
  const isFree = (x, y) => !grid.at(x, y) && (!margin || d3.cross(around(x, margin), around(y, margin)).every((cell) => !grid.at(...cell)));
  const costAt = (x, y) => {
    Object.assign(room, { x, y });
    return guide ? d3.sum(edges, (edge) => edgeCost(edge) + grid.roomsOn(edge) * COST.roomInTheWay) : Math.hypot(x, y);
  };
  const [across, down] = guide?.headings[0]?.map((part) => (guide.b === room ? part : -part)) ?? [0, 0];
  const ideal = [origin.x + across, origin.y + down];
  if (isFree(...ideal) && costAt(...ideal) === 0) return ideal;
  for (let radius = SEARCH_RADIUS + margin; ; radius *= 2) {
    const free = d3.cross(around(origin.x, radius), around(origin.y, radius)).filter((cell) => isFree(...cell));
    if (free.length) return d3.least(free, (cell) => costAt(...cell));
  }
}
