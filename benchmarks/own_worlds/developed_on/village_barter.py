"""A chain of swaps that ends with the ferryman being paid."""

import random

ROADS = {
    "square": {"north": "bakery", "east": "smithy", "west": "mill", "south": "landing"},
    "bakery": {"south": "square"},
    "smithy": {"west": "square"},
    "mill": {"east": "square"},
    "landing": {"north": "square"},
}
FOLK = {
    "bakery": ("baker", "flour sack", "loaf"),
    "smithy": ("smith", "loaf", "coin"),
    "landing": ("ferryman", "coin", ""),
}


class World:
    def reset(self, *, seed):
        self.place, self.pack = "square", ["whistle"]
        self.ground = {"flour sack": "mill", "horseshoe": random.Random(seed).choice(["square", "smithy"])}
        intro = "You must cross the river by dusk, but the ferryman wants paying and your purse is empty. "
        return intro + "Perhaps talk to the villagers.\n\n" + self.scene(), {"max_score": 3}

    def scene(self):
        text = f"You stand in the {self.place}."
        if self.place in FOLK:
            text += f" The {FOLK[self.place][0]} is here, hard at work."
        text += "".join(f" A {t} lies on the ground." for t, p in self.ground.items() if p == self.place)
        return text + " " + " ".join(f"The {r} lies to the {d}." for d, r in ROADS[self.place].items())

    def step(self, command):
        verb, _, rest = command.lower().strip().removeprefix("go ").partition(" ")
        found = [t for t, p in self.ground.items() if p == self.place and set(t.split()) & set(rest.split())]
        text, gain = "You are not sure how to go about that.", 0
        if verb in ROADS[self.place]:
            self.place = ROADS[self.place][verb]
            text = self.scene()
        elif verb in ROADS["square"]:
            text = "No road runs that way."
        elif verb in ("take", "get", "pick") and found:
            del self.ground[found[0]]
            self.pack.append(found[0])
            text = f"You stow the {found[0]} in your pack."
        elif verb in ("talk", "ask", "speak", "give"):
            text, gain = self.deal(verb, rest) if self.place in FOLK else ("There is nobody about.", 0)
        elif verb in ("inventory", "i", "look"):
            text = self.scene() if verb == "look" else "Your pack holds a " + " and a ".join(self.pack) + "."
        return text, gain, bool(gain) and self.place == "landing", False, {}

    def deal(self, verb, rest):
        who, wants, gives = FOLK[self.place]
        if verb != "give":
            return f'"Give me a {wants} and you shall have a {gives or "crossing"}," says the {who}.', 0
        if wants not in self.pack or wants.split()[0] not in rest:
            return f"The {who} does not seem interested.", 0
        self.pack.remove(wants)
        if not gives:
            return "The ferryman bites the coin and rows you across. The End.", 1
        self.pack.append(gives)
        return f"The {who} accepts the {wants} and hands you a {gives}.", 1

    def facts(self):
        f = {(t, "at", p) for t, p in self.ground.items()} | {(v[0], "at", p) for p, v in FOLK.items()}
        return f | {("player", "carries", t) for t in self.pack} | {("player", "at", self.place)}

    def walkthrough(self):
        s = "west,get flour,east,north,give flour to baker,south,east,give loaf to smith,west,south,give coin"
        return s.split(",")
