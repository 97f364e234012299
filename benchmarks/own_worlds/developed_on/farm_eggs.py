"""Gather Granny's three eggs from around the farm."""

import random

MAP = {
    "porch": {"south": "farmyard"},
    "farmyard": {"north": "porch", "east": "barn", "west": "hen house", "south": "orchard"},
    "barn": {"west": "farmyard"},
    "hen house": {"east": "farmyard"},
    "orchard": {"north": "farmyard"},
}
EGGS = ["brown egg", "white egg", "speckled egg"]


class World:
    def reset(self, *, seed):
        self.here, self.bag = "porch", []
        self.stuff = {"porch": ["basket"], "farmyard": ["rake"], "barn": [], "hen house": [], "orchard": []}
        self.spots = random.Random(seed).sample(["barn", "hen house", "orchard"], 3)
        for egg, spot in zip(EGGS, self.spots, strict=True):
            self.stuff[spot].append(egg)
        return "The hens have been laying all over the place! Collect all 3 eggs.\n" + self.show(), {
            "max_score": 3
        }

    def show(self):
        seen = " and ".join("a " + t for t in self.stuff[self.here]) or "nothing much"
        return f"You're at the {self.here}. You spot {seen}. You can walk {' or '.join(MAP[self.here])}."

    def step(self, command):
        verb, _, rest = command.lower().strip().replace("pick up", "take").partition(" ")
        text, reward = "Hmm, I didn't get that! Type help for ideas.", 0
        if verb in ("walk", "go"):
            text = "Oops, there's a fence that way!"
            if rest in MAP[self.here]:
                self.here = MAP[self.here][rest]
                text = self.show()
        elif verb in ("take", "collect"):
            text, reward = self.pick(rest.removeprefix("the "))
        elif verb == "look":
            text = self.show()
        elif verb in ("inventory", "bag"):
            text = f"You've got {' and '.join('a ' + t for t in self.bag) or 'empty hands'}!"
        elif verb == "help":
            text = "Try things like 'walk south', 'pick up rake', 'look' or 'bag'."
        won = all(e in self.bag for e in EGGS)
        return text + (" That's all of them, hooray!" if won else ""), reward, won, False, {}

    def pick(self, name):
        for t in self.stuff[self.here]:
            if name and t.endswith(name):
                if t in EGGS and "basket" not in self.bag:
                    return "You'd only break it. Better fetch the basket first!", 0
                self.stuff[self.here].remove(t)
                self.bag.append(t)
                return f"You scoop up the {t}!", int(t in EGGS)
        return "There isn't one of those here!", 0

    def facts(self):
        out = {(t, "at", r) for r in self.stuff for t in self.stuff[r]}
        return out | {("player", "at", self.here)} | {("player", "carries", t) for t in self.bag}

    def walkthrough(self):
        s = "take basket,go south,go east,take egg,go west,go west,take egg,go east,go south,take egg"
        return s.split(",")
