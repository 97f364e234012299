"""Collect every egg the hens have laid around a 3x2 farm."""

import random

GRID = [["Orchard", "Hay Barn", "Paddock"], ["Farmyard", "Stable", "Duck Pond"]]
MOVES = {"north": (-1, 0), "south": (1, 0), "east": (0, 1), "west": (0, -1)}
EGGS = ["brown egg", "white egg", "speckled egg", "blue egg"]


class World:
    def reset(self, *, seed):
        rng = random.Random(seed)
        places = [p for row in GRID for p in row]
        self.where = {egg: rng.choice(places) for egg in EGGS}
        self.where["horseshoe"] = "Stable"
        self.r, self.c = 1, 0
        self.basket = []
        return "The hens got out again. Gather all 4 eggs.\n\n" + self._obs(), {"max_score": 4}

    @property
    def place(self):
        return GRID[self.r][self.c]

    def _exits(self):
        return [d for d, (dr, dc) in MOVES.items() if 0 <= self.r + dr < 2 and 0 <= self.c + dc < 3]

    def _here(self):
        return [t for t, p in self.where.items() if p == self.place]

    def _obs(self):
        lines = [f"[{self.place}]"]
        if self._here():
            lines.append("On the ground: " + ", ".join("a " + t for t in self._here()))
        lines.append("Paths: " + " ".join(d[0].upper() for d in self._exits()))
        return "\n".join(lines)

    def step(self, command):
        verb, _, noun = command.strip().lower().removeprefix("go ").partition(" ")
        way = next((d for d in MOVES if verb in (d, d[0])), None)
        reward = 0
        if way in self._exits():
            self.r += MOVES[way][0]
            self.c += MOVES[way][1]
            text = self._obs()
        elif way:
            text = "A fence is in the way."
        elif verb in ("get", "take", "collect", "gather"):
            hits = [t for t in self._here() if noun in (t, t.split()[-1])]
            text = "None of those here."
            if hits:
                del self.where[hits[0]]
                self.basket.append(hits[0])
                reward = int(hits[0] in EGGS)
                text = f"Got the {hits[0]}. ({sum(e in self.basket for e in EGGS)}/4 eggs)"
        elif verb in ("look", "l"):
            text = self._obs()
        elif verb in ("i", "inventory"):
            text = "Holding: " + (", ".join(self.basket) or "(empty)")
        else:
            text = "Eh?"
        done = all(e in self.basket for e in EGGS)
        return text + ("\nOmelettes all round!" if done else ""), reward, done, False, {}

    def facts(self):
        out = {(t, "at", p.lower()) for t, p in self.where.items()}
        return out | {("player", "at", self.place.lower())} | {("player", "carries", t) for t in self.basket}

    def walkthrough(self):
        plan = []
        for place, way in zip(GRID[1] + GRID[0][::-1], "eenwws", strict=True):
            plan += [f"get {e}" for e in EGGS if self.where.get(e) == place] + [way]
        while not plan[-1].startswith("get"):
            plan.pop()
        return plan
