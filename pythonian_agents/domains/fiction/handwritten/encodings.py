"""JSON, tags, tables, emoji and capitals, as plain lines with labels."""

from __future__ import annotations

import ast
import json
import re
import unicodedata
from contextlib import suppress
from functools import lru_cache
from typing import Any

from pythonian_agents.english.commands import WAYS, direction_of

_TAG = re.compile(r"<(\w+)>(.{0,2000}?)</\1>", re.DOTALL)
_REPLIES = re.compile(r"result|message|msg|error|feedback|response|obs\w*|text|event|status")
_PICTURES = {
    "location": "📍🏠🗺📌",
    "objects": "👀📦🔍🔎👁",
    "exits": "🚪🧭",
    "inventory": "🎒👜💼✋",
    "goal": "🎯🏆🏁",
}
_VERDICTS = {
    "✅": "OK.",
    "✔": "OK.",
    "✓": "OK.",
    "✗": "No.",
    "✘": "No.",
    "❌": "No.",
    "🚫": "No.",
    "⛔": "No.",
}
_TABLE = re.compile(r"(?m)^\|.*\|\n\|[-:| ]+\|$((?:\n\|.*\|$)*)")
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_EMPHASIS = re.compile(r"(?<=\w )(\*\*|__|`)([\w' -]{1,60})\1")
_COUNTER = r"(?:step|turn|moves?|score|reward|time|hp|health|energy|done)\b[ :=#]*(?:[-+\d./]+|true|false)"
_FRAMING = re.compile(rf"(?im)\A> \w.*\n|^[\[(]?{_COUNTER}(?:[ ,|]+{_COUNTER})*[])]?(?:$\n?|:? +(?=[A-Z]))")
"""The command's echo, and counters, which make every reply differ from every other."""
_WAY = "(?:" + "|".join(WAYS) + ")"
_BARE_EXITS = re.compile(rf"(?m)(?:\n[(\[]({_WAY})| ?[(\[]({_WAY}(?:(?:, |/){_WAY})+))[)\]]$")
_ENVELOPE = re.compile(r"(?i)^(?:obs(?:ervation)?|result|message|feedback|response|narrator): +")
_ARROW = re.compile(r"^([A-Z][a-z]+) (?:-+|=)> ")
_LONGEST_RECORD = 100_000
_SENTENCE_START = re.compile(r"(?m)(?:^|(?<=[.!?] ))[a-z]|\bi\b")


@lru_cache(maxsize=256)
def in_plain_lines(text: str) -> str:
    text = _EMPHASIS.sub(r"\2", _FRAMING.sub("", _COLOUR.sub("", text)))
    above, brace, rest = f"\n{text}".partition("\n{")
    if record := _record((brace + rest).strip()):
        return "\n".join([above, *(_field(str(key), value) for key, value in record.items())]).lstrip("\n")
    text = _TABLE.sub(_table, _TAG.sub(lambda tag: _field(tag[1], tag[2].strip()), text))
    text = _BARE_EXITS.sub(lambda found: f"\nExits: {found[1] or found[2]}", text)
    lines = (_uncapitalised(_without_pictures(line)) for line in text.splitlines())
    return "\n".join(_ENVELOPE.sub("", _ARROW.sub(r"\1: ", line)) for line in lines)


def _record(text: str) -> dict[Any, Any] | None:
    """As JSON, or as Python prints a dictionary."""
    for load in (json.loads, ast.literal_eval) if 0 < len(text) < _LONGEST_RECORD else ():
        with suppress(ValueError, SyntaxError, RecursionError, TypeError, MemoryError):
            return found if isinstance(found := load(text), dict) else None
    return None


def _uncapitalised(line: str) -> str:
    is_shouted = line.isupper() and re.search("[.:!?]", line)
    return _SENTENCE_START.sub(lambda start: start[0].upper(), line.lower()) if is_shouted else line


def _field(key: str, value: object) -> str:
    if isinstance(value, bool):
        return ("OK." if value else "That failed.") * (key in ("ok", "success", "valid"))
    return _value(value) if _REPLIES.fullmatch(key.lower()) else f"{key}: {_value(value)}"


def _value(value: Any) -> str:
    """A list's members, each with its state and contents in brackets as a story gives them."""
    match value:
        case {"name": name}:
            held = " and a ".join(map(_value, value.get("contents") or ()))
            remarks = filter(None, [value.get("state"), held and f"in which is a {held}"])
            return " ".join([str(name), *(f"({remark})" for remark in remarks)])
        case list() | dict():
            return ", ".join(map(_value, value))
    return "" if value is None else str(value)


def _table(table: re.Match[str]) -> str:
    """Each row is taken to name an exit or a thing in its first cell."""
    names = [row.split("|")[1].strip() for row in table[1].strip().splitlines()]
    ways, things = filter(direction_of, names), (name for name in names if not direction_of(name))
    return f"Objects: {', '.join(things)}\nExits: {', '.join(ways)}"


def _without_pictures(line: str) -> str:
    if line.isascii():
        return line
    first = line.strip()[:1]
    words = "".join(
        each
        for each in re.sub(r"^• (?=\w+:)", "", line)
        if unicodedata.category(each) != "So" and each != "\ufe0f"
    )
    if words == line:
        return line
    label = next((f"{label}:" for label, pictures in _PICTURES.items() if first in pictures), "")
    has_a_label = re.match(r"\W*(?:[\w ]{1,20}:|(?:You|I) (?!are|see|have|can)\w+ )", words)
    return " ".join([_VERDICTS.get(first, "" if has_a_label else label), *words.split()]).strip()
