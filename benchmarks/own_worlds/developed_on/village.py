"""A little trading chain between villagers."""

PLACES = {
    "Village Green": ["Bakery", "Smithy", "Orchard"],
    "Bakery": ["Village Green"],
    "Smithy": ["Village Green"],
    "Orchard": ["Village Green", "Riverbank"],
    "Riverbank": ["Orchard"],
}
# place: (person, what they want, what they give)
FOLK = {"Bakery": ("baker", "basket", "pie"), "Smithy": ("blacksmith", "pie", "horseshoe")}


class World:
    def reset(self, *, seed):
        self.place = "Village Green"
        self.ground = {"Riverbank": "basket", "Orchard": "pear"}
        self.satchel = []
        self.traded = set()
        opening = (
            "Your pony has thrown a shoe, and you haven't a penny. Perhaps the blacksmith will trade one.\n"
            "You can: walk to PLACE, take ITEM, talk to PERSON, give ITEM to PERSON, look, satchel.\n\n"
        )
        return opening + self.scene(), {"max_score": 2}

    def scene(self):
        parts = [f"You are standing at the {self.place}."]
        if self.place in FOLK:
            parts.append(f"The {FOLK[self.place][0]} is here, hard at work.")
        if self.place in self.ground:
            parts.append(f"A {self.ground[self.place]} lies in the grass.")
        parts.append("Paths lead to the " + " and the ".join(PLACES[self.place]) + ".")
        return " ".join(parts)

    def step(self, command):
        line = " ".join(w for w in command.lower().split() if w != "the")
        who, wants, gives = FOLK.get(self.place, (None, None, None))
        text, points = "You scratch your head, unsure how to do that.", 0
        if line.startswith(("walk to ", "go to ")):
            target = line.split(" to ", 1)[1].title()
            text = "No path leads there from here."
            if target in PLACES[self.place]:
                self.place = target
                text = self.scene()
        elif line == "look":
            text = self.scene()
        elif line in ("satchel", "inventory"):
            text = (
                "Your satchel holds " + (" and ".join("a " + i for i in self.satchel) or "only crumbs") + "."
            )
        elif self.place in self.ground and line == "take " + self.ground[self.place]:
            self.satchel.append(self.ground.pop(self.place))
            text = f"Into your satchel goes the {self.satchel[-1]}."
        elif who and line == f"talk to {who}":
            ask = (
                "Good day to you!"
                if who in self.traded
                else f"Bring me a {wants} and I'll give you a {gives}."
            )
            text = f'The {who} says, "{ask}"'
        elif who and line == f"give {wants} to {who}" and wants in self.satchel:
            self.satchel[self.satchel.index(wants)] = gives
            self.traded.add(who)
            text, points = f'"Just what I wanted!" The {who} hands you a {gives}.', 1
        elif line.startswith(("give ", "take ")):
            text = "Alas, that won't work."
        return text, points, "horseshoe" in self.satchel, False, {}

    def facts(self):
        known = {("player", "at", self.place.lower())}
        known |= {(folk[0], "at", place.lower()) for place, folk in FOLK.items()}
        known |= {(item, "at", place.lower()) for place, item in self.ground.items()}
        return known | {("player", "carries", item) for item in self.satchel}

    def walkthrough(self):
        basket = ["walk to orchard", "walk to riverbank", "take basket", "walk to orchard"]
        pie = ["walk to village green", "walk to bakery", "give basket to baker"]
        return [*basket, *pie, "walk to village green", "walk to smithy", "give pie to blacksmith"]
