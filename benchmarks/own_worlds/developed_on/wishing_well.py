"""Tie a rope to a post and climb down a well for a crown."""

import re

EXITS = {
    "green": {"east": "stable"},
    "stable": {"west": "green", "up": "hayloft"},
    "hayloft": {"down": "stable"},
    "well bottom": {"up": "green"},
}
PROSE = {
    "green": "A well gapes here. Going down it is certain death unless you first tie a rope to the post.",
    "stable": "It smells of horses.",
    "hayloft": "Chaff floats in the sunlight.",
    "well bottom": "You stand ankle-deep in cold water.",
}


class World:
    def reset(self, *, seed):
        self.here, self.tied, self.bag = "green", False, []
        self.ground = {"post": "green", "rope": ["stable", "hayloft"][seed % 2], "crown": "well bottom"}
        return "Your quest: get the king's crown from the well.\n" + self.tell(), {"max_score": 2}

    def tell(self):
        prose = (
            "A rope hangs from the post, down into the well."
            if self.tied and self.here == "green"
            else PROSE[self.here]
        )
        stuff = "".join(f" A {t} is here." for t, p in self.ground.items() if p == self.here)
        ways = [*EXITS[self.here], *["down"] * (self.here == "green")]
        return f"<The {self.here.title()}>\n{prose}{stuff}\n(exits: {' '.join(ways)})"

    def step(self, command):
        c = re.sub(r"\b(the|go|climb) ", "", command.lower()).strip()
        score, over, text = 0, False, "I beg your pardon?"
        if c == "down" and self.here == "green" and not self.tied:
            over, text = True, "You plunge sixty feet. That is the end of you."
        elif c in EXITS[self.here] or (c, self.here) == ("down", "green"):
            self.here = EXITS[self.here].get(c, "well bottom")
            text = self.tell()
        elif m := re.fullmatch(r"(?:take|get|grab) (.+)", c):
            text = "Alas, you cannot take that."
            if self.ground.get(m[1]) == self.here and m[1] != "post" and not (m[1] == "rope" and self.tied):
                del self.ground[m[1]]
                self.bag.append(m[1])
                over = m[1] == "crown"
                score, text = int(over), f"The {m[1]} is yours." + " Your quest is fulfilled!" * over
        elif re.fullmatch(r"(tie|attach) rope( (to|on|around) post)?", c):
            text = "You must have the rope in hand and be by the post."
            if "rope" in self.bag and self.here == "green":
                self.bag.remove("rope")
                self.tied, self.ground["rope"], score = True, "green", 1
                text = "You knot the rope to the post. Now it is safe to climb down."
        elif c in ("inventory", "i"):
            text = f"You bear {' and '.join('a ' + t for t in self.bag) or 'naught'}."
        return self.tell() if c == "look" else text, score, over, False, {}

    def facts(self):
        lying = {(t, "at", p) for t, p in self.ground.items()}
        return {("player", "at", self.here)} | lying | {("player", "carries", t) for t in self.bag}

    def walkthrough(self):
        search = ["east", "take rope", "up", "take rope"]
        return [*search, "down", "west", "tie rope to post", "down", "take crown"]
