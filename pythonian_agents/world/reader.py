"""What a reader of game text is."""

from collections.abc import Callable, Sequence
from typing import Protocol, runtime_checkable

from envs.interface import Observation
from pythonian_agents.world.outcomes import Refusal

Glance = Callable[[Sequence[str]], list[str]]
"""The text that each command would bring, played on a copy of the game. It is empty where one fails."""


class Reader(Protocol):
    """Turns game text into changes of belief in the memory that it was made for.

    A new reader is made after a resume or a rewind, so all that it must not forget lives in that memory.
    """

    def read(self, command: str, seen: Observation) -> Refusal | None:
        """Update memory, inside the move's transaction, and tell why the game refused the command, if it did.

        `command` is empty for the opening text, and RESTART for the opening text of a later life.
        The move's episode is appended afterwards.
        """


@runtime_checkable
class GlancingReader(Reader, Protocol):
    """A reader of human-written stories, which leave much unsaid."""

    def glances(self, seen: Observation, glance: Glance) -> dict[str, str]:
        """What a copy of the game replies after this move, by command. `read` gets it as `seen.glances`.

        It runs before the move's transaction, so that no ask waits for the emulator, and it writes nothing.
        """
