"""The game's words as symbols on the wire, and back."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from itertools import chain, count

from pythonian_agents.kqml.message import RequestError
from pythonian_agents.kqml.terms import Symbol, Term, brief

MAX_NAME_LENGTH = 200

_WORD = re.compile(r"[^\W_]+")
_CAMEL_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")
_NAMESAKE = re.compile(r" \(([1-9]\d{0,8})\)$")
_NUMBERED = re.compile(r"(.*?)(?:-([1-9]\d{0,8}))?\Z", re.DOTALL)


class SymbolTable:
    """Gives each name one plain ASCII symbol. The same names in the same order get the same symbols."""

    def __init__(self, prefix: str, reserved: Iterable[str] = ()) -> None:
        self.symbols: dict[str, Symbol] = {}
        self._prefix = prefix
        self._reserved = {symbol.lower() for symbol in reserved}
        self._names: dict[str, str] = {}
        self._by_spelling: dict[str, list[str]] = {}

    def add(self, name: str) -> None:
        if name in self.symbols:
            return
        words = _NAMESAKE.sub("", name)
        plain = unicodedata.normalize("NFKD", _spelling(words)).encode("ascii", "ignore").decode()
        stem = self._prefix + ("".join(word.capitalize() for word in _WORD.findall(plain)) or "Thing")
        # The second "maze" is named "maze (2)", and keeps that number where it can.
        first = f"{stem}-{namesake[1]}" if (namesake := _NAMESAKE.search(name)) else stem
        symbol = next(
            candidate
            for candidate in chain([first], (f"{stem}-{number}" for number in count(2)))
            if candidate.lower() not in self._names and candidate.lower() not in self._reserved
        )
        self.symbols[name] = Symbol(symbol)
        self._names[symbol.lower()] = name
        self._by_spelling.setdefault(_spelling(words), []).append(name)

    def name(self, term: Term) -> str | None:
        """The known name that a symbol, a string or hyphenated words stand for."""
        if not isinstance(term, str):
            raise RequestError(f"{brief(term)} is no name: give a symbol or a string")
        text = " ".join(term.lower().split())
        if isinstance(term, Symbol) and text in self._names:
            return self._names[text]
        found = self._by_spelling.get(_spelling(text), [])
        if len(found) > 1:
            found = [name for name in found if _NAMESAKE.sub("", name) == text] or found
        if len(found) > 1:
            choices = ", ".join(self.symbols[name] for name in found)
            raise RequestError(f"{brief(term)} is ambiguous; it could be {choices}")
        return found[0] if found else self._names.get(text)

    def words(self, term: Term) -> str:
        """The name that a term stands for, or else the words that it spells out."""
        known = self.name(term)
        if known is not None:
            return known
        words = str.__str__(term)
        if len(words) > MAX_NAME_LENGTH:
            raise RequestError(f"a new name may have at most {MAX_NAME_LENGTH} characters")
        if isinstance(term, Symbol) and words.lower().startswith(self._prefix.lower()):
            stem, number = _NUMBERED.findall(words[len(self._prefix) :])[0]
            words = " ".join(_CAMEL_WORD.findall(stem)).lower() + (f" ({number})" if number else "")
        elif isinstance(term, Symbol):
            words = words.replace("-", " ")
        if not _WORD.search(words):
            raise RequestError(f"{brief(term)} is no name: it has no letter or digit")
        return " ".join(words.split())


def _spelling(words: str) -> str:
    """What is left of a name when case and punctuation don't count."""
    return " ".join(_WORD.findall(re.sub("['\u2019]", "", unicodedata.normalize("NFC", words.lower()))))
