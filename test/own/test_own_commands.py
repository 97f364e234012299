"""A user's world and policy, through the clew command."""

import json
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import pytest

from pythonian_agents.cli.assembly import Assembly, Settings
from test.cli.test_commands import clew, record

GAMBLE = "casino.py:Dice", "--policy", "casino.py:Gambler", "--embedder", "none"


@pytest.mark.parametrize("source", ["casino.py", "casino"])
def test_a_policy_wins_a_gymnasium_world(folder, source):
    played = record(f"{source}:Dice", "--policy", f"{source}:Gambler")
    assert played["commands"] == ["roll", "roll", "roll", "stop"]
    assert (played["won"], played["score"], played["max_score"]) == (True, 2.5, 2.5)


@pytest.mark.parametrize(
    ("world", "policy", "complaint", "line"),
    [
        ("absent.py:Dice", "planner", "absent.py: No such file", None),
        ("absent:Dice", "planner", "there is no module absent", None),
        ("casino.py", "planner", "as FILE.py:NAME", None),
        ("casino.py:Poker", "planner", "casino.py defines no Poker", None),
        ("casino.py:Lame", "planner", "Lame has no method step()", None),
        ("casino.py:THE_DICE", "planner", "must name a class or a function", None),
        ("broken.py:World", "planner", "broken.py:World raised SyntaxError on import", "class (:"),
        ("casino.py:Dice", "casino.py:Dice", "Dice has no method decide()", None),
        ("casino.py:Dice", "casino.py:Numeric", "decide() must return a command", None),
        ("casino.py:Dice", "casino.py:Muddled", "Muddled raised KeyError in decide()", '{}["no such key"]'),
        ("casino.py:Dice", "casino.py:Bomber", "ZeroDivisionError in step('explode')", "return 1 / 0"),
    ],
)
def test_a_fault_in_their_code_is_named(folder, world, policy, complaint, line):
    (folder / "broken.py").write_text("class (:\n")
    played = clew("play", world, "--policy", policy, "--embedder", "none")
    *trace, last = played.stderr.splitlines()
    assert played.returncode == 2
    assert complaint in last
    assert (line in "\n".join(trace)) if line else not trace
    assert "pythonian_agents/" not in played.stderr and "envs/" not in played.stderr


def test_a_resume_replays_and_one_with_other_text_changes_nothing(folder, monkeypatch):
    record(*GAMBLE, "--memory", "run.db", "--moves", 2)
    stored = (folder / "run.db").read_bytes()
    monkeypatch.setenv("WEATHER", " It rains.")
    refused = clew("play", *GAMBLE, "--memory", "run.db")
    assert refused.returncode == 2
    assert "other text in a replay" in refused.stderr and "It rains." in refused.stderr
    assert (folder / "run.db").read_bytes() == stored
    monkeypatch.delenv("WEATHER")
    assert record(*GAMBLE, "--memory", "run.db")["won"]


def test_neither_a_peer_nor_a_memory_file_makes_clew_import(folder):
    (folder / "trap.py").write_text("open('imported', 'w').close()\nfrom casino import Dice\n")
    (folder / "trap.py:Dice").touch()
    typed = '(gameStart "trap.py:Dice")\n(gameStart "trap:Dice")\n(gameStart "./trap.py:Dice")\n'
    typed += '(gameStart "casino.py:Dice" 5)\n(gameRun)\n'
    console = clew("console", *GAMBLE, "--games", ".", typed=typed)
    assert (console.stdout + console.stderr).count("loads only the code that it was launched with") == 3
    assert "Game-Won" in console.stdout
    assert not (folder / "imported").exists()

    record("trap.py:Dice", "--memory", "run.db", "--moves", 1)
    (folder / "imported").unlink()
    assert clew("play", "grid", "--memory", "run.db").returncode == 2
    assert clew("export", "run.db", "--format", "json").returncode == 0
    assert not (folder / "imported").exists()


def test_records_are_played_again_when_an_imported_file_changes(folder):
    (folder / "mine.py").write_text(
        "import casino, words\nclass Policy(casino.Gambler):\n    def decide(self): return words.WORD\n"
    )

    def commands(word):
        (folder / "words.py").write_text(f"WORD = {word!r}\n")
        options = "--policy", "mine.py:Policy", "--moves", 1, "--records", "records.jsonl", "--json"
        return json.loads(clew("eval", "casino.py:Dice", *options).stdout)["commands"]

    assert [commands("roll"), commands("stop")] == [["roll"], ["stop"]]


@pytest.mark.parametrize("when", ["WORD", "read()"])
def test_records_are_played_again_when_a_data_file_changes(folder, when):
    (folder / "mine.py").write_text(
        "import casino, pathlib\n"
        "def read(): return pathlib.Path(__file__).with_name('word.txt').read_text()\n"
        f"WORD = {when == 'WORD'} and read()\n"
        "class Policy(casino.Gambler):\n"
        "    def decide(self):\n"
        "        with open(pathlib.Path(__file__).with_name('moves.log'), 'a') as log: log.write('*')\n"
        f"        return {when}\n"
    )

    def commands(word):
        (folder / "word.txt").write_text(word)
        options = "--policy", "mine.py:Policy", "--moves", 1, "--records", "records.jsonl", "--json"
        return json.loads(clew("eval", "casino.py:Dice", *options).stdout)["commands"]

    assert [commands("roll"), commands("stop"), commands("stop")] == [["roll"], ["stop"], ["stop"]]
    assert (folder / "moves.log").read_text() == "**"


