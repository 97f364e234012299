"""The grammar's terminals, and combinators that skip what can't begin with the next word."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cached_property, lru_cache
from itertools import takewhile
from operator import itemgetter
from typing import Any

import parsy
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


Parse = Callable[[Sentence, int], Result]
Test = Callable[[Word], object]


class Rule(Parser):  # type: ignore[misc]
    """A parser that knows which words it can begin with, so that `alt` needn't try it on any other."""

    def __init__(self, parse: Parse, may_begin: Test = bool, *, may_be_empty: bool = False) -> None:
        super().__init__(parse)
        self.may_begin, self.may_be_empty = may_begin, may_be_empty

    def map(self, function: Callable[[Any], Any]) -> Rule:
        def parse(sentence: Sentence, index: int) -> Result:
            it = self.wrapped_fn(sentence, index)
            return Result(True, it.index, function(it.value), it.furthest, it.expected) if it.status else it

        return Rule(parse, self.may_begin, may_be_empty=self.may_be_empty)

    def combine(self, function: Callable[..., Any]) -> Rule:
        return self.map(lambda values: function(*values))

    def then(self, other: Parser) -> Rule:
        return seq(self, other).map(itemgetter(1))

    def skip(self, other: Parser) -> Rule:
        return seq(self, other).map(itemgetter(0))

    def times(self, min: int, max: float | None = None) -> Rule:
        return Rule(
            super().times(min, max).wrapped_fn, self.may_begin, may_be_empty=self.may_be_empty or not min
        )

    def __or__(self, other: Parser) -> Rule:
        return alt(self, other)


def _as_rule(parser: Parser) -> Rule:
    return parser if isinstance(parser, Rule) else Rule(parser, may_be_empty=True)


def seq(*parsers: Parser) -> Rule:
    rules = list(map(_as_rule, parsers))
    empty = sum(1 for _ in takewhile(lambda rule: rule.may_be_empty, rules))
    return Rule(
        parsy.seq(*parsers).wrapped_fn,
        lambda first: any(rule.may_begin(first) for rule in rules[: empty + 1]),
        may_be_empty=empty == len(rules),
    )


def alt(*parsers: Parser) -> Rule:
    """The first that succeeds."""
    rules = list(map(_as_rule, parsers))

    @lru_cache(maxsize=1024)
    def candidates(first: Word) -> list[Parse]:
        return [rule.wrapped_fn for rule in rules if rule.may_be_empty or rule.may_begin(first)]

    def parse(sentence: Sentence, index: int) -> Result:
        result = Result.failure(index, "")
        for candidate in candidates(sentence.at(index)):
            if (result := candidate(sentence, index).aggregate(result)).status:
                break
        return result

    return Rule(parse, candidates, may_be_empty=any(rule.may_be_empty for rule in rules))


def terminal(match: Callable[[Sentence, int], tuple[int, Any] | None], may_begin: Test = bool) -> Rule:
    """A parser from a function that gives how many words it takes, and their value."""

    def parse(sentence: Sentence, index: int) -> Result:
        found = match(sentence, index)
        return Result.success(index + found[0], found[1]) if found else Result.failure(index, "")

    return Rule(parse, may_begin)


def remembered(parser: Parser) -> Parser:
    """Parses each place once. Without this, backtracking over nested phrases takes exponential time."""

    def parse(sentence: Sentence, index: int) -> Result:
        if (parser, index) not in sentence.results:
            sentence.results[parser, index] = parser(sentence, index)
        return sentence.results[parser, index]

    return Rule(parse, _as_rule(parser).may_begin)


def word(test: Test) -> Parser:
    return terminal(lambda words, at: (1, words[at]) if at < len(words) and test(words[at]) else None, test)


def ahead(test: Callable[[Sentence, int], object]) -> Parser:
    """Takes no word."""
    parser = terminal(lambda words, at: (0, None) if test(words, at) else None)
    return Rule(parser.wrapped_fn, lambda first: False, may_be_empty=True)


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

    def may_begin(self, first: Word) -> bool:
        return first.text in self._longest

    def __call__(self, words: Sentence, at: int) -> tuple[int, str] | None:
        if words.at(at).text not in self._longest:
            return None
        for length in range(min(self._longest.get(words.at(at).text, 0), len(words) - at), 0, -1):
            phrase = " ".join([each.text for each in words[at : at + length]])
            if phrase in self._values:
                return length, self._values[phrase]
        return None


def one_of(phrases: str | Mapping[str, str]) -> Parser:
    listed = Phrases(phrases)
    return terminal(listed, listed.may_begin)


def unless(phrases: str) -> Parser:
    listed = Phrases(phrases)
    return ahead(lambda words, at: not listed(words, at))
