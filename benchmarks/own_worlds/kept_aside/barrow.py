"""A little Zork homage: light a lantern, rob a barrow, get back out."""

ROOMS = {
    "Moor": "Wind combs the heather. A shepherd's hut stands to the west, and a barrow gapes to the north.",
    "Hut": "A low, smoky room, long abandoned. The only way out is east.",
    "Barrow Mouth": "Mossy stones lean overhead. Steps go down into the earth; daylight lies south.",
    "Gallery": "Spirals are carved on every wall. A crawlway runs east, and steps lead up.",
    "Tomb": "Here the old king was laid to rest. The crawlway goes back west.",
}
EXITS = {
    "Moor": {"w": "Hut", "n": "Barrow Mouth"},
    "Hut": {"e": "Moor"},
    "Barrow Mouth": {"s": "Moor", "d": "Gallery"},
    "Gallery": {"u": "Barrow Mouth", "e": "Tomb"},
    "Tomb": {"w": "Gallery"},
}
DIRS = {k: d[0] for d in ("north", "south", "east", "west", "up", "down") for k in (d, d[0])}


class World:
    def reset(self, *, seed):
        self.here, self.lit = "Moor", False
        self.obj = {"tin lantern": "Hut", "jawbone": "Gallery", "golden torc": "Tomb"}
        intro = "THE BARROW\nThey say a golden torc lies under the hill. Bring it back to the moor.\n\n"
        return intro + self.look(), {"max_score": 50}

    def dark(self):
        glow = self.lit and self.obj["tin lantern"] in (self.here, None)
        return self.here in ("Gallery", "Tomb") and not glow

    def look(self):
        if self.dark():
            return "It is pitch dark. You can't see a thing."
        lying = [f"A {o} lies here." for o, p in self.obj.items() if p == self.here]
        return "\n".join([self.here, ROOMS[self.here], *lying])

    def handle(self, verb, words):
        scope = [o for o, p in self.obj.items() if p is None or (p == self.here and not self.dark())]
        o = next((o for o in scope if set(o.split()) & set(words)), None)
        if o is None:
            return "You can't see any such thing." if words else f"What do you want to {verb}?"
        if verb in ("take", "get"):
            had, self.obj[o] = self.obj[o] is None, None
            return "You already have that." if had else "Taken."
        if verb == "drop":
            self.obj[o] = self.here
            return "Dropped."
        if verb in ("x", "examine"):
            unlit = o == "tin lantern" and not self.lit
            return "It is unlit, but full of oil." if unlit else f"You see nothing special about the {o}."
        if o != "tin lantern":
            return "You can't light that."
        was_dark, self.lit = self.dark(), True
        return "The tin lantern is now lit." + ("\n\n" + self.look() if was_dark else "")

    def step(self, command):
        verb, *rest = command.lower().replace("turn on", "light").removeprefix("go ").split() or ["look"]
        if DIRS.get(verb) in EXITS[self.here]:
            self.here = EXITS[self.here][DIRS[verb]]
            text = self.look()
        elif verb in DIRS:
            text = "You can't go that way."
        elif verb in ("l", "look"):
            text = self.look()
        elif verb in ("i", "inventory"):
            held = "".join(f"\n  A {o}" for o, p in self.obj.items() if p is None)
            text = "You are carrying:" + held if held else "You are empty-handed."
        elif verb in ("take", "get", "drop", "x", "examine", "light"):
            text = self.handle(verb, rest)
        else:
            text = f'I don\'t know the word "{verb}".'
        if self.here == "Moor" and self.obj["golden torc"] is None:
            return text + "\n\n*** You have won ***", 50, True, False, {}
        return text, 0, False, False, {}

    def facts(self):
        out = {(o, "at", p.lower()) if p else ("player", "carries", o) for o, p in self.obj.items()}
        return out | {("player", "at", self.here.lower())}

    def walkthrough(self):
        return ["w", "take lantern", "light lantern", "e", "n", "d", "e", "take torc", "w", "u", "s"]
