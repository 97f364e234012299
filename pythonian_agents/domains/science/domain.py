"""ScienceWorld: a house with a laboratory's worth of things in it."""

from __future__ import annotations

from collections.abc import Sequence
from types import MappingProxyType

from memory import atlas
from memory.atlas import Passage
from memory.core import Memory
from memory.graph import Facts
from memory.relations import CLOSED, IS
from pythonian_agents.domains.household.domain import Household
from pythonian_agents.domains.science.frontier import LabFrontier
from pythonian_agents.domains.science.model import Lab
from pythonian_agents.domains.science.operators import OPERATORS
from pythonian_agents.domains.science.procedures.running import through_procedures
from pythonian_agents.domains.science.reader import ScienceReader
from pythonian_agents.domains.science.scenes import ROOM
from pythonian_agents.domains.science.tasks import read_experiment
from pythonian_agents.planning.goals import Brief, Task, TaskSource
from pythonian_agents.world.reader import Reader


class ScienceWorld(Household):
    operators = OPERATORS
    wording = MappingProxyType({"look": "look around"})
    goal_readers = (read_experiment, *Household.goal_readers)
    lists_everything = True
    model = Lab
    frontier = LabFrontier

    def recognises(self, opening: str) -> bool:
        return "\tthe agent\n" in opening and ROOM.search(opening) is not None

    def reader(self, memory: Memory) -> Reader:
        return ScienceReader(memory)

    def objective(self, opening: str) -> str:
        room = ROOM.search(opening)
        return opening[: room.start()].strip() if room else ""

    def read_request(self, brief: Brief) -> TaskSource:
        return read_experiment(brief) or super().read_request(brief)

    def with_care(self, memory: Memory, task: Task) -> Task:
        return through_procedures(Brief(memory, "", domain=self), task)

    def commands_along(
        self, memory: Memory, route: Sequence[Passage], facts: Facts | None = None
    ) -> list[str]:
        """A door is named by the room beyond it."""
        facts, commands = memory.beliefs if facts is None else facts, []
        for room, way, end in route:
            is_closed = facts.holds(atlas.door(facts, room, way) or "", IS, CLOSED)
            commands += [f"open door to {end}", way] if is_closed else [way]
        return commands
