"""Deliver the thesis draft; every observation lists the admissible actions."""

import random

GRAPH = {
    "corridor": ["lab", "lounge", "print room", "office"],
    "lab": ["corridor"],
    "lounge": ["corridor"],
    "print room": ["corridor"],
    "office": ["corridor"],
}


class World:
    max_steps = 100

    def reset(self, *, seed):
        self.card_room = random.Random(seed).choice(["lab", "lounge"])
        self.loc = {
            "keycard": self.card_room,
            "thesis": "print room",
            "stapler": "lab",
            "professor": "office",
        }
        self.agent, self.locked, self.n = "lab", True, 0
        self.done = False
        return "Instruction: Give the thesis to the professor.\n" + self._state(), {"max_score": 1.0}

    def _at(self, where):
        return sorted(k for k, v in self.loc.items() if v == where)

    def _actions(self):
        acts = [f"goto {r}" for r in GRAPH[self.agent]]
        acts += [f"pickup {o}" for o in self._at(self.agent) if o != "professor"]
        if self.agent == "corridor" and self.locked and "keycard" in self._at("agent"):
            acts.append("swipe keycard")
        if self.agent == "office":
            acts += [f"give {o} to professor" for o in self._at("agent")]
        return [*acts, "wait"]

    def _state(self):
        return (
            f"Current room: {self.agent}. Visible: {', '.join(self._at(self.agent)) or 'nothing'}. "
            f"Holding: {', '.join(self._at('agent')) or 'nothing'}.\n"
            f"Available actions: {', '.join(self._actions())}"
        )

    def step(self, command):
        self.n += 1
        a = command.strip().lower()
        verb, _, arg = a.partition(" ")
        feedback = "Action succeeded."
        if a not in self._actions():
            feedback = "Action not available."
        elif a == "goto office" and self.locked:
            feedback = "Action failed: the office door is locked (keycard required)."
        elif verb == "goto":
            self.agent = arg
        elif verb == "pickup":
            self.loc[arg] = "agent"
        elif verb == "swipe":
            self.locked, feedback = False, "The office door opens."
        elif a == "give thesis to professor":
            del self.loc["thesis"]
            self.done, feedback = True, "Task completed."
        elif verb == "give":
            feedback = "Action failed: the professor does not want that."
        return (
            f"{feedback}\n{self._state()}",
            1.0 if self.done else -0.01,
            self.done,
            self.n >= self.max_steps,
            {},
        )

    def facts(self):
        s = {("player", "carries", k) if v == "agent" else (k, "at", v) for k, v in self.loc.items()}
        s.update(("office door", "is", x) for x in (("locked", "closed") if self.locked else ("open",)))
        return s | {("player", "at", self.agent)}

    def walkthrough(self):
        plan = [] if self.card_room == "lab" else ["goto corridor", "goto lounge"]
        plan += ["pickup keycard", "goto corridor", "goto print room", "pickup thesis", "goto corridor"]
        return [*plan, "swipe keycard", "goto office", "give thesis to professor"]
