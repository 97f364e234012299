"""Human-written stories, and any world that no other domain recognises."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from memory.atlas import Passage
from memory.core import Memory
from memory.graph import Facts
from pythonian_agents.domains.fiction.reader import ProseReader
from pythonian_agents.domains.fiction.task_verbs import LEXICON, TASK_OPERATORS, confirms
from pythonian_agents.domains.household.domain import Household
from pythonian_agents.english.commands import DIAGONALS
from pythonian_agents.planning.operators import Operator
from pythonian_agents.world.attempts import Attempts
from pythonian_agents.world.reader import Reader


def spelt(memory: Memory, command: str) -> str:
    """ "ne" for "northeast", unless the parser is known to take such long words or has yet to balk at one."""
    if command not in DIAGONALS:
        return command
    attempts = Attempts.of(memory)
    refusals = [each.refusal for way in DIAGONALS for each in attempts.ever(way)]
    only_short_is_known = not refusals and any(attempts.has_accepted(way[0] + way[5]) for way in DIAGONALS)
    return command[0] + command[5] if only_short_is_known or set(refusals) == {"not understood"} else command


class Fiction(Household):
    # Inform 6 takes "go in" for the start of a longer command.
    wording: Mapping[str, str] = {"go ?way": "?way", "insert ?thing into ?holder": "put ?thing in ?holder"}

    task_operators: Sequence[Operator] = TASK_OPERATORS
    lexicon = LEXICON

    def confirms(self, command: str, reply: str) -> bool:
        return confirms(command, reply)

    def commands_along(
        self, memory: Memory, route: Sequence[Passage], facts: Facts | None = None
    ) -> list[str]:
        return [spelt(memory, command) for command in super().commands_along(memory, route, facts)]

    def reader(self, memory: Memory) -> Reader:
        return ProseReader(memory)
