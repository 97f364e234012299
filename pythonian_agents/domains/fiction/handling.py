"""Whether a reply says that taking a thing, or parting with it, worked."""

from __future__ import annotations

import re
from typing import Literal

from pythonian_agents.domains.fiction.clauses import clauses_in
from pythonian_agents.domains.fiction.replies import (
    Verdict,
    blames_the_command,
    first_line,
    found_the_noun,
    judge,
    refusal_in,
    sounds_negative,
)
from pythonian_agents.domains.fiction.things import is_alive
from pythonian_agents.domains.fiction.transfers import GAINS, transfers
from pythonian_agents.english.commands import Command
from pythonian_agents.english.descriptions import narration, phrases_in
from pythonian_agents.english.likeness import stems
from pythonian_agents.english.noun_phrases import head
from pythonian_agents.english.text import sentences, word_set
from pythonian_agents.english.traits import traits

Outcome = Literal["done", "likely", "unopposed", "unclear", "refused"]
"""What is "unopposed" shows no sign either way, and what is "unclear" leans towards a refusal."""

TAKING = word_set("take remove wear don carry steal pick catch")
LEAVING = word_set("attach discard drop hang hide lay lean leave plant plug put screw throw tie toss hurl")
GIVING = word_set("deposit donate feed give hand mail offer pay post return sell trade")
PARTING = LEAVING | GIVING | word_set("burn drink eat install swallow")
"""Verbs after which the thing is likely to be gone, unless the game said no."""

_PLACING = word_set("set stick slide slip stuff tuck shove fit install mount stand rest load")
_ON_THE_PLAYER = word_set("pocket pockets me myself self")
_PLAINLY_TAKEN = re.compile(r"(?:^|[(\[]|[.!:)\]\n] *)(?:Taken|Removed)(?:[.,;!)\]]| \(| --?)|already have")
_DONE = r"^(?:ok|okay|done)\b|^(?!.*(?:lock|clos|fix|fail|refus|deni|reject|bolt|nail))\w{3,}ed[.!]$"
"""A participle on its own is the game's word for "Taken." or "Dropped."."""
_TAKEN = re.compile(
    rf"(?i){_DONE}|^taken\b|\b(?:got (?:it|them)|now (?:holding|wearing|carrying|have)"
    r"|(?:you|i) (?:\w+ly )?(?:take|took|pick up|put on))\b"
)
_PARTED = re.compile(rf"(?i){_DONE}|^(?:thrown|dropped|eaten|(?:you|i) (?:put|drop|eat))\b")
_PLAINLY_DONE = re.compile(r"\A(?:.+\n)+(?:Done|Dropped|Thrown)\.$", re.MULTILINE)
_FINDS = re.compile(r"\b(?:an?|some) ")
_DECLINES = re.compile(
    r"(?i)\b(?:refus\w+|declin\w+|reject\w*|ignor\w+|reluctant|resists?|prevents?|reconsider|hesitate"
    r"|futile|hands off|better|instead|unfortunately|alas|^sorry|you (?:might|should)|can only|no avail"
    r"|in vain|second thought|think again|shakes? \w+ heads?|stops you|(?:hang|hold) on ?to"
    r"|waste of|lack the|waves? (?:you|it) (?:away|off))\b"
)
"""The words of a refusal, whatever was asked."""
_FALLS_SHORT = re.compile(
    r"(?i)\b(?:but|however|leave|reach (?:for|out)|of \w+ ?reach|try|through|miss|enough"
    r"|out of the question)\b"
)
_STATIVE = re.compile(
    r"(?i)(?:it|that|they|those|there|he|she|you|the [\w' -]{1,30}?)(?:'s|'re|'d| is| are| seems?| looks?)\b"
    r"(?! now)"
)
"""A reply that says how things are, and tells of no event, gives a reason for refusing."""
_COMPLETED = re.compile(r"\b(?:fit|delighted|pleased|grateful|swallowed|accepted|overjoyed|thrilled|happy)\b")
_THANKS = re.compile(
    r"(?i)(?<!no )(?<!no, )\bthank|\b(?:delicious|tasty|yum|not bad|hits? the spot|all gone)"
)
_SAYS_NO = re.compile(r"""(?i)["'](?:no|not|don't|i (?:don't want|don't need|have no)|keep)\b""")
_IS_PLACED = re.compile(r"(?i)(?:it|the .+)(?:'s| is)(?: \w+)? [io]n the (?P<holder>.+)\.")
_ANOTHER_ACTS = re.compile(r"""["']|S?[Hh]e\b|.*\b(?:says?|\w+s (?:you|it))\b""")
_OF_A_LOCK = ("wrong key", "locked", "closed", "already so")
_WAYS_TO_GO = {"entrance", "climbable", "vehicle", "seat"}
_SHORTEST_EVENT = 4


def in_plain_words(action: Command, text: str) -> Command:
    """The command with "drop", "put" or "give", where it is one of those in other words."""
    if action.verb not in PARTING and first_line(text) == "Dropped.":
        return Command("drop", action.direct)
    if action.verb in ("feed", "pay", "bribe") and action.preposition == "with":
        return Command("give", action.indirect, "to", action.direct)
    is_placing = action.verb in _PLACING and action.preposition in ("in", "into", "on", "onto", "under")
    return action._replace(verb="put") if is_placing else action


