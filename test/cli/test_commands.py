"""The clew command, run as users run it."""

import json
import shutil
import signal
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import jericho
import networkx as nx
import pytest

from envs.catalogue import open_game
from pythonian_agents.cli.terminal import printable
from test.inform import compile_inform

CLEW = str(Path(sys.executable).with_name("clew"))


def clew(*arguments, typed=None, **options):
    command = [CLEW, *map(str, arguments)]
    return subprocess.run(command, input=typed or "", capture_output=True, text=True, timeout=200, **options)


def record(*arguments):
    played = clew("play", *arguments, "--json")
    assert played.returncode == 0, played.stderr
    return json.loads(played.stdout)


@pytest.fixture(scope="module")
def story():
    with closing(open_game("cooking")) as game:
        return game.story


def test_the_demo_shows_its_kqml_and_ends_in_a_win():
    demo = clew("demo")
    assert (demo.returncode, demo.stderr) == (0, "")
    for part in "(register ", "(subscribe ", "(untell ", "(gameLocation Game-", "(GameSubgoalFn ":
        assert part in demo.stdout
    assert demo.stdout.rstrip().endswith("Game-Won)")


def test_a_record_replays_on_a_fresh_engine(story, tmp_path):
    bare = shutil.copy(story, tmp_path / "Déjà vu.Z8")
    played = record(bare, "--seed", 7)
    assert (played["game"], played["policy"], played["seed"]) == (str(bare), "planner", 7)
    assert (played["won"], played["lost"], played["moves"]) == (True, False, len(played["commands"]))
    engine = jericho.FrotzEnv(str(story), 7)
    engine.reset()
    assert f"You scored {played['score']} out of" in [engine.step(each)[0] for each in played["commands"]][-1]


def test_the_same_seed_gives_the_same_run():
    first, second = (record("grid", "--size", 60, "--seed", 3, "--policy", "explorer") for _ in range(2))
    assert first["commands"] == second["commands"] != []


def test_the_transcript_shows_moves_reasons_and_the_outcome():
    lines = clew("play", "grid", "--moves", 2).stdout.splitlines()
    assert [line[:2] for line in lines if line[1:3] == "> "] == ["1>", "2>"]
    assert any(line.startswith("[") for line in lines)
    assert lines[-1].startswith("Stopped after 2 moves")


def test_control_codes_stay_text():
    assert printable("a\x1b[2Jb\x9b\r\n\tc") == "a\\x1b[2Jb\\x9b\\r\n\tc"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((), "COMMAND"),
        (("play", "missing.z5"), "missing.z5"),
        (("play", "empty.z5"), "empty.z5"),
        (("serve", "empty.z5", "-p", 1), "empty.z5"),
        (("play", "grid", "--seed", -1), "--seed"),
        (("play", "grid", "--seed", 2**31), "--seed"),
        (("play", "grid", "--policy", "llm"), "--model"),
        (("play", "grid", "--price", "3"), "--price"),
        (("play", "grid", "--seconds", "nan"), "--seconds"),
        (("play", "grid", "--memory", "notes.txt"), "notes.txt"),
        (("play", "grid", "--memory", "no/such/folder.db"), "folder.db"),
        (("demo", "grid", "--games", "nowhere"), "nowhere"),
        (("demo", "grid", "--wire-log", "no/such/log"), "no/such/log"),
        (("export", "missing.db", "--format", "json"), "missing.db"),
        (("view", "notes.txt"), "notes.txt"),
    ],
)
def test_a_wrong_call_exits_2_with_one_line(arguments, cause, tmp_path):
    (tmp_path / "empty.z5").touch()
    (tmp_path / "notes.txt").write_text("my notes")
    call = clew(*arguments, cwd=tmp_path)
    assert (call.returncode, call.stderr.count("\n")) == (2, 1), call.stderr
    assert cause in call.stderr
    assert sorted(path.name for path in tmp_path.iterdir()) == ["empty.z5", "notes.txt"]
    assert (tmp_path / "notes.txt").read_text() == "my notes"


def test_help_loads_no_library():
    code = "from pythonian_agents.cli.main import main; import sys; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"networkx", "numpy", "rich", "kqml", "pydantic"} & set(loaded)


def test_a_stored_run_goes_on_to_the_same_end_and_exports(tmp_path):
    memory = tmp_path / "mémoire.db"
    assert record("cooking", "--memory", memory, "--moves", 3)["moves"] == 3
    assert record("cooking", "--memory", memory)["commands"] == record("cooking")["commands"]
    assert clew("play", "grid", "--memory", memory).returncode == 2
    assert "player" in nx.parse_graphml(clew("export", memory, "--format", "graphml").stdout)
    assert json.loads(clew("export", memory, "--format", "json").stdout)
    assert "(gameAt Game-Player Game-Kitchen)" in clew("export", memory, "--format", "krf").stdout
    assert clew("export", memory, "--format", "krf", "--run", 2).returncode == 2


def test_ctrl_c_during_a_search_plays_its_best_line():
    endless = compile_inform("Use scoring. The Hall is a room. Every turn: increment the score.")
    command = [CLEW, "play", endless, "--policy", "search", "--seconds", "600", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as search:
        assert search.stderr.readline().startswith("clew: ")
        search.send_signal(signal.SIGINT)
        played = json.loads(search.communicate(timeout=60)[0])
    assert (search.returncode, played["policy"], played["moves"]) == (0, "search", len(played["commands"]))


def test_the_console_takes_queries_actions_commands_and_whole_messages():
    typed = """
        (subscribe (gameLastEpisode ?n ?command ?text))
        inventory
        (tell (gameIs Game-Sky Game-Blue))
        (tell (likes a b))
        (gameIs sky ?colour)
        (ask-all :content (gameIs sky ?colour) :response :bindings)
        (gameCaries Game-Player ?x)
        (gameIs blue ?colour)
        (unsubscribe (gameLastEpisode ?a ?b ?c))
        (gameRun 2)
        (gameFly)
        (never closed
    """
    lines = clew("console", "grid", typed=typed).stdout.splitlines()
    assert [line[:20] for line in lines if line[:2] in ("+ ", "- ")] == [
        "+ (gameLastEpisode 0",
        "- (gameLastEpisode 0",
        "+ (gameLastEpisode 1",
    ]
    assert lines[-8:-3] == [
        "(gameIs sky Game-Blue)",
        "((?colour . Game-Blue))",
        "error: gameCaries is not in the vocabulary; the nearest is gameCarries",
        "no answer",
        ":ok",
    ]
    assert lines[-3].startswith("(gameStatus 3 ")
    assert [line[:6] for line in lines[-2:]] == ["error:"] * 2


@pytest.mark.parametrize("command", ["demo", "console"])
def test_a_reader_that_leaves_early_ends_the_command_quietly(command):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([CLEW, command, "grid", "--embedder", "none"], text=True, **pipes) as running:
        print("look", file=running.stdin, flush=True)
        assert running.stdout.readline()
        running.stdout.close()
        _, complaints = running.communicate("look\nlook\n", timeout=60)
    assert (running.returncode, complaints) == (141, "")


def test_a_console_script_may_begin_with_a_byte_order_mark():
    answered = clew("console", "grid", typed="\ufeff(gameStatus ?step ?score ?most ?state)\r\n")
    assert answered.stdout.startswith("(gameStatus 0 ")
