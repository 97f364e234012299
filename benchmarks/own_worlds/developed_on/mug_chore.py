"""A household-benchmark style chore: wash a mug and put it away."""

import random
import re

SPOTS = ["cabinet 1", "cabinet 2", "countertop 1", "shelf 1", "sink 1"]


class World:
    def reset(self, *, seed):
        self.origin = random.Random(seed).choice(SPOTS[:2])
        self.objs = {"mug 1": self.origin, "spoon 1": "countertop 1", "bowl 1": "cabinet 2"}
        self.doors, self.near, self.clean = dict.fromkeys(SPOTS[:2], "closed"), None, set()
        task = "\nYour task is to: put a clean mug on shelf 1."
        task += "\nActions: go to X, open X, take Y from X, clean Y with X, put Y on X."
        return self.overview() + task, {"max_score": 1}

    def overview(self):
        return f"You are in the kitchen. Looking around, you see {', '.join('a ' + s for s in SPOTS)}."

    def contents(self, spot):
        return ", ".join("a " + o for o, s in self.objs.items() if s == spot) or "nothing"

    def peek(self):
        if self.doors.get(self.near) == "closed":
            return f"The {self.near} is closed."
        prep = "In" if self.near in self.doors else "On"
        return f"{prep} the {self.near}, you see {self.contents(self.near)}."

    def step(self, command):
        c, obs = command.lower().strip(), "Nothing happens."
        m = re.fullmatch(r"(take|put|clean) (\w+ \d) (?:from|on|in|with) (\w+ \d)", c)
        if c.startswith("go to ") and c[6:] in SPOTS:
            self.near = c[6:]
            obs = f"You arrive at {self.near}. {self.peek()}"
        elif c == f"open {self.near}" and self.near in self.doors:
            self.doors[self.near] = "open"
            obs = f"You open the {self.near}. {self.peek()}"
        elif m and m[3] == self.near and self.doors.get(self.near) != "closed":
            if m[1] == "take" and self.objs.get(m[2]) == self.near:
                self.objs[m[2]], obs = "hand", f"You pick up the {m[2]} from the {m[3]}."
            elif m[1] == "put" and self.objs.get(m[2]) == "hand":
                self.objs[m[2]], obs = self.near, f"You move the {m[2]} to the {m[3]}."
            elif m[1] == "clean" and self.objs.get(m[2]) == "hand" and self.near == "sink 1":
                self.clean.add(m[2])
                obs = f"You clean the {m[2]} using the sink 1."
        obs = {"look": self.overview(), "inventory": f"You are carrying: {self.contents('hand')}."}.get(
            c, obs
        )
        won = "mug 1" in self.clean and self.objs["mug 1"] == "shelf 1"
        return obs, float(won), won, False, {}

    def facts(self):
        f = {(s, "at", "kitchen") for s in ["player", *SPOTS]} | {(d, "is", s) for d, s in self.doors.items()}
        for o, s in self.objs.items():
            f.add(("player", "carries", o) if s == "hand" else (o, "in" if s in self.doors else "on", s))
        return f

    def walkthrough(self):
        fetch = [f"{v} {self.origin}" for v in ("go to", "open", "take mug 1 from")]
        return [*fetch, "go to sink 1", "clean mug 1 with sink 1", "go to shelf 1", "put mug 1 on shelf 1"]
