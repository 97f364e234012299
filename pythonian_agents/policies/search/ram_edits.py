"""Makes facts true in a scratch copy of the story's memory."""

from __future__ import annotations

from collections.abc import Iterable

from envs.inspection import Story
from pythonian_agents.policies.search.ram_facts import PARENT, RamFact

_PARENT, _SIBLING, _CHILD = range(3)


def edited(story: Story, ram: bytes, facts: Iterable[RamFact]) -> bytes:
    """An object is never moved into itself."""
    copy = bytearray(ram)
    for where, bits, value in facts:
        if bits != PARENT:
            copy[where] = copy[where] & ~bits | value
        elif not value or (value in story.objects and where not in (value, *story.holders(copy, value))):
            _move(story, copy, where, value)
    return bytes(copy)


def _move(story: Story, ram: bytearray, number: int, holder: int) -> None:
    def link(owner: int, which: int) -> slice:
        at = story.parent_address(owner) + which * story.link_size
        return slice(at, at + story.link_size)

    parent = story.parent(ram, number)
    if parent in story.objects and number in (siblings := story.children(ram, parent)):
        place = siblings.index(number)
        pointer = link(siblings[place - 1], _SIBLING) if place else link(parent, _CHILD)
        ram[pointer] = ram[link(number, _SIBLING)]
    ram[link(number, _PARENT)] = holder.to_bytes(story.link_size)
    ram[link(number, _SIBLING)] = ram[link(holder, _CHILD)] if holder else bytes(story.link_size)
    if holder:
        ram[link(holder, _CHILD)] = number.to_bytes(story.link_size)
