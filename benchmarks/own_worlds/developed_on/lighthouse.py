"""Carry the oil up the lighthouse and get the beacon burning."""

import random

ROOMS = {
    "Jetty": ("Waves slap at the planks. A path climbs north.", {"north": "Yard"}),
    "Yard": (
        "Gulls wheel overhead. The tower is to the north, a shed lies east, and the jetty is back south.",
        {"north": "Tower Base", "east": "Shed", "south": "Jetty"},
    ),
    "Shed": ("It smells of tar in here. The only way out is west.", {"west": "Yard"}),
    "Tower Base": ("Iron stairs wind up. The yard is south.", {"up": "Lamp Room", "south": "Yard"}),
    "Lamp Room": ("A great beacon fills the room. Stairs lead down.", {"down": "Tower Base"}),
}


class World:
    def reset(self, *, seed):
        spot = random.Random(seed).choice(["Jetty", "Yard", "Tower Base"])
        self.where = {"oil can": "Shed", "matchbox": spot, "rope": "Jetty"}
        self.room = "Jetty"
        intro = (
            "A ship is due and the light is out. Find the oil can and the matchbox, then light the beacon."
        )
        return intro + "\n\n" + self.look(), {"max_score": 1}

    def look(self):
        here = [f" There is {'an' if t[0] == 'o' else 'a'} {t} here." for t in self.things(self.room)]
        return f"{self.room}\n{ROOMS[self.room][0]}" + "".join(here)

    def things(self, place):
        return [t for t, p in self.where.items() if p == place]

    def step(self, command):
        verb, _, rest = command.lower().strip().partition(" ")
        text = "I don't understand that."
        if verb == "go":
            text = "You can't go that way."
            if rest in ROOMS[self.room][1]:
                self.room = ROOMS[self.room][1][rest]
                text = self.look()
        elif verb == "look":
            text = self.look()
        elif verb in ("inventory", "i"):
            text = "You are carrying: " + (", ".join(self.things("me")) or "nothing") + "."
        elif verb == "take":
            text = "You don't see that here."
            if rest in self.things(self.room):
                self.where[rest] = "me"
                text = f"You take the {rest}."
        elif verb == "light" and rest == "beacon":
            if self.room != "Lamp Room":
                text = "You don't see that here."
            elif self.where["oil can"] == self.where["matchbox"] == "me":
                return "The beacon roars to life. The ship is saved!", 1, True, False, {}
            else:
                text = "You need both oil and matches for that."
        return text, 0, False, False, {}

    def facts(self):
        out = {("player", "at", self.room.lower()), ("beacon", "at", "lamp room")}
        for t, p in self.where.items():
            out.add(("player", "carries", t) if p == "me" else (t, "at", p.lower()))
        return out

    def walkthrough(self):
        grab = "take matchbox"
        shed = ["go east", "take oil can", "go west"]
        return [grab, "go north", grab, *shed, "go north", grab, "go up", "light beacon"]
