"""Escape from a locked flat: the key is shut away in a piece of furniture."""

import random

EXITS = {
    "bedroom": {"east": "landing"},
    "landing": {"west": "bedroom", "north": "study", "south": "foyer"},
    "study": {"south": "landing"},
    "foyer": {"north": "landing"},
}
FIXED = {"bedroom": "wardrobe", "landing": "cupboard", "study": "cabinet", "foyer": "front door"}
HELP = "Try: look, go <direction>, open <thing>, pick up <thing>, use <thing>, inventory."


class World:
    def reset(self, *, seed):
        loot = ["small key", "scarf", "candle"]
        random.Random(seed).shuffle(loot)
        self.inside = dict(zip(["wardrobe", "cupboard", "cabinet"], loot, strict=True))
        self.room, self.opened, self.pockets = "bedroom", set(), []
        story = (
            "You wake up in a stranger's flat with a headache. You have to get out! (Type 'help' if stuck.)"
        )
        return f"{story}\n\n{self.view()}", {"max_score": 100}

    def view(self):
        thing = FIXED[self.room]
        text = f"You're in the {self.room}. There's a {thing} here"
        if thing in self.opened and thing in self.inside:
            text += f", with a {self.inside[thing]} inside"
        return text + ".\nYou can go " + " or ".join(EXITS[self.room]) + "."

    def open(self, name):
        thing = FIXED[self.room]
        if name not in (thing, thing.split()[-1]):
            return "You can't open that."
        if thing == "front door":
            return "It won't budge. It needs a key."
        self.opened.add(thing)
        return (
            f"You open the {thing} and find a {self.inside[thing]}!"
            if thing in self.inside
            else "It's empty."
        )

    def step(self, command):
        said, thing = command.lower().strip(), FIXED[self.room]
        reply = "Sorry, I didn't get that. Type 'help' for commands."
        if said.startswith("go "):
            new = EXITS[self.room].get(said[3:])
            self.room = new or self.room
            reply = self.view() if new else "There's just a wall there."
        elif said.startswith("open "):
            reply = self.open(said[5:])
        elif said.startswith("pick up "):
            item = self.inside.get(thing) if thing in self.opened else None
            reply = "You can't pick that up."
            if item and said[8:] in (item, *item.split()):
                self.pockets.append(self.inside.pop(thing))
                reply = f"You slip the {item} into your pocket."
        elif said.startswith("use "):
            if "key" in said and "small key" in self.pockets and self.room == "foyer":
                self.opened.add("front door")
                return "The lock clicks and you run out into the street. YOU ESCAPED!", 100, True, False, {}
            reply = "That doesn't do anything here."
        pockets = "In your pockets: " + (", ".join(self.pockets) or "nothing")
        return {"look": self.view(), "help": HELP, "inventory": pockets}.get(said, reply), 0, False, False, {}

    def facts(self):
        f = {("player", "at", self.room), *(("player", "carries", p) for p in self.pockets)}
        for room, thing in FIXED.items():
            f |= {(thing, "at", room), (thing, "is", "open" if thing in self.opened else "closed")}
        if "front door" not in self.opened:
            f.add(("front door", "is", "locked"))
        return f | {(item, "in", box) for box, item in self.inside.items()}

    def walkthrough(self):
        k = "pick up key"
        hunt = ["open wardrobe", k, "go east", "open cupboard", k, "go north", "open cabinet", k]
        return [*hunt, "go south", "go south", "use key"]
