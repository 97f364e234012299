"""The tables of a Z-machine story: its dictionary and its objects (Standard 1.1, sections 3, 12 and 13).

A player sees none of this. Among the policies, only `search` may read it.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from envs.characters import FIRST_EXTRA, table_in

_ALPHABETS = ("abcdefghijklmnopqrstuvwxyz", "ABCDEFGHIJKLMNOPQRSTUVWXYZ", " \n0123456789.,!?_#'\"/\\-:()")
_FIRST_PUNCTUATION = " 0123456789.,!?_#'\"/\\<-:()"
"""The third alphabet in version 1."""
GLOBAL_COUNT = 240


class Word(NamedTuple):
    text: str
    """Cut to the dictionary's six or nine letters."""
    data: bytes
    """The compiler's own bytes: flags, then two numbers."""


@dataclass(frozen=True, slots=True)
class StoryObject:
    number: int
    name: str
    words: tuple[str, ...]
    """The dictionary words that the parser takes for it."""
    properties: range
    """Where its property values lie."""
    values: tuple[int, ...]
    """The two-byte numbers among them, as the story starts."""


class Story:
    """Reads a story file's tables, and the object tree in any copy of its dynamic memory."""

    def __init__(self, image: bytes) -> None:
        self.image = image
        self._early = image[0] <= 3
        self.word_length = 6 if self._early else 9
        self.globals = range(self.word_at(0x0C), self.word_at(0x0C) + 2 * GLOBAL_COUNT)
        self.static_start = self.word_at(0x0E)
        self.entry_size, self.attribute_bytes, self.link_size = (9, 4, 1) if self._early else (14, 6, 2)
        self.first_entry = self.word_at(0x0A) + 2 * (31 if self._early else 63)
        self._extra_characters = dict(enumerate(table_in(image)[1], FIRST_EXTRA))
        self.dictionary = dict(self._read_dictionary())
        """By address."""

    @cached_property
    def objects(self) -> dict[int, StoryObject]:
        """By number."""
        return self._read_objects()

    def word_at(self, address: int) -> int:
        return int.from_bytes(self.image[address : address + 2])

    def stem(self, word: str) -> str:
        """As much of a word as the dictionary keeps. A digit or a hyphen takes the room of two letters."""
        if word.isalpha():
            return word[: self.word_length]
        used = accumulate(1 if letter.isalpha() else 2 for letter in word)
        return word[: sum(count <= self.word_length for count in used)]

    def entry(self, number: int) -> int:
        return self.first_entry + (number - 1) * self.entry_size

    def parent_address(self, number: int) -> int:
        """The links to the sibling and to the first child follow it."""
        return self.entry(number) + self.attribute_bytes

    def parent(self, ram: bytes | bytearray, number: int) -> int:
        at = self.first_entry + (number - 1) * self.entry_size + self.attribute_bytes
        return ram[at] if self._early else ram[at] << 8 | ram[at + 1]

    def children(self, ram: bytes | bytearray, number: int) -> list[int]:
        found: list[int] = []
        objects, early, siblings = self.objects, self._early, self.parent_address(0) + self.link_size
        at = siblings + number * self.entry_size + self.link_size
        while (child := ram[at] if early else ram[at] << 8 | ram[at + 1]) in objects and child not in found:
            found.append(child)
            at = siblings + child * self.entry_size
        return found

    def contents(self, ram: bytes, number: int) -> list[int]:
        """Everything inside the object, at any depth."""
        found = self.children(ram, number)
        for inner in found:
            found += [child for child in self.children(ram, inner) if child not in found]
        return found

    def holders(self, ram: bytes | bytearray, number: int) -> list[int]:
        """The object's parent, then that one's parent, and so on."""
        found: list[int] = []
        while (number := self.parent(ram, number)) in self.objects and number not in found:
            found.append(number)
        return found

    def _text_at(self, address: int, words: int, *, abbreviations: bool = True) -> str:
        codes, version = self._codes_at(address, words), self.image[0]
        text, alphabet, locked = "", 0, 0
        for code in codes:
            if version <= 2 and 2 <= code <= 5:
                alphabet = (locked + 1 + code % 2) % 3
                locked = alphabet if code >= 4 else locked
                continue
            if code in (4, 5):
                alphabet = code - 3
                continue
            if code == 0 or code == version == 1:
                text += " \n"[code]
            elif code <= 3 and abbreviations:
                pointer = self.word_at(0x18) + 2 * (32 * (code - 1) + next(codes, 0))
                text += self._text_at(2 * self.word_at(pointer), 32, abbreviations=False)
            elif code == 6 and alphabet == 2:
                text += self._character(next(codes, 0) << 5 | next(codes, 0))
            elif code >= 6:
                text += self._letter(alphabet, code - 6)
            alphabet = locked
        return text

    def _character(self, zscii: int) -> str:
        return self._extra_characters.get(zscii) or chr(zscii)

    def _letter(self, alphabet: int, index: int) -> str:
        own_table = self.word_at(0x34) if self.image[0] >= 5 else 0
        if own_table:
            return self._character(self.image[own_table + 26 * alphabet + index])
        return (_FIRST_PUNCTUATION if (self.image[0], alphabet) == (1, 2) else _ALPHABETS[alphabet])[index]

    def _codes_at(self, address: int, words: int) -> Iterator[int]:
        for at in range(address, address + 2 * words, 2):
            word = self.word_at(at)
            yield from (word >> 10 & 31, word >> 5 & 31, word & 31)
            if word & 0x8000:
                return

    def _read_dictionary(self) -> Iterator[tuple[int, Word]]:
        header = self.word_at(0x08) + 1 + self.image[self.word_at(0x08)]
        size, count, text_words = self.image[header], self.word_at(header + 1), self.word_length // 3
        for address in (header + 3 + index * size for index in range(count)):
            data = self.image[address + 2 * text_words : address + size].ljust(3, b"\0")
            yield address, Word(self._text_at(address, text_words), data)

    def _read_objects(self) -> dict[int, StoryObject]:
        # Nothing records the count: the entries run up to the first property table.
        tables: list[int] = []
        end = self.static_start
        while (following := self.entry(len(tables) + 2)) <= end:
            tables.append(self.word_at(following - 2))
            end = min(end, tables[-1])
        properties = [dict(self._properties(table)) for table in tables]
        naming = self._naming_property(properties)
        return {
            number: StoryObject(
                number,
                self._text_at(table + 1, self.image[table]),
                tuple(self._words_in(own.get(naming, range(0)))),
                range(table, max((values.stop for values in own.values()), default=table)),
                tuple(self.word_at(at) for values in own.values() for at in values[:-1:2]),
            )
            for number, (table, own) in enumerate(zip(tables, properties, strict=True), 1)
        }

    def _properties(self, table: int) -> Iterator[tuple[int, range]]:
        at = table + 1 + 2 * self.image[table]
        while at < self.static_start and (first := self.image[at]):
            if self._early:
                number, size = first & 31, (first >> 5) + 1
            elif first & 0x80:
                at += 1
                number, size = first & 63, self.image[at] & 63 or 64
            else:
                number, size = first & 63, (first >> 6) + 1
            yield number, range(at + 1, at + 1 + size)
            at += 1 + size

    def _naming_property(self, properties: list[dict[int, range]]) -> int:
        """Compilers number it differently; it is the one that most often lists dictionary words."""
        votes = Counter(
            number
            for own in properties
            for number, values in own.items()
            if 2 * len(self._words_in(values)) == len(values)
        )
        return max(votes, key=votes.__getitem__, default=0)

    def _words_in(self, values: range) -> list[str]:
        addresses = (self.word_at(at) for at in values[::2])
        return [self.dictionary[address].text for address in addresses if address in self.dictionary]
