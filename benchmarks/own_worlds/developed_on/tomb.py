"""A short Infocom pastiche: one key, one door, one idol."""

ROOMS = {
    "Camp": ("Your tent flaps in the hot wind. Worn steps lead down into the tomb.", {"down": "Antechamber"}),
    "Antechamber": (
        "Painted jackals line the walls. A passage runs east, steps lead up, and a stone door is north.",
        {"up": "Camp", "east": "Shrine", "north": "Burial Chamber"},
    ),
    "Shrine": ("A low altar stands in this cramped room. A passage leads west.", {"west": "Antechamber"}),
    "Burial Chamber": ("The air is very old. The way out is south.", {"south": "Antechamber"}),
}
DIRS = {k: d for d in ("north", "south", "east", "west", "up", "down") for k in (d, d[0])}


class World:
    def reset(self, *, seed):
        self.loc = {"bronze key": "altar", "jade idol": "Burial Chamber", "canteen": "player"}
        self.room, self.door = "Camp", "locked"
        intro = (
            "THE JACKAL'S TOMB\nAn interactive trifle\n\nYou have sworn to return to camp with the jade idol."
        )
        return f"{intro}\n\n{self.look()}", {"max_score": 25}

    def visible(self):
        return [t for t, p in self.loc.items() if p == self.room or (p, self.room) == ("altar", "Shrine")]

    def look(self):
        extra = [
            f"On the altar is a {t}." if self.loc[t] == "altar" else f"You can see a {t} here."
            for t in self.visible()
        ]
        return "\n".join([self.room, ROOMS[self.room][0], *extra])

    def go(self, way):
        dest = ROOMS[self.room][1].get(way)
        if dest == "Burial Chamber" and self.door != "open":
            return "The stone door is closed."
        self.room = dest or self.room
        return self.look() if dest else "You can't go that way."

    def work_door(self, verb, words):
        if self.room != "Antechamber" or "door" not in words:
            return f"That's not something you can {verb}."
        if verb == "open":
            self.door = "locked" if self.door == "locked" else "open"
            return "It seems to be locked." if self.door == "locked" else "The stone door grinds open."
        if "key" not in words or self.loc["bronze key"] != "player":
            return "You'll have to say what to unlock it with, and be holding it."
        self.door = "closed" if self.door == "locked" else self.door
        return "You unlock the stone door."

    def step(self, command):
        verb, *words = [w for w in command.lower().split() if w not in ("the", "go")] or [""]
        named = [t for t in self.visible() if set(words) & set(t.split())]
        text = "That's not a verb I recognise."
        if verb in DIRS:
            text = self.go(DIRS[verb])
        elif verb in ("take", "get", "pick"):
            self.loc.update(dict.fromkeys(named, "player"))
            text = "Taken." if named else "You can't take that."
        elif verb in ("open", "unlock"):
            text = self.work_door(verb, words)
        elif verb in ("look", "l"):
            text = self.look()
        elif verb in ("examine", "x"):
            text = "You see nothing special."
        elif verb in ("inventory", "i"):
            text = "You are carrying:" + "".join(f"\n  a {t}" for t, p in self.loc.items() if p == "player")
        won = self.room == "Camp" and self.loc["jade idol"] == "player"
        return text + "\n\n*** You have won ***" * won, 25 * won, won, False, {}

    def facts(self):
        f = {("player", "at", self.room.lower()), ("altar", "at", "shrine"), ("tent", "at", "camp")}
        f |= {("stone door", "is", s) for s in (self.door, self.door.replace("locked", "closed"))}
        for t, p in self.loc.items():
            f.add((p, "carries", t) if p == "player" else (t, "on" if p == "altar" else "at", p.lower()))
        return f

    def walkthrough(self):
        return ["d", "e", "take key", "w", "unlock door with key", "open door", "n", "take idol", "s", "u"]