def test_their_code_travels_to_a_dask_worker(folder, tmp_path_factory):
    pytest.importorskip("distributed")
    elsewhere, programs = tmp_path_factory.mktemp("worker"), Path(sys.executable).parent
    with ExitStack() as stack:

        def start(*command, **options):
            process = stack.enter_context(subprocess.Popen(command, text=True, **options))
            stack.callback(process.kill)
            return process

        def dask(*command):
            loopback = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"
            start(programs / "dask", *command, *loopback, "--scheduler-file", "at.json", cwd=elsewhere)

        dask("scheduler", "--port", "0")
        while not (elsewhere / "at.json").exists() or not (elsewhere / "at.json").read_text().endswith("}"):
            time.sleep(0.05)
        address = json.loads((elsewhere / "at.json").read_text())["address"]
        options = "--policy", "casino:Gambler", "--embedder", "none", "--json", "--scheduler", address
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        evaluation = start(programs / "clew", "eval", "casino.py:Dice", *options, **pipes)
        assert "waiting for a worker" in evaluation.stderr.readline()
        shutil.move(folder / "casino.py", folder / "gone")
        dask("worker", "--nthreads", "1", "--no-nanny")
        assert json.loads(evaluation.communicate(timeout=120)[0])["won"]


def test_the_random_policy_is_seeded_and_the_same_when_resumed(folder):
    run = "grid", "--policy", "random", "--size", 100
    whole = record(*run, "--moves", 30)["commands"]
    record(*run, "--moves", 11, "--memory", "run.db")
    assert record(*run, "--moves", 30, "--memory", "run.db")["commands"] == whole
    assert len(whole) == 30 and len(set(whole)) > 3


def test_a_stored_run_asks_for_its_domain_and_never_loads_it(folder):
    (folder / "rules.py").write_text(
        "from pathlib import Path\n"
        "from pythonian_agents.domains.fiction.domain import Fiction\n"
        "Path('loaded').touch()\n"
        "class Rules(Fiction):\n"
        "    def objective(self, opening):\n"
        "        return 'take the dice'\n"
    )
    play, domain = ("play", *GAMBLE, "--memory", "run.db"), ("--domain", "rules.py:Rules")
    export = "export", "run.db", "--format", "krf"
    assert clew(*play, *domain, "--moves", "1").returncode == 0
    (folder / "loaded").unlink()
    for command in play, export, ("view", "run.db"):
        refused = clew(*command)
        assert (refused.returncode, "--domain rules.py:Rules" in refused.stderr) == (2, True)
    assert not (folder / "loaded").exists()
    assert '(gameObjective "take the dice")' in clew(*export, *domain).stdout
    assert json.loads(clew(*play, *domain, "--json").stdout)["won"]


@pytest.mark.parametrize(
    ("method", "complaint"), [("objective", "objective() must return text"), ("reader", "no method read()")]
)
def test_a_domain_s_method_that_returns_nothing_is_named(folder, method, complaint):
    (folder / "rules.py").write_text(
        "from pythonian_agents.domains.fiction.domain import Fiction\n"
        f"class Rules(Fiction):\n    def {method}(self, _):\n        pass\n"
    )
    played = clew("play", *GAMBLE, "--domain", "rules.py:Rules")
    assert (played.returncode, complaint in played.stderr) == (2, True)


def test_a_domain_that_exits_ends_the_move_and_not_the_game_s_thread(folder):
    (folder / "rules.py").write_text(
        "from pythonian_agents.domains.fiction.domain import Fiction\n"
        "class Rules(Fiction):\n"
        "    def reader(self, memory): return self\n"
        "    def read(self, command, seen):\n"
        "        if command: raise SystemExit('enough')\n"
    )
    played = clew("play", *GAMBLE, "--domain", "rules.py:Rules")
    assert (played.returncode, "SystemExit in Rules.read(): enough" in played.stderr) == (2, True)


def test_a_domain_serves_only_games_of_the_kind_that_it_was_given_for(folder):
    (folder / "rules.py").write_text(
        "from pythonian_agents.domains.fiction.domain import Fiction\nclass Rules(Fiction): pass\n"
    )
    settings = Settings(domain="rules.py:Rules", memory=folder / "run.db", embedder="none")
    with Assembly("casino.py:Dice", settings) as runs:
        runs.start("grid")
        assert (runs.info.domain, type(runs.agent.context.domain).__name__) == (None, "TextWorld")
    with Assembly("casino.py:Dice", settings) as runs:
        assert list(runs.agent.play(1000))[-1].episode.state == "won"
        runs.start("casino.py:Dice", 2)
        contexts = runs.stored_context(1), runs.stored_context(2), runs.agent.context
        assert [type(context.domain).__name__ for context in contexts] == ["Rules", "TextWorld", "Rules"]
