"""What can be known of a plain story: its place, and for a release that Jericho knows, its object tree."""

from __future__ import annotations

import warnings
from collections.abc import Iterator
from pathlib import Path

import jericho

from envs.interface import Truth
from envs.truth import truth_of
from envs.zmachine import ZMachine


def story_truth(story: Path, seed: int, snapshot: bytes) -> Truth:
    """No admissible commands: Jericho's search for them downloads a model and can hang."""
    machine = ZMachine(story, seed)
    machine.restore(snapshot)
    if not machine.known:
        return truth_of([("player", "at", machine.seen.heading.lower())] if machine.seen.heading else [])
    with warnings.catch_warnings(action="ignore"):
        engine = jericho.FrotzEnv(str(story), seed)
        engine.frotz_lib.setRAM(bytes(machine.ram))
        return truth_of(_object_tree(engine, machine), walkthrough=engine.get_walkthrough())


def _object_tree(engine: jericho.FrotzEnv, machine: ZMachine) -> Iterator[tuple[str, str, str]]:
    parents = {thing.num: thing.parent for thing in engine.get_world_objects() if thing.num > 0}
    names = {number: machine.frotz.object_name(number).lower() for number in parents}
    player = engine.player_obj_num
    names[player] = "player"
    for number, parent in parents.items():
        if parent == player:
            yield "player", "carries", names[number]
        elif parent in parents:
            # The tree doesn't say which objects are rooms, but the player's is one.
            yield names[number], "at" if parent == parents.get(player) else "in", names[parent]
