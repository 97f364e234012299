"""The genre's usual snags, each in a few lines of a story."""

from contextlib import closing

import pytest

from benchmarks.explorer import play
from envs.catalogue import open_game
from memory.core import Memory
from pythonian_agents.agent import Agent
from pythonian_agents.policies.explorer import Explorer
from pythonian_agents.policies.ideas.suggestions import suggested
from pythonian_agents.policies.policy import Context
from test.explorer.openings import OPENINGS
from test.explorer.puzzles import PUZZLES
from test.inform import compile_inform

LODGE = """
"The Lodge" by Clew

Use scoring. The maximum score is 5.

The Bedroom is a dark room. "A cold bedroom. A passage leads north."
The bunk is an enterable supporter in the Bedroom. The player is on the bunk.
Understand "turn on light" as a mistake ("[switch-on]Click.").
To say switch-on: now the Bedroom is lighted.
Before going when the player is on the bunk:
	say "You'd better get out of the bunk first." instead.

The Hall is north of the Bedroom. "A hall. The bedroom is south. A lever juts from the wall."
The lever is scenery in the Hall. Pulls is a number that varies.
Instead of pulling the lever:
	increment pulls;
	if pulls is 1, say "The lever gives a little.";
	if pulls is 2, say "It groans, and gives some more.";
	if pulls is 3:
		increase the score by 5;
		end the story finally saying "You have won".
"""


def test_finds_the_light_gets_out_of_bed_and_keeps_at_what_gives_way():
    with closing(open_game(str(compile_inform(LODGE)))) as game:
        agent = Agent(game, Context(Memory()), Explorer)
        commands = [step.episode.command for step in agent.play(150)]
    assert {"turn on light", "stand up"} <= set(commands)
    assert agent.last.state == "won"


@pytest.mark.parametrize(
    ("text", "command"),
    [
        ("You can't squeeze through while you're carrying the ladder.", "drop ladder"),
        ("You cannot swim while wearing the heavy boots.", "remove boots"),
        ("Perhaps you should read the notice first.", "read notice"),
        ("What do you say?\n1) Good morning.\n2) Go away.", "2"),
        ('The ferryman asks, "Do you want to cross?"', "yes"),
    ],
)
def test_reads_what_the_text_asks_for(text, command):
    assert command in dict(suggested(text))


def wins(source, moves):
    return play(str(compile_inform(source)), 1, moves)[-1].episode.state == "won"


@pytest.mark.parametrize("opening", OPENINGS)
def test_gets_past_an_opening_that_holds_it_up(opening):
    assert wins(OPENINGS[opening], 150)


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_solves_an_ordinary_puzzle(puzzle):
    assert wins(PUZZLES[puzzle], 400)
