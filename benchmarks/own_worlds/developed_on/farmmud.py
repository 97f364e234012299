"""A newbie-zone fetch quest in the manner of a Diku MUD."""

import random

ZONE = {
    1: ("Farm Gate", {"north": 2}),
    2: ("Barnyard", {"south": 1, "east": 3, "west": 4, "north": 5}),
    3: ("Old Barn", {"west": 2, "up": 6}),
    4: ("Turnip Field", {"east": 2}),
    5: ("Stable", {"south": 2}),
    6: ("Hayloft", {"down": 3}),
}
MOBS = {"farmer": 1, "grey pony": 5}


class World:
    def reset(self, *, seed):
        self.vnum = 1
        self.objs = {"red apple": random.Random(seed).choice([3, 6]), "rusty bucket": 2, "horseshoe": 4}
        return (
            "The farmer tells you, 'Find a red apple and give it to my pony, would you?'\n\n"
            + self.do_look(""),
            {"max_score": 25},
        )

    def do_look(self, _arg):
        name, exits = ZONE[self.vnum]
        out = [name, f"[Exits: {' '.join(exits)}]"]
        out += [f"     A {o} is lying here." for o, v in self.objs.items() if v == self.vnum]
        return "\n".join(out + [f"A {m} is standing here." for m, v in MOBS.items() if v == self.vnum])

    def do_get(self, arg):
        got = [o for o, v in self.objs.items() if v == self.vnum and arg in ("all", o, *o.split())]
        self.objs.update(dict.fromkeys(got, 0))
        return "\n".join(f"You get a {o}." for o in got) or "You do not see that here."

    def do_inventory(self, _arg):
        return "You are carrying:\n" + (
            "\n".join(f"     a {o}" for o, v in self.objs.items() if not v) or "     Nothing."
        )

    def do_give(self, arg):
        if "pony" not in arg or self.vnum != 5:
            return "Give what to whom?"
        if "apple" not in arg or self.objs.get("red apple") != 0:
            return "The grey pony snorts and turns away."
        del self.objs["red apple"]
        return "The grey pony munches happily. Quest complete! You receive 25 experience points."

    def step(self, command):
        word, _, arg = command.lower().strip().partition(" ")
        table = {
            "look": self.do_look,
            "get": self.do_get,
            "take": self.do_get,
            "inventory": self.do_inventory,
            "give": self.do_give,
        }
        names = ["north", "south", "east", "west", "up", "down", *table]
        cmd = next((n for n in names if word and n.startswith(word)), None)
        if cmd in table:
            text = table[cmd](arg)
        elif cmd in ZONE[self.vnum][1]:
            self.vnum = ZONE[self.vnum][1][cmd]
            text = self.do_look("")
        else:
            text = "Alas, you cannot go that way." if cmd else "Huh?!"
        won = "red apple" not in self.objs
        return text + "\n\n<20hp 100m 82mv>", 25 * won, won, False, {}

    def facts(self):
        everything = {"player": self.vnum} | MOBS | self.objs
        return {
            (k, "at", ZONE[v][0].lower()) if v else ("player", "carries", k) for k, v in everything.items()
        }

    def walkthrough(self):
        return ["n", "e", "get all", "u", "get all", "d", "w", "n", "give apple pony"]
