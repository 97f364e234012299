"""Ingredient-gathering task that reports each room as a Markdown table."""

import random

LAYOUT = {
    "shop": {"north": "bakehouse"},
    "bakehouse": {"south": "shop", "west": "pantry", "east": "yard"},
    "pantry": {"east": "bakehouse"},
    "yard": {"west": "bakehouse"},
}
RECIPE = ("flour", "eggs", "butter")


class World:
    def reset(self, *, seed: int) -> tuple[str, dict]:
        rng = random.Random(seed)
        self.room = "shop"
        self.items = {name: rng.choice(["pantry", "yard"]) for name in (*RECIPE, "broom")}
        self.basket: list[str] = []
        goal = "**Goal:** Collect flour, eggs and butter, then `bake cake` at the oven."
        return f"{goal}\n\n{self._table()}", {"max_score": 4}

    def _table(self) -> str:
        rows = [f"| {name} | item |" for name, room in self.items.items() if room == self.room]
        rows += ["| oven | fixture |"] if self.room == "bakehouse" else []
        rows += [f"| {way} | exit to {room} |" for way, room in LAYOUT[self.room].items()]
        return "\n".join([f"### {self.room.title()}", "| Name | Type |", "|---|---|", *rows])

    def step(self, command: str) -> tuple[str, int, bool, bool, dict]:
        reward = 0
        match command.lower().split():
            case ["go", way] | [way] if way in LAYOUT[self.room]:
                self.room = LAYOUT[self.room][way]
                text = self._table()
            case ["take" | "collect", name] if self.items.get(name) == self.room:
                del self.items[name]
                self.basket.append(name)
                text, reward = f"Added {name} to your basket.", int(name in RECIPE)
            case ["bake", *_]:
                missing = [name for name in RECIPE if name not in self.basket]
                if not missing and self.room == "bakehouse":
                    return "The cake rises beautifully. **Task complete!**", 1, True, False, {}
                text = f"Still missing: {', '.join(missing)}." if missing else "There is no oven here."
            case ["look"]:
                text = self._table()
            case ["inventory"]:
                text = "**Basket**\n" + ("\n".join(f"- {name}" for name in self.basket) or "_(empty)_")
            case ["go" | "take" | "collect", *_]:
                text = "That is not available here."
            case _:
                text = "Unrecognized command. Valid commands: `go`, `take`, `bake`, `look`, `inventory`."
        return text, reward, False, False, {}

    def facts(self) -> set[tuple[str, str, str]]:
        placed = {(name, "at", room) for name, room in self.items.items()}
        carried = {("player", "carries", name) for name in self.basket}
        return {("player", "at", self.room), ("oven", "at", "bakehouse")} | placed | carried

    def walkthrough(self) -> list[str]:
        gather = [f"take {name}" for name in RECIPE]
        return ["go north", "go west", *gather, "go east", "go east", *gather, "go west", "bake cake"]
