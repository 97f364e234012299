"""CS101 assignment 4: find the 3 lost penguins in the aquarium."""

import random

rooms = {
    "Entrance": {"North": "Shark Tunnel", "East": "Gift Shop"},
    "Gift Shop": {"West": "Entrance", "North": "Cafe"},
    "Cafe": {"South": "Gift Shop", "West": "Shark Tunnel"},
    "Shark Tunnel": {"South": "Entrance", "East": "Cafe", "North": "Reef Room"},
    "Reef Room": {"South": "Shark Tunnel", "West": "Pump Room"},
    "Pump Room": {"East": "Reef Room"},
}


class World:
    def reset(self, *, seed):
        self.current_room = "Entrance"
        self.inventory = []
        places = random.Random(seed).sample(list(rooms)[1:], 3)
        self.items = dict(zip(places, ["Baby Penguin", "King Penguin", "Sleepy Penguin"], strict=True))
        text = "Welcome to Aquarium Adventure!!\nCollect all 3 penguins to win the game.\n"
        text += "Move commands: go North, go South, go East, go West\nAdd to Inventory: get 'item name'\n"
        return text + self.show_status(), {"max_score": 3}

    def show_status(self):
        text = "---------------------------\n"
        text += "You are in the " + self.current_room + "\n"
        text += "Inventory : " + str(self.inventory) + "\n"
        if self.current_room in self.items:
            text += "You see a " + self.items[self.current_room] + "\n"
        text += "You can go: " + str(list(rooms[self.current_room])) + "\n"
        return text + "Enter your move:"

    def step(self, command):
        move = command.strip().title().split(" ", 1)
        points = 0
        if len(move) < 2 or move[0] not in ["Go", "Get"]:
            message = "Invalid Input!"
        elif move[0] == "Go":
            if move[1] in rooms[self.current_room]:
                self.current_room = rooms[self.current_room][move[1]]
                message = "Moving " + move[1] + "..."
            else:
                message = "You cant go that way!"
        elif self.items.get(self.current_room) == move[1]:
            self.inventory.append(self.items.pop(self.current_room))
            message = move[1] + " retrieved!"
            points = 1
        else:
            message = "Can't get " + move[1] + "!"
        # check if they won
        if len(self.inventory) == 3:
            return message + "\nCongratulations! You found all the penguins!", points, True, False, {}
        return message + "\n" + self.show_status(), points, False, False, {}

    def facts(self):
        result = {("player", "at", self.current_room.lower())}
        for room, item in self.items.items():
            result.add((item.lower(), "at", room.lower()))
        for item in self.inventory:
            result.add(("player", "carries", item.lower()))
        return result

    def walkthrough(self):
        steps, room, left = [], "Entrance", dict(self.items)
        for direction in ["East", "North", "West", "North", "West"]:
            if left:
                room = rooms[room][direction]
                steps.append("go " + direction)
                if room in left:
                    steps.append("get " + left.pop(room))
        return steps
