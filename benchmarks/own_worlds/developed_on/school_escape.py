"""Homework 3 : escape game with a locked door and the verb use."""

import random

PLAN = {
    "classroom": {"east": "corridor"},
    "corridor": {"west": "classroom", "north": "staff room", "east": "gym", "south": "entrance"},
    "staff room": {"south": "corridor"},
    "gym": {"west": "corridor"},
    "entrance": {"north": "corridor"},
}


class World:
    def reset(self, *, seed):
        self.good, bad = random.Random(seed).sample(["red key", "blue key"], 2)
        self.pos, self.locked = "classroom", True
        self.objects = {self.good: "staff room", bad: "gym", "chalk": "classroom", "main door": "entrance"}
        self.won = False
        text = "You fell asleep in class and the school is closed ! Open the main door for escape.\n"
        return text + "commands : go X , take X , use X on Y , open X , look , inventory\n" + self.show(), {
            "max_score": 10
        }

    def find(self, place):
        return [o for o in self.objects if self.objects[o] == place]

    def show(self):
        text = f"You are now in : {self.pos.capitalize()}\n"
        text += f"In this room there is : {' , '.join(self.find(self.pos)) or 'nothing'}\n"
        return text + "Possible directions : " + " , ".join(PLAN[self.pos])

    def step(self, command):
        action, _, what = command.lower().strip().partition(" ")
        answer = "This command does not exist !"
        if action == "go" and what in PLAN[self.pos]:
            self.pos = PLAN[self.pos][what]
            answer = self.show()
        elif action == "take" and what in self.find(self.pos) and what != "main door":
            self.objects[what] = "bag"
            answer = "You have took the " + what
        elif (
            action == "use"
            and self.pos == "entrance"
            and what in [o + " on main door" for o in self.find("bag")]
        ):
            answer = "It is not the good key."
            if what.startswith(self.good):
                self.locked, answer = False, "Clic ! the main door is unlocked"
        elif action == "open" and what == "main door" and self.pos == "entrance":
            self.won = not self.locked
            answer = "Bravo, you are free !!" if self.won else "the main door is locked, it needs a key"
        elif action in ("go", "take", "use", "open"):
            answer = "Impossible. (write the complete name)"
        elif action == "look":
            answer = self.show()
        elif action == "inventory":
            answer = f"Your bag ({len(self.find('bag'))} objects) : " + " , ".join(self.find("bag"))
        return answer, 10 if self.won else 0, self.won, False, {}

    def facts(self):
        f = {("player", "carries", o) if p == "bag" else (o, "at", p) for o, p in self.objects.items()}
        f |= {("player", "at", self.pos), ("main door", "is", "open" if self.won else "closed")}
        return f | ({("main door", "is", "locked")} if self.locked else set())

    def walkthrough(self):
        key = ["go east", "go north", "take " + self.good, "go south", "go south"]
        return [*key, f"use {self.good} on main door", "open main door"]
