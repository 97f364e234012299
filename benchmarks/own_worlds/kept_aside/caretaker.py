"""The school caretaker's last round: switch off everything that was left running."""

import random

DOORS = [
    ("foyer", "north", "corridor"),
    ("corridor", "west", "music room"),
    ("corridor", "east", "science lab"),
    ("corridor", "north", "library"),
]
BACK = {"north": "south", "west": "east", "east": "west"}
DEVICES = {"music room": "amplifier", "science lab": "projector", "library": "heater", "foyer": "radio"}


class World:
    def reset(self, *, seed):
        self.exits = {}
        for a, way, b in DOORS:
            self.exits.setdefault(a, {})[way] = b
            self.exits.setdefault(b, {})[BACK[way]] = a
        self.running = set(random.Random(seed).sample(sorted(DEVICES.values()), 3))
        self.room = "foyer"
        self.seen = {"foyer"}
        text = "Friday evening. Three appliances are still on around the school. Turn them all off. "
        return text + self.describe(), {"max_score": 3}

    def describe(self):
        text = f"This is the {self.room}."
        if device := DEVICES.get(self.room):
            text += f" The {device} here is switched {'on' if device in self.running else 'off'}."
        *most, last = self.exits[self.room]
        if most:
            return f"{text} There are doors to the {', '.join(most)} and {last}."
        return f"{text} There is a door to the {last}."

    def walk(self, way):
        if way not in self.exits[self.room]:
            return "No door on that side."
        self.room = self.exits[self.room][way]
        if self.room in self.seen:
            return f"You walk back into the {self.room}."
        self.seen.add(self.room)
        return f"You walk {way}. {self.describe()}"

    def step(self, command):
        words = command.lower().split() or ["?"]
        device, reward = DEVICES.get(self.room), 0
        if words[-1] in ("north", "south", "east", "west") and words[:-1] in ([], ["go"], ["walk"]):
            text = self.walk(words[-1])
        elif words[0] in ("turn", "switch"):
            if device not in words:
                text = "No such appliance in this room."
            elif "off" not in words:
                text = "You're meant to be turning things off."
            elif device not in self.running:
                text = f"The {device} is already off."
            else:
                self.running.remove(device)
                text, reward = f"Click. The {device} is off. {len(self.running)} to go.", 1
        elif words[0] == "look":
            text = self.describe()
        elif words[0] in ("help", "?"):
            text = "You can walk (e.g. 'walk north'), look, and turn things off (e.g. 'turn off radio')."
        else:
            text = f"Unknown command: {command.strip()}"
        if not self.running:
            text += " Enjoy your weekend."
        return text, reward, not self.running, False, {}

    def facts(self):
        return {("player", "at", self.room)} | {(d, "at", r) for r, d in DEVICES.items()}

    def walkthrough(self):
        legs = [("radio", []), ("amplifier", ["north", "west"]), ("projector", ["east", "east"])]
        plan, left = [], set(self.running)
        for device, path in [*legs, ("heater", ["west", "north"])]:
            if left:
                plan += [f"walk {way}" for way in path] + [f"turn off {device}"]
            left.discard(device)
        return plan
