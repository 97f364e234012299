"""What a policy is, and what it may draw on."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from threading import Event
from typing import TYPE_CHECKING, Protocol

from memory.core import Memory
from memory.knowledge import Knowledge
from memory.plan import Plan
from pythonian_agents.domains import Domain, recognise
from pythonian_agents.planning.goals import Brief

if TYPE_CHECKING:
    from memory.embedder import Embedder


class PolicyError(Exception):
    """A policy can't go on. The message is one line that says what is missing."""


@dataclass(frozen=True, slots=True)
class Decision:
    command: str
    plan: Plan
    remark: str = ""
    costs: Mapping[str, float] = field(default_factory=dict)


@dataclass(frozen=True)
class Context:
    """All that a policy is given. The game is not in it."""

    memory: Memory
    seed: int = 1
    goal: str | None = None
    """The task in the user's words, for a game that doesn't state it."""
    embedder: Embedder | None = None
    stop: Event = field(default_factory=Event)
    """Once set, a policy that takes long to decide returns None at once."""
    larger_embedder: Embedder | None = None
    given_domain: Domain | None = None
    """In place of the one that the opening text would pick."""
    knowledge: Knowledge = field(default_factory=Knowledge)
    """What was told or learnt of all games."""

    @property
    def domain(self) -> Domain:
        return self.given_domain or recognise(self.memory.episodes[0].text)

    @property
    def task(self) -> str:
        """In the user's words or the game's; empty where there is none."""
        return self.goal or self.domain.objective(self.memory.episodes[0].text)

    @property
    def common_sense(self) -> Embedder | None:
        """The embedder for goal readers, where being right matters more than being quick."""
        return self.larger_embedder or self.embedder

    def brief(self, text: str, *, since: int = 0, loose: bool = False) -> Brief:
        return Brief(
            self.memory, text, self.common_sense, since, loose, domain=self.domain, knowledge=self.knowledge
        )


class Policy(Protocol):
    """Chooses commands from memory alone.

    A new policy is made after a resume or a rewind, and callers make moves and tell facts between
    decisions. So a policy learns from episodes, beliefs and notes, and never assumes that its last
    command was played. It writes to memory only inside `memory.transaction()`.
    """

    def decide(self) -> Decision | None:
        """The next move; None when there is nothing left to do.

        Also asked after the game has ended: only RESTART goes on from there.
        """


PolicyFactory = Callable[[Context], Policy]
