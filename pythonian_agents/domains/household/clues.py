"""Reads what a text tells of things: which key fits which lock, and what lies where."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from memory.index import Triplet
from memory.relations import AT, IN, IS, LOCKED, ON, OPEN, UNLOCKS
from pythonian_agents.domains.household.lexicon import LEXICON
from pythonian_agents.domains.household.operators import UNLOCKED
from pythonian_agents.english import kinds
from pythonian_agents.english.noun_phrases import head
from pythonian_agents.english.tasks.form import PLACED, Fact, Term, Things, leaves, terms_of
from pythonian_agents.english.tasks.meaning import meaning_of
from pythonian_agents.english.tasks.words import sentences
from pythonian_agents.english.text import word_set

LOCKS = "locks"
"""(key, locks, lock): it fits, but nothing says that the lock is locked now."""

_PLACES = IN, ON, AT, PLACED
_OPENING = word_set(
    "unlock unlocks unlocked open opens opened fit fits match matches turn turns works belongs use try"
)
_HOLDING = word_set("hold holds contain contains hides guards keeps conceals")
_NEEDING = word_set("need needs needed require requires required takes only locked")
_WITHIN = word_set("in inside within on at under from")
_NOT = word_set("not never doesn't don't won't isn't can't cannot")
_BETWEEN_NAMES = (_NOT | _OPENING | _HOLDING | _NEEDING | _WITHIN) | word_set(
    """the a an this that these those your my our its his her their to for with by into onto near behind
    beside and or but then so if when where which who what is are was were be been being has have had will
    would can could should may might must do does did no you i we they he she there here it's you'll
    you've i've that's found find finds look lies lie lying waits wait awaits rests sits stands hidden kept
    stored located left placed put goes go get take carry bring made meant cut yields gives somewhere just
    also next now very safely away up out says said reads read written want wants like about all each every
    any some"""
)
_VAGUE = word_set(
    "one other others another house home building game world environment maze mansion room place way lock it "
    "them order task specific same right correct own first next container"
)


class _Mention(NamedTuple):
    name: str
    before: frozenset[str]
    """The words between it and the mention before."""


@lru_cache(maxsize=1024)
def read_clues(text: str, key_beside: str | None = None) -> Sequence[Triplet]:
    """What the text claims. `key_beside` is the key that it was found with."""
    meaning = meaning_of(text, LEXICON)
    orders = (leaf for leaf in leaves(meaning.form) if isinstance(leaf, Fact))
    clues = [clue for order in orders for clue in _implied(order, key_beside)]
    statements = [each for each in sentences(text) if each in meaning.remarks or kinds.speaks_of_locks(each)]
    clues = list(dict.fromkeys([*clues, *_stated([each.rstrip(".!?") for each in statements], key_beside)]))
    if key_beside and not any(clue.relation == UNLOCKS for clue in clues):
        # However it is worded, a note that comes with a key and names one lock means them for each other.
        mentions = [mention for sentence in sentences(text) for mention in _mentions(sentence)]
        locks = {name for name, before in mentions if _is_lock(name) and not before & (_NOT | {"from"})}
        if len(locks) == 1:
            clues.append(Triplet(key_beside, UNLOCKS, locks.pop()))
    return clues


def _stated(statements: list[str], key: str | None) -> Iterator[Triplet]:
    lock = None
    for sentence in statements:
        for part in re.split(r"[;:]|,? (?:and|but|while) (?=.*\bkey)", sentence):
            mentions, words = list(_mentions(part)), set(part.split())
            yield from _whereabouts(mentions)
            keys = [name for name, _ in mentions if kinds.is_key(name)]
            key = next((name for name in keys if not set(name.split()) <= _VAGUE | {"key"}), key)
            fitted = _fitted_lock(mentions, lock)
            if key and fitted and (keys or words & _OPENING) and not _is_general(words):
                yield Triplet(key, UNLOCKS, fitted)
                if words & _NEEDING:
                    yield Triplet(fitted, IS, LOCKED)
            locks = [name for name, _ in mentions if _is_lock(name)]
            lock = locks[-1] if locks else fitted or lock


def _implied(order: Fact, key_beside: str | None) -> Iterator[Triplet]:
    for term in terms_of(order):
        yield from _places_of(term)
    thing, tool = _name(order.subject), _name(order.tool)
    key = key_beside if tool in ("key", "") and key_beside else tool
    if thing and key and order.relation == IS and order.object in (UNLOCKED, OPEN, LOCKED):
        yield Triplet(key, LOCKS if order.object == LOCKED else UNLOCKS, thing)
    if thing and tool and order.object in (UNLOCKED, OPEN):
        yield Triplet(thing, IS, LOCKED)
    if key_beside and order.relation in _PLACES and kinds.is_key(thing) and (lock := _name(order.object)):
        yield Triplet(key_beside if thing == "key" else thing, UNLOCKS, lock)


def _places_of(term: Term) -> Iterator[Triplet]:
    for relation, place, negated in term.tests if isinstance(term, Things) else ():
        if (
            relation in _PLACES
            and not negated
            and _name(term)
            and _name(place)
            and not is_vague(_name(place))
        ):
            yield Triplet(_name(term), IN, _name(place))
        yield from _places_of(place)


def _name(term: Term | None) -> str:
    if not isinstance(term, Things) or term.quantity == "all":
        return ""
    return term.noun or _name(term.whole)


def _mentions(sentence: str) -> Iterator[_Mention]:
    """Each run of words that may name a thing."""
    name: list[str] = []
    before: set[str] = set()
    words = [*re.findall(r"[\w#][\w'#-]*|[^\w\s]", sentence), ",", ","]
    for word, following in pairwise(words):
        ends_a_name = following in _BETWEEN_NAMES or not following.isalnum()
        is_label = (
            word in ("a", "i") and name and (name[-1] == "type" or (ends_a_name and _is_labelled(name[-1])))
        )
        is_part = word == "of" and name and name[-1] not in _VAGUE
        if (
            is_label
            or is_part
            or (word not in _BETWEEN_NAMES and word not in ("it", "of") and word[-1].isalnum())
        ):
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
    for first, second in pairwise(mentions):
        if is_vague(first.name) or is_vague(second.name) or second.before & _NOT:
            continue
        if second.before & _HOLDING:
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
    says_where = not mentions or not any(mention.before & _OPENING for mention in mentions)
    candidates = [
        mention
        for mention in mentions
        if not kinds.is_key(mention.name)
        and not mention.before & _NOT
        and (mention.before & _OPENING or not mention.before & (_WITHIN if says_where else _WITHIN - {"on"}))
    ]
    if any(mention.before & _HOLDING and kinds.is_key(mention.name) for mention in mentions):
        return None
    for mention in candidates:
        if _is_lock(mention.name):
            return mention.name
    for mention in candidates:
        if mention.before & (_OPENING | {"for", "to"}) and (
            mention.name == "it" or not is_vague(mention.name)
        ):
            return last_lock if mention.name == "it" else mention.name
    return None


def _is_labelled(noun: str) -> bool:
    """Whether a letter after this noun would be part of the name: "key A"."""
    return noun == "room" or noun in kinds.LOCKS or kinds.is_key(noun)


def _is_lock(name: str) -> bool:
    return (head(name) in kinds.LOCKS or name.endswith(" one")) and not is_vague(name)


def is_vague(name: str) -> bool:
    words = name.split()
    is_plural = words[-1].endswith("s") and words[-1][:-1] in kinds.LOCKS | _VAGUE
    return is_plural or set(words) <= _VAGUE or words[0] in ("one", "other", "another")


def _is_general(words: set[str]) -> bool:
    """The sentence gives the rules of the game: "each key opens one chest"."""
    return bool(words & {"each", "every", "all", "any"})
