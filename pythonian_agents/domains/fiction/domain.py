"""Human-written stories, and any world that no other domain recognises."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from memory.core import Memory
from pythonian_agents.domains.fiction.reader import ProseReader
from pythonian_agents.domains.fiction.task_verbs import LEXICON, TASK_OPERATORS, confirms
from pythonian_agents.domains.household.domain import Household
from pythonian_agents.planning.operators import Operator
from pythonian_agents.world.reader import Reader


class Fiction(Household):
    # Inform 6 takes "go in" for the start of a longer command.
    wording: Mapping[str, str] = {"go ?way": "?way", "insert ?thing into ?holder": "put ?thing in ?holder"}

    task_operators: Sequence[Operator] = TASK_OPERATORS
    lexicon = LEXICON

    def confirms(self, command: str, reply: str) -> bool:
        return confirms(command, reply)

    def reader(self, memory: Memory) -> Reader:
        return ProseReader(memory)
