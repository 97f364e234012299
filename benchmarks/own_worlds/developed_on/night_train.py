"""A one-dimensional world: find your ticket somewhere along the train."""

import random

CARS = ["luggage van", "sleeper", "dining car", "first class"]
FIXTURES = {"trunk": "luggage van", "suitcase": "sleeper", "table": "dining car", "conductor": "first class"}


class World:
    def reset(self, *, seed):
        self.i, self.mine = 2, []
        self.lids = {"trunk": "closed", "suitcase": "closed"}
        self.hidden, other = random.Random(seed).sample(list(self.lids), 2)
        self.inside = {"ticket": self.hidden, "scarf": other, "newspaper": "table"}
        text = '"Tickets, please!" Oh dear. Yours is packed somewhere. Find it and show it to the conductor.'
        return f"{text}\n\n{self.look()}", {"max_score": 1}

    def contents(self):
        f = list(FIXTURES)[self.i]
        return [t for t, p in self.inside.items() if p == f and self.lids.get(f) != "closed"]

    def look(self):
        f = list(FIXTURES)[self.i]
        desc = f"{f}, which is {self.lids[f]}" if f in self.lids else f
        desc += "".join(f", with a {t} {'in' if f in self.lids else 'on'} it" for t in self.contents())
        ways = ["forward"] * (self.i < 3) + ["back"] * (self.i > 0)
        return f"{CARS[self.i].capitalize()}. You can see a {desc}. You can go {' or '.join(ways)}."

    def step(self, command):
        w = [x for x in command.lower().split() if x not in ("the", "go", "my", "up")]
        f, text = list(FIXTURES)[self.i], "Sorry, I don't understand."
        match w:
            case ["forward" | "back" as way]:
                j = self.i + (1 if way == "forward" else -1)
                self.i = min(3, max(0, j))
                text = self.look() if j == self.i else "The train ends here."
            case ["open", x] if x == f and x in self.lids:
                self.lids[x] = "open"
                text = f"Click. The {x} holds {', '.join('a ' + t for t in self.contents()) or 'nothing'}."
            case ["take" | "get" | "pick", x, *_] if x in self.contents():
                del self.inside[x]
                self.mine.append(x)
                text = f"You take the {x}."
            case ["show" | "give", *rest] if "ticket" in rest and "ticket" in self.mine and f == "conductor":
                return 'Clip! "Thank you, and have a pleasant journey."', 1, True, False, {}
            case ["open" | "take" | "get" | "pick" | "show" | "give", *_]:
                text = "That isn't possible just now."
            case ["look" | "l"]:
                text = self.look()
            case ["inventory" | "i"]:
                text = f"You have {' and '.join('a ' + t for t in self.mine) or 'nothing'} with you."
        return text, 0, False, False, {}

    def facts(self):
        f = {(t, "in" if p in self.lids else "on", p) for t, p in self.inside.items()}
        f |= {(t, "at", r) for t, r in FIXTURES.items()} | {(t, "is", s) for t, s in self.lids.items()}
        return f | {("player", "at", CARS[self.i])} | {("player", "carries", t) for t in self.mine}

    def walkthrough(self):
        n = 2 if self.hidden == "trunk" else 1
        return ["back"] * n + ["open " + self.hidden, "take ticket"] + ["forward"] * (n + 1) + ["show ticket"]
