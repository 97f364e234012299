// From passages, as the agent knows them, to the links that a map draws.

const COMPASS = {
  north: [0, -1], northeast: [1, -1], east: [1, 0], southeast: [1, 1],
  south: [0, 1], southwest: [-1, 1], west: [-1, 0], northwest: [-1, -1],
};
export const SIDE_VIEW = { up: [0, -1], right: [1, 0], down: [0, 1], left: [-1, 0] };

// Up and down lead to another level where there is a compass, and up and down the page where there is none.
export const headingsFor = (ways) => new Map(Object.entries(ways.some((way) => Object.hasOwn(COMPASS, way)) ? COMPASS : SIDE_VIEW));

const areOpposite = (one, other) => one.heading && other.heading && one.heading.every((part, axis) => part === -other.heading[axis]);

// A link pairs a passage, `out`, with the one that leads `back`, if that is known.
// A passage with no heading gets no link of its own where another already leads to the same room.
export function linksOf(passages, headings) {
  const pairs = new Map();
  for (const [start, end, way, door] of passages) {
    const key = start < end ? `${start}\n${end}` : `${end}\n${start}`;
    if (!pairs.has(key)) pairs.set(key, [[], []]);
    pairs.get(key)[start <= end ? 0 : 1].push({ start, end, way, door, heading: headings.get(way) });
  }
  return [...pairs.values()].flatMap((sides) => {
    const all = sides.flat();
    const [outs, backs] = sides.map((side) => (side.some(({ heading }) => heading) ? side.filter(({ heading }) => heading) : side.slice(0, 1)));
    const take = (fits) => (backs.some(fits) ? backs.splice(backs.findIndex(fits), 1)[0] : undefined);
    const matched = outs.map((out) => [out, take((back) => areOpposite(out, back))]);
    const links = [...matched.map(([out, back]) => [out, back ?? backs.shift()]), ...backs.map((back) => [back])];
    return links.map(([out, back]) => {
      const key = [out.start, out.way, out.heading, out.end, back?.way].join("\n");
      return { key, out, back, all, door: out.door ?? back?.door };
    });
  });
}

// Whether a room that lies `across` and `down` from another is more than 45 degrees off that heading.
export const isAstray = ([x, y], across, down) => (x * across + y * down) / Math.hypot(x, y) / Math.hypot(across, down) < 0.707;
