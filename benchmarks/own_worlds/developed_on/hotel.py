"""You left your passport in the hotel safe and forgot the code."""

import random
import re

TEXT = {
    "lobby": "You are in the lobby, where a porter dozes on his feet. Stairs climb up, and the bar is east.",
    "bar": "You are in the bar. Someone has left a napkin with writing on it. The lobby is to the west.",
    "landing": "You are on the landing. Your bedroom is to the north, and the stairs go down.",
    "bedroom": "You are in the bedroom. A safe with a keypad sits beside the bed. The door is south.",
}
WAYS = {
    ("lobby", "up"): "landing",
    ("lobby", "east"): "bar",
    ("bar", "west"): "lobby",
    ("landing", "down"): "lobby",
    ("landing", "north"): "bedroom",
    ("bedroom", "south"): "landing",
}


class World:
    def reset(self, *, seed):
        self.code = str(random.Random(seed).randint(1000, 9999))
        self.where, self.open, self.got = "lobby", False, False
        intro = (
            "Your taxi is due and your passport is still in the safe! You jotted the code down last night."
        )
        return f"{intro}\n\n{self.describe()}", {"max_score": 5}

    def describe(self):
        extra = (
            " The safe is open, and your passport is inside." if self.open and self.where == "bedroom" else ""
        )
        return TEXT[self.where] + extra

    def respond(self, c):
        if m := re.fullmatch(r"(?:go |walk )?(north|south|east|west|up|down)", c):
            if (self.where, m[1]) not in WAYS:
                return "There's nothing that way but wallpaper."
            self.where = WAYS[self.where, m[1]]
            return self.describe()
        if re.match(r"(read|examine|take|look at) .*napkin", c) and self.where == "bar":
            return f'It is stuck to the floor, but you can make out your own scrawl: "Safe code {self.code}".'
        if (m := re.match(r"(?:type|enter|dial|unlock|open)\D*(\d+)", c)) and self.where == "bedroom":
            self.open |= m[1] == self.code
            return (
                "The safe swings open. Your passport is inside." if self.open else "The keypad buzzes rudely."
            )
        if re.search(r"safe|keypad", c) and self.where == "bedroom" and not self.open:
            return "The safe is locked. You'll have to type a four-digit code."
        if re.match(r"(take|get|grab) .*passport", c) and self.where == "bedroom" and self.open:
            self.got = True
            return "Passport in hand, you dash for the taxi. Bon voyage!"
        if c in ("i", "inventory"):
            return "Your pockets are empty."
        return (
            self.describe() if c in ("l", "look", "look around") else "Sorry, that doesn't get you anywhere."
        )

    def step(self, command):
        text = self.respond(command.lower().strip())
        return text, 5 * self.got, self.got, False, {}

    def facts(self):
        f = {("player", "at", self.where), ("porter", "at", "lobby"), ("napkin", "at", "bar")}
        f |= {("safe", "at", "bedroom"), ("bed", "at", "bedroom")}
        f |= {("safe", "is", s) for s in (["open"] if self.open else ["closed", "locked"])}
        return f | {("player", "carries", "passport") if self.got else ("passport", "in", "safe")}

    def walkthrough(self):
        return ["east", "read napkin", "west", "up", "north", f"type {self.code}", "take passport"]
