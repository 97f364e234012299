"""Fetch-and-place task on a small office graph, with structured observations."""

import random

EDGES = [("lobby", "corridor"), ("corridor", "copy room"), ("corridor", "archive"), ("corridor", "office")]
FIXED = {"cabinet": "archive", "locker": "copy room", "desk": "office", "counter": "lobby"}


class World:
    def reset(self, *, seed):
        self.box = random.Random(seed).choice(["cabinet", "locker"])
        self.loc = {"report": self.box, "stapler": "desk", "visitor badge": "counter"}
        self.state, self.room = {"cabinet": "closed", "locker": "closed"}, "lobby"
        head = "Task: put the report on the desk.\n"
        head += "Actions: go to <room>, open <obj>, take <obj>, put <obj> on <obj>, look\n"
        return head + self.obs(), {"max_score": 1.0}

    def near(self):
        return [b if a == self.room else a for a, b in EDGES if self.room in (a, b)]

    def visible(self):
        return [t for t, p in self.loc.items() if FIXED.get(p) == self.room and self.state.get(p) != "closed"]

    def rel(self, t):
        return "in" if self.loc[t] in self.state else "on"

    def obs(self):
        objs = [f"{f} ({self.state[f]})" if f in self.state else f for f in FIXED if FIXED[f] == self.room]
        objs += [f"{t} ({self.rel(t)} {self.loc[t]})" for t in self.visible()]
        held = ", ".join(t for t in self.loc if self.loc[t] == "agent") or "empty"
        text = f"Location: {self.room}\nObjects: {', '.join(objs) or 'none'}\n"
        return text + f"Adjacent rooms: {', '.join(self.near())}\nInventory: {held}"

    def step(self, command):
        c, msg = command.strip().lower(), "OK."
        item, _, dest = c[4:].partition(" on ")
        surface = FIXED.get(dest) == self.room and dest not in self.state
        if c.startswith("go to ") and c[6:] in self.near():
            self.room = c[6:]
        elif c.startswith("open ") and self.state.get(c[5:]) == "closed" and FIXED[c[5:]] == self.room:
            self.state[c[5:]] = "open"
        elif c.startswith("take ") and c[5:] in self.visible():
            self.loc[c[5:]] = "agent"
        elif c.startswith("put ") and self.loc.get(item) == "agent" and surface:
            self.loc[item] = dest
        elif c != "look":
            msg = "Invalid action."
        won = self.loc["report"] == "desk"
        return "Task complete." if won else f"{msg}\n{self.obs()}", float(won), won, False, {}

    def facts(self):
        out = {("player", "carries", t) if p == "agent" else (t, self.rel(t), p) for t, p in self.loc.items()}
        out |= {(f, "at", r) for f, r in FIXED.items()} | {(f, "is", s) for f, s in self.state.items()}
        return out | {("player", "at", self.room)}

    def walkthrough(self):
        get = ["go to corridor", f"go to {FIXED[self.box]}", f"open {self.box}", "take report"]
        return [*get, "go to corridor", "go to office", "put report on desk"]
