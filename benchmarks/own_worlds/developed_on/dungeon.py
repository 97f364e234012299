"""Toy key-and-chest dungeon for RL debugging."""

import random

MAP = {
    "entrance": {"north": "hall"},
    "hall": {"south": "entrance", "east": "armory", "west": "crypt", "north": "vault"},
    "armory": {"west": "hall"},
    "crypt": {"east": "hall"},
    "vault": {"south": "hall"},
}


class World:
    def reset(self, *, seed):
        self.items = {r: [] for r in MAP}
        self.items["armory"].append("shield")
        self.items["vault"].append("chest")
        self.key_room = random.Random(seed).choice(["armory", "crypt"])
        self.items[self.key_room].append("key")
        self.loc, self.inv, self.opened, self.t = "entrance", [], False, 0
        head = (
            "Goal: open the chest.\nCommands: go <direction>, take <item>, drop <item>, open <item>, look\n"
        )
        return head + self._obs(), {"max_score": 10}

    def _obs(self):
        return (
            f"Location: {self.loc}\nItems: {self.items[self.loc]}\n"
            f"Exits: {list(MAP[self.loc])}\nInventory: {self.inv}"
        )

    def step(self, command):
        self.t += 1
        here = self.items[self.loc]
        match command.lower().split():
            case ["go", d] if d in MAP[self.loc]:
                self.loc = MAP[self.loc][d]
                msg = f"Moved {d}."
            case ["take", x] if x in here and x != "chest":
                here.remove(x)
                self.inv.append(x)
                msg = f"Picked up {x}."
            case ["drop", x] if x in self.inv:
                self.inv.remove(x)
                here.append(x)
                msg = f"Dropped {x}."
            case ["open", "chest"] if "chest" in here:
                self.opened = "key" in self.inv
                msg = "The chest opens. You win!" if self.opened else "The chest is locked."
            case ["look"]:
                msg = "OK."
            case _:
                msg = "Invalid action."
        return msg + "\n" + self._obs(), 10 * self.opened, self.opened, self.t >= 200, {}

    def facts(self):
        f = {("player", "at", self.loc)} | {("player", "carries", x) for x in self.inv}
        f |= {(x, "at", r) for r, xs in self.items.items() for x in xs}
        return f | {("chest", "is", s) for s in (["open"] if self.opened else ["closed", "locked"])}

    def walkthrough(self):
        there, back = ("east", "west") if self.key_room == "armory" else ("west", "east")
        return ["go north", f"go {there}", "take key", f"go {back}", "go north", "open chest"]
