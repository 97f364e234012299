"""The policy that needs no goal: it maps a game, tries things, and keeps what scores."""

from __future__ import annotations

from functools import cached_property

from pythonian_agents.domains.household.tidy import read_tidying
from pythonian_agents.planning.navigator import Navigator, Proposal
from pythonian_agents.policies.explorer.trial_and_error import TrialAndError
from pythonian_agents.policies.policy import Context, Decision, Policy
from pythonian_agents.world.max_score import max_score_in

__all__ = ["Explorer"]


class Explorer:
    """With `may_restart`, it begins a human-written game again after a death or a dead end."""

    def __init__(self, context: Context, *, may_restart: bool = True) -> None:
        self._context, self._may_restart = context, may_restart
        self._trials = TrialAndError(context)

    def decide(self) -> Decision | None:
        return self._trials.decide() or self._policy.decide()

    @cached_property
    def _policy(self) -> Policy:
        if self._context.domain.lists_everything:
            return _Survey(self._context)
        from pythonian_agents.policies.explorer.adventure import Adventure

        return Adventure(self._context, self._may_restart)


class _Survey:
    """Where the text leaves nothing to guess, exploring is a task for the planner."""

    def __init__(self, context: Context) -> None:
        brief = context.brief(context.goal or "Explore the world")
        objective = context.brief(context.domain.objective(context.memory.episodes[0].text))
        # To take things earns nothing in a game that scores where they are put.
        tidying = max_score_in(context.memory.notes) and read_tidying(objective)
        self._memory, self._navigator = context.memory, Navigator(brief)
        self._task = tidying or context.domain.survey(brief)

    def decide(self) -> Decision | None:
        if self._memory.episodes[-1].state != "playing":
            return None
        move = self._navigator.next_move(self._task())
        return Decision(*move) if isinstance(move, Proposal) else None
