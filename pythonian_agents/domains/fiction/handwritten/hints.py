"""The commands that a world's prose proposes, as in "tie a rope to the post" or "SWIPE BADGE"."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

from pythonian_agents.english.commands import direction_of
from pythonian_agents.english.text import word_set
from pythonian_agents.english.wordnet.word_classes import is_verb

_NOUN = (
    r"(?:the|an?|my|your|his|her|its|some) "
    r"((?:(?!(?:to|in|into|on|with|at|and|then|for|from|until)\b)[\w'-]+ ?){1,3})"
)
_ORDER = re.compile(
    r"(?:^|[.,:;!?] |[\"']|\b(?:and|then|to|first|if you|unless (?:you|i)|an'"
    r"|must|should|could|can|please|try) )"
    rf"(?=([a-z]+) (?:me )?{_NOUN}(?:(to|in|on|with|at) {_NOUN})?)",
    re.MULTILINE,
)
_OF_A_PRONOUN = re.compile(r"\b(?:and|an'|then|to) ([a-z]+) (?:it|them)\b")
_IN_CAPITALS = re.compile(r"(?<=[a-z,:] )[A-Z]{3,}(?: [A-Z]{3,})?\b")
_NO_VERBS = word_set("""
    see notice spot have are is in on at to from of for with by under over near behind beside into through and
    but or where when if as then that past above below inside outside across need hear smell reach enter
""")


class Hint(NamedTuple):
    verb: str
    nouns: tuple[str, ...] = ()
    """The words for its objects, where the text gives them."""
    preposition: str = ""


@lru_cache(maxsize=256)
def hints_in(text: str) -> list[Hint]:
    orders = [
        Hint(verb, tuple(filter(None, (first.strip(), second.strip()))), preposition)
        for verb, first, preposition, second in _ORDER.findall(text.lower())
    ]
    orders += map(Hint, _OF_A_PRONOUN.findall(text.lower()))
    shouted = [each.lower().split() for each in _IN_CAPITALS.findall(text)]
    hints = [*orders, *(Hint(verb, tuple(nouns)) for verb, *nouns in shouted)]
    return [hint for hint in hints if _is_an_imperative(hint.verb)]


def _is_an_imperative(word: str) -> bool:
    is_a_participle = word.endswith("ing") and not is_verb(word)
    return word not in _NO_VERBS and not direction_of(word) and not is_a_participle
