"""The commands worth trying in a hand-written world, which is small enough to be tried through."""

from __future__ import annotations

import re
from collections.abc import Iterator

from memory.core import Memory
from memory.relations import IS, PLAYER
from pythonian_agents.domains.fiction.handwritten.dialect import Dialect
from pythonian_agents.domains.fiction.handwritten.fields import entries, parts_of
from pythonian_agents.domains.fiction.handwritten.room_trials import RoomTrials
from pythonian_agents.domains.fiction.handwritten.trial_values import (
    AT_ONCE,
    FAIR,
    IF_UNLISTED,
    Trials,
    scaled,
)
from pythonian_agents.english.commands import direction_of
from pythonian_agents.english.states import LIT
from pythonian_agents.english.text import words_of
from pythonian_agents.english.traits import traits
from pythonian_agents.planning.domain import Domain, Trial
from pythonian_agents.world.marks import MARKED, SEARCHED

_PART_WAY = re.compile(
    r"(?i).*\b(?:a (?:little|bit)|not (?:quite|enough)|again|once more|halfway|keep (?:going|at))\b.*"
)
_MOST_REPEATS = 6


def trials_in(
    memory: Memory, domain: Domain, dialect: Dialect, task: str, room: str | None
) -> Iterator[Trial]:
    """A command may be given several times, and its greatest value counts."""
    verbs = {each.partition(" ")[0] for each in dialect.offered}
    for trial in (RoomTrials if room else _Anywhere)(memory, domain, dialect, task, room or ""):
        is_listed = not verbs or trial.command.partition(" ")[0] in verbs or direction_of(trial.command)
        yield trial if is_listed or trial.command.isdigit() else scaled(trial, IF_UNLISTED)


class _Anywhere(Trials):
    def __iter__(self) -> Iterator[Trial]:
        opening = self.memory.episodes[0].text
        yield from self._unfinished()
        if not self.dialect.offered:
            yield Trial("help", AT_ONCE if "help" in words_of(opening) else FAIR, "it may list the commands")
        is_always_shown = entries(parts_of(opening), "carried") is not None
        if not (is_always_shown or self.memory.notes.holds(PLAYER, MARKED, SEARCHED)):
            yield Trial(self.say("inventory"), 2 * FAIR, "what is carried is in doubt", may_work_later=True)
        for thing in self.carried:
            if "light" in traits(thing) and not self.beliefs.holds(thing, IS, LIT):
                yield from self.with_each(("light", "turn on", "use"), thing, "it may give light")
            if "clothing" in traits(thing):
                yield Trial(f"wear {self.words(thing)}", FAIR, "it may protect")
            if "writing" in traits(thing):
                yield Trial(f"read {self.words(thing)}", FAIR, "it may say what to do")

    def _unfinished(self) -> Iterator[Trial]:
        *earlier, last = self.memory.episodes.since(-_MOST_REPEATS)
        if _PART_WAY.fullmatch(last.text) and any(each.command != last.command for each in earlier):
            yield Trial(last.command, AT_ONCE, "it may not be finished", is_unfinished=True)
