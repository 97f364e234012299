"""Light a lantern to find a canary in a dark mine."""

CAVES = {
    "Pithead": ("Rusty rails end at a black shaft.", {"west": "Lamp Room", "down": "Main Drift"}),
    "Lamp Room": ("Rows of bare hooks line the walls.", {"east": "Pithead"}),
    "Main Drift": ("Timber props groan overhead.", {"up": "Pithead", "east": "Sump"}),
    "Sump": ("Water drips into a pool.", {"west": "Main Drift"}),
}


class World:
    def reset(self, *, seed):
        self.loc, self.lit = "Pithead", False
        self.obj = {"lantern": "Lamp Room", "helmet": ("Pithead", "Sump")[seed % 2], "canary": "Sump"}
        return "Fetch the lost canary up to the Pithead.\n\n" + self.look(), {"max_score": 25}

    def look(self):
        desc, exits = CAVES[self.loc]
        here = ", ".join(f"a {o}" for o, p in self.obj.items() if p == self.loc)
        return (
            f"**{self.loc}**\n{desc}"
            + (f"\nYou spot {here}." if here else "")
            + f"\nPassages: {', '.join(exits)}"
        )

    def do_go(self, way):
        if way not in CAVES[self.loc][1]:
            return "There's no passage that way."
        if way == "down" and not (self.lit and self.obj["lantern"] == "inv"):
            return "It is pitch dark down there. You won't go without a lit lantern."
        self.loc = CAVES[self.loc][1][way]
        return self.look()

    def do_take(self, noun):
        if self.obj.get(noun) != self.loc:
            return "I see no such thing here."
        self.obj[noun] = "inv"
        return f"OK, you now have the {noun}."

    def do_light(self, noun):
        if noun != "lantern" or self.obj[noun] != "inv":
            return "You aren't holding anything like that to light."
        self.lit = True
        return "The lantern is now burning brightly."

    def do_inventory(self, _):
        return f"Your kit: {', '.join(o for o, p in self.obj.items() if p == 'inv') or 'nothing'}"

    def step(self, command):
        w = command.lower().split() or [""]
        table = dict.fromkeys(["north", "south", "east", "west", "up", "down", "go"], self.do_go)
        table |= {
            "take": self.do_take,
            "get": self.do_take,
            "light": self.do_light,
            "inventory": self.do_inventory,
        }
        text = self.look() if w == ["look"] else table.get(w[0], lambda _: "Huh?")(w[-1])
        if self.loc == "Pithead" and self.obj["canary"] == "inv":
            return text + "\nThe canary sings in the daylight. You win.", 25, True, False, {}
        return text, 0, False, False, {}

    def facts(self):
        things = {
            ("player", "carries", o) if p == "inv" else (o, "at", p.lower()) for o, p in self.obj.items()
        }
        return things | {("player", "at", self.loc.lower())}

    def walkthrough(self):
        return ["west", "take lantern", "light lantern", "east", "down", "east", "take canary", "west", "up"]
