"""Drive a Mars rover over a terse uplink and return a core sample to the lander."""

import random

SITES = {
    "LANDER": {"NORTH": "PLAIN"},
    "PLAIN": {"SOUTH": "LANDER", "EAST": "CRATER", "WEST": "DUNES", "NORTH": "RIDGE"},
    "CRATER": {"WEST": "PLAIN"},
    "DUNES": {"EAST": "PLAIN"},
    "RIDGE": {"SOUTH": "PLAIN"},
}


class World:
    def reset(self, *, seed):
        self.way = random.Random(seed).choice(["EAST", "WEST", "NORTH"])
        self.objects = {"ICE CORE": SITES["PLAIN"][self.way], "BASALT": "PLAIN", "HEAT SHIELD": "DUNES"}
        self.site = "LANDER"
        self.battery = 150
        lines = [
            "UPLINK ESTABLISHED.",
            "OBJECTIVE: LOCATE ICE CORE. UNLOAD IT AT LANDER.",
            "ACCEPTED: DRIVE <DIR>, SCAN, LOAD <OBJ>, UNLOAD <OBJ>, CARGO",
            self.scan(),
        ]
        return "\n".join(lines), {"max_score": 100}

    def listing(self, place):
        return "; ".join(o for o, p in self.objects.items() if p == place) or "NIL"

    def scan(self):
        routes = "/".join(SITES[self.site])
        return f"SITE: {self.site}\nDETECTED: {self.listing(self.site)}\nROUTES: {routes}"

    def execute(self, op, arg):
        if op == "SCAN":
            return self.scan()
        if op == "CARGO":
            return "CARGO: " + self.listing("BAY")
        if op == "DRIVE":
            if arg not in SITES[self.site]:
                return "ERR 02: TERRAIN IMPASSABLE"
            self.site = SITES[self.site][arg]
            return f"DRIVE COMPLETE. NOW AT {self.site}."
        if op in ("LOAD", "UNLOAD"):
            source, target = (self.site, "BAY") if op == "LOAD" else ("BAY", self.site)
            if self.objects.get(arg) != source:
                return "ERR 03: TARGET NOT FOUND"
            self.objects[arg] = target
            return f"{arg} {op}ED."
        return "ERR 01: BAD OPCODE. ACCEPTED: DRIVE, SCAN, LOAD, UNLOAD, CARGO"

    def step(self, command):
        op, _, arg = " ".join(command.upper().split()).partition(" ")
        text = self.execute(op, arg)
        self.battery -= op == "DRIVE"
        if self.objects["ICE CORE"] == "LANDER":
            return text + "\nMISSION SUCCESS.", 100, True, False, {}
        if self.battery <= 0:
            return "BATTERY DEPLETED. SIGNAL LOST.", 0, True, False, {}
        return f"{text}\nBATT {self.battery}", 0, False, False, {}

    def facts(self):
        out = {("player", "at", self.site.lower())}
        for name, p in self.objects.items():
            out.add(("player", "carries", name.lower()) if p == "BAY" else (name.lower(), "at", p.lower()))
        return out

    def walkthrough(self):
        back = next(iter(SITES[SITES["PLAIN"][self.way]]))
        out = ["DRIVE NORTH", f"DRIVE {self.way}", "SCAN", "LOAD ICE CORE"]
        return [*out, f"DRIVE {back}", "DRIVE SOUTH", "UNLOAD ICE CORE"]
