"""What the search learns by editing a scratch copy of the story's memory."""

from random import Random

import pytest

from envs.zmachine import ZMachine
from pythonian_agents.policies.search import tuning
from pythonian_agents.policies.search.ram_edits import edited
from pythonian_agents.policies.search.ram_facts import PARENT, RamFact
from pythonian_agents.policies.search.referents import Referents
from pythonian_agents.policies.search.searcher import Searcher
from pythonian_agents.policies.search.simulator import Simulator
from pythonian_agents.policies.search.states import GroundCommand, Thing
from test.inform import compile_inform
from test.search.test_searcher import commands

FORGE = """
"The Forge"

Use scoring. The maximum score is 3.

The Yard is a room. The Shed is west of the Yard. The Forge is east of the Yard. The Loft is above the Shed.
The bell is fixed in place in the Yard. The horn is fixed in place in the Shed.
The tongs are in the Loft. The apron is in the Shed. The sluice is a device in the Loft. It is fixed in place.
A rake, a hoe, a pail, a rope and a sack are in the Yard. The iron nail and the copper nail are in the Shed.
The Smithy is a room.

The alarm is a truth state that varies.
To raise the alarm:
	if the alarm is false:
		now the alarm is true;
		increase the score by 1.
Instead of pushing the bell: say "A deep note rolls over the roofs and fades away."; raise the alarm.
Instead of pushing the horn: say "It brays like a donkey that has lost all hope of supper."; raise the alarm.

Instead of going north in the Forge:
	if the player carries the tongs and the player carries the apron and the sluice is switched on:
		increase the score by 2;
		move the player to the Smithy;
	otherwise:
		say "You can't go that way."
"""


@pytest.fixture
def searcher():
    return Searcher(Simulator(ZMachine(compile_inform(FORGE), 1)), 1, 1000)


def test_points_are_one_achievement_however_they_are_won(searcher):
    searcher.follow(commands("push bell"))
    searcher.follow(commands("west, push horn"))
    assert [move.command.text for move in searcher.model.achievements.values()] == ["push bell"]


def test_supposing_finds_what_an_exit_needs_and_real_moves_bring_it_about(searcher, monkeypatch):
    def take(phrase):
        objects = searcher.simulator.story.objects.values()
        number = next(each.number for each in objects if phrase in each.words)
        return GroundCommand(f"take {phrase}", (Thing(number, phrase),))

    for sequence in (
        commands("east, west, west, east"),
        [take(phrase) for phrase in ("rake", "hoe", "pail", "rope", "sack")],
        [*commands("west"), take("apron")],
        [*commands("west, up"), take("tongs")],
        commands("west, up, switch on sluice, down"),
    ):
        searcher.follow(sequence)
    # Only relaxed planning may discover anything more.
    monkeypatch.setattr(tuning, "TASK_SHARES", dict.fromkeys(tuning.TASK_SHARES, 1e-9) | {"what if": 1})
    while not (reward := [move for move in searcher.model.achievements.values() if move.reward == 2]):
        assert searcher.simulator.steps < 50_000
        searcher.advance()
    machine = ZMachine(compile_inform(FORGE), 1)
    assert "Smithy" in [machine.step(move.command.text) for move in reward[0].trajectory()][-1].text


def test_the_parser_tells_which_object_a_phrase_names(searcher):
    simulator = searcher.simulator
    shed, referents = simulator.step(simulator.root, GroundCommand("west")), Referents(simulator)

    def named_by(phrase):
        _, found = referents.examine(shed, Thing(0, phrase))
        return [simulator.story.objects[number].words for number in found]

    assert named_by("copper") == [("copper", "nail", "things")]
    assert named_by("bell") == named_by("copper apron") == []


def test_any_moves_leave_the_object_tree_whole(searcher):
    story, ram, rng = searcher.simulator.story, searcher.simulator.root.ram, Random(1)
    numbers = list(story.objects)
    for _ in range(30):
        facts = [RamFact(rng.choice(numbers), PARENT, rng.choice([0, *numbers])) for _ in range(20)]
        ram = edited(story, ram, facts)
        for number in numbers:
            assert set(story.children(ram, number)) == {n for n in numbers if story.parent(ram, n) == number}
            assert number not in story.holders(ram, number)
