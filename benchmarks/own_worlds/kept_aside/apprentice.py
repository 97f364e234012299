"""A wizard's apprentice climbs the tower for a spellbook kept in a locked chest."""

import random
from dataclasses import dataclass

FLOORS = ["Cellar", "Great Hall", "Alchemy Room", "Bedchamber", "Observatory"]


@dataclass
class Thing:
    name: str
    place: str
    fixed: bool = False


class World:
    def reset(self, *, seed):
        self.key_floor = random.Random(seed).choice([0, 2, 4])
        self.key, self.book = Thing("silver key", FLOORS[self.key_floor]), Thing("spellbook", "oak chest")
        self.things = [self.key, self.book, Thing("oak chest", "Bedchamber", True), Thing("quill", FLOORS[4])]
        self.things += [Thing("cauldron", "Alchemy Room", True), Thing("stuffed owl", "Great Hall")]
        self.floor, self.locked = 1, True
        call = '"Apprentice!" booms a voice. "Fetch the spellbook from my oak chest. I have mislaid the key."'
        return call + "\n\n" + self.do_look(""), {"max_score": 5}

    def find(self, arg):
        near = [FLOORS[self.floor], "you"] + ["oak chest"] * (self.floor == 3 and not self.locked)
        return next((t for t in self.things if t.place in near and t.name.split()[-1] in arg), None)

    def do_look(self, arg):
        text = f"You stand in the {FLOORS[self.floor]}. A spiral stair winds "
        text += {0: "up.", 4: "down."}.get(self.floor, "up and down.") + "\nYou behold:"
        text += "".join(f"\n * {t.name}" for t in self.things if t.place == FLOORS[self.floor]) or " dust."
        if self.floor == 3 and self.locked:
            return text + "\nThe oak chest is locked."
        return text + ("\nIn the oak chest rests the spellbook." if self.floor == 3 else "")

    def do_go(self, arg):
        floor = self.floor + {"up": 1, "down": -1}.get(arg, 9)
        if floor not in range(5):
            return "Alas, no stair goes thither."
        self.floor = floor
        return self.do_look("")

    def do_take(self, arg):
        thing = self.find(arg)
        if not thing or thing.fixed:
            return "It will not budge." if thing else "You search in vain."
        thing.place = "you"
        return f"The {thing.name} is now yours."

    def do_open(self, arg):
        if self.floor != 3 or not ("chest" in arg or "key" in arg):
            return "Nothing stirs."
        if self.key.place != "you":
            return "The oak chest is locked fast."
        self.locked = False
        return "The silver key turns and the lid flies open. Within lies the spellbook."

    def do_inventory(self, arg):
        return "Your satchel: " + (", ".join(t.name for t in self.things if t.place == "you") or "naught")

    def do_help(self, arg):
        return "Known words: up, down, look, take, open, unlock, use, inventory."

    def step(self, command):
        verb, _, arg = command.lower().strip().partition(" ")
        if verb in ("up", "down"):
            verb, arg = "go", verb
        verb = {"climb": "go", "get": "take", "unlock": "open", "use": "open", "i": "inventory"}.get(
            verb, verb
        )
        action = getattr(self, "do_" + verb, None)
        text = action(arg) if action else "That is no spell you know. (Try 'help'.)"
        won = self.book.place == "you"
        return text + " Your master will be pleased!" * won, 5 * won, won, False, {}

    def facts(self):
        out = {("player", "at", FLOORS[self.floor].lower())}
        out |= {("oak chest", "is", s) for s in (["locked", "closed"] if self.locked else ["open"])}
        for t in self.things:
            link = "at" if t.place in FLOORS else "in"
            out.add(("player", "carries", t.name) if t.place == "you" else (t.name, link, t.place.lower()))
        return out

    def walkthrough(self):
        there, back = {0: (["down"], ["up"] * 3), 2: (["up"], ["up"]), 4: (["up"] * 3, ["down"])}[
            self.key_floor
        ]
        return [*there, "take key", *back, "unlock chest", "take spellbook"]
