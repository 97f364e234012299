"""The items of a list, and the parts of a name."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

from pythonian_agents.english.lexicon import ADJECTIVES, DETERMINERS, NOUNS_LIKE_VERBS
from pythonian_agents.english.text import without_article, word_set

_REMARK = re.compile(r"\(([^()]*)\)")
_SEPARATOR = re.compile(r",? and |,? or |, ")
_COMMA_AFTER_AN_ADJECTIVE = re.compile(rf"\b({'|'.join(sorted(ADJECTIVES))}),(?= (?!(?:an?|the|some|and) ))")
_QUALIFIER = re.compile(
    r"(?: [a-z]{3,}(?:ed|ing))?"
    r" (?:with|in|on|for|from|to|by|against|which|that|who|here|full|labell?ed|marked) .*"
)
PLURAL = re.compile(r"[^sui]s$")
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
    for part in [text] if single else _SEPARATOR.split(without_adjective_commas(text)):
        pieces = part.strip().split("\0")
        # A remark may stand within a name, or between it and the rest of the sentence.
        whole = pieces[0] if may_be_noun(head(pieces[0])) else " ".join("".join(pieces[::2]).split())
        name = without_article(whole).strip(" .?:")
        if (
            re.search(r"[A-Za-z]", name)
            and len(name) <= _LONGEST_NAME
            and name.lower() not in ("nothing", "naught")
        ):
            remark = " ".join(remarks[int(mark)] for mark in pieces[1::2])
            items.append(Item(name, remark, not whole.islower() or is_determiner(whole.split()[0])))
    return items


def without_adjective_commas(text: str) -> str:
    """So that "a dark, narrow hole" is not taken for a list."""
    return _COMMA_AFTER_AN_ADJECTIVE.sub(r"\1", text) if "," in text else text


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


def may_be_noun(word: str) -> bool:
    abstract = (
        word.endswith(
            ("ness", "ous", "ful", "less", "ible", "ity", "-like", "able", "ence", "ship", "sion", "ation")
        )
        and len(word) > 7
    )
    return len(word) > 2 and word not in ADJECTIVES and not abstract and not is_inflected(word)


def is_inflected(word: str) -> bool:
    return word.endswith(("ed", "ing", "ly")) and word.removesuffix("s") not in NOUNS_LIKE_VERBS
