"""The sentences and indented lists in which a game says what is where."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from memory.relations import AT, CARRIES, IN, ON
from pythonian_agents.english.commands import WAYS
from pythonian_agents.english.noun_phrases import Item, count_in, head, listed
from pythonian_agents.english.text import word_set

_NAME = r"[^.,:\n]{1,60}?"
_ITEMS = r"(?P<items>[^.:\n]{1,600})"
_SENTENCES = [
    (AT, rf"You (?:can )?(?:also )?see {_ITEMS} here\b"),
    (AT, rf"(?m)^There (?:is|are) (?!no ){_ITEMS} here(?: \([^)]*\))?[.,]"),
    (
        ON,
        rf"\b(?:On|Sitting on|On top of) the (?P<holder>{_NAME}) (?:there )?(?:is|are"
        rf"|you (?:can )?see) {_ITEMS}\.",
    ),
    (IN, rf"\b(?:In|Inside) the (?P<holder>{_NAME}) (?:there )?(?:is|are|you (?:can )?see) {_ITEMS}\."),
    (IN, rf"\b[Tt]he (?P<holder>{_NAME}) contains {_ITEMS}\."),
    (IN, rf"\bOpening the (?P<holder>{_NAME}) reveals {_ITEMS}\."),
    (IN, rf"\bYou open the (?P<holder>{_NAME}), revealing {_ITEMS}\."),
    (CARRIES, rf"(?m)^You(?: are|'re) (?:carrying|holding) (?!too|it){_ITEMS}\."),
    (CARRIES, r"(?m)^(?:You(?: are|'re)? (?:carrying|holding|have)|Inventory): +(?!empty)" + _ITEMS),
]
_PATTERNS = [(relation, re.compile(pattern)) for relation, pattern in _SENTENCES]
_HEADERS = [
    (CARRIES, re.compile(r"You(?: are|'re)? (?:carrying|holding|wearing|have):|Inventory:")),
    (IN, re.compile(rf"(?:[\w ]*\b[Tt]he|Your) (?P<holder>{_NAME}) (?:contains|holds|seems to contain):")),
    (ON, re.compile(rf"(?:\w+ on|On) the (?P<holder>{_NAME}) (?:is|are|you (?:can )?see):")),
    (IN, re.compile(rf"(?:In|Inside) the (?P<holder>{_NAME}) (?:is|are|you (?:can )?see):")),
]
_PARTS_OF_ROOMS = word_set("wall floor ground ceiling corner room side middle center centre").union(WAYS)
_HOLDING = r"\b(in|on)(?:side| top of)? (?:which|whom) (?:is|are) "
_NESTED = re.compile(_HOLDING + "(.+)")
_NESTED_IN_A_CLAUSE = re.compile(rf", ({_HOLDING}[^,()]+)")
_COMMENT = re.compile(r", ((?:which|who) (?:is|are) [^,()]+)")


class Sighting(NamedTuple):
    item: Item
    relation: str
    holder: str = ""
    """The words for the container or supporter."""


@lru_cache(maxsize=1024)
def sightings(text: str) -> list[Sighting]:
    """Holders come before what they hold."""
    found = [*_in_sentences(text), *indented(text.splitlines())]
    return sorted(found, key=lambda sighting: bool(sighting.holder))


def in_list(text: str, relation: str, holder: str = "", remark: str = "") -> Iterator[Sighting]:
    """The things in "a jar (in which is a moth) and a key", each before what it holds."""
    items = listed(_COMMENT.sub(r" (\1)", _NESTED_IN_A_CLAUSE.sub(r" (\1)", text)))
    for item in items:
        if not re.match(r"\W*[$£]", item.words):
            yield Sighting(item._replace(remark=f"{item.remark} {remark}".strip()), relation, holder)
            yield from _held_by(item)


def indented(lines: list[str], first: str = "") -> Iterator[Sighting]:
    """The things under each header. With `first`, a relation, the first line is the only outermost header."""
    holders: list[tuple[int, str, str]] = [(0, first, "")] if first else []
    for line in lines[bool(first) :]:
        words = line.strip()
        depth = len(line) - len(line.lstrip())
        holders = [holder for holder in holders if holder[0] < depth]
        if first and not holders:
            return
        headers = [(relation, match) for relation, header in _HEADERS if (match := header.fullmatch(words))]
        if headers:
            relation, match = headers[0]
            holders.append((depth, relation, match.groupdict().get("holder", "")))
        elif holders and (items := listed(words, single=True)):
            if words.endswith(":") and count_in(items[0].words)[0] > 1:
                continue  # "two coins:" heads the coins themselves.
            yield Sighting(items[0], *holders[-1][1:])
            yield from _held_by(items[0])
            holders.append((depth, IN, items[0].words))


def _held_by(outer: Item) -> Iterator[Sighting]:
    if nested := _NESTED.search(outer.remark):
        yield from (Sighting(inner, nested[1], outer.words) for inner in listed(nested[2]))


def _in_sentences(text: str) -> Iterator[Sighting]:
    for relation, pattern in _PATTERNS:
        for match in pattern.finditer(text):
            holder = match.groupdict().get("holder", "")
            where = (AT, "") if head(holder) in _PARTS_OF_ROOMS else (relation, holder)
            found = in_list(match["items"], *where)
            # Without a colon, the list ends where the rest of its sentence begins.
            yield from found if ":" in match[0] else takewhile(lambda each: each.item.introduced, found)
