"""TextWorld's games, and any that are worded like them, such as the grid."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from memory.core import Memory
from memory.relations import UNLOCKS
from pythonian_agents.domains.household.claims import Claims
from pythonian_agents.domains.household.clues import read_clues
from pythonian_agents.domains.household.domain import Household
from pythonian_agents.domains.household.hunt_fallback import read_hunt_fallback
from pythonian_agents.domains.household.recipes import read_recipe
from pythonian_agents.domains.household.survey import survey
from pythonian_agents.domains.textworld.filler import without_filler
from pythonian_agents.domains.textworld.reader import TextWorldReader, is_heading
from pythonian_agents.domains.textworld.recognition import BANNER_LINE, is_textworld
from pythonian_agents.english.kinds import is_text
from pythonian_agents.planning.goals import Brief, GoalReader, TaskSource
from pythonian_agents.world.attempts import Attempts
from pythonian_agents.world.reader import Reader


class TextWorld(Household):
    lists_everything = True
    fallback_readers: Sequence[GoalReader] = (read_hunt_fallback,)

    def recognises(self, opening: str) -> bool:
        return is_textworld(opening)

    def reader(self, memory: Memory) -> Reader:
        return TextWorldReader(memory)

    def objective(self, opening: str) -> str:
        """What stands between the banner and the first room."""
        lines = takewhile(lambda line: not is_heading(line), opening.splitlines())
        return "\n".join(line for line in lines if not BANNER_LINE.fullmatch(line)).strip()

    def without_filler(self, task: str) -> str:
        return without_filler(task)

    def survey(self, brief: Brief) -> TaskSource:
        return survey(brief)

    def tasks_met(self, brief: Brief) -> Iterator[Brief]:
        """A recipe or a note may set one."""
        claims = Claims(brief)
        claims.update(Attempts.of(brief.memory))
        for thing, episode in claims.readings.items():
            if is_text(thing):
                yield replace(brief, text=_orders_in(episode.text), since=episode.step)


def _orders_in(text: str) -> str:
    if read_recipe(text):
        return "Prepare the meal and eat it."
    fits = [clue for clue in read_clues(text) if clue.relation == UNLOCKS]
    return " ".join(f"Open the {lock} with the {key}." for key, _, lock in fits) or text
