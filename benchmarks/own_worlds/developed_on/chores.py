"""Household pick-and-place task, loosely after the embodied benchmarks."""

import random
import re

DOORS = {"hallway": ["kitchen", "living room", "bedroom"]}
DOORS.update({room: ["hallway"] for room in DOORS["hallway"]})
FURNITURE = {"shoe rack": "hallway", "fridge": "kitchen", "coffee table": "living room", "desk": "bedroom"}


class World:
    def reset(self, *, seed):
        self.spot = random.Random(seed).choice(["coffee table", "desk"])
        self.objs = {"milk carton": self.spot, "remote": "coffee table", "pen": "desk", "egg": "fridge"}
        self.room, self.open = "hallway", False
        return self.describe() + "\n\nYour task is to: put the milk carton in the fridge.", {"max_score": 1}

    def contents(self, f):
        return " and ".join(("an " if o == "egg" else "a ") + o for o, p in self.objs.items() if p == f)

    def describe(self):
        f = next(f for f, r in FURNITURE.items() if r == self.room)
        detail = f"{'In' if f == 'fridge' else 'On'} the {f}, you see {self.contents(f) or 'nothing'}."
        if f == "fridge" and not self.open:
            detail = "The fridge is closed."
        doors = ", ".join(DOORS[self.room])
        return f"You are in the {self.room}. You see a {f}. {detail} From here you can go to: {doors}."

    def reachable(self, f):
        return FURNITURE.get(f) == self.room and (f != "fridge" or self.open)

    def act(self, c):
        if c.startswith("go to ") and c[6:] in DOORS[self.room]:
            self.room = c[6:]
            return self.describe()
        if c == "look":
            return self.describe()
        if c == "inventory":
            return f"You are holding {self.contents('hand') or 'nothing'}."
        if c in ("open fridge", "close fridge") and self.room == "kitchen":
            self.open = c == "open fridge"
            inside = f" In it, you see {self.contents('fridge') or 'nothing'}." if self.open else ""
            return f"You {c.split()[0]} the fridge.{inside}"
        if (m := re.fullmatch(r"take (.+?)(?: from .+)?", c)) and self.reachable(self.objs.get(m[1])):
            source, self.objs[m[1]] = self.objs[m[1]], "hand"
            return f"You pick up the {m[1]} from the {source}."
        m = re.fullmatch(r"put (.+) (?:in|on) (.+)", c)
        if m and self.objs.get(m[1]) == "hand" and self.reachable(m[2]):
            self.objs[m[1]] = m[2]
            return f"You put the {m[1]} {'in' if m[2] == 'fridge' else 'on'} the {m[2]}."
        return "Nothing happens."

    def step(self, command):
        text = self.act(command.lower().strip().replace(" the ", " "))
        done = self.objs["milk carton"] == "fridge"
        return text, float(done), done, False, {"won": done}

    def facts(self):
        fs = {("player", "at", self.room), ("fridge", "is", "open" if self.open else "closed")}
        fs.update((f, "at", r) for f, r in FURNITURE.items())
        for o, p in self.objs.items():
            fs.add(("player", "carries", o) if p == "hand" else (o, "in" if p == "fridge" else "on", p))
        return fs

    def walkthrough(self):
        fetch = [f"go to {FURNITURE[self.spot]}", f"take milk carton from {self.spot}", "go to hallway"]
        return [*fetch, "go to kitchen", "open fridge", "put milk carton in fridge"]
