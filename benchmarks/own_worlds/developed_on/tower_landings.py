"""Seven identical landings; one holds a fuse for the fuse box at the bottom."""

import random


class World:
    def reset(self, *, seed):
        self.floor, self.box = 2, "closed"
        self.fuse = self.home = random.Random(seed).randint(4, 7)
        task = "The power is out. Find a fuse, put it in the fuse box on Floor 1, and push the reset button."
        return f"{task}\n{self.landing()}", {"max_score": 1}

    def landing(self):
        text = f"Floor {self.floor}. A concrete landing, like all the others."
        if self.floor == 1:
            text += f" There is a fuse box ({self.box}) and a reset button."
        if self.floor == self.fuse:
            text += " Somebody has left a fuse here."
        return text + " Stairs go " + {1: "up.", 7: "down."}.get(self.floor, "up and down.")

    def step(self, command):
        c = " ".join(w for w in command.lower().split() if w not in ("the", "go", "climb"))
        out = "no effect"
        if c in ("up", "u", "down", "d"):
            to = self.floor + (1 if c[0] == "u" else -1)
            self.floor = min(7, max(1, to))
            out = self.landing() if to == self.floor else "the stairs end here"
        elif c in ("take fuse", "get fuse", "pick up fuse") and self.fuse == self.floor:
            self.fuse, out = "hand", "got the fuse"
        elif c in ("open fuse box", "open box") and self.floor == 1:
            self.box, out = "open", "the fuse box is now open"
        elif c.startswith(("put fuse", "insert fuse")) and (self.floor, self.fuse) == (1, "hand"):
            self.fuse, out = (
                ("box", "the fuse is now in the fuse box")
                if self.box == "open"
                else ("hand", "the fuse box is closed")
            )
        elif c.startswith(("push", "press")) and "button" in c and self.floor == 1:
            if self.fuse == "box":
                return "the lights come on. solved!", 1, True, False, {}
            out = "click. still dark: no fuse fitted"
        elif c in ("i", "inventory"):
            out = "carrying: " + ("fuse" if self.fuse == "hand" else "nothing")
        return self.landing() if c == "look" else out, 0, False, False, {}

    def facts(self):
        moved = {"hand": ("player", "carries", "fuse"), "box": ("fuse", "in", "fuse box")}
        f = {
            ("player", "at", f"floor {self.floor}"),
            moved.get(self.fuse, ("fuse", "at", f"floor {self.fuse}")),
        }
        return f | {
            ("fuse box", "at", "floor 1"),
            ("reset button", "at", "floor 1"),
            ("fuse box", "is", self.box),
        }

    def walkthrough(self):
        fetch = ["up"] * (self.home - 2) + ["take fuse"] + ["down"] * (self.home - 1)
        return [*fetch, "open fuse box", "put fuse in fuse box", "push reset button"]
