"""KQML's values, and their text as a Lisp reader and printer would have it.

pykqml's reader is quadratic, splits |bar symbols| and mangles backslashes, and its printer
lets a value change the shape of the message, so both are written here.
"""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias, TypeVar

from pythonian_agents.kqml.limits import MAX_DEPTH


class KQMLSyntaxError(ValueError):
    """The text is not one well-formed expression."""


class Symbol(str):
    """A Lisp symbol, with its case kept. A plain `str` is a KQML string, and never equals one."""

    __slots__ = ()
    __hash__ = str.__hash__

    def __eq__(self, other: object) -> bool:
        return type(other) is Symbol and str.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        return type(other) is not Symbol or str.__ne__(self, other)

    def __repr__(self) -> str:
        return f"Symbol({str.__repr__(self)})"


@dataclass(frozen=True, slots=True)
class Dotted:
    """The pair `(car . cdr)`."""

    car: Term
    cdr: Term


Term: TypeAlias = "Symbol | str | int | float | Dotted | tuple[Term, ...]"

T = Symbol("t")
NIL = Symbol("nil")
"""For writing only: `nil` is read as `()`, which is the same thing to Lisp."""

_BARS = r"\|(?:[^|\\]+|\\.)*+\|"
# The repeats are possessive, or the engine would keep 100 bytes for each escape.
TOKEN = re.compile(rf"""[()']|"(?:[^"\\]+|\\.)*+"|(?:[^\s()'"|\\]+|\\.|{_BARS})++|\S""", re.ASCII | re.DOTALL)
_ESCAPE = re.compile(r"\\(.)", re.DOTALL)
_ESCAPE_OR_BAR = re.compile(r"\\(.)|\|", re.DOTALL)
_PACKAGE = re.compile(r"#:|[^:|\\]+::")
_NUMBER = re.compile(
    r"(?P<integer>[+-]?\d+)\.?|(?P<over>[+-]?\d+)/(?P<under>\d+)"
    r"|[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[edfsl][+-]?\d+)?",
    re.IGNORECASE,
)
_EXPONENT_MARKERS = str.maketrans("dfslDFSL", "e" * 8)
_WORD = re.compile(r"[A-Za-z][A-Za-z0-9-]*")
"""The usual symbol, for which the slower checks can be skipped."""
_PLAIN = re.compile(r":?(?!\.+$)[\w!$%&*+\-./<=>?@\[\]^{}~]+")
_UNFINISHED = {'"': "a string is never closed", "|": "a |symbol| is never closed", "\\": "it ends in \\"}
# The reader tells these marks from symbols of the same name by identity.
_DOT, _QUOTE = Symbol("."), Symbol("'")

_Key = TypeVar("_Key", bound=str)
_Value = TypeVar("_Value")


class Memo(dict[_Key, _Value]):
    """A bounded cache of short words, whose hits cost one subscript."""

    def __init__(self, compute: Callable[[_Key], _Value]) -> None:
        self._compute = compute

    def __missing__(self, key: _Key) -> _Value:
        value = self._compute(key)
        if len(key) < 80:
            if len(self) > 30_000:
                self.clear()
            self[key] = value
        return value


def is_variable(term: Term) -> bool:
    return type(term) is Symbol and term.startswith("?")


def is_plain(name: str) -> bool:
    """Whether every Lisp reader takes this name, as it stands, for one symbol."""
    return bool(_WORD.fullmatch(name) or (_PLAIN.fullmatch(name) and not _NUMBER.fullmatch(name)))


def head(term: Term) -> str:
    """The symbol that a list starts with, in lower case; "" for anything else."""
    return term[0].lower() if type(term) is tuple and term and type(term[0]) is Symbol else ""


def as_term(expression: Term) -> Term:
    """Read a query, fact or action that was given as text; anything else is one already."""
    return read(expression) if type(expression) is str else expression


def read(text: str) -> Term:
    """Read exactly one expression. `'a` is `(quote a)`, and symbols lose their package."""
    items: list[Term] = []
    outer: list[list[Term]] = []
    irregular = False
    for token in TOKEN.findall(text):
        if token == "(":
            outer.append(items)
            items = []
            if len(outer) > MAX_DEPTH:
                raise _too_deep()
        elif token == ")":
            if not outer:
                raise KQMLSyntaxError("a ) closes nothing")
            closed, items = tuple(items), outer.pop()
            items.append(closed)
        else:
            atom = _ATOMS[token]
            items.append(atom)
            if atom is _DOT or atom is _QUOTE:
                irregular = True
    if outer:
        raise KQMLSyntaxError("a ( is never closed")
    return _only(_with_quotes(items, 0) if irregular else items)


def _only(items: list[Term]) -> Term:
    if len(items) != 1:
        raise KQMLSyntaxError(f"expected one expression, found {len(items)}")
    return items[0]


