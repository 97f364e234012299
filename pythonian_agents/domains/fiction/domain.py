"""Human-written stories, and any world that no other domain recognises."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from memory.core import Memory
from memory.relations import HAS_EXIT
from pythonian_agents.domains.fiction.handwritten.dialect import PUT_IN, dialect_of
from pythonian_agents.domains.fiction.handwritten.objective import objective_in
from pythonian_agents.domains.fiction.handwritten.reader import FictionReader
from pythonian_agents.domains.fiction.handwritten.trials import trials_in
from pythonian_agents.domains.fiction.replies import is_error
from pythonian_agents.domains.fiction.task_verbs import LEXICON, PLAIN_TAKING, TASK_OPERATORS, confirms
from pythonian_agents.domains.household.domain import Household
from pythonian_agents.english.commands import DIAGONALS
from pythonian_agents.planning.domain import GO, Trial
from pythonian_agents.planning.operators import Operator
from pythonian_agents.world.attempts import Attempts
from pythonian_agents.world.reader import Reader

# Inform 6 takes "go in" for the start of a longer command.
_IN_A_STORY = {GO: "?way", PUT_IN: "put ?thing in ?holder"}


def spelt(memory: Memory, command: str) -> str:
    """A diagonal in short, as "ne", where the parser has taken only those or has balked at the long words."""
    if command not in DIAGONALS:
        return command
    attempts = Attempts.of(memory)
    errors = [is_error(each.episode.text) for way in DIAGONALS for each in attempts.ever(way)]
    is_short = all(errors) and (errors or any(attempts.has_accepted(way[0] + way[5]) for way in DIAGONALS))
    return command[0] + command[5] if is_short else command


class Fiction(Household):
    operators: Sequence[Operator] = (*Household.operators, PLAIN_TAKING)
    task_operators: Sequence[Operator] = TASK_OPERATORS
    lexicon = LEXICON

    def confirms(self, command: str, reply: str) -> bool:
        return confirms(command, reply)

    def walk(self, memory: Memory, way: str) -> str:
        return spelt(memory, super().walk(memory, way))

    def reader(self, memory: Memory) -> Reader:
        return FictionReader(memory)

    def objective(self, opening: str) -> str:
        return objective_in(opening)

    def wording_in(self, memory: Memory) -> Mapping[str, str]:
        dialect = dialect_of(memory)
        return {**(dialect.wording if dialect else _IN_A_STORY), **self.wording}

    def trials(self, memory: Memory, task: str, room: str | None) -> Iterable[Trial]:
        dialect = dialect_of(memory)
        return trials_in(memory, self, dialect, task, room) if dialect else ()

    def is_explicit(self, memory: Memory) -> bool:
        dialect = dialect_of(memory)
        return bool(dialect and (dialect.choices or memory.beliefs.match(None, HAS_EXIT)))
