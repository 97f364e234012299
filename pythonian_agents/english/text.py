"""Words, articles and sentences."""

import re

from memory.text import FULL_STOP
from memory.text import sentences as sentences
from memory.text import words_of as words_of

ARTICLES = "a", "an", "the", "some", "your", "my"
_ARTICLE = re.compile(f"(?:{'|'.join(ARTICLES)}) ", re.IGNORECASE)
_TYPED_BREAK = re.compile(rf"{FULL_STOP}(?:\s+|(?<=[a-z]{{2}}.)(?=[a-z]{{2}}))|\n\s*\n", re.IGNORECASE)
_LIST_MARK = re.compile(r"(?m)^\s*(?:[-*•]|(?:step )?\(?\d{1,2}[.):]|\(?[a-h]\))\s+")
_INLINE_MARK = re.compile(r"(?:^|(?<=\s))(?:step )?\(?(\d{1,2}|[a-h](?=\)))[.):]\s+(?=[a-z])")
_BREAK_IN_A_SENTENCE = re.compile(r"(?<=[^\n]{39}[a-z,;])\n(?=[a-z])|(?<=[^\n]{55}[a-z,;])\n(?=[A-Z(])")


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def typed_sentences(text: str) -> list[str]:
    """In lower case, as a person may have typed them. Each item of a list is one, and so is each new line."""
    text = re.sub(r"\n(?=\s*[A-Z])", "\n\n", text).lower().replace("\u2019", "'")
    text = _LIST_MARK.sub("\n\n", text) if "\n" in text.strip() else text.lstrip("-• ")
    marks = [mark[1] for mark in _INLINE_MARK.finditer(text)]
    if marks[:2] in (["1", "2"], ["a", "b"]) or re.match(r"\s*1[.)] ", text):
        text = _INLINE_MARK.sub("\n\n", text)
    return [" ".join(part.split()) for part in _TYPED_BREAK.split(text) if re.search(r"\w", part)]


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
