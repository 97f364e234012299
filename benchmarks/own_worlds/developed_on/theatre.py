"""Escape the theatre: a lever raises the curtain and a crowbar opens a crate."""

SETS = {
    "stalls": ("Seats face the stage to the north. A door is east.", {"north": "stage", "east": "wings"}),
    "wings": ("A brass lever juts out. Ways lead down and west.", {"west": "stalls", "down": "workshop"}),
    "workshop": ("Sawdust coats everything. The ladder goes back up.", {"up": "wings"}),
    "stage": ("A wooden crate sits centre stage. Steps descend south to the stalls.", {"south": "stalls"}),
}


class World:
    def reset(self, *, seed):
        self.at, self.flags = "stalls", set()
        cue = "The show starts in ten minutes, and the king's crown is still in its crate. Go and get it!"
        return f"{cue}\n\n{self.look()}", {"max_score": 10}

    def look(self):
        extras = {
            "stalls": "" if "raised" in self.flags else " An iron curtain seals off the stage.",
            "workshop": "" if "crowbar" in self.flags else " A crowbar leans in one corner.",
            "stage": " A crown glitters in it." if "pried" in self.flags else " The crate is nailed shut.",
        }
        return f"[{self.at.title()}]\n{SETS[self.at][0]}{extras.get(self.at, '')}"

    def move(self, way):
        dest = SETS[self.at][1].get(way)
        if dest == "stage" and "raised" not in self.flags:
            return "The iron curtain is in the way. It must be worked from somewhere else."
        self.at = dest or self.at
        return f"You head {way} to the {dest}." if dest else "No exit that way, darling."

    def step(self, command):
        words = command.lower().split() or [""]
        rules = [
            ("pull push use", "lever", "wings", None, "raised", "With a groan, the iron curtain rises."),
            ("take get", "crowbar", "workshop", None, "crowbar", "You now have the crowbar."),
            (
                "open pry use",
                "crate",
                "stage",
                "crowbar",
                "pried",
                "You pry the crate open. Inside is a crown.",
            ),
            ("take get", "crown", "stage", "pried", "crown", "You seize the crown. The show goes on. Bravo!"),
        ]
        text = "That's not in the script."
        if words[-1] in ("north", "south", "east", "west", "up", "down"):
            text = self.move(words[-1])
        elif words[0] in ("look", "l", "examine", "x"):
            text = self.look()
        elif words[0] in ("inventory", "i"):
            text = "Props in hand: " + ("crowbar" if "crowbar" in self.flags else "none")
        for verbs, noun, place, need, flag, reply in rules:
            if words[0] in verbs.split() and noun in words and place == self.at:
                if need and need not in self.flags:
                    text = "The crate is nailed shut. You need a tool to pry it open."
                else:
                    text = "You've done that already." if flag in self.flags else reply
                    self.flags.add(flag)
        won = "crown" in self.flags
        return text, 10 * won, won, False, {}

    def facts(self):
        f = {("player", "at", self.at), ("brass lever", "at", "wings"), ("wooden crate", "at", "stage")}
        f |= {("seats", "at", "stalls"), ("iron curtain", "at", "stalls")}
        f.add(("wooden crate", "is", "open" if "pried" in self.flags else "closed"))
        for home in [("crowbar", "at", "workshop"), ("crown", "in", "wooden crate")]:
            f.add(("player", "carries", home[0]) if home[0] in self.flags else home)
        return f

    def walkthrough(self):
        tools = ["east", "pull lever", "down", "take crowbar", "up", "west"]
        return [*tools, "north", "open crate", "take crown"]
