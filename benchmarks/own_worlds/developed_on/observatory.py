"""A chatty game master runs one night at a hilltop observatory."""

import random

AREAS = {
    "porch": ("You're on the porch, under the stars. You could head north.", {"north": "hallway"}),
    "hallway": (
        "You find yourself in a draughty hallway. There's a study to the west, a darkroom to the east, "
        "stairs going up, and the porch to the south.",
        {"west": "study", "east": "darkroom", "up": "dome", "south": "porch"},
    ),
    "study": (
        "This is the study, with an armchair that has seen better days. The way out is east.",
        {"east": "hallway"},
    ),
    "darkroom": (
        "You're in the darkroom, bathed in red light. The hallway is back west.",
        {"west": "hallway"},
    ),
    "dome": (
        "You're up in the dome, where a telescope points at the sky. The stairs lead down.",
        {"down": "hallway"},
    ),
}


class World:
    def reset(self, *, seed):
        self.area = "porch"
        self.items = dict(
            zip(["eyepiece", "thermos"], random.Random(seed).sample(["study", "darkroom"], 2), strict=True)
        )
        hook = "Comet tonight! Find the missing eyepiece, put it in the telescope, then look through it."
        return f"{hook}\n\n{self.narrate()}", {"max_score": 2}

    def narrate(self):
        loose = "".join(f" You notice the {i} lying nearby." for i, a in self.items.items() if a == self.area)
        return f"{AREAS[self.area][0]}{loose} What do you do?"

    def step(self, command):
        said = set(command.lower().replace(".", " ").split())
        item = next((i for i in self.items if i in said), None)
        ways = sorted(said & {"north", "south", "east", "west", "up", "down"})
        gain, text = 0, "Hmm, I'm not sure what you mean. Want to try something else?"
        if said & {"take", "grab", "get", "pick"}:
            text = "Nice try, but you can't take that."
            if self.items.get(item) == self.area:
                self.items[item], text = "pocket", f"Sure! You slip the {item} into your pocket."
        elif ways:
            old, self.area = self.area, AREAS[self.area][1].get(ways[0], self.area)
            text = self.narrate() if old != self.area else "Afraid there's no way through there."
        elif said & {"put", "insert", "fit", "use"} and item == "eyepiece":
            text = "You'd need the eyepiece in hand and the telescope in front of you."
            if self.area == "dome" and self.items[item] == "pocket":
                self.items[item], gain, text = (
                    "telescope",
                    1,
                    "Great, the eyepiece clicks into the telescope.",
                )
        elif said & {"look", "use", "peer"} and said & {"telescope", "through"} and self.area == "dome":
            if self.items["eyepiece"] == "telescope":
                return "And there it is, tail and all. You win!", 1, True, False, {}
            text = "It's all a blur without the eyepiece."
        elif "look" in said:
            text = self.narrate()
        elif "inventory" in said or said == {"i"}:
            got = " and ".join("the " + i for i, a in self.items.items() if a == "pocket")
            text = f"Let's see, you've got {got or 'nothing'}."
        return text, gain, False, False, {}

    def facts(self):
        known = {("player", "at", self.area), ("telescope", "at", "dome"), ("armchair", "at", "study")}
        for i, a in self.items.items():
            known.add(("player", "carries", i) if a == "pocket" else (i, "at" if a in AREAS else "in", a))
        return known

    def walkthrough(self):
        hunt = ["north", "west", "take eyepiece", "east", "east", "take eyepiece", "west"]
        return [*hunt, "up", "put eyepiece in telescope", "look through telescope"]
