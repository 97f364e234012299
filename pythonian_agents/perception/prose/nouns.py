"""The things that a text speaks of: surely in a list, and by guesswork in prose."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from pythonian_agents.perception.prose.english import (
    ABSTRACT_NOUNS,
    ADJECTIVES,
    DETERMINERS,
    FUNCTION_WORDS,
    NOUNS_LIKE_VERBS,
    VERBS_AFTER_NOUNS,
)

_TOKEN = re.compile(r"[a-z]+(?:['-][a-z]+)*|\S")
_REMARK = re.compile(r"\(([^()]*)\)")
_SEPARATOR = re.compile(r",? and |, |,? or ")
_ARTICLE = re.compile(r"^(?:an?|the|some|your) ", re.IGNORECASE)
_QUALIFIER = re.compile(r" (?:with|in|on|for|from|to|which|that|who|here|full|labell?ed|marked)\b.*")
_LONGEST_NAME = 60


class Item(NamedTuple):
    words: str
    remark: str = ""
    """What stood in brackets after it, such as "providing light"."""


def listed(text: str) -> list[Item]:
    """The items of a list such as "a box (closed), a key and some sand"."""
    remarks: list[str] = []

    def set_aside(found: re.Match[str]) -> str:
        remarks.append(found[1])
        return f"\0{len(remarks) - 1}\0"

    text = text.replace("\0", "")
    while (shorter := _REMARK.sub(set_aside, text)) != text:
        text = shorter
    items = []
    for part in _SEPARATOR.split(text):
        words, *marks = part.split("\0")
        words = _ARTICLE.sub("", words.strip()).strip(" .?:")
        if re.search(r"[A-Za-z]", words) and len(words) <= _LONGEST_NAME and words.lower() != "nothing":
            items.append(Item(words, " ".join(remarks[int(mark)] for mark in marks[::2])))
    return items


@lru_cache(maxsize=4096)
def core(phrase: str) -> tuple[str, ...]:
    """The words of a name that a parser is likely to take, in lower case."""
    bare = _QUALIFIER.sub("", phrase.lower())
    return tuple(re.findall(r"[a-z0-9]+(?:['-][a-z0-9]+)*", re.sub(r" \(\d+\)$", "", bare))) or ("thing",)


def head(phrase: str) -> str:
    return core(phrase)[-1]


def noun_phrases(text: str) -> list[str]:
    """Guesses at the things that prose mentions, in lower case and in order of mention."""
    phrases = (_phrase(run) for run in _runs(text.lower()))
    return list(dict.fromkeys(phrase for phrase in phrases if phrase))


def _runs(text: str) -> Iterator[list[str]]:
    """Each stretch of words that no function word or mark breaks, unless it follows a verb's subject."""
    run: list[str] = []
    before = ""
    for token in [*_TOKEN.findall(text), "."]:
        if token.isalpha() or "-" in token[1:]:
            ends_run = token in FUNCTION_WORDS or bool(run and token in VERBS_AFTER_NOUNS)
            if not ends_run:
                run.append(token)
                continue
        if run and (before in DETERMINERS or not _precedes_verbs(before)):
            yield run
        run, before = [], token


def _precedes_verbs(word: str) -> bool:
    pronoun_or_modal = "you i he she it they we to can could would will must might may should not who which"
    return word in pronoun_or_modal.split() or word.endswith(("n't", "'ll", "'ve", "'re", "'d"))


def _phrase(run: list[str]) -> str:
    for at in range(1, len(run)):
        if _is_inflected(run[at]) and _may_be_noun(run[at - 1]):
            run = run[:at]
            break
    while run and not _may_be_noun(run[-1]):
        run = run[:-1]
    if not run or run[-1] in ABSTRACT_NOUNS:
        return ""
    return " ".join(word for word in run[-3:] if word == run[-1] or not word.endswith("ly"))


def _may_be_noun(word: str) -> bool:
    abstract = word.endswith(("ness", "ous", "ful", "less", "ible", "ity", "-like"))
    return len(word) > 2 and word not in ADJECTIVES and not abstract and not _is_inflected(word)


def _is_inflected(word: str) -> bool:
    return word.endswith(("ed", "ing", "ly")) and word.removesuffix("s") not in NOUNS_LIKE_VERBS
