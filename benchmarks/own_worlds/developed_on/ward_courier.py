"""Hospital delivery robot with the admissible actions printed each turn."""

import random

LINKS = {
    "nurse station": ["pharmacy", "supply room", "east hall"],
    "pharmacy": ["nurse station"],
    "supply room": ["nurse station"],
    "east hall": ["nurse station", "ward a", "ward b"],
    "ward a": ["east hall"],
    "ward b": ["east hall"],
}


class World:
    def reset(self, *, seed):
        self.people = dict(
            zip(["ward a", "ward b"], random.Random(seed).sample(["Alice", "Omar"], 2), strict=True)
        )
        self.items = {"insulin": "pharmacy", "aspirin": "pharmacy", "blanket": "supply room"}
        self.todo = {"Alice": "insulin", "Omar": "blanket"}
        self.room, self.t = "nurse station", 0
        return "Deliveries for this shift:\n1. insulin to Alice\n2. blanket to Omar\n\n" + self.render(), {
            "max_score": 2
        }

    def actions(self):
        acts = {f"move to {r}": ("move", r) for r in LINKS[self.room]}
        for item, place in self.items.items():
            if place == self.room:
                acts[f"pick up {item}"] = ("pick", item)
            elif place == "tray" and self.room in self.people:
                acts[f"hand {item} to {self.people[self.room]}".lower()] = ("hand", item)
        return acts

    def render(self):
        here, tray = ([i for i in self.items if self.items[i] == p] for p in (self.room, "tray"))
        lines = [f"Step {self.t}/150 | Room: {self.room} | Tray: {', '.join(tray) or '-'}"]
        lines.append(f"Items here: {', '.join(here) or '-'}")
        if self.room in self.people:
            lines.append(f"{self.people[self.room]} is resting here.")
        return "\n".join([*lines, f"Available actions: {list(self.actions())}"])

    def step(self, command):
        self.t += 1
        kind, arg = self.actions().get(command.strip().lower(), (None, None))
        msg, reward = "That is not one of the available actions.", 0
        if kind == "move":
            self.room, msg = arg, f"Moved to {arg}."
        elif kind == "pick":
            self.items[arg], msg = "tray", f"Picked up {arg}."
        elif kind == "hand":
            who = self.people[self.room]
            msg = f"{who} did not order {arg}."
            if self.todo.get(who) == arg:
                del self.todo[who], self.items[arg]
                msg, reward = f"Delivered {arg} to {who}. {len(self.todo)} remaining.", 1
        return f"{msg}\n{self.render()}", reward, not self.todo, self.t >= 150, {}

    def facts(self):
        f = {("player", "carries", i) if p == "tray" else (i, "at", p) for i, p in self.items.items()}
        return f | {(n.lower(), "at", r) for r, n in self.people.items()} | {("player", "at", self.room)}

    def walkthrough(self):
        plan = ["move to pharmacy", "pick up insulin", "move to nurse station", "move to supply room"]
        plan += ["pick up blanket", "move to nurse station"]
        for room, who in self.people.items():
            plan += ["move to east hall", f"move to {room}", f"hand {self.todo[who]} to {who}"]
        return plan
