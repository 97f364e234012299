"""Maintenance-drone console for a station with a blown fuse."""

import random

DECK = {
    "dock": {"fore": "hub"},
    "hub": {"aft": "dock", "port": "stores", "starboard": "medbay", "fore": "engineering"},
    "stores": {"starboard": "hub"},
    "medbay": {"port": "hub"},
    "engineering": {"aft": "hub"},
}


class World:
    def reset(self, *, seed):
        self.pos = "dock"
        a, b = random.Random(seed).sample(["stores", "medbay"], 2)
        self.obj = {"spare fuse": a, "ration pack": b, "generator": "engineering"}
        boot = "DRONE 7 ONLINE.\nOBJECTIVE: INSTALL SPARE FUSE IN GENERATOR. THEN ACTIVATE GENERATOR.\n"
        return boot + "ENTER HELP FOR COMMAND LIST.\n" + self.scan(), {"max_score": 2}

    def listing(self, place):
        return " / ".join(o for o in self.obj if self.obj[o] == place).upper() or "NONE"

    def scan(self):
        hatches = " / ".join(DECK[self.pos])
        return f"[{self.pos}]\nDETECTED: {self.listing(self.pos)}\nHATCHES: {hatches}".upper()

    def step(self, command):
        op, _, arg = command.strip().lower().partition(" ")
        out, r, done = "ERR 01: UNRECOGNIZED COMMAND", 0, False
        if op == "help":
            out = "MOVE <HATCH> | SCAN | GRAB <OBJECT> | INSTALL <OBJECT> | ACTIVATE <OBJECT> | CARGO"
        elif op in ("scan", "cargo"):
            out = self.scan() if op == "scan" else "CARGO: " + self.listing("cargo")
        elif op == "move" and arg in DECK[self.pos]:
            self.pos = DECK[self.pos][arg]
            out = self.scan()
        elif op == "grab" and self.obj.get(arg) == self.pos and arg != "generator":
            self.obj[arg], out = "cargo", arg.upper() + " ACQUIRED."
        elif op == "install" and arg.startswith("spare fuse") and self.obj["spare fuse"] == "cargo":
            out = "ERR 03: NO SOCKET IN RANGE"
            if self.pos == "engineering":
                self.obj["spare fuse"], out, r = "generator", "SPARE FUSE INSTALLED.", 1
        elif op == "activate" and arg == "generator" and self.pos == "engineering":
            done = self.obj["spare fuse"] == "generator"
            out, r = ("POWER RESTORED. MISSION SUCCESS.", 1) if done else ("ERR 04: FUSE MISSING", 0)
        elif op in ("move", "grab", "install", "activate"):
            out = "ERR 02: INVALID TARGET"
        return out, r, done, False, {}

    def facts(self):
        f = {(o, "at" if p in DECK else "in", p) for o, p in self.obj.items() if p != "cargo"}
        return (
            f
            | {("player", "carries", o) for o in self.obj if self.obj[o] == "cargo"}
            | {("player", "at", self.pos)}
        )

    def walkthrough(self):
        there, back = ("port", "starboard") if self.obj["spare fuse"] == "stores" else ("starboard", "port")
        fetch = ["move fore", "move " + there, "grab spare fuse", "move " + back]
        return [*fetch, "move fore", "install spare fuse", "activate generator"]
