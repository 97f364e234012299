"""A corridor of numbered carriages: find the ticket and hand it to the conductor."""

import random

CARS = 8


class World:
    def reset(self, *, seed):
        rng = random.Random(seed)
        self.car, self.lost = 3, rng.randint(5, CARS)
        self.items = {"conductor": 1, "ticket": self.lost, "newspaper": rng.randint(2, CARS), "scarf": 4}
        return "Goal: find your lost ticket and give it to the conductor in Carriage 1.\n" + self.obs(), {
            "max_score": 1
        }

    def moves(self):
        return {d: n for d, n in (("west", self.car - 1), ("east", self.car + 1)) if 1 <= n <= CARS}

    def obs(self):
        here = ", ".join(k for k, v in self.items.items() if v == self.car) or "none"
        head = f"[Carriage {self.car}]\nRows of empty seats sway in the dark."
        return f"{head}\nObjects: {here}\nDoors: {', '.join(self.moves())}"

    def step(self, command):
        match [w for w in command.lower().split() if w != "the"]:
            case ["go", d] | [d] if d in self.moves():
                self.car = self.moves()[d]
                msg = self.obs()
            case ["take" | "get", x] if self.items.get(x) == self.car and x != "conductor":
                self.items[x], msg = 0, f"Picked up {x}."
            case ["drop", x] if self.items.get(x) == 0:
                self.items[x], msg = self.car, f"Put down {x}."
            case ["give" | "show", "ticket", *_] if self.car == 1 and self.items["ticket"] == 0:
                return "The conductor clips your ticket. Task complete.", 1, True, False, {}
            case ["look"]:
                msg = self.obs()
            case ["inventory" | "i"]:
                msg = "Holding: " + (", ".join(k for k, v in self.items.items() if v == 0) or "none")
            case ["go" | "take" | "get" | "drop" | "give" | "show", *_]:
                msg = "Not possible."
            case _:
                msg = "Unrecognised command."
        return msg, 0, False, False, {}

    def facts(self):
        found = {(k, "at", f"carriage {v}") if v else ("player", "carries", k) for k, v in self.items.items()}
        return found | {("player", "at", f"carriage {self.car}")}

    def walkthrough(self):
        return (
            ["east"] * (self.lost - 3)
            + ["take ticket"]
            + ["west"] * (self.lost - 1)
            + ["give ticket to conductor"]
        )
