"""What an action brought into the player's hands, or took out of them."""

from __future__ import annotations

import re

from memory.relations import AT, CARRIES, IN, IS, ON, PLAYER
from pythonian_agents.domains.fiction.replies import (
    Verdict,
    first_line,
    found_the_noun,
    judge,
    refusal_in,
    sounds_negative,
)
from pythonian_agents.domains.fiction.things import LISTED, PORTABLE, Things
from pythonian_agents.english.commands import Command
from pythonian_agents.english.descriptions import narration, noun_phrases
from pythonian_agents.english.noun_phrases import head, listed
from pythonian_agents.english.states import WORN
from pythonian_agents.english.text import sentences, word_set
from pythonian_agents.world.belief_writer import BeliefWriter
from pythonian_agents.world.marks import FIXED, SEARCHED
from pythonian_agents.world.names import within

SEVERAL = re.compile(r"^(?:all|everything|both)\b|,| and ")
_ALL = re.compile(r"(?:all|everything)(?: (?:but|except(?: for)?) (?P<kept>.+))?$")
_ONE_OF_MANY = re.compile(r"(?m)^([^:\n]{1,60}):(?: +|$)(.*(?:(?<=[)\]])\n.+|\nTaken\.)?)$")
_CHOSEN = re.compile(
    r"\s*[(\[](?!(?:\w+ing|first|with|to|from|in|on|Taken|Your?)\b)(?:the )?([^\]).!?]+?)(?: down)?[)\]]\n"
)
_PLAINLY_TAKEN = re.compile(r"(?<![a-z] )\b(?:Taken|Removed)\b[.,!)]|already have")
_DONE = r"^(?:ok|okay|done)\b|^(?!.*(?:lock|clos|fix|fail|refus|deni|reject|bolt|nail))\w{3,}ed[.!]$"
"""A participle on its own is the game's word for "Taken." or "Dropped."."""
_TAKEN = re.compile(
    rf"(?i){_DONE}|\b(?:taken|got (?:it|them)|now (?:holding|wearing|carrying|have)|(?:you|i) (?:\w+ly )?"
    r"(?:take|took|pick|grab|get|pocket|scoop|gather|lift|hoist|remove|extract|snatch|pluck|catch|put on))\b"
)
_PARTED = re.compile(rf"(?i){_DONE}|^(?:thrown|dropped|eaten|(?:you|i) (?:put|drop|eat))\b")
_DEMURS = re.compile(
    r"""(?i)^["']|\b(?:says?|but|however|instead|unfortunately|alas|refus\w+|better|leave|reach|try)\b"""
    r"|^(?:it|that|they|those|there|he|she|the [\w -]{1,30})(?:'s|'re| is| are| seems?| looks?)\b(?! now)"
)
"""How an author's own refusal begins: with speech, with an obstacle, or with how things are."""
_IMPLICIT_TAKE = re.compile(
    r"(?i)[(\[](?:first )?taking (?![^)\]]*\boff\b)(?:the |your )?([^)\]]+?)(?: from .+?| first)?\.?[)\]]"
)
_RECALLED, _SHORTEST_EVENT = 50, 4
_OF_A_LOCK = ("wrong key", "locked", "closed", "already so")
_STOWED = re.compile(r"\(putting (?:the |your )?([^)]+?) into (?:the |your )?([^)]+?) to make room\)")
_TAKING = word_set("take remove wear")
_LEAVING = word_set("attach discard drop hang hide lay lean leave plant plug put screw throw tie toss")
PARTING = _LEAVING | word_set(
    "burn deposit donate drink eat feed give hand mail offer pay post return sell swallow trade"
)
"""Verbs after which the thing is likely to be gone, unless the game said no."""


