"""The commands worth trying in a hand-written world, which is small enough to be tried through."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import product

from memory import atlas
from memory.core import Memory
from memory.relations import AT, CARRIES, HAS_DOOR, HAS_EXIT, IS, LOCKED, OPEN, PLAYER, leads
from pythonian_agents.domains.fiction.guesses import MENTIONS, POINTS_OUT
from pythonian_agents.domains.fiction.handwritten.dialect import (
    DROP,
    PUT_IN,
    SLOT,
    TAKE,
    TAKE_FROM,
    Dialect,
    as_template,
)
from pythonian_agents.domains.fiction.handwritten.encodings import in_plain_lines
from pythonian_agents.domains.fiction.handwritten.fields import entries, parts_of
from pythonian_agents.domains.fiction.rooms import DARK
from pythonian_agents.domains.fiction.survey import HINTS_AT
from pythonian_agents.domains.household.operators import UNLOCK
from pythonian_agents.english.commands import CARDINALS, direction_of, parse
from pythonian_agents.english.kinds import is_key
from pythonian_agents.english.lexicon import FUNCTION_WORDS
from pythonian_agents.english.noun_phrases import head
from pythonian_agents.english.states import LIT
from pythonian_agents.english.text import word_set, words_of
from pythonian_agents.english.traits import traits
from pythonian_agents.planning.domain import GO, Domain, Trial
from pythonian_agents.world.attempts import Attempts
from pythonian_agents.world.chart import Chart
from pythonian_agents.world.marks import MARKED, SEARCHED
from pythonian_agents.world.names import within

# Set by hand, on the development worlds of `benchmarks/own_worlds`.
_AT_ONCE, _LIKELY, _FAIR, _UNLIKELY, _LAST = 8.0, 3.0, 1.0, 0.3, 0.08
_IF_UNLISTED, _IF_A_GUESS = 0.1, 0.35
"""The share of its value that is left to a verb that the world's list lacks, and to an unproven name."""
_VERBS_FOR = {
    "lever": ("pull", "flip", "use"),
    "button": ("press", "push", "flip", "use"),
    "wheel": ("turn", "use"),
    "machine": ("use", "turn on", "start"),
    "container": ("open", "search"),
    "door": ("open",),
    "person": ("talk to",),
    "cover": ("move", "search"),
    "writing": ("read",),
}
_OFFERING = word_set("give show hand offer feed")
_ALIVE = word_set("person animal monster")
_FIXTURES = _ALIVE | word_set("door lever button backdrop")
_COVERED = word_set("""
    help look inventory quit exit q restart save undo score hint wait drop go goto move walk travel take
    pickup collect gather find fetch bring retrieve recover reach return win carry deliver escape
""")
"""Verbs that are no move in the game, or no command, or that the dialect's own wordings stand for."""
_CLAUSE = re.compile(r"(?:^|[.,!] |\b(?:and|then) )(?!and |then )([a-z]+)")
_CODE = re.compile(r"\b\d{3,6}\b")


