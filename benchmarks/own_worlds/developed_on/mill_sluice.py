"""Start a watermill: raise the sluice with a wheel, then engage the gears."""

ROOMS = {
    "Mill Floor": ("Old flour greys the boards.", "clutch lever", {"east": "Towpath"}),
    "Towpath": ("A muddy track follows the millrace.", "willow", {"west": "Mill Floor", "north": "Weir"}),
    "Weir": ("The pond is held back by a heavy gate.", "sluice wheel", {"south": "Towpath"}),
}


class World:
    def reset(self, *, seed):
        self.at, self.turns = "Mill Floor", 2 + seed % 2
        task = "Start the mill: turn the sluice wheel until the water flows, then pull the clutch lever."
        return f"{task}\n\n{self.describe()}", {"max_score": 10}

    def describe(self):
        text, thing, exits = ROOMS[self.at]
        return f"== {self.at} ==\n{text} You notice a {thing}.\nYou can go {' or '.join(exits)}."

    def step(self, command):
        words = command.lower().split() or [""]
        _, thing, exits = ROOMS[self.at]
        named = words[-1] in thing.split()
        if words[-1] in exits and words[0] in ("go", "walk", words[-1]):
            self.at = exits[words[-1]]
            say = self.describe()
        elif words[0] in ("turn", "spin") and named and self.at == "Weir":
            self.turns = max(0, self.turns - 1)
            say = (
                "The gate creaks up a little. Not enough yet."
                if self.turns
                else "The gate is fully up. Water roars down the race!"
            )
        elif words[0] == "pull" and named and self.at == "Mill Floor":
            if not self.turns:
                return "The gears bite and the stones begin to grind. Well done!", 10, True, False, {}
            say = "The lever springs back. No water is driving the gears."
        elif words[0] == "look":
            say = self.describe()
        elif words[0] == "inventory":
            say = "Your pockets hold nothing."
        elif words[0] in ("take", "turn", "pull", "push", "go", "examine"):
            say = "Nothing comes of that."
        else:
            say = f"I don't know how to '{words[0]}'."
        return say, 0, False, False, {}

    def facts(self):
        return {("player", "at", self.at.lower())} | {(v[1], "at", r.lower()) for r, v in ROOMS.items()}

    def walkthrough(self):
        return ["east", "north", *["turn wheel"] * 3, "south", "west", "pull lever"]
