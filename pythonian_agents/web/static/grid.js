// Rooms on a square grid, and how badly a placing of them shows their passages.
//
// A story's map need not be drawable: north and then south may end in a third room. So a layout has a cost.
// A room is { name, x, y, edges }. An edge joins rooms `a` and `b`, and has the `headings` in which b lies from a
// and the `rise` of any stairs. It `isLevel` unless it leads from one level to another.

import { isAstray } from "./compass.js";

export const COST = { askew: 2, astray: 7, backwards: 4, length: 1.2, roomInTheWay: 3, crossing: 4, crowding: 1.2, extent: 2.5 };
export const STEPS = [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];

export const cellKey = (x, y) => (x + 2 ** 13) * 2 ** 14 + y + 2 ** 13;

export class Grid {
  #rooms = new Map();

  at(x, y) {
    return this.#rooms.get(cellKey(x, y));
  }

  put(room, x, y) {
    room.x = x;
    room.y = y;
    this.#rooms.set(cellKey(x, y), room);
  }

  remove(room) {
    this.#rooms.delete(cellKey(room.x, room.y));
  }

  // How many rooms a straight line between an edge's ends would run over.
  roomsOn({ a, b }) {
    const steps = Math.max(Math.abs(b.x - a.x), Math.abs(b.y - a.y));
    let count = 0;
    for (let step = 1; step < steps; step++) {
      if (this.at(Math.round(a.x + ((b.x - a.x) * step) / steps), Math.round(a.y + ((b.y - a.y) * step) / steps))) count++;
    }
    return count;
  }
}

export const otherEnd = (edge, room) => (edge.a === room ? edge.b : edge.a);

export const isLevel = (edge) => edge.isLevel;

export const liesIn = (heading, x, y) => Math.sign(x) === heading[0] && Math.sign(y) === heading[1];

// The rooms that can be reached from one along the edges that `leads` allows, nearest first.
export function reachable(room, leads) {
  const found = new Set([room]);
  for (const each of found) for (const edge of each.edges) if (leads(edge, otherEnd(edge, each))) found.add(otherEnd(edge, each));
  return found;
}

// As it is, or as it would be with its second room moved.
export function edgeCost({ a, b, headings, rise }, across = 0, down = 0) {
  const [x, y] = [b.x - a.x + across, b.y - a.y + down];
  let cost = COST.length * (Math.max(Math.abs(x), Math.abs(y)) - 1);
  if (!headings.length) return cost + COST.askew * ((rise !== 0 && Math.sign(y) !== rise) + (x !== 0 && y !== 0) / 2);
  for (const heading of headings) {
    if (liesIn(heading, x, y)) continue;
    cost += COST.askew + COST.astray * isAstray(heading, x, y) + COST.backwards * (heading[0] * x + heading[1] * y < 0);
  }
  return cost;
}

const side = (p, q, r) => (q.x - p.x) * (r.y - p.y) - (q.y - p.y) * (r.x - p.x);

export const cross = (one, other) =>
  side(one.a, one.b, other.a) * side(one.a, one.b, other.b) < 0 && side(other.a, other.b, one.a) * side(other.a, other.b, one.b) < 0;
