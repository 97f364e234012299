// The line of each link: out of a room on the side of its heading, and round the other rooms, by A* on a fine grid.

import { STEPS, cellKey } from "./grid.js";

// In steps of the fine grid: from one room's centre to the next, and from a room's centre to its wall.
export const CELL = [14, 8];
export const WALL = [5, 2];

const COST = { straight: 5, diagonal: 7, turn: 6, crossing: 25, besideARoom: 3, wrongSide: 12 };
const HASTE = 1.4;
// Where a line may meet a wall if it has no heading there, each with the step that leads away. None is a compass point.
const SPARE_PORTS = [-1, 1].flatMap((sign) => [
  ...[2, -2, 3, -3, 1, -1, 4, -4].map((x) => [x, sign * WALL[1], 0, sign]),
  ...[1, -1].map((y) => [sign * WALL[0], y, sign, 0]),
]);

export const centreOf = (room) => [room.x * CELL[0], room.y * CELL[1]];

const portAt = ([x, y], [offsetX, offsetY, across, down]) => ({ wall: [x + offsetX, y + offsetY], x: x + offsetX + across, y: y + offsetY + down, across, down });

export const compassPort = (room, [across, down]) => portAt(centreOf(room), [across * WALL[0], down * WALL[1], across, down]);

// An unexplored way with no heading is marked by a corner of its room.
export const cornerPort = (room, way) => {
  const [side, down] = [way === "up" || way === "down" ? -1 : 1, way === "up" || way === "in" ? -1 : 1];
  return portAt(centreOf(room), [side * (WALL[0] - 1), down * WALL[1], 0, down]);
};

export class Router {
  #layout;
  #lines = new Map();
  #uses = new Map();

  constructor(layout) {
    this.#layout = layout;
  }

