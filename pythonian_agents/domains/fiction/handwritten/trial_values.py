"""What trials are worth, and what every source of them draws on."""

from __future__ import annotations

import re
from collections.abc import Iterator

from memory.core import Memory
from memory.relations import CARRIES, PLAYER
from pythonian_agents.domains.fiction.handwritten.dialect import Dialect
from pythonian_agents.domains.fiction.handwritten.encodings import in_plain_lines
from pythonian_agents.domains.fiction.handwritten.hints import hints_in
from pythonian_agents.english.noun_phrases import head
from pythonian_agents.english.text import words_of
from pythonian_agents.planning.domain import MOST_VALUE, Domain, Trial
from pythonian_agents.world.attempts import Attempts

# Set by hand, on the development worlds of `benchmarks/own_worlds`.
AT_ONCE, LIKELY, FAIR, UNLIKELY, LAST = MOST_VALUE, 3.0, 1.0, 0.3, 0.08
IF_UNLISTED, IF_A_GUESS, FOR_EACH_REFUSAL = 0.1, 0.35, 0.85
"""The share of its value that a trial keeps: for a verb that the world's list lacks, for a name that may be
of no thing, and for each command that has failed on its thing."""

_TASK_VERB = re.compile(
    r"(?:^|[.:!] |\bthen |(?:,| and) (?=\w+ (?:the|an?|it|her|him|them|my|your|up)\b))([a-z]+)"
)


def scaled(trial: Trial, share: float) -> Trial:
    return trial._replace(value=trial.value * share)


class Trials:
    """For one move."""

    def __init__(self, memory: Memory, domain: Domain, dialect: Dialect, task: str, room: str) -> None:
        self.memory, self.beliefs, self.attempts = memory, memory.beliefs, Attempts.of(memory)
        self.domain, self.dialect, self.room = domain, dialect, room
        self.carried = memory.beliefs.objects(PLAYER, CARRIES)
        first_line = in_plain_lines(memory.episodes[0].text).strip().partition("\n")[0]
        self.task_words = set(words_of(f"{task} {first_line}"))
        self.task_verbs = _TASK_VERB.findall(task.lower()) + [hint.verb for hint in hints_in(first_line)]

    def is_wanted(self, name: str) -> bool:
        """Whether the task speaks of it. One that speaks of bay 6 doesn't of bay 2."""
        noun, numbers = head(name.replace("_", " ")), set(filter(str.isdigit, words_of(name)))
        is_numbered_so = numbers <= self.task_words or not any(map(str.isdigit, self.task_words))
        return is_numbered_so and not self.task_words.isdisjoint((noun, f"{noun}s"))

    def with_each(self, verbs: tuple[str, ...], thing: str, why: str) -> Iterator[Trial]:
        """The first verb that works will do."""
        for rank, verb in enumerate(verbs):
            command = f"{verb} {self.words(thing)}"
            yield Trial(command, LIKELY / (1 + rank), why, may_work_later=True)
            if command in self.attempts.accepted:
                return

    def words(self, thing: str) -> str:
        return self.memory.words(thing).lower()

    def say(self, command: str, **names: str) -> str:
        return self.domain.say(self.memory, command, **names).lower()
