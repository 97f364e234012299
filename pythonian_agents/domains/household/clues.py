"""Reads what a text tells of things: which key fits which lock, and what lies where."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, pairwise
from typing import NamedTuple

from memory.index import Triplet
from memory.relations import AT, IN, IS, LOCKED, ON, OPEN, UNLOCKS
from pythonian_agents.domains.household.lexicon import LEXICON
from pythonian_agents.domains.household.operators import UNLOCKED
from pythonian_agents.english import kinds
from pythonian_agents.english.noun_phrases import head
from pythonian_agents.english.tasks.form import PLACED, UNLOCKED_BY, Fact, Term, Things, leaves, terms_of
from pythonian_agents.english.tasks.meaning import stated_meaning
from pythonian_agents.english.tasks.words import Lexicon
from pythonian_agents.english.text import typed_sentences, word_set

LOCKS = "locks"
"""(key, locks, lock): it fits, but nothing says that the lock is locked now."""

_PLACES = IN, ON, AT, PLACED
_OPENING = word_set(
    "unlock unlocks unlocked open opens opened fit fits match matches turn turns works belongs use try"
)
_HOLDING = word_set("hold holds contain contains hides guards keeps conceals")
_NEEDING = word_set("need needs needed require requires required takes only locked")
_WITHIN = word_set("in inside within on at under from")
_DENIAL = re.compile(
    r"\b(?:not|never|no|none|nothing|nowhere|neither|nor|cannot|fails?|useless|wrong)\b|n't\b"
)
_EXCEPTION = re.compile(r"\b(?:without|unless|until|except|but(?= the| an?\b| for)|other than)\b")
_CONTRAST = re.compile(
    r"(?:(?:,|,? and|,? but) (?:not|never)(?= (?:the|an?|in|on|for)\b)| rather than| instead of)[^,;]*"
)
_DOUBT = re.compile(r"\b(?:a lie|false|untrue|doubt|whether|(?<!is )used to|once (?:opened|held|unlocked))\b")
_BETWEEN_NAMES = (_OPENING | _HOLDING | _NEEDING | _WITHIN) | word_set(
    """the a an this that these those your my our its his her their to for with by into onto near behind
    beside and or but then so if when where which who what is are was were be been being has have had will
    would can could should may might must do does did no you i we they he she there here it's you'll
    you've i've that's found find finds look lies lie lying waits wait awaits rests sits stands hidden kept
    stored located left placed put goes go get take carry bring made meant cut yields gives somewhere just
    also next now very safely away up out says said reads read written want wants like about all each every
    any some not never doesn't don't won't isn't can't cannot without unless until except nothing"""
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
def read_clues(text: str, key_beside: str | None = None, lexicon: Lexicon = LEXICON) -> Sequence[Triplet]:
    """What the text claims. `key_beside` is the key that it was found with."""
    meaning, sentences = stated_meaning(text, lexicon), typed_sentences(text)
    orders = (leaf for leaf in leaves(meaning.form) if isinstance(leaf, Fact) and not leaf.negated)
    statements = [each for each in sentences if each in meaning.remarks or kinds.speaks_of_locks(each)]
    clues = [
        *(clue for order in orders for clue in _implied(order, key_beside)),
        *_stated(statements, key_beside),
    ]
    if key_beside and not any(clue.relation == UNLOCKS for clue in clues):
        clues += _by_the_only_lock(sentences, key_beside)
    return list(dict.fromkeys(clues))


def _by_the_only_lock(sentences: list[str], key: str) -> list[Triplet]:
    """However it is worded, a note that comes with a key and names one lock means them for each other."""
    mentions = [
        mention for sentence in sentences for part in _asserted(sentence) for mention in _mentions(part)
    ]
    locks = {name for name, before in mentions if _is_lock(name) and "from" not in before}
    return [Triplet(key, UNLOCKS, lock) for lock in locks] if len(locks) == 1 else []


def _asserted(sentence: str) -> Iterator[str]:
    """Its clauses, without any that a word may deny. Picking out names can't tell how far that reaches."""
    if sentence.endswith("?") or _DOUBT.search(sentence):
        return
    for part in re.split(r"[;:]|,? (?:and|but|while) (?=.*\bkey)", _CONTRAST.sub("", sentence.rstrip(".!"))):
        # "It won't open without the key" denies twice.
        if bool(_DENIAL.search(part)) == bool(_EXCEPTION.search(part)):
            yield part


