"""A task's words, each marked with what the lexicon knows of it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import product
from typing import Literal, NamedTuple

from memory.relations import DIRECTIONS
from pythonian_agents.english.tasks.spellings import CONTRACTIONS, INTENSIFIERS, SHORTHAND
from pythonian_agents.english.tasks.verb_lists import IRREGULAR_VERBS, SENSES
from pythonian_agents.english.text import word_set

Inflection = Literal["", "base", "ing", "ed"]

_TOKEN = re.compile(r"[^\W_]+(?:['.#-][^\W_]+)*|#\d+|[^\s\"“”*`_]")
_CHOICE = re.compile(r"\(([^()]*)\)|\[([^\[\]]*)\]")
_SMILEY = re.compile("[\U0001f600-\U0001f644\U0001f64f\U0001f44d\u2764\ufe0f]")
_AROUND_AN_ORDER = word_set(", ; . ! then and") | {""}
_ADDING = word_set("also too well first before while")
_PUNCTUATION = {"&": "and", "+": "and", "/": "or", "—": ";", "\u2013": ";", "-": ";", "…": ";"}


class Word(NamedTuple):
    text: str
    verb: str = ""
    """The verb that it may be a form of."""
    inflection: Inflection = ""
    state: str = ""
    """The state that it may name."""


@dataclass(frozen=True, eq=False)
class Lexicon:
    """The words of one kind of game. Those for fetching and carrying are in every lexicon."""

    synonyms: Mapping[str, str] = field(default_factory=dict)
    """Other words for a verb, a state or a noun in a command, as `expand` takes them."""
    results: Mapping[str, str] = field(default_factory=dict)
    """The verbs that only ask for a state, however it is reached, and that state."""
    instruments: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The nouns of the only tools that can bring a state about."""
    broader: Mapping[str, str] = field(default_factory=dict)
    """The state that each of these is one way of being in."""
    patients: Mapping[str, str] = field(default_factory=dict)
    """The kind of thing that is brought to each state, as in "something to eat"."""
    consuming: frozenset[str] = frozenset()
    """The states after which a thing is gone."""
    commands: tuple[str, ...] = ()
    """Such as "pull ?lever". A domain's operators add theirs."""
    products: Mapping[str, str] = field(default_factory=dict)
    """The thing that each of some commands makes."""
    states: frozenset[str] = frozenset()
    """A domain's operators add theirs."""

    @cached_property
    def verbs(self) -> dict[str, str]:
        """Each verb, with its particle, and its sense."""
        own = [*self.results, *map(verb_of, self.commands)]
        alike = {other: verb for verb in own for other in expand(self.synonyms.get(verb, ""))}
        makers = {verb: "make" for each in self.products for verb in expand(self.synonyms.get(each, ""))}
        return makers | _general_senses() | alike | {verb: verb for verb in own}

    @cached_property
    def lasting_states(self) -> frozenset[str]:
        """Nothing takes a thing out of these."""
        return frozenset({*self.broader, *self.broader.values(), *self.consuming})

    @cached_property
    def _words(self) -> dict[str, Word]:
        found: dict[str, Word] = {}
        stems = dict.fromkeys(verb.split()[0] for verb in self.verbs)
        for stem in stems:
            found |= {text: Word(text, stem, inflection) for text, inflection in _inflections(stem)}
        found |= {stem: Word(stem, stem, "base") for stem in stems}
        for state in (*self.states, *self.results.values()):
            for text in (state, *expand(self.synonyms.get(f"is {state}", ""))):
                found[text] = found.get(text, Word(text))._replace(state=state)
        return found

    def words(self, sentence: str) -> list[Word]:
        return [self._words.get(text) or Word(text) for text in self._tokens(sentence)]

    def state_of(self, text: str) -> str:
        return self._words[text].state if text in self._words else ""

    def _tokens(self, sentence: str) -> Iterator[str]:
        tokens = _TOKEN.findall(
            re.sub(r"[-=]+>", "→", sentence).replace("w/o ", "without ").replace("w/", "with ")
        )
        for before, token, after in zip(["", *tokens], tokens, [*tokens[1:], ""], strict=False):
            if token == "→":
                yield "then" if after in self.verbs or {before, after}.intersection(DIRECTIONS) else "to"
            elif token in SHORTHAND and before in _AROUND_AN_ORDER | {"go"} and after in _AROUND_AN_ORDER:
                yield from SHORTHAND[token].split()
            elif token == "x" and before in _AROUND_AN_ORDER:
                yield "examine"
            elif token in CONTRACTIONS and before != "type":
                yield from CONTRACTIONS[token].split()
            elif token == "n" and before not in ("", "go", "type", "then"):
                yield "and"
            elif token.endswith("'s"):
                yield from (token[:-2], "'s")
            elif token.replace("-", " ") in self.verbs:
                yield from token.split("-")
            elif (token not in INTENSIFIERS and not _SMILEY.match(token)) or (
                token == "actually" and not before and _ADDING.isdisjoint(tokens)
            ):
                yield _PUNCTUATION.get(token, token)


@cache
def _general_senses() -> dict[str, str]:
    return {verb: sense for sense, verbs in SENSES.items() for verb in expand(verbs)}


def general_sense(verb: str) -> str:
    """Its sense in any game, whatever a domain makes of it."""
    return _general_senses().get(verb, "")


def verb_of(command: str) -> str:
    """The verb of "turn on ?lamp" with its particle, and of "ring bell" without its noun."""
    words = command.split()
    blanks = [at for at, word in enumerate(words) if word.startswith("?")]
    return " ".join(words[: blanks[0] if blanks else 1])


def expand(phrases: str) -> Iterator[str]:
    """The phrases of a list such as "look (at|over), pick [up]": a choice, and an optional part."""
    for phrase in filter(str.strip, phrases.split(",")):
        pieces = _CHOICE.split(phrase)
        choices = [
            [piece] if at % 3 == 0 else [*piece.split("|"), *[""] * (at % 3 == 2)]
            for at, piece in enumerate(pieces)
            if piece is not None
        ]
        yield from (" ".join("".join(chosen).split()) for chosen in product(*choices))


def _inflections(verb: str) -> Iterator[tuple[str, Inflection]]:
    stems = {verb.removesuffix("e"), verb + verb[-1]}
    yield from ((stem + "ing", "ing") for stem in (*stems, verb))
    pasts = IRREGULAR_VERBS.get(verb, "").split() or [
        stem + "ed" for stem in (*stems, re.sub("y$", "i", verb))
    ]
    yield from ((past, "ed") for past in pasts)
