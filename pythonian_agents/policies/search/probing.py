"""Tries commands that are new to a state's things and room, the likeliest first."""

from __future__ import annotations

import math
import re
from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from enum import Enum
from functools import lru_cache
from random import Random
from typing import NamedTuple

from pythonian_agents.perception.prose.commands import WAYS
from pythonian_agents.perception.prose.replies import first_line, judge
from pythonian_agents.policies.ideas import lexicon
from pythonian_agents.policies.search.knowledge import Knowledge
from pythonian_agents.policies.search.sight import Sight
from pythonian_agents.policies.search.states import WAIT, Command, State, Thing
from pythonian_agents.policies.search.templates import TOPIC, Template, templates_of

_PROBES_A_VISIT = 40
_RARE = 3
"""A reply that a template has drawn on no more occasions than this was written for them."""
_ANSWERS = ("", "yes", "no", "1", "2", "3")
_WORD = re.compile(r"[a-z']+")


class Occasion(Enum):
    """What a template is tried on. Each value: which things are in hand, and a factor on the chance."""

    ROOM = (), 1.0
    WORD = (), 0.5
    THING = (False,), 1.0
    CHANGED_THING = (False,), 0.3
    TOOL = (True,), 1.0
    CHANGED_TOOL = (True,), 0.3
    TOOL_IN_ROOM = (True,), 0.02
    THING_WITH_TOOL = (False, True), 1.0
    TOOL_ON_THING = (True, False), 1.0
    TWO_TOOLS = (True, True), 0.3
    TWO_THINGS = (False, False), 0.05


_PAIRINGS = {occasion.value[0]: occasion for occasion in Occasion if len(occasion.value[0]) == 2}


@dataclass(slots=True, eq=False)
class _Trial:
    """How one template has fared on one kind of occasion."""

    template: Template
    bit: int
    chance: float
    tries: int = 0
    finds: float = 0

    @property
    def promise(self) -> float:
        return (self.finds + 0.5) / (self.tries + 0.5 / self.chance)


class _Probe(NamedTuple):
    trial: _Trial
    key: Hashable
    things: tuple[Thing, ...]
    word: str = ""


@dataclass(slots=True, eq=False)
class _Lead:
    """A command that did nothing but drew a reply of its own: it may work when something else has changed."""

    text: str
    things: tuple[Thing, ...]
    occasions: set[Hashable] = field(repr=False)
    retries: int = 0


