"""A gentle afternoon's watering, written for my niece."""

import random

SPOTS = {
    "lawn": "The lawn is warm underfoot. Paths wander north to the rose bed, east to the orchard "
    "and west to the potting shed.",
    "rose bed": "A rosebush grows here in the rose bed, all by itself. The lawn is to the south.",
    "orchard": "Bees drift through the orchard, and a fountain bubbles in the shade. A path returns west.",
    "potting shed": "The potting shed smells of earth. Sunshine spills in from the east.",
}
PATHS = {
    "lawn": {"north": "rose bed", "east": "orchard", "west": "potting shed"},
    "rose bed": {"south": "lawn"},
    "orchard": {"west": "lawn"},
    "potting shed": {"east": "lawn"},
}


class World:
    def reset(self, *, seed):
        self.spot, self.full, self.done = "lawn", False, False
        self.things = {"watering can": "potting shed", "straw hat": random.Random(seed).choice(list(SPOTS))}
        return "Granny's rosebush is wilting. Could you water it for her?\n\n" + self.around(), {
            "max_score": 1
        }

    def around(self):
        return SPOTS[self.spot] + "".join(
            f" Somebody has left a {t} here." for t, s in self.things.items() if s == self.spot
        )

    def tend(self, verb):
        if self.things["watering can"] != "hands":
            return "You'll need a watering can for that, dear."
        if verb == "fill":
            self.full = self.full or self.spot == "orchard"
            return "The watering can is full to the brim." if self.full else "There's no water here."
        if not self.full:
            return "The watering can is empty. Fill it first."
        self.done = self.spot == "rose bed"
        return "The roses lift their heads. You did it!" if self.done else "Nothing here is thirsty."

    def step(self, command):
        verb, *words = command.lower().split() or [""]
        way = words[-1] if verb in ("go", "walk") and words else verb
        reply = "Oh dear, I don't follow. You can go, take, fill, water, look, or check your inventory."
        if way in ("north", "south", "east", "west"):
            before, self.spot = self.spot, PATHS[self.spot].get(way, self.spot)
            reply = "The hedge is too thick that way." if before == self.spot else self.around()
        elif verb in ("take", "pick", "get"):
            reply = "That isn't something you can pick up here."
            for thing, spot in self.things.items():
                if spot == self.spot and thing.split()[1] in words:
                    self.things[thing], reply = "hands", f"You pick up the {thing}."
        elif verb in ("fill", "water", "pour"):
            reply = self.tend(verb)
        elif verb == "look":
            reply = self.around()
        elif "inventory" in (verb, *words):
            held = [f"the {t}" for t, s in self.things.items() if s == "hands"]
            reply = f"You're holding {' and '.join(held)}." if held else "Your hands are empty."
        return reply, int(self.done), self.done, False, {}

    def facts(self):
        all_things = {"player": self.spot, "rosebush": "rose bed", "fountain": "orchard", **self.things}
        return {("player", "carries", t) if s == "hands" else (t, "at", s) for t, s in all_things.items()}

    def walkthrough(self):
        return ["west", "take can", "east", "east", "fill can", "west", "north", "water rosebush"]
