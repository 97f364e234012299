"""Exploring a human-written game: always the greatest expected value for the moves that it costs."""

from __future__ import annotations

from typing import NamedTuple

from envs.interface import RESTART
from memory.plan import Plan, Subgoal
from pythonian_agents.domains.fiction.domain import spelt
from pythonian_agents.domains.fiction.reader import IN_THE_DARK
from pythonian_agents.domains.fiction.replies import Verdict, judge
from pythonian_agents.english.commands import WAYS
from pythonian_agents.policies.explorer.forced_moves import ForcedMoves
from pythonian_agents.policies.explorer.room_values import RoomValues, tour_rate
from pythonian_agents.policies.explorer.walkable_map import WalkableMap
from pythonian_agents.policies.ideas.experience import Experience, RoomCommand, is_fatal
from pythonian_agents.policies.ideas.experience.effect import title
from pythonian_agents.policies.ideas.handling import HOSTILE
from pythonian_agents.policies.ideas.idea import Idea
from pythonian_agents.policies.ideas.suggestions import is_playable
from pythonian_agents.policies.policy import Context, Decision
from pythonian_agents.world.attempts import ANYWHERE

GOAL = "Explore the game and raise the score"

_OPENING_MOVES = 3
_PATIENCE = 30
"""A restart is considered after each stretch of this many moves without progress."""
_LONGEST_DROUGHT = 250
"""Moves without progress before a restart is made."""
_LONGEST_RUT = 100
"""Moves with nothing new tried; more than this is a loop."""
_RESTART_MOVES, _MOVES_AN_ACTION = 10, 3
"""What a restart costs, and each action that must then be repeated."""
_REPLAY, _LAST_REPLAY = 2.0, 0.4
"""The value of repeating what led to progress, with a way back from it and without."""
_GROPING = (*WAYS, "take all", "listen", "smell", "wake up", "open eyes", "wait")
_NO_WAY_BACK = 0.3
_UNDONE_HERE = 2.0


class _Choice(NamedTuple):
    rate: float
    """Expected value per move, the walk included."""
    idea: Idea
    room: str


