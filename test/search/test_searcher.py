"""One process's search, on a budget of steps, so that every run is the same."""

import re
from random import Random

import pytest

from envs import guard
from envs.catalogue import open_game
from envs.zmachine import ZMachine
from pythonian_agents.policies.search.barred_ways import BarredWays
from pythonian_agents.policies.search.ram_facts import PARENT
from pythonian_agents.policies.search.replay import Replayer
from pythonian_agents.policies.search.searcher import Searcher
from pythonian_agents.policies.search.simulator import Simulator
from pythonian_agents.policies.search.splicing import Splicer
from pythonian_agents.policies.search.states import GroundCommand
from test.inform import compile_inform

DETOUR = "north, south, pull tapestry, take key, west, take lamp, wait, turn on lamp, east, west, east, down"
WIN = f"""{DETOUR}, unlock door with key, east, yes, drop key, take ruby, take pearl, west, up, west, look
    , open cabinet, put ruby in cabinet, put pearl in cabinet"""
FERRY = """
"The Ferry"

Use scoring. The maximum score is 1.

The Cabin is a room. The hatch is a door. It is north of the Cabin and south of the Shore.
The Galley is west of the Cabin. The Hold is below the Galley.
The hour is a number that varies.
Instead of going north when the hour < 30, say "You can't go that way."

Every turn:
	if the player is in the Cabin, increment the hour;
	if the turn count is 3, now the hatch is open;
	if the hour is 6, now the hatch is closed;
	if the player is in the Cabin and the remainder after dividing the hour by 3 is 0:
		say "[one of]Fog[or]Rain[or]Hail[or]Snow[or]Ice[or]Dusk[or]Ash[or]Dew[or]Dawn[or]Calm[stopping].";
	if the player is in the Shore:
		increase the score by 1;
		end the story finally saying "You have won".
"""
LOAN = """
"The Loan"

Use scoring. The maximum score is 7.

The Hall is a room. The cabinet is a fixed in place open container in the Hall. The wand is in the Hall.
The Cliff is north of the Hall.
After inserting the wand into the cabinet: increase the score by 5; say "Done."
Before taking the wand when the wand is in the cabinet: decrease the score by 5.
The rainbow is a thing.
Instead of waving the wand in the Cliff when the rainbow is off-stage:
	now the rainbow is in the Cliff;
	increase the score by 2;
	say "A rainbow forms."
"""
SLUICE = """
"The Sluice"

Use scoring. The maximum score is 1.

The Dam is a room. The pump is a fixed in place device in the Dam.
The Path is west of the Dam. The Shore is west of the Path. The Island is north of the Shore.
The outflow is a number that varies.
Instead of going north from the Shore when the outflow < 8, say "You would drown."

Every turn:
	if the pump is switched on and the outflow < 8, increment the outflow;
	if the player is in the Island:
		increase the score by 1;
		end the story finally saying "You have won".
"""


def commands(text):
    return [GroundCommand(command.strip()) for command in text.split(",")]


def search_until(story, goal, steps):
    sent = []
    searcher = Searcher(
        Simulator(ZMachine(story, 1), lambda room, command: not sent.append(command)), 1, 1000
    )
    while not goal(searcher.archive.best):
        assert searcher.simulator.steps < steps, [
            command.text for command in searcher.archive.best.commands()
        ]
        searcher.advance()
    return searcher, sent


def replay(story, state):
    machine = ZMachine(story, 1)
    return [machine.step(command.text) for command in state.commands()][-1]


@pytest.fixture(scope="module")
def solved(vault):
    return search_until(vault, lambda best: best.score == 10, 20_000)


def test_it_wins_a_game_that_it_knows_nothing_of(vault, solved):
    seen = replay(vault, solved[0].archive.best)
    assert (seen.score, seen.state) == (10, "won")


def test_every_command_tried_is_one_move_that_the_guard_allows(solved):
    sent = set(solved[1])
    assert len(sent) > 200
    assert all(guard.check(command) == command != "restart" for command in sent)
    assert not [command for command in sent if re.search(r"[.,;]|\b(?:then|and|undo|score)\b", command)]


def test_the_parsers_own_variables_are_learned_to_be_noise(solved):
    simulator = solved[0].simulator
    study = simulator.step(simulator.root, GroundCommand("west"))
    assert simulator.step(study, GroundCommand("frobnicate the lamp")).move.facts == []
    taken = simulator.step(study, GroundCommand("take lamp")).move.facts
    assert [fact.value for fact in taken if fact.bits == PARENT] == [simulator.player]


