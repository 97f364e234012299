"""One attic, nested containers, one small key."""


class World:
    def reset(self, *, seed):
        self.inside = {"trunk": "attic", "dresser": "attic", "hatbox": "trunk", "casket": "hatbox"}
        self.inside |= {"locket": "casket", "tin": "dresser", "key": ("tin", "dresser")[seed % 2]}
        self.state = dict.fromkeys(["trunk", "dresser", "hatbox", "tin"], "closed") | {"casket": "locked"}
        return "Grandmother's locket is packed away up here. Find it and take it.\n\n" + self.look(), {
            "max_score": 1
        }

    def visible(self, x):
        p = self.inside.get(x)
        return p in ("attic", "you") or (self.state.get(p) == "open" and self.visible(p))

    def listing(self, where):
        found = [
            f"a {self.state[x]} {x}" if x in self.state else f"a {x}"
            for x, p in self.inside.items()
            if p == where
        ]
        return " and ".join(found) or "nothing"

    def look(self):
        more = "".join(f" In the {c} is {self.listing(c)}." for c, s in self.state.items() if s == "open")
        return f"-= Attic =-\nRain ticks on the slates. You make out {self.listing('attic')}.{more}"

    def act(self, verb, x):
        if not self.visible(x):
            return "You can't see any such thing."
        if verb == "open" and self.state.get(x) == "closed":
            self.state[x] = "open"
            return f"You open the {x}, revealing {self.listing(x)}."
        if verb == "unlock" and self.state.get(x) == "locked":
            if self.inside["key"] != "you":
                return "You'd need to be holding a key."
            self.state[x] = "closed"
            return f"The {x} unlocks with a tiny click."
        if verb == "take":
            if x in ("trunk", "dresser"):
                return "Far too heavy."
            self.inside[x] = "you"
            return f"You take the {x}."
        return f"The {x} is {self.state.get(x, 'small and tarnished')}."

    def step(self, command):
        w = [x for x in command.lower().split() if x not in ("the", "a", "closed", "locked")]
        if len(w) > 1 and w[0] in ("open", "unlock", "take", "examine"):
            text = self.act(w[0], w[1])
        else:
            simple = {"look": self.look(), "inventory": f"You are holding {self.listing('you')}."}
            text = simple.get(" ".join(w), "That's not a verb I recognise.")
        won = self.inside["locket"] == "you"
        return text + " She will be so pleased." * won, int(won), won, False, {}

    def facts(self):
        f = {("player", "at", "attic")} | {(c, "is", s) for c, s in self.state.items()}
        f |= {(c, "is", "closed") for c, s in self.state.items() if s == "locked"}
        for x, p in self.inside.items():
            f.add(("player", "carries", x) if p == "you" else (x, "at" if p == "attic" else "in", p))
        return f

    def walkthrough(self):
        opening = [f"open {c}" for c in ("dresser", "tin", "trunk", "hatbox")]
        return [*opening, "take key", "unlock casket with key", "open casket", "take locket"]
