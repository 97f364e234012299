"""Reads the orders in a text: "unlock the chest with the key, then take the coin from it"."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from memory.relations import DIRECTIONS
from pythonian_agents.domains.household import cooking, wording
from pythonian_agents.domains.household.wording import Clause
from pythonian_agents.english import kinds
from pythonian_agents.english.noun_phrases import head
from pythonian_agents.english.text import word_set

_PLACES = r"in|into|inside|within|on|onto|upon|at|to|from|off(?= the | of )|out of(?= the )"
_PREPOSITION = re.compile(
    r"(?:^|(?<!\bthe)(?<!\bto) )(?:(?:that's|that is|which is|that|which) )?"
    r"(?:(?:lies|lying|located|hidden|kept|stored|locked|described|found|back|away|down) )*"
    rf"({_PLACES}|under|behind|with|using|for)(?: (?:in|inside|within|of|top of))*(?= |$)"
)
_FLOOR = re.compile(r"\b(?:on|from|off|onto|to) the (?:floor|ground)(?: (?:of|in))?\b")
_ARTICLE = re.compile(r"^(?:(?:me|us|yourself|back) )?(?:(?:the|an?|your|my|our|some|that|this) )?")
_QUANTIFIER = re.compile(r"^(?:(?:all|every|each|any)(?: of)?(?: the| your| my)?\b ?|(?:every|any)thing\b ?)")
_AFTERTHOUGHT = re.compile(
    r"(?: (?:that|which|you|so|because|if|when|before|until|as|while|without|somewhere)\b.*"
    r"| (?:up|down|away|back|again|first|next|too|now|please|here|there|one by one"
    r"|afterwards|carefully|quickly|well))+$"
)
_STATES = *cooking.CUTS.values(), *cooking.COOKINGS.values()
_DESCRIBED = re.compile(rf"^(?:(?:{'|'.join(_STATES)}|locked|closed|open|unlocked|raw) )+")
_HEADING = re.compile(
    rf"(?:back |a trip |to the |to |towards? the |through the )*({'|'.join(DIRECTIONS)})(?:wards?)?"
    r"(?: (?:(twice)|(\w+) (?:times|rooms?|steps?)))?"
)
_THROUGH = re.compile(rf"(?:a trip |to the )?through the ({'|'.join(DIRECTIONS[:4])}) .+")
_TOPIC = re.compile(
    r"(?:there(?:'s| is) )?(?:the|an?) ([\w' -]+?) (?:is|lies|waits|was|has|hidden|somewhere|in)\b"
)
_UNREACHABLE = re.compile(r"\b(?:under|underneath|beneath|behind|beside|near|next to|between|above) the ")
_QUALIFIED = re.compile(r" (?:or|unless|until|if(?! you)|twice|\w+ (?:times|moves|turns))\b")
_COUNTS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9}
_PRONOUNS = {"it", "them", "both"}
_NO_THING = word_set("ready stuff around through started going care as out rid what how")
_ABSTRACT = re.compile(
    r"\b(?:points?|score|way|adventure|fun|time|best|journey|quest|game|look|mystery)(?: possible)?$"
)
_KINDS = kinds.TEXTS | kinds.LOCKS | {"key", "room", "ingredient", "direction", "lock"}


@dataclass(frozen=True, slots=True)
class Order:
    verb: str
    thing: str
    """A name, or the direction to go in. With `every`, the noun that all share, or nothing."""
    into: tuple[str, str] | None = None
    """The preposition and the holder or room that the thing should end up in."""
    tool: str = ""
    whereabouts: tuple[tuple[str, str], ...] = ()
    """Each (thing, holder or room) that the order mentions in passing."""
    states: tuple[str, ...] = ()
    """From "a sliced carrot" or "the locked chest"."""
    every: bool = False
    forbidden: bool = False
    alongside: bool = False
    """It was listed with the order before, so either may be done first."""


@dataclass(frozen=True, slots=True)
class Instructions:
    orders: tuple[Order, ...]
    statements: tuple[str, ...]
    """The sentences that tell of things."""
    unread: tuple[str, ...]
    """What is asked for but is in no order: an unknown verb or preposition, a condition, a choice."""


@lru_cache(maxsize=256)
def read_instructions(text: str) -> Instructions:
    orders: list[Order] = []
    statements: list[str] = []
    unread: list[str] = []
    recent: list[str] = []
    for sentence in wording.sentences(text):
        clauses, others = wording.clauses(sentence)
        if not clauses or kinds.speaks_of_locks(sentence):
            statements.append(sentence)
        unread += filter(wording.asks_for_something, others)
        if not recent and (topic := _TOPIC.match(sentence)):
            recent = [topic[1]]
        for clause in clauses:
            if clause.recalls and orders and _family(orders[-1].verb) == _family(clause.verb):
                continue
            found = _orders(clause, recent, orders[-1] if orders else None)
            if _says_more(clause, found):
                unread.append(f"{clause.verb} {clause.rest}")
            orders += found
            recent = [order.thing for order in found if order.verb != "head"] or recent
    return Instructions(tuple(orders), tuple(statements), tuple(unread))


def _says_more(clause: Clause, found: list[Order]) -> bool:
    """Whether carrying out these orders would leave a part of the clause undone."""
    if clause.forbidden:
        return clause.verb == "go" or any(order.every for order in found)
    if found and found[0].verb == "head":
        return False
    if not found:
        return clause.verb not in ("read", "look")
    is_misplaced = clause.verb in ("put", "drop", "move") and _UNREACHABLE.search(clause.rest)
    return any(map(_has_the_wrong_tool, found)) or bool(is_misplaced or _QUALIFIED.search(clause.rest))


def _has_the_wrong_tool(order: Order) -> bool:
    state = (cooking.CUTS | cooking.COOKINGS).get(order.verb)
    return bool(state and order.tool) and head(order.tool) not in cooking.TOOLS[state or ""]


def _family(verb: str) -> str:
    return {"head": "go", "drop": "put"}.get(verb, verb)


def _orders(clause: Clause, recent: list[str], previous: Order | None) -> list[Order]:
    verb, rest = clause.verb, clause.rest
    if verb in ("go", "move", "take") and (headings := _headings(rest, verb)):
        return [] if clause.forbidden else headings
    head, phrases = _phrases(_FLOOR.sub("from" if verb == "take" else "in", rest))
    if verb == "go" or (not head and verb in ("move", "look", "find")):
        if not head and phrases:
            head, phrases = phrases[0][1], phrases[1:]
        verb = "go" if verb == "move" else verb
        if head == "room":  # "Go from room to room"
            return []
    if previous and verb == "put" and previous.verb in ("open", "unlock") and previous.thing in recent:
        phrases = [(word, previous.thing if name in ("", "it") else name) for word, name in phrases]
    if previous and verb in ("close", "lock") and head == "it" and previous.into:
        head = previous.into[1]
    phrases = [(word, recent[-1] if name in _PRONOUNS and recent else name) for word, name in phrases]
    things = recent if head in _PRONOUNS else re.split(r",? and |, ", head)
    found = filter(None, (_order(verb, thing, phrases) for thing in things))
    return [
        replace(order, forbidden=clause.forbidden, alongside=i > 0 or clause.listed)
        for i, order in enumerate(found)
    ]


def _headings(rest: str, verb: str) -> list[Order]:
    if verb == "take" and not rest.startswith("a trip"):
        return []
    if through := _THROUGH.fullmatch(rest):
        return [Order("head", through[1])]
    orders = []
    for part in re.split(r",? and |, ", _AFTERTHOUGHT.sub("", f" {rest}").strip() or rest):
        # "Go north into the hall" is a direction, and "go to the north tower" isn't.
        heading = _HEADING.fullmatch(part) or _HEADING.fullmatch(re.split(r" (?:in|on)?to | from ", part)[0])
        if not heading:
            break
        count = "two" if heading[2] else heading[3] or "one"
        orders += [Order("head", heading[1])] * (
            int(count[:2]) if count.isdecimal() else _COUNTS.get(count, 1)
        )
    return orders


def _phrases(rest: str) -> tuple[str, list[tuple[str, str]]]:
    """What a verb acts on, and each (preposition, name) after it."""
    head, *parts = _PREPOSITION.split(rest)
    pairs = zip(parts[::2], parts[1::2], strict=True)
    return _AFTERTHOUGHT.sub("", head.strip(" ,")), [(word, _name(words)[0]) for word, words in pairs]


def _name(words: str) -> tuple[str, tuple[str, ...]]:
    """A thing's name without its article, and the states that stood before it."""
    words = _ARTICLE.sub("", _AFTERTHOUGHT.sub("", words.strip(" ,")))
    name = _DESCRIBED.sub("", words)
    return name, tuple(words.removesuffix(name).split())


