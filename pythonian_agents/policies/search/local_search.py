"""Edits a good sequence in the middle and plays out the rest, to add a scoring action or to save moves."""

from __future__ import annotations

from random import Random

from pythonian_agents.policies.search import tuning
from pythonian_agents.policies.search.game_model import GameModel
from pythonian_agents.policies.search.replay import Replayer
from pythonian_agents.policies.search.splicing import Splicer
from pythonian_agents.policies.search.states import State, Transition

Timed = tuple[float, Transition]
"""An action, and the number of moves before it."""


class LocalSearch:
    """Whatever an edit improves reaches the archive by itself, as every step does."""

    def __init__(self, model: GameModel, replayer: Replayer, splicer: Splicer, rng: Random) -> None:
        self._model, self._replayer, self._splicer, self._rng = model, replayer, splicer, rng
        self._end: State | None = None
        self._states: list[State] = []
        self._moves: list[Transition] = []

    def insert_achievement(self, end: State) -> None:
        """Insert the actions that lead to a missing achievement, each where the sequence passes its room."""
        self._unroll(end)
        missing = [
            move
            for achievement, move in self._model.achievements.items()
            if achievement not in end.achievements
        ]
        if not missing:
            return
        goal = self._rng.choice(missing)
        extra = [*self._splicer.prerequisites(end, goal)[: self._rng.choice((0, 40, 40))], goal]
        if self._rng.random() < tuning.INSERT_PICKUPS:
            extra = [*self._pickups(goal), *extra]
        added: list[Timed] = []
        earliest = 0
        for action in extra:
            earliest = self._time_near(action, earliest)
            added.append((earliest - 0.5, action))
        if after := self._replay(self._actions() + added, int(added[0][0] + 0.5), misses=2):
            self._splicer.gather(after, misses=0)

    def shorten(self, end: State) -> None:
        self._unroll(end)
        actions, edit = self._actions(), self._rng.random()
        if not actions:
            return
        if edit < tuning.CUT_A_LOOP:
            self._cut_commands()
        elif edit < tuning.CUT_A_LOOP + tuning.LEAVE_OUT:
            self._leave_out(actions)
        else:
            time, action = actions.pop(self._rng.randrange(len(actions)))
            new_time = self._time_near(action, 0)
            self._replay(
                [*actions, (new_time - 0.5, action)], self._after_action_before(min(time, new_time)), misses=0
            )

    def _unroll(self, end: State) -> None:
        if end is not self._end:
            moves, states = end.moves(), [self._model.simulator.root]
            shared = next((at for at, old in enumerate(self._moves[: len(moves)]) if old is not moves[at]), 0)
            states = self._states[: shared + 1] or states
            for move in moves[shared:]:
                states.append(self._model.go(states[-1], move.command))
            self._end, self._states, self._moves = end, states, moves

    def _actions(self) -> list[Timed]:
        moves = (state.move for state in self._states[1:])
        return [(time, move) for time, move in enumerate(moves) if move and move.is_effective]

    def _pickups(self, goal: Transition) -> list[Transition]:
        """The moves of the goal's sequence that took what it needs in hand."""
        takes = {
            move.command.things: move
            for move in goal.trajectory()
            if move.command.verb == "take" and move.is_effective
        }
        return [takes[(thing,)] for thing in goal.held if (thing,) in takes]

    def _time_near(self, action: Transition, earliest: int) -> int:
        distances = dict(self._model.graph.paths_from(action.origin))
        times = range(earliest, len(self._states) - self._states[-1].over) or range(earliest, earliest + 1)
        return min(
            times, key=lambda time: distances.get(self._states[time].position, 50) + 2 * self._rng.random()
        )

    def _after_action_before(self, time: float) -> int:
        return max((int(at) + 1 for at, _ in self._actions() if at < time), default=0)

    def _replay(self, actions: list[Timed], start: int, *, misses: int) -> State | None:
        later = [
            action for time, action in sorted(actions, key=lambda timed: timed[0]) if time > start - 0.75
        ]
        after = self._replayer.perform_all(self._states[start], later, misses=misses)
        return None if after is None or after.over else after

    def _leave_out(self, actions: list[Timed]) -> None:
        left_out = self._dispensable([timed for timed in actions if not timed[1].achievement])
        start = self._after_action_before((left_out or [self._rng.choice(actions)])[0][0])
        self._replay([timed for timed in actions if timed not in left_out], start, misses=0)

    def _dispensable(self, idle: list[Timed]) -> list[Timed]:
        first = self._rng.randrange(len(idle) or 1)
        left_out = idle[first : first + self._rng.choice((0, 1, 1, 1, 2, 4, 8, 30))]
        if left_out and self._rng.random() < tuning.LEAVE_OUT_A_THING:
            # Everything done with one thing, as taking it is useless without the rest.
            things = set(left_out[0][1].command.things)
            left_out = [timed for timed in idle if things.intersection(timed[1].command.things)] or left_out
        return left_out

    def _cut_commands(self) -> None:
        """Drop a loop, and type the rest as it was."""
        states = self._states
        start = self._rng.randrange(len(states) - 1)
        ends = [
            end
            for end in range(start + 1, min(start + 30, len(states)))
            if states[end].position == states[start].position and states[end].score == states[start].score
        ]
        if ends:
            state = states[start]
            for expected in states[self._rng.choice(ends) + 1 :]:
                assert expected.move
                state = self._model.go(state, expected.move.command)
                if state.over or state.position != expected.position or state.score < expected.score:
                    return
