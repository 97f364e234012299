"""Unlock the lighthouse and light its beacon."""

MAP = {
    "Jetty": ("Waves slap at the pilings.", {"north": "Yard"}),
    "Yard": (
        "The tower rises over a patch of nettles.",
        {"south": "Jetty", "west": "Hut", "north": "Stairwell"},
    ),
    "Hut": ("The keeper left in a hurry.", {"east": "Yard"}),
    "Stairwell": ("Steps wind up into the gloom.", {"south": "Yard", "up": "Gallery"}),
    "Gallery": ("Glass surrounds you on every side.", {"down": "Stairwell"}),
}


class World:
    def reset(self, *, seed):
        self.room, self.door = "Jetty", "locked"
        self.loc = {
            "iron key": "Hut",
            "matchbox": ("Jetty", "Hut")[seed % 2],
            "beacon": "Gallery",
        }
        return "A ship is nearing the rocks. You must light the beacon!\n\n" + self.look(), {"max_score": 1}

    def look(self):
        desc, exits = MAP[self.room]
        desc += f" The oak door to the north is {self.door}." if self.room == "Yard" else ""
        things = "".join(
            f"\nThere is {'an' if t[0] == 'i' else 'a'} {t} here."
            for t, p in self.loc.items()
            if p == self.room
        )
        return f"{self.room}\n{desc}{things}\nExits: {', '.join(exits)}."

    def step(self, command):
        verb, _, noun = command.lower().strip().removeprefix("go ").replace(" the ", " ").partition(" ")
        thing = next((t for t, p in self.loc.items() if noun and t.endswith(noun) and p == self.room), None)
        way = next((d for d in MAP[self.room][1] if verb in (d, d[0])), None)
        held = [t for t, p in self.loc.items() if p == "me"]
        text = "You can't do that here."
        if (self.room, way) == ("Yard", "north") and self.door != "open":
            text = f"The oak door is {self.door}."
        elif way:
            self.room = MAP[self.room][1][way]
            text = self.look()
        elif verb in ("take", "get") and thing not in (None, "beacon"):
            self.loc[thing], text = "me", "Taken."
        elif verb == "unlock" and "door" in noun and (self.room, self.door) == ("Yard", "locked"):
            self.door, text = (
                ("closed", "Unlocked.") if "iron key" in held else ("locked", "You have no key.")
            )
        elif verb == "open" and "door" in noun and self.room == "Yard":
            self.door, text = ("locked", "It's locked.") if self.door == "locked" else ("open", "Opened.")
        elif verb == "light" and "beacon" in noun and self.room == "Gallery":
            if "matchbox" in held:
                return "The beacon blazes and the ship turns away.\n*** You have won ***", 1, True, False, {}
            text = "You have nothing to light it with."
        elif verb in ("i", "inventory"):
            text = "You are carrying:\n  " + "\n  ".join(held) if held else "You are empty-handed."
        return self.look() if verb in ("l", "look") else text, 0, False, False, {}

    def facts(self):
        out = {("player", "carries", t) if p == "me" else (t, "at", p.lower()) for t, p in self.loc.items()}
        out |= {("oak door", "is", s) for s in (self.door, self.door.replace("locked", "closed"))}
        return out | {("player", "at", self.room.lower()), ("oak door", "at", "yard")}

    def walkthrough(self):
        fetch = ["get matchbox", "n", "w", "get matchbox", "get key", "e"]
        return [*fetch, "unlock door", "open door", "n", "u", "light beacon"]
