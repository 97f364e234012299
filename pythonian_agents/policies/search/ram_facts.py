"""What a command changed in the story's memory, with the parser's scratch space and the clocks left out."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from envs.inspection import Story

PARENT, BYTE = 0, 0xFF


class RamFact(NamedTuple):
    """An object's parent, one of its attributes, or a byte of a property or a global variable."""

    where: int
    """The object's number for a parent, otherwise an address."""
    bits: int
    value: int


@dataclass(slots=True)
class _Usage:
    """The situations on which one variable changed."""

    verbs: set[str] = field(default_factory=set)
    subjects: set[object] = field(default_factory=set)
    rooms: set[int] = field(default_factory=set)
    values: set[int] = field(default_factory=set)

    def is_noise(self, bits: int) -> bool:
        """A puzzle's variable answers to a few commands in a few places; these answer to anything."""
        if bits == BYTE:
            return (
                len(self.subjects) >= (4 if len(self.rooms) >= 3 else 6)
                or len(self.verbs) >= 8
                or len(self.values) > 12
            )
        widespread = len(self.rooms) >= 3 and len(self.subjects) >= 6
        return widespread or (bits != PARENT and len(self.verbs) >= 12)


class NoiseFilter:
    """The variables that matter. It starts with all, and stops watching each that proves to be noise."""

    def __init__(self, story: Story, player: int) -> None:
        self._story = story
        tables_end = max((thing.properties.stop for thing in story.objects.values()), default=0)
        # Inform keeps more properties between the objects' own and the globals.
        self._size = min(max(tables_end, story.globals.stop), story.static_start)
        self._bits = bytearray(self._size)
        for span in (range(story.first_entry, self._size), story.globals):
            self._bits[span.start : span.stop] = bytes([BYTE]) * len(self._bits[span.start : span.stop])
        self._owners: dict[int, int] = {}
        self._flags: set[int] = set()
        for number in story.objects:
            link, end = story.parent_address(number), story.entry(number + 1)
            self._flags.update(range(story.entry(number), link))
            self._owners.update(dict.fromkeys(range(link, link + story.link_size), number))
            self._bits[link + story.link_size : end] = bytes(end - link - story.link_size)
        self._watched = np.frombuffer(self._bits, np.uint8, self._size) != 0
        self._usages: dict[tuple[int, int], _Usage] = defaultdict(_Usage)
        self._mask = np.frombuffer(self._bits, np.uint8)
        self.wandering: set[int] = set()
        """The objects that move about by themselves, or follow the player from room to room."""
        self._noisy_attributes: Counter[tuple[int, int]] = Counter()
        self._rooms: set[int] = set()
        self._movers: dict[RamFact, set[str]] = defaultdict(set)
        """The verbs under which a wandering object has reached some parent."""
        if player:
            link = story.parent_address(player)
            self._watched[link : link + story.link_size] = False

    def signature(self, ram: bytes | memoryview) -> bytes:
        """Equal for two states in which the player's place and all that matters are the same."""
        return (np.frombuffer(ram, np.uint8, self._size) & self._mask).tobytes()

    def changes(self, before: bytes, after: bytes) -> list[RamFact]:
        differs = np.frombuffer(before, np.uint8, self._size) != np.frombuffer(after, np.uint8, self._size)
        differs &= self._watched
        facts = []
        for address in differs.nonzero()[0].tolist():
            if owner := self._owners.get(address):
                fact = RamFact(owner, PARENT, self._story.parent(after, owner))
                if fact not in facts:
                    facts.append(fact)
            elif address in self._flags:
                flipped = (before[address] ^ after[address]) & self._bits[address]
                while bit := flipped & -flipped:
                    facts.append(RamFact(address, bit, after[address] & bit))
                    flipped ^= bit
            else:
                facts.append(RamFact(address, BYTE, after[address]))
        return facts

    def holds(self, fact: RamFact, ram: bytes) -> bool:
        where, bits, value = fact
        return (self._story.parent(ram, where) if bits == PARENT else ram[where] & bits) == value

    def address(self, fact: RamFact) -> int:
        return self._story.parent_address(fact.where) if fact.bits == PARENT else fact.where

    def matters(self, fact: RamFact) -> bool:
        where, bits, value = fact
        if bits != PARENT:
            return bool(self._bits[where] & bits)
        return where not in self.wandering or (value not in self._rooms and len(self._movers[fact]) < 4)

    def attributes(self, ram: bytes, number: int) -> int:
        """An object's attributes, as far as they matter."""
        start, end = self._story.entry(number), self._story.parent_address(number)
        return int.from_bytes(ram[start:end]) & int.from_bytes(self._bits[start:end])

    def note(self, facts: Iterable[RamFact], verb: str, subject: object, room: int) -> None:
        self._rooms.add(room)
        for fact in facts:
            where, bits, value = fact
            if bits == PARENT and where in self.wandering:
                if len(self._movers[fact]) < 4:
                    self._movers[fact].add(verb)
                continue
            usage = self._usages[where, bits]
            usage.verbs.add(verb)
            usage.subjects.add(subject)
            usage.rooms.add(room)
            usage.values.add(value)
            if usage.is_noise(bits):
                self.dismiss([fact])

    def dismiss(self, facts: Iterable[RamFact]) -> None:
        """Take these facts' variables for noise."""
        for where, bits, _ in facts:
            if bits == PARENT:
                self.wandering.add(where)
            elif self._bits[where] & bits:
                for address in self._same_attribute_elsewhere(where, bits):
                    self._bits[address] &= ~bits
                    self._watched[address] = self._bits[address] != 0

    def _same_attribute_elsewhere(self, address: int, bits: int) -> Iterable[int]:
        """An attribute that is noise on several objects is noise on all."""
        story = self._story
        if address in self._flags:
            offset = (address - story.first_entry) % story.entry_size
            self._noisy_attributes[offset, bits] += 1
            if self._noisy_attributes[offset, bits] >= 4:
                return (story.entry(number) + offset for number in story.objects)
        return (address,)
