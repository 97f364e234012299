"""Embassy records task with XML-tagged observations."""

import random

LINKS = {
    "reception": ["mail room", "registry"],
    "mail room": ["reception"],
    "registry": ["reception", "copy room"],
    "copy room": ["registry"],
}
VERBS = "goto ROOM; open THING; unlock THING; take THING; shred THING; look"


class World:
    def reset(self, *, seed):
        self.room, self.cabinet = "reception", "locked"
        self.key_room = random.Random(seed).choice(["mail room", "copy room"])
        self.where = {"steel key": self.key_room, "red file": "filing cabinet", "blue file": "filing cabinet"}
        self.fixed = {"filing cabinet": "registry", "shredder": "mail room", "sofa": "reception"}
        task = f"<task>Destroy the red file in the shredder.</task>\n<commands>{VERBS}</commands>\n"
        return task + self._render(), {"max_score": 1}

    def _reachable(self):
        spots = [self.room] + ["filing cabinet"] * (self.room == "registry" and self.cabinet == "open")
        return [t for t, p in self.where.items() if p in spots]

    def _render(self):
        names = [t for t, p in self.fixed.items() if p == self.room] + self._reachable()
        shown = [f"{t} ({self.cabinet})" if t == "filing cabinet" else t for t in names]
        held = [t for t, p in self.where.items() if p == "player"]
        tags = {"location": [self.room], "objects": shown, "exits": LINKS[self.room], "inventory": held}
        return "\n".join(f"<{k}>{', '.join(v)}</{k}>" for k, v in tags.items())

    def _apply(self, verb, arg):
        if verb == "goto" and arg in LINKS[self.room]:
            self.room = arg
            return f"Moved to {arg}."
        if verb == "take" and arg in self._reachable():
            self.where[arg] = "player"
            return f"Picked up {arg}."
        if verb in ("open", "unlock") and arg.startswith("filing cabinet") and self.room == "registry":
            if self.cabinet == "locked" and (verb == "open" or self.where["steel key"] != "player"):
                return "The filing cabinet is locked. Unlock it with a key."
            self.cabinet = "closed" if self.cabinet == "locked" else "open"
            return f"The filing cabinet is unlocked and {self.cabinet}."
        if (
            verb == "shred"
            and arg == "red file"
            and self.where.get(arg) == "player"
            and self.room == "mail room"
        ):
            del self.where[arg]
            return "File destroyed. Task accomplished."
        return "Done." if verb == "look" else f"Cannot do that now. Commands: {VERBS}"

    def step(self, command):
        verb, _, arg = command.strip().lower().partition(" ")
        result = self._apply(verb, arg)
        done = "red file" not in self.where
        return f"<result>{result}</result>\n{self._render()}", float(done), done, False, {}

    def facts(self):
        out = {("player", "at", self.room), ("filing cabinet", "is", self.cabinet)}
        out.add(("filing cabinet", "is", "open" if self.cabinet == "open" else "closed"))
        for t, p in (self.fixed | self.where).items():
            out.add(("player", "carries", t) if p == "player" else (t, "at" if p in LINKS else "in", p))
        return out

    def walkthrough(self):
        route = ["goto mail room", "take steel key", "goto reception", "goto registry"]
        if self.key_room == "copy room":
            route = ["goto registry", "goto copy room", "take steel key", "goto registry"]
        route += ["unlock filing cabinet", "open filing cabinet", "take red file", "goto reception"]
        return [*route, "goto mail room", "shred red file"]
