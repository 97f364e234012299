"""A chain of swaps around a bazaar."""

import random

STALLS = {"north": "Weavers' Row", "east": "Potters' Court", "west": "Spice Arcade"}
BACK = {"north": "south", "east": "west", "west": "east"}
FOLK = {"north": "weaver", "east": "potter", "west": "grocer"}
GOODS = ["melon", "blue shawl", "clay jug", "silver flute"]


class World:
    def reset(self, *, seed):
        self.order = random.Random(seed).sample(list(STALLS), 3)
        self.side, self.stage = None, 0
        return (
            "You came with a melon and mean to leave with a silver flute. Trade for it.\n" + self.scene(),
            {"max_score": 3},
        )

    def scene(self):
        if not self.side:
            return "~ Fountain Square ~\nThe crowd mills about. Lanes run north, east and west."
        head = f"~ {STALLS[self.side]} ~\nA {FOLK[self.side]} sits in the shade."
        return f"{head} {self.pitch()}\nThe way back is {BACK[self.side]}."

    def pitch(self):
        n = self.order.index(self.side)
        return (
            '"No more business today."'
            if n < self.stage
            else f'"Give me a {GOODS[n]} and you shall have my {GOODS[n + 1]}."'
        )

    def step(self, command):
        words = command.lower().removeprefix("go ").split() or ["?"]
        verb, mine, gain = words[0], GOODS[self.stage], 0
        if (not self.side and verb in STALLS) or verb == BACK.get(self.side):
            self.side = None if self.side else verb
            reply = self.scene()
        elif verb in ("give", "trade", "offer", "swap") and self.side:
            if mine.split()[-1] not in words:
                reply = "You have no such thing to offer."
            elif self.order.index(self.side) != self.stage:
                reply = f"The {FOLK[self.side]} has no use for a {mine}."
            else:
                self.stage, gain = self.stage + 1, 1
                reply = f"The {FOLK[self.side]} accepts the {mine} and hands you a {GOODS[self.stage]}."
        elif verb in ("talk", "ask") and self.side:
            reply = self.pitch()
        elif verb in ("inventory", "inv", "i"):
            reply = f"Your basket contains a {mine}."
        else:
            reply = self.scene() if verb == "look" else "That gets you nowhere in this bazaar."
        return reply, gain, self.stage == 3, False, {}

    def facts(self):
        me = {
            ("player", "at", STALLS.get(self.side, "Fountain Square").lower()),
            ("player", "carries", GOODS[self.stage]),
        }
        return me | {(FOLK[d], "at", r.lower()) for d, r in STALLS.items()}

    def walkthrough(self):
        return [c for n, d in enumerate(self.order) for c in (d, f"give {GOODS[n]} to {FOLK[d]}", BACK[d])][
            :-1
        ]
