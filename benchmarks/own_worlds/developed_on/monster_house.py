"""My first RPG, adapted to the gym interface."""

import random


class World:
    def reset(self, *, seed):
        self.rooms = {
            "Hall": {"south": "Kitchen", "east": "Dining Room", "north": "Library"},
            "Kitchen": {"north": "Hall"},
            "Library": {"south": "Hall"},
            "Dining Room": {"west": "Hall", "south": "Garden"},
            "Garden": {"north": "Dining Room"},
        }
        self.spots = random.Random(seed).sample(["Hall", "Library", "Dining Room"], 2)
        self.items = {self.spots[0]: "key", self.spots[1]: "potion", "Kitchen": "monster"}
        self.current = "Hall"
        self.inventory = []
        text = "RPG Game\n========\nGet to the Garden with a key and a potion\n"
        text += (
            "Stay out of the Kitchen, a monster lives there!\n\nCommands:\n  go [direction]\n  get [item]\n"
        )
        return text + self.status(), {"max_score": 1}

    def status(self):
        text = "---------------------------\nYou are in the " + self.current
        text += "\nInventory : " + str(self.inventory)
        if self.current in self.items:
            text += "\nYou see a " + self.items[self.current]
        for direction, room in self.rooms[self.current].items():
            text += "\nTo the " + direction + " is the " + room
        return text + "\n---------------------------"

    def step(self, command):
        move = [*command.lower().split(), "", ""]
        text = ""
        if move[0] == "go":
            if move[1] in self.rooms[self.current]:
                self.current = self.rooms[self.current][move[1]]
            else:
                text = "You can't go that way!\n"
        if move[0] == "get":
            if move[1] == self.items.get(self.current):
                self.inventory.append(self.items.pop(self.current))
                text = move[1] + " got!\n"
            else:
                text = "Can't get " + move[1] + "!\n"
        if self.current == "Kitchen":
            return "A monster has got you... GAME OVER!", -1, True, False, {}
        if self.current == "Garden" and len(self.inventory) == 2:
            return "You escaped the house... YOU WIN!", 1, True, False, {}
        return text + self.status(), 0, False, False, {}

    def facts(self):
        facts = {(item, "at", room.lower()) for room, item in self.items.items()}
        facts.add(("player", "at", self.current.lower()))
        return facts | {("player", "carries", item) for item in self.inventory}

    def walkthrough(self):
        both = ["get key", "get potion"]
        return [*both, "go north", *both, "go south", "go east", *both, "go south"]
