"""Closing time at the library; observations are Markdown for an LLM prompt."""

import random

FLOOR = {
    "Lobby": {"north": "Reading Room", "east": "Cafe"},
    "Cafe": {"west": "Lobby"},
    "Reading Room": {"south": "Lobby", "west": "Archive", "east": "Map Room"},
    "Archive": {"east": "Reading Room"},
    "Map Room": {"west": "Reading Room"},
}
BOOKS = ["red book", "blue book", "green book"]
PROMPT = """# Task
Three books were left lying around. Put each of them in the returns box in the Lobby.

# Actions
- `move <direction>`
- `pick up <object>`
- `put <object> in <container>`
- `look`
- `inventory`

"""


class World:
    def reset(self, *, seed):
        self.place = dict(zip(BOOKS, random.Random(seed).sample(list(FLOOR)[1:], 3), strict=True))
        self.initial = dict(self.place)
        self.place.update({"returns box": "Lobby", "mug": "Cafe"})
        self.room = "Lobby"
        return PROMPT + self.observe(), {"max_score": 3}

    def bullets(self, where):
        return "\n".join(f"- {o}" for o, p in self.place.items() if p == where) or "- (none)"

    def observe(self):
        exits = "\n".join(f"- {d}: {r}" for d, r in FLOOR[self.room].items())
        return f"## {self.room}\n**Objects:**\n{self.bullets(self.room)}\n**Exits:**\n{exits}"

    def step(self, command):
        action = command.lower().strip(" `\n")
        reward, text = 0, "That is not a valid action. Please use one of the listed actions."
        if action.startswith("move "):
            text = f"There is no exit to the {action[5:]}."
            if action[5:] in FLOOR[self.room]:
                self.room = FLOOR[self.room][action[5:]]
                text = self.observe()
        elif action.startswith("pick up "):
            obj = action[8:]
            text = f"You cannot pick up '{obj}'."
            if self.place.get(obj) == self.room and obj != "returns box":
                self.place[obj] = "held"
                text = f"You picked up the {obj}."
        elif action.startswith("put "):
            obj, _, box = action[4:].partition(" in ")
            if self.place.get(obj) != "held":
                text = f"You are not holding '{obj}'."
            elif box != "returns box" or self.room != "Lobby" or obj not in BOOKS:
                text = "You cannot put that there."
            else:
                self.place[obj] = box
                reward, text = 1, f"You placed the {obj} in the returns box. (+1)"
        text = {"look": self.observe(), "inventory": "**Inventory:**\n" + self.bullets("held")}.get(
            action, text
        )
        return text, reward, all(self.place[b] == "returns box" for b in BOOKS), False, {}

    def facts(self):
        triples = {("player", "at", self.room.lower())}
        for o, p in self.place.items():
            triples.add(
                ("player", "carries", o) if p == "held" else (o, "at" if p in FLOOR else "in", p.lower())
            )
        return triples

    def walkthrough(self):
        plan, room = [], "Lobby"
        for d in ["east", "west", "north", "west", "east", "east", "west", "south"]:
            room = FLOOR[room][d]
            plan.append(f"move {d}")
            plan += [f"pick up {b}" for b in BOOKS if self.initial[b] == room and f"pick up {b}" not in plan]
        return plan + [f"put {b} in returns box" for b in BOOKS]
