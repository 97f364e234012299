"""Raise the portcullis and steal the crown (intro to OOP, assignment 3)."""

from dataclasses import dataclass, field


@dataclass
class Room:
    description: str
    exits: dict
    items: list = field(default_factory=list)


class World:
    def reset(self, *, seed):
        self.rooms = {
            "Courtyard": Room(
                "Weeds grow between the cobbles.", {"north": "Great Hall", "west": "Guardhouse"}
            ),
            "Guardhouse": Room("The guards left long ago.", {"east": "Courtyard", "up": "Turret"}, ["spear"]),
            "Turret": Room("Heavy chains run down through the floor.", {"down": "Guardhouse"}, ["lever"]),
            "Great Hall": Room(
                "Banners hang in rags.", {"south": "Courtyard", "north": "Keep"}, ["portcullis"]
            ),
            "Keep": Room("Dust lies thick on everything.", {"south": "Great Hall"}, ["golden crown"]),
        }
        self.current, self.inventory, self.raised = "Courtyard", [], False
        welcome = "Welcome to Castle Quest!\nFind the golden crown to win the game.\n"
        return welcome + self.describe_room(), {"max_score": 1}

    def describe_room(self):
        room = self.rooms[self.current]
        lines = ["-" * 30, f"You are in the {self.current}", room.description]
        for item in room.items:
            state = (" (open)" if self.raised else " (closed)") if item == "portcullis" else ""
            lines.append(f"You see a {item}{state}")
        lines += [f"The {name} is {direction}." for direction, name in room.exits.items()]
        return "\n".join([*lines, "-" * 30, "What do you do?"])

    def move(self, direction):
        destination = self.rooms[self.current].exits.get(direction)
        if destination is None:
            return "You can't go that way!"
        if destination == "Keep" and not self.raised:
            return "The portcullis blocks your way! There must be a lever somewhere."
        self.current = destination
        return self.describe_room()

    def step(self, command):
        action, _, target = command.lower().strip().partition(" ")
        items = self.rooms[self.current].items
        if action == "go":
            message = self.move(target)
        elif action == "get" and target in items and target not in ("lever", "portcullis"):
            items.remove(target)
            self.inventory.append(target)
            message = f"{target} got!"
        elif action == "pull" and target == "lever" and target in items:
            self.raised = True
            message = "You pull the lever. Somewhere below, something rattles open."
        elif action in ("get", "pull"):
            message = f"Can't {action} {target}!"
        elif action == "look":
            message = self.describe_room()
        elif action == "inventory":
            message = "Inventory : " + str(self.inventory)
        else:
            message = "Invalid command! Valid commands are go, get, pull, look, inventory."
        won = "golden crown" in self.inventory
        return message + ("\nCongratulations, YOU WIN!" if won else ""), int(won), won, False, {}

    def facts(self):
        result = {(item, "at", name.lower()) for name, room in self.rooms.items() for item in room.items}
        result.add(("player", "at", self.current.lower()))
        result.add(("portcullis", "is", "open" if self.raised else "closed"))
        return result | {("player", "carries", item) for item in self.inventory}

    def walkthrough(self):
        return [
            "go west",
            "go up",
            "pull lever",
            "go down",
            "go east",
            "go north",
            "go north",
            "get golden crown",
        ]
