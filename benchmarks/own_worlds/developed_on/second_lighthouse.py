"""Past-tense lighthouse vignette from an interactive fiction workshop."""

PASSAGES = {
    "jetty": ("Spray broke over the jetty. The keeper's kitchen lay to the north.", {"north": "kitchen"}),
    "kitchen": (
        "The kitchen was cold. A dresser leaned by the wall. "
        "Stairs wound up and down, and the jetty was south.",
        {"south": "jetty", "up": "lamp room", "down": "cellar"},
    ),
    "cellar": ("The cellar stank of brine. The only way was up.", {"up": "kitchen"}),
    "lamp room": (
        "In the lamp room stood the beacon, still dark. The stairs fell away down.",
        {"down": "kitchen"},
    ),
}


class World:
    def reset(self, *, seed):
        self.scene, self.oiled, self.lit = "jetty", False, False
        self.props = {"oil flask": "cellar", "matchbox": "dresser"}
        return "A ship was making for the rocks, and it fell to you to light the beacon.\n\n" + self.tell(), {
            "max_score": 1
        }

    def near(self):
        return [p for p, at in self.props.items() if at.replace("dresser", "kitchen") == self.scene]

    def tell(self):
        lines = {
            "oil flask": " An oil flask stood in the corner.",
            "matchbox": " On the dresser was a matchbox.",
        }
        return PASSAGES[self.scene][0] + "".join(lines[p] for p in self.near())

    def beacon(self, verb):
        if self.scene != "lamp room":
            return "This was not the place for it."
        if verb != "light" and self.props.get("oil flask") == "you":
            self.oiled = True
            return "You filled the beacon with oil."
        if not self.oiled:
            return "The beacon was dry. You would have to fill it with oil."
        self.lit = self.props["matchbox"] == "you"
        return (
            "The beam swept out, and the ship turned away. All were saved."
            if self.lit
            else "You had no flame."
        )

    def step(self, command):
        verb, _, noun = command.lower().strip().removeprefix("go ").partition(" ")
        line = "The thought came to nothing."
        if verb in PASSAGES[self.scene][1]:
            self.scene = PASSAGES[self.scene][1][verb]
            line = self.tell()
        elif verb in ("north", "south", "east", "west", "up", "down"):
            line = "There was no going that way."
        elif verb in ("take", "get"):
            found = [p for p in self.near() if set(noun.split()) & set(p.split())]
            self.props.update(dict.fromkeys(found, "you"))
            line = f"You took the {found[0]}." if found else "You could not take that."
        elif verb in ("light", "fill", "pour", "use"):
            line = self.beacon(verb)
        elif verb in ("look", "l"):
            line = self.tell()
        elif verb in ("inventory", "i"):
            had = " and ".join("the " + p for p, at in self.props.items() if at == "you")
            line = f"You had {had or 'nothing'} with you."
        return line, int(self.lit), self.lit, False, {}

    def facts(self):
        truth = {("player", "at", self.scene), ("dresser", "at", "kitchen"), ("beacon", "at", "lamp room")}
        for p, at in self.props.items():
            truth.add(("player", "carries", p) if at == "you" else (p, "on" if at == "dresser" else "at", at))
        return truth

    def walkthrough(self):
        return ["north", "take matchbox", "down", "take flask", "up", "up", "fill beacon", "light beacon"]
