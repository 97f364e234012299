"""3x2 space station grid for RL smoke tests; one status line per look."""

import random

GRID = {
    (0, 0): "dock",
    (1, 0): "hub",
    (2, 0): "airlock",
    (0, 1): "medbay",
    (1, 1): "quarters",
    (2, 1): "comms",
}
DELTA = {"n": (0, 1), "s": (0, -1), "e": (1, 0), "w": (-1, 0)}


class World:
    def reset(self, *, seed):
        self.xy, self.t = (0, 0), 0
        self.cell = random.Random(seed).choice(["medbay", "quarters", "airlock"])
        self.obj = {"battery": self.cell, "radio": "comms", "hatch": "airlock"}
        head = "goal: find battery, use battery on radio. warning: hatch opens to vacuum.\n"
        return head + "cmds: n s e w, get X, use X on Y, open X, look\n" + self.line(), {"max_score": 1}

    def moves(self):
        near = {d: (self.xy[0] + dx, self.xy[1] + dy) for d, (dx, dy) in DELTA.items()}
        return {d: p for d, p in near.items() if p in GRID}

    def line(self):
        see, inv = (",".join(o for o, p in self.obj.items() if p == k) for k in (GRID[self.xy], "inv"))
        return f"t={self.t} room={GRID[self.xy]} see=[{see}] exits=[{','.join(self.moves())}] inv=[{inv}]"

    def step(self, command):
        c, room = command.strip().lower(), GRID[self.xy]
        self.t += 1
        res = "ok"
        if c in self.moves():
            self.xy = self.moves()[c]
        elif c == "get battery" and self.obj["battery"] == room:
            self.obj["battery"] = "inv"
        elif c == "use battery on radio" and self.obj["battery"] == "inv" and room == "comms":
            return "mayday sent. SUCCESS", 1.0, True, False, {}
        elif c == "open hatch" and room == "airlock":
            return "decompression. FAILURE", -1.0, True, False, {}
        elif c != "look":
            res = "noop" if c.split(" ")[0] in (*DELTA, "get", "use", "open") else "bad_cmd"
        return f"{res} | {self.line()}", 0.0, False, self.t >= 200, {}

    def facts(self):
        f = {("player", "carries", o) if p == "inv" else (o, "at", p) for o, p in self.obj.items()}
        return f | {("player", "at", GRID[self.xy]), ("hatch", "is", "closed")}

    def walkthrough(self):
        a, b = {"medbay": ("n", "ee"), "quarters": ("ne", "e"), "airlock": ("ee", "n")}[self.cell]
        return [*a, "get battery", *b, "use battery on radio"]
