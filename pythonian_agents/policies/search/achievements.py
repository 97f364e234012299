"""Names what scored, so that the same points are known again however they are won."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from itertools import count

import numpy as np

from pythonian_agents.policies.search.ram_facts import BYTE, PARENT, RamFact
from pythonian_agents.policies.search.simulator import Simulator
from pythonian_agents.policies.search.states import WAIT, GroundCommand, State, Thing, Transition, applied

_LONGEST_STOCK_SHAPE = 30
_MOST_SUSPECTS = 120


class AchievementNamer:
    def __init__(
        self, simulator: Simulator, names: dict[int, Thing], reply_shape: Callable[[str], str]
    ) -> None:
        self._simulator, self._names, self._reply_shape = simulator, names, reply_shape
        self._first_names: dict[Hashable, Hashable] = {}
        """For each description of a scoring move, that of the first to win the same points."""
        self._by_flag: dict[RamFact, Hashable] = {}

    def name(self, before: State, after: State, move: Transition) -> Hashable:
        description = self._describe(before, move, after.text)
        if description not in self._first_names:
            flag = self._flag_of(before, after, move)
            first = self._by_flag.setdefault(flag, description) if flag else description
            self._first_names[description] = first
        return _numbered(self._first_names[description], before, move)

    def _describe(self, before: State, move: Transition, reply: str) -> Hashable:
        if move.arrival[:2] != move.origin[:2]:
            return "enter", move.arrival.room, move.arrival.seat
        player, named = self._simulator.player, [thing.number for thing in move.command.things]
        moved = [fact for fact in move.facts if fact.bits == PARENT and fact.where in self._names]
        for fact in moved:
            # Many verbs pick a thing up first, and the points may be for that.
            if self._scores_alike(before, move, applied("take", self._names[fact.where])):
                return RamFact(fact.where, PARENT, player)
        given_up = (fact for fact in moved if fact.where in named and fact.value != player)
        # Many commands may run the same code, which prints the same text.
        lines = (self._reply_shape(line) for line in reply.splitlines() if "score" not in line)
        text = max(lines, key=len, default="")
        subject = None if len(text) > _LONGEST_STOCK_SHAPE else next(filter(None, named), move.origin)
        return next(given_up, (move.reward, text, subject))

    def _scores_alike(self, before: State, move: Transition, other: GroundCommand) -> bool:
        return (
            other == move.command or self._simulator.step(before, other).score == before.score + move.reward
        )

    def _flag_of(self, before: State, after: State, move: Transition) -> RamFact | None:
        """The variable by which the story remembers that it has given these points.

        Set beforehand in a scratch copy, it stops the points and changes little else.
        """
        noise, distances = self._simulator.noise, {}
        for flag in self._by_flag:
            if noise.holds(flag, after.ram) and not noise.holds(flag, before.ram):
                return flag
        idle = self._simulator.step(before, WAIT)
        routine = set(_differing(before.ram, idle.ram) if idle.score == before.score else ())
        suspects = [fact for fact in self._first_changes(before, after) if fact.where not in routine]
        for suspect in suspects[:_MOST_SUSPECTS]:
            instead = self._simulator.step(self._simulator.suppose(before, [suspect]), move.command)
            if instead.score < after.score:
                distances[suspect] = len(_differing(instead.ram, after.ram))
        return min(distances, key=distances.__getitem__, default=None)

    def _first_changes(self, before: State, after: State) -> Iterator[RamFact]:
        """The attributes and flags that had their first values until this move.

        Any other byte may be half of an address, and derail the story if it is set alone.
        """
        story, start = self._simulator.story, self._simulator.ready.ram
        entries = range(story.first_entry, story.entry(len(story.objects) + 1))
        for at in _differing(before.ram, after.ram):
            old, new = before.ram[at], after.ram[at]
            if at not in entries:
                is_low_byte = max(before.ram[at - 1], after.ram[at - 1]) <= 1 and at not in story.globals[::2]
                if old == start[at] and new <= 1 and is_low_byte:
                    yield RamFact(at, BYTE, new)
            elif (at - entries.start) % story.entry_size < story.attribute_bytes:
                flipped = (old ^ new) & ~(old ^ start[at])
                yield from (RamFact(at, 1 << bit, new & 1 << bit) for bit in range(8) if flipped >> bit & 1)


def _differing(one: bytes, other: bytes) -> list[int]:
    return list(np.flatnonzero(np.frombuffer(one, np.uint8) != np.frombuffer(other, np.uint8)).tolist())


def _numbered(achievement: Hashable, before: State, move: Transition) -> Hashable:
    """What scores a second time is a new achievement, unless it only wins back points that were lost."""
    if achievement not in before.achievements or any(earlier.reward < 0 for earlier in move.backwards()):
        return achievement
    return next((achievement, n) for n in count() if (achievement, n) not in before.achievements)
