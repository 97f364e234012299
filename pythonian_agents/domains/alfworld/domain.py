"""ALFWorld: one room of numbered receptacles, one hand, and one reply for every refusal."""

from __future__ import annotations

import re

from memory.core import Memory
from pythonian_agents.domains.alfworld.frontier import AlfworldFrontier
from pythonian_agents.domains.alfworld.model import OPERATORS, AlfworldModel
from pythonian_agents.domains.alfworld.reader import AlfworldReader
from pythonian_agents.domains.alfworld.tasks import read_own_task
from pythonian_agents.domains.household.domain import Household
from pythonian_agents.planning.goals import Brief, TaskSource
from pythonian_agents.world.reader import Reader

_TASK = re.compile(r"[Yy]our task is to: *(.+)")


class Alfworld(Household):
    lists_everything = True
    operators = OPERATORS
    goal_readers = (read_own_task, *Household.goal_readers)
    model, frontier = AlfworldModel, AlfworldFrontier

    def recognises(self, opening: str) -> bool:
        return "Looking quickly around you, you see" in opening or "Welcome to TextWorld, ALFRED!" in opening

    def reader(self, memory: Memory) -> Reader:
        return AlfworldReader(memory)

    def objective(self, opening: str) -> str:
        found = _TASK.search(opening)
        return found[1].strip() if found else ""

    def read_request(self, brief: Brief) -> TaskSource:
        return read_own_task(brief) or super().read_request(brief)
