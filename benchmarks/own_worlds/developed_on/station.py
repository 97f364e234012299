"""Space station repair, played through a shouty maintenance terminal."""

import random

HATCHES = {
    "airlock": ["hub"],
    "hub": ["airlock", "medbay", "cargo", "engineering"],
    "medbay": ["hub"],
    "cargo": ["hub"],
    "engineering": ["hub", "core"],
    "core": ["engineering"],
}


class World:
    def reset(self, *, seed):
        self.store = random.Random(seed).choice(["medbay", "cargo", "engineering"])
        self.obj = {"power cell": self.store, "helmet": "airlock", "wrench": "cargo", "reactor": "core"}
        self.module = "airlock"
        boot = "*** MAIN POWER OFFLINE ***\nOBJECTIVE: INSTALL POWER CELL IN REACTOR.\nHELP AVAILABLE.\n"
        return boot + self.scan(), {"max_score": 50}

    def listing(self, place):
        return ", ".join(o for o in self.obj if self.obj[o] == place) or "none"

    def scan(self):
        links = ", ".join(HATCHES[self.module])
        return f"MODULE: {self.module}\nOBJECTS: {self.listing(self.module)}\nCONNECTED: {links}".upper()

    def cmd_move(self, arg):
        if arg not in HATCHES[self.module]:
            return "ERROR: NO HATCH TO THAT MODULE."
        self.module = arg
        return self.scan()

    def cmd_get(self, arg):
        if self.obj.get(arg) != self.module:
            return "ERROR: OBJECT NOT FOUND."
        if arg == "reactor":
            return "ERROR: OBJECT IS FIXED."
        self.obj[arg] = "suit"
        return f"{arg.upper()} ACQUIRED."

    def cmd_install(self, arg):
        arg = arg.removesuffix(" in reactor")
        if self.obj.get(arg) != "suit":
            return "ERROR: OBJECT NOT HELD."
        if arg != "power cell" or self.module != "core":
            return "ERROR: NO MATCHING SOCKET."
        self.obj[arg] = "reactor"
        return "POWER RESTORED. MISSION COMPLETE."

    def step(self, command):
        op, _, arg = command.strip().lower().partition(" ")
        fixed = {
            "help": "COMMANDS: MOVE <MODULE> / GET <OBJECT> / INSTALL <OBJECT> / SCAN / STATUS",
            "scan": self.scan(),
            "status": "HOLDING: " + self.listing("suit").upper(),
        }
        handler = getattr(self, "cmd_" + op, None)
        out = handler(arg) if handler else fixed.get(op, "ERROR: UNRECOGNIZED COMMAND.")
        done = self.obj["power cell"] == "reactor"
        return out, 50 if done else 0, done, False, {}

    def facts(self):
        state = {("player", "at", self.module)}
        for o, p in self.obj.items():
            state.add(("player", "carries", o) if p == "suit" else (o, "in" if p == "reactor" else "at", p))
        return state

    def walkthrough(self):
        rest = [] if self.store == "engineering" else ["move hub", "move engineering"]
        return ["move hub", f"move {self.store}", "get power cell", *rest, "move core", "install power cell"]
