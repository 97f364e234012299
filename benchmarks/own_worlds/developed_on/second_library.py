"""Household-benchmark-style reshelving task in a small library."""

import random

SPOTS = {"desk 1": None, "trolley 1": None, "cabinet 1": "closed", "drawer 1": "closed", "shelf 1": None}
ROOM_OF = dict(zip(SPOTS, ["reading room"] * 2 + ["archive"] * 2 + ["reading room"], strict=True))
OTHER = {"reading room": "archive", "archive": "reading room"}
HELP = "Try: go to ROOM, open X, examine X, take X from Y, put X on Y, look, inventory."


def listing(names):
    return ", ".join(f"a {n}" for n in names) or "nothing"


class World:
    def reset(self, *, seed):
        rng = random.Random(seed)
        self.room, self.state, self.home = "reading room", dict(SPOTS), rng.choice(["cabinet 1", "drawer 1"])
        self.loc = {
            "atlas 1": self.home,
            "pencil 1": "desk 1",
            "novel 1": rng.choice(["trolley 1", "drawer 1"]),
        }
        return f"{self.look()}\n\nYour task is to: put the atlas on the shelf.", {"max_score": 1}

    def look(self):
        here = listing(s for s in SPOTS if ROOM_OF[s] == self.room)
        door = f"A doorway leads to the {OTHER[self.room]}."
        return f"You are in the middle of the {self.room}. Looking around you, you see {here}. {door}"

    def peek(self, spot):
        inside = listing(o for o, p in self.loc.items() if p == spot)
        if self.state[spot] == "closed":
            return f"The {spot} is closed."
        return f"{'In' if self.state[spot] else 'On'} the {spot}, you see {inside}."

    def step(self, command):
        c = " ".join(w for w in command.lower().split() if w != "the")
        if c == f"go to {OTHER[self.room]}":
            self.room, c = OTHER[self.room], "look"
        held = listing(o for o, p in self.loc.items() if p is None)
        obs = {"look": self.look(), "inventory": f"You are carrying: {held}.", "help": HELP}.get(
            c, "Nothing happens."
        )
        for s in (s for s in SPOTS if ROOM_OF[s] == self.room):
            if c == f"open {s}" and self.state[s] == "closed":
                self.state[s] = "open"
                obs = f"You open the {s}. {self.peek(s)}"
            elif c in (f"examine {s}", f"go to {s}"):
                obs = self.peek(s)
            for o, p in self.loc.items():
                if c in (f"take {o} from {s}", f"take {o}") and p == s and self.state[s] != "closed":
                    self.loc[o], obs = None, f"You pick up the {o} from the {s}."
                elif c == f"put {o} on {s}" and p is None and not SPOTS[s]:
                    self.loc[o], obs = s, f"You put the {o} on the {s}."
        won = self.loc["atlas 1"] == "shelf 1"
        return obs, int(won), won, False, {}

    def facts(self):
        f = {("player", "at", self.room)} | {(s, "at", r) for s, r in ROOM_OF.items()}
        f |= {(s, "is", v) for s, v in self.state.items() if v}
        return f | {
            (o, "in" if SPOTS[p] else "on", p) if p else ("player", "carries", o) for o, p in self.loc.items()
        }

    def walkthrough(self):
        fetch = ["go to archive", f"open {self.home}", f"take atlas 1 from {self.home}"]
        return [*fetch, "go to reading room", "put atlas 1 on shelf 1"]
