// Which cell each room gets. `extend` places new rooms and moves no other; `tidy` lays them all out afresh.

import { anneal } from "./annealing.js";
import { SIDE_VIEW } from "./compass.js";
import { COST, Grid, STEPS, edgeCost, isLevel, otherEnd, reachable } from "./grid.js";
import { arrange } from "./levels.js";

const SEARCH_RADIUS = 3;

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

function bestCell(room, edges, grid) {
  const guide = edges.find(isLevel) ?? edges[0];
  const origin = guide ? otherEnd(guide, room) : { x: 0, y: 0 };
  const needsRoomToGrow = !guide || (!isLevel(guide) && room.edges.some(isLevel));
  const costAt = (x, y) => {
    if (grid.at(x, y)) return Infinity;
    Object.assign(room, { x, y });
    const crowd = needsRoomToGrow ? STEPS.filter(([across, down]) => grid.at(x + across, y + down)).length : 0;
    const distance = guide ? 0 : Math.hypot(x, y) / 10;
    return d3.sum(edges, (edge) => edgeCost(edge) + grid.roomsOn(edge) * COST.roomInTheWay) + crowd * COST.crowding + distance;
  };
  const [across, down] = guide?.headings[0]?.map((part) => (guide.b === room ? part : -part)) ?? [0, 0];
  if (costAt(origin.x + across, origin.y + down) === 0) return [origin.x + across, origin.y + down];
  for (let radius = SEARCH_RADIUS; ; radius *= 2) {
    const near = (centre) => d3.range(centre + radius, centre - radius - 1, -1);
    const free = d3.cross(near(origin.x), near(origin.y)).filter((cell) => !grid.at(...cell));
    if (free.length) return d3.least(free, (cell) => costAt(...cell));
  }
}
