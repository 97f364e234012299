"""laundry night, quick test env."""

import random

M = {
    "bedroom": {"e": "hallway"},
    "hallway": {"w": "bedroom", "n": "lounge", "d": "basement"},
    "lounge": {"s": "hallway"},
    "basement": {"u": "hallway"},
}


class World:
    def reset(self, *, seed):
        self.r, self.door = "bedroom", "closed"
        self.o = {"hoodie": "bedroom", "frisbee": "hallway", "washer": "basement"}
        self.o["detergent"] = random.Random(seed).choice(["lounge", "hallway"])
        t = "no clean clothes again. put ur hoodie and the detergent in the washer, then start it\n"
        return t + self.look(), {"max_score": 1}

    def ls(self, p):
        return ", ".join(k for k in self.o if self.o[k] == p) or "nothing"

    def look(self):
        t = f"ur in the {self.r}\nstuff here: {self.ls(self.r)}\nexits: {' '.join(M[self.r])}"
        return t + (f"\nwasher is {self.door}, has {self.ls('washer')} in it" if self.r == "basement" else "")

    def step(self, command):
        w = command.lower().removeprefix("go ").split() or ["?"]
        v, x, t = w[0], w[1] if len(w) > 1 else "", "huh"
        if v in ("n", "s", "e", "w", "u", "d", "north", "south", "east", "west", "up", "down"):
            t = self.look() if self.move(v[0]) else "thats a wall"
        elif v in ("get", "take", "grab"):
            t = "cant"
            if self.o.get(x) == self.r and x != "washer":
                self.o[x], t = "inv", "got " + x
        elif v in ("open", "close", "put", "start"):
            t = self.washer(v, x) if self.r == "basement" and w[-1] == "washer" else "cant"
        elif v in ("i", "inv", "inventory"):
            t = "u have: " + self.ls("inv")
        elif v in ("l", "look"):
            t = self.look()
        won = t.endswith("gg")
        return t, int(won), won, False, {}

    def move(self, d):
        old, self.r = self.r, M[self.r].get(d, self.r)
        return old != self.r

    def washer(self, v, x):
        if v in ("open", "close"):
            self.door = "open" if v == "open" else "closed"
            return "k its " + self.door
        if v == "put":
            if self.o.get(x) != "inv" or self.door == "closed":
                return "washer is closed" if self.door == "closed" else "u dont have that"
            self.o[x] = "washer"
            return x + " is in the washer now"
        if not self.o["hoodie"] == self.o["detergent"] == "washer":
            return "needs hoodie and detergent in it"
        return "close it first lol" if self.door == "open" else "it rumbles to life. gg"

    def facts(self):
        f = {(k, "in" if p == "washer" else "at", p) for k, p in self.o.items() if p != "inv"}
        f |= {("player", "carries", k) for k in self.o if self.o[k] == "inv"}
        return f | {("player", "at", self.r), ("washer", "is", self.door)}

    def walkthrough(self):
        s = "get hoodie,e,get detergent,n,get detergent,s,d,open washer,put hoodie in washer"
        return [*s.split(","), "put detergent in washer", "close washer", "start washer"]