def _too_deep() -> KQMLSyntaxError:
    return KQMLSyntaxError(f"nesting is deeper than the limit of {MAX_DEPTH}")


def _with_quotes(items: list[Term] | tuple[Term, ...], depth: int) -> list[Term]:
    """Apply the quote marks among a list's items, and the dots within them."""
    finished: list[Term] = []
    quotes = 0
    for item in items:
        if item is _QUOTE:
            quotes += 1
            continue
        if depth + quotes > MAX_DEPTH:
            raise _too_deep()
        if item is _DOT and (quotes or not depth):
            raise KQMLSyntaxError("a dot is out of place")
        term = _with_dot(item, depth + quotes + 1) if type(item) is tuple and item else item
        finished.append(_quoted(term, quotes))
        quotes = 0
    if quotes:
        raise KQMLSyntaxError("a ' quotes nothing")
    return finished


def _quoted(term: Term, times: int) -> Term:
    for _ in range(times):
        term = (Symbol("quote"), term)
    return term


def _with_dot(items: tuple[Term, ...], depth: int) -> Term:
    dots = [at for at, item in enumerate(items) if item is _DOT]
    if not dots:
        return tuple(_with_quotes(items, depth))
    # (a b . c) is (a . (b . c)), so each item before the dot is a level.
    parts = _with_quotes(items, depth + max(dots[0] - 1, 0))
    if len(dots) > 1 or len(parts) < 3 or parts[-2] is not _DOT:
        raise KQMLSyntaxError("a dot is out of place")
    pair = parts[-1]
    for car in reversed(parts[:-2]):
        pair = Dotted(car, pair)
    return pair


def _atom(token: str) -> Term:
    if _WORD.fullmatch(token):
        return _symbol_or_nil(token)
    if token in _UNFINISHED:
        raise KQMLSyntaxError(_UNFINISHED[token])
    if token[0] == '"':
        return _ESCAPE.sub(r"\1", token[1:-1]) if "\\" in token else token[1:-1]
    if token in ("'", "."):
        return _QUOTE if token == "'" else _DOT
    if number := _NUMBER.fullmatch(token):
        return _number(number)
    return _symbol_or_nil(_symbol_name(token))


def _symbol_name(token: str) -> str:
    """Without its package, bars and escapes."""
    if ":" in token and (package := _PACKAGE.match(token)):
        token = token[package.end() :]
    elif token[0] == "#":
        raise KQMLSyntaxError(f"the reader macro {token[:2]} is not accepted")
    return _ESCAPE_OR_BAR.sub(r"\1", token)


def _symbol_or_nil(name: str) -> Term:
    return () if name.lower() == "nil" else Symbol(name)


def _number(match: re.Match[str]) -> int | float:
    try:
        if match["integer"]:
            return int(match["integer"])
        if match["over"]:
            return int(match["over"]) / int(match["under"])
        if math.isfinite(number := float(match[0].translate(_EXPONENT_MARKERS))):
            return number
    except (ValueError, ArithmeticError):
        pass
    raise KQMLSyntaxError(f"the number {match[0][:20]} is out of range")


def write(term: Term) -> str:
    """The text that a Lisp reader reads as this term, whatever its strings and symbols hold."""
    if type(term) is tuple:
        return f"({' '.join([_NAMES[item] if type(item) is Symbol else write(item) for item in term])})"
    if type(term) is Symbol:
        return _NAMES[term]
    if isinstance(term, str):
        return '"' + term.replace("\\", "\\\\").replace('"', '\\"') + '"'
    if isinstance(term, (int, float)):
        return _number_text(term)
    if isinstance(term, Dotted):
        return f"({write(term.car)} . {write(term.cdr)})"
    if isinstance(term, tuple):
        return write(tuple(term))
    raise TypeError(f"a {type(term).__name__} is not a KQML term")


def brief(term: Term) -> str:
    """A term's text, cut to fit in an error."""
    text = write(term)
    return text if len(text) <= 80 else text[:77] + "..."


def _symbol_text(name: Symbol) -> str:
    if is_plain(name):
        return str(name)
    colon = ":" if name.startswith(":") else ""
    return colon + "|" + name[len(colon) :].replace("\\", "\\\\").replace("|", "\\|") + "|"


def _number_text(number: float) -> str:
    if isinstance(number, bool):
        return "t" if number else "nil"
    return str(int(number)) if isinstance(number, int) else _float_text(float(number))


def _float_text(number: float) -> str:
    if not math.isfinite(number):
        raise ValueError(f"Lisp has no way to write {number}")
    # Lisp reads 1e39 as a single float, which overflows.
    return repr(number) if 1e-37 < abs(number) < 1e38 else repr(number).replace("e", "d")


_ATOMS = Memo(_atom)
_NAMES = Memo(_symbol_text)
