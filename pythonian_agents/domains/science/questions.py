"""The numbered "Ambiguous request" that things with one name draw."""

from __future__ import annotations

import re
from collections.abc import Sequence

from memory.core import Memory
from pythonian_agents.domains.science.things import Things

_OPTION = re.compile(r"^(\d+):\t(.*)", re.MULTILINE)
_HOLDER = re.compile(r"\(in ([^,)]+)")


def options(memory: Memory) -> dict[str, str]:
    """By number, if the game's last reply was a question."""
    text = memory.episodes[-1].text.lower()
    return dict(_OPTION.findall(text)) if text.startswith("ambiguous request") else {}


def fits(things: Things, thing: str, option: str, position: int) -> bool:
    """Whether an option puts its first, second or (with -1) any object where this thing is."""
    holders = _HOLDER.findall(option)
    if position < 0:
        return f"{things.called(thing)}, in {things.called(things.holder(thing))}" in option
    return holders[position : position + 1] == [things.called(things.holder(thing))]


def answer(things: Things, intended: Sequence[str]) -> str:
    """The number of the option that is most like these objects of a command."""

    def likeness(option: str) -> int:
        places = (
            fits(things, thing, option, at) + fits(things, thing, option, -1)
            for at, thing in enumerate(intended)
        )
        return sum(places) + sum(f" {things.called(thing)} (" in option for thing in intended)

    numbered = options(things.memory)
    return max(numbered, key=lambda number: likeness(numbered[number]))