class Trials:
    """For one move. A command may be given several times, and its greatest value counts."""

    def __init__(self, memory: Memory, domain: Domain, dialect: Dialect, task: str) -> None:
        self._memory, self._beliefs, self._domain, self._dialect = memory, memory.beliefs, domain, dialect
        self._attempts, self._opening = Attempts.of(memory), memory.episodes[0].text
        self._task_verbs = [
            verb for verb in _CLAUSE.findall(task.lower()) if verb not in FUNCTION_WORDS - _OFFERING
        ]
        self._task_words = {
            *words_of(task),
            *words_of(in_plain_lines(self._opening).strip().partition("\n")[0]),
        }
        self._carried = memory.beliefs.objects(PLAYER, CARRIES)

    def __iter__(self) -> Iterator[Trial]:
        verbs = {each.partition(" ")[0] for each in self._dialect.offered}
        for room in None, *self._memory.of_kind("room"):
            for trial in self._in_room(room) if room else self._anywhere():
                is_unlisted = verbs and trial.command.partition(" ")[0] not in verbs
                yield (
                    _scaled(trial, _IF_UNLISTED) if is_unlisted and not direction_of(trial.command) else trial
                )

    def _anywhere(self) -> Iterator[Trial]:
        if not self._dialect.offered:
            value = _AT_ONCE if "help" in words_of(self._opening) else _FAIR
            yield Trial("help", None, value, "it may list the commands")
        if entries(parts_of(self._opening), "carried") is None:
            is_unsure = not self._memory.notes.holds(PLAYER, MARKED, SEARCHED)
            yield Trial(
                self._say("inventory"), None, _FAIR * 2 * is_unsure, "what is carried is in doubt", True
            )
        for thing in self._carried:
            if "light" in traits(thing) and not self._beliefs.holds(thing, IS, LIT):
                yield from self._with_each(("light", "turn on", "use"), thing, None, "it may give light")
            if "writing" in traits(thing):
                yield Trial(f"read {self._words(thing)}", None, _FAIR, "it may say what to do")

    def _in_room(self, room: str) -> Iterator[Trial]:
        things = within(self._memory, room) + self._beliefs.objects(room, HAS_DOOR)
        found = [thing for thing in things if not self._beliefs.ever(PLAYER, CARRIES, thing)]
        guesses = self._guesses(room, things)
        yield from self._exits(room)
        yield from self._listed_here(room)
        yield from self._with_its_own_verbs(room, found + guesses)
        for thing in found + guesses:
            trials = [
                *self._alone(thing, room),
                *(each for tool in self._carried for each in self._together(tool, thing, room)),
            ]
            yield from trials if thing in found else (_scaled(trial, _IF_A_GUESS) for trial in trials)
        yield from self._with_what_is_carried(room)
        for thing in (thing for thing in things if thing not in found):
            yield Trial(self._say(TAKE, thing=thing), room, _LAST, "it may be wanted elsewhere")
        is_dark = self._beliefs.holds(room, IS, DARK)
        yield Trial(self._say("look"), room, _FAIR if is_dark else _LAST, "the room may have changed")

    def _exits(self, room: str) -> Iterator[Trial]:
        mapped, hinted = dict(Chart.of(self._memory).exits(room)), self._memory.notes.objects(room, HINTS_AT)
        believed = self._beliefs.objects(room, HAS_EXIT)
        blind = (*CARDINALS, "up", "down") if self._dialect.is_settled(GO) or not believed else ()
        for way in dict.fromkeys([*believed, *hinted, *blind]):
            if not self._beliefs.match(None, leads(way), room):
                is_named = way in believed or way in hinted
                value = (
                    _LAST if way in mapped or not is_named else _LIKELY * 0.8 if way in believed else _FAIR
                )
                yield Trial(self._domain.walk(self._memory, way), room, value, "it is unexplored", is_named)

    def _listed_here(self, room: str) -> Iterator[Trial]:
        """The whole commands that the last reply offers."""
        listed = entries(parts_of(self._memory.episodes[-1].text), "commands")
        for command in listed or () if room == self._memory.location else ():
            if " " in command and SLOT not in as_template(command) and not _is_covered(command):
                named = len(self._task_words.intersection(words_of(command)))
                yield Trial(command, room, _LIKELY + named, "the game offers it", may_work_later=True)

    def _alone(self, thing: str, room: str) -> Iterator[Trial]:
        kinds, words = traits(thing), self._words(thing)
        holder = None if self._beliefs.value(thing, AT) else atlas.holder(self._beliefs, thing)
        taking = self._say(TAKE_FROM, thing=thing, holder=holder) if holder else self._say(TAKE, thing=thing)
        is_loose = _FIXTURES.isdisjoint(kinds) or (self._is_wanted(thing) and _ALIVE.isdisjoint(kinds))
        yield Trial(taking, room, _AT_ONCE / 2 if is_loose else _UNLIKELY, "it may be of use")
        for kind in kinds if not self._beliefs.holds(thing, IS, OPEN) else ():
            yield from self._with_each(_VERBS_FOR.get(kind, ()), thing, room, "such things are for that")
        for verb in "examine", "open", "use", "search":
            yield Trial(f"{verb} {words}", room, _UNLIKELY * (1 + self._is_wanted(thing)), "it is untried")
        for code in self._codes() if "keypad" in kinds or self._beliefs.holds(thing, IS, LOCKED) else ():
            for command in f"enter {code}", f"type {code}", code, f"enter {code} on {words}":
                yield Trial(command, room, _FAIR, "the game has shown this number")

    def _with_each(self, verbs: tuple[str, ...], thing: str, room: str | None, why: str) -> Iterator[Trial]:
        """The first verb that works will do."""
        for rank, verb in enumerate(verbs):
            command = f"{verb} {self._words(thing)}"
            yield Trial(command, room, _LIKELY / (1 + rank), why, may_work_later=True)
            if command in self._attempts.accepted:
                return

    def _together(self, tool: str, other: str, room: str) -> Iterator[Trial]:
        kinds, why = traits(other), "they may go together"
        value = (_UNLIKELY / 2, _FAIR / 2, _LIKELY)[self._is_wanted(tool) + self._is_wanted(other)]
        words = self._words(tool), self._words(other)
        if self._beliefs.holds(other, IS, LOCKED) or (is_key(tool) and "door" in kinds):
            unlocking = self._say(UNLOCK, lock=other, key=tool)
            yield Trial(unlocking, room, _LIKELY if is_key(tool) else _UNLIKELY, "it may be the key")
        if _ALIVE.isdisjoint(kinds):
            yield Trial(self._say(PUT_IN, thing=tool, holder=other), room, value, why)
            yield Trial("put {} on {}".format(*words), room, value / 2, why)
        else:
            yield Trial("give {} to {}".format(*words), room, max(value, _FAIR * 2), "it may be wanted")
        yield Trial("use {} on {}".format(*words), room, value, why)

    def _with_what_is_carried(self, room: str) -> Iterator[Trial]:
        tries = (each[-1] for each in self._attempts.by_room.get(room, {}).values())
        is_barred = any(last.refusal in ("locked", "closed") for last in tries)
        for tool in self._carried:
            value = _LAST if not is_barred else _LIKELY if is_key(tool) else _FAIR
            yield Trial(f"use {self._words(tool)}", room, value, "it may be of use here")
            if self._is_wanted(tool) and self._is_wanted(room):
                yield Trial(self._say(DROP, thing=tool), room, _FAIR, "the task speaks of both")

    def _with_its_own_verbs(self, room: str, things: list[str]) -> Iterator[Trial]:
        """The verbs that the world lists, and those of its task."""
        is_the_place = any(map(self._is_wanted, (room, *things)))
        for template in self._templates():
            share = 1 if template.partition(" ")[0] in self._task_verbs else 1 / 3
            fillings = {0: [()], 1: product(things + self._carried), 2: product(self._carried, things)}
            for names in fillings.get(template.count(SLOT), ()):
                is_apt = names and is_the_place and all(map(self._is_wanted, names))
                value = _LIKELY if is_apt else _UNLIKELY if names[-1:] and names[-1] not in things else _FAIR
                command = template.replace(SLOT, "{}").format(*map(self._words, names))
                yield Trial(command, room, value * share, "the game speaks of that verb", share == 1)

    def _templates(self) -> Iterator[str]:
        for each in dict.fromkeys([*self._dialect.offered, *self._task_verbs]):
            if not (_is_covered(each) or direction_of(each) or re.search("[{}]", each)):
                yield from [each] if SLOT in each else [each, f"{each} {SLOT}"] * (" " not in each)
                yield from [f"{each} {SLOT} to {SLOT}"] * (each in _OFFERING)

    def _guesses(self, room: str, things: list[str]) -> list[str]:
        """The nouns of the room's prose that name nothing known, and those of names that have only failed."""
        known = set(words_of(" ".join((*things, *self._carried, *self._memory.of_kind("room")))))
        nouns = (noun for how in (POINTS_OUT, MENTIONS) for noun in self._memory.notes.objects(room, how))
        unknown = [noun for noun in nouns if known.isdisjoint(words_of(noun))]
        failed = (
            head(name) for name in (*things, *unknown) if " " in name and self._has_only_failed(name, room)
        )
        return list(dict.fromkeys([*unknown, *failed]))

    def _has_only_failed(self, name: str, room: str) -> bool:
        tries = self._attempts.by_room.get(room, {}).items()
        refusals = [each[-1].refusal for command, each in tries if name in command]
        return bool(refusals) and all(refusals)

    def _codes(self) -> list[str]:
        return list(dict.fromkeys(code for text in self._attempts.replies for code in _CODE.findall(text)))

    def _is_wanted(self, name: str) -> bool:
        noun = head(name.replace("_", " "))
        return not self._task_words.isdisjoint((noun, f"{noun}s"))

    def _words(self, thing: str) -> str:
        return self._memory.words(thing).lower()

    def _say(self, command: str, **names: str) -> str:
        return self._domain.say(self._memory, command, **names).lower()


def _is_covered(command: str) -> bool:
    return parse(command).verb.partition(" ")[0] in _COVERED or command.endswith("inventory")


def _scaled(trial: Trial, share: float) -> Trial:
    return trial._replace(value=trial.value * share)
