"""Locked in the office after hours: search the furniture for the key and leave."""

import random
import re

PLAN = {
    "Open Plan": {"north": "Kitchenette", "east": "Copy Room", "south": "Reception"},
    "Kitchenette": {"south": "Open Plan"},
    "Copy Room": {"west": "Open Plan"},
    "Reception": {"north": "Open Plan", "south": "Street"},
    "Street": {},
}
BOX = {"Open Plan": "desk drawer", "Kitchenette": "cupboard", "Copy Room": "filing cabinet"}


class World:
    def reset(self, *, seed):
        loot = random.Random(seed).sample(["spare key", "stapler", "coffee mug"], 3)
        self.inside = dict(zip(BOX.values(), loot, strict=True))
        self.state = dict.fromkeys(BOX.values(), "closed") | {"front door": "locked"}
        self.room, self.held = "Open Plan", []
        intro = "You dozed off at work and everyone has gone home. Find the spare key and get outside.\n\n"
        return intro + self.look(), {"max_score": 1}

    def look(self):
        thing = BOX.get(self.room, "front door")
        text = f"-= {self.room} =-\nYou see a {thing}, which is {self.state[thing]}."
        if self.state[thing] == "open" and thing in self.inside:
            text += f" The {thing} contains a {self.inside[thing]}."
        return text + "".join(f"\nTo the {d} is the {r}." for d, r in PLAN[self.room].items())

    def go(self, way):
        dest = PLAN[self.room].get(way)
        if dest is None:
            return "There is no exit that way."
        if dest == "Street" and self.state["front door"] != "open":
            return f"The front door is {self.state['front door']}."
        self.room = dest
        return "Fresh air at last. You escaped!" if dest == "Street" else self.look()

    def use(self, verb, noun):
        thing = BOX.get(self.room, "front door")
        item = self.inside.get(thing) if self.state[thing] == "open" else None
        if verb == "take" and item and item.endswith(noun):
            self.held.append(self.inside.pop(thing))
            return f"You take the {item} from the {thing}."
        if not thing.endswith(noun):
            return f"You see no {noun} here."
        if verb == "open" and self.state[thing] == "closed":
            self.state[thing] = "open"
            found = f", revealing a {self.inside[thing]}" if thing in self.inside else ""
            return f"You open the {thing}{found}."
        if verb == "unlock" and self.state[thing] == "locked" and "spare key" in self.held:
            self.state[thing] = "closed"
            return "You unlock the front door with the spare key."
        return "It's locked. You need a key." if self.state[thing] == "locked" else f"You can't {verb} that."

    def step(self, command):
        cmd = command.strip().lower()
        if m := re.fullmatch(r"(?:go )?(north|south|east|west)", cmd):
            text = self.go(m[1])
        elif m := re.fullmatch(r"(take|open|unlock) (?:the )?(.+?)(?: (?:with|from) .+)?", cmd):
            text = self.use(m[1], m[2])
        elif cmd == "look" and self.room != "Street":
            text = self.look()
        elif cmd == "inventory":
            text = "You are carrying " + (", ".join("a " + t for t in self.held) or "nothing") + "."
        else:
            text = "That's not a verb I recognise."
        return text, int(self.room == "Street"), self.room == "Street", False, {}

    def facts(self):
        out = {("player", "at", self.room.lower()), ("front door", "at", "reception")}
        out |= {(b, "at", r.lower()) for r, b in BOX.items()} | {(t, "in", b) for b, t in self.inside.items()}
        out |= {(t, "is", s) for t, s in self.state.items()} | {("player", "carries", t) for t in self.held}
        return out | {(t, "is", "closed") for t, s in self.state.items() if s == "locked"}

    def walkthrough(self):
        search = ["open drawer", "take key", "north", "open cupboard", "take key", "south", "east"]
        return [*search, "open cabinet", "take key", "west", "south", "unlock door", "open door", "south"]
