"""Two-word-parser tower, after a type-in listing from 1982."""

N = ["courtyard", "guardroom", "armoury", "stairwell", "turret"]
D = [
    "I'M IN A COURTYARD. THE TOWER RISES TO THE NORTH.",
    "I'M IN THE GUARDROOM. WAYS LEAD SOUTH, EAST AND UP.",
    "I'M IN A LOOTED ARMOURY. THE EXIT IS WEST.",
    "I'M IN THE STAIRWELL. STEPS GO DOWN, AND THERE IS A TRAPDOOR LEADING UP.",
    "I'M IN THE TURRET. A GREAT BELL HANGS HERE. I CAN CLIMB DOWN.",
]
X = [{"N": 1}, {"S": 0, "E": 2, "U": 3}, {"W": 1}, {"D": 1, "U": 4}, {"D": 3}]
DIRS = {"NOR": "N", "SOU": "S", "EAS": "E", "WES": "W", "UP": "U", "DOW": "D"}


class World:
    def reset(self, *, seed):
        self.r, self.shut = 0, True
        self.o = {"IRON KEY": 2, "CANDLE": seed % 3}
        return (
            "RAIDERS ARE COMING! HELP ME RING THE BELL ATOP THE TOWER. USE ONE OR TWO WORDS.\n\n"
            + self.show(),
            {"max_score": 1},
        )

    def show(self):
        return D[self.r] + "".join(f" I SEE THE {k} HERE." for k, v in self.o.items() if v == self.r)

    def go(self, d):
        if d not in X[self.r]:
            return "I CAN'T GO THAT WAY."
        if X[self.r][d] == 4 and self.shut:
            return "THE TRAPDOOR IS LOCKED."
        self.r = X[self.r][d]
        return self.show()

    def step(self, command):
        w = [x[:3] for x in command.upper().split()] or [""]
        v, n, t = w[0], w[-1], "I DON'T KNOW HOW TO DO THAT."
        k = {"IRO": "IRON KEY", "KEY": "IRON KEY", "CAN": "CANDLE"}.get(n)
        if len(w) > 2:
            t = "TWO WORDS AT MOST, PLEASE."
        elif v == "GO" or v in DIRS or v in DIRS.values():
            t = self.go(DIRS.get(n, n))
        elif v in ("GET", "TAK"):
            t = "I CAN'T."
            if self.o.get(k) == self.r:
                self.o[k], t = -1, "O.K."
        elif v in ("UNL", "OPE") and n == "TRA" and self.r == 3:
            self.shut = self.o["IRON KEY"] != -1
            t = "I HAVE NO KEY." if self.shut else "O.K. THE TRAPDOOR IS OPEN."
        elif (v, n, self.r) == ("RIN", "BEL", 4):
            return "BONG! THE VILLAGE IS WARNED. WELL DONE!", 1, True, False, {}
        elif v in ("I", "INV"):
            t = "I HAVE: " + (". ".join(k for k, p in self.o.items() if p < 0) or "NOTHING")
        elif v in ("L", "LOO"):
            t = self.show()
        return t, 0, False, False, {}

    def facts(self):
        f = {("player", "at", N[self.r]), ("great bell", "at", N[4]), ("trapdoor", "at", N[3])}
        f |= {("trapdoor", "is", s) for s in (("locked", "closed") if self.shut else ("open",))}
        return f | {
            ("player", "carries", k.lower()) if p < 0 else (k.lower(), "at", N[p]) for k, p in self.o.items()
        }

    def walkthrough(self):
        return ["N", "E", "GET KEY", "W", "U", "UNLOCK TRAPDOOR", "U", "RING BELL"]