def _order(verb: str, words: str, phrases: list[tuple[str, str]]) -> Order | None:
    every = bool(_QUANTIFIER.match(words))
    thing, states = _name(_QUANTIFIER.sub("", words))
    is_advice = thing.endswith("s") and head(thing)[:-1] in _KINDS
    if not every and (
        is_advice or thing in ("", "that", "this") or words.split()[0] in _NO_THING or _ABSTRACT.search(thing)
    ):
        return None
    into, tool, whereabouts, subject = None, "", [], thing
    for word, name in phrases:
        if word == "for":
            break
        if word in ("with", "using") or (verb in ("cook", *cooking.COOKINGS) and cooking.cooks(name)):
            tool = subject = name
        elif not name:
            continue
        elif not into and _leads_to(verb, word):
            into, subject = (word, name), name
        else:
            whereabouts.append((subject, name))
            subject = name
    if verb in ("cook", "make") and head(thing) in cooking.DISHES:
        return Order("take", cooking.MEAL)
    if verb == "eat" and head(thing) in cooking.DISHES:
        thing = cooking.MEAL
    if into and into[1] in ("inventory", "possession", "hand", "hands"):
        verb, into = "take", None
    elif into:
        verb = "put"
    elif verb in ("put", "move") or (verb == "make" and not states):
        return Order("drop", thing, every=every) if verb == "put" else None
    return Order(verb, thing, into, tool, tuple(whereabouts), states, every)


def _leads_to(verb: str, preposition: str) -> bool:
    if verb in ("put", "move", "drop"):
        return preposition not in ("from", "off", "out of")
    return verb == "take" and preposition in ("to", "into")
