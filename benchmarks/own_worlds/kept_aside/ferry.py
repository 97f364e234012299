"""Catch the island ferry: buy a boarding pass with a found coin, then board."""

import random

TOWN = {
    "Bus Stop": ("The bus pulls away in a blue haze.", {"east": "Harbour Square"}),
    "Harbour Square": (
        "Gulls squabble over chips.",
        {"west": "Bus Stop", "north": "Ticket Office", "south": "Beach", "east": "Pier"},
    ),
    "Ticket Office": ("A notice reads: GIVE FARE TO CLERK. ONE COIN.", {"south": "Harbour Square"}),
    "Beach": ("Grey shingle slopes to the water.", {"north": "Harbour Square", "east": "Rock Pools"}),
    "Rock Pools": ("The tide is well out.", {"west": "Beach"}),
    "Pier": ("The gangway is down.", {"west": "Harbour Square", "east": "Ferry"}),
    "Ferry": ("The horn sounds and the shore slips away. Bon voyage!", {}),
}
PEOPLE = {"Ticket Office": "clerk", "Pier": "deckhand"}
SAYS = {"clerk": "One coin for a boarding pass. People drop them by the sea.", "deckhand": "Passes, please."}


class World:
    def reset(self, *, seed):
        self.coin_at = random.Random(seed).choice(["Beach", "Rock Pools"])
        self.at = {"coin": self.coin_at, "seashell": "Beach", "timetable": "Bus Stop", "camera": "bag"}
        self.here = "Bus Stop"
        story = "The last ferry leaves soon and you mean to be on it. You have no boarding pass and no money."
        return f"{story}\n\n{self.show()}", {"max_score": 3}

    def show(self):
        blurb, exits = TOWN[self.here]
        out = [self.here.upper(), blurb]
        if self.here in PEOPLE:
            out.append(f"A {PEOPLE[self.here]} is on duty here.")
        if items := [t for t, p in self.at.items() if p == self.here]:
            out.append("Items here: " + ", ".join(items))
        if exits:
            out.append("Obvious exits: " + ", ".join(f"{d} ({r})" for d, r in exits.items()))
        return "\n".join(out)

    def travel(self, word):
        dest = next((r for d, r in TOWN[self.here][1].items() if word in (d, d[0])), None)
        if dest == "Ferry" and self.at.get("boarding pass") != "bag":
            return 'The deckhand bars your way. "No boarding pass, no boat."', 0
        self.here = dest or self.here
        return (self.show(), 2 * (dest == "Ferry")) if dest else ("There's nothing in that direction.", 0)

    def respond(self, verb, rest):
        person = PEOPLE.get(self.here)
        if verb in ("go", "walk", "n", "s", "e", "w", "north", "south", "east", "west"):
            return self.travel(rest or verb)
        if verb in ("take", "get", "pick"):
            name = rest.removeprefix("up ")
            if self.at.get(name) != self.here:
                return "You can't take that.", 0
            self.at[name] = "bag"
            return f"Added to your bag: {name}.", 0
        if verb in ("give", "pay", "buy"):
            if person != "clerk" or self.at.get("coin") != "bag" or (verb == "give" and "coin" not in rest):
                return "No deal. You need to pay the clerk a coin.", 0
            self.at["boarding pass"] = self.at.pop("coin")
            return "The clerk takes your coin and hands you a boarding pass.", 1
        if verb == "talk":
            return (f'The {person} says, "{SAYS[person]}"' if person else "There's nobody about."), 0
        if verb in ("look", "l"):
            return self.show(), 0
        if verb in ("i", "inventory", "bag"):
            return "In your bag:\n" + "\n".join(t for t, p in self.at.items() if p == "bag"), 0
        return f"Sorry, I don't know how to '{verb}'.", 0

    def step(self, command):
        verb, _, rest = command.lower().strip().replace(" the ", " ").partition(" ")
        return *self.respond(verb, rest), self.here == "Ferry", False, {}

    def facts(self):
        out = {("player", "carries", t) if p == "bag" else (t, "at", p.lower()) for t, p in self.at.items()}
        return out | {(who, "at", r.lower()) for r, who in [*PEOPLE.items(), (self.here, "player")]}

    def walkthrough(self):
        hunt = ["take coin"] if self.coin_at == "Beach" else ["e", "take coin", "w"]
        return ["e", "s", *hunt, "n", "n", "give coin to clerk", "s", "e", "e"]
