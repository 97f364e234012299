"""Dress for the part and get on stage, in TextWorld-like wording."""

import random

MAP = {
    "dressing room": {"east": "wings"},
    "wings": {"west": "dressing room", "south": "prop store", "north": "stage"},
    "prop store": {"north": "wings"},
    "stage": {"south": "wings"},
}
FURNITURE = {"dressing room": "wardrobe", "prop store": "workbench", "wings": "stool", "stage": "throne"}


class World:
    def reset(self, *, seed):
        a, b = random.Random(seed).sample(["workbench", "stool"], 2)
        self.loc = {"velvet cloak": "wardrobe", "paper crown": a, "script": b}
        self.room, self.door, self.worn = "dressing room", "closed", set()
        text = "Five minutes to curtain! First, wear the velvet cloak. Then wear the paper crown. "
        return text + "Once that's done, make your way to the stage and bow.\n\n" + self.look(), {
            "max_score": 1
        }

    def within(self, p):
        return [] if p == "wardrobe" and self.door == "closed" else [t for t in self.loc if self.loc[t] == p]

    def look(self):
        f = FURNITURE[self.room]
        text = f"-= {self.room.title()} =-\nYou make out a {f}."
        if f == "wardrobe":
            text += f" The wardrobe is {self.door}."
        text += "".join(f" {'In' if f == 'wardrobe' else 'On'} the {f} is a {t}." for t in self.within(f))
        return text + "\n" + " ".join(f"There is an exit to the {d}." for d in MAP[self.room])

    def step(self, command):
        verb, *rest = command.lower().replace("put on", "wear").removeprefix("go ").split() or [""]
        item = next((t for t in self.loc if set(rest) & set(t.split())), None)
        f, text = FURNITURE[self.room], "That's not a verb I recognise."
        if verb in ("north", "south", "east", "west"):
            old, self.room = self.room, MAP[self.room].get(verb, self.room)
            text = self.look() if old != self.room else "You can't go that way."
        elif verb == "open" and f == "wardrobe" and f in rest and self.door == "closed":
            self.door, text = "open", "You open the wardrobe, revealing a velvet cloak."
        elif verb == "take" and item in self.within(f):
            self.loc[item], text = "player", f"You take the {item} from the {f}."
        elif verb == "wear" and item in self.within("player") and item != "script":
            self.worn.add(item)
            text = f"You put on the {item}."
        elif verb == "bow":
            if self.room == "stage" and len(self.worn) == 2:
                return "The house erupts in applause.\n\n*** The End ***", 1, True, False, {}
            text = "Save it until you're on stage and in costume."
        elif verb in ("open", "take", "wear"):
            text = (
                "You aren't holding anything like that to wear."
                if verb == "wear"
                else f"You can't {verb} that."
            )
        elif verb in ("inventory", "i"):
            held = [f"a {t}" + " (being worn)" * (t in self.worn) for t in self.within("player")]
            text = f"You are carrying: {' and '.join(held)}." if held else "You are carrying nothing."
        elif verb in ("look", "l"):
            text = self.look()
        return text, 0, False, False, {}

    def facts(self):
        f = {(t, "in" if p == "wardrobe" else "on", p) for t, p in self.loc.items() if p != "player"}
        f |= {(x, "at", r) for r, x in FURNITURE.items()} | {
            ("player", "carries", t) for t in self.within("player")
        }
        return f | {("player", "at", self.room), ("wardrobe", "is", self.door)}

    def walkthrough(self):
        s = "open wardrobe,take cloak,wear cloak,east,take crown,south,take crown,wear crown,north,north,bow"
        return s.split(",")
