"""Labelled fields, such as "Items: lamp, key", "exits=[north]" or a heading over bullets."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import takewhile
from typing import Literal, NamedTuple

from pythonian_agents.domains.fiction.handwritten.encodings import in_plain_lines

Role = Literal["", "commands", "option", "goal", "exits", "carried", "things", "place", "description"]
"""What a field tells. Empty for prose. An option is a line of a menu, with its number first."""

_ROLES: dict[Role, str] = {
    "commands": r"\b(?:commands|cmds|actions|verbs|options?|choices)\b"
    r"|^(?:you (?:can|may)(?: type| use| say)?|try)$",
    "goal": r"\b(?:goal|task|objective|instruction|mission|quest|job|aim|orders|to ?do)\b",
    "exits": r"\b(?:exits?|ways|connect\w+|doors|paths|roads|passages|directions|routes|adjacent|neighbou?rs"
    r"|links|leads?|go|walk|travel|reach|nearby (?:rooms|places|locations))\b"
    r"(?: to| out| rooms| places| locations| areas)?(?: are)?$",
    "carried": r"\b(?:inventory|inv|holding|held|carrying|carried|carry|hands?|arms|kit"
    r"|equipment|basket|pockets?|bag|backpack|pack"
    r"|satchel)\b|^(?:you|i) have$",
    "things": r"^(?!(?:in|on|inside|under)\b(?! (?:the|this) (?:room|floor|ground)))"
    r".*\b(?:items?|objects?|things|stuff|visible|there is|there are|see|notice|spot|here|nearby"
    r"|people|npcs|characters"
    r"|furniture|floor|ground)\b",
    "place": r"^(?:current |your )?(?:location|loc|room|place|zone|area|position|module|sector|deck|where)$"
    r"|^you are (?:now )?(?:in|at)$",
    "description": r"^desc\w*$",
}
_LABEL = re.compile(
    r"(?:^[\[(]?|(?<=[.!?|;] ))(?P<words>[A-Za-z][\w' ]{0,40}?)(?: ?:|(?<=commands) are\b)"
    r"|(?<!\S)(?P<key>[A-Za-z_]{1,20})="
)
_MARKUP = re.compile(r"\*\*|__|`")
_HEADING = re.compile(r"[#=\[-]+ ?(\w[\w ]{0,30}?) ?[#=\]-]*")
_OPTION = re.compile(r"\s*[\[(]?(\d{1,2})[]).:] +(\S.*)")
_VERBS = re.compile(r"(?:You (?:can|may) |\()((?:(?!north|south|east|west)[a-z]+, ){3,}[^.)]*)")
_BULLET = re.compile(r"\s*(?:[-*+•>]|\d{1,2}[.)]) +|\s{2,}|\t")
_SEPARATOR = re.compile(r"(?:[,;|/+\n]| and | or |\.(?: |$))(?![^()]*\))")
_SENTENCE = re.compile(r"\. (?=[^.]*\b(?:[Yy]ou|is|are|[Tt]here|[Ww]hat)\b|(?:[^ .]+ ){5})")
_NOTHING = re.compile(r"(?:none|nothing|empty|nobody|no one|no \w+|n/a|null|set)\b.*|-*", re.IGNORECASE)
_LONGEST_LINE = 2_000


class Part(NamedTuple):
    role: Role
    text: str

    @property
    def entries(self) -> list[str]:
        """The members of a list, however it is punctuated."""
        bare = (each.strip(" []{}'\"") for each in _SEPARATOR.split(self.text))
        return [each for each in bare if not _NOTHING.fullmatch(each.strip("()"))]


@lru_cache(maxsize=256)
def parts_of(text: str) -> tuple[Part, ...]:
    """A text's fields and the lines of prose between them, in order."""
    lines, parts = in_plain_lines(text).splitlines()[::-1], list[Part]()
    while lines:
        parts += _in_line(lines.pop())
        if parts[-1].role and not parts[-1].text:
            below = _value_below(parts[-1].role, lines[::-1])
            del lines[len(lines) - len(below) :]
            parts[-1] = Part(
                parts[-1].role, "\n".join(_BULLET.sub("", _MARKUP.sub("", line), count=1) for line in below)
            )
    return tuple(parts)


def entries(parts: tuple[Part, ...], role: Role) -> list[str] | None:
    """None where there is no such field."""
    fields = [part for part in parts if part.role == role]
    return [entry for field in fields for entry in field.entries] if fields else None


def menu_in(text: str) -> dict[str, str]:
    """Each numbered option, by its number."""
    options = (part.text.partition(" ") for part in parts_of(text) if part.role == "option")
    return {number: words for number, _, words in options}


def _role_of(label: str) -> Role:
    words = label.lower().replace("_", " ").strip()
    return next((role for role, pattern in _ROLES.items() if re.search(pattern, words)), "")


def _in_line(marked_up: str) -> Iterator[Part]:
    line = _MARKUP.sub("", marked_up)
    heading = _HEADING.fullmatch(line.strip())
    if len(line) > _LONGEST_LINE:
        yield Part("", marked_up)
    elif option := _OPTION.fullmatch(line):
        yield Part("option", f"{option[1]} {option[2]}")
    elif listed := _VERBS.search(line):
        yield from [Part("", line[: listed.start()])] * bool(listed.start())
        yield Part("commands", listed[1])
    elif heading and " " not in heading[1] and _role_of(heading[1]) not in ("", "place"):
        yield Part(_role_of(heading[1]), "")
    else:
        yield from list(_labelled(line)) or [Part("", marked_up)]


def _labelled(line: str) -> Iterator[Part]:
    labels = _LABEL.finditer(line)
    found = [(label, role) for label in labels if (role := _role_of(label["words"] or label["key"]))]
    starts = [*(label.start() for label, _ in found), len(line)]
    if found and starts[0]:
        yield Part("", line[: starts[0]])
    for (label, role), end in zip(found, starts[1:], strict=True):
        value = line[label.end() : end].strip(" |;").removesuffix(")" * line.startswith("("))
        value, *prose = [value] if role in ("goal", "description") else _SENTENCE.split(value, maxsplit=1)
        yield Part(role, value)
        yield from (Part("", each) for each in prose)


def _value_below(role: Role, lines: list[str]) -> list[str]:
    """The lines under a label: its bullets, or for a goal, its paragraph."""
    return list(takewhile(str.strip if role in ("goal", "description") else _BULLET.match, lines))
