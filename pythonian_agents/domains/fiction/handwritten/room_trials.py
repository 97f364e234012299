"""The commands worth trying in one room of a hand-written world."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain, product

from memory import atlas
from memory.relations import AT, CARRIES, HAS_DOOR, HAS_EXIT, IS, LOCKED, OPEN, PLAYER, leads
from pythonian_agents.domains.fiction.guesses import MENTIONS, POINTS_OUT
from pythonian_agents.domains.fiction.handwritten.dialect import DROP, PUT_IN, SLOT, TAKE, TAKE_FROM
from pythonian_agents.domains.fiction.handwritten.hints import Hint
from pythonian_agents.domains.fiction.handwritten.trial_values import (
    AT_ONCE,
    FAIR,
    FOR_EACH_REFUSAL,
    IF_A_GUESS,
    LAST,
    LIKELY,
    UNLIKELY,
    Trials,
    scaled,
)
from pythonian_agents.domains.fiction.rooms import DARK
from pythonian_agents.domains.fiction.survey import HINTS_AT
from pythonian_agents.domains.household.operators import UNLOCK
from pythonian_agents.english.commands import CARDINALS, direction_of, parse
from pythonian_agents.english.kinds import is_key
from pythonian_agents.english.lexicon import FUNCTION_WORDS
from pythonian_agents.english.noun_phrases import head
from pythonian_agents.english.text import word_set, words_of
from pythonian_agents.english.traits import traits
from pythonian_agents.planning.domain import GO, Trial
from pythonian_agents.world.attempts import Attempt
from pythonian_agents.world.chart import Chart
from pythonian_agents.world.marks import WARNS_OF
from pythonian_agents.world.names import within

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
    "light": ("light", "turn on"),
    "monster": ("attack", "kill"),
    "rope": ("pull", "climb"),
    "instrument": ("ring", "play"),
}
_OFFERING = word_set("give show hand offer feed")
_ALIVE = word_set("person animal monster")
_FIXTURES = _ALIVE | word_set("door lever button backdrop")
_TRADE = re.compile(r"\w{3}(?:er|or|ist|man|ian|ess)$")
_COVERED = word_set("""
    help look inventory quit exit q restart save undo score hint wait drop put go goto move walk travel
    take pickup collect gather find fetch bring retrieve recover reach return win carry deliver escape
""")
"""Verbs that are no move in the game, or no command, or that the dialect's own wordings stand for."""


