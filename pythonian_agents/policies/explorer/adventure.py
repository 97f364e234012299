"""Exploring a human-written game: always the most promise for the fewest moves."""

from __future__ import annotations

from collections.abc import Hashable
from itertools import accumulate
from typing import NamedTuple
from zlib import crc32

from envs.interface import RESTART
from memory.plan import Plan, Subgoal
from pythonian_agents.perception.prose.commands import WAYS
from pythonian_agents.perception.prose.reader import IN_THE_DARK
from pythonian_agents.perception.prose.replies import Verdict, judge
from pythonian_agents.perception.prose.rooms import Rooms
from pythonian_agents.policies.explorer.reflexes import Reflexes
from pythonian_agents.policies.explorer.routes import Routes
from pythonian_agents.policies.ideas.experience import Deed, experience_of, is_fatal
from pythonian_agents.policies.ideas.subjects import Subject, carried
from pythonian_agents.policies.ideas.hints import is_playable
from pythonian_agents.policies.ideas.idea import Idea
from pythonian_agents.policies.ideas.ranking import carried_ideas, room_ideas
from pythonian_agents.policies.policy import Context, Decision

GOAL = "Explore the game and raise the score"

_STAY = 12
"""A room is judged by this many of its best ideas."""
_NO_RETURN = 0.3
"""What is left of a room's promise if there is no way back from it."""
_REPLAY, _REPLAY_WITHOUT_RETURN = 2.0, 0.12
_PATIENCE = 40
_LINGERING = 2.5


class _Choice(NamedTuple):
    rate: float
    """Promise per move, the walk included."""
    idea: Idea
    room: str


class _Prospect(NamedTuple):
    stamp: Hashable
    ideas: list[Idea]
    totals: list[float]

    def rate(self, distance: int) -> float:
        return max((total / (distance + count) for count, total in enumerate(self.totals, 1)), default=0.0)


