import gc
import os
import random
import shutil
import signal
import subprocess
import sys
import tempfile
import warnings
from contextlib import closing

import jericho
import psutil
import pytest

from envs.catalogue import open_game
from envs.interface import CommandRefused, EmulatorFailed, GameError
from envs.screen import score_in, stated_score
from envs.zmachine import ZMachine
from test.inform import compile_inform6
from test.unruly import descendants, eventually, running, unruly_story


@pytest.fixture(params=[3, 5])
def game(request, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with closing(open_game(str(unruly_story(request.param)), seed=7)) as game:
        yield game
    assert not list(tmp_path.iterdir())


def test_an_unknown_release_reports_its_score_without_lag(game):
    seen = game.step("dig")
    assert (seen.text, seen.score, seen.heading, game.max_score) == ("You dig.", 1, "Great Hall", 3)


@pytest.mark.parametrize(("command", "state"), [("win", "won"), ("jump", "lost"), ("sleep", "lost")])
def test_an_ending_lasts_until_a_reset(game, command, state):
    assert game.step(command).state == game.step("look").state == state
    assert game.reset().state == game.step("dig").state == "playing"


def test_the_last_question_cannot_be_answered_with_a_quit(game):
    game.step("jump")
    with pytest.raises(CommandRefused, match="quit"):
        game.step("leave")
    assert game.step("restart").text == "Welcome."


@pytest.mark.parametrize(
    ("command", "error", "cause"),
    [
        ("divide", EmulatorFailed, "error|crashed"),
        ("fall", EmulatorFailed, "error|crashed"),
        ("keep", CommandRefused, "save"),
        ("fetch", CommandRefused, "restore"),
        ("afresh", CommandRefused, "restart"),
    ],
)
def test_after_a_failure_the_game_is_at_the_last_good_step(game, command, error, cause):
    game.step("dig")
    expected = game.step("roll")
    game.reset()
    game.step("dig")
    with pytest.raises(error, match=cause):
        game.step(command)
    assert game.step("roll") == expected


def test_a_hang_late_in_a_long_game_loses_nothing():
    with closing(open_game(str(unruly_story()))) as game:
        for _ in range(1234):
            game.step("dig")
        with pytest.raises(EmulatorFailed, match="hung"):
            game.step("spin")
        assert game.step("dig").score == 1235


def test_a_killed_emulator_is_replaced():
    others = descendants(os.getpid())
    with closing(open_game(str(unruly_story()))) as game:
        game.step("dig")
        for pid in running(descendants(os.getpid()) - others):
            os.kill(pid, signal.SIGKILL)
        with pytest.raises(EmulatorFailed, match="crashed"):
            game.step("dig")
        assert game.step("dig").score == 2


def test_a_games_own_word_for_a_transcript_writes_no_file(game):
    assert game.step("log").text.endswith("Logging.")
    assert game.step("dig").text == "You dig."


def test_a_prompt_for_a_key_takes_one_key_of_each_command():
    with closing(open_game(str(unruly_story()))) as game:
        game.step("menu")
        replies = [game.step(command) for command in ("north", "east", "q", "dig")]
    assert [(seen.text[:6], seen.typed) for seen in replies] == [
        ("Got n.", "n"),
        ("Got e.", "e"),
        ("Got q.", None),
        ("You di", None),
    ]


@pytest.mark.parametrize("seed", [1, 999, 2**31 - 1])
def test_plain_jericho_replays_the_commands_under_the_same_seed(seed):
    path = str(unruly_story())
    with warnings.catch_warnings(action="ignore"):
        engine = jericho.FrotzEnv(path, seed)
    engine.reset()
    with closing(open_game(path, seed)) as game:
        for command in random.Random(seed).choices(["roll", "roll", "dig", "restart", "café \u2019"], k=40):
            theirs = engine.reset()[0] if command == "restart" else engine.step(command)[0]
            assert game.step(command).text in theirs


def test_a_score_that_only_the_text_tells_is_followed():
    source = """
        Array line -> 62; Array words -> 62;
        [ Main score;
          for (::) {
            line->0 = 60; line->1 = 0; words->0 = 9; read line words;
            if (words-->1 == 'score') print "Your score is ", score, " (total of 50 points).^";
            else score = score + 5;
          }
        ];
    """
    with closing(open_game(str(compile_inform6(source)))) as game:
        assert [game.step("dig").score, game.step("dig").score, game.max_score] == [5, 10, 50]


def test_a_story_that_never_asks_for_a_command_is_refused():
    with pytest.raises(GameError, match=r"\.z5: the emulator hung"):
        open_game(str(compile_inform6("[ Main; for (::) { } ];")))


@pytest.mark.parametrize("deed", ["@output_stream 2", "@output_stream 4", "@save 0 64 0 -> sp"])
def test_a_story_writes_no_file_as_it_starts(tmp_path, monkeypatch, deed):
    source = (
        f'Array line -> 62; [ Main; {deed}; print "Hello.^"; for (::) {{ line->0 = 60; read line 0; }} ];'
    )
    story = shutil.copy(compile_inform6(source), tmp_path)
    monkeypatch.chdir(tmp_path)
    with closing(open_game(story)) as game:
        assert game.reset().text.endswith("Hello.")
    assert len(list(tmp_path.iterdir())) == 1


def test_games_leave_no_descriptor_or_library_behind():
    def held():
        gc.collect()
        process = psutil.Process()
        return process.num_fds(), sum(
            mapping.path.startswith(tempfile.gettempdir()) for mapping in process.memory_maps()
        )

    before = held()
    for _ in range(3):
        with closing(open_game(str(unruly_story()))) as game, pytest.raises(CommandRefused):
            game.step("keep")
        assert ZMachine(unruly_story(), 1).step("dig").score == 1
    assert all(now <= then for now, then in zip(held(), before, strict=True))


def test_a_closed_game_says_so(game):
    game.close()
    with pytest.raises(GameError, match="closed"):
        game.step("dig")


def test_no_child_outlives_a_kill_9_even_while_it_hangs():
    script = """if True:
        import sys
        from envs.child import Child
        emulator = Child("envs.zmachine:ZMachine", sys.argv[1], 1)
        emulator.call("reset", seconds=None)
        emulator.send("step", "spin")
        starter = Child("subprocess:Popen", [sys.executable, "-c", "import time; time.sleep(600)"])
        starter.call("poll", seconds=None)
        print(flush=True)
        input()
    """
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script, unruly_story()], **pipes) as clew:
        clew.stdout.readline()
        children = descendants(clew.pid)
        clew.kill()
    assert len(children) == 3
    eventually(lambda: not running(children))


@pytest.mark.parametrize(
    ("status", "score"),
    [(["Hall", "12/40"], 12), (["Hall", "Score: -5", "Moves: 9"], -5), (["Hall", "Time: 9:05 pm"], None)],
)
def test_status_lines(status, score):
    assert score_in(status) == score


def test_last_words():
    assert stated_score("In that game you scored 65 out of a possible 100, in 68 turns") == (65, 100)
