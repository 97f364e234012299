"""Read a combination from a memo and dial it on a safe."""

import random

PLAN = {
    "Lobby": {"north": "Back Office", "east": "Mail Room"},
    "Back Office": {"south": "Lobby"},
    "Mail Room": {"west": "Lobby"},
}


class World:
    def reset(self, *, seed):
        self.code = str(random.Random(seed).randint(100, 999))
        self.room, self.cracked, self.pocket = "Lobby", False, set()
        return (
            "Midnight. The client wants the ledger from Malone's safe, and you're here to take it.\n\n"
            + self.case(),
            {"max_score": 50},
        )

    def case(self):
        safe = (
            "The safe hangs open. Inside is a ledger."
            if self.cracked
            else "A locked safe squats in the corner. To try a combination, type DIAL and the number."
        )
        desk = "There's a bare desk." if self.pocket else "There's a desk. On the desk is a memo."
        body = {"Lobby": "Neon bleeds through the blinds.", "Back Office": safe, "Mail Room": desk}[self.room]
        return f"--- {self.room} ---\n{body}\n" + " ".join(
            f"The {r} is to the {d}." for d, r in PLAN[self.room].items()
        )

    def step(self, command):
        verb, *rest = command.lower().removeprefix("go ").split() or [""]
        line = "No dice, pal."
        if verb in PLAN[self.room]:
            self.room = PLAN[self.room][verb]
            line = self.case()
        elif (
            verb in ("read", "examine", "x") and "memo" in rest and (self.pocket or self.room == "Mail Room")
        ):
            line = f'The memo says: "New combination is {self.code}. Burn this."'
        elif verb in ("take", "get") and "memo" in rest and self.room == "Mail Room" and not self.pocket:
            self.pocket, line = {"memo"}, "You slip the memo into your coat."
        elif verb == "dial" and self.room == "Back Office":
            self.cracked |= self.code in rest
            line = (
                "Click. The safe swings open. Inside is a ledger."
                if self.cracked
                else "Wrong number. It stays locked."
            )
        elif verb in ("take", "get") and "ledger" in rest and self.cracked and self.room == "Back Office":
            self.pocket.add("ledger")
            return "You've got the ledger. Case closed.", 50, True, False, {}
        elif verb in ("i", "inventory"):
            line = "You pat your coat and find " + ("a memo." if self.pocket else "nothing.")
        elif verb in ("l", "look"):
            line = self.case()
        return line, 0, False, False, {}

    def facts(self):
        f = {("player", "at", self.room.lower()), ("safe", "at", "back office"), ("desk", "at", "mail room")}
        f |= {("safe", "is", s) for s in (["open"] if self.cracked else ["closed", "locked"])}
        homes = [("memo", "on", "desk"), ("ledger", "in", "safe")]
        return f | {("player", "carries", h[0]) if h[0] in self.pocket else h for h in homes}

    def walkthrough(self):
        return ["east", "read memo", "west", "north", f"dial {self.code}", "take ledger"]
