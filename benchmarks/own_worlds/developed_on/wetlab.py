"""Sample-transport benchmark with a one-item carry limit."""

import random

ROOMS = ["main lab", "cold room", "prep room", "store"]
EDGES = [(0, "north", 1), (1, "south", 0), (0, "east", 2), (2, "west", 0), (2, "south", 3), (3, "north", 2)]
TARGETS = ["blood sample", "soil sample"]


class World:
    def reset(self, *, seed):
        self.r, self.hand, self.loaded = 0, None, []
        self.objs = dict(zip([*TARGETS, "pipette"], random.Random(seed).sample([1, 2, 3], 3), strict=True))
        self.start = dict(self.objs)
        head = "Task: put the blood sample and the soil sample in the centrifuge. "
        head += "You can hold one object at a time.\n"
        head += (
            "Actions: go <direction> | pick up <object> | drop <object> | put <object> in centrifuge | look\n"
        )
        return head + self.render(), {"max_score": 2}

    def exits(self):
        return {d: b for a, d, b in EDGES if a == self.r}

    def render(self):
        objs = ["centrifuge"] * (self.r == 0) + [o for o, r in self.objs.items() if r == self.r]
        top = f"Room: {ROOMS[self.r]}\nObjects: {', '.join(objs) or 'none'}"
        return f"{top}\nExits: {', '.join(self.exits())}\nHolding: {self.hand or 'nothing'}"

    def step(self, command):
        a, reward, msg = command.strip().lower(), 0, "Action succeeded."
        if a.startswith("go ") and a[3:] in self.exits():
            self.r = self.exits()[a[3:]]
        elif a.startswith("pick up ") and self.objs.get(a[8:]) == self.r:
            if self.hand:
                msg = "Action failed: hands full."
            else:
                self.hand = a[8:]
                del self.objs[self.hand]
        elif self.hand and a == f"drop {self.hand}":
            self.objs[self.hand], self.hand = self.r, None
        elif self.hand in TARGETS and a == f"put {self.hand} in centrifuge" and self.r == 0:
            self.loaded.append(self.hand)
            self.hand, reward, msg = None, 1, f"Sample loaded ({len(self.loaded)}/2)."
        elif a != "look":
            msg = "Invalid action."
        return f"{msg}\n{self.render()}", reward, len(self.loaded) == 2, False, {}

    def facts(self):
        f = {("player", "at", ROOMS[self.r]), ("centrifuge", "at", ROOMS[0])}
        f |= {(o, "at", ROOMS[r]) for o, r in self.objs.items()} | {
            (o, "in", "centrifuge") for o in self.loaded
        }
        return f | ({("player", "carries", self.hand)} if self.hand else set())

    def walkthrough(self):
        out = {1: ["go north"], 2: ["go east"], 3: ["go east", "go south"]}
        back = {1: ["go south"], 2: ["go west"], 3: ["go north", "go west"]}
        plan = []
        for t in TARGETS:
            plan += [*out[self.start[t]], f"pick up {t}", *back[self.start[t]], f"put {t} in centrifuge"]
        return plan
