"""Gem collecting on a 3x3 grid of caves."""

import random

NAMES = [
    ["Mossy Nook", "Echo Chamber", "Bat Roost"],
    ["Old Shaft", "Crossing", "Still Pool"],
    ["Mine Mouth", "Rail Bend", "Rubble Heap"],
]
DELTA = {"n": (-1, 0), "s": (1, 0), "e": (0, 1), "w": (0, -1)}
GEMS = ["ruby", "emerald", "sapphire", "topaz"]


class World:
    def reset(self, *, seed):
        cells = [(r, c) for r in range(3) for c in range(3) if (r, c) != (2, 0)]
        self.gems = dict(zip(random.Random(seed).sample(cells, 4), GEMS, strict=True))
        self.start = dict(self.gems)
        self.pos = (2, 0)
        self.bag = []
        self.moves = 0
        return "GEM HUNT\nCollect all 4 gems. (n/s/e/w to move, get <gem>)\n" + self.show(), {"max_score": 4}

    def exits(self):
        r, c = self.pos
        return {d: (r + y, c + x) for d, (y, x) in DELTA.items() if 0 <= r + y < 3 and 0 <= c + x < 3}

    def show(self):
        s = f"[{NAMES[self.pos[0]][self.pos[1]]} | gems {len(self.bag)}/4 | moves {self.moves}]\n"
        if self.pos in self.gems:
            s += f"A shiny {self.gems[self.pos]} glitters in the rock.\n"
        return s + "exits: " + " ".join(self.exits())

    def step(self, command):
        cmd = command.strip().lower()
        self.moves += 1
        reward = 0
        if cmd in self.exits():
            self.pos = self.exits()[cmd]
            out = self.show()
        elif cmd in DELTA:
            out = "Bump! Solid rock."
        elif cmd in ("l", "look"):
            out = self.show()
        elif cmd == "i":
            out = "bag: " + (" ".join(self.bag) or "(empty)")
        elif self.pos in self.gems and cmd in ("get gem", "get " + self.gems[self.pos]):
            self.bag.append(self.gems.pop(self.pos))
            out, reward = f"Got the {self.bag[-1]}! {len(self.gems)} to go.", 1
        elif cmd.startswith("get"):
            out = "No such gem here."
        else:
            out = "?"
        return out, reward, not self.gems, False, {}

    def facts(self):
        f = {(g, "at", NAMES[r][c].lower()) for (r, c), g in self.gems.items()}
        f.add(("player", "at", NAMES[self.pos[0]][self.pos[1]].lower()))
        return f | {("player", "carries", g) for g in self.bag}

    def walkthrough(self):
        path, r, c = [], 2, 0
        for (y, x), gem in self.start.items():
            path += ["n"] * (r - y) + ["s"] * (y - r) + ["e"] * (x - c) + ["w"] * (c - x) + ["get " + gem]
            r, c = y, x
        return path