class Prober:
    def __init__(self, knowledge: Knowledge, sight: Sight, chance: Random) -> None:
        self._known, self._world, self._chance = knowledge, knowledge.world, chance
        self._sight = sight
        self.templates = templates_of(self._world.story, self._world.grammar)
        self._trials = {occasion: self._trials_for(occasion) for occasion in Occasion}
        self._due: dict[Occasion, int] = {}
        self._tried: dict[Hashable, int] = {}
        """For each occasion, a bit for every template tried."""
        self._threshold = 0.05
        """The promise that a trial needs. It sinks as the better ones run out."""
        self._next_review = 0
        self._first_conditions: dict[Hashable, int] = {}
        self._replies: dict[tuple[str, str], set[Hashable]] = defaultdict(set)
        self._leads: dict[int, list[_Lead]] = defaultdict(list)
        self._seen: set[Hashable] = set()
        self._outlines: list[bytes] = []
        """Of the state being visited, and of the same after a wait."""
        self._gist = lru_cache(maxsize=20_000)(self._without_nouns)

    def visit(self, state: State, *, afresh: bool = False) -> None:
        """`afresh` is for a state in which something new has just happened."""
        things = self._sight.things(state, afresh=afresh)
        idle = self._world.step(state, WAIT)
        carried = set(self._world.carried(state))
        self._outline(state, idle)
        for command in list(self._first_thoughts(state, things, carried, afresh)):
            self._try(state, idle, command.text, command.things)
        self._follow_leads(state, idle, things, afresh)
        if self._world.steps >= self._next_review:
            self._review()
        probes = list(self._probes(state, things, carried))
        self._chance.shuffle(probes)
        probes.sort(key=lambda probe: -probe.trial.promise)
        del probes[4 * _PROBES_A_VISIT :]
        self._threshold *= math.exp(0.02 * (len(probes) / _PROBES_A_VISIT - 1))
        for trial, key, named, word in probes:
            self._tried[key] = self._tried.get(key, 0) | trial.bit
            trial.tries += 1
            trial.finds += min(self._try(state, idle, trial.template.text, named, word), 1)

    def _outline(self, *states: State) -> None:
        self._outlines = [self._world.watch.outline(state.ram) for state in states]

    def novelty(self, state: State, room: int) -> int:
        """How many of the things in hand have never been to the room."""
        return sum((number, room) not in self._seen for number in self._world.carried(state))

    def _trials_for(self, occasion: Occasion) -> list[_Trial]:
        in_hand, factor = occasion.value
        trials: list[_Trial] = []
        for template in self.templates:
            takes_a_word_alone = TOPIC in template.text and not template.held
            if len(template.held) == len(in_hand) and takes_a_word_alone == (occasion is Occasion.WORD):
                awkward = any(
                    wanted and not held for wanted, held in zip(template.held, in_hand, strict=True)
                )
                trials.append(
                    _Trial(template, 1 << len(trials), template.chance * factor * (0.05 if awkward else 1))
                )
        return trials

    def _review(self) -> None:
        if self._threshold < 2e-6:
            # Everything has been tried once. Circumstances have changed since.
            self._tried.clear()
            self._threshold = 1e-3
        for occasion, trials in self._trials.items():
            self._due[occasion] = sum(trial.bit for trial in trials if trial.promise >= self._threshold)
        self._next_review = self._world.steps + 200

    def _first_thoughts(
        self, state: State, things: list[Thing], carried: set[int], afresh: bool
    ) -> Iterator[Command]:
        """The ways out, and what the prose and the things' names suggest."""
        spot = state.spot
        if self._is_new((spot, state.dark)) or afresh or self._chance.random() < 0.1:
            known = {way.move.command.text for way in self._known.routes.ways[spot].values()}
            asked = spot.prompt != self._world.ready.spot.prompt or state is self._world.root
            yield from (Command(way) for way in WAYS + _ANSWERS * asked if way not in known)
        hints = self._sight.hints[spot.room]
        for hint in [hint for hint, tried in hints.items() if not tried]:
            hints[hint] = True
            yield Command(hint, tuple(thing for thing in things if hint.endswith(" " + thing.phrase))[:1])
        for thing in things:
            held = thing.number in carried
            self._seen.add((thing.number, spot.room))
            if self._is_new((thing, held, state.dark)):
                uses = lexicon.uses(lexicon.traits(thing.phrase), held)
                texts = [text for text, chance in uses.items() if chance >= 0.05]
                yield from (
                    Command(text, (thing,)) for text in texts + ["turn on {}", "light {}"] * state.dark
                )

    def _is_new(self, key: Hashable) -> bool:
        is_new = key not in self._seen
        self._seen.add(key)
        return is_new

    def _follow_leads(self, state: State, idle: State, things: list[Thing], afresh: bool) -> None:
        leads = self._leads[state.spot.room]
        leads[:] = [lead for lead in leads if len(lead.occasions) <= _RARE]
        for lead in leads[:]:
            is_due = self._chance.random() * (2 + lead.retries) < (30 if afresh else 2)
            if is_due and all(thing in things for thing in lead.things):
                lead.retries += 1
                self._try(state, idle, lead.text, lead.things, again=True)

    def _probes(self, state: State, things: list[Thing], carried: set[int]) -> Iterator[_Probe]:
        if state.dark:
            return
        room = state.spot.room
        yield from self._untried(Occasion.ROOM, state.spot, ())
        for word in self._sight.topics[room] if self._due[Occasion.WORD] else ():
            yield from self._untried(Occasion.WORD, (room, word), (), word)
        described = []
        for thing in things:
            held = thing.number in carried
            who = thing.number if thing.number in self._known.portable else (thing, room)
            condition = self._world.watch.condition(state.ram, thing.number) if thing.number else 0
            described.append((thing, held, who, condition))
            changed = self._first_conditions.setdefault((who, held), condition) != condition
            kinds = (
                (Occasion.TOOL, Occasion.CHANGED_TOOL) if held else (Occasion.THING, Occasion.CHANGED_THING)
            )
            yield from self._untried(kinds[changed], (who, condition), (thing,))
            if held:
                yield from self._untried(Occasion.TOOL_IN_ROOM, (who, state.spot), (thing,))
        for first, first_held, one, one_condition in described:
            for second, second_held, other, other_condition in described:
                occasion = _PAIRINGS[first_held, second_held]
                if first is not second and self._due[occasion]:
                    key = one, other, other_condition if first_held else one_condition
                    yield from self._untried(occasion, key, (first, second))

    def _untried(
        self, occasion: Occasion, key: Hashable, things: tuple[Thing, ...], word: str = ""
    ) -> list[_Probe]:
        key = occasion.name, key
        due, trials = self._due[occasion] & ~self._tried.get(key, 0), self._trials[occasion]
        probes = []
        while bit := due & -due:
            probes.append(_Probe(trials[bit.bit_length() - 1], key, things, word))
            due ^= bit
        return probes

    def _try(
        self,
        state: State,
        idle: State,
        text: str,
        things: tuple[Thing, ...],
        word: str = "",
        *,
        again: bool = False,
    ) -> float:
        """Returns the weight of what it found. `again` repeats the command while the replies differ."""
        if TOPIC in text and not word:
            word = self._chance.choice(
                [*self._sight.topics[self._chance.choice((0, state.spot.room))], "hello"]
            )
        command = Command(text.format(*(thing.phrase for thing in things), topic=word), things)
        reply = None if again else self._world.glance(state, command.text, self._outlines)
        if reply is not None and len(self._replies[text, self._gist(first_line(reply))]) > _RARE:
            return 0
        after = self._world.step(state, command)
        found = self._learn(state, idle, after)
        if found is None and not after.over:
            self._note_reply(state, text, things, after.text)
        for _ in range(4 if again and found is None else 0):
            state, after = after, self._world.step(after, command)
            if state.over or first_line(after.text) == first_line(state.text):
                break
            if self._learn(state, self._world.step(state, WAIT), after) is not None:
                break
        return found or 0

    def _learn(self, state: State, idle: State, after: State) -> float | None:
        """None if the command did no more than waiting does."""
        move, waited = after.move, idle.move
        assert move and waited
        if move.facts:
            move.facts = [fact for fact in move.facts if fact not in waited.facts]
        stayed = after.spot in (state.spot, idle.spot) and after.score in (state.score, idle.score)
        if stayed and not move.facts and after.machine.seen.state != "won":
            return None
        found = self._known.learn(state, after)
        self._outline(state, idle)
        if found and not after.over:
            self._sight.hear(after.spot.room, after.text)
        return None if stayed and not move.facts else found

    def _note_reply(self, state: State, text: str, things: tuple[Thing, ...], reply: str) -> None:
        line, room = first_line(reply), state.spot.room
        occasions = self._replies[text, self._gist(line)]
        if len(occasions) <= _RARE and (room, things) not in occasions:
            occasions.add((room, things))
            if judge(line).understood and text not in ("examine {}", "read {}", "look"):
                self._leads[room].append(_Lead(text, things, occasions))
            if len(occasions) == 1:
                self._sight.hear(room, reply)

    def _without_nouns(self, line: str) -> str:
        nouns, length = self._world.grammar.nouns, self._world.story.word_length
        return " ".join(word for word in _WORD.findall(line.lower()) if word[:length] not in nouns)
