"""A command that might be worth a move."""

from typing import NamedTuple

NEVER = -1


class Idea(NamedTuple):
    command: str
    value: float
    """Roughly, the chance that it leads to something new."""
    why: str
    renewed: int = NEVER
    """The last step that changed something it depends on. A try before that step doesn't rule it out."""
