"""What the games that are set in houses share: containers, locks, cooking and tidying."""

from __future__ import annotations

from collections.abc import Sequence

from memory import atlas
from memory.core import Memory
from memory.graph import Facts
from memory.relations import IS, LOCKED
from pythonian_agents.domains.household import safeguards
from pythonian_agents.domains.household.frontier import HouseholdFrontier
from pythonian_agents.domains.household.lexicon import LEXICON
from pythonian_agents.domains.household.model import HouseholdModel
from pythonian_agents.domains.household.operators import EXAMINING, OPERATORS, UNLOCK
from pythonian_agents.domains.household.tidy import read_tidying
from pythonian_agents.planning.domain import Domain
from pythonian_agents.planning.frontier import Frontier
from pythonian_agents.planning.goals import Brief, GoalReader, Task, TaskSource
from pythonian_agents.planning.model import WorldModel
from pythonian_agents.planning.operators import Operator
from pythonian_agents.planning.tasks.reading import read_whole, read_with_grammar, request


class Household(Domain):
    operators: Sequence[Operator] = OPERATORS
    goal_readers: Sequence[GoalReader] = (read_tidying, read_with_grammar)
    task_operators: Sequence[Operator] = (EXAMINING,)
    lexicon = LEXICON
    model: type[WorldModel] = HouseholdModel
    frontier: type[Frontier] = HouseholdFrontier

    def read_request(self, brief: Brief) -> TaskSource:
        if safeguards.says_what_goes_where(brief):
            return request(brief, read_whole(brief))
        safeguards.require_only_tidying(brief)
        return safeguards.tidying_for_the_game(brief) or super().read_request(brief)

    def with_care(self, memory: Memory, task: Task) -> Task:
        return safeguards.with_care(memory, task)

    def commands_to_open(self, memory: Memory, facts: Facts, door: str) -> list[str]:
        key = atlas.key_in_hand(facts, door) if facts.holds(door, IS, LOCKED) else None
        unlocking = [self.say(memory, UNLOCK, lock=door, key=key)] if key else []
        return [*unlocking, *super().commands_to_open(memory, facts, door)]