class RoomTrials(Trials):
    def __iter__(self) -> Iterator[Trial]:
        yield from self._choices()
        is_a_menu = any(map(str.isdigit, self.dialect.choices.get(self.room, ())))
        if is_a_menu:
            return
        yield from self._exits()
        yield from chain.from_iterable(map(self._hinted, self.dialect.hints))
        yield from chain.from_iterable(map(self._with_template, self._templates()))
        yield from chain.from_iterable(map(self._on, self._subjects))
        yield from chain.from_iterable(map(self._with_carried, self.carried))
        for thing in filter(self._was_carried, self._things):
            yield Trial(self.say(TAKE, thing=thing), LAST, "it may be wanted elsewhere")
        is_dark = self.beliefs.holds(self.room, IS, DARK)
        yield Trial(self.say("look"), FAIR if is_dark else LAST, "the room may have changed")

    @cached_property
    def _things(self) -> list[str]:
        return within(self.memory, self.room) + self.beliefs.objects(self.room, HAS_DOOR)

    @cached_property
    def _subjects(self) -> list[str]:
        """What lies here, the nouns of the prose that name nothing known, and those of names that failed."""
        known = set(words_of(" ".join((*self._things, *self.carried, *self.memory.of_kind("room")))))
        nouns = (noun for how in (POINTS_OUT, MENTIONS) for noun in self.memory.notes.objects(self.room, how))
        names = [thing for thing in self._things if not self._was_carried(thing)]
        names += [noun for noun in nouns if known.isdisjoint(words_of(noun))]
        failed = [head(name) for name in names if set(self._refusals(name)) == {True}]
        return list(dict.fromkeys(names + failed))

    @cached_property
    def _is_barred(self) -> bool:
        exits = self.beliefs.objects(self.room, HAS_EXIT)
        refusals = ((command, each[-1].refusal) for command, each in self._tries())
        return any(why in ("locked", "closed") or (why and command in exits) for command, why in refusals)

    def _choices(self) -> Iterator[Trial]:
        """The whole commands that the world offers here. Those of a menu are its numbers."""
        for command, words in self.dialect.choices.get(self.room, {}).items():
            if not self._is_mapped(command) and (command != words or not _is_covered(command)):
                named = len(self.task_words.intersection(words_of(words)) - FUNCTION_WORDS)
                yield Trial(
                    command, min(LIKELY + named, AT_ONCE), f'the game offers "{words}"', may_work_later=True
                )

    def _exits(self) -> Iterator[Trial]:
        room, notes = self.room, self.memory.notes
        believed, guessed = self.beliefs.objects(room, HAS_EXIT), dict(Chart.of(self.memory).exits(room))
        walls = {command for command, each in self._tries() if each[-1].refusal == "no exit"}
        named = [*believed, *(way for way in notes.objects(room, HINTS_AT) if way not in walls)]
        blind = (*CARDINALS, "up", "down") if self.dialect.is_settled(GO) or not believed else ()
        for way in dict.fromkeys([*named, *blind]):
            is_promising = way in named and way not in guessed and not notes.holds(room, WARNS_OF, way)
            if not self._is_mapped(way):
                value = 0.8 * LIKELY if is_promising else LAST
                yield Trial(self.domain.walk(self.memory, way), value, "it is unexplored", way in named)

    def _hinted(self, hint: Hint) -> Iterator[Trial]:
        near = self._subjects + self.carried
        fits = [[each for each in near if head(each) in words_of(noun)] for noun in hint.nouns]
        if _is_covered(hint.verb) or not fits:
            return
        is_here = any(each in self._subjects for each in chain(*fits))
        value = LIKELY if is_here else FAIR if self._is_barred else UNLIKELY
        # The second object may be needed, or only say where.
        for names in dict.fromkeys([*product(*fits), *product(fits[0])]):
            objects = f" {hint.preposition} ".join(map(self.words, names))
            yield Trial(f"{hint.verb} {objects}", value, "the text proposes it", may_work_later=True)

    def _templates(self) -> Iterator[str]:
        """From the verbs that the world lists or proposes, and those of its task."""
        spelt_out = {each.partition(" ")[0] for each in self.dialect.offered if SLOT in each}
        unwanted = spelt_out | FUNCTION_WORDS - _OFFERING
        ordered = (verb for verb in self.task_verbs if verb not in unwanted)
        for each in dict.fromkeys([*self.dialect.offered, *ordered, *self._proposed_verbs()]):
            if not (_is_covered(each) or direction_of(each) or re.search("[{}]", each)):
                yield from [each] if SLOT in each else [each, f"{each} {SLOT}"] * (" " not in each)
                yield from [f"{each} {SLOT} to {SLOT}"] * (each in _OFFERING)

    def _with_template(self, template: str) -> Iterator[Trial]:
        things, is_ordered = self._subjects, template.partition(" ")[0] in self.task_verbs
        is_the_place = any(map(self.is_wanted, (self.room, *things)))
        fillings = {0: [()], 1: product(things + self.carried), 2: product(self.carried, things)}
        for names in fillings.get(template.count(SLOT), ()):
            is_apt = names and is_the_place and all(map(self.is_wanted, names))
            value = LIKELY if is_apt else UNLIKELY if names and names[-1] not in things else FAIR
            command = template.replace(SLOT, "{}").format(*map(self.words, names))
            yield Trial(
                command, value if is_ordered else value / 2, "the game speaks of that verb", bool(is_apt)
            )

    def _on(self, thing: str) -> Iterator[Trial]:
        share = (1 if thing in self._things else IF_A_GUESS) * FOR_EACH_REFUSAL ** sum(self._refusals(thing))
        pairs = chain.from_iterable(self._together(tool, thing) for tool in self.carried)
        return (scaled(trial, share) for trial in chain(self._alone(thing), self._codes(thing), pairs))

    def _alone(self, thing: str) -> Iterator[Trial]:
        kinds, words = traits(thing), self.words(thing)
        holder = None if self.beliefs.value(thing, AT) else atlas.holder(self.beliefs, thing)
        taking = self.say(TAKE_FROM, thing=thing, holder=holder) if holder else self.say(TAKE, thing=thing)
        is_loose = _FIXTURES.isdisjoint(kinds) or (self.is_wanted(thing) and not _may_be_alive(thing))
        yield Trial(taking, AT_ONCE / 2 if is_loose else UNLIKELY, "it may be of use")
        for kind in () if self.beliefs.holds(thing, IS, OPEN) else kinds:
            yield from self.with_each(_VERBS_FOR.get(kind, ()), thing, "such things are for that")
        yield Trial(f"examine {words}", FAIR / 2, "it is untried")
        for verb in "read", "open", "use", "search":
            yield Trial(f"{verb} {words}", UNLIKELY * (1 + self.is_wanted(thing)), "it is untried")

    def _codes(self, thing: str) -> Iterator[Trial]:
        if "keypad" in traits(thing) or self.beliefs.holds(thing, IS, LOCKED):
            for code in self.dialect.numbers:
                typed = [f"{verb} {code}" for verb in ("enter", "type", *self._proposed_verbs())]
                for command in *typed, code, f"enter {code} on {self.words(thing)}":
                    yield Trial(command, LIKELY, "the game has shown this number")

    def _together(self, tool: str, other: str) -> Iterator[Trial]:
        value = (UNLIKELY / 2, FAIR / 2, LIKELY)[self.is_wanted(tool) + self.is_wanted(other)]
        words, why = (self.words(tool), self.words(other)), "they may go together"
        if self.beliefs.holds(other, IS, LOCKED) or (is_key(tool) and "door" in traits(other)):
            unlocking = self.say(UNLOCK, lock=other, key=tool)
            yield Trial(unlocking, LIKELY if is_key(tool) else UNLIKELY, "it may be the key")
        if _may_be_alive(other):
            yield Trial("give {} to {}".format(*words), max(value, 2 * FAIR), "it may be wanted")
        else:
            yield Trial(self.say(PUT_IN, thing=tool, holder=other), value, why)
            yield Trial("put {} on {}".format(*words), value / 2, why)
        yield Trial("use {} on {}".format(*words), value, why)

    def _with_carried(self, tool: str) -> Iterator[Trial]:
        value = LAST if not self._is_barred else LIKELY if is_key(tool) else FAIR
        yield Trial(f"use {self.words(tool)}", value, "it may be of use here")
        if self.is_wanted(tool) and self.is_wanted(self.room):
            yield Trial(self.say(DROP, thing=tool), FAIR, "the task speaks of both")

    def _proposed_verbs(self) -> list[str]:
        return [hint.verb for hint in self.dialect.hints if not hint.nouns]

    def _tries(self) -> Iterable[tuple[str, list[Attempt]]]:
        return self.attempts.by_room.get(self.room, {}).items()

    def _refusals(self, name: str) -> list[bool]:
        """For each command that has named a thing here, whether it was last refused."""
        return [bool(each[-1].refusal) for command, each in self._tries() if name in command]

    def _is_mapped(self, way: str) -> bool:
        return bool(self.beliefs.match(None, leads(way), self.room))

    def _was_carried(self, thing: str) -> bool:
        return bool(self.beliefs.ever(PLAYER, CARRIES, thing))


def _may_be_alive(name: str) -> bool:
    """A grocer, a curator."""
    kinds = traits(name)
    return not _ALIVE.isdisjoint(kinds) if kinds else bool(_TRADE.search(head(name)))


def _is_covered(command: str) -> bool:
    return parse(command).verb.partition(" ")[0] in _COVERED or command.endswith("inventory")
