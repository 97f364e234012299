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
from pythonian_agents.english.descriptions import narration, phrases_in
from pythonian_agents.english.noun_phrases import Item, head, listed
from pythonian_agents.english.states import WORN
from pythonian_agents.english.text import sentences, word_set
from pythonian_agents.world.belief_writer import BeliefWriter
from pythonian_agents.world.marks import FIXED, SEARCHED
from pythonian_agents.world.names import in_view, within

_ALL = re.compile(r"(?:all|everything)(?: (?:but|except(?: for)?) (?P<kept>.+))?$")
SEVERAL = re.compile(r"^(?:all|everything|both)\b|,| and ")
_ONE_OF_MANY = re.compile(
    r"^([^:\n]{1,60}):(?: +|$)(.*(?:(?:(?<=\))|(?<=\]))\n.+|\nTaken\.)?)$", re.MULTILINE
)
_CHOSEN = re.compile(
    r"\s*[(\[](?!(?:\w+ing|first|with|to|from|in|on|Taken|Your?)\b)(?:the )?([^\]).!?]+?)(?: down)?[)\]]\n"
)
_PLAINLY_TAKEN = re.compile(r"(?<![a-z] )\b(?:Taken|Removed)\b[.,!)]|already have")
_TAKEN = re.compile(
    r"^(?:ok|okay|done)\b|\b(?:taken|got (?:it|them)|now (?:holding|wearing|carrying|have)"
    r"|(?:you|i) (?:\w+ly |manage to )?(?:take|took|pick"
    r"|grab|get|pocket|scoop|gather|lift|hoist|remove|extract|retrieve|snatch|pluck|catch|collect))\b",
    re.IGNORECASE,
)
_DEMURS = re.compile(
    r"""^["']|\b(?:says?|but|however|instead|unfortunately|alas|refus\w+|better|leave|reach|try|tries)\b"""
    r"|^(?:it|that|they|those|there|he|she|the [\w -]{1,30})(?:'s|'re| is| are| seems?| looks?)\b(?! now)",
    re.IGNORECASE,
)
"""How an author's own refusal begins: with speech, with an obstacle, or with how things are."""
_PARTICIPLE = re.compile(
    r"(?!.*(?:lock|clos|fix|fail|refus|deni|reject|bolt|nail))\w{3,}ed[.!]$", re.IGNORECASE
)
"""A game's own word for "Taken." or "Dropped."."""
_IMPLICIT_TAKE = re.compile(
    r"[(\[](?:first )?taking (?![^)\]]*\boff\b)(?:the |your )?([^)\]]+?)"
    r"(?: from [^)\]]+?)?(?: first)?\.?[)\]]",
    re.IGNORECASE,
)
_RECALLED, _SHORTEST_EVENT = 50, 4
_OF_A_LOCK = ("wrong key", "locked", "closed", "already so")
_STOWED = re.compile(r"\(putting (?:the |your )?([^)]+?) into (?:the |your )?([^)]+?) to make room\)")
_TAKING = word_set("take remove wear")
_LEAVING = word_set("attach discard drop hang hide lay lean leave plant plug put screw throw tie toss")
PARTING = _LEAVING | word_set(
    "burn deposit donate drink eat feed give hand mail offer pay post return sell slide swallow trade"
)
"""Verbs after which the thing is likely to be gone, unless the game said no."""


