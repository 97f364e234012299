"""What the grammar makes of a sentence: a row of clauses and the links between them."""

from __future__ import annotations

from typing import Literal, NamedTuple


class Noun(NamedTuple):
    determiner: str = ""
    words: tuple[str, ...] = ()
    pronoun: str = ""
    number: int = 0
    qualifiers: tuple[Part, ...] = ()
    """From relative clauses and possessives."""
    is_bounded: bool = False
    """There are to be no more than its number."""

    def __str__(self) -> str:
        return " ".join(self.words) or self.pronoun

    def qualified(self, *parts: Part) -> Noun:
        return self._replace(qualifiers=(*self.qualifiers, *parts))


class Part(NamedTuple):
    """One of the things that follow a verb, or that qualify a noun."""

    kind: Literal[
        "noun",
        "phrase",
        "particle",
        "state",
        "participle",
        "way",
        "times",
        "except",
        "join",
        "is",
        "verb",
        "can",
    ]
    word: str = ""
    nouns: tuple[Noun, ...] = ()
    negated: bool = False

    @property
    def noun(self) -> Noun:
        return self.nouns[0]

    def __str__(self) -> str:
        return " ".join(filter(None, (self.word, *map(str, self.nouns))))


WHICH = Part("noun", "", (Noun(pronoun="which"),))
"""The subject of ", which goes in the box", until the clause before has shown what it stands for."""


class Clause(NamedTuple):
    verb: str
    """As the lexicon lists it. Empty in a clause that begins with its subject."""
    parts: tuple[Part, ...]
    is_statement: bool = False
    """It says how things are, unless a link makes it a wish or a condition."""
    is_inflected: bool = False
    is_a_question: bool = False


class Remark(NamedTuple):
    """A statement that asks for nothing. A pronoun may refer to its nouns."""

    nouns: tuple[Noun, ...] = ()
    repeats_an_order: bool = False
    """As "can you do that?" does."""
    may_be_a_wish: bool = False
    """It has a word for a state or for a deed."""
    subjects: tuple[Noun, ...] = ()
    """Those that "they" stands for."""
    said: frozenset[str] = frozenset()
    """Its words, and the states that they name."""
    speakers_place: Noun | None = None


class Fronted(NamedTuple):
    """Phrases ahead of their verb: "with the knife, slice it"."""

    parts: tuple[Part, ...]


Item = Clause | Remark | Fronted | str
"""A string is a key of `phrasings.LINKS`, a comma, a semicolon or a modal, or is empty for a lead-in."""
