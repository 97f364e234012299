"""Clew: an agent that plays text games for Companions."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pythonian_agents.player import Player

__all__ = ["Player"]


def __getattr__(name: str) -> object:
    # On demand, so that `clew --help` and an agent that plays no game import none of it.
    if name == "Player":
        from pythonian_agents.player import Player

        return Player
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
