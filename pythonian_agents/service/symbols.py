"""The game's words as symbols on the wire, and back."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice

from anyascii import anyascii

from memory.text import words_of_name
from pythonian_agents.kqml.message import RequestError
from pythonian_agents.kqml.terms import Symbol, Term, brief
from pythonian_agents.world.names import shorter

MAX_NAME_LENGTH = 200
_CHOICES_LISTED = 20

_CAMEL_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")
_NAMESAKE = re.compile(r" \(([1-9]\d{0,8})\)$")
_NUMBERED = re.compile(r"(.*?)(?:-([1-9]\d{0,8}))?\Z", re.DOTALL)


class SymbolTable:
    """Gives each name one plain ASCII symbol. The same names in the same order get the same symbols."""

    def __init__(self, prefix: str, reserved: Iterable[str] = (), *, forgiving: bool = False) -> None:
        """If `forgiving`, "sword" finds the elvish sword when it can mean nothing else."""
        self.symbols: dict[str, Symbol] = {}
        self._prefix, self._forgiving = prefix, forgiving
        self._reserved = {symbol.lower() for symbol in reserved}
        self._names: dict[str, str] = {}
        self._by_spelling: dict[str, list[str]] = {}
        self._by_word: dict[str, list[str]] = {}
        self._next_numbers: dict[str, int] = {}

    def add(self, name: str) -> None:
        if name in self.symbols:
            return
        self.symbols[name] = symbol = self._free_symbol(name, claims=True)
        self._names[symbol.lower()] = name
        spelling = _spelling(_NAMESAKE.sub("", name))
        self._by_spelling.setdefault(spelling, []).append(name)
        for word in set(spelling.split()):
            self._by_word.setdefault(word, []).append(name)

    def symbol_for(self, name: str) -> Symbol:
        """The symbol that a name has, or would get if it were the next to be seen."""
        return self.symbols.get(name) or self._free_symbol(name, claims=False)

    def _free_symbol(self, name: str, *, claims: bool) -> Symbol:
        stem, symbol = _stem_and_symbol(self._prefix, name)
        number = self._next_numbers.get(stem.lower(), 2)
        while symbol.lower() in self._names or symbol.lower() in self._reserved:
            symbol, number = f"{stem}-{number}", number + 1
            if claims:
                self._next_numbers[stem.lower()] = number
        return Symbol(symbol)

    def mentioned(self, term: Term) -> Symbol:
        """The symbol for what a term names, whether or not that has been seen."""
        is_spelt_out = isinstance(term, Symbol) and term.startswith(self._prefix)
        if isinstance(term, Symbol) and is_spelt_out and term.lower() not in self._names:
            return term
        return self.symbol_for(self.words(term).lower())

    def name(self, term: Term, *, in_full: bool = False) -> str | None:
        """The known name that a symbol, a string or hyphenated words stand for."""
        if not isinstance(term, str):
            raise RequestError(f"{brief(term)} is no name: give a symbol or a string")
        text = " ".join(term.lower().split())
        if text in self._names and (isinstance(term, Symbol) or _spelling(text) not in self._by_spelling):
            return self._names[text]
        found = self._spelt(text) or ([] if in_full else self._shortened_to(_spelling(text)))
        if len(found) > 1:
            choices = ", ".join(self.symbols[name] for name in found[:_CHOICES_LISTED])
            others = " and others" * (len(found) > _CHOICES_LISTED)
            raise RequestError(f"{brief(term)} is ambiguous; it could be {choices}{others}")
        return next(iter(found), None)

    def _spelt(self, text: str) -> list[str]:
        found = self._by_spelling.get(_spelling(text), [])
        return [name for name in found if _NAMESAKE.sub("", name) == text] or found

    def _shortened_to(self, words: str) -> list[str]:
        if not (self._forgiving and words):
            return []
        candidates = min((self._by_word.get(word, []) for word in words.split()), key=len)
        fitting = (name for name in candidates if shorter(words, _spelling(_NAMESAKE.sub("", name))))
        return list(islice(fitting, _CHOICES_LISTED + 1))

    def words(self, term: Term, *, in_full: bool = False) -> str:
        """The name that a term stands for, or else the words that it spells out."""
        known = self.name(term, in_full=in_full)
        if known is not None:
            return known
        if len(str.__str__(term)) > MAX_NAME_LENGTH:
            raise RequestError(f"a new name may have at most {MAX_NAME_LENGTH} characters")
        if not words_of_name(words := self.spelt_out(term)):
            raise RequestError(f"{brief(term)} is no name: it has no letter or digit")
        return words

    def name_of(self, symbol: Symbol) -> str | None:
        """The name that was given this very symbol."""
        return self._names.get(symbol.lower())

    def spelt_out(self, term: Term) -> str:
        words = str.__str__(term)
        if isinstance(term, Symbol) and words.lower().startswith(self._prefix.lower()):
            stem, number = _NUMBERED.findall(words[len(self._prefix) :])[0]
            words = " ".join(_CAMEL_WORD.findall(anyascii(stem))).lower() + (f" ({number})" if number else "")
        elif isinstance(term, Symbol):
            words = words.replace("-", " ")
        return " ".join(words.split())


@lru_cache(maxsize=1024)
def _stem_and_symbol(prefix: str, name: str) -> tuple[str, str]:
    """The second "maze" is named "maze (2)", and keeps that number where it can."""
    words = words_of_name(anyascii(_NAMESAKE.sub("", name)))
    stem = prefix + ("".join(map(str.capitalize, words)) or "Thing")
    return stem, f"{stem}-{namesake[1]}" if (namesake := _NAMESAKE.search(name)) else stem


def _spelling(words: str) -> str:
    """What is left of a name when case and punctuation don't count."""
    return " ".join(words_of_name(words))
