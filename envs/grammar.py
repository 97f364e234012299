"""The sentence forms that a story's parser accepts, read from the tables that ZIL and Inform compile.

The formats are those of the Inform Technical Manual (section 8.6) and of ztools' `infodump`.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from enum import Enum
from itertools import pairwise
from typing import NamedTuple

from envs.inspection import Story, Word


class Slot(Enum):
    THING = "thing"
    HELD = "held"
    TOPIC = "topic"
    """Any word, whether or not it names something in sight."""


Token = str | Slot


class Form(NamedTuple):
    """`unlock THING with HELD`. Forms with one action mean the same."""

    action: int
    verbs: tuple[str, ...]
    tokens: tuple[Token, ...]


class _Line(NamedTuple):
    action: int
    tokens: tuple[Token, ...]
    end: int


_ZIL_PREPOSITION, _ZIL_DIRECTION, _ZIL_ADJECTIVE, _ZIL_VERB, _NOUN = 0x08, 0x10, 0x20, 0x40, 0x80
_ZIL_MUST_HAVE = 0x02
_INFORM_VERB, _INFORM_META, _INFORM_PREPOSITION = 0x01, 0x02, 0x08
_INFORM_SLOTS = {1: Slot.HELD, 3: Slot.HELD, 4: Slot.HELD, 7: Slot.TOPIC, 8: Slot.TOPIC, 9: Slot.TOPIC}
_END_OF_LINE = 15
_USUAL_PREPOSITIONS = ("with", "in", "on", "up", "down", "under", "to", "at")


class Grammar:
    """`forms` is empty for a story from any other compiler."""

    def __init__(self, story: Story) -> None:
        self._story = story
        words = list(story.dictionary.values())
        self.by_zil = any(word.text == "north" and word.data[0] & _ZIL_DIRECTION for word in words)
        naming = _NOUN | _ZIL_ADJECTIVE if self.by_zil else _NOUN
        self.nouns = frozenset(word.text for word in words if word.data[0] & naming)
        """With the adjectives, which Inform doesn't tell apart."""
        self.adjectives = self.nouns - {word.text for word in words if word.data[0] & _NOUN}
        self._verbs: dict[int, list[str]] = defaultdict(list)
        self._prepositions: dict[int, list[str]] = defaultdict(list)
        for word in words:
            (self._file_zil_word if self.by_zil else self._file_inform_word)(word)
        formats = (self._zil_line, self._packed_zil_line) if self.by_zil else (self._gv2_line, self._gv1_line)
        self.end = 0
        """The address after the last sentence form, where the table of the actions' routines follows."""
        self.forms = next((forms for line in formats if (forms := self._read(line))), [])

    def _file_zil_word(self, word: Word) -> None:
        flags, first, second = word.data[:3]
        if flags & _ZIL_VERB:
            self._verbs[255 - (first if flags & 3 == 1 else second)].append(word.text)
        if flags & _ZIL_PREPOSITION:
            self._prepositions[first if flags & 3 == 0 else second].append(word.text)

    def _file_inform_word(self, word: Word) -> None:
        flags, verb, preposition = word.data[:3]
        if flags & _INFORM_VERB and not flags & _INFORM_META:
            self._verbs[255 - verb].append(word.text)
        if flags & _INFORM_PREPOSITION:
            self._prepositions[preposition].append(word.text)

    def _read(self, line_at: Callable[[int], _Line]) -> list[Form]:
        """Nothing names the format: in the right one, each verb's lines end where the next verb's begin."""
        story, table = self._story, self._story.static_start
        starts = [story.word_at(at) for at in range(table, min(story.word_at(table), table + 512), 2)]
        try:
            entries = {start: list(self._lines(start, line_at)) for start in starts}
        except LookupError:
            return []
        gaps = [end - entries[start][-1].end for start, end in pairwise(sorted(entries)) if entries[start]]
        if sum(gap in (0, 1) for gap in gaps) < 0.8 * len(gaps):  # Early ZIL pads to a word.
            return []
        self.end = max((line.end for lines in entries.values() for line in lines), default=0)
        return [
            Form(line.action, tuple(self._verbs[number]), line.tokens)
            for number, start in enumerate(starts)
            if number in self._verbs
            for line in entries[start]
        ]

    def _lines(self, start: int, line_at: Callable[[int], _Line]) -> Iterator[_Line]:
        at = start + 1
        for _ in range(self._story.image[start]):
            line = line_at(at)
            at = line.end
            yield line

    def _preposition(self, number: int) -> tuple[Token, ...]:
        spellings = self._prepositions.get(number, [])
        return tuple([word for word in _USUAL_PREPOSITIONS if word in spellings] or spellings)[:1]

    def _zil_tokens(
        self, count: int, prepositions: tuple[int, int], flags: tuple[int, int]
    ) -> tuple[Token, ...]:
        tokens = self._preposition(prepositions[0]) if count == 0 else ()
        for index in range(count):
            slot = Slot.HELD if flags[index] & _ZIL_MUST_HAVE else Slot.THING
            tokens += (*self._preposition(prepositions[index]), slot)
        return tokens

    def _zil_line(self, at: int) -> _Line:
        line = self._story.image[at : at + 8]
        return _Line(line[7], self._zil_tokens(line[0], (line[1], line[2]), (line[5], line[6])), at + 8)

    def _packed_zil_line(self, at: int) -> _Line:
        line = self._story.image[at : at + 7]
        count = line[0] >> 6
        first, second = (byte | 0xC0 if byte & 0x3F else 0 for byte in (line[0], line[4]))
        return _Line(
            line[1], self._zil_tokens(count, (first, second), (line[3], line[6])), at + (2, 4, 7)[count]
        )

    def _gv1_line(self, at: int) -> _Line:
        line = self._story.image[at : at + 8]
        tokens: tuple[Token, ...] = ()
        slots = line[0]
        for token in line[1:7]:
            if token >= 180:
                tokens += self._preposition(token)
            elif slots:
                slots -= 1
                tokens += (Slot.TOPIC if 48 <= token < 128 else _INFORM_SLOTS.get(token, Slot.THING),)
        return _Line(line[7], tokens, at + 8)

    def _gv2_line(self, at: int) -> _Line:
        story = self._story
        action, at = story.word_at(at) & 0x3FF, at + 2
        tokens: list[Token] = []
        while (kind := story.image[at]) != _END_OF_LINE:
            value, at = story.word_at(at + 1), at + 3
            if kind & 0x10:  # Another spelling of the token before.
                continue
            if kind & 0x0F == 2:
                tokens.append(story.dictionary[value].text)
            elif kind & 0x0F == 1:
                tokens.append(_INFORM_SLOTS.get(value, Slot.THING))
            else:
                tokens.append(Slot.TOPIC if kind & 0x0F in (5, 6) else Slot.THING)
        return _Line(action, tuple(tokens), at + 1)
