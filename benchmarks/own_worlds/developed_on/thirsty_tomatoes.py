"""Allotment chores; moves are terse, so the agent has to look for itself."""

import random

PATHS = {
    "patio": {"east": "lawn"},
    "lawn": {"west": "patio", "north": "shed", "east": "greenhouse", "south": "herb garden"},
    "shed": {"south": "lawn"},
    "herb garden": {"north": "lawn"},
    "greenhouse": {"west": "lawn"},
}


class World:
    def reset(self, *, seed):
        self.fixed = {"tap": "patio", "tomato plant": "greenhouse"}
        self.loose = {"watering can": "shed", "trowel": random.Random(seed).choice(["lawn", "herb garden"])}
        self.at, self.held, self.full = "patio", [], False
        text = "It hasn't rained for weeks and the tomato plant needs watering.\n"
        text += "You may: look, go, take, drop, fill, water, inventory.\n"
        return text + self.look(), {"max_score": 1}

    def look(self):
        here = [t for t, p in (self.fixed | self.loose).items() if p == self.at]
        text = f"This is the {self.at}. Paths lead {', '.join(PATHS[self.at])}."
        return text + (f" Nearby: {'; '.join(here)}." if here else "")

    def do_go(self, arg):
        if arg not in PATHS[self.at]:
            return "The hedge is in the way."
        self.at = PATHS[self.at][arg]
        return f"You walk {arg}."

    def do_take(self, arg):
        if self.loose.get(arg) != self.at:
            return "You can't take that."
        del self.loose[arg]
        self.held.append(arg)
        return f"You now have the {arg}."

    def do_drop(self, arg):
        if arg not in self.held:
            return "You haven't got that."
        self.held.remove(arg)
        self.loose[arg] = self.at
        return f"You set the {arg} down."

    def do_fill(self, arg):
        if "can" not in arg or "watering can" not in self.held or self.at != "patio":
            return "You need a watering can and a tap for that."
        self.full = True
        return "The watering can is now full."

    def step(self, command):
        verb, _, arg = command.lower().strip().replace(" the ", " ").partition(" ")
        if verb == "water" and self.at == "greenhouse" and ("tomato" in arg or "plant" in arg):
            won = self.full and "watering can" in self.held
            return "The leaves perk up. Well done." if won else "You have no water.", int(won), won, False, {}
        plain = {"look": self.look(), "inventory": f"Holding: {'; '.join(self.held) or 'nothing'}."}
        plain["water"] = "That doesn't need watering."
        action = getattr(self, "do_" + verb, None)
        return action(arg) if action else plain.get(verb, "Pardon?"), 0, False, False, {}

    def facts(self):
        f = {(t, "at", p) for t, p in (self.fixed | self.loose | {"player": self.at}).items()}
        return f | {("player", "carries", t) for t in self.held}

    def walkthrough(self):
        s = "go east,go north,take watering can,go south,go west,fill can,go east,go east,water tomato plant"
        return s.split(",")
