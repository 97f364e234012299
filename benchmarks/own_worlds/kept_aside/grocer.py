"""Shopping-list task in a corner shop, with the valid commands printed every turn."""

import random

AREAS = {"checkout": "counter", "produce section": "stand", "dairy section": "shelf", "back aisle": "rack"}
GOODS = {"stand": ["lemon", "cabbage"], "shelf": ["milk", "cheese"], "rack": ["rice", "soap"]}


class World:
    def reset(self, *, seed):
        rng = random.Random(seed)
        self.on = {g: s for s, goods in GOODS.items() for g in goods}
        self.wanted = [rng.choice(GOODS[s]) for s in rng.sample(sorted(GOODS), 2)]
        self.area = "checkout"
        self.turns = 0
        task = "Your task is to: put the {} and the {} on the counter.".format(*self.wanted)
        return self.wrap(f"Welcome to Patel's Stores. {task}\n{self.scene()}"), {"max_score": 1.0}

    def goods(self, spot):
        return [g for g, s in self.on.items() if s == spot]

    def scene(self):
        spot = AREAS[self.area]
        return (
            f"You are at the {self.area}. On the {spot}, you see {', '.join(self.goods(spot)) or 'nothing'}."
        )

    def options(self):
        spot = AREAS[self.area]
        opts = {f"walk to {a}": ("walk", a) for a in AREAS if a != self.area}
        opts |= {f"take {g} from {spot}": ("take", g) for g in self.goods(spot)}
        opts |= {f"put {g} on {spot}": ("put", g) for g in self.goods("hands")}
        return opts | {"look": ("look", None), "inventory": ("inventory", None)}

    def wrap(self, text):
        return f"{text}\nAvailable commands: {', '.join(self.options())}"

    def step(self, command):
        self.turns += 1
        kind, arg = self.options().get(command.strip().lower(), (None, None))
        spot = AREAS[self.area]
        if kind == "walk":
            self.area = arg
            text = self.scene()
        elif kind == "take":
            self.on[arg] = "hands"
            text = f"You pick up the {arg} from the {spot}."
        elif kind == "put":
            self.on[arg] = spot
            text = f"You put the {arg} on the {spot}."
        elif kind == "look":
            text = self.scene()
        elif kind == "inventory":
            text = f"You are holding: {', '.join(self.goods('hands')) or 'nothing'}."
        else:
            text = "Nothing happens."
        if all(self.on[g] == "counter" for g in self.wanted):
            return text + " Task completed.", 1.0, True, False, {}
        return self.wrap(text), 0.0, False, self.turns >= 200, {}

    def facts(self):
        out = {("player", "at", self.area)} | {(s, "at", a) for a, s in AREAS.items()}
        return out | {("player", "carries", g) if s == "hands" else (g, "on", s) for g, s in self.on.items()}

    def walkthrough(self):
        area_of = {s: a for a, s in AREAS.items()}
        plan = []
        for g in self.wanted:
            plan += [f"walk to {area_of[self.on[g]]}", f"take {g} from {self.on[g]}"]
        return [*plan, "walk to checkout", *(f"put {g} on counter" for g in self.wanted)]
