"""Hospital porter errand, with snake_case identifiers left over from a planning domain."""

import random

EDGES = [
    ("nurse_station", "main_corridor"),
    ("main_corridor", "linen_store"),
    ("main_corridor", "day_room"),
    ("main_corridor", "ward_1"),
    ("main_corridor", "ward_2"),
]
PATIENTS = ("mr_lindqvist", "ms_adeyemi")
USAGE = "usage: goto <room> | take <item> | drop <item> | give <item> <person> | look | inventory"


class World:
    def reset(self, *, seed):
        rng = random.Random(seed)
        self.at = dict(zip(PATIENTS, rng.sample(["ward_1", "ward_2"], 2), strict=True))
        self.at |= {"blanket": "linen_store", "water_jug": "day_room", "clipboard": "nurse_station"}
        self.item, self.patient = rng.choice(["blanket", "water_jug"]), rng.choice(PATIENTS)
        self.room, self.inv = "nurse_station", []
        return f"Goal: deliver {self.item} to {self.patient}.\n{USAGE}\n{self.render()}", {"max_score": 1}

    def neighbours(self):
        return [b if a == self.room else a for a, b in EDGES if self.room in (a, b)]

    def render(self):
        here = [x for x, r in self.at.items() if r == self.room]
        items = ", ".join(x for x in here if x not in PATIENTS)
        people = ", ".join(x for x in here if x in PATIENTS)
        return (
            f"You are in {self.room}. Visible items: [{items}]. People: [{people}]. "
            f"Connected rooms: [{', '.join(self.neighbours())}]."
        )

    def step(self, command):
        won = False
        match command.lower().split():
            case ["look"]:
                msg = self.render()
            case ["inventory"]:
                msg = f"Inventory: [{', '.join(self.inv)}]"
            case ["goto" | "go", room] if room in self.neighbours():
                self.room = room
                msg = self.render()
            case ["take", x] if self.at.get(x) == self.room and x not in PATIENTS:
                del self.at[x]
                self.inv.append(x)
                msg = f"You now have {x}."
            case ["drop", x] if x in self.inv:
                self.inv.remove(x)
                self.at[x] = self.room
                msg = f"You no longer have {x}."
            case ["give", x, *_, who] if x in self.inv and who in PATIENTS and self.at[who] == self.room:
                won = (x, who) == (self.item, self.patient)
                msg = f"{who} thanks you. Goal reached." if won else f"{who} did not ask for {x}."
                self.inv = [i for i in self.inv if not (won and i == x)]
            case ["goto" | "go" | "take" | "drop" | "give", *_]:
                msg = "That action is not possible right now."
            case _:
                msg = "Could not parse input. " + USAGE
        return msg, int(won), won, False, {}

    def facts(self):
        out = {(x, "at", r) for x, r in self.at.items()} | {("player", "at", self.room)}
        return out | {("player", "carries", x) for x in self.inv}

    def walkthrough(self):
        fetch = ["goto main_corridor", f"goto {self.at[self.item]}", f"take {self.item}"]
        return [
            *fetch,
            "goto main_corridor",
            f"goto {self.at[self.patient]}",
            f"give {self.item} {self.patient}",
        ]
