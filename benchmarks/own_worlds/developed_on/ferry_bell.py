"""Summon a ferryman with a bell and pay for the crossing."""

import random
import re

PATHS = {
    "crossroads": {"south": "landing", "east": "shrine", "west": "meadow"},
    "landing": {"north": "crossroads"},
    "shrine": {"west": "crossroads"},
    "meadow": {"east": "crossroads"},
}


class World:
    def reset(self, *, seed):
        self.place = "crossroads"
        self.hide = random.Random(seed).choice(["shrine", "meadow"])
        self.things = {"bronze bell": "landing", "silver penny": self.hide, "crow feather": "crossroads"}
        intro = "You must cross the river. The ferryman comes to the bell, and his fare is a penny. "
        return intro + self.view(), {"max_score": 2}

    def view(self):
        seen = " and ".join("a " + t for t, p in self.things.items() if p == self.place) or "nothing but mist"
        ways = ", ".join(f"{d} to the {r}" for d, r in PATHS[self.place].items())
        return f"You are standing at the {self.place}. Nearby you see {seen}. Paths lead {ways}."

    def step(self, command):
        c, reward = command.lower().strip(), 0
        here = [t for t, p in self.things.items() if p == self.place and t.split()[-1] in c]
        if m := re.fullmatch(r"(?:go )?(north|south|east|west)", c):
            before, self.place = self.place, PATHS[self.place].get(m[1], self.place)
            out = self.view() if before != self.place else "No path runs that way."
        elif re.match(r"take|get|pick up", c):
            out = "That is not something you can take from here."
            if here and here[0] in ("silver penny", "crow feather"):
                self.things[here[0]], out = None, f"You pocket the {here[0]}."
        elif c.startswith("ring") and "bronze bell" in here:
            reward, self.things["ferryman"] = int("ferryman" not in self.things), "landing"
            out = "The note rolls over the water. A ferryman poles up and holds out his palm."
        elif re.match(r"pay|give.*penny", c):
            if self.things.get("ferryman") == self.place and self.things["silver penny"] is None:
                del self.things["silver penny"]
                return "He bites the penny and takes you over. You are home.", 1, True, False, {}
            out = "For that you need both a penny and a ferryman."
        elif c in ("i", "inventory"):
            out = f"In your pocket: {', '.join(t for t, p in self.things.items() if p is None) or 'nothing'}."
        else:
            out = self.view() if c == "look" else "The river murmurs, uncomprehending."
        return out, reward, False, False, {}

    def facts(self):
        rest = {(t, "at", p) if p else ("player", "carries", t) for t, p in self.things.items()}
        return {("player", "at", self.place), *rest}

    def walkthrough(self):
        there, back = ("east", "west") if self.hide == "shrine" else ("west", "east")
        return [there, "take penny", back, "south", "ring bell", "give penny to ferryman"]
