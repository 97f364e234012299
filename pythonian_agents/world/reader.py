"""What a reader of game text is."""

from typing import Protocol

from envs.interface import Observation
from pythonian_agents.world.outcomes import Refusal


class Reader(Protocol):
    """Turns game text into changes of belief in the memory that it was made for.

    A new reader is made after a resume or a rewind, so all that it must not forget lives in that memory.
    """

    def read(self, command: str, seen: Observation) -> Refusal | None:
        """Update memory, inside the move's transaction, and tell why the game refused the command, if it did.

        `command` is empty for the opening text, and RESTART for the opening text of a later life.
        The move's episode is appended afterwards.
        """
