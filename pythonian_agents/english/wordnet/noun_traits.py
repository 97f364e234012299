"""The likely traits of the nouns that `traits` lacks."""

from __future__ import annotations

from functools import lru_cache

from pythonian_agents.english.noun_phrases import head
from pythonian_agents.english.traits import traits
from pythonian_agents.english.wordnet.tables import table

_SHORTEST_PART = 4


@lru_cache(maxsize=4096)
def likely_traits(name: str) -> tuple[str, ...]:
    """By WordNet, or else by the last part of a compound, as "phone" of "sonarphone"."""
    noun = head(name)
    forms = {noun.removesuffix(ending) for ending in ("", "s", "es")}
    listed = tuple(trait for trait, nouns in table("noun_traits").items() if forms & nouns)
    parts = (traits(noun[at:]) for at in range(_SHORTEST_PART, len(noun) - _SHORTEST_PART + 1))
    return listed[:1] if listed not in ((), ("object",)) else next(filter(None, parts), listed)
