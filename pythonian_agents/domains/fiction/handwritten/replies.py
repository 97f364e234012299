"""Whether a small program refused a command. It has one short reply for each thing that it won't do."""

from __future__ import annotations

import re
from collections.abc import Container

from pythonian_agents.domains.fiction.handwritten.fields import Part
from pythonian_agents.domains.fiction.handwritten.layout import with_articles
from pythonian_agents.domains.fiction.handwritten.prose import with_states_apart
from pythonian_agents.domains.fiction.inventory import inventory_in
from pythonian_agents.domains.fiction.replies import first_line, judge, refusal_in, sounds_negative
from pythonian_agents.domains.fiction.scenes import scene_in, ways_mentioned
from pythonian_agents.domains.fiction.things import is_handy
from pythonian_agents.english.commands import Command
from pythonian_agents.english.descriptions import narration, phrases_in
from pythonian_agents.english.noun_phrases import head
from pythonian_agents.english.text import sentences
from pythonian_agents.world.outcomes import Refusal

_FAILURE = re.compile(
    r"(?i)\b(?:fail\w*|bad_\w+|unknown\w*|invalid|err(?:or)?|unsure|unable|cannot|cant|dont|wont|nope|denied|sorry"
    r"|impossible|nowhere|nobody|wrong|block(?:ed|s)|need|have to|must|please)\b"
)
_NOT_PARSED = re.compile(
    r"(?i)\bpars\w+|\bcommands?\b|_(?:cmd|action)\b|\bhuh\b|\bvalid action|\bwords\b|\byou mean\b"
    r"|don't (?:know how|follow)|didn't (?:get|catch)"
)
_SHUT = re.compile(
    r"(?i)\b(?P<lock>(?<!not )locked|needs? (?:an?|the) (?:\w+ )?key|no key)\b|\bis (?:closed|shut)\b"
)
_FULL = re.compile(r"(?i)\b(?:is|are) (?:already )?full\b|\btoo (?:much|many)\b|\bone (?:\w+ )?at a time\b")
_HOLDING = re.compile(
    r"\b(?:contains|holds|have|has|had|got|carrying|bear|own|find)"
    r" ((?:an?|some|the) [^.!]+?)(?: (?:with|on) (?:me|you))?[.!]"
)
_SUCCESS = re.compile(r"(?i)\b(?:o\.?k|okay|done|success\w*|succeeded|taken|got|dropped|picked up)\b")
_GAINED = re.compile(
    r"(?i)\b(?:now|yours|your|mine|my|inventory|added|picked|collected|acquired|free|loose)\b"
)
_FOUND = re.compile(
    r"\b(?:finds?|found|see|reveal\w*|discover\w*|showing|[Ii]nside,? (?:it )?(?:is|are|lies)|contains|holds"
    r"|has|[Tt]here(?:'?s| is| are| lies)):? ((?:an?|some|your) [^.!]+?)"
    r"(?: (?:inside|here|in (?:it|there|the))\b[^.!]*)?(?:[.!]|$)"
)
_FOUND_IN_A_FIELD = re.compile(
    r"(?i)\b(?:contains|contents|inside(?: the [\w ]+)?|found|revealed|detected): ([^.!\n]+)"
)
_UNLOCKS = re.compile(r"\b[Tt]he ([\w' -]{1,40}?) (?:is (?:now )?unlocked|unlocks)\b")
_WALKED = re.compile(r"(?i)(?:you )?(?:go|went|walk|mov|head|wander|travel|climb|step|enter|make your way)")
_DARK = re.compile(r"(?i)\bpitch[ -](?:dark|black)|\btoo dark to see|\bcan(?:no|')t see (?:a |any)thing")
_HELD_BACK = re.compile(
    r"(?i)(?:\bto|n't|\bnot) (?:go|enter|continue)\b|\b(?:dare|there)\b|\b(?:turn|back)s? (?:back|out)"
)
_PERIL = re.compile(r"(?i)\b(?:death|deadly|die|fatal|lethal|kill\w*|bottomless|abyss|lava|sheer drop)\b")
_OPENS = re.compile(r"\b[Tt]he ([\w' -]{1,40}?) (?:(?!is )[a-z]+s open|opens(?! (?:the|an?) ))\b")
_LOOKING = ("look", "examine", "read", "inventory", "search", "talk to", "talk")
_STOCK = {"take": "Taken.", "drop": "Dropped.", "put": "Done."}