  // A line stays as it is until a room is put on it, or one of its rooms is gone.
  makeWayFor(rooms) {
    const cells = new Set(rooms.map(({ x, y }) => cellKey(x, y)));
    const isUnder = ([x, y]) => cells.has(cellKey(Math.round(x / CELL[0]), Math.round(y / CELL[1]))) && this.#clearance(x, y) < 1;
    if (cells.size) for (const [key, points] of this.#lines) if (points.some(isUnder)) this.#drop(key);
  }

  keepOnly(links) {
    const kept = new Set(links.map(({ key }) => key));
    for (const key of this.#lines.keys()) if (!kept.has(key)) this.#drop(key);
  }

  // Gives each link its `points`. `portsInUse` gives the ports that belong to the rooms' own exits.
  route(links, portsInUse) {
    const missing = links.filter(({ key }) => !this.#lines.has(key));
    const span = ({ out, back }) => {
      const [a, b] = [out.start, out.end].map((name) => this.#layout.rooms.get(name));
      return Math.hypot(a.x - b.x, a.y - b.y) + (out.heading || back?.heading ? 0 : 100);
    };
    const reserved = missing.length ? portsInUse().map(({ x, y }) => [x, y]) : [];
    this.#count(reserved, 2);
    for (const link of missing.sort((one, other) => span(one) - span(other))) {
      const points = this.#find(link);
      this.#lines.set(link.key, points);
      this.#count(points, 1);
    }
    this.#count(reserved, -2);
    for (const link of links) link.points = this.#lines.get(link.key);
  }

  #drop(key) {
    this.#count(this.#lines.get(key), -1);
    this.#lines.delete(key);
  }

  #count(points, change) {
    for (const [x, y] of points) this.#uses.set(cellKey(x, y), this.#usesOf(x, y) + change);
  }

  #usesOf = (x, y) => this.#uses.get(cellKey(x, y)) ?? 0;

  // How far a point is from the wall of its cell's room.
  #clearance(x, y) {
    const [column, row] = [Math.round(x / CELL[0]), Math.round(y / CELL[1])];
    if (!this.#layout.grid.at(column, row)) return Infinity;
    return Math.max(Math.abs(x - column * CELL[0]) - WALL[0], Math.abs(y - row * CELL[1]) - WALL[1]);
  }

  // An end with no heading of its own is best opposite the other end's, if no exit of that room is there.
  #ports(name, heading, otherHeading) {
    const room = this.#layout.rooms.get(name);
    if (heading) return [{ ...compassPort(room, heading), cost: 0 }];
    const facing = otherHeading && compassPort(room, otherHeading.map((part) => -part));
    const ports = SPARE_PORTS.map((port, index) => ({ ...portAt(centreOf(room), port), cost: COST.wrongSide + (index % 10) }));
    return [...(facing ? [{ ...facing, cost: 0 }] : []), ...ports].map((port) => {
      const beside = this.#usesOf(port.x + port.down, port.y + port.across) + this.#usesOf(port.x - port.down, port.y - port.across);
      return { ...port, cost: port.cost + COST.crossing * (8 * this.#usesOf(port.x, port.y) + beside / 2) };
    });
  }

  #find({ out, back }) {
    const [starts, ends] = [this.#ports(out.start, out.heading, back?.heading), this.#ports(out.end, back?.heading, out.heading)];
    const [start, end] = [starts[0], ends[0]];
    const areFacing = end.x - start.x === 2 * start.across && end.y - start.y === 2 * start.down && !start.cost && !end.cost;
    if (areFacing) return [start.wall, ...[0, 1, 2].map((step) => [start.x + step * start.across, start.y + step * start.down]), end.wall];
    const path = [];
    for (let node = this.#search(starts, ends); node; node = node.before) path.unshift([node.x, node.y]);
    return path;
  }

  #search(starts, ends) {
    const goals = new Map(ends.map((port) => [cellKey(port.x, port.y), port]));
    const [left, right, top, bottom] = ["x", "y"].flatMap((axis) => [Math.min, Math.max].map((most) => most(...ends.map((port) => port[axis]))));
    const [buckets, settled] = [[], new Set()];
    let lowest = 0;
    const add = (node) => {
      const [x, y] = [Math.max(left - node.x, node.x - right, 0), Math.max(top - node.y, node.y - bottom, 0)];
      const rank = Math.round(node.cost + HASTE * (COST.straight * Math.max(x, y) + (COST.diagonal - COST.straight) * Math.min(x, y)));
      (buckets[rank] ??= []).push(node);
      lowest = Math.min(lowest, rank);
    };
    for (const port of starts) add({ x: port.x, y: port.y, cost: port.cost, facing: directionOf(port.across, port.down), before: { x: port.wall[0], y: port.wall[1] } });
    // The lanes between rooms are never blocked, so the search always ends.
    for (;;) {
      while (!buckets[lowest]?.length) lowest++;
      const node = buckets[lowest].pop();
      if (node.isEnd) return node;
      const state = cellKey(node.x, node.y) * 8 + node.facing;
      if (settled.has(state)) continue;
      settled.add(state);
      const goal = goals.get(cellKey(node.x, node.y));
      const lastTurn = goal && turnBetween(node.facing, directionOf(-goal.across, -goal.down));
      if (goal && lastTurn <= 2) add({ x: goal.wall[0], y: goal.wall[1], cost: node.cost + goal.cost + COST.turn * lastTurn, before: node, isEnd: true });
      for (let turn = -2; turn <= 2; turn++) {
        const facing = (node.facing + turn + 8) % 8;
        const [x, y] = [node.x + STEPS[facing][0], node.y + STEPS[facing][1]];
        const clearance = this.#clearance(x, y);
        if (clearance < 1 || settled.has(cellKey(x, y) * 8 + facing)) continue;
        const length = facing % 2 ? COST.diagonal : COST.straight;
        // Two diagonals can cross between the points of the grid.
        const between = facing % 2 ? Math.min(this.#usesOf(x, node.y), this.#usesOf(node.x, y)) : 0;
        const hindrance = COST.crossing * (this.#usesOf(x, y) + between) + COST.besideARoom * (clearance === 1);
        add({ x, y, facing, cost: node.cost + length + COST.turn * Math.abs(turn) + hindrance, before: node });
      }
    }
  }
}

const directionOf = (across, down) => STEPS.findIndex(([x, y]) => x === across && y === down);

const turnBetween = (one, other) => Math.min((one - other + 8) % 8, (other - one + 8) % 8);
