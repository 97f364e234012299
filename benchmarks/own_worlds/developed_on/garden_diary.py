"""A first-person, past-tense diary about watering a rose."""

WALKS = {
    "porch": {"south": "lawn"},
    "lawn": {"north": "porch", "east": "potting shed", "west": "rose bed", "south": "pond side"},
    "potting shed": {"west": "lawn"},
    "rose bed": {"east": "lawn"},
    "pond side": {"north": "lawn"},
}


class World:
    def reset(self, *, seed):
        self.me, self.full = "porch", False
        self.things = {
            "watering can": "potting shed",
            "trowel": ("lawn", "porch")[seed % 2],
            "rose": "rose bed",
            "pump": "pond side",
        }
        return (
            "Dear diary, I had to fill the watering can at the pump and water my rose.\n" + self.entry(),
            {"max_score": 2},
        )

    def list_at(self, place):
        return " and ".join(f"a {t}" for t, p in self.things.items() if p == place) or "nothing much"

    def entry(self):
        ways = " or ".join(WALKS[self.me])
        return f"I was at the {self.me}, where I saw {self.list_at(self.me)}. I could walk {ways}."

    def step(self, command):
        verb, *rest = command.lower().split() or [""]
        way = rest[-1] if rest and verb in ("go", "walk") else verb
        loose = [t for t in ("watering can", "trowel") if t.split()[-1] in rest and self.things[t] == self.me]
        has_can, joy = self.things["watering can"] == "hands", 0
        if way in WALKS[self.me]:
            self.me = WALKS[self.me][way]
            line = self.entry()
        elif verb in ("take", "get", "pick") and loose:
            self.things[loose[0]], line = "hands", f"I picked up the {loose[0]}."
        elif verb == "fill":
            line = "I needed to be at the pump with the watering can for that."
            if has_can and self.me == "pond side":
                joy, self.full, line = int(not self.full), True, "I filled the watering can to the brim."
        elif verb in ("water", "pour"):
            if self.full and self.me == "rose bed":
                return "I watered the rose, and it lifted its head. A perfect day.", 1, True, False, {}
            line = "The rose was elsewhere." if self.full else "I had no water yet."
        elif verb in ("inventory", "i"):
            line = f"I had {self.list_at('hands')} with me."
        else:
            line = self.entry() if verb == "look" else "I thought about it, but couldn't see how."
        return line, joy, False, False, {}

    def facts(self):
        f = {("player", "carries", t) if p == "hands" else (t, "at", p) for t, p in self.things.items()}
        return f | {("player", "at", self.me)}

    def walkthrough(self):
        return ["south", "east", "take can", "west", "south", "fill can", "north", "west", "water rose"]
