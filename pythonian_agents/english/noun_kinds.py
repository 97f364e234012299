"""The kinds of the nouns that `everyday` lacks, by WordNet."""

from __future__ import annotations

from functools import cache
from pathlib import Path

from pythonian_agents.english.everyday import is_familiar, is_of_kind, plain_words
from pythonian_agents.english.noun_phrases import head

TABLE = Path(__file__).with_suffix(".txt")


def is_named_as(name: str, kind: str) -> bool | None:
    """Whether a thing is of a kind, by its noun. None if no lexicon has that noun."""
    own = None if is_familiar(name) else _kinds().get(" ".join(plain_words(head(name))))
    return own == kind or is_of_kind(own or name, kind)


@cache
def _kinds() -> dict[str, str]:
    _, *paragraphs = TABLE.read_text().split("\n\n")
    rows = (paragraph.split(":") for paragraph in paragraphs)
    return {noun: kind for kind, nouns in rows for noun in nouns.split()}
