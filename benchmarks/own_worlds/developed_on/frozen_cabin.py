"""Two-word, first-person parser in the 1979 manner; only three letters of a word count."""

import random

EXITS = {
    "cabin": {"south": "clearing", "up": "loft"},
    "loft": {"down": "cabin"},
    "clearing": {"north": "cabin", "east": "forest", "west": "woodshed"},
    "woodshed": {"east": "clearing"},
    "forest": {"west": "clearing"},
}


class World:
    def reset(self, *, seed):
        self.r = "cabin"
        self.it = {"stove": "cabin", "flint": "loft", "axe": "woodshed", "dead tree": "forest"}
        self.it["snowshoe"] = random.Random(seed).choice(["loft", "clearing"])
        return (
            "Brrr! I'll freeze unless I chop some wood and light the stove. Use 1 or 2 words.\n\n"
            + self.look(),
            {"max_score": 1},
        )

    def names(self, p):
        return " ".join(t.capitalize() + "." for t in self.it if self.it[t] == p)

    def look(self):
        text = f"I'm in a {self.r}." + (f" Visible items: {self.names(self.r)}" if self.names(self.r) else "")
        return text + "\nObvious exits: " + ", ".join(EXITS[self.r]).title() + "."

    def step(self, command):
        w = [x[:3] for x in command.lower().split()]
        text = self.turn(w[0], w[-1]) if len(w) in (1, 2) else "Use 1 or 2 words only!"
        won = text.startswith("Warm")
        return text + ("" if won else "\nTell me what to do?"), int(won), won, False, {}

    def turn(self, v, n):
        thing = next((t for t in self.it if n in [x[:3] for x in t.split()]), None)
        if v == "go" or v in ("nor", "sou", "eas", "wes", "up", "dow", *"nsewud"):
            old, self.r = self.r, next((r for d, r in EXITS[self.r].items() if d.startswith(n)), self.r)
            return self.look() if old != self.r else "I can't go in that direction."
        if v in ("get", "tak"):
            if self.it.get(thing) != self.r or thing in ("stove", "dead tree"):
                return "It's beyond my power to do that."
            self.it[thing] = "me"
            return "O.K."
        if v in ("cho", "cut"):
            if self.it.get("dead tree") != self.r or self.it["axe"] != "me":
                return "I need an axe and a tree for that."
            self.it["wood"] = self.it.pop("dead tree")
            return "TIMBER! There's wood on the ground now."
        if v == "lig":
            need = [t for t in ("wood", "flint") if self.it.get(t) != "me"]
            if self.r != "cabin" or need:
                return f"I've got no {need[0]}." if need else "I don't see the stove."
            return "Warm at last! FANTASTIC! You've solved it ALL!"
        if v in ("i", "inv"):
            return "I'm carrying: " + (self.names("me") or "Nothing at all.")
        return self.look() if v in ("l", "loo") else "You use word(s) I don't know!"

    def facts(self):
        return {
            ("player", "carries", t) if p == "me" else (t, "at", p)
            for t, p in (self.it | {"player": self.r}).items()
        }

    def walkthrough(self):
        s = "u,get flint,d,s,w,get axe,e,e,chop tree,get wood,w,n,light stove"
        return s.split(",")
