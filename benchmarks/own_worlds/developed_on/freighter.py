"""Restore power on a drifting freighter (terminal-style status output)."""

import random

DECK = {
    "bridge": {"aft": "passageway"},
    "passageway": {"fore": "bridge", "aft": "engine room", "port": "galley", "starboard": "cargo hold"},
    "galley": {"starboard": "passageway"},
    "cargo hold": {"port": "passageway"},
    "engine room": {"fore": "passageway"},
}
FIXED = {"fuse box": "engine room", "lever": "engine room", "helm": "bridge"}


class World:
    def reset(self, *, seed):
        rng = random.Random(seed)
        self.pos = "bridge"
        self.items = {n: rng.choice(["galley", "cargo hold"]) for n in ("fuse", "tin mug", "rope")}
        brief = "ORDERS: Put a fuse in the fuse box, then pull the lever to restart the engine."
        brief += " HELP lists commands."
        return brief + "\n" + self.status(), {"max_score": 10}

    def status(self):
        seen = [n for n, p in (FIXED | self.items).items() if p == self.pos]
        head = f"LOCATION: {self.pos.upper()}\n"
        return head + f"VISIBLE: {', '.join(seen) or '-'}\nEXITS: {', '.join(DECK[self.pos])}"

    def step(self, command):
        cmd = " ".join(command.lower().split())
        verb, _, arg = cmd.partition(" ")
        msg = "UNABLE." if verb in ("go", "take", "drop", "put", "pull") else "ERR: UNKNOWN COMMAND"
        if cmd == "help":
            msg = "CMDS: GO <exit>, TAKE <item>, DROP <item>, PUT <item> IN <obj>, PULL <obj>, LOOK, INV"
        elif cmd == "look":
            msg = self.status()
        elif cmd in ("inv", "inventory"):
            msg = "HOLDING: " + (", ".join(n for n, p in self.items.items() if p == "held") or "-")
        elif verb == "go" and arg in DECK[self.pos]:
            self.pos = DECK[self.pos][arg]
            msg = self.status()
        elif verb == "take" and self.items.get(arg) == self.pos:
            self.items[arg], msg = "held", f"ACQUIRED: {arg}"
        elif verb == "drop" and self.items.get(arg) == "held":
            self.items[arg], msg = self.pos, f"RELEASED: {arg}"
        elif cmd == "put fuse in fuse box" and self.items["fuse"] == "held" and self.pos == "engine room":
            self.items["fuse"], msg = "fuse box", "FUSE SEATED. CIRCUIT READY."
        elif cmd == "pull lever" and self.pos == "engine room":
            if self.items["fuse"] == "fuse box":
                return "ENGINE ONLINE. MISSION COMPLETE.", 10, True, False, {}
            msg = "NO RESPONSE. FUSE MISSING."
        return msg, 0, False, False, {}

    def facts(self):
        out = {("player", "at", self.pos)}
        for n, p in (FIXED | self.items).items():
            out.add(("player", "carries", n) if p == "held" else (n, "at" if p in DECK else "in", p))
        return out

    def walkthrough(self):
        search = ["go aft", "go port", "take fuse", "go starboard", "go starboard", "take fuse", "go port"]
        return [*search, "go aft", "put fuse in fuse box", "pull lever"]
