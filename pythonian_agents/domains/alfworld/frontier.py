"""Which receptacle to search next."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from math import log

from memory.embedder import Embedder
from memory.index import Triplet
from memory.relations import IS, OPEN
from pythonian_agents.domains.alfworld.names import receptacles, sort_of
from pythonian_agents.domains.alfworld.tasks import ruled_out
from pythonian_agents.planning.frontier import UNLIKELY, Frontier, Lead
from pythonian_agents.planning.goals import Goal
from pythonian_agents.planning.solver import Step
from pythonian_agents.planning.usual_places import MOVES_AN_E_FOLD
from pythonian_agents.world.marks import SEARCHED

_QUESTION, _ANSWER = "Where is the {} kept?", "It is kept in the {}."
_ROOMY = "a table with many things on top of it"
# Log-odds, fitted to where things lay in 64 development games. The first two are for a standard deviation.
_SUITS, _IS_ROOMY, _SHARES_A_WORD = 0.5, 0.6, 1.0
_LETTERS_OF_A_WORD = 4


class AlfworldFrontier(Frontier):
    def is_portable(self, thing: str, step: Step) -> bool:
        """Whatever the opening didn't list, even a lamp, is in or on something that it did."""
        return True

    def leads_at(self, thing: str, room: str, following_a_clue: bool) -> Iterator[Lead]:
        situation = self.situation
        fact = Triplet(thing, IS, OPEN if situation.model.is_closed(thing) else SEARCHED)
        if thing in self._places and not situation.model.was_searched(thing) and situation.is_open_to(fact):
            why = f"the {self.memory.words(self.hidden)} may be there" if self.hidden else self.hope()
            yield self._handicaps[sort_of(thing)] - self._is_begun(thing), Goal(fact, why)

    def _is_begun(self, place: str) -> bool:
        """Having walked to a closed receptacle, the player opens it before trying its like."""
        return self.situation.model.is_closed(place)

    @cached_property
    def _places(self) -> list[str]:
        return receptacles(self.memory)

    @cached_property
    def _handicaps(self) -> dict[str, float]:
        """By sort of place. The base class adds what other games have taught."""
        brief, wanted = self.situation.model.brief, sort_of(self.hidden or "")
        counts = Counter(map(sort_of, self._places))
        handicaps = {}
        for sort, odds in zip(counts, log_odds(wanted, list(counts), brief.embedder), strict=True):
            # Ten drawers share the odds of a drawer. What other games have taught is already so shared.
            handicaps[sort] = MOVES_AN_E_FOLD * ((0 if self.usual else log(counts[sort])) - odds)
            if (wanted, sort) == ruled_out(brief.domain.objective(self.memory.episodes[0].text)):
                handicaps[sort] += UNLIKELY
        return handicaps


def log_odds(thing: str, places: list[str], embedder: Embedder | None) -> list[float]:
    """How likely each sort of place is to hold a sort of thing, from their names alone."""
    # Names run their words together: a desklamp may be on a desk.
    odds = [_SHARES_A_WORD * (place[:_LETTERS_OF_A_WORD] in thing) for place in places]
    if not (embedder and thing):
        return odds
    question, roomy = embedder.embed([_QUESTION.format(thing), _ROOMY])
    suits = embedder.embed([_ANSWER.format(place) for place in places]) @ question
    for weight, similarities in (_SUITS, suits), (_IS_ROOMY, embedder.embed(places) @ roomy):
        standard = (similarities - similarities.mean()) / (similarities.std() + 1e-4)
        odds = [each + weight * round(float(more), 3) for each, more in zip(odds, standard, strict=True)]
    return odds
