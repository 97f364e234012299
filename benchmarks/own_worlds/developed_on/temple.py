"""Return the idol to its altar, and mind the chasm."""

HALL = (
    "Passages run north and east, and daylight shows to the south. "
    "To the west the floor ends in a bottomless chasm; a step that way would be your last."
)
DIRS = {d[0]: d for d in ("north", "south", "east", "west", "up", "down")}


class Place:
    def __init__(self, name, prose, things=(), **exits):
        self.name, self.prose, self.things, self.exits = name, prose, list(things), exits


class World:
    def reset(self, *, seed):
        self.places = [
            Place("Temple Steps", "Vines choke the stair. A dark portal gapes to the north.", north=1),
            Place("Hall of Echoes", HALL, ["clay bowl"], south=0, north=3, east=2),
            Place("Cloister", "Rain drips in. Worn steps lead down, and the hall is west.", west=1, down=4),
            Place("Sanctum", "A stone altar stands in a shaft of light. You may leave south.", south=1),
            Place("Crypt", "The thieves fled in haste. Steps lead back up.", ["golden idol", "torch"], up=2),
        ]
        self.here, self.pack, self.altar = self.places[0], [], []
        omen = "No rain will bless the valley until the golden idol rests upon the stone altar again."
        return f"{omen}\n\n{self.view()}", {"max_score": 50}

    def view(self):
        seen = "".join(f" A {t} rests in the dust." for t in self.here.things)
        seen += "".join(f" On the stone altar is a {t}." for t in self.altar if self.here.name == "Sanctum")
        return f"~ {self.here.name} ~\n{self.here.prose}{seen}"

    def shift(self, words, source, target, reply):
        for thing in source:
            if set(thing.split()) & set(words):
                source.remove(thing)
                target.append(thing)
                return reply.format(thing)
        return "You reach for what is not there."

    def step(self, command):
        words = [w for w in command.lower().split() if w not in ("go", "the")] or ["?"]
        verb, say = DIRS.get(words[0], words[0]), "The gods do not understand."
        if verb == "west" and self.here is self.places[1]:
            return "You step into the chasm and fall forever. You have died.", 0, True, False, {}
        if verb in self.here.exits:
            self.here = self.places[self.here.exits[verb]]
            say = self.view()
        elif verb in DIRS.values():
            say = "Ancient stone bars the way."
        elif verb in ("take", "get"):
            say = self.shift(words, self.here.things, self.pack, "You lift the {}.")
        elif verb in ("put", "place") and "altar" in words and self.here.name == "Sanctum":
            say = self.shift(words, self.pack, self.altar, "You set the {} upon the altar.")
        elif verb in ("drop", "put", "place"):
            say = self.shift(words, self.pack, self.here.things, "You lay the {} on the ground.")
        elif verb in ("look", "l"):
            say = self.view()
        elif verb in ("inventory", "i"):
            say = "You bear:" + ("".join(f"\n  a {t}" for t in self.pack) or " nothing")
        won = "golden idol" in self.altar
        return say + " Thunder rolls. The valley is saved!" * won, 50 * won, won, False, {}

    def facts(self):
        out = {("player", "at", self.here.name.lower()), ("stone altar", "at", "sanctum")}
        out |= {(t, "at", p.name.lower()) for p in self.places for t in p.things}
        return (
            out
            | {("player", "carries", t) for t in self.pack}
            | {(t, "on", "stone altar") for t in self.altar}
        )

    def walkthrough(self):
        return ["n", "e", "d", "take idol", "u", "w", "n", "put idol on altar"]
