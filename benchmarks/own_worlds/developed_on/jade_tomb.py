"""A small homage to Infocom: rob the tomb and get out."""

import random

ROOMS = {
    "camp": ("Your tent flaps in the wind. Worn steps lead down into the sand.", {"down": "hall"}),
    "hall": ("Passages run east and west; steps lead up.", {"up": "camp", "east": "crypt", "west": "shrine"}),
    "shrine": ("Painted jackals stare from the walls. The way out is east.", {"east": "hall"}),
    "crypt": ("The air is very still. A passage returns west.", {"west": "hall"}),
}
DIRS = {d[0]: d for d in ("north", "south", "east", "west", "up", "down")}


class World:
    def reset(self, *, seed):
        self.room, self.lid = "camp", "locked"
        self.loc = {"bronze key": "shrine", "jade idol": "coffer", "coffer": "crypt"}
        self.loc["clay pot"] = random.Random(seed).choice(list(ROOMS))
        intro = "THE JADE TOMB\nRelease 1\n\nFind the jade idol and bring it back to camp.\n\n"
        return intro + self.look(), {"max_score": 10}

    def look(self):
        lines = [f"There is a {t} here." for t, p in self.loc.items() if p == self.room]
        if self.room == "crypt" and self.lid == "open" and self.loc["jade idol"] == "coffer":
            lines.append("The coffer contains:\n  A jade idol")
        return "\n".join([self.room.title(), ROOMS[self.room][0], *lines])

    def step(self, command):
        verb, *rest = command.lower().removeprefix("go ").split() or ["..."]
        verb, text = DIRS.get(verb, verb), f'I don\'t know the word "{verb}".'
        if verb in DIRS.values():
            old, self.room = self.room, ROOMS[self.room][1].get(verb, self.room)
            text = self.look() if old != self.room else "You can't go that way."
        elif verb in ("take", "get", "drop", "open", "unlock"):
            scope = ["me", self.room, "coffer" if self.room == "crypt" and self.lid == "open" else ""]
            found = [t for w in rest for t in self.loc if w in t.split() and self.loc[t] in scope]
            text = self.apply(verb, found[0]) if found else "You can't see any such thing."
        elif verb in ("i", "inventory"):
            held = "".join(f"\n  A {t}" for t in self.loc if self.loc[t] == "me")
            text = "You are carrying:" + held if held else "You are empty-handed."
        elif verb in ("l", "look"):
            text = self.look()
        won = self.room == "camp" and self.loc["jade idol"] == "me"
        return text + "\n\n*** You have won ***" * won, 10 * won, won, False, {}

    def apply(self, verb, t):
        if t != "coffer" and verb in ("take", "get", "drop"):
            self.loc[t] = self.room if verb == "drop" else "me"
            return "Dropped." if verb == "drop" else "Taken."
        if (verb, t, self.lid, self.loc["bronze key"]) == ("unlock", "coffer", "locked", "me"):
            self.lid = "closed"
            return "The bronze key turns with a click."
        if (verb, t, self.lid) == ("open", "coffer", "closed"):
            self.lid = "open"
            return "Opening the coffer reveals a jade idol."
        return f"The coffer is {self.lid}, and won't budge." if t == "coffer" else "A valiant attempt."

    def facts(self):
        f = {(t, "in" if p == "coffer" else "at", p) for t, p in self.loc.items() if p != "me"}
        f |= {("player", "carries", t) for t in self.loc if self.loc[t] == "me"}
        f |= {("coffer", "is", self.lid), ("coffer", "is", "open" if self.lid == "open" else "closed")}
        return f | {("player", "at", self.room)}

    def walkthrough(self):
        return ["d", "w", "take key", "e", "e", "unlock coffer", "open coffer", "take idol", "w", "u"]
