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

    def to_json(self) -> str:
        return json.dumps([self.goal, self.subgoals, self.destination, self.emotion])

    @classmethod
    def from_json(cls, text: str) -> Plan:
        goal, subgoals, destination, emotion = json.loads(text)
        return cls(
            goal, tuple(Subgoal(*pair) for pair in subgoals), destination, emotion and Subgoal(*emotion)
        )
