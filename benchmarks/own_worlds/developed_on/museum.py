"""After-hours museum errand: a key, a locked case and a waiting curator."""

import random

ROOMS = {
    "foyer": ("The curator paces under the dome. An arch leads north.", {"north": "gallery"}),
    "gallery": ("Doors open east and south between the portraits.", {"south": "foyer", "east": "tomb room"}),
    "tomb room": ("A display case stands under a spotlight. The only way out is west.", {"west": "gallery"}),
}


class World:
    def reset(self, *, seed):
        self.room, self.case = "foyer", "locked"
        self.loc = {"small key": random.Random(seed).choice(["foyer", "gallery"]), "jade scarab": "case"}
        intro = "The curator needs the jade scarab for tonight's lecture. Find it and give it to her."
        return f"{intro}\n\n{self.look()}", {"max_score": 1}

    def visible(self):
        inside = self.room == "tomb room" and self.case == "open"
        return [t for t, p in self.loc.items() if p == self.room or (inside and p == "case")]

    def look(self):
        spot = {"case": "in the case", self.room: "on the floor"}
        bits = [f"A {t} lies {spot[self.loc[t]]}." for t in self.visible()]
        if self.room == "tomb room":
            bits.append(f"The display case is {self.case}.")
        return self.room.title() + "\n" + " ".join([ROOMS[self.room][0], *bits])

    def work_case(self, verb):
        if verb == "unlock" and self.case == "locked" and self.loc["small key"] == "me":
            self.case = "closed"
            return "The small key turns with a click."
        if verb == "open" and self.case == "closed":
            self.case = "open"
            return "You open the display case, revealing a jade scarab."
        return "It is locked. You must unlock it first." if self.case == "locked" else f"It is {self.case}."

    def step(self, command):
        verb, *rest = command.lower().strip().removeprefix("go ").split() or [""]
        text = "That's not a verb I recognise."
        if verb in ("north", "south", "east", "west"):
            dest = ROOMS[self.room][1].get(verb)
            self.room = dest or self.room
            text = self.look() if dest else "You can't go that way."
        elif verb in ("look", "l", "examine"):
            text = self.look()
        elif verb in ("inventory", "i"):
            held = " and ".join("a " + t for t, p in self.loc.items() if p == "me")
            text = f"You are carrying {held or 'nothing'}."
        elif verb in ("take", "get"):
            thing = next((t for t in self.visible() if t.split()[-1] in rest), None)
            text = "Taken." if thing else "You see no such thing to take."
            self.loc.update({thing: "me"} if thing else {})
        elif verb in ("open", "unlock"):
            text = self.work_case(verb) if "case" in rest and self.room == "tomb room" else "You can't."
        elif verb == "give":
            if "scarab" in rest and self.loc["jade scarab"] == "me" and self.room == "foyer":
                del self.loc["jade scarab"]
                return "The curator beams. *** You have won ***", 1, True, False, {}
            text = "Nobody here wants that."
        return text, 0, False, False, {}

    def facts(self):
        out = {("player", "at", self.room), ("curator", "at", "foyer"), ("display case", "at", "tomb room")}
        out |= {("display case", "is", s) for s in (self.case, self.case.replace("locked", "closed"))}
        for t, p in self.loc.items():
            out.add({"me": ("player", "carries", t), "case": (t, "in", "display case")}.get(p, (t, "at", p)))
        return out

    def walkthrough(self):
        there = ["take key", "north", "take key", "east", "unlock case", "open case", "take scarab"]
        return [*there, "west", "south", "give scarab"]
