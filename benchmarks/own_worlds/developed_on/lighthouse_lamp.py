"""Get the lighthouse burning before the ferry comes in."""

import random

ROOMS = {
    "jetty": ("Waves slap at the planks. A path leads north.", {"north": "cottage"}),
    "cottage": ("The keeper's home. Doorways lead south and east.", {"south": "jetty", "east": "tower base"}),
    "tower base": ("Iron steps wind up; the cottage is west.", {"west": "cottage", "up": "gallery"}),
    "gallery": ("Glass on every side. The only way is down.", {"down": "tower base"}),
}


class World:
    def reset(self, *, seed):
        self.room, self.full = "jetty", False
        self.at = {"oil can": random.Random(seed).choice(["jetty", "cottage"]), "matchbox": "tower base"}
        self.at.update({"rope": "jetty", "lamp": "gallery"})
        intro = "The ferry is due and the tower is dark. Fill the lamp with oil and light it.\n\n"
        return intro + self.look(), {"max_score": 1}

    def look(self):
        things = "".join(f"\nThe {t} is here." for t in self.at if self.at[t] == self.room)
        return f"{self.room.title()}\n{ROOMS[self.room][0]}{things}"

    def step(self, command):
        words = [w for w in command.lower().split() if w not in ("the", "go")] or [""]
        verb, noun = words[0], " ".join(words[1:])
        if verb == "light" and "lamp" in noun and self.room == "gallery":
            if self.full and self.at["matchbox"] == "me":
                return "The beam sweeps out over the water. You have won!", 1, True, False, {}
            return (
                "You have nothing to light it with." if self.full else "The wick is dry.",
                0,
                False,
                False,
                {},
            )
        return self.act(verb, noun), 0, False, False, {}

    def act(self, verb, noun):
        thing = next((t for t in self.at if noun in (t, *t.split())), None)
        if verb in ("north", "south", "east", "west", "up", "down"):
            old, self.room = self.room, ROOMS[self.room][1].get(verb, self.room)
            return "You can't go that way." if old == self.room else self.look()
        if verb in ("take", "get") and self.at.get(thing) == self.room:
            if thing == "lamp":
                return "It weighs half a ton."
            self.at[thing] = "me"
            return "Taken."
        if verb == "fill" and "lamp" in noun and self.room == "gallery":
            self.full = self.at["oil can"] == "me"
            return "Oil gurgles into the lamp." if self.full else "You have no oil."
        if verb in ("i", "inventory"):
            return "You are carrying: " + (", ".join(t for t in self.at if self.at[t] == "me") or "nothing")
        if verb in ("take", "get", "fill", "light"):
            return "You can't do that here."
        return self.look() if verb in ("l", "look") else "I don't know that verb."

    def facts(self):
        out = {("player", "carries", t) if p == "me" else (t, "at", p) for t, p in self.at.items()}
        return out | {("player", "at", self.room)}

    def walkthrough(self):
        return ["take oil", "north", "take oil", "east", "take matchbox", "up", "fill lamp", "light lamp"]
