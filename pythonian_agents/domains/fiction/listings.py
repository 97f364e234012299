"""The sentences and indented lists in which a game says what is where."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from memory.relations import AT, CARRIES, IN, ON
from pythonian_agents.english.commands import WAYS
from pythonian_agents.english.lexicon import FUNCTION_WORDS
from pythonian_agents.english.noun_phrases import PLURAL, Item, count_in, head, listed, may_be_noun
from pythonian_agents.english.text import has_article, word_set

_NAME = r"[^.,:\n]{1,60}?"
_ITEMS = r"(?P<items>(?:[^.:!\n]|(?<= [A-Z])\.|\.(?=\d)){1,2000})"
_SENTENCES = [
    (AT, rf"You (?:can )?(?:also )?see {_ITEMS} here\b"),
    (AT, rf"(?m)^There(?: is| are|'s) (?!no ){_ITEMS} here(?: \([^)]*\))?[.,!]"),
    (
        ON,
        rf"\b(?:On|Sitting on|On top of) the (?P<holder>{_NAME}),? (?:there )?(?:is|are"
        rf"|you (?:can )?see) {_ITEMS}\.",
    ),
    (IN, rf"\b(?:In|Inside) the (?P<holder>{_NAME}),? (?:there )?(?:is|are|you (?:can )?see) {_ITEMS}\."),
    (IN, rf"\b[Tt]he (?P<holder>{_NAME}) contains {_ITEMS}\."),
    (IN, rf"\bOpening the (?P<holder>{_NAME}) reveals {_ITEMS}\."),
    (IN, rf"\bYou open the (?P<holder>{_NAME}), revealing {_ITEMS}\."),
    (CARRIES, r"(?m)^(?:You(?: are|'re)? (?:carrying|holding|have)|Inventory): +(?!empty)" + _ITEMS),
]
_PATTERNS = [(relation, re.compile(pattern)) for relation, pattern in _SENTENCES]
_HEADERS = [
    (CARRIES, re.compile(r"You(?: are|'re)? (?:carrying|holding|wearing|have):|Inventory:")),
    (IN, re.compile(rf"[\w ]*\b(?:[Tt]he|[Yy]our) (?P<holder>{_NAME}) (?:contains|holds|seems to contain):")),
    (ON, re.compile(rf"(?:\w+ on|On) the (?P<holder>{_NAME}) (?:is|are|you (?:can )?see):")),
    (IN, re.compile(rf"(?:In|Inside) the (?P<holder>{_NAME}) (?:is|are|you (?:can )?see):")),
    (AT, re.compile(r".*\b(?:here|see|find|\w*appears?|reveal\w*|holding|carrying)\b[^.]*:")),
]
_PLACES = word_set("""
    air area beach bottom ceiling center centre clearing corner corridor direction distance doorway edge end
    entrance exit face floor ground half hall hallway horizon middle one opening other part passage passageway
    path road room shore side sky top trail wall way