def test_a_sequence_from_elsewhere_is_learned_and_shortened(vault):
    searcher = Searcher(Simulator(ZMachine(vault, 1)), 1, 1000)
    searcher.follow(commands(WIN))
    assert (searcher.archive.best.score, searcher.archive.best.length) == (10, 25)
    for _ in range(80):
        searcher.shorten_best()
    assert searcher.archive.best.length <= 22
    assert replay(vault, searcher.archive.best).state == "won"


def test_the_archive_keeps_to_its_capacity(vault):
    searcher = Searcher(Simulator(ZMachine(vault, 1)), 1, 5)
    searcher.follow(commands(WIN))
    searcher.advance()
    assert len(searcher.archive.cells) <= 5
    assert searcher.archive.best.score == 10


def test_a_step_is_the_same_whether_it_is_new_peeked_at_or_remembered(vault):
    simulator, machine, rng = Simulator(ZMachine(vault, 1)), ZMachine(vault, 1), Random(1)
    states = [simulator.root]
    for _ in range(300):
        state, command = rng.choice(states[-4:]), rng.choice(commands(DETOUR))
        for other in rng.sample([command, command, GroundCommand("jump")], rng.randrange(3)):
            simulator.peek(state, other.text, ())
        after = simulator.step(state, command)
        machine.set_state(state.machine)
        machine.step(command.text)
        assert after.machine == machine.get_state()
        states += [after] * (rng.random() < 0.2)


def test_each_stage_of_a_timed_scene_is_kept():
    searcher = Searcher(Simulator(ZMachine(compile_inform(FERRY), 1)), 1, 1000)
    searcher.follow(commands("wait") * 33)
    lengths = {cell.shortest.length for cell in searcher.archive.cells.values() if cell.fact is None}
    assert lengths >= set(range(3, 31, 3))


def test_it_sits_through_a_scene_to_win():
    story = compile_inform(FERRY)
    searcher, _ = search_until(story, lambda best: best.score == 1, 15_000)
    assert replay(story, searcher.archive.best).state == "won"


def test_a_treasure_is_borrowed_back_for_use_as_a_tool():
    story = compile_inform(LOAN)
    model = search_until(story, lambda best: best.score == 7, 20_000)[0].model
    deposit = next(move for move in model.achievements.values() if move.reward == 5)
    state, rng = model.simulator.root, Random(1)
    for move in deposit.trajectory():
        state = model.go(state, move.command)
    gathered = Splicer(model, Replayer(model, rng), rng).gather(state, misses=2)
    assert (state.score, replay(story, gathered).score) == (5, 7)


def test_a_barred_way_is_tried_again_after_a_change_elsewhere():
    story = compile_inform(SLUICE)
    searcher, _ = search_until(story, lambda best: best.score == 1, 15_000)
    assert replay(story, searcher.archive.best).state == "won"


def test_a_way_is_barred_only_by_a_rare_refusal_and_until_it_is_passed():
    ways = BarredWays()
    for room in range(5):
        ways.refused(room, "up", "You can't go that way.")
    ways.refused(2, "north", "You would drown.")
    assert (ways.positions(), ways.at(2)) == ([2], ["north"])
    ways.passed(2, "north")
    ways.refused(2, "north", "You would drown.")
    assert ways.positions() == []


def test_a_rival_has_points_that_the_best_sequence_lacks():
    searcher = Searcher(Simulator(ZMachine(compile_inform(LOAN), 1)), 1, 1000)
    searcher.follow(commands("take wand, put wand in cabinet"))
    searcher.follow(commands("take wand, north, wave wand"))
    assert (searcher.archive.best.score, searcher.archive.pick_rival().score) == (5, 2)
    searcher.follow(commands("take wand, north, wave wand, south, put wand in cabinet"))
    assert searcher.archive.pick_rival() is None


def test_a_textworld_game_is_won_without_its_debugging_commands():
    game = open_game("hunt", 1)
    game.close()
    searcher, sent = search_until(game.story, lambda best: best.quality[1], 30_000)
    assert replay(game.story, searcher.archive.best).state == "won"
    assert not [command for command in sent if re.match(r"tw-|print_|restrict|enable|disable", command)]
