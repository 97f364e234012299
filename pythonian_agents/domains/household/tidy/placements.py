"""Which things to move, where to, and why."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from memory.common_sense import CommonSense
from memory.index import Triplet
from memory.knowledge import general_name
from memory.relations import AT, PLAYER
from pythonian_agents.domains.household.tidy.evidence import Place, Placing
from pythonian_agents.domains.household.tidy.homes import chances
from pythonian_agents.domains.household.tidy.second_opinion import with_second_opinion
from pythonian_agents.domains.household.tidy.similarity import likeness
from pythonian_agents.planning.goals import Brief, Goal

_USUALLY_ASTRAY = 0.3
_AT_MOST_ASTRAY = 0.999
_BELONGS_ON_THE_FLOOR = 0.15
_CLOSE_KIN = 1.0


class Placements:
    def __init__(
        self, brief: Brief, things: Sequence[Placing], places: Sequence[Place], wanted: int | None
    ) -> None:
        """`wanted` is the number of points still to be had; None where the game keeps no score."""
        self._memory, self._things, self._places, self._wanted = brief.memory, things, places, wanted
        words = self._words = brief.memory.words
        self._column = {place.name: at for at, place in enumerate(places)}
        names = [words(history.thing) for history in things]
        sites = [(words(place.name), place.room) for place in places]
        if wanted is None and isinstance(brief.embedder, CommonSense):
            origins = [self._column.get(history.origin) for history in things]
            self._likeness = with_second_opinion(names, sites, origins, brief.embedder)
        else:
            self._likeness = likeness(names, sites, brief.embedder)
        unplaced = max(sum(history.rewarded is None for history in things), 1)
        astray = _USUALLY_ASTRAY if wanted is None else min(wanted / unplaced, _AT_MOST_ASTRAY)
        self._chances = chances(things, places, self._likeness, astray, scored=wanted is not None)

    def goals(self) -> Iterator[Goal]:
        moves = self._sure_moves() if self._wanted is None else self._trials(self._wanted)
        for row, history in enumerate(self._things):
            if row in moves:
                place = self._places[moves[row]]
                yield Goal(Triplet(history.thing, place.relation, place.name), self._why(row, moves[row]))
            elif history.rewarded:
                yield self._back(history.thing, history.rewarded, "it earned a point there")
            elif history.origin != PLAYER and (self._wanted is None or len(moves) < max(self._wanted, 1)):
                yield self._back(history.thing, history.origin, "no place suits it better")

    def _sure_moves(self) -> dict[int, int]:
        """With no score, a move is worth it when it is likelier to mend than to spoil."""
        moves = {}
        for row, history in enumerate(self._things):
            best = int(self._chances[row].argmax())
            on_the_floor = history.origin != PLAYER and history.origin not in self._column
            if self._places[best].name != history.origin and not (
                on_the_floor and self._chances[row, best] < _BELONGS_ON_THE_FLOOR
            ):
                moves[row] = best
        return moves

    def _trials(self, count: int) -> dict[int, int]:
        """The likeliest untried place of each of the things that promise most."""
        options = []
        for row, history in enumerate(self._things):
            untried = [
                (float(self._chances[row, at]), at)
                for name, at in self._column.items()
                if name != history.origin and name not in history.tried
            ]
            if untried and history.rewarded is None:
                options.append((*max(untried), row))
        return {row: at for _, at, row in sorted(options, reverse=True)[:count]}

    def _back(self, thing: str, holder: str, why: str) -> Goal:
        relation = self._places[self._column[holder]].relation if holder in self._column else AT
        return Goal(Triplet(thing, relation, holder), why)

    def _why(self, row: int, column: int) -> str:
        history, words = self._things[row], self._words
        place = self._places[column].name
        reason = f"it is the likeliest place ({self._chances[row, column]:.0%})"
        if general_name(place) in history.told:
            reason = "a caller said that it belongs there"
        elif general_name(place) in history.learnt:
            reason = "it earned a point there in another game"
        if history.tried and self._wanted is not None:
            reason = f"the {words(history.tried[-1])} earned no point, so now {reason}"
        there = [
            (float(self._likeness.kin[row, at]), other.thing)
            for at, other in enumerate(self._things)
            if other.rewarded == place or (other.origin == place and self._chances[at, column] > 0.5)
        ]
        if there and max(there)[0] > _CLOSE_KIN:
            reason += f", and the {words(max(there)[1])} belongs there"
        return reason
