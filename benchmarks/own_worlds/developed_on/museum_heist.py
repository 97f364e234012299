"""Memory probe: read a code in one room and use it in another."""

import random
import re

PLAN = {
    "Atrium": {"north": "Long Gallery", "west": "Guard Room"},
    "Guard Room": {"east": "Atrium"},
    "Long Gallery": {"south": "Atrium", "east": "Vault"},
    "Vault": {"west": "Long Gallery"},
}


class World:
    def reset(self, *, seed):
        self.code = str(random.Random(seed).randint(1000, 9999))
        self.room, self.opened = "Atrium", False
        self.where = {"memo": "Guard Room", "bust": "Long Gallery", "safe": "Vault", "diamond": "safe"}
        intro = "Midnight at the museum. You came for one thing: the diamond.\n\n"
        return intro + self.view(), {"max_score": 100}

    def view(self):
        items = [t for t in self.where if self.where[t] == self.room]
        text = f"=== {self.room} ===\n" + (f"You notice: {', '.join(items)}\n" if items else "")
        if self.room == "Vault":
            text += (
                "Inside the open safe is a diamond.\n"
                if self.opened
                else "The safe is locked. It has a keypad.\n"
            )
        return text + "Exits: " + ", ".join(f"{d} ({r})" for d, r in PLAN[self.room].items())

    def step(self, command):
        c = re.sub(r"\bthe ", "", command.lower().strip())
        text = f"Unknown command: '{c}'. Try 'help'."
        if m := re.fullmatch(r"(?:go )?(north|south|east|west)", c):
            old, self.room = self.room, PLAN[self.room].get(m[1], self.room)
            text = self.view() if old != self.room else "No exit in that direction."
        elif m := re.fullmatch(r"(take|read|examine|open) (.+)", c):
            if m.groups() == ("take", "diamond") and self.opened and self.room == "Vault":
                self.where["diamond"] = "you"
                return "You slip the diamond into your coat. A perfect job. [+100]", 100, True, False, {}
            text = self.handle(*m.groups())
        elif m := re.fullmatch(r"(?:enter|type) (?:code )?(\d+)", c):
            ok = self.room == "Vault" and m[1] == self.code
            self.opened |= ok
            text = "Beep. The safe swings open, revealing a diamond." if ok else "That gets you nowhere."
        elif c in ("look", "inventory"):
            text = (
                self.view()
                if c == "look"
                else f"Pockets: {'memo' if self.where['memo'] == 'you' else '(empty)'}"
            )
        elif c == "help":
            text = "Commands: go DIR, take ITEM, read ITEM, examine ITEM, enter NUMBER, look, inventory"
        return text, 0, False, False, {}

    def handle(self, verb, t):
        if self.where.get(t) not in (self.room, "you"):
            return f"You see no {t} here."
        if (verb, t) == ("take", "memo"):
            self.where[t] = "you"
            return "You pocket the memo."
        if t == "memo":
            return f'It reads: "New safe code is {self.code}. Do NOT write this down."'
        return "The keypad says ENTER 4 DIGITS." if t == "safe" else "Solid marble, and bolted down."

    def facts(self):
        f = {(t, "at" if p in PLAN else "in", p.lower()) for t, p in self.where.items() if p != "you"}
        f |= {("player", "carries", t) for t in self.where if self.where[t] == "you"}
        f |= {("safe", "is", s) for s in (["open"] if self.opened else ["closed", "locked"])}
        return f | {("player", "at", self.room.lower())}

    def walkthrough(self):
        return ["west", "read memo", "east", "north", "east", "enter " + self.code, "take diamond"]