def refusal_of(reply: str) -> Refusal | None:
    line = first_line(reply)
    is_negative = line == "?" or _FAILURE.search(line) or sounds_negative(reply)
    if (is_negative or judge(reply).failed) and (shut := _SHUT.search(line)):
        return "locked" if shut["lock"] else "closed"
    if _DARK.search(line):
        return "too dark"
    if line == "?" or (is_negative and _NOT_PARSED.search(line)):
        return "not understood"
    return refusal_in(reply) or ("impossible" if is_negative else None)


def refusal_to(action: Command, reply: str, stock_replies: Container[str]) -> Refusal | None:
    """`stock_replies` are those that have refused a command, or answered another verb."""
    refusal = refusal_of(reply)
    if action.verb == "inventory" and inventory_in(as_in_a_story(action, reply)) is not None:
        return None
    if action.verb in _STOCK and refusal is None:
        return _why_not_moved(action, reply)
    if agrees(action, reply) and refusal is None:
        return None
    if first_line(reply) in stock_replies and not scene_in(reply):
        return refusal or "impossible"
    # A description may well hold a "not".
    return None if action.verb in _LOOKING and refusal == "impossible" and not refusal_in(reply) else refusal


def _why_not_moved(action: Command, reply: str) -> Refusal | None:
    """A thing has changed hands only if the reply says so."""
    if _FULL.search(reply):
        return "hands full"
    if _SHUT.search(first_line(reply)):
        return "closed"
    if action.verb == "take" and _tells_only_of_the_thing(action, first_line(reply)):
        return "impossible"
    return None if agrees(action, reply) or action.direct == "all" else "impossible"


def _tells_only_of_the_thing(action: Command, line: str) -> bool:
    """As "The chest is bolted down" does, but not "The key is yours"."""
    is_the_subject = re.match(
        rf"(?i)\W*(?:the )?(?:{re.escape(action.direct)}|\w* ?{re.escape(head(action.direct))}) \w+s\b", line
    )
    return bool(is_the_subject) and not (_SUCCESS.search(line) or _GAINED.search(line))


def agrees(action: Command, reply: str) -> bool:
    line = first_line(reply)
    return bool(_SUCCESS.search(line) or (action.direct and head(action.direct) in line.lower()))


def as_in_a_story(action: Command, reply: str) -> str:
    """A reply that is no refusal. Empty if it leaves open where a thing went."""
    opened = [action.direct] if action.verb == "open" else said_to_open(reply)
    if opened and (found := _FOUND.search(reply)):
        return f"You open the {opened[0]}, revealing {with_states_apart(found[1])}."
    if opened and (things := _things_brought_in(reply)):
        return f"You open the {opened[0]}, revealing {with_articles(things)}."
    if action.verb == "inventory" and (held := _HOLDING.search(reply)):
        return f"You are carrying {held[1]}."
    if action.verb not in _STOCK or action.direct == "all":
        return reply
    is_in_place = action.verb != "put" or agrees(Command(direct=action.indirect), reply)
    return _STOCK[action.verb] + "\n" + reply.strip().partition("\n")[2] if is_in_place and reply else ""


def _things_brought_in(reply: str) -> list[str]:
    if field := _FOUND_IN_A_FIELD.search(reply):
        return Part("things", field[1]).entries
    phrases = (phrase for sentence in narration(reply) for phrase in phrases_in(sentence))
    return [each.words for each in phrases if each.is_new and each.is_real and is_handy(each.words)]


def as_done(action: Command, reply: str) -> Command:
    """A small program may take "in" for "on", and say which it did."""
    said = re.search(r"\b(in|on)(?:to)? the\b", reply) if action.verb == "put" else None
    return action._replace(preposition=said[1]) if said else action


def deadly_ways(text: str) -> list[str]:
    warnings = (each for line in text.splitlines() for each in sentences(line) if _PERIL.search(each))
    return [way for each in warnings for way in ways_mentioned(each)]


def tells_of_a_walk(reply: str) -> bool:
    return bool(_WALKED.match(first_line(reply)))


def tells_of_entering_darkness(reply: str) -> bool:
    return bool(_DARK.search(reply)) and not _HELD_BACK.search(reply)


def said_to_unlock(reply: str) -> list[str]:
    return _UNLOCKS.findall(reply)


def said_to_open(reply: str) -> list[str]:
    """The safe, in "The safe swings open"."""
    return _OPENS.findall(reply)
