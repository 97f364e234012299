"""The models and the policy that the settings ask for: all of an agent but its game and its memory."""

from __future__ import annotations

import threading
from dataclasses import replace
from functools import cache

from envs.user_code import UserCodeError, blaming, blaming_users, load, require_methods
from memory.common_sense import common_sense_embedder
from memory.core import Memory
from memory.embedder import default_embedder
from memory.knowledge import Knowledge
from pythonian_agents.cli.settings import POLICIES, Settings, UsageError
from pythonian_agents.domains import Domain
from pythonian_agents.language.choice import open_model
from pythonian_agents.language.options import ModelOptions
from pythonian_agents.planning.tasks.reading import why_unread
from pythonian_agents.policies.policy import Context, Policy
from pythonian_agents.policies.user_policy import load_policy

# A process that plays many games loads each model once.
_embedder, _larger_embedder, _model = cache(default_embedder), cache(common_sense_embedder), cache(open_model)


class Reasoning:
    """Loads a user's code at once, so that a wrong path shows before any play."""

    def __init__(self, settings: Settings) -> None:
        self._settings, self._stop = settings, threading.Event()
        self._embedder = _embedder(settings.embedder)
        self._user_policy = None if settings.policy in POLICIES else load_policy(settings.policy)
        self._domain = load_domain(settings.domain) if settings.domain else None
        if settings.policy in ("llm", "assist") and settings.model:
            self._model = _model(settings.model, settings.base_url, settings.max_tokens)

    def context(
        self, memory: Memory, seed: int, goal: str | None, knowledge: Knowledge | None = None
    ) -> Context:
        larger = _larger_embedder(self._settings.embedder)
        return Context(
            memory, seed, goal, self._embedder, self._stop, larger, self._domain, knowledge or Knowledge()
        )

    def policy(self, context: Context) -> Policy:
        """Any but `search`, which needs the game."""
        settings = self._settings
        if self._user_policy:
            return self._user_policy(context)
        if settings.policy == "planner":
            from pythonian_agents.policies.planner import Planner

            return Planner(context)
        if settings.policy == "explorer":
            from pythonian_agents.policies.explorer import Explorer

            return Explorer(context)
        if settings.policy == "random":
            from pythonian_agents.policies.random_choice import RandomChoice

            return RandomChoice(context)
        from pythonian_agents.policies.llm.assist import Assist
        from pythonian_agents.policies.llm.policy import ModelPolicy

        options = ModelOptions(price=settings.price, prompts=settings.prompts)
        if settings.max_calls is not None:
            options = replace(options, max_calls=settings.max_calls)
        return (ModelPolicy if settings.policy == "llm" else Assist)(context, self._model, options)


def require_readable(context: Context, goal: str) -> None:
    """The planner would otherwise play on as if it had been given no goal."""
    for why in why_unread(context.brief(goal, loose=True))[:1]:
        raise UsageError(f"--goal: {why}; reword it, or let a model read it with --policy assist")


def load_domain(path: str) -> Domain:
    domain = load(path)
    if callable(domain) and not isinstance(domain, Domain):
        with blaming(path, "when called with no arguments"):
            domain = domain()
    if not isinstance(domain, Domain):
        raise UserCodeError(f"{path} is no pythonian_agents.domains.Domain, nor a subclass of it")
    with blaming_users():
        reader = domain.reader(Memory())
    require_methods(f"{path}: what reader() gives", reader, "read")
    return domain