class Adventure:
    def __init__(self, context: Context, may_restart: bool) -> None:
        self._context, self._memory, self._may_restart = context, context.memory, may_restart
        self._experience = Experience.of(self._memory)
        self._values = RoomValues(self._memory, self._experience, context.seed)

    def decide(self) -> Decision | None:
        memory, last = self._memory, self._memory.episodes[-1]
        experience = Experience.of(memory)
        if experience is not self._experience:
            self._experience, self._values = experience, RoomValues(memory, experience, self._context.seed)
        if last.state == "won":
            return None
        if is_fatal(last) and (self._may_restart or last.died or last.state == "lost"):
            return self._restart("that was fatal")
        rut = memory.step - experience.life.last_new_try
        # Only at the exact count, so that a caller's own moves don't leave the explorer unable to go on.
        if rut and rut % _LONGEST_RUT == 0:
            return self._restart("I am going round in circles")
        drought = _LONGEST_DROUGHT + 3 * _MOVES_AN_ACTION * len(experience.replay.actions)
        if self._may_restart and memory.step - experience.life.progressed == drought:
            return self._restart("something may have been spoilt, or missed in time")
        return self._act()

    def _act(self) -> Decision | None:
        memory = self._memory
        forced = ForcedMoves(memory, self._experience)
        move = forced.react()
        if move and (move.command in ("", "verbose") or is_playable(move.command)):
            return self.decision_for(move.command, move)
        self._values.refresh(has_light=forced.has_light())
        return self._explore(memory.location or "", self._values.routes)

    def _explore(self, here: str, routes: WalkableMap) -> Decision | None:
        if not here:
            choice = None
        elif self._memory.notes.holds(*IN_THE_DARK):
            choice = self._elsewhere(here, routes, None)
        else:
            choices = filter(None, (self._replay(here, routes), self._best_here(here)))
            choice = self._elsewhere(here, routes, max(choices, key=lambda choice: choice.rate, default=None))
        if choice is None and (command := self._groping(here)):
            return self.decision_for(command, Idea(command, 0.0, "I can't tell where I am"))
        if self._may_restart and self._is_dead_end(here, routes, choice.rate if choice else 0.0):
            return self._restart("the places with most left to try are out of reach")
        if choice is None:
            return None if self._is_inert() else self._restart("nothing is left to try")
        if not (route := routes.paths_from(here).route(choice.room)):
            return self.decision_for(choice.idea.command, choice.idea)
        return self.decision_for(route[0], choice.idea, choice.room)

    def _best_here(self, here: str) -> _Choice | None:
        choices = [_Choice(_priority(idea), idea, here) for idea in self._values.best_in(here)]
        choices += [_Choice(idea.value, idea, here) for idea in self._values.best_in_hand()]
        return max(choices, key=lambda choice: choice.rate, default=None)

    def _elsewhere(self, here: str, routes: WalkableMap, best: _Choice | None) -> _Choice | None:
        """The room most worth the walk, if any beats the best choice so far."""
        for room, distance in routes.paths_from(here):
            bar = best.rate if best else 0.0
            if bar > 1.5 / (distance + 1.5):
                break
            if room != here and (rate := (value := self._values.value_of(room)).rate(distance)) > bar:
                rate *= 1.0 if routes.connects(room, here) else _NO_WAY_BACK
                if rate > bar:
                    best = _Choice(rate, value.ideas[0], room)
        return best

    def _replay(self, here: str, routes: WalkableMap) -> _Choice | None:
        """The next action that led to the best state, in a life that has not taken it yet."""
        experience = self._experience
        actions = {
            self._within_reach(action, here, routes): step for action, step in experience.replay.due.items()
        }
        pending = [
            action for action in actions if routes.connects(here, action.room) and self._is_pending(action)
        ]
        if not pending:
            return None

        def precedence(action: RoomCommand) -> tuple[int, int]:
            return -sum(routes.connects(action.room, other.room) for other in pending), actions[action]

        action = min(pending, key=precedence)
        final = _LAST_REPLAY * _NO_WAY_BACK**experience.voluntary_restarts
        rate = _REPLAY if routes.connects(action.room, here) else final
        return _Choice(rate, Idea(action.command or "arrive", rate, "it led to progress before"), action.room)

    def _within_reach(self, action: RoomCommand, here: str, routes: WalkableMap) -> RoomCommand:
        """In a new life, a room can be taken for another of the same name."""
        if routes.connects(here, action.room) or not action.command:
            return action
        alike = (room for room, _ in routes.paths_from(here) if title(room) == title(action.room))
        stand_in = action._replace(room=next(alike, action.room))
        return action if self._experience.this_life(ANYWHERE, action.command) else stand_in

    def _is_pending(self, action: RoomCommand) -> bool:
        experience = self._experience
        if not action.command:
            return action.room not in experience.life.rooms
        return experience.dangers.deaths(*action) < 3 and is_playable(action.command)

    def _is_dead_end(self, here: str, routes: WalkableMap, rate: float) -> bool:
        experience = self._experience
        waited = self._memory.step - experience.life.progressed
        if not waited or waited % _PATIENCE:
            return False
        # A restart is no help with the rooms that it would not bring within reach.
        from_the_start = (room for room, _ in routes.paths_from(experience.life.first_room))
        lost = [room for room in from_the_start if not routes.connects(here, room)]
        cost = _RESTART_MOVES + _MOVES_AN_ACTION * len(experience.replay.actions)
        bar = rate * 2 * 1.5 ** min(experience.voluntary_restarts, 30)
        return 0 < bar < tour_rate(map(self._values.value_of, lost), cost)

    def _is_inert(self) -> bool:
        """Whether even a fresh life offers nothing to try, time after time."""
        life = self._experience.life
        return life.last_new_try - life.began < _OPENING_MOVES and self._experience.voluntary_restarts > 2

    def _groping(self, here: str) -> str | None:
        """In the dark or in no known room, the least used command that has neither failed nor killed."""
        counts = {}
        for command in _GROPING if not here or self._memory.notes.holds(*IN_THE_DARK) else ():
            lately = self._experience.this_life(here, command)
            is_spent = lately and (lately.verdict.failed or lately.tries > (2 if here else 20))
            if not is_spent and not self._experience.dangers.deaths(here, command):
                counts[command] = lately.tries if lately else 0
        return min(counts, key=counts.__getitem__, default=None)

    def _restart(self, why: str) -> Decision | None:
        return self.decision_for(RESTART, Idea(RESTART, 1.0, why)) if self._may_restart else None

    def decision_for(self, command: str, idea: Idea, destination: str | None = None) -> Decision:
        if command in WAYS and judge(self._memory.episodes[-1].text) in (Verdict.WHICH, Verdict.INCOMPLETE):
            # The parser would take a bare direction for the answer to its question.
            command = "look"
        subgoals = [Subgoal(idea.command or "press Enter", idea.why)]
        if destination:
            walk = Subgoal(f"go to {self._memory.words(destination)}", "it has the most promise for the walk")
            subgoals.insert(0, walk)
        plan = Plan(self._context.goal or GOAL, tuple(subgoals), destination)
        return Decision(spelt(self._memory, command), plan)


def _priority(idea: Idea) -> float:
    """What is left undone in a room costs a walk back, so it counts for more than a way out."""
    if idea.why == HOSTILE:
        return 2 * _REPLAY
    if idea.command in WAYS or idea.command.startswith("enter "):
        return idea.value
    return min(idea.value * _UNDONE_HERE, 1 + idea.value / 2)
