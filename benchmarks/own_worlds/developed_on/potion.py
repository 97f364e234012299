"""The witch's apprentice gathers ingredients in a wood."""

import random

WOOD = {
    "cottage": ("Herbs dangle from the rafters, and a cauldron bubbles over the fire.", {"south": "glade"}),
    "glade": ("Moonlight pools on the grass.", {"north": "cottage", "east": "marsh", "west": "grove"}),
    "marsh": ("The mud sucks at your boots.", {"west": "glade"}),
    "grove": ("Old oaks creak and mutter.", {"east": "glade", "south": "hollow"}),
    "hollow": ("It is damp and very quiet.", {"north": "grove"}),
}
RECIPE = ["spotted toadstool", "raven feather"]


class World:
    def reset(self, *, seed):
        spots = random.Random(seed).sample(["marsh", "grove", "hollow"], 3)
        self.lies = dict(zip([*RECIPE, "snail shell"], spots, strict=True))
        self.spot = "cottage"
        note = (
            'The witch has left you a note: "Fetch a spotted toadstool and a raven feather, and put them in '
            'my cauldron before I get home."\n\n'
        )
        return note + self.tell(), {"max_score": 20}

    def tell(self):
        mood, ways = WOOD[self.spot]
        finds = "".join(f" You notice a {t} nearby." for t, s in self.lies.items() if s == self.spot)
        trails = " ".join(f"To the {d} lies the {p}." for d, p in ways.items())
        return f"~ The {self.spot.title()} ~\n{mood}{finds} {trails}"

    def meant(self, words, spot):
        return next((t for t, s in self.lies.items() if s == spot and set(t.split()) & set(words)), None)

    def answer(self, verb, words):
        if verb in ("go", "walk", "head"):
            for d, p in WOOD[self.spot][1].items():
                if d in words or p in words:
                    self.spot = p
                    return f"You make your way {d}.\n\n{self.tell()}", 0
            return "Brambles bar the way.", 0
        if verb in ("take", "pick", "gather"):
            if thing := self.meant(words, self.spot):
                self.lies[thing] = "apron"
                return f"You tuck the {thing} into your apron.", 0
            return "You search about, but find nothing of the kind to take.", 0
        if verb in ("put", "add", "drop"):
            thing = self.meant(words, "apron")
            if thing in RECIPE and self.spot == "cottage":
                self.lies[thing] = "cauldron"
                return f"The {thing} sinks into the cauldron with a hiss. [+10 points]", 10
            return ("Better not." if thing else "You have no such thing."), 0
        held = " and ".join(f"a {t}" for t, s in self.lies.items() if s == "apron")
        return {
            "look": self.tell(),
            "inventory": f"In your apron you have {held}." if held else "Your apron is empty.",
            "help": "An apprentice may go, gather, add, look, or check her inventory.",
        }.get(verb, "Those words have no magic in them."), 0

    def step(self, command):
        verb, *words = command.lower().split() or [""]
        text, points = self.answer(verb, words)
        brewed = all(self.lies[t] == "cauldron" for t in RECIPE)
        return text + (" The potion turns silver. It is done!" if brewed else ""), points, brewed, False, {}

    def facts(self):
        true = {("player", "at", self.spot), ("cauldron", "at", "cottage")}
        for t, s in self.lies.items():
            true.add(("player", "carries", t) if s == "apron" else (t, "at" if s in WOOD else "in", s))
        return true

    def walkthrough(self):
        both = ["gather toadstool", "gather feather"]
        out = ["go south", "go east", *both, "go west", "go west", *both, "go south", *both]
        return [*out, "go north", "go east", "go north", "add toadstool", "add feather"]
