"""MUD-flavoured mini dungeon with one fight."""

import random

ZONE = {
    "Mine Entrance": {"north": "Main Shaft"},
    "Main Shaft": {"south": "Mine Entrance", "west": "Old Armory", "down": "Flooded Tunnel"},
    "Old Armory": {"east": "Main Shaft"},
    "Flooded Tunnel": {"up": "Main Shaft", "east": "Dark Den"},
    "Dark Den": {"west": "Flooded Tunnel"},
}


class World:
    def reset(self, *, seed):
        self.rng = random.Random(seed)
        self.room, self.hp, self.foe, self.armed = "Mine Entrance", 20, 12, False
        self.objs = {"rusty sword": "Old Armory", "tin cup": "Main Shaft", "cave troll": "Dark Den"}
        return "New quest: Slay the cave troll! (You will want to wield a weapon.)\n\n" + self.look(), {
            "max_score": 25
        }

    def look(self):
        lines = [self.room, f"[Exits: {' '.join(ZONE[self.room])}]"]
        for o in (o for o in self.objs if self.objs[o] == self.room):
            lines.append(f"     A {o} {'stands here, drooling' if 'troll' in o else 'has been left here'}.")
        return "\n".join(lines)

    def step(self, command):
        verb, *args = command.lower().split() or ["?"]
        obj = next((o for o in self.objs if set(args) & set(o.split())), None)
        way = next((d for d in ("north", "south", "east", "west", "up", "down") if d.startswith(verb)), None)
        out = "Huh?!"
        if way:
            old, self.room = self.room, ZONE[self.room].get(way, self.room)
            out = "Alas, you cannot go that way." if old == self.room else self.look()
        elif verb in ("get", "take"):
            out = "You can't get that."
            if self.objs.get(obj) == self.room and obj != "cave troll":
                self.objs[obj], out = "inv", f"You get a {obj}."
        elif verb in ("wield", "equip"):
            ok = obj == "rusty sword" and self.objs[obj] == "inv"
            self.armed, out = self.armed or ok, "You wield a rusty sword." if ok else "You can't wield that."
        elif verb in ("kill", "attack", "hit", "slay"):
            out = self.fight() if obj == "cave troll" and self.room == "Dark Den" else "They aren't here."
        elif "inventory".startswith(verb):
            out = "You are carrying:" + (
                "".join(f"\n  a {o}" for o in self.objs if self.objs[o] == "inv") or "\n  Nothing."
            )
        elif "look".startswith(verb):
            out = self.look()
        return f"{out}\n<{self.hp}hp>", 25 * (self.foe <= 0), self.foe <= 0 or self.hp <= 0, False, {}

    def fight(self):
        self.foe -= self.rng.randint(4, 6) if self.armed else 0
        if self.foe <= 0:
            return "The cave troll is DEAD!! You receive 25 experience points."
        self.hp -= 2
        blow = "Your slash wounds the cave troll." if self.armed else "Your bare fists bounce off its hide."
        return blow + (" It clubs you back." if self.hp > 0 else " You have been KILLED!!")

    def facts(self):
        f = {("player", "carries", o) if p == "inv" else (o, "at", p.lower()) for o, p in self.objs.items()}
        return f | {("player", "at", self.room.lower())}

    def walkthrough(self):
        rng = random.Random()
        rng.setstate(self.rng.getstate())
        blows = 2 if rng.randint(4, 6) + rng.randint(4, 6) >= 12 else 3
        return ["n", "w", "get sword", "wield sword", "e", "d", "e"] + ["kill troll"] * blows
