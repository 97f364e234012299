"""A three-by-three grid of similar vaults with a pit in the middle."""

import random

STEPS = {"north": (0, -1), "south": (0, 1), "east": (1, 0), "west": (-1, 0)}
PIT = (1, 1)


def name(cell):
    return f"Vault {'ABC'[cell[0]]}{cell[1] + 1}"


class World:
    def reset(self, *, seed):
        self.pos, self.idol = (0, 0), random.Random(seed).choice([(2, 2), (2, 1), (1, 2)])
        self.held = False
        return "Recover the jade idol and bring it back to Vault A1.\n\n" + self.render(), {"max_score": 5}

    def around(self):
        cells = {d: (self.pos[0] + x, self.pos[1] + y) for d, (x, y) in STEPS.items()}
        return {d: c for d, c in cells.items() if min(c) >= 0 and max(c) < 3}

    def render(self):
        lines = [name(self.pos).upper(), "Damp stone, low arches, dust."]
        if self.pos == self.idol and not self.held:
            lines.append("A jade idol lies on the floor.")
        lines += [
            f"A bottomless pit gapes to the {d}; going {d} would kill you."
            for d, c in self.around().items()
            if c == PIT
        ]
        return "\n".join([*lines, f"Archways open {', '.join(self.around())}."])

    def step(self, command):
        cmd = command.strip().lower().removeprefix("go ")
        cmd = {d[0]: d for d in STEPS}.get(cmd, cmd)
        if cmd in self.around():
            self.pos = self.around()[cmd]
            if self.pos == PIT:
                return "You fall, and go on falling. You are dead.", 0, True, False, {}
            if self.held and self.pos == (0, 0):
                return "You regain the entrance with the idol. Victory!", 5, True, False, {}
            text = self.render()
        elif cmd.startswith(("take", "get")) and "idol" in cmd and self.pos == self.idol and not self.held:
            self.held, text = True, "You lift the jade idol."
        elif cmd in ("i", "inventory"):
            text = "You have the jade idol." if self.held else "You have nothing."
        elif cmd in ("l", "look"):
            text = self.render()
        else:
            text = "Solid wall." if cmd in STEPS else "Only an echo answers."
        return text, 0, False, False, {}

    def facts(self):
        idol = (
            ("player", "carries", "jade idol") if self.held else ("jade idol", "at", name(self.idol).lower())
        )
        return {("player", "at", name(self.pos).lower()), idol}

    def walkthrough(self):
        x, y = self.idol
        if x == 2:
            return ["e"] * x + ["s"] * y + ["take idol"] + ["n"] * y + ["w"] * x
        return ["s"] * y + ["e"] * x + ["take idol"] + ["w"] * x + ["n"] * y
