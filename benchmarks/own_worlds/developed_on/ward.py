"""Hospital delivery task with JSON observations, for tool-calling agents."""

import json
import random

GRAPH = {
    "nurses station": ["corridor"],
    "corridor": ["nurses station", "pharmacy", "ward a", "ward b"],
    "pharmacy": ["corridor"],
    "ward a": ["corridor"],
    "ward b": ["corridor"],
}
ACTIONS = ["move <room>", "open <object>", "pickup <object>", "give <object> to <person>", "observe"]


class World:
    def reset(self, *, seed: int):
        a, b = random.Random(seed).sample(["ward a", "ward b"], 2)
        self.fixed = {"mr okafor": a, "mrs lind": b, "fridge": "pharmacy", "desk": "nurses station"}
        self.room, self.opened, self.held = "nurses station", False, []
        self.stock = ["insulin", "saline"]
        return self._obs(task="Give the insulin to Mr Okafor.", actions=ACTIONS), {"max_score": 1}

    def _obs(self, **extra) -> str:
        objects = [{"name": n} for n, r in self.fixed.items() if r == self.room]
        if self.room == "pharmacy":
            objects[0].update(
                {"state": "open", "contents": self.stock} if self.opened else {"state": "closed"}
            )
        state = {"room": self.room, "objects": objects, "adjacent": GRAPH[self.room], "inventory": self.held}
        return json.dumps(extra | state)

    def step(self, command: str):
        verb, _, arg = command.strip().lower().partition(" ")
        item, _, person = arg.partition(" to ")
        if verb == "move" and arg.removeprefix("to ") in GRAPH[self.room]:
            self.room = arg.removeprefix("to ")
        elif (verb, arg, self.room) == ("open", "fridge", "pharmacy"):
            self.opened = True
        elif verb == "pickup" and self.room == "pharmacy" and self.opened and arg in self.stock:
            self.stock.remove(arg)
            self.held.append(arg)
        elif (
            verb == "give"
            and item in self.held
            and (item, person, self.room) == ("insulin", "mr okafor", self.fixed["mr okafor"])
        ):
            self.held.remove(item)
            return self._obs(ok=True, result="task_complete"), 1.0, True, False, {}
        elif verb != "observe":
            error = "precondition_failed" if verb in ("move", "open", "pickup", "give") else "unknown_action"
            return json.dumps({"ok": False, "error": error, "actions": ACTIONS}), 0.0, False, False, {}
        return self._obs(ok=True), 0.0, False, False, {}

    def facts(self) -> set:
        return (
            {("player", "at", self.room), ("fridge", "is", "open" if self.opened else "closed")}
            | {(n, "at", r) for n, r in self.fixed.items()}
            | {(n, "in", "fridge") for n in self.stock}
            | {("player", "carries", n) for n in self.held}
        )

    def walkthrough(self) -> list:
        fetch = ["move corridor", "move pharmacy", "open fridge", "pickup insulin", "move corridor"]
        return [*fetch, f"move {self.fixed['mr okafor']}", "give insulin to mr okafor"]
