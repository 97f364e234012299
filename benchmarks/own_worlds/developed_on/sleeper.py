"""A night train, a lost ticket and a patient conductor."""

CARS = ["luggage van", "sleeping car", "dining car", "lounge car"]
PROSE = [
    "The luggage van rattles around you. A suitcase has slid into the aisle. You can only go forward.",
    "The sleeping car is hushed and dim. The corridor runs forward and back.",
    "In the dining car a waiter is clearing the last table. Doors lead forward and back.",
    "The lounge car glows with lamplight. The conductor waits here, palm out. The only door leads back.",
]


class World:
    def reset(self, *, seed):
        self.car = 1 + seed % 2
        self.unpacked = self.ticket = False
        return (
            '"Tickets, please!" You must show your ticket to the conductor, but you packed it by mistake.\n'
            + self.scene(),
            {"max_score": 3},
        )

    def scene(self):
        showing = self.car == 0 and self.unpacked and not self.ticket
        return PROSE[self.car] + (" Your ticket lies in the open suitcase." if showing else "")

    def walk(self, delta):
        if not 0 <= self.car + delta < len(CARS):
            return "The train ends here."
        self.car += delta
        return self.scene()

    def step(self, command):
        w = set(command.lower().split())
        reward, text = 0, "You mutter something, and the train rolls on."
        if w & {"forward", "back", "backward"}:
            text = self.walk(1 if "forward" in w else -1)
        elif w & {"open", "search"} and "suitcase" in w and self.car == 0:
            self.unpacked = True
            text = "The suitcase is open. " + ("It is empty." if self.ticket else "Inside is your ticket.")
        elif w & {"take", "get", "pick"}:
            text = "You'd better not."
            if "ticket" in w and self.car == 0 and self.unpacked and not self.ticket:
                self.ticket, reward, text = True, 1, "You tuck the ticket into your sleeve."
        elif w & {"show", "give"} and "ticket" in w:
            if self.ticket and self.car == 3:
                return 'Clip! "Vienna at seven. Sleep well." THE END', 2, True, False, {}
            text = "The conductor isn't here." if self.ticket else "You haven't got it."
        elif w & {"talk", "ask"} and self.car > 1:
            text = '"Passengers\' bags are in the luggage van, at the back."'
        elif w & {"inventory", "i"}:
            text = "You have your ticket." if self.ticket else "You have nothing on you."
        elif w & {"look", "l"}:
            text = self.scene()
        return text, reward, False, False, {}

    def facts(self):
        fixed = {"player": self.car, "suitcase": 0, "waiter": 2, "table": 2, "conductor": 3}
        return {(k, "at", CARS[v]) for k, v in fixed.items()} | {
            ("suitcase", "is", "open" if self.unpacked else "closed"),
            ("player", "carries", "ticket") if self.ticket else ("ticket", "in", "suitcase"),
        }

    def walkthrough(self):
        return ["back", "back", "open suitcase", "take ticket", *["forward"] * 3, "show ticket to conductor"]
