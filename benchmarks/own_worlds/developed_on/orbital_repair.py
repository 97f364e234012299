"""Suit up, open the hatch and reset an antenna on a space station."""

DECK = {
    "HUB": {"port": "STORES", "aft": "AIRLOCK"},
    "STORES": {"starboard": "HUB"},
    "AIRLOCK": {"fore": "HUB", "out": "HULL"},
    "HULL": {"in": "AIRLOCK"},
}
FIXED = {"locker": "STORES", "green button": "AIRLOCK", "hatch": "AIRLOCK", "antenna": "HULL"}


class World:
    def reset(self, *, seed):
        self.module, self.suit = "HUB", "stowed"
        self.state = {"locker": "closed", "hatch": "closed"}
        brief = f"MISSION {100 + seed}: Go out on the hull and realign the antenna."
        brief += "\nVERBS: go, open, take, wear, press, realign, look, inventory\n"
        return brief + self.scan(), {"max_score": 100}

    def scan(self):
        seen = [
            f"{t} ({self.state[t]})" if t in self.state else t for t, m in FIXED.items() if m == self.module
        ]
        if (self.module, self.state["locker"], self.suit) == ("STORES", "open", "stowed"):
            seen.append("spacesuit (in locker)")
        routes = ", ".join(DECK[self.module])
        note = "\nWARNING: The green button opens the hatch. Fatal unless you wear a spacesuit."
        return f"MODULE: {self.module}\nVISIBLE: {'; '.join(seen) or '-'}\nROUTES: {routes}" + note * (
            self.module == "AIRLOCK"
        )

    def step(self, command):
        words = command.lower().split() or [""]
        verb, noun = words[0], words[-1].replace("spacesuit", "suit")
        act, msg = (verb, noun, self.module), "ERROR: command invalid in this context."
        if noun in DECK[self.module] and verb in ("go", noun):
            blocked = noun == "out" and self.state["hatch"] == "closed"
            self.module = self.module if blocked else DECK[self.module][noun]
            msg = "DENIED: hatch is closed." if blocked else self.scan()
        elif act == ("open", "locker", "STORES"):
            self.state["locker"] = "open"
            msg = "OK: locker open.\n" + self.scan()
        elif act == ("take", "suit", "STORES") and (self.state["locker"], self.suit) == ("open", "stowed"):
            self.suit, msg = "held", "OK: spacesuit acquired."
        elif act[:2] == ("wear", "suit") and self.suit == "held":
            self.suit, msg = "worn", "OK: spacesuit on. Seals nominal."
        elif act == ("press", "button", "AIRLOCK"):
            self.state["hatch"], msg = "open", "OK: air vented. The hatch is open."
            if self.suit != "worn":
                return "DECOMPRESSION. CREW LOST.", -100, True, False, {}
        elif act == ("realign", "antenna", "HULL"):
            return "SIGNAL RESTORED. MISSION SUCCESS.", 100, True, False, {}
        elif verb == "inventory":
            msg = "EQUIPMENT: " + {"stowed": "-", "held": "spacesuit", "worn": "spacesuit (worn)"}[self.suit]
        return self.scan() if verb == "look" else msg, 0, False, False, {}

    def facts(self):
        f = {(t, "at", m.lower()) for t, m in FIXED.items()} | {(t, "is", s) for t, s in self.state.items()}
        f.add(("spacesuit", "in", "locker") if self.suit == "stowed" else ("player", "carries", "spacesuit"))
        return f | {("player", "at", self.module.lower())}

    def walkthrough(self):
        suit_up = ["go port", "open locker", "take spacesuit", "wear spacesuit"]
        return [*suit_up, "go starboard", "go aft", "press green button", "go out", "realign antenna"]
