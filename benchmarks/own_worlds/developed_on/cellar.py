"""Fetch a bottle from a dark cellar (tests whether the agent thinks of a light)."""

import random

LINKS = {
    "Dining Room": {"east": "Kitchen"},
    "Kitchen": {"west": "Dining Room", "north": "Pantry", "east": "Porch", "down": "Cellar"},
    "Pantry": {"south": "Kitchen"},
    "Porch": {"west": "Kitchen"},
    "Cellar": {"up": "Kitchen"},
}
SHORT = {d[0]: d for d in ("north", "south", "east", "west", "up", "down")}


class World:
    def reset(self, *, seed):
        self.home = random.Random(seed).choice(["Pantry", "Porch"])
        self.at = {"lantern": self.home, "wine bottle": "Cellar", "broom": "Kitchen", "jam jar": "Pantry"}
        self.room, self.lit = "Dining Room", False
        intro = "The guests are thirsty. Bring the wine bottle from the cellar back to the dining room."
        return f"{intro}\n\n{self.render()}", {"max_score": 5}

    def dark(self):
        return self.room == "Cellar" and not (self.lit and self.at["lantern"] in (None, "Cellar"))

    def render(self):
        if self.dark():
            return "It is pitch dark. You can't see a thing without a light. The stairs go back up."
        seen = [t for t in self.at if self.at[t] == self.room]
        lines = [f"=== {self.room} ==="] + (["You see: " + ", ".join(seen)] if seen else [])
        return "\n".join([*lines, "Exits: " + ", ".join(LINKS[self.room])])

    def shift(self, noun, src, dst):
        for thing, place in self.at.items():
            if place == src and noun in (thing, *thing.split()):
                self.at[thing] = dst
                return True
        return False

    def do(self, verb, noun):
        way = noun if verb == "go" else verb
        way = SHORT.get(way, way)
        if way in LINKS[self.room]:
            self.room = LINKS[self.room][way]
            return self.render()
        if way in SHORT.values():
            return "No exit in that direction."
        if verb in ("take", "get", "grab"):
            return (
                "Taken."
                if not self.dark() and self.shift(noun, self.room, None)
                else "You see no such thing."
            )
        if verb == "drop":
            return "Dropped." if self.shift(noun, None, self.room) else "You don't have that."
        if verb in ("light", "use", "turn") and "lantern" in noun:
            if self.at["lantern"] is not None:
                return "You don't have that."
            self.lit = True
            return "The lantern is now lit." + ("\n" + self.render() if self.room == "Cellar" else "")
        if verb in ("i", "inv", "inventory"):
            return "Inventory:\n" + ("\n".join(f"  - {t}" for t in self.at if not self.at[t]) or "  (empty)")
        return self.render() if verb in ("l", "look") else f"Unknown command: '{verb}'"

    def step(self, command):
        verb, _, noun = command.strip().lower().partition(" ")
        text = self.do(verb, noun)
        if self.room == "Dining Room" and self.at["wine bottle"] is None:
            return text + "\nThe guests cheer. Well done!", 5, True, False, {}
        return text, 0, False, False, {}

    def facts(self):
        things = {(t, "at", r.lower()) if r else ("player", "carries", t) for t, r in self.at.items()}
        return things | {("player", "at", self.room.lower())}

    def walkthrough(self):
        out, back = "ns" if self.home == "Pantry" else "ew"
        return ["e", out, "take lantern", "light lantern", back, "d", "take wine", "u", "w"]
