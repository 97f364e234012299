"""Finds the object that is the player, which nothing in a story file marks."""

from __future__ import annotations

import re
from collections.abc import Callable

from envs.inspection import Story
from envs.zmachine import MachineState
from pythonian_agents.policies.search.ram_edits import edited
from pythonian_agents.policies.search.ram_facts import PARENT, RamFact

Run = Callable[[MachineState, str], MachineState | None]

_PAST_THE_TITLE = ("", "no", "", "yes", "1", "", "wait") * 3
_USUAL_NAMES = ("(self object)", "yourself", "cretin", "adventurer", "player", "protagonist")
"""What Inform's library and Infocom call the player, for a game that opens with no inventory."""
_LISTED = re.compile(r"(?::|carrying|holding|have)[:\s]+([^.(\n]+)")


def find_player(story: Story, start: MachineState, run: Run) -> tuple[int, MachineState]:
    """The player, or 0, and the first state in which the game takes ordinary commands."""
    states = [start]
    for answer in _PAST_THE_TITLE:
        if player := _whose_things_are_listed(story, states[-1], run):
            return player, states[-1]
        states.append(run(states[-1], answer) or states[-1])
    prompts = [state.registers.pc for state in states]
    ready = states[prompts.index(max(prompts, key=prompts.count))]
    placed = [thing for thing in story.objects.values() if story.parent(ready.ram, thing.number)]
    return next((thing.number for name in _USUAL_NAMES for thing in placed if thing.name == name), 0), ready


def printed_name(story: Story, state: MachineState, player: int, number: int, run: Run) -> str:
    """What the game calls an object whose name is computed: what `inventory` would list if it were held."""
    if not story.parent(state.ram, player) or number in (player, *story.holders(state.ram, player)):
        return ""
    ram, room = state.ram, story.parent(state.ram, player)
    cleared = [
        RamFact(held, PARENT, room) for held in story.children(ram, player) + story.children(ram, number)
    ]
    listed = run(
        state._replace(ram=edited(story, ram, [*cleared, RamFact(number, PARENT, player)])), "inventory"
    )
    found = listed and _LISTED.search(listed.seen.text)
    return found[1] if found else ""


def _whose_things_are_listed(story: Story, state: MachineState, run: Run) -> int:
    """In a scratch copy, hand each suspect some things, and see whose are listed by `inventory`."""
    usual = run(state, "inventory")
    if usual is None:
        return 0
    ram = usual.ram
    pointed_at = {int.from_bytes(ram[at : at + 2]) for at in story.globals[::2]}
    suspects = [number for number in pointed_at if number in story.objects and story.parent(ram, number)]
    for suspect in sorted(suspects, key=lambda number: len(story.holders(ram, number))):
        for gift in _gifts(story, state.ram, suspect):
            given = edited(story, state.ram, [RamFact(gift, PARENT, suspect)])
            listed = run(state._replace(ram=given), "inventory")
            if listed and _mentions(story, gift, listed) > _mentions(story, gift, usual):
                return suspect
    return 0


def _mentions(story: Story, number: int, state: MachineState) -> int:
    return sum(state.seen.text.lower().count(word) for word in story.objects[number].words if len(word) > 2)


def _gifts(story: Story, ram: bytes, suspect: int) -> list[int]:
    """A few things from elsewhere, since some are never listed."""
    near = {suspect, *story.holders(ram, suspect)}
    named = [number for number, thing in story.objects.items() if thing.words and number not in near]
    holders = {number: holder for number in named for holder in story.holders(ram, number)[:1]}
    loose = [
        n for n, holder in holders.items() if holder not in near and len(story.children(ram, holder)) < 8
    ]
    return loose[:: len(loose) // 6 + 1] or named[-3:]
