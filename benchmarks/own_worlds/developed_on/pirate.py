"""Dig up the treasure and get it to the boat, in the style of the old two-word adventures."""

import random

ISLAND = {
    "beach": {"north": "jungle", "east": "shipwreck"},
    "shipwreck": {"west": "beach"},
    "jungle": {"south": "beach", "west": "hut", "north": "clearing"},
    "hut": {"east": "jungle"},
    "clearing": {"south": "jungle"},
}


class World:
    def reset(self, *, seed):
        self.tool = random.Random(seed).choice(["shipwreck", "hut"])
        self.o = {
            "rowboat": "beach",
            "rusty shovel": self.tool,
            "coconut": "jungle",
            "sand mound": "clearing",
        }
        self.r = "beach"
        intro = "Ahoy! Dig up the treasure and drop it on the beach. I only know 1 or 2 word commands, matey."
        return intro + "\n\n" + self.where(), {"max_score": 100}

    def where(self):
        s = f"I'm {'on' if self.r == 'beach' else 'in'} a {self.r}."
        items = [k.capitalize() + "." for k, v in self.o.items() if v == self.r]
        if items:
            s += " Visible items: " + " ".join(items)
        return s + "\nObvious exits: " + ", ".join(d.capitalize() for d in ISLAND[self.r]) + "."

    def find(self, noun, place):
        return next((k for k, v in self.o.items() if v == place and noun in k.split()), None)

    def dig(self):
        if self.o["rusty shovel"] != "*":
            return "With my bare hands? I need a shovel!"
        if self.r != "clearing" or "treasure" in self.o:
            return "I dig a while but find nothing."
        self.o["treasure"] = self.r
        return "I found something!\n" + self.where()

    def parse(self, v, n):
        for d, dest in ISLAND[self.r].items():
            if (n if v == "go" else v) in (d, d[0]):
                self.r = dest
                return self.where()
        if v in ("go", "n", "s", "e", "w", "north", "south", "east", "west"):
            return "I can't go in that direction."
        if v in ("get", "take", "drop"):
            k = self.find(n, "*" if v == "drop" else self.r)
            if k in (None, "rowboat", "sand mound"):
                return "It's beyond my power to do that."
            self.o[k] = self.r if v == "drop" else "*"
            return "OK"
        if v == "dig":
            return self.dig()
        if v in ("i", "inventory"):
            return "I'm carrying: " + (
                " ".join(k.capitalize() + "." for k in self.o if self.o[k] == "*") or "Nothing."
            )
        return self.where() if v == "look" else f'I don\'t know how to "{v.upper()}" something.'

    def step(self, command):
        words = command.lower().split() or [""]
        s = self.parse(words[0], words[-1])
        if self.o.get("treasure") == "beach":
            return "Yo ho ho! We're rich! The game is over.", 100, True, False, {}
        return s, 0, False, False, {}

    def facts(self):
        f = {("player", "carries", k) if v == "*" else (k, "at", v) for k, v in self.o.items()}
        return f | {("player", "at", self.r)}

    def walkthrough(self):
        start = ["n", "w", "get shovel", "e"] if self.tool == "hut" else ["e", "get shovel", "w", "n"]
        return [*start, "n", "dig", "get treasure", "s", "s", "drop treasure"]
