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
from pythonian_agents.english.text import word_set
from pythonian_agents.english.traits import traits
from pythonian_agents.world.belief_writer import BeliefWriter
from pythonian_agents.world.marks import FIXED, SEARCHED
from pythonian_agents.world.names import in_view, within

_SEVERAL = re.compile(r"^(?:all|everything|both)\b|,| and ")
_EVERYTHING = ("all", "everything")
_ONE_OF_MANY = re.compile(r"^([^:\n]{1,60}): *(.*(?:\nTaken\.)?)$", re.MULTILINE)
_CHOSEN = re.compile(
    r"\s*\((?!(?:\w+ing|first|with|to|from|in|on|Taken)\b)(?:the )?([^).!?]+?)(?: down)?\)\n"
)
_PLAINLY_TAKEN = re.compile(r"(?<![a-z] )\b(?:Taken|Removed)\.|^OK(?:ay)?\b|already have", re.MULTILINE)
_TAKEN = re.compile(
    r"\b(?:taken|got it|now (?:holding|wearing|carrying|have)|you (?:\w+ly |manage to )?(?:take|took|pick"
    r"|grab|get|pocket|scoop|gather|lift|hoist|remove|extract|retrieve|snatch|pluck|catch|collect))\b",
    re.IGNORECASE,
)
_IMPLICIT_TAKE = re.compile(
    r"\((?:first )?taking (?![^)]*\boff\b)(?:the |your )?([^)]+?)(?: first)?\)", re.IGNORECASE
)
_OF_A_LOCK = ("wrong key", "locked", "closed", "already so")
_STOWED = re.compile(r"\(putting (?:the )?([^)]+?) into (?:the |your )?([^)]+?) to make room\)")
_HANDED_OVER = re.compile(
    r"\b(?:gives|hands|passes|tosses) you (?P<after>.+)|\b(?:gives|hands) (?P<between>.+?) to you\b"
    r"|(?P<before>.+?)(?:,? (?:which|and) you (?:\w+ly )?(?:take|pick up|pocket|keep)"
    r"| into your (?:hand|arm))"
    r"|\b[Yy]ou (?:\w+ and |\w+ly )?(?:pick up|pocket|receive|are (?:given|handed)) (?P<object>.+)"
)
_TAKE_IT = re.compile(r"\b[Yy]ou (?:\w+ly |\w+ and )?(?:take|pocket|keep|pick) (?:it|them)\b")
_LEAVING = word_set("attach drop hang hide leave plant plug put screw throw tie toss")
_PARTING = _LEAVING | word_set(
    "burn deposit donate drink eat feed give mail offer pay post sell slide swallow"
)
"""Verbs after which the thing is likely to be gone, unless the game said no."""
_RETURNED = re.compile(r"\b(?:hands|gives|passes|tosses) (?:it|them) back|\breturns (?:it|them)\b")
_SHORTEST_EVENT = 6
_LOSS = re.compile(
    r"\b(?:vanish|disappear|crumbl|disintegrat|dissolv|shatter|melts|evaporat|steals|stole|snatch|confiscat"
    r"|swallows|devour|eats|consum|(?:falls?|drops?|slips?|flies) (?:to|from|out|into)"
    r"|drops the|fumble"
    r"|you (?:drop|lose|put(?! on))\b|from you\b|(?:from|out of) your (?:hand|grasp|grip))"
    r"|\b(?:takes|grabs|seizes|accepts) (?:the|your)\b",
    re.IGNORECASE,
)
_DENIED = re.compile(r"n't\b|\b(?:not|never|cannot|if|would|might|tries|try|almost|nearly)\b", re.IGNORECASE)
_ALL_LOST = re.compile(
    r"\b(?:drop|los[et]|stripped|relieved|take[ns]?)\b.{0,20}\byour (?:possessions|belongings)"
    r"|\byour (?:possessions|belongings) (?:are|have)\b.{0,12}(?:gone|vanish|taken|missing)",
    re.IGNORECASE,
)


