"""Sentences, lists and names, as Inform and TextWorld's grammars print them."""

from __future__ import annotations

import re
from collections.abc import Callable

NAME = r".{1,100}?"
"""A pattern holds at most one part without such a bound, so that matching takes linear time."""

# The look-behinds keep titles within their names, and "It is! It's a box" apart from plain prose.
# The house grammar leaves the full stop off its "Oh well".
_SENTENCE_BREAK = re.compile(
    r"(?<=[.!?])(?<!\b[DM]r\.)(?<!\bMrs\.)(?<!\bMs\.)(?<!\bSt\.)(?<!It is!) (?=[A-Z])|(?<=Hm\. Oh well) "
)
_ARTICLE = re.compile(r"(?:an?|some|the|your) ")
_JOINT = re.compile(r"(,? and |, )")


def sentences(line: str) -> list[str]:
    return _SENTENCE_BREAK.split(line)


def without_article(phrase: str) -> str:
    article = _ARTICLE.match(phrase)
    return phrase[article.end() :] if article else phrase


def listed(text: str, is_name: Callable[[str], bool]) -> list[str]:
    """The names in "a key, some salt and pepper and an apple".

    An article starts the next name. Where there is none, a known name on either side settles it.
    """
    if text == "nothing":
        return []
    first, *rest = _JOINT.split(text)
    items = [first]
    for joint, piece in zip(rest[::2], rest[1::2], strict=True):
        if _starts_a_name(items[-1], joint, piece, is_name):
            items.append(piece)
        else:
            items[-1] += joint + piece
    return [name for item in items if (name := without_article(item).strip())]


def _starts_a_name(before: str, joint: str, piece: str, is_name: Callable[[str], bool]) -> bool:
    if len(before) > 100:
        return True
    if is_name(without_article(before + joint + piece)):
        return False
    if _ARTICLE.match(piece) or not _ARTICLE.match(before):
        return True
    return is_name(without_article(before)) or (joint == ", " and piece[:1].isupper())


def ends_with(name: str, noun: str) -> bool:
    """Whether a name is this noun with words in front."""
    return name.lower().endswith(" " + noun.lower())
