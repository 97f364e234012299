"""One package for each kind of game, and the choice among them."""

from functools import cache, lru_cache
from pkgutil import resolve_name

from pythonian_agents.planning.domain import Domain

__all__ = ["Domain", "recognise"]

# By name, so that a game loads only the domains up to its own.
_RECOGNISING = (
    "textworld.domain:TextWorld",
    "express.domain:Express",
    "science.domain:ScienceWorld",
    "alfworld.domain:Alfworld",
)
_OTHERWISE = "fiction.domain:Fiction"


@lru_cache(maxsize=64)
def recognise(opening: str) -> Domain:
    """The domain of the game that begins with this text."""
    return next((each for each in map(_load, _RECOGNISING) if each.recognises(opening)), None) or _load(
        _OTHERWISE
    )


@cache
def _load(name: str) -> Domain:
    domain: Domain = resolve_name(f"{__name__}.{name}")()
    return domain
