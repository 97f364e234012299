"""Two of three coloured levers raise a portcullis; a plaque says which."""

import random

LEVERS = {"Armoury": "red", "Chapel": "white", "Cellar": "black"}
DOORS = {
    "Great Hall": {"east": "Armoury", "west": "Chapel", "down": "Cellar", "south": "Gatehouse"},
    "Armoury": {"west": "Great Hall"},
    "Chapel": {"east": "Great Hall"},
    "Cellar": {"up": "Great Hall"},
    "Gatehouse": {"north": "Great Hall", "south": "Road"},
}


class World:
    def reset(self, *, seed):
        self.needed = random.Random(seed).sample(list(LEVERS), 2)
        self.room, self.pulled = "Great Hall", set()
        return "Escape the keep through its gatehouse.\n\n" + self.describe(), {"max_score": 1}

    def gate(self):
        return "open" if self.pulled >= set(self.needed) else "closed"

    def describe(self):
        body = "Tattered banners stir overhead."
        if self.room in LEVERS:
            body = f"A {LEVERS[self.room]} lever points {'down' if self.room in self.pulled else 'up'}."
        if self.room == "Gatehouse":
            a, b = (LEVERS[r] for r in self.needed)
            body = f"The portcullis is {self.gate()}. A plaque reads: 'Pull the {a} and {b} levers.'"
        return f"# {self.room}\n{body}\nFrom here you may head {', '.join(DOORS[self.room])}."

    def step(self, command):
        tokens = command.lower().split()
        way = next((t for t in tokens if t in DOORS[self.room]), None)
        if tokens[:1] == ["pull"]:
            text = "There is no such lever to pull here."
            if self.room in LEVERS and {"lever", LEVERS[self.room]} & set(tokens):
                text = "It is already down." if self.room in self.pulled else "Clunk. Far off, chains rattle."
                self.pulled.add(self.room)
        elif way and DOORS[self.room][way] == "Road":
            if self.gate() == "open":
                self.room = "Road"
                return "You duck under the spikes and out onto the road. Free at last!", 1, True, False, {}
            text = "The portcullis blocks the way."
        elif way:
            self.room = DOORS[self.room][way]
            text = self.describe()
        elif tokens[:1] in (["look"], ["read"], ["examine"]):
            text = self.describe()
        else:
            text = "You own nothing." if tokens == ["inventory"] else "Try a direction, LOOK or PULL."
        return text, 0, False, False, {}

    def facts(self):
        f = {(f"{c} lever", "at", r.lower()) for r, c in LEVERS.items()} | {
            ("player", "at", self.room.lower())
        }
        return f | {
            ("portcullis", "at", "gatehouse"),
            ("plaque", "at", "gatehouse"),
            ("portcullis", "is", self.gate()),
        }

    def walkthrough(self):
        trips = [(d, "pull lever", *DOORS[r]) for d, r in DOORS["Great Hall"].items() if r in self.needed]
        return [*trips[0], *trips[1], "south", "south"]
