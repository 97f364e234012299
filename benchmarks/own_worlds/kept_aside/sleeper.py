"""Night train to Trieste, told in the first person: find the ticket, satisfy the conductor."""

import random

CARS = ["luggage van", "sleeping car", "second-class carriage", "dining car", "observation lounge"]
MOOD = ["It rattles dreadfully.", "Someone is snoring.", "Every seat is taken.", "It smells of soup.", ""]


class World:
    def reset(self, *, seed):
        self.lost_in = random.Random(seed).choice([0, 1, 3])
        self.cars = [["umbrella"], ["pillow"], ["newspaper"], [], []]
        self.cars[self.lost_in].append("ticket")
        self.n, self.pockets = 2, ["pipe"]
        opening = (
            "I have dropped my ticket somewhere on this train, and unless I show it to the conductor "
            "he will put me off at the border. Tell me what to do.\n\n"
        )
        return opening + self.survey(), {"max_score": 1}

    def survey(self):
        parts = [f"I am in the {CARS[self.n]}.", MOOD[self.n]]
        if self.cars[self.n]:
            names = [("an " if t[0] in "aeiou" else "a ") + t for t in self.cars[self.n]]
            parts.append("I can see " + " and ".join(names) + ".")
        if self.n == 4:
            parts.append("The conductor stands here, tapping his foot.")
        ways = {0: "forward", 4: "back"}.get(self.n, "forward or back")
        return " ".join(p for p in [*parts, f"I can walk {ways}."] if p)

    def walk(self, delta):
        if not 0 <= self.n + delta < len(CARS):
            return "I would fall onto the tracks."
        self.n += delta
        return self.survey()

    def shift(self, words, source, target, yes, no):
        for thing in source:
            if thing in words:
                source.remove(thing)
                target.append(thing)
                return yes.format(thing)
        return no

    def step(self, command):
        words = set(command.lower().split())
        car = self.cars[self.n]
        if words & {"show", "give", "hand"}:
            if self.n == 4 and "ticket" in words and "ticket" in self.pockets:
                return "He clips my ticket and wishes me a pleasant night. Saved!", 1, True, False, {}
            say = "He is not impressed." if self.n == 4 else "The conductor is not in this car."
        elif words & {"take", "pick", "get"}:
            say = self.shift(words, car, self.pockets, "I pocket the {}.", "I see nothing like that to take.")
        elif "drop" in words:
            say = self.shift(words, self.pockets, car, "I put down the {}.", "I haven't got one.")
        elif words & {"forward", "forwards"}:
            say = self.walk(1)
        elif words & {"back", "backward"}:
            say = self.walk(-1)
        elif "look" in words:
            say = self.survey()
        elif words & {"inventory", "pockets"}:
            say = "I have " + (", ".join("my " + t for t in self.pockets) or "nothing at all") + "."
        else:
            say = "I'm afraid I don't follow you."
        return say, 0, False, False, {}

    def facts(self):
        out = {("player", "at", CARS[self.n]), ("conductor", "at", CARS[4])}
        out |= {(t, "at", CARS[i]) for i, car in enumerate(self.cars) for t in car}
        return out | {("player", "carries", t) for t in self.pockets}

    def walkthrough(self):
        out = ["walk forward"] if self.lost_in == 3 else ["walk back"] * (2 - self.lost_in)
        return [*out, "take ticket", *["walk forward"] * (4 - self.lost_in), "show ticket to conductor"]
