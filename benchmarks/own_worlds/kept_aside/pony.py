"""Feed a hungry pony; written for a primary-school coding club."""

places = {
    "farmhouse": {"text": "You are in the cosy farmhouse.", "south": "lane"},
    "lane": {"text": "You are on the muddy lane.", "north": "farmhouse", "east": "garden", "south": "meadow"},
    "garden": {"text": "You are in the garden. Bees buzz about.", "west": "lane", "south": "shed"},
    "shed": {"text": "You are inside the shed. Mind the cobwebs!", "north": "garden", "west": "meadow"},
    "meadow": {"text": "You are in the big green meadow.", "north": "lane", "east": "shed"},
}


class World:
    def reset(self, *, seed):
        self.current = "farmhouse"
        self.items = {"farmhouse": "teapot", "garden": "carrot", "shed": "rake"}
        self.inventory = []
        instructions = (
            "Pony Game\n=========\nThe pony is hungry! Find a carrot and feed her.\n\n"
            "Commands:\n  go [direction]\n  get [item]\n  feed [animal]\n"
        )
        return instructions + self.status(), {"max_score": 10}

    def status(self):
        lines = ["---------------------------", places[self.current]["text"]]
        lines.append("Inventory : " + str(self.inventory))
        if self.current in self.items:
            lines.append("You see a " + self.items[self.current])
        if self.current == "meadow":
            lines.append("A pony is looking at you hopefully")
        lines.append("You can go " + " or ".join(k for k in places[self.current] if k != "text"))
        return "\n".join(lines)

    def step(self, command):
        move = command.lower().split()
        message = "Oops! Type go, get or feed and then one more word."
        if len(move) == 2 and move[0] == "go":
            if move[1] != "text" and move[1] in places[self.current]:
                self.current = places[self.current][move[1]]
                message = "Off you go!"
            else:
                message = "You can't go that way!"
        if len(move) == 2 and move[0] == "get":
            if self.items.get(self.current) == move[1]:
                self.inventory.append(self.items.pop(self.current))
                message = move[1] + " got!"
            else:
                message = "Can't get " + move[1] + "!"
        if len(move) >= 2 and move[0] == "feed":
            if "pony" not in move or self.current != "meadow":
                message = "That animal isn't here!"
            elif "carrot" not in self.inventory:
                message = "You have nothing she likes!"
            else:
                self.inventory.remove("carrot")
                return "Crunch crunch! The pony is happy... YOU WIN!", 10, True, False, {}
        return message + "\n" + self.status(), 0, False, False, {}

    def facts(self):
        result = {("player", "at", self.current), ("pony", "at", "meadow")}
        for place, item in self.items.items():
            result.add((item, "at", place))
        for item in self.inventory:
            result.add(("player", "carries", item))
        return result

    def walkthrough(self):
        return ["go south", "go east", "get carrot", "go south", "go west", "feed pony"]
