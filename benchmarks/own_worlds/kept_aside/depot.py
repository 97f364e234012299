"""Warehouse order picking with a key/value observation and a one-item carry limit."""

import random

ZONES = ["loading dock", "aisle a", "aisle b", "aisle c"]
STOCK = ["red crate", "green crate", "blue crate", "oil drum", "cable reel"]


class World:
    def reset(self, *, seed):
        rng = random.Random(seed)
        self.pos = {item: rng.randint(1, 3) for item in STOCK}
        self.order = rng.sample(STOCK, 2)
        self.x = 0
        self.hand = None
        self.paid = set()
        header = (
            f"Task: bring the {self.order[0]} and the {self.order[1]} to the loading dock.\n"
            "Actions: move east | move west | pickup ITEM | drop ITEM | look\n"
        )
        return header + self.observe(), {"max_score": 2}

    def observe(self):
        exits = [d for d, ok in (("west", self.x > 0), ("east", self.x < 3)) if ok]
        objects = [i for i, x in self.pos.items() if x == self.x]
        return (
            f"Location: {ZONES[self.x]}\n"
            f"Objects: {', '.join(objects) or 'none'}\n"
            f"Exits: {', '.join(exits)}\n"
            f"Inventory: {self.hand or 'none'}"
        )

    def apply(self, op, arg):
        if op == "look":
            return "OK."
        if op == "move":
            x = self.x + {"east": 1, "west": -1}.get(arg, 99)
            if x not in range(4):
                return "Failed: no exit in that direction."
            self.x = x
        elif op == "pickup":
            if self.pos.get(arg) != self.x:
                return "Failed: object not present."
            if self.hand:
                return "Failed: hands full."
            self.hand = arg
            del self.pos[arg]
        elif op == "drop":
            if arg != self.hand:
                return "Failed: not holding that."
            self.pos[arg], self.hand = self.x, None
        else:
            return "Invalid action."
        return "OK."

    def step(self, command):
        op, _, arg = command.strip().lower().partition(" ")
        status = self.apply(op, arg)
        new = {i for i in self.order if self.pos.get(i) == 0} - self.paid
        self.paid |= new
        done = len(self.paid) == 2
        return ("Order complete." if done else status) + "\n" + self.observe(), len(new), done, False, {}

    def facts(self):
        out = {(i, "at", ZONES[x]) for i, x in self.pos.items()} | {("player", "at", ZONES[self.x])}
        if self.hand:
            out.add(("player", "carries", self.hand))
        return out

    def walkthrough(self):
        plan = []
        for item in self.order:
            n = self.pos[item]
            plan += ["move east"] * n + [f"pickup {item}"] + ["move west"] * n + [f"drop {item}"]
        return plan