class Hands:
    def __init__(self, writer: BeliefWriter, things: Things) -> None:
        self._writer, self._things, self._memory = writer, things, writer.memory

    def read_many(self, action: Command, text: str, *, guesses: bool) -> bool | None:
        """Read a report on each of several things, and tell whether all were refused. None if it is none."""
        whole = _ALL.match(action.direct)
        reports = _reports(action, text) or (whole and self._summed_up(action, whole["kept"], text))
        if not reports:
            return None
        seen: list[str] = []
        for words, reply in reports:
            for item in listed(words.strip("()"), single=True):
                seen.append(self._things.listed_as(item.words, seen, is_carried=action.verb != "take"))
                self.read_one(seen[-1], action._replace(direct=head(item.words)), reply, guesses=guesses)
        for thing in self._droppable(whole["kept"]) if whole and action.verb == "drop" else ():
            if thing not in seen:
                self._writer.see_missing(thing)
        return all(judge(reply).failed or sounds_negative(reply) for _, reply in reports)

    def read_asides(self, text: str) -> None:
        """What the parser did of its own accord."""
        for words in _IMPLICIT_TAKE.findall(text):
            # The refusal that follows may be of the taking.
            if (judge(text).failed or sounds_negative(text)) and refusal_in(text) not in _OF_A_LOCK:
                self.doubt()
            else:
                thing = self._things.meant_by(words) or self._things.listed_as(words, (), is_carried=False)
                self._things.move(thing, CARRIES, PLAYER)
        for words, holder in _STOWED.findall(text):
            if (stowed := self._things.meant_by(words)) and (sack := self._things.meant_by(holder)):
                self._things.move(stowed, IN, sack)

    def object_of(self, action: Command, text: str) -> str | None:
        """The thing that the parser took the command's noun for."""
        near, carried = self._things.near, within(self._memory, PLAYER)
        likeliest = carried if action.verb in PARTING else [t for t in near if t not in self._writer.carried]
        is_handled = action.verb == "take" or action.verb in PARTING
        chosen = _CHOSEN.match(text)
        gift = head(action.direct) if action.verb in ("give", "feed") and not action.indirect else ""
        for words in filter(None, (chosen and chosen[1], action.direct, gift)):
            for among in (likeliest, near) if is_handled else (near,):
                if thing := self._things.meant_by(words, among) or self._things.like(words, among):
                    return thing
        return self._things.same_kind(action.direct, likeliest) if is_handled and action.direct else None

    def read_one(self, thing: str | None, action: Command, text: str, *, guesses: bool) -> None:
        """`guesses` if no inventory will follow, so that an action is taken as done unless it is refused."""
        if not action.direct or SEVERAL.search(action.direct):
            self._read_refusal(None, action, text)
        elif _was_taken(action, text) or (guesses and self._seems_taken(thing, action, text)):
            if (
                thing := thing
                or (guesses and "already" not in text and self._introduce(action, text))
                or None
            ):
                self._things.move(thing, CARRIES, PLAYER)
        elif action.verb in PARTING and judge(text) is Verdict.ANSWERED:
            self._read_parting(thing, action, text, guesses=guesses)
        else:
            self._read_refusal(thing, action, text)

    def doubt(self) -> None:
        """What the player carries is no longer known in full."""
        self._writer.unmark(PLAYER, SEARCHED)

    def _read_refusal(self, thing: str | None, action: Command, text: str) -> None:
        if judge(text) is Verdict.OVERLOADED:
            self._writer.see_hands_full(counted="too many" in first_line(text))
        elif thing and action.verb == "take":
            if found_the_noun(action, text) and not re.search("first|closed", first_line(text)):
                self._writer.mark(thing, FIXED)
        elif thing in self._writer.carried and refusal_in(text) == "not held" and action.verb == "drop":
            self._writer.see_missing(thing)

    def _seems_taken(self, thing: str | None, action: Command, text: str) -> bool:
        if action.verb not in ("take", "wear") or not _goes_unopposed(action, text):
            return False
        self.doubt()
        reply, recent = first_line(text), self._memory.episodes.since(-_RECALLED)
        # An author words each thing's taking anew, and uses one refusal for many.
        if _DEMURS.search(sentences(reply)[0]) or any(each.text.startswith(reply) for each in recent):
            return False
        is_act = re.match(rf"(?:You|I) .*\b(?:it|them|him|her|{re.escape(head(action.direct))})\b", reply)
        is_event = action.verb == "take" and len(sentences(reply)[0].split()) >= _SHORTEST_EVENT
        return bool(is_act) or (is_event and self._things.is_portable(thing, action.direct))

    def _read_parting(self, thing: str | None, action: Command, text: str, *, guesses: bool) -> None:
        if _PARTED.search(first_line(text)) and not sounds_negative(text):
            self._part_with(thing or self._introduce(action, text), action)
        elif guesses and _goes_unopposed(action, text):
            self.doubt()
            is_told = len(text.split()) >= _SHORTEST_EVENT or head(action.direct) in text.lower()
            if is_told and thing in within(self._memory, PLAYER):
                self._part_with(thing, action)

    def _part_with(self, thing: str, action: Command) -> None:
        holder, relation = self._things.meant_by(action.indirect), action.preposition[:2]
        if action.verb in _LEAVING:
            place = (relation, holder) if holder and relation in (IN, ON) else (AT, self._writer.here)
            self._things.move(thing, *place)
        elif action.verb == "eat":
            self._writer.use_up(thing)
        else:
            self._writer.see_missing(thing)

    def _introduce(self, action: Command, text: str) -> str:
        """The parser has found a thing that was not known to be here."""
        chosen, noun = _CHOSEN.match(text), head(action.direct)
        told = (words for words in noun_phrases(first_line(text)) if head(words) == noun)
        return self._things.see(chosen[1] if chosen else next(told, action.direct), AT, self._writer.here)

    def _summed_up(self, action: Command, kept: str | None, text: str) -> list[tuple[str, str]]:
        """The reports that a game leaves out when it answers "drop all" in one line."""
        notes, things = self._memory.notes, []
        if action.verb == "drop" and re.search(r"\b[Dd]ropped\b", first_line(text)):
            return [(self._memory.words(thing), "Dropped.") for thing in self._droppable(kept)]
        if action.verb == "take" and not (kept or action.indirect) and _was_taken(action, text):
            self.doubt()
            lying = self._memory.beliefs.subjects(AT, self._writer.here)
            things = [t for t in lying if notes.holds(t, IS, LISTED) and not self._writer.is_marked(t, FIXED)]
        taken = [thing for thing in things if len(things) == 1 or notes.holds(thing, IS, PORTABLE)]
        return [(self._memory.words(thing), "Taken.") for thing in taken]

    def _droppable(self, kept: str | None) -> list[str]:
        carried = self._writer.carried
        spared = [self._things.meant_by(item.words, carried) for item in listed(kept or "")]
        return [t for t in carried if t not in spared and not self._memory.beliefs.holds(t, IS, WORN)]


def _reports(action: Command, text: str) -> list[tuple[str, str]]:
    """Each thing's name, and the reply about it."""
    if action.verb not in _TAKING | PARTING:
        return []
    if not SEVERAL.search(action.direct):
        return _ONE_OF_MANY.findall(text.partition("\n\n")[0]) if action.direct.endswith("s") else []
    only = _CHOSEN.match(text)
    return _ONE_OF_MANY.findall(text) or ([(only[1], first_line(text))] if only else [])


def _was_taken(action: Command, text: str) -> bool:
    is_asked = action.verb in _TAKING and not (judge(text).failed or sounds_negative(text))
    return bool(
        _PLAINLY_TAKEN.search(text.partition("\n\n")[0]) or (is_asked and _TAKEN.search(first_line(text)))
    )


def _goes_unopposed(action: Command, text: str) -> bool:
    """Whether a reply in the author's own words shows no sign of a refusal. What people say is none."""
    told = " ".join(narration(first_line(text)))
    return judge(text) is Verdict.ANSWERED and found_the_noun(action, text) and not sounds_negative(told)
