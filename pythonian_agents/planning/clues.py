"""Reads what a text tells of things: which key fits which lock, and what lies where."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from memory.index import Triplet
from memory.relations import IN, IS, LOCKED, UNLOCKS
from pythonian_agents.planning import genre
from pythonian_agents.planning.instructions import Order, read_instructions

LOCKS = "locks"
"""(key, locks, lock): it fits, but nothing says that the lock is locked now."""

_OPENING = "unlock unlocks unlocked open opens opened fit fits match matches turn turns works belongs use try"
_HOLDING = "hold holds contain contains hides guards keeps conceals"
_NEEDING = "need needs needed require requires required takes only locked"
_WITHIN = {"in", "inside", "within", "on", "at", "under", "from"}
_BETWEEN_NAMES = frozenset(
    f"""{_OPENING} {_HOLDING} {_NEEDING} {" ".join(_WITHIN)} the a an this that these those your my our its his
    her their to for with by into onto near behind beside and or but then so if when where which who what is
    are was were be been being has have had will would can could should may might must do does did not no never
    you i we they he she there here it's you'll you've i've that's found find finds look lies lie lying waits
    wait awaits rests sits stands hidden kept stored located left placed put goes go get take carry bring made
    meant cut yields gives somewhere just also next now very safely away up out says said reads read written
    want wants like about all each every any some""".split()
)
_VAGUE = frozenset(
    [
        "one",
        "other",
        "others",
        "another",
        "house",
        "home",
        "building",
        "game",
        "world",
        "environment",
        "maze",
        "mansion",
        "room",
        "place",
        "way",
        "lock",
        "it",
        "them",
        "order",
        "task",
        "specific",
        "same",
        "right",
        "correct",
    ]
)


class _Mention(NamedTuple):
    name: str
    before: frozenset[str]
    """The words between it and the mention before."""


def read_clues(text: str, key_beside: str | None = None) -> list[Triplet]:
    """What the text claims. `key_beside` is the key that "this key" would mean."""
    instructions = read_instructions(text)
    clues = [clue for order in instructions.orders for clue in _implied(order, key_beside)]
    key, lock = key_beside, None
    for sentence in instructions.statements:
        for part in re.split(r"[;:]|,? (?:and|but|while) (?=.*\bkey)", sentence):
            mentions = list(_mentions(part))
            clues += _whereabouts(mentions)
            keys = [mention.name for mention in mentions if genre.is_key(mention.name)]
            key = next((name for name in keys if name != "key"), key)
            fitted = _fitted_lock(mentions, lock)
            words = set(part.split())
            if key and fitted and (keys or words & set(_OPENING.split())) and not _is_general(words):
                clues.append(Triplet(key, UNLOCKS, fitted))
                if words & set(_NEEDING.split()):
                    clues.append(Triplet(fitted, IS, LOCKED))
            locks = [mention.name for mention in mentions if _is_lock(mention.name)]
            lock = locks[-1] if locks else fitted or lock
    return clues


def _implied(order: Order, key_beside: str | None) -> Iterator[Triplet]:
    if order.forbidden or order.every:
        return
    yield from (Triplet(thing, IN, place) for thing, place in order.whereabouts if not _is_vague(place))
    key = key_beside if order.tool in ("key", "this", "") and key_beside else order.tool
    if key and order.verb in ("unlock", "open", "lock"):
        yield Triplet(key, LOCKS if order.verb == "lock" else UNLOCKS, order.thing)
    if order.tool and order.verb in ("unlock", "open"):
        yield Triplet(order.thing, IS, LOCKED)
    if order.into and genre.is_key(order.thing) and key_beside:
        yield Triplet(key_beside if order.thing == "key" else order.thing, UNLOCKS, order.into[1])


def _mentions(sentence: str) -> Iterator[_Mention]:
    """Each run of words that may name a thing."""
    name: list[str] = []
    before: set[str] = set()
    for word in [*re.findall(r"[\w'#-]+|[,()]", sentence), ","]:
        is_label = word == "a" and name[-1:] in (["room"], ["type"])
        is_part = word == "of" and name and name[-1] not in _VAGUE
        if is_label or is_part or (word not in _BETWEEN_NAMES and word not in ("it", "of", ",", "(", ")")):
            name.append(word)
            continue
        if name:
            yield _Mention(" ".join(name).removesuffix(" of").removesuffix("'s lock"), frozenset(before))
            name, before = [], set()
        if word == "it":
            yield _Mention(word, frozenset(before))
            before = set()
        else:
            before.add(word)


def _whereabouts(mentions: list[_Mention]) -> Iterator[Triplet]:
    for first, second in zip(mentions, mentions[1:], strict=False):
        if _is_vague(first.name) or _is_vague(second.name) or second.before & {"not", "never"}:
            continue
        if second.before & set(_HOLDING.split()):
            yield Triplet(second.name, IN, first.name)
        elif second.before & _WITHIN and not (second.before | first.before) & {
            "use",
            "try",
            "turns",
            "works",
        }:
            yield Triplet(first.name, IN, second.name)


def _fitted_lock(mentions: list[_Mention], last_lock: str | None) -> str | None:
    """The lock that a sentence pairs with a key, as against one that it says the key lies in."""
    opening = set(_OPENING.split())
    says_where = not mentions or not any(mention.before & opening for mention in mentions)
    candidates = [
        mention
        for mention in mentions
        if not genre.is_key(mention.name)
        and not mention.before & {"not", "never"}
        and (mention.before & opening or not mention.before & (_WITHIN if says_where else _WITHIN - {"on"}))
    ]
    if any(mention.before & set(_HOLDING.split()) and genre.is_key(mention.name) for mention in mentions):
        return None
    for mention in candidates:
        if _is_lock(mention.name):
            return mention.name
    for mention in candidates:
        if mention.before & (opening | {"for", "to"}) and (
            mention.name == "it" or not _is_vague(mention.name)
        ):
            return last_lock if mention.name == "it" else mention.name
    return None


def _is_lock(name: str) -> bool:
    return genre.noun(name) in genre.LOCKS or name.endswith(" one")


def _is_vague(name: str) -> bool:
    words = name.split()
    is_plural = words[-1].endswith("s") and words[-1][:-1] in genre.LOCKS | _VAGUE
    return is_plural or set(words) <= _VAGUE or words[0] in ("one", "other", "another")


def _is_general(words: set[str]) -> bool:
    """The sentence gives the rules of the game: "each key opens one chest"."""
    return bool(words & {"each", "every", "all", "any"})
