"""The policy that needs no goal: it maps a game, tries things, and keeps what scores."""

from __future__ import annotations

from pythonian_agents.domains.choice import is_textworld
from pythonian_agents.policies.explorer.adventure import Adventure
from pythonian_agents.policies.explorer.tour import Tour
from pythonian_agents.policies.policy import Context, Decision, Policy

__all__ = ["Explorer"]


class Explorer:
    """With `may_restart`, it begins a human-written game again after a death or a dead end."""

    def __init__(self, context: Context, *, may_restart: bool = True) -> None:
        self._context, self._may_restart = context, may_restart
        self._policy: Policy | None = None

    def decide(self) -> Decision | None:
        if self._policy is None:
            generated = is_textworld(self._context.memory.episodes[0].text)
            self._policy = Tour(self._context) if generated else Adventure(self._context, self._may_restart)
        return self._policy.decide()
