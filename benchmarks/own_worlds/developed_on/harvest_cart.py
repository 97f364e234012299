"""Load three heavy things on a cart, carrying one at a time."""

import random

LINKS = {"Yard": {"north": "Barn", "east": "Field"}, "Barn": {"south": "Yard"}, "Field": {"west": "Yard"}}
LOAD = ("pumpkin", "milk churn", "hay bale")


class World:
    def reset(self, *, seed):
        rng = random.Random(seed)
        self.start = {x: rng.choice(["Barn", "Field"]) for x in LOAD}
        self.where, self.me = {"cart": "Yard", **self.start}, "Yard"
        job = "Put the pumpkin, milk churn and hay bale on the cart. You can carry only one at a time."
        return job + "\n\n" + self.show(), {"max_score": 3}

    def names(self, place):
        return [x for x, p in self.where.items() if p == place]

    def show(self):
        rows = [
            f"Location: {self.me}",
            "You can see:",
            *(f" - a {x}" for x in self.names(self.me) or ["lot of mud"]),
        ]
        if self.me == "Yard" and self.names("cart"):
            rows.append("On the cart: " + ", ".join(self.names("cart")))
        return "\n".join([*rows, "Ways out: " + " / ".join(LINKS[self.me])])

    def step(self, command):
        words = command.lower().split() or [""]
        item = next((x for x in LOAD if set(x.split()) & set(words)), None)
        mine, points = item in self.names("arms"), 0
        if words[-1] in LINKS[self.me]:
            self.me = LINKS[self.me][words[-1]]
            text = self.show()
        elif words[0] in ("take", "get", "lift") and item in self.names(self.me):
            text = "Your arms are full. Put something down first."
            if not self.names("arms"):
                self.where[item], text = "arms", f"You heave up the {item}."
        elif words[0] in ("put", "load") and mine and self.me == "Yard":
            self.where[item], points, text = "cart", 1, f"The {item} thumps onto the cart."
        elif words[0] == "drop" and mine:
            self.where[item], text = self.me, f"You set the {item} on the ground."
        elif words[0] in ("inventory", "i"):
            text = "In your arms: " + (", ".join(self.names("arms")) or "nothing")
        else:
            text = self.show() if words == ["look"] else "Sorry, that won't work."
        done = len(self.names("cart")) == 3
        return text + " All loaded. Off to market!" * done, points, done, False, {}

    def facts(self):
        f = {(x, "at", p.lower()) for x, p in self.where.items() if p in LINKS} | {
            ("player", "at", self.me.lower())
        }
        return (
            f
            | {(x, "on", "cart") for x in self.names("cart")}
            | {("player", "carries", x) for x in self.names("arms")}
        )

    def walkthrough(self):
        trip = {"Barn": ("north", "south"), "Field": ("east", "west")}
        return [
            c
            for x, p in self.start.items()
            for c in (trip[p][0], f"take {x}", trip[p][1], f"put {x} on cart")
        ]
