"""A policy that a user wrote, named by its import path."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from envs.user_code import UserCodeError, blaming, load_factory, require_methods
from memory.plan import Plan
from pythonian_agents.policies.policy import Context, Decision, PolicyFactory


def load_policy(path: str) -> PolicyFactory:
    return partial(UserPolicy, path, load_factory(path, "decide"))


class UserPolicy:
    def __init__(self, path: str, make: Callable[[Context], Any], context: Context) -> None:
        self._path, self._memory = path, context.memory
        with blaming(path, "when called with the Context"):
            self._policy = make(context)
        require_methods(path, self._policy, "decide")

    def decide(self) -> Decision | None:
        with blaming(self._path, "in decide()"):
            choice: object = self._policy.decide()
        match choice:
            case None | Decision(command=str(), plan=Plan()):
                return choice
            case str():
                plan = self._memory.plan
                return Decision(str(choice), Plan(plan.goal if plan else "Play the game"))
        expected = "a command, a Decision of a command and a Plan, or None"
        raise UserCodeError(f"{self._path}: decide() must return {expected}, not {choice!r:.80}")