class Hands:
    def __init__(self, writer: BeliefWriter, things: Things) -> None:
        self._writer, self._things, self._memory = writer, things, writer.memory

    def read_many(self, action: Command, text: str, *, guesses: bool) -> bool | None:
        """Read a report on each of several things, and tell whether all were refused. None if it is none."""
        is_plural, whole = action.direct.endswith("s"), _ALL.match(action.direct)
        if not ((is_plural or SEVERAL.search(action.direct)) and action.verb in _TAKING | PARTING):
            return None
        is_one_name = not SEVERAL.search(action.direct)
        results = _ONE_OF_MANY.findall(text.partition("\n\n")[0] if is_one_name else text)
        if not results and whole and (only := _CHOSEN.match(text)):
            results = [(only[1], first_line(text))]
        if not results:
            return self._read_summary(action, text) if whole else None
        seen: list[str] = []
        for words, reply in results:
            for item in listed(words.strip("()"), single=True):
                seen.append(self._things.listed_as(item.words, seen, is_carried=action.verb != "take"))
                self.read_one(seen[-1], action._replace(direct=head(item.words)), reply, guesses=guesses)
        if action.verb == "drop" and whole:
            for thing in self._droppable(whole["kept"] or ""):
                if thing not in seen:
                    self._writer.see_missing(thing)
        return all(judge(reply).failed or sounds_negative(reply) for _, reply in results)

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
        near, carried = in_view(self._memory), within(self._memory, PLAYER)
        likeliest = carried if action.verb in PARTING else [t for t in near if t not in self._writer.carried]
        is_handled = action.verb == "take" or action.verb in PARTING
        chosen = _CHOSEN.match(text)
        for words in filter(None, (chosen and chosen[1], action.direct)):
            for among in (likeliest, near) if is_handled else (near,):
                if thing := self._things.meant_by(words, among) or self._things.like(words, among):
                    return thing
        return self._things.same_kind(action.direct, likeliest) if is_handled and action.direct else None

    def read_one(self, thing: str | None, action: Command, text: str, *, guesses: bool) -> None:
        """`guesses` if no inventory will follow, so that an action is taken as done unless it is refused."""
        is_of_one = bool(action.direct) and not SEVERAL.search(action.direct)
        if is_of_one and self._was_taken(thing, action, text, guesses=guesses):
            if thing is None and guesses and "already" not in text:
                thing = self._things.see(Item(_words_for(action, text)), AT, self._writer.here)
            if thing:
                self._things.move(thing, CARRIES, PLAYER)
        elif judge(text) is Verdict.OVERLOADED:
            self._writer.see_hands_full(counted="too many" in first_line(text))
        elif thing and action.verb == "take":
            if found_the_noun(action, text) and not re.search("first|closed", first_line(text)):
                self._writer.mark(thing, FIXED)
        elif thing in self._writer.carried and refusal_in(text) == "not held" and not action.indirect:
            self._writer.see_missing(thing)
        elif action.verb in PARTING and judge(text) is Verdict.ANSWERED:
            self._part_with(thing, action, text, guesses=guesses)

    def doubt(self) -> None:
        """What the player carries is no longer known in full."""
        self._writer.unmark(PLAYER, SEARCHED)

    def _was_taken(self, thing: str | None, action: Command, text: str, *, guesses: bool) -> bool:
        if _PLAINLY_TAKEN.search(text.partition("\n\n")[0]):
            return True
        if action.verb not in _TAKING or judge(text).failed or sounds_negative(text):
            return False
        reply = first_line(text)
        if _TAKEN.search(reply) or _PARTICIPLE.match(reply) or (action.verb == "wear" and "put on" in reply):
            return True
        if not (guesses and judge(text) is Verdict.ANSWERED and found_the_noun(action, text)):
            return False
        self.doubt()
        if action.verb == "remove" or _DEMURS.search(sentences(reply)[0]) or self._was_said_before(reply):
            return False
        is_act = re.match(rf"(?:You|I) .*\b(?:it|them|him|her|{re.escape(head(action.direct))})\b", reply)
        return bool(is_act) or self._things.is_portable(thing, action.direct)

    def _was_said_before(self, reply: str) -> bool:
        """An author words each thing's taking anew, and uses one refusal for many."""
        return any(episode.text.startswith(reply) for episode in self._memory.episodes.since(-_RECALLED))

    def _part_with(self, thing: str | None, action: Command, text: str, *, guesses: bool) -> None:
        reply = first_line(text).lower()
        is_plain = re.match(
            r"done|ok|thrown|dropped|eaten|you (?:put|drop|eat)\b", reply
        ) or _PARTICIPLE.match(reply)
        if sounds_negative(" ".join(narration(first_line(text)))):
            return
        if not is_plain:
            is_told = (
                len(text.split()) > _SHORTEST_EVENT or reply.startswith("you") or head(action.direct) in reply
            )
            is_held = thing in (None, *within(self._memory, PLAYER))
            if not (guesses and is_held and is_told and found_the_noun(action, text)):
                return
            self.doubt()
        holder, relation = self._things.meant_by(action.indirect), action.preposition[:2]
        if thing is None and is_plain and action.verb in _LEAVING and not SEVERAL.search(action.direct):
            thing = self._things.see(Item(_words_for(action, text)), AT, self._writer.here)
        if thing is None:
            self.doubt()
        elif action.verb in _LEAVING and holder and relation in (IN, ON):
            self._things.move(thing, relation, holder)
        elif action.verb in _LEAVING:
            self._things.move(thing, AT, self._writer.here)
        elif action.verb == "eat" and is_plain:
            self._writer.use_up(thing)
        else:
            self._writer.see_missing(thing)

    def _read_summary(self, action: Command, text: str) -> bool:
        """A game may answer "drop all" in one line."""
        is_whole = " " not in action.direct and not action.indirect
        if is_whole and action.verb == "drop" and re.search(r"\b[Dd]ropped\b", first_line(text)):
            for thing in self._droppable(""):
                self._things.move(thing, AT, self._writer.here)
        elif is_whole and action.verb == "take" and self._was_taken(None, action, text, guesses=False):
            loose = [
                thing
                for thing in self._memory.beliefs.subjects(AT, self._writer.here)
                if self._memory.notes.holds(thing, IS, LISTED) and not self._writer.is_marked(thing, FIXED)
            ]
            for thing in loose:
                if len(loose) == 1 or self._memory.notes.holds(thing, IS, PORTABLE):
                    self._things.move(thing, CARRIES, PLAYER)
            self.doubt()
        return judge(text).failed

    def _droppable(self, kept: str) -> list[str]:
        carried = self._writer.carried
        spared = [self._things.meant_by(item.words, carried) for item in listed(kept)]
        return [t for t in carried if t not in spared and not self._memory.beliefs.holds(t, IS, WORN)]


def _words_for(action: Command, text: str) -> str:
    if chosen := _CHOSEN.match(text):
        return chosen[1]
    told = (phrase.words for sentence in narration(first_line(text)) for phrase in phrases_in(sentence))
    return next((words for words in told if head(words) == head(action.direct)), action.direct)
