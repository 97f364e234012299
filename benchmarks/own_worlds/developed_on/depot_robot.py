"""A warehouse robot on a two-by-three grid of bays, observed as JSON."""

import json
import random

DELTA = {"north": -3, "south": 3, "east": 1, "west": -1}


class World:
    def reset(self, *, seed):
        a, b, self.goal = random.Random(seed).sample(range(1, 6), 3)
        self.bay, self.first, self.crates = 0, a, {"red crate": a, "blue crate": b}
        task = f"Move the red crate to bay {self.goal + 1}. The gripper holds one crate."
        actions = ["move <direction>", "grab <object>", "release <object>", "look"]
        return self.emit(task=task, actions=actions), {"max_score": 1}

    def exits(self):
        ok = {
            "north": self.bay > 2,
            "south": self.bay < 3,
            "east": self.bay % 3 < 2,
            "west": self.bay % 3 > 0,
        }
        return [d for d in DELTA if ok[d]]

    def at(self, bay):
        return [c for c, b in self.crates.items() if b == bay]

    def emit(self, **extra):
        state = {"location": f"bay {self.bay + 1}", "objects": self.at(self.bay), "holding": self.at(None)}
        return json.dumps({**extra, **state, "exits": self.exits()})

    def step(self, command):
        op, _, arg = command.strip().lower().partition(" ")
        status = "ok"
        if op == "move" and arg in self.exits():
            self.bay += DELTA[arg]
        elif op == "grab" and arg in self.at(self.bay) and not self.at(None):
            self.crates[arg] = None
        elif op == "release" and arg in self.at(None):
            self.crates[arg] = self.bay
        elif op != "look":
            status = "precondition failed" if op in ("move", "grab", "release") else "unknown action"
        done = self.crates["red crate"] == self.goal
        return self.emit(status="success" if done else status), int(done), done, False, {}

    def facts(self):
        crates = {
            ("player", "carries", c) if b is None else (c, "at", f"bay {b + 1}")
            for c, b in self.crates.items()
        }
        return crates | {("player", "at", f"bay {self.bay + 1}")}

    def walkthrough(self):
        def route(a, b):
            dx, dy = b % 3 - a % 3, b // 3 - a // 3
            return ["move east"] * dx + ["move west"] * -dx + ["move south"] * dy + ["move north"] * -dy

        return [*route(0, self.first), "grab red crate", *route(self.first, self.goal), "release red crate"]
