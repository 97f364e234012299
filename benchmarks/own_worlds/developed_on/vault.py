"""Bank vault job played from a numbered menu."""

import random

DOORS = {
    "alley": ["banking hall"],
    "banking hall": ["alley", "back office", "staff room", "basement"],
    "back office": ["banking hall"],
    "staff room": ["banking hall"],
    "basement": ["banking hall"],
}


class World:
    def reset(self, *, seed):
        self.hiding = random.Random(seed).choice(["back office", "staff room"])
        self.s = {
            "player": "alley",
            "keycard": self.hiding,
            "umbrella": "banking hall",
            "vault": "basement",
            "gold bar": "vault",
        }
        self.open = False
        return "Objective: get the gold bar out of the vault and return to the alley.\n" + self.menu(), {
            "max_score": 1
        }

    def options(self):
        room = self.s["player"]
        opts = {f"Go to the {r}": ("player", r) for r in DOORS[room]}
        for thing in ("keycard", "umbrella", "gold bar"):
            if self.s[thing] == room or (self.s[thing] == "vault" and self.open and room == "basement"):
                opts[f"Take the {thing}"] = (thing, "bag")
        if room == "basement" and not self.open:
            opts["Open the vault"] = ("vault", None)
        return opts

    def menu(self):
        room = self.s["player"]
        seen = ", ".join(t for t, p in self.s.items() if p == room and t != "player") or "nothing"
        bag = ", ".join(t for t, p in self.s.items() if p == "bag") or "empty"
        rows = [f"  {i}. {label}" for i, label in enumerate(self.options(), 1)]
        return "\n".join(
            [f"== {room.title()} ==", f"You see: {seen}", f"Bag: {bag}", *rows, "Choose an option:"]
        )

    def step(self, command):
        c = command.strip().lower()
        picks = [v for i, (k, v) in enumerate(self.options().items(), 1) if c in (str(i), k.lower())]
        if not picks:
            return "Please choose one of the listed options.\n" + self.menu(), 0, False, False, {}
        thing, place = picks[0]
        if thing == "vault":
            self.open = self.s["keycard"] == "bag"
            note = (
                "The vault opens. There is a gold bar inside.\n"
                if self.open
                else "Locked. It needs a keycard.\n"
            )
        else:
            self.s[thing] = place
            note = f"You bag the {thing}.\n" if place == "bag" else ""
        if self.s["player"] == "alley" and self.s["gold bar"] == "bag":
            return "You slip into the alley with the gold. A clean getaway!", 1, True, False, {}
        return note + self.menu(), 0, False, False, {}

    def facts(self):
        f = {
            ("player", "carries", t) if p == "bag" else (t, "at" if p in DOORS else "in", p)
            for t, p in self.s.items()
        }
        return f | {("vault", "is", x) for x in (["open"] if self.open else ["locked", "closed"])}

    def walkthrough(self):
        key = ["1", f"go to the {self.hiding}", "take the keycard", "1"]
        return [*key, "go to the basement", "open the vault", "take the gold bar", "1", "1"]
