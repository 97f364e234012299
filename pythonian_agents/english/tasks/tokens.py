"""The grammar's terminals: parsers for one word or one set phrase."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any

from parsy import Parser, Result

from pythonian_agents.english.tasks.words import Lexicon, Word, expand

END = Word("")


class Sentence(list[Word]):
    """What the grammar parses. It carries its lexicon, so that one grammar serves every domain."""

    def __init__(self, text: str, lexicon: Lexicon) -> None:
        super().__init__(lexicon.words(text))
        self.lexicon = lexicon
        self.results: dict[tuple[Parser, int], Result] = {}

    def at(self, index: int) -> Word:
        return self[index] if 0 <= index < len(self) else END


def terminal(match: Callable[[Sentence, int], tuple[int, Any] | None]) -> Parser:
    """A parser from a function that gives how many words it takes, and their value."""

    def parse(sentence: Sentence, index: int) -> Result:
        found = match(sentence, index)
        return Result.success(index + found[0], found[1]) if found else Result.failure(index, "")

    return Parser(parse)


def remembered(parser: Parser) -> Parser:
    """Parses each place once. Without this, backtracking over nested phrases takes exponential time."""

    def parse(sentence: Sentence, index: int) -> Result:
        if (parser, index) not in sentence.results:
            sentence.results[parser, index] = parser(sentence, index)
        return sentence.results[parser, index]

    return Parser(parse)


def word(test: Callable[[Word], object]) -> Parser:
    return terminal(lambda words, at: (1, words[at]) if at < len(words) and test(words[at]) else None)


def ahead(test: Callable[[Sentence, int], object]) -> Parser:
    return terminal(lambda words, at: (0, None) if test(words, at) else None)


class Phrases:
    """The longest of some set phrases that the words begin with."""

    def __init__(self, phrases: str | Mapping[str, str]) -> None:
        """Its value is the key of the list that has it, or else the phrase."""
        self._lists = {"": phrases} if isinstance(phrases, str) else phrases

    @cached_property
    def _values(self) -> dict[str, str]:
        return {phrase: key or phrase for key, some in self._lists.items() for phrase in expand(some)}

    @cached_property
    def _longest(self) -> dict[str, int]:
        """By first word."""
        lengths = sorted((phrase.count(" ") + 1, phrase.partition(" ")[0]) for phrase in self._values)
        return {first: length for length, first in lengths}

    def __call__(self, words: Sentence, at: int) -> tuple[int, str] | None:
        for length in range(min(self._longest.get(words.at(at).text, 0), len(words) - at), 0, -1):
            phrase = " ".join([each.text for each in words[at : at + length]])
            if phrase in self._values:
                return length, self._values[phrase]
        return None


def one_of(phrases: str | Mapping[str, str]) -> Parser:
    return terminal(Phrases(phrases))
