"""Treasure hunt on a 3x2 grid."""

import random

GRID = [["cliff", "jungle", "waterfall"], ["beach", "shipwreck", "lagoon"]]
STEP = {"north": (-1, 0), "south": (1, 0), "west": (0, -1), "east": (0, 1)}


class World:
    def reset(self, *, seed):
        self.x = random.Random(seed).choice(["cliff", "jungle", "waterfall"])
        self.pos = (1, 0)
        self.loot = {"map": "shipwreck", "shovel": "lagoon", "coconut": "beach"}
        return "Ahoy! There be treasure buried on this island. Find the map an' dig it up!\n" + self.look(), {
            "max_score": 50
        }

    def name(self):
        return GRID[self.pos[0]][self.pos[1]]

    def ways(self):
        near = {d: (self.pos[0] + r, self.pos[1] + c) for d, (r, c) in STEP.items()}
        return {d: p for d, p in near.items() if 0 <= p[0] < 2 and 0 <= p[1] < 3}

    def look(self):
        spied = "".join(f"Ye spy a {t}. " for t in self.loot if self.loot[t] == self.name())
        return f"~ {self.name().title()} ~\n{spied}Ye can head {'/'.join(self.ways())}."

    def step(self, command):
        words = command.lower().split() or [""]
        verb, last = words[0], words[-1]
        say = "Arr, speak plain! (head, take, read, dig, look, booty)"
        if last in STEP:
            old, self.pos = self.pos, self.ways().get(last, self.pos)
            say = "Naught but sea that way." if old == self.pos else self.look()
        elif verb in ("take", "grab", "get"):
            say = "There be no such thing here."
            if self.loot.get(last) == self.name():
                self.loot[last], say = "ye", f"The {last} be yours!"
        elif verb in ("read", "examine"):
            ok = last == "map" and self.loot["map"] in ("ye", self.name())
            say = f"A big red X be drawn on the {self.x}." if ok else "Ye learn nothin'."
        elif verb == "dig":
            if self.loot["shovel"] == "ye" and self.name() == self.x:
                return "THUNK! Gold doubloons! Ye be rich!", 50, True, False, {}
            say = (
                "Naught but worms." if self.loot["shovel"] == "ye" else "With yer bare hands? Find a shovel."
            )
        elif verb in ("booty", "inventory", "i"):
            say = "Yer booty: " + (", ".join(t for t in self.loot if self.loot[t] == "ye") or "not a thing")
        elif verb == "look":
            say = self.look()
        return say, 0, False, False, {}

    def facts(self):
        f = {("player", "carries", t) if p == "ye" else (t, "at", p) for t, p in self.loot.items()}
        return f | {("player", "at", self.name())}

    def walkthrough(self):
        start = ["east", "take map", "read map", "east", "take shovel", "north"]
        return start + ["west"] * (2 - GRID[0].index(self.x)) + ["dig"]
