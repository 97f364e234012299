"""The parts of speech of common words."""

from __future__ import annotations

import re

from pythonian_agents.english.wordnet.tables import table


def is_verb(word: str) -> bool:
    """In its base form. It may be a noun too."""
    return _is(word, "verb") or _is(word, "noun or verb")


def is_third_person(word: str) -> bool:
    return any(map(is_verb, _without_s(word)))


def is_past(word: str) -> bool:
    stems = word[:-1], word[:-2], word[:-3], word[:-3] + "y"
    return _is(word, "past") or (word.endswith("ed") and any(map(is_verb, stems)))


def is_adjective(word: str) -> bool:
    """And no noun."""
    return _is(word, "adjective")


def is_no_noun(word: str) -> bool:
    """False of a word that isn't listed, since a game may name a thing anything."""
    is_only_a_verb = any(_is(stem, "verb") for stem in (word, *_without_s(word)))
    return is_only_a_verb or is_adjective(word) or _is(word, "adverb")


def _is(word: str, word_class: str) -> bool:
    return word in table("word_classes")[word_class]


def _without_s(word: str) -> tuple[str, ...]:
    return (word[:-1], re.sub("(?<=[hosxz])es$", "", word), re.sub("ies$", "y", word)) * word.endswith("s")
