"""Escape a goblin gaol, with a narrator who has seen better heroes."""

import random

CAVES = {
    "cell": ("You're in a cell. The goblins forgot to shut it.", {"east": "tunnel"}),
    "tunnel": (
        "You're in a tunnel. It drips.",
        {"west": "cell", "north": "mess hall", "south": "armoury", "east": "gatehouse"},
    ),
    "mess hall": ("You're in the mess hall, and it's well named.", {"south": "tunnel"}),
    "armoury": ("You're in the armoury. The good stuff's gone.", {"north": "tunnel"}),
    "gatehouse": ("You're in the gatehouse.", {"west": "tunnel", "east": "forest"}),
}
TABLES = {"mess hall": "table", "armoury": "bench"}


class World:
    def reset(self, *, seed):
        a, b = random.Random(seed).sample(["table", "bench"], 2)
        self.on = {"bone key": a, "mouldy turnip": b}
        self.cave, self.loot, self.locked = "cell", [], True
        return "Captured by goblins. Again. Find a way out, hero.\n" + self.peek(), {"max_score": 1}

    def peek(self):
        text, ways = CAVES[self.cave]
        if table := TABLES.get(self.cave):
            thing = next((f"a {t}" for t, s in self.on.items() if s == table), "nothing")
            text += f" There's a {table} with {thing} on it."
        if self.cave == "gatehouse":
            text += " A locked gate blocks the way east." if self.locked else " The gate stands open."
        return f"{text}\n(exits: {', '.join(ways)})"

    def move(self, way):
        dest = CAVES[self.cave][1].get(way)
        if not dest:
            return "You walk into a wall. Well done."
        if dest == "forest" and self.locked:
            return "The gate's locked. Gates are like that."
        self.cave = dest
        return "You stumble into the forest, free. Astonishing. THE END" if dest == "forest" else self.peek()

    def grab(self, rest):
        for thing, table in self.on.items():
            if table == TABLES.get(self.cave) and thing in rest:
                del self.on[thing]
                self.loot.append(thing)
                return f"You swipe the {thing}."
        return "Take what, exactly? Full names, please."

    def step(self, command):
        verb, _, rest = command.lower().strip().partition(" ")
        if self.cave == "forest":
            return "It's over. Go home.", 0, True, False, {}
        if verb in ("go", "run", "sneak"):
            text = self.move(rest)
        elif verb in ("take", "grab", "steal"):
            text = self.grab(rest)
        elif verb == "use" and "bone key" in rest and "bone key" in self.loot and self.cave == "gatehouse":
            self.locked = False
            text = "The bone key turns and the gate creaks open."
        elif verb == "use":
            text = "Nope. Wrong thing, or wrong place."
        elif verb == "look":
            text = self.peek()
        elif verb in ("inventory", "items"):
            text = f"Your worldly goods ({len(self.loot)}): " + (" / ".join(self.loot) or "zilch")
        else:
            text = "Bold idea, but no. I do go, take, use, look and inventory."
        return text, int(self.cave == "forest"), self.cave == "forest", False, {}

    def facts(self):
        out = {("player", "at", self.cave), ("gate", "at", "gatehouse")}
        out |= {("gate", "is", s) for s in (("locked", "closed") if self.locked else ("open",))}
        out |= {(t, "at", c) for c, t in TABLES.items()} | {(t, "on", s) for t, s in self.on.items()}
        return out | {("player", "carries", t) for t in self.loot}

    def walkthrough(self):
        there, back = ("north", "south") if self.on["bone key"] == "table" else ("south", "north")
        return ["go east", f"go {there}", "take bone key", f"go {back}", "go east", "use bone key", "go east"]
