"""Labelled fields, such as "Items: lamp, key", "exits=[north]" or a heading over bullets."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import takewhile
from typing import Literal, NamedTuple

from pythonian_agents.domains.fiction.handwritten.encodings import in_plain_lines
from pythonian_agents.english.commands import direction_of
from pythonian_agents.english.text import word_set, words_of

Role = Literal["", "commands", "option", "goal", "exits", "carried", "things", "place", "description"]
"""What a field tells. Empty for prose. An option is a line of a menu, with its number first."""

OTHER_WAYS = word_set("forward forwards back backward backwards ahead left right fore aft port starboard")
"""The directions of a train, a ship or a corridor."""

_ROLES: dict[Role, str] = {
    "commands": r"\b(?:commands|cmds|actions|verbs|options?|choices)\b"
    r"|^(?:you (?:can|may)(?: type| use| say)?|try)$",
    "goal": r"\b(?:goal|task|objective|instruction|mission|quest|job|aim|orders|to ?do)\b",
    "exits": r"\b(?:exits?|ways|connect\w+|doors|paths|roads|passages|directions|routes|adjacent|neighbou?rs"
    r"|links|leads?|go|walk|travel|reach|nearby (?:rooms|places|locations))\b"
    r"(?: to| out| rooms| places| locations| areas)?(?: are)?$",
    "carried": r"\b(?:inventory|inv|holding|held|carrying|carried|carry|hands?|arms|kit"
    r"|equipment|basket|pockets?|bag|backpack|pack"
    r"|satchel|cargo|sack)\b|^(?:you|i) have$",
    "things": r"^(?!(?:in|on|inside|under)\b(?! (?:the|this) (?:room|floor|ground)))"
    r".*\b(?:items?|objects?|things|stuff|visible|there is|there are|see|notice|spot|here|nearby"
    r"|contents|detected|around|loot|can (?:pick up|take)|interact\w+|people|npcs|characters"
    r"|furniture|floor|ground)\b",
    "place": r"^(?:current |your )?(?:location|loc|room|place|zone|area|position|module|sector|deck|where)$"
    r"|^you(?: are|'re) (?:now )?(?:in|at)$",
    "description": r"^desc\w*$",
}
_LABEL = re.compile(
    r"(?:^ *[\[(]?|(?<=[.!?|;] ))(?P<words>[A-Za-z][\w' ]{0,40}?)(?: {0,8}:|(?<=commands) are\b)"
    r"|(?<!\S)(?P<key>[A-Za-z_]{1,20}(?==)|^[a-z_]{1,20} (?== ))="
)
_MARKUP = re.compile(r"\*\*|__|`")
_HEADING = re.compile(r"[#=\[-]+ ?(\w[\w ]{0,30}?) ?[#=\]-]*")
_OPTION = re.compile(r"\s*[\[(]?(\d{1,2})[]).:] +(\S.*)")
_VERBS = re.compile(r"(?:You (?:can|may) |\()((?:(?!north|south|east|west)[a-z]+, ){3,}[^.)]*)")
_BULLET = re.compile(r"\s*(?:[-*+•>]|\d{1,2}[.)]) +|\s{2,}|\t")
_SEPARATOR = re.compile(r"(?:[,;|/+\n]| and | or |\.(?: |$))(?![^()]*\))")
_SENTENCE = re.compile(r"\. (?=[^.]*\b(?:[Yy]ou|is|are|[Tt]here|[Ww]hat)\b|(?:[^ .]+ ){5})")
_STATE_IN_BRACKETS = re.compile(r"(?<=\w) \[([a-z ,]+)\]")
_NOTHING = re.compile(r"(?:none|nothing|empty|nobody|no one|no \w+|n/a|null|set)\b.*|-*", re.IGNORECASE)
_REPORT = re.compile(r"\b(?:acquired|added|taken|picked up|dropped|removed|used|obtained|received|found)$")
"""As "Item acquired:", which tells of one move and lists nothing."""
_ANY_LIST = re.compile(r"(?P<label>[A-Za-z ]{1,24}): (?P<entries>(?:[a-z]+(?: [a-z]+){0,2}(?:, |\.?$))+)")
_A_MEASURE = re.compile(
    r"(?i)status|state|weather|light|time|mood|health|smell|sound|temperature|facing|door"
)
_NO_EXITS = re.compile(
    r"(?i)block|wall|lock|clos|facing|heading|wind|error|invalid|unknown|n't|not?\b|mov(?:ed|ing)"
)
_LONGEST_LINE = 2_000


class Part(NamedTuple):
    role: Role
    text: str

    @property
    def entries(self) -> list[str]:
        """The members of a list, however it is punctuated."""
        text = _STATE_IN_BRACKETS.sub(r" (\1)", self.text)
        bare = (each.strip(" []{}'\"?") for each in _SEPARATOR.split(text))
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
    return _with_unnamed_things(parts)


def _with_unnamed_things(parts: list[Part]) -> tuple[Part, ...]:
    """In a room that lists no things, the last list above the exits gives them, whatever its label."""
    roles = [part.role for part in parts]
    at = roles.index("exits") - 1 if "exits" in roles and "things" not in roles else 0
    listed = _ANY_LIST.fullmatch(parts[at].text) if at > 0 and not parts[at].role else None
    if listed and not _A_MEASURE.search(listed["label"]):
        parts[at] = Part("things", listed["entries"])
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
    if _REPORT.search(words):
        return ""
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
    found = [(label, role) for label in labels if (role := _role_at(label, line))]
    starts = [*(label.start() for label, _ in found), len(line)]
    if found and line[: starts[0]].strip():
        yield Part("", line[: starts[0]])
    for (label, role), end in zip(found, starts[1:], strict=True):
        value = line[label.end() : end].strip(" |;").removesuffix(")" * line.startswith("("))
        value, *prose = [value] if role in ("goal", "description") else _SENTENCE.split(value, maxsplit=1)
        yield Part(role, value)
        yield from (Part("", each) for each in prose)


def _role_at(label: re.Match[str], line: str) -> Role:
    """Whatever its label, a list of directions gives the exits."""
    words = label["words"] or label["key"]
    value = words_of(re.split(r"[.|]|\w+[:=]", line[label.end() :], maxsplit=1)[0])
    ways = [word for word in value if word not in ("and", "or")]
    is_of_ways = ways and all(direction_of(way) or way in OTHER_WAYS for way in ways)
    return _role_of(words) or ("exits" if is_of_ways and not _NO_EXITS.search(words) else "")


def _value_below(role: Role, lines: list[str]) -> list[str]:
    """The lines under a label: its bullets, or for a goal, its paragraph."""
    return list(takewhile(str.strip if role in ("goal", "description") else _BULLET.match, lines))