class Adventure:
    """Its caches save time and never change a choice."""

    def __init__(self, context: Context, may_restart: bool) -> None:
        self._context, self._memory, self._may_restart = context, context.memory, may_restart
        self._experience = experience_of(self._memory)
        self._prospects: dict[str, _Prospect] = {}
        self._map: tuple[Hashable, Routes] | None = None
        self._tools: list[Subject] = []
        self._stamp: Hashable = None
        self._has_light = self._long_shots = False

    def decide(self) -> Decision | None:
        memory, last = self._memory, self._memory.episodes[-1]
        experience = experience_of(memory)
        if experience is not self._experience:
            self._experience, self._prospects, self._map = experience, {}, None
        if last.state == "won":
            return None
        if is_fatal(last) and (self._may_restart or last.state == "lost"):
            return self._restart("that was fatal")
        self._tools = carried(memory, experience)
        reflexes = Reflexes(memory, experience, self._tools)
        if (reflex := reflexes.react()) and is_playable(reflex.command) | (reflex.command == "verbose"):
            return self._decision(reflex.command, reflex, None)
        self._has_light = bool(reflexes.lights())
        life = experience.life
        self._long_shots = memory.step - life.progressed > _PATIENCE
        self._stamp = (
            experience.epoch,
            experience.told,
            len(experience.unknown),
            len(experience.unknown_verbs),
            self._long_shots,
            life.began,
            life.progressed,
            life.operated,
            life.boarded,
            life.lightened,
            tuple(self._tools),
        )
        return self._explore(memory.location or "")

    def _explore(self, here: str) -> Decision | None:
        routes = self._routes()
        choices = [self._replay(here, routes), self._best(here, routes)]
        choice = max(filter(None, choices), key=lambda choice: choice.rate, default=None)
        if self._may_restart and self._is_dead_end(here, routes, choice.rate if choice else 0.0):
            return self._restart("the places with most left to try are out of reach")
        if choice is None:
            return self._wander(here)
        if choice.room == here:
            return self._decision(choice.idea.command, choice.idea, None)
        return self._decision(routes.starting_at(here)[choice.room].first, choice.idea, choice.room)

    def _routes(self) -> Routes:
        experience = self._experience
        stamp = (experience.map_edits, experience.told, experience.life.began, self._has_light)
        if self._map is None or self._map[0] != stamp:
            self._map = stamp, Routes(self._memory, experience, has_light=self._has_light)
        return self._map[1]

    def _prospect(self, room: str) -> _Prospect:
        memory, experience = self._memory, self._experience
        stamp = (self._stamp, experience.touched.get(room), self._has_light)
        prospect = self._prospects.get(room)
        if prospect is None or prospect.stamp != stamp:
            if Rooms(memory).is_unseen(room):
                ideas = [Idea("look", 1.0, "I can light it now")] if self._has_light else []
            else:
                ideas = room_ideas(memory, experience, room, self._tools, long_shots=self._long_shots)
            ideas = self._shuffled(room, ideas)
            prospect = self._prospects[room] = _Prospect(stamp, ideas, _totals(ideas))
        return prospect

    def _shuffled(self, room: str, ideas: list[Idea]) -> list[Idea]:
        """The best few, with the seed settling near ties."""
        salt = f"{self._context.seed} {room} "
        best = [
            idea._replace(value=idea.value * (1 + crc32((salt + idea.command).encode()) % 100 / 2000))
            for idea in ideas[: 2 * _STAY]
            if is_playable(idea.command)
        ]
        return sorted(best, key=lambda idea: -idea.value)[:_STAY]

    def _best(self, here: str, routes: Routes) -> _Choice | None:
        best = None
        if not self._memory.notes.holds(*IN_THE_DARK):
            pocket = self._shuffled(
                "", carried_ideas(self._memory, self._experience, self._tools, long_shots=self._long_shots)
            )
            if idea := max(self._prospect(here).ideas + pocket[:1], key=_urgency, default=None):
                best = _Choice(_urgency(idea), idea, here)
        for room, (distance, _) in routes.starting_at(here).items():
            bar = best.rate if best else 0.0
            if bar > 2 / (distance + 2):
                break
            if room != here and (rate := (prospect := self._prospect(room)).rate(distance)) > bar:
                rate *= 1.0 if here in routes.starting_at(room) else _NO_RETURN
                if rate > bar:
                    best = _Choice(rate, prospect.ideas[0], room)
        return best

    def _replay(self, here: str, routes: Routes) -> _Choice | None:
        """The next step of the line to the best state, in a life that has not taken it yet."""
        experience, reach = self._experience, routes.starting_at(here)
        if not experience.life.began:
            return None
        pending = [deed for deed in experience.deeds if deed.room in reach and self._is_pending(deed)]
        if not pending or self._memory.notes.holds(*IN_THE_DARK):
            return None

        def precedence(deed: Deed) -> tuple[int, int]:
            onward = routes.starting_at(deed.room)
            return -sum(other.room in onward for other in pending), experience.deeds[deed]

        deed = min(pending, key=precedence)
        final = _REPLAY_WITHOUT_RETURN * _NO_RETURN**experience.surrenders
        rate = _REPLAY if here in routes.starting_at(deed.room) else final
        return _Choice(rate, Idea(deed.command or "arrive", rate, "it led to points before"), deed.room)

    def _is_pending(self, deed: Deed) -> bool:
        experience = self._experience
        if not deed.command:
            return deed.room not in experience.life.rooms
        return (
            not experience.this_life(*deed)
            and experience.trials[deed].deaths < 3
            and is_playable(deed.command)
        )

    def _is_dead_end(self, here: str, routes: Routes, rate: float) -> bool:
        experience, step = self._experience, self._memory.step
        if step - experience.life.progressed < (_PATIENCE if rate else 8):
            return False
        reach, cost = routes.starting_at(here), 10 + 3 * len(experience.deeds)
        lost = (room for room in self._memory.of_kind("room") if room not in reach)
        return any(self._prospect(room).rate(cost) > rate * 2 ** (1 + experience.surrenders) for room in lost)

    def _wander(self, here: str) -> Decision | None:
        """With nothing in reach, try the least used direction that has not been ruled out."""
        safe = [
            way for way in WAYS if not ((ever := self._experience.trials.get((here, way))) and ever.deaths)
        ]
        trials = {way: self._experience.this_life(here, way) for way in safe}
        counts = {
            way: trial.count if trial else 0
            for way, trial in trials.items()
            if not (trial and trial.verdict.failed)
        }
        way = min(counts, key=counts.__getitem__, default=None)
        if way is None or counts[way] > 2 or not self._memory.notes.holds(*IN_THE_DARK):
            return None
        return self._decision(way, Idea(way, 0.0, "I am lost"), None)

    def _restart(self, why: str) -> Decision | None:
        return self._decision(RESTART, Idea(RESTART, 1.0, why), None) if self._may_restart else None

    def _decision(self, command: str, idea: Idea, destination: str | None) -> Decision:
        if command in WAYS and judge(self._memory.episodes[-1].text) in (Verdict.WHICH, Verdict.INCOMPLETE):
            # The parser would take a bare direction for the answer to its question.
            command = "look"
        subgoals = [Subgoal(idea.command, idea.why)]
        if destination:
            walk = Subgoal(f"go to {self._memory.words(destination)}", "it has the most promise for the walk")
            subgoals.insert(0, walk)
        return Decision(command, Plan(self._context.goal or GOAL, tuple(subgoals), destination))


def _urgency(idea: Idea) -> float:
    """What is left undone in a room costs a walk back, so it counts for more than a likely way out."""
    leaves = idea.value > 0.3 and (idea.command in WAYS or idea.command.startswith("enter "))
    return idea.value if leaves else min(idea.value * _LINGERING, 1 + idea.value / 2)


def _totals(ideas: list[Idea]) -> list[float]:
    return list(accumulate(idea.value for idea in ideas))
