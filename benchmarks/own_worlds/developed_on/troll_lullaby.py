"""Strum a harp to put a troll to sleep and cross his bridge."""

from dataclasses import dataclass


@dataclass
class Place:
    title: str
    blurb: str
    exits: dict
    things: list


class World:
    def reset(self, *, seed):
        self.places = [
            Place("Forest Edge", "Pines crowd the road.", {"n": 1, "w": 2}, ["pine cone"]),
            Place("Stone Bridge", "The castle is just over the gorge.", {"s": 0, "n": 4}, ["troll"]),
            Place("Mossy Glade", "Bees drone among the foxgloves.", {"e": 0, "s": 3}, []),
            Place("Old Camp", "A minstrel once slept here.", {"n": 2}, ["tin cup"]),
            Place("Castle", "The gates swing wide. Hooray, you made it!", {}, []),
        ]
        self.places[2 + seed % 2].things.append("harp")
        self.now, self.pack, self.asleep = self.places[0], [], False
        return (
            "Reach the castle! They say the bridge troll nods off if you STRUM a harp for him.\n\n"
            + self.look(),
            {"max_score": 20},
        )

    def look(self):
        p = self.now
        also = f"\nAlso here: {', '.join(p.things)}." if p.things else ""
        return f"{p.title}\n{'-' * len(p.title)}\n{p.blurb}{also}\n[Exits: {' '.join(p.exits).upper()}]"

    def step(self, command):
        verb, _, arg = command.lower().strip().removeprefix("go ").partition(" ")
        verb = {"north": "n", "south": "s", "east": "e", "west": "w"}.get(verb, verb)
        found = [t for t in self.now.things if t.split()[-1] in arg and t != "troll"]
        if verb == "n" and "troll" in self.now.things and not self.asleep:
            text = "The troll, wide awake, bars your way."
        elif verb in self.now.exits:
            self.now = self.places[self.now.exits[verb]]
            text = self.look()
        elif verb in ("get", "take") and found:
            self.now.things.remove(found[0])
            self.pack.append(found[0])
            text = f"You stow the {found[0]} in your pack."
        elif verb == "strum" and "harp" in self.pack:
            self.asleep |= "troll" in self.now.things
            text = (
                "The troll slumps aside, snoring."
                if "troll" in self.now.things
                else "Lovely, but no one hears."
            )
        elif verb in ("i", "inv", "inventory"):
            text = f"Pack ({len(self.pack)}): {', '.join(self.pack) or 'empty'}"
        elif verb in ("n", "s", "e", "w", "get", "take", "strum"):
            text = "You try, but you can't."
        else:
            text = self.look() if verb in ("l", "look") else "What?"
        won = self.now.title == "Castle"
        return text, 20 * won, won, False, {}

    def facts(self):
        f = {(t, "at", p.title.lower()) for p in self.places for t in p.things}
        return f | {("player", "at", self.now.title.lower())} | {("player", "carries", t) for t in self.pack}

    def walkthrough(self):
        return ["w", "get harp", "s", "get harp", "n", "e", "n", "strum harp", "n"]
