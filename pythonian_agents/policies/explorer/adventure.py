"""Exploring a human-written game: always the most promise for the fewest moves."""

from __future__ import annotations

from typing import NamedTuple

from envs.interface import RESTART
from memory.plan import Plan, Subgoal
from pythonian_agents.domains.fiction.reader import IN_THE_DARK
from pythonian_agents.domains.fiction.replies import Verdict, judge
from pythonian_agents.english.commands import WAYS
from pythonian_agents.policies.explorer.outlook import Outlook
from pythonian_agents.policies.explorer.reflexes import Reflexes
from pythonian_agents.policies.explorer.routes import Routes
from pythonian_agents.policies.ideas.experience import Deed, experience_of, is_fatal
from pythonian_agents.policies.ideas.hints import is_playable
from pythonian_agents.policies.ideas.idea import Idea
from pythonian_agents.policies.policy import Context, Decision

GOAL = "Explore the game and raise the score"

_NO_RETURN = 0.3
"""What is left of a room's promise if there is no way back from it."""
_REPLAY, _REPLAY_WITHOUT_RETURN = 2.0, 0.12
_LINGERING = 2.5
_PATIENCE = 40
"""Moves without progress before a restart is considered."""
_LONGEST_RUT = 100
"""Moves with nothing new tried; more than this is a loop."""


class _Choice(NamedTuple):
    rate: float
    """Promise per move, the walk included."""
    idea: Idea
    room: str


class Adventure:
    def __init__(self, context: Context, may_restart: bool) -> None:
        self._context, self._memory, self._may_restart = context, context.memory, may_restart
        self._experience = experience_of(self._memory)
        self._outlook = Outlook(self._memory, self._experience, context.seed)

    def decide(self) -> Decision | None:
        memory, last = self._memory, self._memory.episodes[-1]
        experience = experience_of(memory)
        if experience is not self._experience:
            self._experience, self._outlook = experience, Outlook(memory, experience, self._context.seed)
        if last.state == "won":
            return None
        if is_fatal(last) and (self._may_restart or last.died or last.state == "lost"):
            return self._restart("that was fatal")
        rut = memory.step - experience.life.ventured
        # Only at the exact count, so that a caller's long stroll doesn't leave the explorer unable to go on.
        if rut and rut % _LONGEST_RUT == 0:
            return self._restart("I am going round in circles")
        reflexes = Reflexes(memory, experience)
        reflex = reflexes.react()
        if reflex and (reflex.command in ("", "verbose") or is_playable(reflex.command)):
            return self._decision(reflex.command, reflex)
        self._outlook.refresh(has_light=reflexes.has_light())
        return self._explore(memory.location or "", self._outlook.routes)

    def _explore(self, here: str, routes: Routes) -> Decision | None:
        if self._memory.notes.holds(*IN_THE_DARK):
            choice = self._elsewhere(here, routes, None)
        else:
            choices = filter(None, (self._replay(here, routes), self._at_hand(here)))
            choice = self._elsewhere(here, routes, max(choices, key=lambda choice: choice.rate, default=None))
        if choice is None and (way := self._grope(here)):
            return self._decision(way, Idea(way, 0.0, "I am lost in the dark"))
        if self._may_restart and self._is_dead_end(here, routes, choice.rate if choice else 0.0):
            return self._restart("the places with most left to try are out of reach")
        if choice is None:
            return None
        if choice.room == here:
            return self._decision(choice.idea.command, choice.idea)
        return self._decision(routes.starting_at(here)[choice.room].first, choice.idea, choice.room)

    def _at_hand(self, here: str) -> _Choice | None:
        idea = max(self._outlook.prospect(here).ideas + self._outlook.in_hand(), key=_urgency, default=None)
        return idea and _Choice(_urgency(idea), idea, here)

    def _elsewhere(self, here: str, routes: Routes, best: _Choice | None) -> _Choice | None:
        """The room most worth the walk, if any beats the best choice so far."""
        for room, (distance, _) in routes.starting_at(here).items():
            bar = best.rate if best else 0.0
            if bar > 2 / (distance + 2):
                break
            if room != here and (rate := (prospect := self._outlook.prospect(room)).rate(distance)) > bar:
                rate *= 1.0 if here in routes.starting_at(room) else _NO_RETURN
                if rate > bar:
                    best = _Choice(rate, prospect.ideas[0], room)
        return best

    def _replay(self, here: str, routes: Routes) -> _Choice | None:
        """The next step of the line to the best state, in a life that has not taken it yet."""
        experience, reach = self._experience, routes.starting_at(here)
        deeds = experience.line.deeds
        pending = [deed for deed in deeds if deed.room in reach and self._is_pending(deed)]
        if not pending:
            return None

        def precedence(deed: Deed) -> tuple[int, int]:
            onward = routes.starting_at(deed.room)
            return -sum(other.room in onward for other in pending), deeds[deed]

        deed = min(pending, key=precedence)
        final = _REPLAY_WITHOUT_RETURN * _NO_RETURN**experience.surrenders
        rate = _REPLAY if here in routes.starting_at(deed.room) else final
        return _Choice(rate, Idea(deed.command or "arrive", rate, "it led to progress before"), deed.room)

    def _is_pending(self, deed: Deed) -> bool:
        experience = self._experience
        if not deed.command:
            return deed.room not in experience.life.rooms
        trial = experience.trials[deed]
        return trial.step < experience.life.began and trial.deaths < 3 and is_playable(deed.command)

    def _is_dead_end(self, here: str, routes: Routes, rate: float) -> bool:
        experience = self._experience
        if rate and self._memory.step - experience.life.progressed < _PATIENCE:
            return False
        if not rate and experience.surrenders and experience.life.ventured - experience.life.began < 3:
            return False
        reach, cost = routes.starting_at(here), 10 + 3 * len(experience.line.deeds)
        bar = rate * 2.0 ** min(1 + experience.surrenders, 30)
        lost = (room for room in self._memory.of_kind("room") if room not in reach)
        return any(self._outlook.prospect(room).rate(cost) > bar for room in lost)

    def _grope(self, here: str) -> str | None:
        """In the dark, the least used direction that has neither failed nor killed."""
        counts = {}
        for way in WAYS if self._memory.notes.holds(*IN_THE_DARK) else ():
            ever, lately = self._experience.trials.get((here, way)), self._experience.this_life(here, way)
            if not (ever and ever.deaths) and not (lately and (lately.verdict.failed or lately.count > 2)):
                counts[way] = lately.count if lately else 0
        return min(counts, key=counts.__getitem__, default=None)

    def _restart(self, why: str) -> Decision | None:
        return self._decision(RESTART, Idea(RESTART, 1.0, why)) if self._may_restart else None

    def _decision(self, command: str, idea: Idea, destination: str | None = None) -> Decision:
        if command in WAYS and judge(self._memory.episodes[-1].text) in (Verdict.WHICH, Verdict.INCOMPLETE):
            # The parser would take a bare direction for the answer to its question.
            command = "look"
        subgoals = [Subgoal(idea.command or "press Enter", idea.why)]
        if destination:
            walk = Subgoal(f"go to {self._memory.words(destination)}", "it has the most promise for the walk")
            subgoals.insert(0, walk)
        return Decision(command, Plan(self._context.goal or GOAL, tuple(subgoals), destination))


def _urgency(idea: Idea) -> float:
    """What is left undone in a room costs a walk back, so it counts for more than a likely way out."""
    leaves = idea.value > 0.3 and (idea.command in WAYS or idea.command.startswith("enter "))
    return idea.value if leaves else min(idea.value * _LINGERING, 1 + idea.value / 2)
