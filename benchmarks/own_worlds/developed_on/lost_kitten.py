"""A gentle story game with keyword spotting instead of a parser."""

import random
import re

PLACES = {
    "hall": ("Coats crowd the hall, which opens on the kitchen and the parlour.", ["kitchen", "parlour"]),
    "kitchen": ("The kitchen smells of toast. Doors lead to the hall and the pantry.", ["hall", "pantry"]),
    "pantry": ("It is cool and dim in the pantry. The kitchen is just behind you.", ["kitchen"]),
    "parlour": ("A clock ticks in the parlour. The hall is back the way you came.", ["hall"]),
}


class World:
    def reset(self, *, seed):
        self.room, self.fed = "hall", False
        self.things = {"sardine": random.Random(seed).choice(["kitchen", "pantry"]), "umbrella": "hall"}
        self.things["kitten"] = "parlour"
        text = (
            "Your kitten has run off and hidden again, and it's time for the vet. Find her and pick her up. "
        )
        return text + "Just tell me what you'd like to do.\n\n" + self.describe(), {"max_score": 2}

    def describe(self):
        lines = {
            "sardine": " Someone has left a sardine out.",
            "umbrella": " An umbrella leans in the corner.",
            "kitten": " The kitten is washing her paws."
            if self.fed
            else " The kitten peers at you hungrily.",
        }
        return PLACES[self.room][0] + "".join(lines[t] for t in self.things if self.things[t] == self.room)

    def step(self, command):
        words = set(re.findall(r"[a-z]+", command.lower()))
        named = [t for t in self.things if t in words and self.things[t] == self.room]
        dest = [p for p in PLACES[self.room][1] if p in words]
        text, reward = "You pause, unsure what you meant by that.", 0
        if words & {"take", "get", "pick", "grab", "catch"}:
            text = "You cast about, but there's nothing like that to hand."
            if named == ["kitten"] and not self.fed:
                text = "She darts out of reach. Perhaps if you fed her something?"
            elif named:
                self.things[named[0]], reward = "arms", int(named[0] == "kitten")
                text = (
                    "She purrs in your arms. Off to the vet!" if reward else f"You gather up the {named[0]}."
                )
        elif words & {"feed", "give", "offer"}:
            text = "You'll need both a kitten and something fishy for that."
            if self.room == "parlour" and self.things.get("sardine") == "arms" and "umbrella" not in words:
                del self.things["sardine"]
                self.fed, reward, text = (
                    True,
                    1,
                    "The kitten gobbles the sardine and decides you are forgiven.",
                )
        elif dest or words & {"look", "where"}:
            self.room = dest[0] if dest else self.room
            text = self.describe()
        elif words & {"inventory", "carrying", "holding"}:
            held = " and ".join("the " + t for t in self.things if self.things[t] == "arms")
            text = f"You're holding {held}." if held else "Your hands are empty."
        elif words & {"go", "walk", "wander"}:
            text = "Name a room next to this one and I'll take you there."
        return text, reward, self.things["kitten"] == "arms", False, {}

    def facts(self):
        f = {("player", "carries", t) if p == "arms" else (t, "at", p) for t, p in self.things.items()}
        return f | {("player", "at", self.room)}

    def walkthrough(self):
        s = "kitchen,take sardine,pantry,take sardine,kitchen,hall,parlour,feed kitten,pick up kitten"
        return s.split(",")
