"""ScienceWorld's descriptions of things, as trees. Nothing here touches memory."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from memory.relations import IN, ON
from pythonian_agents.domains.science.relations import BURNING, GAS, LIQUID, OFF, RUNNING, SOLID
from pythonian_agents.english.text import without_article

_PHASE_WORDS = dict.fromkeys(("solid", "frozen"), SOLID) | dict.fromkeys(("liquid", "melted"), LIQUID)
_PHASE_WORDS |= {"gaseous": GAS}
_FORMS_OF_WATER = {"ice": SOLID, "water": LIQUID, "steam": GAS}
_SWITCHED = {"activated": RUNNING, "deactivated": OFF}

_NAME = re.compile(r"(?:(?!its (?:terminal|anode)| \((?:containing|on fire))(?:\([^()\n]*\)|[^,.()\n]))*")
_COMMA = re.compile(r" *, +")
_SEPARATOR = re.compile(r"\. , +|\.? *\n\t+")
"""A device's description ends with a stop, even within a list. So does the list of what is on a plant."""
_STAGE = re.compile(r"(?P<words>.+?) in the (?P<stage>\w+) stage(?: with (?P<traits>.+))?")
_STAGE_WORD = re.compile(r"^(baby|hatchling|juvenile|adult|dead) | (egg|seed)$")
_SLIDING = re.compile(r" (?:approximately (\d+)% down|at the (top|bottom) of) the plane$")
_STATE = re.compile(r", which is (?:turned )?(\w+)")
_DOOR = re.compile(r"\. The (?P<owner>[^.,]+) door is (open|closed)")
_ON_FIRE = re.compile(r" \(on fire\)")
_CONTAINING = re.compile(r" \(containing\s+")
_LISTING = re.compile(r"\.? +(In|On) the (?P<owner>[^.,:]+?) (?:is|you see):\s*")
_BEARING = re.compile(r", with:\s*")
_TERMINAL = re.compile(r"\.? *its (anode|cathode|terminal \d) is connected to: ([^.]+)")
_DIAL = re.compile(r", currently reading [^,.)\n]+|\. The time reads \d+ ticks|\. The drain is \w+")
_NOT_THINGS = ("nothing", "air", "agent", "drain", "")


@dataclass(slots=True)
class Item:
    words: str
    """What the game calls it at present."""
    states: list[str] = field(default_factory=list)
    stage: str = ""
    traits: str = ""
    is_plant: bool = False
    percent_down: int | None = None
    relation: str = ""
    """IN or ON, if its contents were listed."""
    contents: list[Item] = field(default_factory=list)
    terminals: dict[str, str] = field(default_factory=dict)
    """What each is connected to, such as "a cathode on battery"."""


def substance_and_phase(words: str) -> tuple[str, str | None]:
    """A name that lasts through melting and freezing, and the phase if the words give it."""
    first, _, rest = words.partition(" ")
    if words in _FORMS_OF_WATER:
        return "water", _FORMS_OF_WATER[words]
    return (rest, _PHASE_WORDS[first]) if rest and first in _PHASE_WORDS else (words, None)


def is_plane(words: str) -> bool:
    """An inclined plane is a surface, though an empty one lists no contents."""
    return words.startswith("inclined plane")


def switched(word: str) -> str:
    return _SWITCHED.get(word, word)


def items_in(lines: str, holds: Callable[[str, str], bool] = lambda _, __: False) -> list[Item]:
    """Of a list with one thing a line.

    What is on a carried table follows it in lines of their own, with no mark of their end. Beyond the first
    of them, `holds` decides, from the words for the table and for the thing.
    """
    items: list[Item] = []
    holder, is_first = None, False
    for line in filter(None, map(str.strip, lines.splitlines())):
        item = item_of(line)
        is_held = holder is not None and (is_first or holds(holder.words, item.words))
        if item.words not in _NOT_THINGS:
            (holder.contents if holder and is_held else items).append(item)
        is_first = line.endswith(":")
        holder = item if is_first else holder if is_held else None
    return items


def item_of(text: str) -> Item:
    return _Parser(text).item()


class _Parser:
    def __init__(self, text: str) -> None:
        self._text, self._at = text, 0

    def item(self) -> Item:
        name = self._take(_NAME)
        item = _named(" ".join(name[0].split()) if name else "")
        while self._detail(item):
            pass
        return item

    def _detail(self, item: Item) -> bool:
        if found := self._take(_STATE):
            item.states.append(switched(found[1]))
        elif found := self._take(_DOOR, item):
            item.states.append(found[2])
        elif self._take(_ON_FIRE):
            item.states.append(BURNING)
        elif self._take(_CONTAINING):
            self._contents(item, IN, r"[. ]*\)")
        elif found := self._take(_LISTING, item):
            self._contents(item, found[1].lower(), r"\.(?! The drain)")
        elif self._take(_BEARING):
            self._contents(item, ON, "")
        elif found := self._take(_TERMINAL):
            item.terminals[found[1]] = found[2]
        else:
            return bool(self._take(_DIAL))
        return True

    def _contents(self, holder: Item, relation: str, end: str) -> None:
        items = [self.item()]
        while self._take(_COMMA) or (not holder.is_plant and self._take(_SEPARATOR)):
            items.append(self.item())
        self._take(re.compile(end))
        holder.relation = relation
        holder.contents = [item for item in items if item.words not in _NOT_THINGS]

    def _take(self, pattern: re.Pattern[str], owner: Item | None = None) -> re.Match[str] | None:
        """A sentence that names its subject may be about a thing further out, which is left to that."""
        found = pattern.match(self._text, self._at)
        if found is None or (owner and found["owner"] not in owner.words):
            return None
        self._at = found.end()
        return found


def _named(phrase: str) -> Item:
    words = without_article(phrase).removeprefix("substance called ").partition(" titled ")[0]
    if sliding := _SLIDING.search(words):
        percent = int(sliding[1] or (100 if sliding[2] == "bottom" else 0))
        return Item(words[: sliding.start()], percent_down=percent)
    if staged := _STAGE.fullmatch(words):
        traits = without_article(staged["traits"] or "")
        return Item(staged["words"], stage=staged["stage"], traits=traits, is_plant=True)
    stage = _STAGE_WORD.search(words)
    is_plant = bool(stage) and words.endswith((" seed", " tree", " plant"))
    return Item(words, stage=stage[1] or stage[2] if stage else "", is_plant=is_plant)


def species_of(words: str) -> str:
    return _STAGE_WORD.sub("", words)