def _stated(statements: list[str], key: str | None) -> Iterator[Triplet]:
    lock = None
    for part in (part for sentence in statements for part in _asserted(sentence)):
        mentions, words = list(_mentions(part)), set(part.split())
        yield from _whereabouts(mentions)
        keys = [name for name, _ in mentions if kinds.is_key(name)]
        key = next((name for name in keys if not set(name.split()) <= _VAGUE | {"key"}), key)
        fitted = _fitted_lock(mentions, lock)
        if key and fitted and (keys or words & _OPENING):
            yield from _fitting(key, fitted, words)
        lock = next((name for name, _ in reversed(mentions) if _is_lock(name)), fitted or lock)


def _fitting(key: str, lock: str, words: set[str]) -> Iterator[Triplet]:
    if words.isdisjoint(("each", "every", "all", "any")):  # Those give the rules: "each key opens one chest".
        yield Triplet(key, UNLOCKS, lock)
        if words & _NEEDING:
            yield Triplet(lock, IS, LOCKED)


def _implied(order: Fact, key_beside: str | None) -> Iterator[Triplet]:
    for term in terms_of(order):
        yield from _places_of(term)
    tests = order.subject.tests if isinstance(order.subject, Things) else ()
    if any(test.relation == UNLOCKED_BY for test in tests):  # "Its chest" doesn't say which chest that is.
        return
    thing, tool = _name(order.subject), _name(order.tool)
    if thing and order.relation == IS and order.object in (UNLOCKED, OPEN, LOCKED):
        yield from _by_a_tool(thing, tool, key_beside, is_locking=order.object == LOCKED)
    elif key_beside and order.relation in _PLACES and kinds.is_key(thing) and (lock := _name(order.object)):
        yield Triplet(key_beside if thing == "key" else thing, UNLOCKS, lock)


def _by_a_tool(lock: str, tool: str, key_beside: str | None, *, is_locking: bool) -> Iterator[Triplet]:
    if key := key_beside if tool in ("key", "") and key_beside else tool:
        yield Triplet(key, LOCKS if is_locking else UNLOCKS, lock)
    if tool and not is_locking:
        yield Triplet(lock, IS, LOCKED)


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
        if _is_in_a_name(word, name[-1] if name else "", following):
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
        if is_vague(first.name) or is_vague(second.name):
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
    if any(mention.before & _HOLDING and kinds.is_key(mention.name) for mention in mentions):
        return None
    placing = _WITHIN - {"on"} if any(mention.before & _OPENING for mention in mentions) else _WITHIN
    others = [each for each in mentions if not (kinds.is_key(each.name) or "its" in each.before)]
    candidates = [each for each in others if each.before & _OPENING or not each.before & placing]
    name = next(chain((name for name, _ in candidates if _is_lock(name)), _opened(candidates)), None)
    return last_lock if name == "it" else name


def _opened(mentions: list[_Mention]) -> Iterator[str]:
    return (
        name
        for name, before in mentions
        if before & (_OPENING | {"for", "to"}) and (name == "it" or not is_vague(name))
    )


def _is_in_a_name(word: str, before: str, following: str) -> bool:
    if word in ("a", "i"):
        ends_a_name = following in _BETWEEN_NAMES or not following.isalnum()
        return before == "type" or (ends_a_name and _is_labelled(before))
    if word == "of":
        return bool(before) and before not in _VAGUE
    return word not in _BETWEEN_NAMES and word != "it" and word[-1].isalnum()


def _is_labelled(noun: str) -> bool:
    """Whether a letter after this noun would be part of the name: "key A"."""
    return noun == "room" or noun in kinds.LOCKS or kinds.is_key(noun)


def _is_lock(name: str) -> bool:
    return (head(name) in kinds.LOCKS or name.endswith(" one")) and not is_vague(name)


def is_vague(name: str) -> bool:
    words = name.split()
    is_plural = words[-1].endswith("s") and words[-1][:-1] in kinds.LOCKS | _VAGUE
    return is_plural or set(words) <= _VAGUE or words[0] in ("one", "other", "another")
