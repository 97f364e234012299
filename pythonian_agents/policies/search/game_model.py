"""What every command sequence teaches the search about the game."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from functools import lru_cache
from random import Random

from pythonian_agents.domains.fiction.replies import is_dark, judge
from pythonian_agents.english.commands import WAYS
from pythonian_agents.policies.search import tuning
from pythonian_agents.policies.search.achievements import AchievementNamer
from pythonian_agents.policies.search.archive import Archive
from pythonian_agents.policies.search.barred_ways import BarredWays
from pythonian_agents.policies.search.handlers import Handlers
from pythonian_agents.policies.search.ram_facts import BYTE, PARENT, RamFact
from pythonian_agents.policies.search.simulator import Simulator
from pythonian_agents.policies.search.states import (
    LOOK,
    WAIT,
    GroundCommand,
    Position,
    State,
    Thing,
    Transition,
)
from pythonian_agents.policies.search.templates import templates_of
from pythonian_agents.policies.search.travel_graph import TravelGraph


class GameModel:
    def __init__(self, simulator: Simulator, capacity: int, rng: Random) -> None:
        self.simulator = simulator
        self.archive = Archive(simulator.root, capacity, rng)
        self.graph = TravelGraph()
        self.barred_ways = BarredWays()
        self.handlers = Handlers(simulator.story, simulator.grammar)
        templates = templates_of(simulator.story, simulator.grammar)
        self.templates = [each for each in templates if each.action not in self.handlers.debugging_actions]
        self.writers: dict[int, list[Transition]] = defaultdict(list)
        """By address, the useful actions that change it."""
        self.sightings: dict[int, int] = {}
        """The room in which each object was last in view."""
        self.positions: dict[int, Position] = {}
        """Where to stand in each room."""
        self.lit_rooms: set[int] = set()
        self.names: dict[int, Thing] = {}
        self.portable: set[int] = set(simulator.carried(simulator.ready))
        self.lights: dict[int, Transition] = {}
        """For each thing that has lit a dark room, the move that did."""
        self.useful_actions: dict[int, list[Transition]] = defaultdict(list)
        """By room, the actions that first made something true."""
        self.achievements: dict[Hashable, Transition] = {}
        """The end of the shortest sequence to each."""
        self._covered: dict[Hashable, RamFact | None] = {}
        """What needs no cell, having come with a new place, an achievement or this other fact."""
        self._achievement_lengths: dict[Hashable, int] = {}
        self.reply_shape = lru_cache(maxsize=20_000)(self._without_nouns)
        """What is left of a reply when the things that it names are taken out."""
        self._namer = AchievementNamer(simulator, self.names, self.reply_shape)
        self._words: set[str] = set()
        self._value_counts: Counter[tuple[int, int]] = Counter()
        self._record_place(simulator.root, 0)

    def named(self, numbers: Iterable[int]) -> list[Thing]:
        """Those of the objects for which the parser has taken a name."""
        return [self.names[number] for number in numbers if number in self.names]

    def go(self, state: State, command: GroundCommand) -> State:
        after = self.simulator.step(state, command)
        self.learn(state, after)
        return after

    def isolate(self, before: State, idle: State, after: State) -> bool:
        """Take out of the move's facts what waiting changes too. Returns whether it did more than that."""
        move = after.move
        assert move and idle.move
        own_changes = (fact for fact in move.facts if fact not in idle.move.facts)
        move.facts = list(filter(self.simulator.noise.matters, own_changes))
        stayed = after.position in (before.position, idle.position)
        scored = after.score not in (before.score, idle.score) or after.machine.seen.state == "won"
        return not stayed or scored or bool(move.facts)

    def news(self, before: State, idle: State, after: State) -> list[Hashable]:
        """The keys of the weighty cells that the move would open. Records nothing."""
        move = after.move
        if not move or not self.isolate(before, idle, after) or after.over:
            return []
        move.is_effective = _changes_the_game(move, [thing.number for thing in move.command.things])
        keys: list[Hashable] = [("place", after.position, False)] * (after.position != before.position)
        if after.score > max(before.score, idle.score):
            keys.append(("achievement", self._namer.name(before, after, move)))
        if move.is_effective:
            keys += (
                key
                for weight, fact, key in self._weighed(after, move)
                if weight >= tuning.CHANGE / 2
                and (fact.bits != BYTE or fact.where in self.handlers.variables)
            )
        return list(filter(self.is_news, keys))

    def is_news(self, key: Hashable) -> bool:
        return self.archive.is_new(key) and not self._is_covered(key)

    def learn(self, before: State, after: State, *, controlled: bool = False) -> float:
        """Complete the move between two states, and record it. Returns the weight of what was new.

        `controlled` says that the move's facts leave out what waiting would have changed too.
        """
        move = after.move
        assert move
        if after.machine is before.machine:
            return 0
        self._complete(before, after, move, controlled)
        found = self._record_achievement(after, move) if move.achievement else 0
        if move.reward or after.over:
            self.archive.rank(after)
        if after.over:
            return found
        if move.arrival != move.origin:
            self.graph.add(move)
            self.barred_ways.passed(move.origin, move.command.text)
        load = len(self.simulator.story.children(after.ram, self.simulator.player or 1))
        fitness = after.score + tuning.FITNESS_A_THING * load + tuning.FITNESS_A_MOVE * after.length
        if move.achievement:
            self.archive.offer(("achievement", move.achievement), after, fitness, tuning.ACHIEVEMENT)
        return self._record_discoveries(after, move, fitness, found)

    def _record_discoveries(self, state: State, move: Transition, fitness: float, found: float) -> float:
        found += self._record_place(state, fitness)
        in_facts = self._record_facts(state, move, fitness, covered=found > 0)
        if move.is_effective and (in_facts > tuning.REARRANGEMENT or found):
            self.useful_actions[move.origin.room].append(move)
            for fact in move.facts:
                self.writers[self.simulator.noise.address(fact)].append(move)
        found += in_facts
        does_more_than_carry = any(
            fact.bits != PARENT or fact.where not in self.portable for fact in move.facts
        )
        if does_more_than_carry or move.arrival != move.origin or move.command == WAIT:
            return self._record_events(state, fitness, found)
        return found

    def _record_events(self, state: State, fitness: float, found: float) -> float:
        """New words are news: a scene's timer passes for noise, and an old fact may have a new meaning."""
        for shape in map(self.reply_shape, state.text.splitlines()):
            key = "event", shape
            if key in self._covered:
                continue
            if self.archive.is_new(key):
                # Lists of things say the same few words in ever new orders.
                has_new_words = not self._words.issuperset(shape.split())
                self._words.update(shape.split())
                if found >= tuning.EVENT or not has_new_words:
                    self._covered[key] = None
                    continue
                found = tuning.EVENT
            self.archive.offer(key, state, fitness, tuning.EVENT)
        return found

    def _complete(self, before: State, after: State, move: Transition, controlled: bool) -> None:
        self._learn_things(before, move)
        if move.reward:
            move.facts = [fact for fact in move.facts if not _is_the_score(fact, before, move.reward)]
        elif move.facts and not after.over:
            self._drop_noise(after, move, controlled)
        self._learn_light(before, after, move)
        named = [thing.number for thing in move.command.things]
        if move.reward > 0 or after.machine.seen.state == "won":
            move.achievement = self._namer.name(before, after, move)
            after.achievements |= {move.achievement}
        elif move.reward < 0:
            after.achievements -= self._undone_by(move, before)
        move.is_effective = bool(move.achievement) or _changes_the_game(move, named)

    def _undone_by(self, move: Transition, before: State) -> set[RamFact]:
        """The placements that had scored, of the things that the move took away. They can score again."""
        parent = self.simulator.story.parent
        return {RamFact(number, PARENT, parent(before.ram, number)) for number in _moved(move)}

    def _learn_things(self, before: State, move: Transition) -> None:
        objects = [thing for thing in move.command.things if thing.number]
        for thing in objects:
            self.names.setdefault(thing.number, thing)
        move.held = tuple(thing for thing in objects if self.simulator.carries(before, thing.number))
        in_hand = PARENT, self.simulator.player
        taken = {where for where, bits, value in move.facts if (bits, value) == in_hand}
        self.portable |= taken | {thing.number for thing in move.held}.intersection(_moved(move))
        self.simulator.noise.wandering -= taken  # Someone had carried it about.

    def _learn_light(self, before: State, after: State, move: Transition) -> None:
        if before.dark and after.dark and move.facts and move.arrival == move.origin:
            after.dark = is_dark(self.simulator.step(after, LOOK).text)
            if not after.dark and move.held:
                self.lights.setdefault(move.held[0].number, move)

    def _drop_noise(self, after: State, move: Transition, controlled: bool) -> None:
        noise, command = self.simulator.noise, move.command
        if "\n" not in after.text and not judge(after.text).understood:
            noise.dismiss(fact for fact in move.facts if fact.bits == BYTE)
        # A door that opens by itself does so under any command, and matters all the same.
        suspects = (
            fact
            for fact in move.facts
            if (fact.where not in self.portable if fact.bits == PARENT else controlled or fact.bits == BYTE)
        )
        noise.note(suspects, command.verb, command.things[:1] or command.text, move.origin.room)
        move.facts = list(filter(noise.matters, move.facts))

    def _record_achievement(self, state: State, move: Transition) -> float:
        if isinstance(move.achievement, RamFact) and not self.simulator.noise.holds(
            move.achievement, state.ram
        ):
            return 0  # It was for taking a thing that this move then put away.
        known = self._achievement_lengths.get(move.achievement)
        if known is None or state.length < known:
            self.achievements[move.achievement] = move
            self._achievement_lengths[move.achievement] = state.length
        return tuning.ACHIEVEMENT if known is None else 0

    def _record_place(self, state: State, fitness: float) -> float:
        position = state.position
        ordinary = position.seat == position.room and position.prompt == self.simulator.ready.position.prompt
        if ordinary or position.room not in self.positions:
            self.positions[position.room] = position
        if not state.dark:
            self.lit_rooms.add(position.room)
        in_light = tuning.PLACE if self.positions[position.room] == position else tuning.VEHICLE
        weight = tuning.DARK_PLACE if state.dark else in_light
        key = ("place", position, state.dark)
        is_new = self.archive.is_new(key)
        self.archive.offer(key, state, fitness, weight)
        return weight if is_new else 0

    def _record_facts(self, state: State, move: Transition, fitness: float, *, covered: bool) -> float:
        """One move opens one cell at most, however many facts it makes true."""
        found = 0.0
        opener: RamFact | None = None
        for weight, fact, key in self._weighed(state, move):
            if self._is_covered(key):
                continue
            if self.archive.is_new(key):
                if (covered or found) and weight < tuning.POSSESSION:
                    self._covered[key] = opener
                    continue
                if fact.bits in (BYTE, PARENT) and weight < tuning.POSSESSION:
                    self._value_counts[fact[:2]] += 1
                found, opener = max(found, weight), fact
            self.archive.offer(key, state, fitness, weight, fact)
        return found

    def _weighed(self, state: State, move: Transition) -> list[tuple[float, RamFact, Hashable]]:
        """The facts with their cells' keys, heaviest first. Variables come last, as the likeliest noise."""
        weighed = [
            # A counter's later values say less, and so do a thing's later places.
            (
                weight / (1 + self._value_counts[fact[:2]] * (weight < tuning.POSSESSION)),
                fact,
                self._key(state, move, fact),
            )
            for fact in move.facts
            if (weight := self._weigh(fact, move))
        ]
        return sorted(weighed, key=lambda each: (-each[0], each[1].bits == BYTE))

    def _key(self, state: State, move: Transition, fact: RamFact) -> Hashable:
        story = self.simulator.story
        if fact.bits == PARENT:
            # Something that turns up by itself in one room or another is news only once.
            was_named = any(thing.number == fact.where for thing in move.command.things)
            return ("about", fact.where) if fact.value in self.positions and not was_named else fact
        if fact.bits == BYTE or not move.command.things:
            return fact
        # To shut or to start a machine is something else with its load inside.
        owner = (fact.where - story.first_entry) // story.entry_size + 1
        load = [n for n in story.children(state.ram, owner) if (n, owner) in self.handlers.pairs]
        return (fact, frozenset(load)) if load and owner not in self.positions else fact

    def _without_nouns(self, line: str) -> str:
        nouns, length = self.simulator.grammar.nouns, self.simulator.story.word_length
        return " ".join(word for word in re.findall(r"[a-z']+", line.lower()) if word[:length] not in nouns)

    def _is_covered(self, key: Hashable) -> bool:
        if key not in self._covered:
            return False
        opener = self._covered[key]
        return opener is None or self.simulator.noise.matters(opener)

    def _is_a_flag(self, fact: RamFact) -> bool:
        return fact.bits == BYTE and fact.value == 1 and fact.where in self.handlers.variables

    def _weigh(self, fact: RamFact, move: Transition) -> float:
        if fact.bits != PARENT:
            if move.command == WAIT and self._is_a_flag(fact):
                return tuning.CHANGE  # A timer has run out, perhaps without a word.
            # A thing that is put away or destroyed takes its attributes along.
            parted = not self.portable.isdisjoint(_moved(move))
            return tuning.REARRANGEMENT if parted or not move.is_effective else tuning.CHANGE
        if fact.value == self.simulator.player:
            return tuning.POSSESSION
        if fact.where not in self.portable:
            return tuning.CHANGE if move.is_effective or move.arrival == move.origin else tuning.REARRANGEMENT
        if fact.value not in self.positions and (fact.where, fact.value) in self.handlers.pairs:
            return tuning.EVENT
        return 0 if fact.value else tuning.REARRANGEMENT


def _moved(move: Transition) -> list[int]:
    return [fact.where for fact in move.facts if fact.bits == PARENT]


def _is_the_score(fact: RamFact, before: State, reward: int) -> bool:
    return fact.bits == BYTE and (fact.value - before.ram[fact.where] - reward) % 256 == 0


def _changes_the_game(move: Transition, named: list[int]) -> bool:
    travels = move.command.text in WAYS or (move.arrival.room != move.origin.room and not move.held)
    is_passive = move.command == LOOK or move.command.verb in ("drop", "wait")
    idles = is_passive and set(named).issuperset(_moved(move))
    return bool(move.facts) and not travels and not idles
