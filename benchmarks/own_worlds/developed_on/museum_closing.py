"""Return a stray exhibit to its plinth, behind a door that needs a badge."""

HALLS = {
    "Foyer": {"west": "Cloakroom", "east": "Gift Shop", "north": "Egyptian Wing"},
    "Cloakroom": {"east": "Foyer"},
    "Gift Shop": {"west": "Foyer"},
    "Egyptian Wing": {"south": "Foyer"},
}
FURNITURE = {"glass door": "Foyer", "bench": "Cloakroom", "counter": "Gift Shop", "plinth": "Egyptian Wing"}


class World:
    def reset(self, *, seed):
        self.hall, self.unlocked = "Foyer", False
        self.on = dict(
            zip(["staff badge", "gold scarab"], ["bench", "counter"][:: 1 if seed % 2 else -1], strict=True)
        )
        return "Before you clock off, the gold scarab has to go back on its plinth.\n\n" + self.look(), {
            "max_score": 4
        }

    def look(self):
        f = next(f for f, h in FURNITURE.items() if h == self.hall)
        what = "".join(f" A {t} rests on the {f}." for t, s in self.on.items() if s == f)
        if self.hall == "Foyer":
            what = " It leads north and is " + (
                "open." if self.unlocked else "locked. A sign says SWIPE BADGE."
            )
        text = f"You have entered the {self.hall}.\nThe room contains a {f}.{what}"
        return f"{text}\nAvailable directions are: {', '.join(HALLS[self.hall])}."

    def step(self, command):
        w = command.lower().split() or [""]
        thing = next((t for t in self.on if t.split()[1] in w), None)
        held, r, text = [t for t, s in self.on.items() if not s], 0, "I'm afraid I didn't follow that."
        if w[-1] == "north" and self.hall == "Foyer" and not self.unlocked:
            text = "The glass door is locked."
        elif w[-1] in HALLS[self.hall]:
            self.hall = HALLS[self.hall][w[-1]]
            text = self.look()
        elif w[0] in ("take", "get", "pick") and FURNITURE.get(self.on.get(thing)) == self.hall:
            self.on[thing], text = None, f"The {thing} has been added to your inventory."
        elif w[0] in ("swipe", "use") and thing == "staff badge" and thing in held and self.hall == "Foyer":
            r, self.unlocked, text = int(not self.unlocked), True, "Beep! The glass door slides open."
        elif (
            w[0] in ("put", "place")
            and thing == "gold scarab"
            and thing in held
            and self.hall == "Egyptian Wing"
        ):
            self.on[thing] = "plinth"
            return "The scarab is back where it belongs. Congratulations!", 3, True, False, {}
        elif w[0] in ("take", "get", "pick", "swipe", "use", "put", "place", "go", "open"):
            text = "You are unable to do that at the moment."
        elif w[0] == "inventory":
            text = "Inventory: " + (", ".join(held) or "(empty)")
        return self.look() if w[0] == "look" else text, r, False, False, {}

    def facts(self):
        f = {(t, "at", h.lower()) for t, h in [*FURNITURE.items(), ("player", self.hall)]}
        f |= {("glass door", "is", s) for s in (["open"] if self.unlocked else ["locked", "closed"])}
        return f | {(t, "on", s) if s else ("player", "carries", t) for t, s in self.on.items()}

    def walkthrough(self):
        grab = ["take badge", "take scarab"]
        return ["west", *grab, "east", "east", *grab, "west", "swipe badge", "north", "put scarab on plinth"]
