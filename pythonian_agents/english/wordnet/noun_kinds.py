"""The kinds of the nouns that `everyday` lacks."""

from __future__ import annotations

from functools import lru_cache
from typing import Final

from pythonian_agents.english.everyday import is_familiar, is_of_kind, plain_words
from pythonian_agents.english.noun_phrases import head
from pythonian_agents.english.wordnet.tables import table

OTHER: Final = "other"
"""What is made or written, and is of no kind in the table."""
_SHARPLY_BOUNDED = "food", "drink", "clothing", "jewelry"
"""WordNet and a speaker agree on what is of these kinds. On what is a tool or a toy they often don't."""


@lru_cache(maxsize=16384)
def is_named_as(name: str, kind: str) -> bool | None:
    """Whether a thing is of a kind, by its noun. None if no lexicon can tell."""
    own = None if is_familiar(name) else _kind_of(name)
    if own == OTHER:
        is_ruled_out = any(is_of_kind(kind, each) for each in _SHARPLY_BOUNDED)
        return False if is_ruled_out else is_of_kind(name, kind)
    return own == kind or is_of_kind(own or name, kind)


def is_a_thing(name: str) -> bool:
    return is_familiar(name) or _kind_of(name) is not None


def _kind_of(name: str) -> str | None:
    noun = " ".join(plain_words(head(name)))
    return next((kind for kind, nouns in table("noun_kinds").items() if noun in nouns), None)
