"""Restart a drifting freighter's reactor (ship directions instead of a compass)."""

import random

DECK = {
    "Bridge": ("Dead consoles face a window full of stars.", {"aft": "Spine"}),
    "Spine": (
        "A long ribbed passage, lit red.",
        {"fore": "Bridge", "port": "Galley", "starboard": "Cargo Bay", "aft": "Engineering"},
    ),
    "Galley": ("Crumbs turn slowly in the air.", {"starboard": "Spine"}),
    "Cargo Bay": ("Cold, echoing and nearly empty.", {"port": "Spine"}),
    "Engineering": ("The reactor is silent behind its shielding.", {"fore": "Spine"}),
}
BOLTED = {"socket": "Engineering", "ignition lever": "Engineering"}


class World:
    def reset(self, *, seed):
        self.cell_room = random.Random(seed).choice(["Galley", "Cargo Bay"])
        self.items = {"power cell": self.cell_room, "ration pack": "Galley", "helmet": "Bridge", **BOLTED}
        self.at, self.won = "Bridge", False
        text = (
            "MV KESTREL, day 212. Main power has failed. Find a power cell, insert it into the socket in "
            "Engineering, then pull the ignition lever.\n(Type HELP for commands.)\n\n"
        )
        return text + self.view(), {"max_score": 10}

    def view(self):
        blurb, ways = DECK[self.at]
        seen = [f"There is {'an' if i[0] == 'i' else 'a'} {i} here." for i in self.items if self.near(i)]
        return "\n".join([f"== {self.at} ==", blurb, *seen, "Hatches lead " + ", ".join(ways) + "."])

    def near(self, item):
        return self.items[item] == self.at

    def operate(self, verb, item):
        if item is None:
            return "No such thing within reach."
        if verb in ("take", "grab", "get") and self.near(item):
            if item in BOLTED:
                return "It's bolted to the hull."
            self.items[item] = "suit"
            return f"You clip the {item} to your suit."
        if verb in ("insert", "put", "use") and item == "power cell" and self.near("socket"):
            self.items[item] = "socket"
            return "The cell slides home. An amber light comes on."
        if verb in ("pull", "use") and item == "ignition lever":
            self.won = self.items["power cell"] == "socket"
            return "The reactor roars awake. You're going home." if self.won else "Clunk. No power."
        return "That achieves nothing."

    def step(self, command):
        words = command.lower().split() or [""]
        verb, ways = words[0], DECK[self.at][1]
        if verb in ("go", "fore", "aft", "port", "starboard"):
            self.at = ways.get(words[-1], self.at)
            text = self.view() if words[-1] in ways else "Solid bulkhead."
        elif verb in ("look", "l"):
            text = self.view()
        elif verb in ("inventory", "inv", "i"):
            held = [f"  - {i}" for i, p in self.items.items() if p == "suit"]
            text = "\n".join(["Clipped to your suit:", *held]) if held else "Your suit clips are empty."
        elif verb == "help":
            text = "FORE, AFT, PORT, STARBOARD, LOOK, INVENTORY, TAKE <item>, INSERT <item>, PULL <item>"
        elif verb in ("take", "grab", "get", "insert", "put", "use", "pull"):
            reach = [i for i, p in self.items.items() if p in (self.at, "suit")]
            text = self.operate(verb, next((i for w in words for i in reach if w in i.split()), None))
        else:
            text = "Command not recognised."
        return text, 10 * self.won, self.won, False, {}

    def facts(self):
        out = {("player", "at", self.at.lower())}
        for item, p in self.items.items():
            link = "at" if p in DECK else "in"
            out.add(("player", "carries", item) if p == "suit" else (item, link, p.lower()))
        return out

    def walkthrough(self):
        there, back = ("port", "starboard") if self.cell_room == "Galley" else ("starboard", "port")
        return ["aft", there, "take cell", back, "aft", "insert cell", "pull lever"]
