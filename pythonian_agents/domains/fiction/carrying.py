"""What an action brought into the player's hands, or took out of them."""

from __future__ import annotations

import re

from memory.relations import AT, CARRIES, IN, IS, ON, PLAYER
from pythonian_agents.domains.fiction.handling import LEAVING, PARTING, TAKING, parting, taking, taking_first
from pythonian_agents.domains.fiction.replies import (
    Verdict,
    first_line,
    found_the_noun,
    judge,
    sounds_negative,
)
from pythonian_agents.domains.fiction.things import LISTED, PORTABLE, REACHED_FOR, Things
from pythonian_agents.english.commands import Command
from pythonian_agents.english.descriptions import noun_phrases
from pythonian_agents.english.noun_phrases import PLURAL, head, listed
from pythonian_agents.english.states import WORN
from pythonian_agents.world.belief_writer import BeliefWriter
from pythonian_agents.world.marks import FIXED, SEARCHED
from pythonian_agents.world.names import within

SEVERAL = re.compile(r"^(?:all|everything|both)\b|,| and ")
_ALL = re.compile(r"(?:all|everything)(?: (?:but|except(?: for)?) (?P<kept>.+))?$")
_ONE_OF_MANY = re.compile(r"(?m)^([^:\n]{1,60}):(?: +|$)(.*(?:(?<=[)\]])\n.+|\nTaken\.)?)$")
_CHOSEN = re.compile(
    r"\s*[(\[](?!(?:\w+ing|first|with|to|from|in|on|Taken|Your?)\b)(?:the )?([^\]).!?]+?)(?: down)?[)\]]\n"
)
_IMPLICIT_TAKE = re.compile(
    r"(?i)[(\[](?:(?:first )?(?:taking|picking up)|you take(?=[^)\]]* first)) (?![^)\]]*\boff\b(?! the))"
    r"(?:the |your )?([^)\]]+?)(?: (?:from|off|out of) .+?| first)?\.?[)\]]"
)
_STOWED = re.compile(r"\(putting (?:the |your )?([^)]+?) into (?:the |your )?([^)]+?) to make room\)")
_RECALLED = 50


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

    def read_asides(self, action: Command, text: str) -> None:
        """What the parser did of its own accord."""
        for words in _IMPLICIT_TAKE.findall(text):
            known, outcome = self._things.meant_by(words), taking_first(action, text)
            if outcome != "done":
                self._reach_for(known)
            if outcome == "done" or (outcome == "likely" and self._things.is_portable(known, words)):
                self._things.move(
                    known or self._things.listed_as(words, (), is_carried=False), CARRIES, PLAYER
                )
        for words, holder in _STOWED.findall(text):
            if (stowed := self._things.meant_by(words)) and (sack := self._things.meant_by(holder)):
                self._things.move(stowed, IN, sack)

    def object_of(self, action: Command, text: str) -> str | None:
        """The thing that the parser took the command's noun for."""
        near, carried = self._things.near, within(self._memory, PLAYER)
        likeliest = carried if action.verb in PARTING else [t for t in near if t not in self._writer.carried]
        is_handled = action.verb in TAKING or action.verb in PARTING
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
        elif action.verb in PARTING and taking(action, text) != "done":
            self._read_parting(thing, action, text, guesses=guesses)
        else:
            self._read_taking(thing, action, text, guesses=guesses)

    def doubt(self) -> None:
        """What the player carries is no longer known in full."""
        self._writer.unmark(PLAYER, SEARCHED)

    def _read_refusal(self, thing: str | None, action: Command, text: str) -> None:
        is_for_good = found_the_noun(action, text) and not re.search("first|closed", first_line(text))
        if judge(text) is Verdict.OVERLOADED:
            self._writer.see_hands_full(counted="too many" in first_line(text))
        elif thing and action.verb == "take" and is_for_good:
            self._writer.mark(thing, FIXED)

    def _read_taking(self, thing: str | None, action: Command, text: str, *, guesses: bool) -> None:
        outcome = taking(action, text)
        if guesses and outcome not in ("done", "refused"):
            self._reach_for(thing)
        is_likely = outcome == "likely" or (
            outcome == "unopposed" and self._things.is_portable(thing, action.direct)
        )
        if outcome == "done" or (guesses and is_likely and not self._is_repeated(text)):
            if guesses and (thing is None or _is_one_of_many(thing, text)) and "already" not in text:
                thing = self._introduce(action, text, besides=thing)
            if thing:
                self._things.move(thing, CARRIES, PLAYER)
        else:
            self._read_refusal(thing, action, text)

    def _reach_for(self, thing: str | None) -> None:
        self.doubt()
        if thing:
            self._memory.notes.add(thing, IS, REACHED_FOR)

    def _is_repeated(self, text: str) -> bool:
        """An author words each thing's taking anew, and uses one refusal for many."""
        return any(each.text.startswith(first_line(text)) for each in self._memory.episodes.since(-_RECALLED))

    def _read_parting(self, thing: str | None, action: Command, text: str, *, guesses: bool) -> None:
        outcome = parting(action, text)
        if outcome == "done" and (thing or judge(text) is Verdict.ANSWERED):
            self._part_with(thing or self._introduce(action, text), action)
        elif guesses and outcome != "refused":
            self.doubt()
            if outcome == "likely" and thing in within(self._memory, PLAYER):
                self._part_with(thing, action)

    def _part_with(self, thing: str, action: Command) -> None:
        holder, relation = self._things.meant_by(action.indirect), action.preposition[:2]
        if action.verb in LEAVING:
            place = (relation, holder) if holder and relation in (IN, ON) else (AT, self._writer.here)
            self._things.move(thing, *place)
        elif action.verb == "eat":
            self._writer.use_up(thing)
        else:
            self._writer.see_missing(thing)

    def _introduce(self, action: Command, text: str, besides: str | None = None) -> str:
        """The parser has found a thing that was not known to be here."""
        chosen, noun = _CHOSEN.match(text), head(action.direct)
        told = (words for words in noun_phrases(first_line(text)) if head(words) == noun)
        words = chosen[1] if chosen else next(told, action.direct)
        return self._things.see(words, AT, self._writer.here, besides=[besides] if besides else ())

    def _summed_up(self, action: Command, kept: str | None, text: str) -> list[tuple[str, str]]:
        """The reports that a game leaves out when it answers "drop all" in one line."""
        notes, things = self._memory.notes, []
        if action.verb == "drop" and re.search(r"\b[Dd]ropped\b", first_line(text)):
            return [(self._memory.words(thing), "Dropped.") for thing in self._droppable(kept)]
        if action.verb == "take" and not (kept or action.indirect) and taking(action, text) == "done":
            self.doubt()
            lying = self._memory.beliefs.subjects(AT, self._writer.here)
            things = [t for t in lying if notes.holds(t, IS, LISTED) and not self._writer.is_marked(t, FIXED)]
        taken = [thing for thing in things if len(things) == 1 or notes.holds(thing, IS, PORTABLE)]
        return [(self._memory.words(thing), "Taken.") for thing in taken]

    def _droppable(self, kept: str | None) -> list[str]:
        carried = self._writer.carried
        spared = [self._things.meant_by(item.words, carried) for item in listed(kept or "")]
        return [t for t in carried if t not in spared and not self._memory.beliefs.holds(t, IS, WORN)]


def with_the_chosen(action: Command, text: str) -> Command:
    """Given a verb alone, a parser may pick the object, and names it in brackets."""
    chosen = None if action.direct or action.way else _CHOSEN.match(text)
    return action._replace(direct=chosen[1].lower()) if chosen else action


def _reports(action: Command, text: str) -> list[tuple[str, str]]:
    """Each thing's name, and the reply about it."""
    if action.verb not in TAKING | PARTING:
        return []
    if not SEVERAL.search(action.direct):
        return _ONE_OF_MANY.findall(text.partition("\n\n")[0]) if action.direct.endswith("s") else []
    only = _CHOSEN.match(text)
    return _ONE_OF_MANY.findall(text) or ([(only[1], first_line(text))] if only else [])


def _is_one_of_many(thing: str, text: str) -> bool:
    """As after "You take a leaflet", where the pile of leaflets stays."""
    noun = re.escape(head(thing).removesuffix("s"))
    return bool(
        PLURAL.search(head(thing))
        and re.search(rf"\bone of\b|\ban? (?:\w+ ){{0,3}}{noun}\b", first_line(text))
    )
