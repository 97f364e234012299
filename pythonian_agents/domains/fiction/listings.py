"""The sentences and indented lists in which a game says what is where."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import takewhile
from operator import attrgetter
from typing import NamedTuple

from memory.relations import AT, CARRIES, IN, ON
from pythonian_agents.english.commands import WAYS
from pythonian_agents.english.noun_phrases import Item, head, listed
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
    (IN, rf"\bThe (?P<holder>{_NAME}) contains {_ITEMS}\."),
    (IN, rf"\bOpening the (?P<holder>{_NAME}) reveals {_ITEMS}\."),
    (IN, rf"\bYou open the (?P<holder>{_NAME}), revealing {_ITEMS}\."),
    (CARRIES, rf"(?m)^You(?: are|'re) (?:carrying|holding) (?!too|it){_ITEMS}\."),
]
_PATTERNS = [(relation, re.compile(pattern)) for relation, pattern in _SENTENCES]
_INVENTORY_LINE = re.compile(
    r"^(?:You(?: are|'re)? (?:carrying|holding|have)|Inventory): +(?!empty)(\w[^.\n]{0,600})", re.MULTILINE
)
_HEADERS = [
    (CARRIES, re.compile(r"You(?: are|'re)? (?:carrying|holding|wearing|have):|Inventory:")),
    (IN, re.compile(rf"The (?P<holder>{_NAME}) contains:")),
    (ON, re.compile(rf"(?:Sitting on|On) the (?P<holder>{_NAME}) (?:is|are):")),
]
_PARTS_OF_ROOMS = word_set("wall floor ground ceiling corner room side middle center centre").union(WAYS)
_NESTED = re.compile(r"\b(in|on)(?:side)? which (?:is|are) (.+)")
_EMPTY_HANDED = re.compile(
    r"empty[- ]handed|(?:carrying|have|Inventory):? nothing|(?:not|n't) carrying anything"
)


class Sighting(NamedTuple):
    item: Item
    relation: str
    holder: str = ""
    """The words for the container or supporter."""


def sightings(text: str) -> list[Sighting]:
    """Holders come before what they hold."""
    found = sorted([*_in_sentences(text), *_indented(text)], key=lambda sighting: bool(sighting.holder))
    return found + [
        Sighting(inner, nested[1], outer.item.words)
        for outer in found
        if (nested := _NESTED.search(outer.item.remark))
        for inner in listed(nested[2])
    ]


def is_inventory(text: str) -> bool:
    return bool(_EMPTY_HANDED.search(text)) or any(seen.relation == CARRIES for seen in sightings(text))


def _in_sentences(text: str) -> Iterator[Sighting]:
    for relation, pattern in _PATTERNS:
        for match in pattern.finditer(text):
            holder = match.groupdict().get("holder", "")
            for item in takewhile(attrgetter("introduced"), listed(match["items"])):
                yield (
                    Sighting(item, AT)
                    if head(holder) in _PARTS_OF_ROOMS
                    else Sighting(item, relation, holder)
                )
    for items in _INVENTORY_LINE.findall(text):
        yield from (Sighting(item, CARRIES) for item in listed(items))


def _indented(text: str) -> Iterator[Sighting]:
    holders: list[tuple[int, str, str]] = []
    for line in text.splitlines():
        words = line.strip()
        depth = len(line) - len(line.lstrip())
        holders = [holder for holder in holders if holder[0] < depth]
        headers = [(relation, match) for relation, header in _HEADERS if (match := header.fullmatch(words))]
        if headers:
            relation, match = headers[0]
            holders.append((depth, relation, match.groupdict().get("holder", "")))
        elif holders and (items := listed(words, single=True)):
            yield Sighting(items[0], *holders[-1][1:])
            holders.append((depth, IN, items[0].words))
