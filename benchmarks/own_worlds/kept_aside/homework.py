"""Hand in an essay before the bell; you move by naming the room."""

LINKS = {
    "hallway": ["gym", "cafeteria", "staff room", "art room"],
    "gym": ["hallway", "changing room"],
    "changing room": ["gym"],
    "cafeteria": ["hallway"],
    "art room": ["hallway"],
    "staff room": ["hallway"],
}


class World:
    def reset(self, *, seed):
        self.room = "hallway"
        self.stuff = {room: [] for room in LINKS}
        self.stuff["gym"].append("basketball")
        self.stuff["cafeteria"].append("apple")
        self.bag_room = ["changing room", "cafeteria", "art room"][seed % 3]
        self.stuff[self.bag_room].append("backpack")
        self.inv = []
        self.zipped = self.packed = True
        text = "Your essay is due today, and you left it in your backpack somewhere! Get it to Mrs Okafor.\n"
        text += (
            "Commands: go to <place>, pick up <thing>, open <thing>, give <thing> to <person>, look, inv\n"
        )
        return text + self.look(), {"max_score": 1}

    def look(self):
        text = f"You're in the {self.room}. "
        if self.room == "staff room":
            text += "Mrs Okafor is here, marking tests. "
        for thing in self.stuff[self.room]:
            text += f"You notice the {thing}. "
        if self.essay_showing():
            text += "The essay is in the backpack. "
        return text + "From here you can go to: " + ", ".join(LINKS[self.room])

    def essay_showing(self):
        return self.packed and not self.zipped and "backpack" in self.inv + self.stuff[self.room]

    def pick_up(self, thing):
        if thing == "essay" and self.essay_showing():
            self.packed = False
        elif thing in self.stuff[self.room]:
            self.stuff[self.room].remove(thing)
        else:
            return "You can't pick that up."
        self.inv.append(thing)
        return f"You picked up the {thing}!"

    def step(self, command):
        cmd = command.lower().strip().replace(" the ", " ").replace(".", "")
        text = "Huh? Try one of the commands."
        if cmd == "look":
            text = self.look()
        elif cmd in ("inv", "inventory"):
            text = "You have " + (" and ".join("the " + t for t in self.inv) or "nothing on you") + "."
        elif cmd.startswith("go to "):
            text = "You can't get there from here."
            if cmd[6:] in LINKS[self.room]:
                self.room = cmd[6:]
                text = self.look()
        elif cmd.startswith("pick up "):
            text = self.pick_up(cmd[8:])
        elif cmd == "open backpack" and "backpack" in self.inv + self.stuff[self.room]:
            self.zipped = False
            text = "You unzip the backpack. " + ("Your essay is inside!" if self.packed else "It's empty.")
        elif cmd.startswith("open "):
            text = "You can't open that."
        elif cmd.startswith("give "):
            if "essay" in cmd and "okafor" in cmd and "essay" in self.inv and self.room == "staff room":
                self.inv.remove("essay")
                return '"Just in time," says Mrs Okafor. YOU WIN', 1, True, False, {}
            text = "Nobody here wants that, or you don't have it."
        return text, 0, False, False, {}

    def facts(self):
        out = {("player", "at", self.room), ("mrs okafor", "at", "staff room")}
        out.add(("backpack", "is", "closed" if self.zipped else "open"))
        out |= {(t, "at", r) for r in self.stuff for t in self.stuff[r]}
        out |= {("player", "carries", t) for t in self.inv}
        return out | ({("essay", "in", "backpack")} if self.packed else set())

    def walkthrough(self):
        via = ["go to gym"] if self.bag_room == "changing room" else []
        there = [*via, f"go to {self.bag_room}", "open backpack", "pick up essay"]
        return [*there, *via, "go to hallway", "go to staff room", "give essay to mrs okafor"]
