"""feed the goat. keyword matching only, no real parser"""

import random

paths = {
    "farmyard": {"north": "barn", "east": "garden", "south": "lane"},
    "barn": {"south": "farmyard"},
    "garden": {"west": "farmyard", "north": "greenhouse"},
    "greenhouse": {"south": "garden"},
    "lane": {"north": "farmyard", "east": "paddock"},
    "paddock": {"west": "lane"},
}


class World:
    def reset(self, *, seed):
        self.patch = random.Random(seed).choice(["garden", "greenhouse"])
        self.stuff = {"cabbage": self.patch, "bucket": "farmyard", "pitchfork": "barn", "goat": "paddock"}
        self.here = "farmyard"
        self.have = []
        return "the goat is hungry and she only likes cabbage. go feed her!\n" + self.around(), {
            "max_score": 1
        }

    def around(self):
        things = ", ".join(t for t in self.stuff if self.stuff[t] == self.here)
        ways = "/".join(paths[self.here])
        return f"you're at the {self.here}. stuff here: {things or 'nothing much'}. ways out: {ways}"

    def grab(self, words):
        for t in words:
            if self.stuff.get(t) == self.here:
                if t == "goat":
                    return "lol no, she's way too heavy"
                del self.stuff[t]
                self.have.append(t)
                return f"ok, you have the {t} now"
        return "don't see that around here"

    def step(self, command):
        words = command.lower().split()
        ways = [w for w in words if w in ("north", "south", "east", "west")]
        if ways and ways[0] in paths[self.here]:
            self.here = paths[self.here][ways[0]]
            msg = f"you wander {ways[0]} to the {self.here}. (look to look around)"
        elif ways:
            msg = "nope, fence"
        elif {"take", "get", "pick", "grab"} & set(words):
            msg = self.grab(words)
        elif "feed" in words or "give" in words:
            if self.here == "paddock" and "cabbage" in self.have:
                self.have.remove("cabbage")
                return "munch munch. happy goat, you win :)", 1, True, False, {}
            msg = "she wants cabbage and you don't have any" if self.here == "paddock" else "no goat here"
        elif "look" in words:
            msg = self.around()
        elif "inventory" in words or "inv" in words:
            msg = "you have: " + (" + ".join(self.have) or "nothing")
        else:
            msg = "huh?"
        return msg, 0, False, False, {}

    def facts(self):
        f = [("player", "at", self.here)]
        f += [("player", "carries", t) for t in self.have]
        f += [(t, "at", p) for t, p in self.stuff.items()]
        return set(f)

    def walkthrough(self):
        trip = ["take cabbage"] if self.patch == "garden" else ["north", "take cabbage", "south"]
        return ["east", *trip, "west", "south", "east", "feed goat"]
