"""Picks the game, the memory and the policy that the settings ask for, and puts them together."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Self

from envs.catalogue import is_user_world, open_game
from envs.interface import Environment, GameError
from memory.core import Memory
from memory.knowledge import Knowledge
from memory.store import RunInfo, Store
from pythonian_agents.agent import Agent
from pythonian_agents.cli import resuming
from pythonian_agents.cli.reasoning import Reasoning, require_readable
from pythonian_agents.cli.settings import Settings
from pythonian_agents.domains import Domain, recognise
from pythonian_agents.policies.policy import Context, Policy

__all__ = ["Assembly", "Settings", "open_agent"]


class Assembly:
    """The runs of one command: the first is resumed if the memory file holds one."""

    info: RunInfo
    """The present run's seed, size, goal and glancing, which a resume may have restored."""

    def __init__(
        self,
        game: str,
        settings: Settings,
        progress: Callable[[str], None] | None = None,
        games: Path | None = None,
        knowledge: Knowledge | None = None,
    ) -> None:
        """`knowledge` stands in for the settings' file, and is left open."""
        self.settings, self._progress = settings, progress
        self._reasoning = Reasoning(settings)
        self._store: Store | None = None
        self._files = ExitStack()
        with ExitStack() as undo:
            seed, size = resuming.seed_and_size(game, settings)
            opened = undo.enter_context(closing(open_game(game, seed, size)))
            self.info = self._given = resuming.new_run(
                opened, size, settings.goal, settings.domain, glance=settings.glance
            )
            self._kind = settings.domain and _kind_of(opened)
            if knowledge is None and settings.knowledge:
                knowledge = undo.enter_context(Knowledge.open(settings.knowledge))
                self._files.push(knowledge)
            self.knowledge = knowledge or Knowledge()
            if settings.goal and self.is_planned:
                self._require_readable(opened, settings.goal)
            if settings.memory:
                self._store = undo.enter_context(Store.open(settings.memory, game, opened.fingerprint))
                self._files.push(self._store)
            if self._store and (runs := list(self._store.runs().values())):
                resuming.require_same_game(runs, settings)
                resuming.require_domain(runs[-1], settings.domain, settings.memory)
                if (runs[-1].fingerprint, runs[-1].seed) != (opened.fingerprint, opened.seed):
                    opened.close()
                    opened = undo.enter_context(closing(resuming.reopen(runs[-1], game, games)))
                self._resume(self._store, runs, opened)
            else:
                self.agent = self._begin(opened, self.info)
            undo.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._files:
            self.agent.game.close()

    def start(self, game: str, seed: int | None = None, size: int | None = None) -> None:
        if is_user_world(game) and game != self._given.game:
            raise GameError(f"{game} names code, and Clew loads only the code that it was launched with")
        former = self.agent.game
        # --size and --goal were said of the command line's game, and of no other.
        if size is None and game == self._given.game:
            size = self._given.size
        with ExitStack() as undo:
            opened = open_game(game, self._given.seed if seed is None else seed, size)
            undo.enter_context(closing(opened))
            same_game = opened.fingerprint == self._given.fingerprint
            goal = self._given.goal if same_game else None
            info = resuming.new_run(opened, size, goal, self._domain_for(opened), glance=self.info.glance)
            self.agent, self.info = self._begin(opened, info), info
            undo.pop_all()
        former.close()

    def reset(self) -> None:
        try:
            self.agent = self._begin(self.agent.game, self.info)
        except BaseException:
            self.agent.resynchronise()
            raise

    def stored(self) -> list[RunInfo]:
        return list(self._store.runs().values()) if self._store else []

    def stored_context(self, number: int) -> Context:
        assert self._store
        return self._context(self._store.copy(number), self._store.runs()[number])

    @property
    def is_planned(self) -> bool:
        return self.settings.policy == "planner"

    def search(self, seconds: float) -> Policy:
        return self._search(self.agent.context, self.agent.game, seconds)

    def _domain_for(self, game: Environment) -> str | None:
        """--domain stands in for the one that Clew would pick for the command's game, and for no other."""
        return self.settings.domain if self._kind and _kind_of(game) is self._kind else None

    def _require_readable(self, game: Environment, goal: str) -> None:
        """Before anything is stored. The opening text picks the domain, and so the verbs."""
        context = self._context(Memory(), replace(self.info, goal=None))
        Agent(game, context, self._reasoning.policy, glance=False)
        require_readable(context, goal)

    def _resume(self, store: Store, runs: list[RunInfo], game: Environment) -> None:
        run = resuming.resumed(runs, game, self.settings.goal, store.fingerprint)
        self.info = replace(run, domain=self.settings.domain if run.domain else self._domain_for(game))
        self.agent = self._agent(game, self.info, store.load())
        if self.info != runs[-1]:
            store.amend(len(runs), self.info)
        goals = {run.fingerprint: run.goal for run in (*runs, self.info)}
        self._given = replace(self._given, goal=self.settings.goal or goals.get(store.fingerprint))
        if self.info.glance and not self.settings.glance and self._progress:
            self._progress("the stored run glances, and goes on doing so; --no-glance is for a new memory")

    def _begin(self, game: Environment, info: RunInfo) -> Agent:
        return self._agent(game, info, self._store.begin(info) if self._store else Memory())

    def _context(self, memory: Memory, info: RunInfo) -> Context:
        context = self._reasoning.context(memory, info.seed, info.goal, self.knowledge)
        return context if info.domain else replace(context, given_domain=None)

    def _agent(self, game: Environment, info: RunInfo, memory: Memory) -> Agent:
        context = self._context(memory, info)
        if self.settings.policy == "search":
            search = partial(self._search, game=game, seconds=self.settings.seconds)
            return Agent(game, context, search, glance=info.glance)
        return Agent(game, context, self._reasoning.policy, glance=info.glance)

    def _search(self, context: Context, game: Environment, seconds: float) -> Policy:
        from pythonian_agents.policies.search import Search

        return Search(context, game, seconds, self._progress)


def _kind_of(game: Environment) -> Domain:
    return recognise(game.reset().text)


@contextmanager
def open_agent(
    game: str, settings: Settings | None = None, knowledge: Knowledge | None = None
) -> Iterator[Agent]:
    """An agent at the start of a game, or where its stored run left off."""
    with Assembly(game, settings or Settings(), knowledge=knowledge) as assembly:
        yield assembly.agent
