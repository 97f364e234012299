"""Endings, deaths, glances, and commands that only sound like the emulator's."""

import hashlib
import random
from contextlib import closing, suppress

import jericho
import pytest

from envs.catalogue import open_game
from envs.interface import CommandRefused, GameError, Glancing
from envs.story_truth import object_tree
from envs.zmachine import ZMachine
from test.inform import compile_inform, compile_inform6
from test.service.talk import Mirror, ask, do
from test.unruly import unruly_story

STUDIO = """
"Studio" by Anon

The Studio is a room. A tape is in the Studio.
Taping is an action applying to nothing. Understand "record" and "replay" and "quit stalling" as taping.
Report taping: say "The reels turn."
"""


@pytest.fixture(params=[3, 5], scope="module")
def opened(request):
    with closing(open_game(str(unruly_story(request.param)), seed=7)) as game:
        yield game


@pytest.fixture
def game(opened):
    opened.reset()
    return opened


@pytest.fixture(scope="module")
def studio():
    with closing(open_game(str(compile_inform(STUDIO)))) as game:
        yield game


def standing(seen):
    return seen.state, seen.died


@pytest.mark.parametrize(
    ("command", "state", "died"),
    [
        ("drown", "playing", True),
        ("burn", "playing", True),
        ("freeze", "lost", True),
        ("jump", "lost", True),
        ("sleep", "lost", False),
    ],
)
def test_a_death_ends_the_game_only_if_the_game_is_over(game, command, state, died):
    assert standing(game.step(command)) == (state, died)
    if state == "playing":
        assert standing(game.step("yes")) == ("playing", False)
    assert standing(seen := game.step("dig")) == (state, False)
    assert seen.score == (state == "playing")


@pytest.mark.parametrize(
    ("last_words", "state"),
    [
        ("*** The End ***^^Would you like to QUIT?", "won"),
        ("*** You lost! ***^^Would you like to QUIT?", "lost"),
        ("*** You have won ***^^Play again?", "won"),
        ("Farewell.^(Type RESTART, RESTORE, or QUIT):", "lost"),
        ("*** Chapter Two ***", "playing"),
        ("Useful verbs are RESTART, RESTORE and QUIT", "playing"),
    ],
)
def test_last_words(last_words, state):
    source = f"""
        Array line -> 62;
        [ Ask; line->0 = 60; line->1 = 0; read line 0; ];
        [ Main; print "Hello."; Ask(); print "{last_words}^>"; End(); ];
        [ End; for (::) {{ Ask(); print "Please give one of the answers above."; }} ];
    """
    assert standing(ZMachine(compile_inform6(source), 1).step("go")) == (state, False)


def test_a_caller_plays_on_after_a_death_and_can_ask_for_it():
    from pythonian_agents.cli.assembly import Assembly
    from pythonian_agents.cli.settings import Settings
    from pythonian_agents.service.session import Session

    with (
        Assembly(str(unruly_story()), Settings(embedder="none")) as runs,
        Session(runs, moves=9, games=None) as session,
    ):
        mirror = Mirror(session.queries, "(gameDeath ?step)")
        do(session, *(f'(gameStep "{command}")' for command in ("dig", "drown", "dig", "jump")))
        assert ask(session.queries, "(gameDeath ?step)") == ["(gameDeath 2)", "(gameDeath 4)"]
        do(session, "(gameRewind 3)")
        assert ask(session.queries, "(gameStatus ?n ?s ?m ?state)") == ["(gameStatus 3 2 3 Game-Playing)"]
        assert (mirror.holds, mirror.failure) == ({"(gameDeath 2)"}, None)


@pytest.mark.parametrize("command", ["record", "replay", "look. record", "quit stalling"])
def test_a_word_for_the_emulator_passes_where_it_is_a_move(studio, command):
    assert studio.step(command).text.endswith("The reels turn.")


@pytest.mark.parametrize(
    "command",
    ["save game", "restore", "q", "oops quit", "undo", "script", "look. save", "n then restart", "unscript"],
)
def test_a_command_that_would_reach_the_emulator_is_refused(studio, command):
    studio.reset()
    before = studio.snapshot()
    with pytest.raises(CommandRefused):
        studio.step(command)
    assert studio.snapshot() == before


def test_a_glance_shows_what_each_command_would_do_from_here(game):
    assert isinstance(game, Glancing)
    game.step("dig")
    before, commands = game.snapshot(), ["roll", "dig", "jump", "roll", "drown", "sleep", "look"]
    glanced = game.glance(commands)
    for command, seen in zip(commands, glanced, strict=True):
        game.restore(before)
        assert game.step(command) == seen


def test_a_glance_that_fails_shows_nothing_and_spoils_no_other():
    with closing(open_game(str(unruly_story()))) as game:
        game.step("dig")
        replies = game.glance(["spin", "keep", "quit", "restart", "divide", "a\nb", "hide", "dig"])
        assert [(seen.text, seen.score) for seen in replies] == [("", 1)] * 7 + [("You dig.", 2)]
        assert game.step("dig") == replies[-1]


@pytest.mark.parametrize("seed", range(3))
def test_a_run_with_glances_gives_the_same_text_as_one_without(game, seed):
    chance = random.Random(seed)
    harmless = ["roll", "dig", "look", "drown", "burn", "yes", "menu", "q", "restart", "log", "where"]
    anything = [*harmless * 3, "jump", "win", "sleep", "keep", "afresh", "fall", "save", "mute", "hide"]
    commands = chance.choices(harmless, k=60)

    def play(glances):
        with closing(open_game(game.name, seed)) as fresh:
            for command in commands:
                if glances:
                    fresh.glance(chance.choices(anything, k=3))
                with suppress(GameError):
                    yield fresh.step(command), fresh.snapshot()

    assert list(play(glances=True)) == list(play(glances=False))


def test_seed_0_is_the_walkthroughs_seed_and_never_the_clock(monkeypatch):
    story = unruly_story()
    rolls = {seed: ZMachine(story, seed).step("roll").text for seed in (0, 12)}
    assert rolls[0] == "You roll 1." != rolls[12]
    monkeypatch.setitem(
        jericho.defines.BINDINGS_DICT, hashlib.md5(story.read_bytes()).hexdigest(), {"seed": 12}
    )
    assert ZMachine(story, 0).step("roll").text == rolls[12]


def test_the_object_tree_is_read_to_its_last_object():
    things = "".join(f'Object -> "thing {number}";' for number in range(300))
    source = f"""
        Array line -> 62; Object hall "Hall"; {things} Object -> me "you"; Object -> -> "lamp";
        [ Main; line->0 = 60; read line 0; ];
    """
    facts = set(object_tree(ZMachine(compile_inform6(source), 1), player=306))
    assert {("player", "at", "hall"), ("player", "carries", "lamp"), ("thing 299", "at", "hall")} <= facts
