// Improves the layout of one level by simulated annealing. The same rooms always end in the same cells.

import { COST, Grid, STEPS, cross, edgeCost, isLevel, liesIn, otherEnd, reachable } from "./grid.js";

const MOVES_PER_ROOM = 200;
// A move takes longer on a larger level, which therefore gets fewer of them.
const MOST_MOVES_TIMES_EDGES = 8e5;
const [HOT, COLD] = [0.7, 0.1];

export function anneal(rooms) {
  const edges = [...new Set(rooms.flatMap((room) => room.edges.filter(isLevel)))];
  if (edges.every((edge) => edgeCost(edge) === 0)) return;
  const start = rooms.map(({ x, y }) => ({ x, y }));
  // One attempt begins spread out, which leaves free cells for misplaced rooms to jump to.
  const attempts = [1, 2].map((spread) => {
    const grid = new Grid();
    rooms.forEach((room, index) => grid.put(room, start[index].x * spread, start[index].y * spread));
    cool(grid, rooms, edges);
    const crossings = d3.sum(edges, (one) => edges.filter((other) => cross(one, other)).length) / 2;
    const cost = d3.sum(edges, (edge) => edgeCost(edge) + grid.roomsOn(edge) * COST.roomInTheWay) + crossings * COST.crossing;
    return { cost, cells: rooms.map(({ x, y }) => ({ x, y })) };
  });
  d3.least(attempts, ({ cost }) => cost).cells.forEach((cell, index) => Object.assign(rooms[index], cell));
}

function cool(grid, rooms, edges) {
  const moves = Math.min(MOVES_PER_ROOM * rooms.length, MOST_MOVES_TIMES_EDGES / edges.length);
  const random = d3.randomLcg(1);
  const pick = (among) => among[Math.floor(random() * among.length)];
  for (let move = 0; move < moves; move++) {
    const tolerated = -HOT * (COLD / HOT) ** (move / moves) * Math.log(1 - random());
    const [room, step] = [pick(rooms), pick(STEPS)];
    const near = otherEnd(pick(room.edges.filter(isLevel)), room);
    const jump = [near.x + step[0] - room.x, near.y + step[1] - room.y];
    if (move % 4 === 0) tryShift(grid, edges, new Set([room]), jump, tolerated);
    else if (move % 4 === 1) tryShift(grid, edges, reachable(room, (edge, end) => isLevel(edge) && end !== near), jump, tolerated);
    else tryShift(grid, edges, pushed(grid, room, step, move % 4 === 2), step, tolerated);
  }
}

// A room, with those that must move along if it is to hit none and to bend no passage that lies true.
// If it `drags`, it stretches none either.
function pushed(grid, room, [across, down], drags) {
  const group = new Set([room]);
  for (const each of group) {
    const occupant = grid.at(each.x + across, each.y + down);
    if (occupant) group.add(occupant);
    for (const edge of each.edges) {
      const sign = edge.b === each ? 1 : -1;
      const [x, y] = [edge.b.x - edge.a.x, edge.b.y - edge.a.y];
      const bends = (heading) => liesIn(heading, x, y) && !liesIn(heading, x + sign * across, y + sign * down);
      const stretches = drags && isLevel(edge) && sign * (x * across + y * down) > 0;
      if (stretches || edge.headings.some(bends)) group.add(otherEnd(edge, each));
    }
  }
  return group;
}

function tryShift(grid, edges, group, [across, down], tolerated) {
  let [change, isWhole] = [0, true];
  for (const room of group) {
    const occupant = grid.at(room.x + across, room.y + down);
    if (occupant && !group.has(occupant)) return;
    for (const edge of room.edges) {
      if (!isLevel(edge) || group.has(otherEnd(edge, room))) continue;
      const sign = edge.b === room ? 1 : -1;
      change += edgeCost(edge, sign * across, sign * down) - edgeCost(edge);
      isWhole = false;
    }
  }
  // Clutter is slow to count, and seldom makes up for much.
  if (isWhole || change > tolerated + COST.crossing) return;
  change -= clutter(grid, edges, group);
  shift(grid, group, across, down);
  if (change + clutter(grid, edges, group) > tolerated) shift(grid, group, -across, -down);
}

function shift(grid, group, across, down) {
  for (const room of group) grid.remove(room);
  for (const room of group) grid.put(room, room.x + across, room.y + down);
}

// The cost of rooms in the way, and of the crossings that moving a group can change.
function clutter(grid, edges, group) {
  const [moving, others] = [[], []];
  let cost = 0;
  for (const edge of edges) {
    const ends = group.has(edge.a) + group.has(edge.b);
    if (ends) moving.push(edge);
    if (ends < 2) others.push(edge);
    cost += grid.roomsOn(edge) * COST.roomInTheWay;
  }
  for (const one of moving) for (const other of others) if (cross(one, other)) cost += COST.crossing;
  return cost;
}
