"""JSON, tags, tables, emoji and capitals, as plain lines with labels."""

from __future__ import annotations

import json
import re
import unicodedata
from contextlib import suppress
from functools import lru_cache
from typing import Any

from pythonian_agents.english.commands import direction_of

_TAG = re.compile(r"<(\w+)>(.{0,2000}?)</\1>", re.DOTALL)
_REPLIES = re.compile(r"result|message|msg|error|feedback|response|obs\w*|text|event|status")
_PICTURES = {
    "location": "📍🏠🗺📌",
    "objects": "👀📦🔍🔎👁",
    "exits": "🚪🧭",
    "inventory": "🎒👜💼✋",
    "goal": "🎯🏆🏁",
}
_VERDICTS = {"✅": "OK.", "✔": "OK.", "❌": "No.", "🚫": "No.", "⛔": "No."}
_TABLE = re.compile(r"(?m)^\|.*\|\n\|[-:| ]+\|$((?:\n\|.*\|$)*)")
_SENTENCE_START = re.compile(r"(?m)(?:^|(?<=[.!?] ))[a-z]|\bi\b")


@lru_cache(maxsize=256)
def in_plain_lines(text: str) -> str:
    above, brace, rest = f"\n{text}".partition("\n{")
    with suppress(ValueError, RecursionError, TypeError):
        fields = [_field(key, value) for key, value in json.loads(brace + rest).items()]
        return "\n".join([above, *fields]).lstrip("\n")
    text = _TABLE.sub(_table, _TAG.sub(lambda tag: _field(tag[1], tag[2].strip()), text))
    return "\n".join(_uncapitalised(_without_pictures(line)) for line in text.splitlines())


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
    words = "".join(each for each in line if unicodedata.category(each) != "So" and each != "\ufe0f")
    if words == line:
        return line
    label = next((f"{label}:" for label, pictures in _PICTURES.items() if first in pictures), "")
    has_a_label = re.match(r"\W*[\w ]{1,20}:", words)
    return " ".join([_VERDICTS.get(first, "" if has_a_label else label), *words.split()]).strip()
