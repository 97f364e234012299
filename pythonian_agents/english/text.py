"""Words, articles and sentences."""

import re

from memory.text import sentences as sentences
from memory.text import words_of as words_of

ARTICLES = "a", "an", "the", "some", "your", "my"
_ARTICLE = re.compile(f"(?:{'|'.join(ARTICLES)}) ", re.IGNORECASE)
_BREAK_IN_A_SENTENCE = re.compile(r"(?<=[^\n]{39}[a-z,;])\n(?=[a-z])|(?<=[^\n]{55}[a-z,;])\n(?=[A-Z(])")


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def unwrapped(text: str) -> str:
    """With the lines joined that a game broke in the middle of a sentence."""
    return _BREAK_IN_A_SENTENCE.sub(" ", text)


def has_article(phrase: str) -> bool:
    return bool(_ARTICLE.match(phrase))


def without_article(phrase: str) -> str:
    article = _ARTICLE.match(phrase)
    return phrase[article.end() :] if article else phrase


def ends_with(name: str, noun: str) -> bool:
    """Whether a name is this noun with words in front, as "red apple" is "apple"."""
    return name.lower().endswith(" " + noun.lower())