def taking(action: Command, text: str) -> Outcome:
    """How far a reply shows that the direct object came into the player's hands."""
    reply, is_asked = first_line(text), action.verb in TAKING
    if plain := _PLAINLY_TAKEN.search(text.partition("\n\n")[0]):
        # After a find, the word is about what was found.
        return "done" if is_asked or not _FINDS.search(text[: plain.start()]) else "refused"
    if not is_asked or not judge(text).understood:
        return "refused"
    if (ends_in_hand := _ends_in_hand(action, text)) is not None:
        return "done" if ends_in_hand else "refused"
    if judge(text) is not Verdict.ANSWERED:
        return "refused"
    if _TAKEN.search(sentences(reply)[0]) and not sounds_negative(text):
        return "done"
    is_plain = action.verb not in ("pick", "catch") and action.preposition != "with"
    if not is_plain or not found_the_noun(action, text) or _DECLINES.search(reply):
        return "refused"
    opening = sentences(reply)[0]
    is_thwarted = _FALLS_SHORT.search(opening) or _is_anothers(opening)
    if is_thwarted or sounds_negative(text) or _STATIVE.match(reply):
        return "unclear"
    # "Take the stairs" is told in the same way.
    if _tells_of_handling(action, reply) and _WAYS_TO_GO.isdisjoint(traits(action.direct)):
        return "likely"
    return "unopposed" if len(opening.split()) >= _SHORTEST_EVENT else "unclear"


def taking_first(action: Command, text: str) -> Outcome:
    """The same after "(first taking the hat)". If that fails, the parser never comes to the verb itself."""
    reply = first_line(text).lower()
    is_of_the_verb = action.verb != "remove" and re.search(
        rf"\b(?:{re.escape(action.verb[:4])}|inedible)", reply
    )
    if is_of_the_verb or refusal_in(text) in _OF_A_LOCK or judge(text) is Verdict.DULL:
        return "done"
    if judge(text).failed or sounds_negative(text) or _DECLINES.search(reply):
        return "unclear"
    return "unclear" if _STATIVE.match(reply) and action.verb != "read" else "likely"


def parting(action: Command, text: str) -> Outcome:
    """How far a reply shows that the direct object has left the player's hands."""
    reply, verdict = first_line(text), judge(text)
    is_on_the_player = action.verb == "put" and action.indirect in _ON_THE_PLAYER
    if not verdict.understood or is_on_the_player or re.search(r"\b(?:now wearing|put on)\b", reply):
        return "refused"
    if (ends_in_hand := _ends_in_hand(action, text)) is not None:
        return "refused" if ends_in_hand else "done"
    if (_PARTED.search(reply) and not sounds_negative(_main_clause(reply))) or _PLAINLY_DONE.search(text):
        return "done"
    if _SAYS_NO.match(reply):
        return "unclear"
    if _THANKS.search(reply) and action.verb not in LEAVING:
        return "likely"
    if verdict is not Verdict.ANSWERED:
        return "refused"
    return _parting_in_the_authors_words(action, text)


def _parting_in_the_authors_words(action: Command, text: str) -> Outcome:
    reply = first_line(text)
    opening, *rest = narration(reply) or [""]
    placed = _IS_PLACED.match(opening)
    if placed and action.indirect and head(action.indirect) in placed["holder"]:
        return "done"
    if sounds_negative(_main_clause(opening)) or _DECLINES.search(opening):
        return "unclear"
    is_told = len(text.split()) >= _SHORTEST_EVENT or head(action.direct) in text.lower()
    is_brief_event = action.verb in ("put", "throw") and bool(re.match(r"You \w+\.|\w+[.!]$", reply))
    is_event = (is_told and not blames_the_command(text)) or is_brief_event
    is_a_reason = _STATIVE.match(opening) and not (rest or _COMPLETED.search(opening))
    return "likely" if is_event and not is_a_reason and action.verb != "burn" else "unclear"


def _ends_in_hand(action: Command, text: str) -> bool | None:
    """Where the reply's own account leaves the direct object. None if it gives none."""
    noun = stems(head(action.direct))
    told = transfers(first_line(text), action.direct)
    changes = [each.change for each in told if each.antecedents or noun <= stems(each.words)]
    return changes[-1] in GAINS if changes else None


def _is_anothers(sentence: str) -> bool:
    """Whether somebody else speaks or steps in."""
    subjects = [phrase.words for phrase in phrases_in(sentence)[:1] if phrase.role == "subject"]
    return bool(_ANOTHER_ACTS.match(sentence)) or any(map(is_alive, subjects))


def _tells_of_handling(action: Command, reply: str) -> bool:
    """Whether the player does something to the thing, or the thing gives way."""
    noun = re.escape(head(action.direct))
    for clause in clauses_in(reply):
        acts_on_it = clause.is_players and re.search(rf"\b(?:it|them|him|her|{noun})\b", clause.text)
        gives_way = re.search(
            rf"(?i)\b(?:it|{noun}) \w+s (?:\w+ly )?(?:off|free|loose|out|up|away (?:from|in))\b", clause.text
        )
        if clause.is_fact and (acts_on_it or gives_way):
            return True
    return False


def _main_clause(reply: str) -> str:
    """A "not" further on, as in "Dropped, not that it matters", refuses nothing, unless "but" leads to it."""
    return reply if ", but " in reply else re.split(r"[,;(]| (?:so|and) ", reply, maxsplit=1)[0]
