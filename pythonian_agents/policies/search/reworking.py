"""Edits a good line in the middle and plays out the rest: to work in a prize, or to save moves."""

from __future__ import annotations

from random import Random

from pythonian_agents.policies.search.errands import Errands
from pythonian_agents.policies.search.knowledge import Knowledge
from pythonian_agents.policies.search.pursuit import Pursuer
from pythonian_agents.policies.search.states import Move, State

Timed = tuple[float, Move]
"""A deed, and the number of moves before it."""


class Reworker:
    """Whatever an edit improves reaches the archive by itself, as every step does."""

    def __init__(self, knowledge: Knowledge, errands: Errands, pursuer: Pursuer, chance: Random) -> None:
        self._known, self._errands, self._pursuer, self._chance = knowledge, errands, pursuer, chance
        self._end: State | None = None
        self._states: list[State] = []
        self._moves: list[Move] = []

    def enrich(self, end: State) -> None:
        """Weave in the deeds of a prize that the line lacks, each where the line passes its room."""
        self._unroll(end)
        missing = [move for prize, move in self._known.prizes.items() if prize not in end.prizes]
        if not missing:
            return
        goal = self._chance.choice(missing)
        extra = [*self._pursuer.groundwork(end, goal)[: self._chance.choice((0, 40, 40))], goal]
        if self._chance.random() < 0.5:
            extra = [*self._pickups(goal), *extra]
        added: list[Timed] = []
        earliest = 0
        for deed in extra:
            earliest = self._time_near(deed, earliest)
            added.append((earliest - 0.5, deed))
        if after := self._replay(self._deeds() + added, int(added[0][0] + 0.5), misses=2):
            self._pursuer.gather(after, misses=0)

    def shorten(self, end: State) -> None:
        self._unroll(end)
        deeds, edit = self._deeds(), self._chance.random()
        if not deeds:
            return
        if edit < 0.25:
            self._cut_commands()
        elif edit < 0.7:
            self._leave_out(deeds)
        else:
            time, deed = deeds.pop(self._chance.randrange(len(deeds)))
            new_time = self._time_near(deed, 0)
            self._replay(
                [*deeds, (new_time - 0.5, deed)], self._after_deed_before(min(time, new_time)), misses=0
            )

    def _unroll(self, end: State) -> None:
        if end is not self._end:
            moves, states = end.moves(), [self._known.world.root]
            shared = next((at for at, old in enumerate(self._moves[: len(moves)]) if old is not moves[at]), 0)
            states = self._states[: shared + 1] or states
            for move in moves[shared:]:
                states.append(self._known.go(states[-1], move.command))
            self._end, self._states, self._moves = end, states, moves

    def _deeds(self) -> list[Timed]:
        moves = (state.move for state in self._states[1:])
        return [(time, move) for time, move in enumerate(moves) if move and move.is_deed]

    def _pickups(self, goal: Move) -> list[Move]:
        """The moves of the goal's line that took what it needs in hand."""
        takes = {
            move.command.things: move
            for move in goal.history()
            if move.command.verb == "take" and move.is_deed
        }
        return [takes[(thing,)] for thing in goal.held if (thing,) in takes]

    def _time_near(self, deed: Move, earliest: int) -> int:
        distances = self._known.routes.distances(deed.origin)
        times = range(earliest, len(self._states) - self._states[-1].over) or range(earliest, earliest + 1)
        return min(
            times, key=lambda time: distances.get(self._states[time].spot, 50) + 2 * self._chance.random()
        )

    def _after_deed_before(self, time: float) -> int:
        return max((int(at) + 1 for at, _ in self._deeds() if at < time), default=0)

    def _replay(self, deeds: list[Timed], start: int, *, misses: int) -> State | None:
        later = [deed for time, deed in sorted(deeds, key=lambda timed: timed[0]) if time > start - 0.75]
        after = self._errands.perform_all(self._states[start], later, misses=misses)
        return None if after is None or after.over else after

    def _leave_out(self, deeds: list[Timed]) -> None:
        idle = [timed for timed in deeds if not timed[1].prize]
        first = self._chance.randrange(len(idle) or 1)
        left_out = idle[first : first + self._chance.choice((0, 1, 1, 1, 2, 4, 8, 30))]
        if left_out and self._chance.random() < 0.3:
            # Everything done with one thing, as taking it is useless without the rest.
            things = set(left_out[0][1].command.things)
            left_out = [timed for timed in idle if things.intersection(timed[1].command.things)] or left_out
        start = self._after_deed_before((left_out or [self._chance.choice(deeds)])[0][0])
        self._replay([timed for timed in deeds if timed not in left_out], start, misses=0)

    def _cut_commands(self) -> None:
        """Drop a loop, and type the rest as it was."""
        states = self._states
        start = self._chance.randrange(len(states) - 1)
        ends = [
            end
            for end in range(start + 1, min(start + 30, len(states)))
            if states[end].spot == states[start].spot and states[end].score == states[start].score
        ]
        if ends:
            state = states[start]
            for expected in states[self._chance.choice(ends) + 1 :]:
                assert expected.move
                state = self._known.go(state, expected.move.command)
                if state.over or state.spot != expected.spot or state.score < expected.score:
                    return
