"""A numbered-menu story: bring the baker's loaf to the person who ordered it."""

import random

PEOPLE = {"bakery": "baker", "school": "teacher", "forge": "blacksmith", "chapel": "vicar"}


class World:
    def reset(self, *, seed):
        self.target = random.Random(seed).choice(["school", "forge", "chapel"])
        self.spot, self.loaf = "square", False
        return (
            f"Collect a loaf from the bakery and deliver it to the {PEOPLE[self.target]}.\n" + self.page(),
            {"max_score": 1},
        )

    def options(self):
        if self.spot == "square":
            return [(f"Walk to the {p}", p) for p in PEOPLE]
        choices = [("Return to the square", "square"), (f"Chat with the {PEOPLE[self.spot]}", "chat")]
        if self.spot == "bakery" and not self.loaf:
            choices.append(("Pick up the loaf", "pick"))
        if self.spot != "bakery" and self.loaf:
            choices.append(("Hand over the loaf", "hand"))
        return choices

    def page(self):
        who = f" The {PEOPLE[self.spot]} looks up." if self.spot in PEOPLE else ""
        who += " You have the loaf." if self.loaf else " A loaf is waiting." * (self.spot == "bakery")
        menu = "\n".join(f"  {n}) {label}" for n, (label, _) in enumerate(self.options(), 1))
        return f"You are in the {self.spot}.{who}\n{menu}\nChoose a number."

    def step(self, command):
        picks = {k: a for n, (label, a) in enumerate(self.options(), 1) for k in (str(n), label.lower())}
        action, note = picks.get(command.strip().lower()), ""
        if action is None:
            note = "That isn't one of the choices.\n"
        elif action == "hand":
            if self.spot == self.target:
                return '"Still warm! Thank you." THE END', 1, True, False, {}
            note = '"Not my order, dear."\n'
        elif action == "pick":
            self.loaf, note = True, "You tuck the loaf under your arm.\n"
        elif action == "chat":
            note = (
                f'"The {PEOPLE[self.target]}? Try the {self.target}."\n'
                if self.spot != self.target
                else '"I am waiting for my bread."\n'
            )
        else:
            self.spot = action
        return note + self.page(), 0, False, False, {}

    def facts(self):
        loaf = ("player", "carries", "loaf") if self.loaf else ("loaf", "at", "bakery")
        return {("player", "at", self.spot), loaf} | {(who, "at", p) for p, who in PEOPLE.items()}

    def walkthrough(self):
        return ["1", "3", "1", str(list(PEOPLE).index(self.target) + 1), "3"]
