"""What can be known of a plain story: its place, and for a release that Jericho knows, its object tree."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from envs.inspection import Story
from envs.interface import Truth
from envs.truth import truth_of
from envs.zmachine import ZMachine, jericho_bindings


def story_truth(story: Path, seed: int, snapshot: bytes) -> Truth:
    """No admissible commands: Jericho's search for them downloads a model and can hang."""
    machine = ZMachine(story, seed)
    machine.restore(snapshot)
    if not machine.known:
        return truth_of([("player", "at", machine.seen.heading.lower())] if machine.seen.heading else [])
    walkthrough = jericho_bindings(machine.story).get("walkthrough")
    facts = object_tree(machine, machine.frotz.player())
    return truth_of(facts, walkthrough=walkthrough.split("/") if walkthrough else ())


def object_tree(machine: ZMachine, player: int) -> Iterator[tuple[str, str, str]]:
    """From the story's own table: Jericho's count of objects falls short in some releases."""
    tables, ram = Story(machine.story), bytes(machine.ram)
    parents = {number: tables.parent(ram, number) for number in tables.objects}
    names = {number: machine.frotz.object_name(number).lower() for number in parents}
    names[player] = "player"
    for number, parent in parents.items():
        if parent == player:
            yield "player", "carries", names[number]
        elif parent in parents:
            # The tree doesn't say which objects are rooms, but the player's is one.
            yield names[number], "at" if parent == parents.get(player) else "in", names[parent]
