"""A command that might be worth a move."""

from typing import NamedTuple

from pythonian_agents.policies.ideas.fitted import Features, factor

NEVER = -1


class Idea(NamedTuple):
    command: str
    value: float
    """The expected gain, where a new room is worth 1."""
    why: str
    renewed: int = NEVER
    """The last step that changed something it depends on. A try before that step doesn't rule it out."""
    features: Features = ()
    """What the value was worked out from. A forced move has none."""


def idea(command: str, why: str, *features: str, renewed: int = NEVER) -> Idea:
    return Idea(command, factor(features), why, renewed, features)
