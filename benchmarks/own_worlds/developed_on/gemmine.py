"""lil emoji mining game, ported from my chat bot."""

import random

MAP = {
    "camp": {"down": "shaft"},
    "shaft": {"up": "camp", "east": "wet tunnel", "west": "tool shed"},
    "tool shed": {"east": "shaft"},
    "wet tunnel": {"west": "shaft", "down": "deep seam"},
    "deep seam": {"up": "wet tunnel"},
}
ICON = {"pickaxe": "⛏️", "boulder": "🪨", "ruby": "💎", "helmet": "🪖"}


class World:
    def reset(self, *, seed):
        self.at, self.bag = "camp", []
        self.stuff = {
            "pickaxe": random.Random(seed).choice(["tool shed", "shaft"]),
            "boulder": "deep seam",
            "helmet": "camp",
        }
        return "🎯 Break the boulder, grab the ruby and bring it back to camp! (type help)\n" + self.card(), {
            "max_score": 100
        }

    def card(self):
        here = "  ".join(f"{ICON[k]} {k}" for k, v in self.stuff.items() if v == self.at)
        top = f"📍 {self.at.title()}\n👀 {here or 'nothing'}"
        return f"{top}\n🚪 {' | '.join(MAP[self.at])}\n🎒 {', '.join(self.bag) or 'empty'}"

    def step(self, command):
        verb, _, x = command.lower().strip().partition(" ")
        out = "🤔 huh? try help"
        if verb in MAP[self.at] or (verb == "go" and x in MAP[self.at]):
            self.at = MAP[self.at][verb if verb != "go" else x]
            out = self.card()
        elif verb in ("grab", "take") and x != "boulder" and self.stuff.get(x) == self.at:
            del self.stuff[x]
            self.bag.append(x)
            out = f"✅ +1 {x}"
        elif verb in ("break", "mine") and x.startswith("boulder") and self.stuff.get("boulder") == self.at:
            out = "❌ you need a pickaxe"
            if "pickaxe" in self.bag:
                self.stuff["ruby"] = self.stuff.pop("boulder")
                out = "💥 CRACK! a ruby falls out\n" + self.card()
        elif verb in ("go", "grab", "take", "break", "mine"):
            out = "❌ nope"
        elif verb in ("look", "bag"):
            out = self.card()
        elif verb == "help":
            out = "💡 go <way> · grab <thing> · break <thing> · look · bag"
        if self.at == "camp" and "ruby" in self.bag:
            return out + "\n🎉 GG, you're rich!", 100, True, False, {}
        return out, 0, False, False, {}

    def facts(self):
        return {
            ("player", "at", self.at),
            *((k, "at", v) for k, v in self.stuff.items()),
            *(("player", "carries", k) for k in self.bag),
        }

    def walkthrough(self):
        gear = ["down", "grab pickaxe", "west", "grab pickaxe", "east"]
        return [*gear, "east", "down", "break boulder", "grab ruby", "up", "west", "up"]
