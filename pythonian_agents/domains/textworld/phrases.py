"""Sentences and lists, as Inform and TextWorld's grammars print them."""

from __future__ import annotations

import re
from collections.abc import Callable

from pythonian_agents.english import text
from pythonian_agents.english.text import has_article, without_article

NAME = r".{1,100}?"
"""A pattern holds at most one part without such a bound, so that matching takes linear time."""

_JOINT = re.compile(r"(,? and |, )")


def sentences(line: str) -> list[str]:
    # The house grammar says "It is! It's a box" as one sentence, and leaves the full stop off its "Oh well".
    return text.sentences(line.replace("It is! It's", "Here's").replace("Hm. Oh well ", "Hm. Oh well. "))


def listed(printed: str, is_name: Callable[[str], bool]) -> list[str]:
    """The names in "a key, some salt and pepper and an apple".

    An article starts the next name. Where there is none, a known name on either side settles it.
    """
    if printed == "nothing":
        return []
    first, *rest = _JOINT.split(printed)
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
    if has_article(piece) or not has_article(before):
        return True
    return is_name(without_article(before)) or (joint == ", " and piece[:1].isupper())
