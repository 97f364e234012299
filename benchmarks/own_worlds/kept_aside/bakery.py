"""Early shift at a bakery: get three ingredients into the mixer."""

import random

MAP = {
    "shop front": {"north": "kitchen"},
    "kitchen": {"south": "shop front", "east": "pantry", "west": "cold room", "north": "yard"},
    "pantry": {"west": "kitchen"},
    "cold room": {"east": "kitchen"},
    "yard": {"south": "kitchen"},
}
NEEDED = ["flour", "butter", "yeast"]


class World:
    def reset(self, *, seed):
        spots = random.Random(seed).sample(["pantry", "cold room", "yard"], 3)
        self.loc = dict(zip(NEEDED, spots, strict=True))
        self.loc.update({"mixer": "kitchen", "till": "shop front", "broom": "yard"})
        self.room = "shop front"
        intro = "It's 4am and the dough isn't started. Put the flour, the butter and the yeast in the mixer."
        return intro + "\n\n" + self.describe(), {"max_score": 3}

    def things(self, place):
        return [t for t, p in self.loc.items() if p == place]

    def describe(self):
        text = f"You are in the {self.room}."
        if self.things(self.room):
            text += "\nYou see: " + ", ".join(self.things(self.room)) + "."
        return text + "\nExits: " + ", ".join(MAP[self.room]) + "."

    def act(self, words):
        match [w for w in words if w != "the"]:
            case ["look"]:
                return self.describe()
            case ["inventory" | "i"]:
                return "You are carrying: " + (", ".join(self.things("me")) or "nothing") + "."
            case ["go", way] if way in MAP[self.room]:
                self.room = MAP[self.room][way]
                return self.describe()
            case ["go", _]:
                return "You can't go that way."
            case ["take" | "get", thing] if self.loc.get(thing) == self.room:
                if thing in ("mixer", "till"):
                    return "That's far too heavy."
                self.loc[thing] = "me"
                return f"You take the {thing}."
            case ["take" | "get", _]:
                return "You don't see that here."
            case ["drop", thing] if self.loc.get(thing) == "me":
                self.loc[thing] = self.room
                return f"You drop the {thing}."
            case ["put", thing, "in" | "into", "mixer"]:
                return self.mix(thing)
        return "I don't understand that."

    def mix(self, thing):
        if self.loc.get(thing) != "me":
            return "You aren't carrying that."
        if self.room != "kitchen":
            return "The mixer isn't here."
        if thing not in NEEDED:
            return "That's not in the recipe."
        self.loc[thing] = "mixer"
        return f"You tip the {thing} into the mixer."

    def step(self, command):
        before = len(self.things("mixer"))
        text = self.act(command.lower().split())
        after = len(self.things("mixer"))
        if after == 3:
            text += " The dough is on its way. You win!"
        return text, after - before, after == 3, False, {}

    def facts(self):
        out = {("player", "at", self.room)} | {("player", "carries", t) for t in self.things("me")}
        return out | {(t, "at" if p in MAP else "in", p) for t, p in self.loc.items() if p != "me"}

    def walkthrough(self):
        plan = ["go north"]
        for way, back in [("east", "west"), ("west", "east"), ("north", "south")]:
            thing = next(t for t in NEEDED if self.loc[t] == MAP["kitchen"][way])
            plan += [f"go {way}", f"take {thing}", f"go {back}", f"put {thing} in mixer"]
        return plan
