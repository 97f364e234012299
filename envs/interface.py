"""What every game offers: the player's view, and ground truth kept apart from it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, Protocol, runtime_checkable

if TYPE_CHECKING:
    import networkx as nx

State = Literal["playing", "won", "lost"]

RESTART = "restart"
"""The command that stands for a reset, in a policy's choice and in a record."""


class GameError(Exception):
    """A game can't be opened or played. The message is one line that names the cause."""


class CommandRefused(GameError):
    """The guard kept a command from the game. Nothing happened, and it is no move."""


class EmulatorFailed(GameError):
    """A command hung or killed the emulator. The game is back at the last good step."""


@dataclass(frozen=True, slots=True)
class Observation:
    """All that a player sees after a command."""

    text: str
    """The game's reply, without the prompt and the status line."""
    score: int = 0
    state: State = "playing"
    heading: str = ""
    """The place that the status line names, where there is one."""
    typed: str | None = None
    """The one key that the game took, when it waited for a key and was sent a whole command."""
    died: bool = False
    """This reply tells of the player's death. The state stays "playing" if the game undoes it."""
    glances: Mapping[str, str] | None = None
    """What a copy of the game replied afterwards, by command. The agent adds it for its reader."""


@dataclass(frozen=True)
class Truth:
    """What the engine knows and a player doesn't. For scoring and tests alone."""

    location: str | None
    inventory: tuple[str, ...]
    admissible_commands: tuple[str, ...]
    walkthrough: tuple[str, ...]
    facts: nx.MultiDiGraph[str]
    """Edges keyed by relation, in the words that beliefs use, with names in lower case."""


class Environment(Protocol):
    """One game under one seed. The same commands after a reset always give the same text."""

    name: str
    """The built-in's name or the file's path, as given."""
    fingerprint: str
    """Tells this game from any other, wherever its file lies."""
    seed: int
    max_score: int | None
    """For reports; no policy reads it."""

    def reset(self) -> Observation: ...

    def step(self, command: str) -> Observation:
        """Send one guarded command. Raises CommandRefused or EmulatorFailed."""

    def snapshot(self) -> bytes:
        """The game's whole state as plain data, good for another process and a later release."""

    def restore(self, snapshot: bytes) -> None: ...

    def truth(self) -> Truth: ...

    def close(self) -> None: ...


@runtime_checkable
class Glancing(Protocol):
    """A game that can show what a command would print, at no cost in moves."""

    def glance(self, commands: Sequence[str]) -> list[Observation]:
        """Play each command on a fresh copy of the game as it stands, which itself never changes.

        A command that is refused, or that breaks the copy, gets a reply with no text.
        """