class Hands:
    def __init__(self, writer: BeliefWriter, things: Things) -> None:
        self._writer, self._things, self._memory = writer, things, writer.memory

    def read_many(self, action: Command, text: str) -> bool | None:
        """Read a report on each of several things, and tell whether all were refused. None if it is none."""
        may_be_many = _SEVERAL.search(action.direct) or action.direct.endswith("s")
        if not (may_be_many and action.verb in ("take", "drop", "put", "remove", "wear")):
            return None
        results = _ONE_OF_MANY.findall(text.partition("\n\n")[0] if action.direct.endswith("s") else text)
        is_all = action.direct.partition(" ")[0] in _EVERYTHING
        if not results and is_all and (only := _CHOSEN.match(text)):
            results = [(only[1], first_line(text))]
        if not results:
            return self._read_summary(action, text) if is_all else None
        seen: list[str] = []
        for words, reply in results:
            for item in listed(words.strip("()"), single=True):
                seen.append(self._things.listed_as(item.words, seen, is_carried=action.verb != "take"))
                self.read_one(seen[-1], action, reply)
        if action.verb == "drop" and action.direct in _EVERYTHING:
            for thing in self._droppable():
                if thing not in seen:
                    self._writer.see_missing(thing)
        return all(judge(reply).failed or sounds_negative(reply) for _, reply in results)

    def read_asides(self, action: Command, text: str) -> None:
        """What the parser did of its own accord."""
        for words in _IMPLICIT_TAKE.findall(text):
            # The refusal that follows may be of the taking.
            if (judge(text).failed or sounds_negative(text)) and refusal_in(text) not in _OF_A_LOCK:
                self.doubt()
            else:
                thing = self._things.meant_by(words) or self._things.listed_as(words, (), is_carried=False)
                self._things.move(thing, CARRIES, PLAYER)
        if text.lstrip().startswith("(Taken)") and (taken := self.object_of(action, text)):
            self._things.move(taken, CARRIES, PLAYER)
        for words, holder in _STOWED.findall(text):
            if (stowed := self._things.meant_by(words)) and (sack := self._things.meant_by(holder)):
                self._things.move(stowed, IN, sack)

    def object_of(self, action: Command, text: str) -> str | None:
        """The thing that the parser took the command's noun for."""
        near, carried = in_view(self._memory), within(self._memory, PLAYER)
        likeliest = carried if action.verb in _PARTING else [t for t in near if t not in self._writer.carried]
        is_handled = action.verb == "take" or action.verb in _PARTING
        chosen = _CHOSEN.match(text)
        for words in filter(None, (chosen and chosen[1], action.direct)):
            for among in (likeliest, near) if is_handled else (near,):
                if thing := self._things.meant_by(words, among) or self._things.like(words, among):
                    return thing
        return self._things.same_kind(action.direct, likeliest) if is_handled and action.direct else None

    def read_one(self, thing: str, action: Command, text: str) -> None:
        verb, verdict, reply = action.verb, judge(text), first_line(text).lower()
        holder = self._things.meant_by(action.indirect)
        if verb == "take" or (verb == "remove" and _PLAINLY_TAKEN.match(first_line(text))):
            self._take(thing, text)
        elif verb == "drop" and refusal_in(text) == "not held" and thing in self._writer.carried:
            self._writer.see_missing(thing)
        elif verdict is not Verdict.ANSWERED or sounds_negative(text):
            return
        elif verb in ("put", "throw", "drop") and holder and reply.startswith(("done", "you put", "ok")):
            if action.preposition.startswith(("in", "on")):
                self._things.move(thing, ON if action.preposition.startswith("on") else IN, holder)
        elif reply.startswith(("thrown", "dropped")) or (verb == "drop" and reports(thing, text, "dropped")):
            self._things.move(thing, AT, self._writer.here)
        elif verb == "eat" and re.match(r"you eat|thank you|eaten", reply):
            self._writer.use_up(thing)
        elif verb == "wear" and re.match(r"you (?:put on|are now wearing|wear)", reply):
            self._things.move(thing, CARRIES, PLAYER)

    def infer(self, action: Command, text: str, *, scored: bool) -> None:
        """With no inventory to go by, believe what the story tells, and drop what it gives cause to doubt."""
        verdict = judge(text)
        is_done = verdict is Verdict.ANSWERED and (scored or not sounds_negative(text))
        is_of_one = bool(action.direct) and not _SEVERAL.search(action.direct)
        if is_of_one and action.verb in ("take", "remove"):
            self._infer_take(action, text, is_done=is_done, scored=scored)
        elif is_of_one and action.verb in _PARTING and is_done and found_the_noun(action, text):
            self._lose(self.object_of(action, text), action, text)
        elif action.verb in _PARTING:
            for words, reply in _ONE_OF_MANY.findall(text):
                if not (judge(reply).failed or (action.verb != "give" and sounds_negative(reply))):
                    self._lose(self._things.like(words, self._writer.carried), action, reply)
        if action.verb not in ("read", "inventory", "look") and verdict.understood:
            self._read_story(action, text)

    def doubt(self) -> None:
        """What the player carries is no longer known in full."""
        self._writer.unmark(PLAYER, SEARCHED)

    def _take(self, thing: str, text: str) -> None:
        reply = first_line(text)
        if _was_taken(text):
            self._things.move(thing, CARRIES, PLAYER)
        elif judge(text) is Verdict.OVERLOADED:
            self._writer.see_hands_full(counted="too many" in reply)
        elif found_the_noun(Command("take", head(thing)), text) and not re.search("first|closed", reply):
            self._writer.mark(thing, FIXED)

    def _infer_take(self, action: Command, text: str, *, is_done: bool, scored: bool) -> None:
        is_take, thing = action.verb == "take", self.object_of(action, text)
        is_taken = _was_taken(text) if is_take else bool(_PLAINLY_TAKEN.match(first_line(text)))
        has_come = (is_taken and "already" not in text) or (is_take and is_done and scored)
        if has_come and thing not in self._writer.carried:
            thing = thing or self._things.see(Item(self._words_for(action, text)), AT, self._writer.here)
            self._things.move(thing, CARRIES, PLAYER)
        elif is_take and is_done and not has_come and found_the_noun(action, text):
            self.doubt()

    def _words_for(self, action: Command, text: str) -> str:
        if chosen := _CHOSEN.match(text):
            return chosen[1]
        told = (phrase.words for sentence in narration(first_line(text)) for phrase in phrases_in(sentence))
        return next((words for words in told if head(words) == head(action.direct)), action.direct)

    def _lose(self, thing: str | None, action: Command, text: str) -> None:
        if thing is None:
            self.doubt()
        if thing is None or thing not in self._writer.carried:
            return
        self.doubt()
        is_told = len(text.split()) > _SHORTEST_EVENT or reports(thing, text, "in|on|into|gone|done")
        if not is_told or _RETURNED.search(text):
            return
        if action.verb in _LEAVING:
            self._things.move(thing, AT, self._writer.here)
        else:
            self._writer.see_missing(thing)

    def _read_story(self, action: Command, text: str) -> None:
        latest = ""
        for sentence in narration(text):
            if _DENIED.search(sentence):
                continue
            gained = _handed_over(sentence) or ([latest] if latest and _TAKE_IT.search(sentence) else [])
            for words in gained:
                self._things.see(Item(words), CARRIES, PLAYER)
                self.doubt()
            is_of_the_taking = action.verb == "take" and sentence in first_line(text)
            if not (gained or is_of_the_taking or _RETURNED.search(text)):
                self._read_losses(sentence, self._things.meant_by(action.indirect))
            latest = next((phrase.words for phrase in phrases_in(sentence)[::-1] if phrase.is_new), latest)

    def _read_losses(self, sentence: str, tool: str | None) -> None:
        if _ALL_LOST.search(sentence):
            lost = self._writer.carried
        elif _LOSS.search(sentence):
            named = (
                phrase.words for phrase in phrases_in(sentence) if phrase.has_article and not phrase.is_new
            )
            carried = self._writer.carried
            fits = (
                self._things.like(words, carried) or self._things.same_kind(words, carried) for words in named
            )
            lost = [thing for thing in fits if thing and thing != tool]
        else:
            return
        for thing in lost:
            self._writer.see_missing(thing)
            self.doubt()

    def _read_summary(self, action: Command, text: str) -> bool:
        """A game may answer "drop all" in one line."""
        is_whole = action.direct in _EVERYTHING and not action.indirect
        if is_whole and action.verb == "drop" and re.search(r"\b[Dd]ropped\b", first_line(text)):
            for thing in self._droppable():
                self._things.move(thing, AT, self._writer.here)
        elif is_whole and action.verb == "take" and _was_taken(text):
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

    def _droppable(self) -> list[str]:
        return [thing for thing in self._writer.carried if not self._memory.beliefs.holds(thing, IS, WORN)]


def reports(thing: str, text: str, result: str) -> bool:
    """Whether a reply that is no known refusal tells of the action, as an unknown error doesn't."""
    told = rf"^(?:you|it|ok|okay|done)\b|\b(?:{result}|{re.escape(head(thing))})\b"
    return bool(re.search(told, first_line(text).lower()))


def _was_taken(text: str) -> bool:
    is_refused = judge(text).failed or sounds_negative(text)
    return bool(_PLAINLY_TAKEN.search(text.partition("\n\n")[0])) or (
        not is_refused and bool(_TAKEN.search(first_line(text)))
    )


def _handed_over(sentence: str) -> list[str]:
    found = _HANDED_OVER.search(sentence)
    if found is None:
        return []
    if found["before"]:
        return [phrase.words for phrase in phrases_in(found["before"]) if phrase.has_article][-1:]
    first = phrases_in(found["after"] or found["between"] or found["object"])[:1]
    return [phrase.words for phrase in first if phrase.role and phrase.has_article and traits(phrase.words)]