""").union(WAYS)
_AFTER_A_NAME = re.compile(
    r"(?: [a-z]{3,}(?:ed|ly|ing))* (?:which|whose|who|where|that|is|are|was|were|and|just|above|below|behind"
    r"|near|to|about|here|there|(?:on|in|at|under|by|beside|against|with|from) (?:the|an?|you|each))\b.*"
    r"| (?:lying|sitting|standing|resting|leaning|hanging|floating|saying|of \w+ \w+(?:ity|ship))\b.*"
)
_HOLDING = r"\b(in|on)(?:side| top of)? (?:which|whom) (?:is|are) "
_NESTED = re.compile(_HOLDING + "(.+)")
_NESTED_IN_A_CLAUSE = re.compile(rf", ({_HOLDING}[^,()]+)")
_WITH_ANOTHER = re.compile(r", with (an? [^,.()]+)$")
_COMMENT = re.compile(r", ((?:which|who) (?:is|are) [^,()]+)")


class Sighting(NamedTuple):
    item: Item
    relation: str
    holder: str = ""
    """The words for the container or supporter."""
    is_loose: bool = False
    """The words may be the author's, and not the thing's name."""


@lru_cache(maxsize=1024)
def sightings(text: str) -> list[Sighting]:
    """Holders come before what they hold."""
    found = [*_in_sentences(text), *indented(text.splitlines())]
    return sorted(found, key=lambda sighting: bool(sighting.holder))


def in_list(text: str, relation: str, holder: str = "", remark: str = "") -> Iterator[Sighting]:
    """The things in "a jar (in which is a moth) and a key", each before what it holds."""
    items = listed(_COMMENT.sub(r" (\1)", _NESTED_IN_A_CLAUSE.sub(r" (\1)", text)))
    for item in items:
        if count_in(item.words)[0] > 1 and has_article(item.remark):  # "two keys (a red key and a blue key)"
            yield from in_list(item.remark, relation, holder)
        elif not re.match(r"\W*[$£]|no |nothing\b", item.words):
            yield Sighting(item._replace(remark=f"{item.remark} {remark}".strip()), relation, holder)
            yield from _held_by(item)


def indented(lines: list[str], first: str = "") -> Iterator[Sighting]:
    """The things under each header. With `first`, a relation, the first line is the only outermost header."""
    holders: list[tuple[int, str, str]] = [(0, first, "")] if first else []
    for line in lines[bool(first) :]:
        words = _WITH_ANOTHER.sub(r" (in which is \1)", line.strip())
        depth = len(line) - len(line.lstrip())
        holders = [holder for holder in holders if holder[0] < depth]
        if first and not holders:
            return
        headers = [(relation, match) for relation, header in _HEADERS if (match := header.fullmatch(words))]
        if headers:
            relation, match = headers[0]
            holders.append((depth, relation, match.groupdict().get("holder", "")))
        elif holders and not words.startswith("no ") and (items := listed(words, single=True)):
            if words.endswith(":") and count_in(items[0].words)[0] > 1:
                continue  # "two coins:" heads the coins themselves.
            yield Sighting(items[0], *holders[-1][1:])
            yield from _held_by(items[0])
            holders.append((depth, IN, items[0].words))


def _held_by(outer: Item) -> Iterator[Sighting]:
    if nested := _NESTED.search(outer.remark):
        yield from in_list(nested[2], nested[1], outer.words)


def _in_sentences(text: str) -> Iterator[Sighting]:
    for relation, pattern in _PATTERNS:
        for match in pattern.finditer(text):
            holder = _name_in(match.groupdict().get("holder", ""))
            found = list(in_list(match["items"], *((AT, "") if is_a_place(holder) else (relation, holder))))
            # Without a colon, the list ends where the rest of its sentence begins.
            kept = found if ":" in match[0] else list(takewhile(_is_an_entry, found))
            if relation == CARRIES or re.match(r"You (?:can )?(?:also )?see|You open|Opening", match[0]):
                yield from kept
            elif len(kept) == len(found) or (kept and may_be_noun(head(kept[-1].item.words))):
                yield from filter(None, map(_loosely, kept))


def _is_an_entry(sighting: Sighting) -> bool:
    """Only a plural needs no article."""
    words = sighting.item.words.split()
    return sighting.item.introduced or (bool(PLURAL.search(words[-1])) and FUNCTION_WORDS.isdisjoint(words))


def is_a_place(words: str) -> bool:
    """Whether these are words for a part of the room or the landscape, and so for no thing."""
    return head(words).removesuffix("s") in _PLACES


def _loosely(sighting: Sighting) -> Sighting | None:
    """The sentence may be the author's own, and run on past the name or name no thing."""
    words = _name_in(sighting.item.words)
    is_a_thing = words and not is_a_place(words)
    return sighting._replace(item=sighting.item._replace(words=words), is_loose=True) if is_a_thing else None


def _name_in(words: str) -> str:
    """ "box which hums" and "box lying on the floor" are a box."""
    if re.match(r"(?:its|their|his|her) ", words):
        return ""
    return _AFTER_A_NAME.sub("", words)
