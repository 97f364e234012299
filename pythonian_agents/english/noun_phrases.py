"""The things that a text speaks of: surely in a list, and by guesswork in prose."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from pythonian_agents.english.lexicon import (
    ABSTRACT_NOUNS,
    ADJECTIVES,
    DETERMINERS,
    FUNCTION_WORDS,
    NOUNS_LIKE_VERBS,
    VERBS_AFTER_NOUNS,
)
from pythonian_agents.english.text import without_article, word_set

_TOKEN = re.compile(r"[a-z]+(?:['-][a-z]+)*|\S")
_REMARK = re.compile(r"\(([^()]*)\)")
_SEPARATOR = re.compile(r",? and |, |,? or ")
_QUALIFIER = re.compile(
    r"(?: [a-z]{3,}(?:ed|ing))?"
    r" (?:with|in|on|for|from|to|by|against|which|that|who|here|full|labell?ed|marked) .*"
)
INDEFINITE = ("a", "an", "some", "several", "two", "three", "four", "another")
PLURAL = re.compile(r"[^sui]s$")
BEFORE_NO_NOUN = word_set("""
    you i he she it they we to can could would will must might may should not who which is was seems very
    too quite rather be
""")
MEASURES = word_set("""
    bit bunch chunk clove coil collection couple group heap length loaf lump pair piece pile quantity set
    sheet slice stack
""")
_LABEL = re.compile(r"(?<=\w) (?:no |number )?(?:\d+|[a-z])$")
_LONGEST_NAME = 60
_NUMBERS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen twenty"
)
_COUNTS = {word: count for count, word in enumerate(_NUMBERS.split(), 1)}


class Item(NamedTuple):
    words: str
    remark: str = ""
    """What stood in brackets after it, such as "providing light"."""
    introduced: bool = True
    """It has an article or a capital, as a list's items do and the rest of a sentence doesn't."""


class Mention(NamedTuple):
    phrase: str
    article: str
    """ "a" for any word that introduces a thing, "the" for any other determiner, or empty."""


def listed(text: str, *, single: bool = False) -> list[Item]:
    """The items of a list such as "a box (closed), a key and some sand". `single` if it is one item."""
    remarks: list[str] = []

    def set_aside(found: re.Match[str]) -> str:
        remarks.append(re.sub(r"\0(\d+)\0", lambda inner: f"({remarks[int(inner[1])]})", found[1]))
        return f"\0{len(remarks) - 1}\0"

    text = text.replace("\0", "")
    while (shorter := _REMARK.sub(set_aside, text)) != text:
        text = shorter
    items = []
    for part in [text] if single else _SEPARATOR.split(text):
        whole, *marks = part.strip().split("\0")
        name = without_article(whole).strip(" .?:")
        if (
            re.search(r"[A-Za-z]", name)
            and len(name) <= _LONGEST_NAME
            and name.lower() not in ("nothing", "naught")
        ):
            remark = " ".join(remarks[int(mark)] for mark in marks[::2])
            items.append(Item(name, remark, not whole.islower() or is_determiner(whole.split()[0])))
    return items


def count_in(phrase: str) -> tuple[int, str]:
    """ "three coins" are 3 and "coins"."""
    first, _, rest = phrase.partition(" ")
    return (_COUNTS[first.lower()], rest) if rest and first.lower() in _COUNTS else (1, phrase)


def is_determiner(word: str) -> bool:
    return word in DETERMINERS or word in _COUNTS


@lru_cache(maxsize=4096)
def core(phrase: str) -> tuple[str, ...]:
    """The words of a name that a parser is likely to take, in lower case."""
    bare = _QUALIFIER.sub("", phrase.lower())
    return tuple(re.findall(r"[a-z0-9]+(?:['-][a-z0-9]+)*", re.sub(r" \(\d+\)$", "", bare))) or ("thing",)


@lru_cache(maxsize=4096)
def head(phrase: str) -> str:
    """The noun that says what a thing is: "key" in "key 2", "chest" in "old chest of drawers".

    A measure says nothing of that: "a pair of boots" are boots.
    """
    whole, _, part = " ".join(core(phrase)).partition(" of ")
    last = _LABEL.sub("", whole).rpartition(" ")[2]
    if part and last in MEASURES:
        return head(part)
    return last.rpartition("-")[2].rstrip("0123456789") or last


def noun_phrases(text: str) -> list[str]:
    """Guesses at the things that prose mentions, in lower case and in order of mention."""
    return list(dict.fromkeys(mention.phrase for mention in mentions(text)))


@lru_cache(maxsize=1024)
def mentions(text: str) -> list[Mention]:
    found, article = [], ""
    for before, run, after in _runs(text.lower()):
        article = _article_after(before, article)
        if before in BEFORE_NO_NOUN or before.endswith(("n't", "'ll", "'ve", "'re", "'d")):
            continue
        if phrase := _phrase(_without_verb(before, run, after)):
            found.append(Mention(phrase, article))
            # An article carries over in "a small, rusty key" and "a pile of leaves", but not past a noun.
            article = article if after == "of" else ""
    return found


def _article_after(word: str, pending: str) -> str:
    if word in DETERMINERS:
        return "a" if word in INDEFINITE else "the"
    if word.endswith("'s"):
        return pending or "the"
    return pending if word in (",", "and", "of") else ""


def _without_verb(before: str, run: list[str], after: str) -> list[str]:
    """The -s is a verb's in "a snail creeps" and "the screen hides a door"."""
    plural = len(run) > 1 and PLURAL.search(run[-1])
    return run[:-1] if plural and (before in ("a", "an") or after in DETERMINERS) else run


def _runs(text: str) -> Iterator[tuple[str, list[str], str]]:
    """Each stretch of content words, with the function word or mark on either side."""
    before = ""
    run: list[str] = []
    for token in [*_TOKEN.findall(text), "."]:
        is_word = token.isalpha() or "-" in token[1:]
        if is_word and token not in FUNCTION_WORDS and not (run and token in VERBS_AFTER_NOUNS):
            run.append(token)
        else:
            yield before, run, token
            before, run = token, []


def _phrase(run: list[str]) -> str:
    run = _before_participle(run)
    while run and not may_be_noun(run[-1]):
        run = run[:-1]
    if not run or run[-1] in ABSTRACT_NOUNS:
        return ""
    return " ".join(word for word in run[-3:] if word == run[-1] or not word.endswith("ly"))


def _before_participle(run: list[str]) -> list[str]:
    """The phrase ends at "painting" in "a painting hanging there"."""
    ends = (at for at in range(1, len(run)) if is_inflected(run[at]) and may_be_noun(run[at - 1]))
    return run[: next(ends, None)]


def may_be_noun(word: str) -> bool:
    abstract = (
        word.endswith(
            ("ness", "ous", "ful", "less", "ible", "ity", "-like", "able", "ence", "ship", "sion", "ation")
        )
        and len(word) > 6
    )
    return len(word) > 2 and word not in ADJECTIVES and not abstract and not is_inflected(word)


def is_inflected(word: str) -> bool:
    return word.endswith(("ed", "ing", "ly")) and word.removesuffix("s") not in NOUNS_LIKE_VERBS
