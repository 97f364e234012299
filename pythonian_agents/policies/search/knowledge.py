"""What every line of play teaches the search about the game."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Hashable
from functools import lru_cache
from itertools import count
from random import Random

from pythonian_agents.domains.fiction.replies import first_line, is_dark, judge
from pythonian_agents.english.commands import WAYS
from pythonian_agents.policies.search.archive import Archive
from pythonian_agents.policies.search.facts import BYTE, PARENT, Fact
from pythonian_agents.policies.search.routes import Routes
from pythonian_agents.policies.search.states import LOOK, Command, Move, Spot, State, Thing, applied
from pythonian_agents.policies.search.world import World

# How much of the search's attention each kind of discovery gets.
_PLACE, _PRIZE, _POSSESSION, _CHANGE, _DARK_PLACE, _SEAT, _REARRANGEMENT = 3.0, 2.0, 2.0, 1.0, 0.5, 0.5, 0.1


class Knowledge:
    def __init__(self, world: World, capacity: int, chance: Random) -> None:
        self.world = world
        self.archive = Archive(world.root, capacity, chance)
        self.routes = Routes()
        self.spots: dict[int, Spot] = {}
        """Where to stand in each room."""
        self.lit_rooms: set[int] = set()
        self.names: dict[int, Thing] = {}
        self.portable: set[int] = set(world.carried(world.ready))
        self.lights: dict[int, Move] = {}
        """For each thing that has lit a dark room, the move that did."""
        self.tricks: dict[int, list[Move]] = defaultdict(list)
        """By room, the deeds that first made something true."""
        self.prizes: dict[Hashable, Move] = {}
        """The end of the shortest line to each."""
        self._aspects: dict[str, list[Fact]] = defaultdict(list)
        """By a word that deeds were aimed at, what they changed apart from attributes and possessions."""
        self._covered: dict[Hashable, Fact | None] = {}
        """What needs no niche, having come with a new place, a prize or this other fact."""
        self._prize_lengths: dict[Hashable, int] = {}
        self.gist = lru_cache(maxsize=20_000)(self._without_nouns)
        """What is left of a line when the things that it names are taken out."""
        self._openers: Counter[str] = Counter()
        self._file_place(world.root, 0)

    def go(self, state: State, command: Command) -> State:
        after = self.world.step(state, command)
        self.learn(state, after)
        return after

    def learn(self, before: State, after: State) -> float:
        """Complete the move between two states, and file it. Returns the weight of what was new."""
        move = after.move
        assert move
        if after.machine is before.machine:
            return 0
        self._complete(before, after, move)
        found = self._file_prize(after, move) if move.prize else 0
        if move.reward or after.over:
            self.archive.rank(after)
        if after.over:
            return found
        if move.arrival != move.origin:
            self.routes.add(move)
        wealth = after.score + 0.3 * len(self.world.story.children(after.ram, self.world.player or 1))
        wealth -= 0.01 * after.length
        if move.prize:
            self.archive.offer(("prize", move.prize), after, wealth, _PRIZE)
        found += self._file_place(after, wealth)
        return found + self._file_facts(after, move, wealth, covered=found > 0)

    def condition(self, state: State, thing: Thing) -> Hashable:
        watch = self.world.watch
        aspects = self._aspects[thing.phrase.partition(" ")[0]]
        holding = (fact for fact in aspects if watch.matters(fact) and watch.holds(fact, state.ram))
        return thing.number and watch.attributes(state.ram, thing.number), *holding

    def _complete(self, before: State, after: State, move: Move) -> None:
        world, command = self.world, move.command
        named = [thing.number for thing in command.things]
        for thing in command.things:
            if thing.number:
                self.names.setdefault(thing.number, thing)
        move.held = tuple(
            thing for thing in command.things if thing.number and world.carries(before, thing.number)
        )
        self.portable.update(
            where for where, bits, value in move.facts if (bits, value) == (PARENT, world.player)
        )
        self._sift(before, after, move)
        if before.dark and after.dark and move.facts and move.arrival == move.origin:
            after.dark = is_dark(world.step(after, LOOK).text)
            if not after.dark and move.held:
                self.lights.setdefault(move.held[0].number, move)
        if move.reward > 0 or after.machine.seen.state == "won":
            move.prize = self._name_prize(before, move, named)
            if move.prize in before.prizes and all(earlier.reward >= 0 for earlier in move.backwards()):
                move.prize = next((move.prize, n) for n in count() if (move.prize, n) not in before.prizes)
            after.prizes |= {move.prize}
        travels = command.text in WAYS or (move.arrival.room != move.origin.room and not move.held)
        idles = command.verb in ("drop", "wait") and all(
            fact.where in named for fact in move.facts if not fact.bits
        )
        move.is_deed = bool(move.prize or (move.facts and not travels and not idles))

    def _sift(self, before: State, after: State, move: Move) -> None:
        """Keep the score itself, and whatever now proves to be noise, out of the move's facts."""
        watch, command = self.world.watch, move.command
        if move.reward:
            move.facts = [
                fact
                for fact in move.facts
                if fact.bits != BYTE or (fact.value - before.ram[fact.where] - move.reward) % 256
            ]
        elif move.facts and not after.over:
            if "\n" not in after.text and not judge(after.text).understood:
                watch.dismiss(fact for fact in move.facts if fact.bits == BYTE)
            suspects = (fact for fact in move.facts if fact.bits != PARENT or fact.where not in self.portable)
            watch.note(suspects, command.verb, command.things[:1] or command.text, move.origin.room)
            move.facts = [fact for fact in move.facts if watch.matters(fact)]

    def _name_prize(self, before: State, move: Move, named: list[int]) -> Hashable:
        if move.arrival.seat != move.origin.seat or move.arrival.room != move.origin.room:
            return "enter", move.arrival.room, move.arrival.seat
        moved = [fact for fact in move.facts if fact.bits == PARENT and fact.where in self.names]
        for fact in moved:
            # Many verbs pick a thing up first, and the points may be for that.
            take = applied("take", self.names[fact.where])
            if take == move.command or self.world.step(before, take).score == before.score + move.reward:
                return Fact(fact.where, PARENT, self.world.player)
        given_up = (fact for fact in moved if fact.where in named and fact.value != self.world.player)
        return next(given_up, (move.command.verb, next(filter(None, named), move.origin)))

    def _file_prize(self, state: State, move: Move) -> float:
        if isinstance(move.prize, Fact) and not self.world.watch.holds(move.prize, state.ram):
            return 0  # It was for taking a thing that this move then put away.
        known = self._prize_lengths.get(move.prize)
        if known is None or state.length < known:
            self.prizes[move.prize], self._prize_lengths[move.prize] = move, state.length
        return _PRIZE if known is None else 0

    def _file_place(self, state: State, wealth: float) -> float:
        spot = state.spot
        ordinary = spot.seat == spot.room and spot.prompt == self.world.ready.spot.prompt
        if ordinary or spot.room not in self.spots:
            self.spots[spot.room] = spot
        if not state.dark:
            self.lit_rooms.add(spot.room)
        weight = _DARK_PLACE if state.dark else _PLACE if self.spots[spot.room] == spot else _SEAT
        key = ("place", spot, state.dark)
        is_new = self.archive.is_new(key)
        self.archive.offer(key, state, wealth, weight)
        return weight if is_new else 0

    def _file_facts(self, state: State, move: Move, wealth: float, *, covered: bool) -> float:
        """One move opens one niche at most, however many facts it makes true."""
        found = 0.0
        opener: Fact | None = None
        # Variables come last, as the likeliest to prove noise.
        weighed = [(self._weigh(fact, move), fact) for fact in move.facts]
        for weight, fact in sorted(weighed, key=lambda pair: (-pair[0], pair[1].bits == BYTE)):
            # Something that turns up in one room or another is news only once.
            key = ("about", fact.where) if fact.bits == PARENT and fact.value in self.spots else fact
            if not weight or self._is_covered(key):
                continue
            if self.archive.is_new(key):
                if (covered or found) and weight < _POSSESSION:
                    self._covered[key] = opener
                    continue
                if move.is_deed and weight <= _CHANGE:
                    weight = self._by_its_telling(weight, state.text)
                found, opener = max(found, weight), fact
            self.archive.offer(key, state, wealth, weight, fact)
        if move.is_deed and (found > _REARRANGEMENT or covered):
            self.tricks[move.origin.room].append(move)
            self._file_aspects(move)
        return found

    def _by_its_telling(self, weight: float, reply: str) -> float:
        """A change that the game tells of in words of its own matters more than one more of a kind."""
        gist = self.gist(first_line(reply))
        self._openers[gist] += 1
        return max(1 / self._openers[gist], _REARRANGEMENT, 0.3 * weight)

    def _without_nouns(self, line: str) -> str:
        nouns, length = self.world.grammar.nouns, self.world.story.word_length
        return " ".join(word for word in re.findall(r"[a-z']+", line.lower()) if word[:length] not in nouns)

    def _is_covered(self, key: Hashable) -> bool:
        if key not in self._covered:
            return False
        opener = self._covered[key]
        return opener is None or self.world.watch.matters(opener)

    def _file_aspects(self, move: Move) -> None:
        things, text = move.command.things, move.command.text
        aspects = self._aspects[things[0].phrase.partition(" ")[0] if things else text.rpartition(" ")[2]]
        hidden = [
            fact for fact in move.facts if fact.bits in (BYTE, PARENT) and fact.where not in self.portable
        ]
        aspects[:] = [fact for fact in aspects + sorted(hidden)[:1] if self.world.watch.matters(fact)][:3]

    def _weigh(self, fact: Fact, move: Move) -> float:
        if fact.bits != PARENT:
            # A thing that is put away or destroyed takes its attributes along.
            parted = any(not bits and where in self.portable for where, bits, _ in move.facts)
            return _REARRANGEMENT if parted or not move.is_deed else _CHANGE
        if fact.value == self.world.player:
            return _POSSESSION
        if fact.where not in self.portable:
            return _CHANGE if move.is_deed or move.arrival == move.origin else _REARRANGEMENT
        return 0 if fact.value in self.spots else _REARRANGEMENT
