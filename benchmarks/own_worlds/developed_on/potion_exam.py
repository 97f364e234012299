"""Recipe following with Markdown observations, meant for language-model agents."""

import random

DOORS = {
    "Laboratory": {"north": "Conservatory", "down": "Cellar"},
    "Conservatory": {"south": "Laboratory"},
    "Cellar": {"up": "Laboratory"},
}
HOME = {"moonflower": "Conservatory", "mint": "Conservatory", "toadstool": "Cellar", "bat wing": "Cellar"}


class World:
    def reset(self, *, seed):
        self.recipe = random.Random(seed).sample(sorted(HOME), 2)
        self.loc, self.room = {**HOME, "cauldron": "Laboratory"}, "Laboratory"
        text = f"# Exam\n**Goal:** Add the {' and the '.join(self.recipe)} to the cauldron, then stir.\n"
        text += "**Commands:** `go <direction>`, `take <item>`, `add <item> to cauldron`, `stir cauldron`, "
        return text + "`inventory`, `look`\n\n" + self.look(), {"max_score": 3}

    def at(self, place):
        return [t for t, p in self.loc.items() if p == place]

    def look(self):
        pot = f" (contains: {', '.join(self.at('cauldron')) or 'water'})"
        items = [f"- {t}{pot if t == 'cauldron' else ''}" for t in self.at(self.room)] or ["- (nothing)"]
        exits = [f"- {d} -> {r}" for d, r in DOORS[self.room].items()]
        return "\n".join([f"## {self.room}", "**You see:**", *items, "**Exits:**", *exits])

    def step(self, command):
        verb, _, arg = command.lower().strip(" `").partition(" ")
        text, reward, done = f"Error: could not parse '{command}'.", 0, False
        if verb == "go":
            old, self.room = self.room, DOORS[self.room].get(arg, self.room)
            text = self.look() if old != self.room else f"Failed: there is no exit '{arg}'."
        elif verb == "take":
            text = f"Failed: '{arg}' cannot be taken here."
            if arg in HOME and self.loc[arg] == self.room:
                self.loc[arg], text = "satchel", f"Success: **{arg}** added to your inventory."
        elif verb in ("add", "stir") and self.room != "Laboratory":
            text = "Failed: the cauldron is not in this room."
        elif verb == "add":
            item = arg.removesuffix(" to cauldron")
            text = "Failed: you must be holding that, and it must be in the recipe."
            if item in self.recipe and self.loc[item] == "satchel":
                self.loc[item], text, reward = (
                    "cauldron",
                    f"Success: the **{item}** sinks into the cauldron.",
                    1,
                )
        elif verb == "stir":
            done = len(self.at("cauldron")) == 2
            text, reward = (
                ("The potion turns gold. **You pass!**", 1) if done else ("Failed: ingredients missing.", 0)
            )
        elif verb in ("look", "inventory"):
            held = "\n".join(f"- {t}" for t in self.at("satchel") or ["(empty)"])
            text = self.look() if verb == "look" else "**Inventory:**\n" + held
        return text, reward, done, False, {}

    def facts(self):
        f = {(t, "at" if p in DOORS else "in", p.lower()) for t, p in self.loc.items() if p != "satchel"}
        return (
            f | {("player", "carries", t) for t in self.at("satchel")} | {("player", "at", self.room.lower())}
        )

    def walkthrough(self):
        plan = []
        for t in self.recipe:
            out, back = ("down", "up") if HOME[t] == "Cellar" else ("north", "south")
            plan += [f"go {out}", f"take {t}", f"go {back}", f"add {t} to cauldron"]
        return [*plan, "stir cauldron"]
