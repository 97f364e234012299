"""What the agent means to do, and why."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import NamedTuple


class Subgoal(NamedTuple):
    what: str
    why: str


@dataclass(frozen=True, slots=True)
class Plan:
    goal: str
    subgoals: tuple[Subgoal, ...] = ()
    destination: str | None = None
    """The room that the agent is walking to."""
    emotion: Subgoal | None = None
    """How a model says that it feels, and why."""
    route: tuple[tuple[str, str], ...] = ()
    """Each room on the walk to the destination, and the way out of it."""
    is_a_guess: bool = False
    """The next step explores with no clue to go by."""

    def to_json(self) -> str:
        return json.dumps(
            [self.goal, self.subgoals, self.destination, self.emotion, self.route, self.is_a_guess]
        )

    @classmethod
    def from_json(cls, text: str) -> Plan:
        # Format 1 stored the first four fields.
        goal, subgoals, destination, emotion, *rest = json.loads(text)
        route, is_a_guess = rest or ((), False)
        subgoals, route = tuple(Subgoal(*pair) for pair in subgoals), tuple(map(tuple, route))
        return cls(goal, subgoals, destination, emotion and Subgoal(*emotion), route, is_a_guess)
