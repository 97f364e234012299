"""Pick-clean-place household task with numbered objects and a one-item hand."""

import random

ROOMS = ["kitchen", "living room", "study"]
RECEPS = {
    "sink 1": "kitchen",
    "shelf 1": "kitchen",
    "sofa 1": "living room",
    "sidetable 1": "living room",
    "desk 1": "study",
}


class World:
    def reset(self, *, seed):
        self.start = random.Random(seed).choice(["sidetable 1", "desk 1"])
        self.on = {"mug 1": self.start, "pillow 1": "sofa 1", "pen 1": "desk 1", "plate 1": "shelf 1"}
        self.room, self.hand, self.clean = "kitchen", None, set()
        text = self.look() + "\n\nYour task is to: clean a mug and put it on shelf 1."
        return text + "\n(Type 'help' to see the action templates.)", {"max_score": 1}

    def look(self):
        here = [r for r in RECEPS if RECEPS[r] == self.room]
        text = f"You are in the middle of the {self.room}. Around you, you see a {', and a '.join(here)}."
        for r in here:
            things = ", ".join("a " + o for o in self.on if self.on[o] == r)
            text += f" On the {r}, you see {things or 'nothing'}."
        return (
            text + " From here you can go to the " + " or the ".join(r for r in ROOMS if r != self.room) + "."
        )

    def step(self, command):
        c, text = " ".join(w for w in command.lower().split() if w != "the"), "Nothing happens."
        takes = {f"take {o} from {r}": o for o, r in self.on.items() if RECEPS[r] == self.room}
        puts = {f"put {self.hand} on {r}": r for r in RECEPS if RECEPS[r] == self.room}
        if c.startswith("go to ") and c[6:] in ROOMS:
            self.room = c[6:]
            text = self.look()
        elif c in takes and not self.hand:
            self.hand = takes[c]
            text = f"You pick up the {self.hand} from the {self.on.pop(self.hand)}."
        elif c in puts and self.hand:
            text = f"You put the {self.hand} on the {puts[c]}."
            self.on[self.hand], self.hand = puts[c], None
        elif self.hand and c == f"clean {self.hand} with sink 1" and self.room == "kitchen":
            self.clean.add(self.hand)
            text = f"You clean the {self.hand} using the sink 1."
        elif c == "inventory":
            text = f"You are carrying: a {self.hand}." if self.hand else "You are not carrying anything."
        elif c == "look":
            text = self.look()
        elif c == "help":
            text = "go to {room}\ntake {obj} from {recep}\nput {obj} on {recep}\nclean {obj} with {recep}\n"
            text += "inventory\nlook\nYou can hold one object at a time."
        won = self.on.get("mug 1") == "shelf 1" and "mug 1" in self.clean
        return text, int(won), won, False, {"won": won}

    def facts(self):
        f = {(o, "on", r) for o, r in self.on.items()} | {(r, "at", p) for r, p in RECEPS.items()}
        return (
            f | {("player", "at", self.room)} | ({("player", "carries", self.hand)} if self.hand else set())
        )

    def walkthrough(self):
        get = [f"go to {RECEPS[self.start]}", f"take mug 1 from {self.start}", "go to kitchen"]
        return [*get, "clean mug 1 with sink 1", "put mug 1 on shelf 1"]
