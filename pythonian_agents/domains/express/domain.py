"""TextWorldExpress: houses without locks, and a parser that takes only whole commands."""

from __future__ import annotations

import re
from collections.abc import Sequence

from memory import atlas
from memory.atlas import Passage
from memory.core import Memory
from memory.graph import Facts
from memory.relations import CLOSED, IS
from pythonian_agents.domains.express.descriptions import room_start
from pythonian_agents.domains.express.model import (
    OPEN_DOOR,
    OPERATORS,
    WORDING,
    ExpressFrontier,
    ExpressModel,
)
from pythonian_agents.domains.express.reader import ExpressReader
from pythonian_agents.domains.express.tasks import read_own_task, simons_order
from pythonian_agents.domains.household.domain import Household
from pythonian_agents.domains.household.survey import survey
from pythonian_agents.planning.goals import Brief, TaskSource
from pythonian_agents.world.reader import Reader

_SIMON = re.compile(r"\AYour task is to do exactly what Simon says\.(?=\s+Simon says, )")


class Express(Household):
    lists_everything = True
    operators, wording = OPERATORS, WORDING
    goal_readers = (read_own_task, *Household.goal_readers)
    model, frontier = ExpressModel, ExpressFrontier

    def recognises(self, opening: str) -> bool:
        return room_start(opening) is not None or bool(_SIMON.match(opening))

    def reader(self, memory: Memory) -> Reader:
        return ExpressReader(memory)

    def objective(self, opening: str) -> str:
        simon = _SIMON.match(opening)
        return simon[0] if simon else opening[: room_start(opening)].strip()

    def survey(self, brief: Brief) -> TaskSource:
        return survey(brief)

    def commands_in_no_room(self, memory: Memory) -> list[str]:
        is_simon_says = _SIMON.match(memory.episodes[0].text)
        return simons_order(memory) if is_simon_says else super().commands_in_no_room(memory)

    def commands_along(
        self, memory: Memory, route: Sequence[Passage], facts: Facts | None = None
    ) -> list[str]:
        facts, commands = memory.beliefs if facts is None else facts, []
        for room, way, _ in route:
            if (door := atlas.door(facts, room, way)) and facts.holds(door, IS, CLOSED):
                commands.append(self.say(memory, OPEN_DOOR, way=way))
            commands.append(self.walk(memory, way))
        return commands
