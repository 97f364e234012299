// Holds the drawn map against the passages of its frame, by the geometry on the screen alone.
return import("./timeline.js").then(({ frame }) => {
  const ANGLES = { east: 0, southeast: 45, south: 90, southwest: 135, west: 180, northwest: 225, north: 270, northeast: 315 };
  const rooms = [...document.querySelectorAll(".room")].map((room) => {
    const [{ e: x, f: y }, { width, height }] = [room.transform.baseVal[0].matrix, room.querySelector("rect").getBBox()];
    return { name: room.dataset.key, x, y, across: width / 2, down: height / 2 };
  });
  const covers = (room, { x, y }, margin) => Math.abs(x - room.x) < room.across + margin && Math.abs(y - room.y) < room.down + margin;
  const angle = (from, to) => (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const offBy = (one, other) => Math.abs(((one - other + 900) % 360) - 180);
  const lines = [...document.querySelectorAll(".way")].map((path) => {
    const length = path.getTotalLength();
    const at = (distance) => path.getPointAtLength(distance);
    const end = (tip, next) => ({ room: rooms.find((room) => covers(room, tip, 1))?.name, angle: angle(tip, next) });
    const samples = Array.from({ length: length / 8 }, (_, index) => at(index * 8));
    return { ends: [end(at(0), at(4)), end(at(length), at(length - 4))], isUnder: samples.some((point) => rooms.some((room) => covers(room, point, -1))) };
  });
  const ends = lines.flatMap(({ ends }) => [ends, ends.toReversed()]);
  const joining = (start, end) => ends.filter(([one, other]) => one.room === start && other.room === end);
  const { passages } = frame.map;
  const compass = passages.filter(([, , way]) => way in ANGLES);
  const cell = (name) => rooms.filter((room) => room.name === name).map(({ x, y }) => ({ x: x / 168, y: y / 96 }))[0];
  const connect = ([one, other]) => passages.some(([start, end]) => [start, end].sort().join("\n") === [one.room, other.room].sort().join("\n"));
  return {
    rooms: rooms.length,
    lines: lines.length,
    compassPassages: compass.length,
    roomsOffHeading: compass.filter(([start, end, way]) => start !== end && offBy(angle(cell(start), cell(end)), ANGLES[way]) > 45.1).length,
    faults: {
      overlappingRooms: rooms.filter((room) => rooms.some((other) => other !== room && covers(other, room, 0))).length,
      linesUnderRooms: lines.filter(({ isUnder }) => isUnder).length,
      linesWithNoPassage: lines.filter(({ ends }) => !connect(ends)).length,
      passagesWithNoLine: passages.filter(([start, end]) => !joining(start, end).length).length,
      linesOffHeading: compass.filter(([start, end, way]) => !joining(start, end).some(([{ angle }]) => offBy(angle, ANGLES[way]) < 5)).length,
    },
  };
});
