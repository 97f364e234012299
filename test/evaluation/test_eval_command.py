import json
import os
import pty
import shutil
import signal
import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path
from xml.etree import ElementTree

import pytest

from envs.catalogue import open_game
from pythonian_agents.cli.evaluate import run
from pythonian_agents.cli.options import build_parser
from test.evaluation.conftest import QUICK
from test.unruly import descendants, eventually, running, unruly_story

BIN = Path(sys.executable).parent


@pytest.fixture
def games(tmp_path, monkeypatch):
    """A folder, by a relative name: a TextWorld game in three files, a story, a broken one and a stranger."""
    monkeypatch.chdir(tmp_path)
    Path("games/<b>é").mkdir(parents=True)
    with closing(open_game("hunt")) as hunt:
        shutil.copy(hunt.story, "games/hunt.z8")
        shutil.copy(hunt.spec, "games/hunt.json")
    Path("games/hunt.ulx").write_bytes(b"Glul")
    shutil.copy(unruly_story(), "games/<b>é/hall.Z5")
    Path("games/broken.z5").write_bytes(b"not a story")
    Path("games/package.json").write_text('{"name": "x"}')
    return "games"


@pytest.fixture
def evaluate(capsys):
    def evaluate(*arguments):
        status = run(build_parser().parse_args(["eval", *QUICK, *arguments]))
        return status, *capsys.readouterr()

    return evaluate


def parsed(lines):
    return [json.loads(line) for line in lines.splitlines()]


def untimed(records):
    return [record | {"seconds": None} for record in records]


def test_each_game_is_played_once_under_each_policy_and_seed(games, evaluate):
    options = ["--policy", "planner", "--policy", "explorer", "--seed", "3", "--seed", "4", "--seed", "3"]
    status, out, err = evaluate(
        games, "games/hunt.json", "grid", "--json", "--report", "report.html", *options
    )
    records = parsed(out)
    names = "games/broken.z5", "games/hunt.z8", "games/<b>é/hall.Z5", "grid"
    assert [(record["game"], record["policy"], record["seed"]) for record in records] == [
        (name, policy, seed) for name in names for policy in ("planner", "explorer") for seed in (3, 4)
    ]
    assert {record["game"] for record in records if "error" in record} == {"games/broken.z5"}
    assert (status, err) == (0, "clew: games/broken.z5: not a Z-machine story\n")
    for record in records[4:]:
        with closing(open_game(record["game"], record["seed"])) as game:
            assert max(game.step(command).score for command in record["commands"]) == record["score"]

    page = Path("report.html").read_text(encoding="utf-8")
    body = ElementTree.fromstring(page[page.index("<body>") : page.index("</html>")])
    assert "games/<b>é/hall.Z5" in [cell.text for cell in body.iter("td")]
    assert sum("curve" in path.get("class") for path in body.iter("path")) == 6
    assert "http://" not in page and "src=" not in page


def test_the_goal_and_the_answers_beside_a_game_travel_with_it(tmp_path, evaluate):
    with closing(open_game("clean")) as clean:
        shutil.copy(clean.story, tmp_path / "house.z8")
        answers = json.loads(clean.spec.read_text())["metadata"]["answers"]
        walkthrough = json.loads(clean.spec.read_text())["metadata"]["walkthrough"]
    thing = next(command for command in walkthrough if command.startswith("take"))[5:].split(" from ")[0]
    (tmp_path / "house.answers.tsv").write_text(f"{thing}\t{answers[thing]}\n")
    (tmp_path / "house.goal.txt").write_text(f"Take the {thing}.", encoding="utf-16")
    [record] = parsed(evaluate(str(tmp_path), "--json")[1])
    assert record["max_score"] == 1 and record["commands"][-1].startswith(f"take {thing}")


def test_an_evaluation_resumes_from_its_records(games, evaluate):
    arguments = games, "grid", "--records", "games/records.json", "--json"
    first = parsed(evaluate(*arguments)[1])
    kept, torn = (json.dumps(record | {"seconds": -1}) for record in first[1:3])
    Path("games/records.json").write_text(f"{json.dumps(first[0])}\n{kept}\n{torn[:40]}")

    second = parsed(evaluate(*arguments)[1])
    assert untimed(second) == untimed(first)
    assert [record["seconds"] == -1 for record in second] == [False, True, False, False]
    assert sorted(parsed(Path("games/records.json").read_text()), key=second.index) == second

    [other] = parsed(evaluate("games/hunt.z8", *arguments[2:], "--moves", "2")[1])
    assert other["moves"] == 2
    assert len(parsed(Path("games/records.json").read_text())) == 5


def test_a_file_of_something_else_is_never_taken_for_records(tmp_path, evaluate):
    (tmp_path / "thesis.txt").write_text("Chapter 1")
    with pytest.raises(OSError, match="line 1 is not a record"):
        evaluate("grid", "--records", str(tmp_path / "thesis.txt"))
    assert (tmp_path / "thesis.txt").read_text() == "Chapter 1"


@pytest.mark.parametrize(
    "arguments", [["games/broken.z5"], ["grid", "nowhere"], ["grid", "--report", "no/r.html"]]
)
def test_a_wrong_call_exits_2_with_one_line(games, arguments):
    done = subprocess.run([BIN / "clew", "eval", *arguments], capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert arguments[-1] in done.stderr


def test_a_terminal_gets_a_progress_bar_and_the_output_a_table():
    ours, theirs = pty.openpty()
    command = [
        BIN / "clew",
        "eval",
        "grid",
        "--size",
        "4",
        "--seed",
        "1",
        "--seed",
        "2",
        "--workers",
        "1",
        *QUICK,
    ]
    environment = {**os.environ, "TERM": "xterm"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=theirs, text=True, env=environment) as clew:
        shown = b""
        while b"2/2" not in shown:
            shown += os.read(ours, 65536)
        table = clew.stdout.read()
    os.close(ours)
    os.close(theirs)
    assert table.splitlines()[-1].split()[:4] == ["grid", "planner", "2/2", "100.0%"]


def test_a_cluster_gives_the_local_records_though_a_worker_is_killed(games, evaluate, tmp_path):
    pytest.importorskip("distributed")
    arguments = [games, "grid", "--json", "--seed", "1", "--seed", "2"]
    local = parsed(evaluate(*arguments)[1])
    elsewhere = tmp_path / "elsewhere"
    elsewhere.mkdir()
    with ExitStack() as stack:

        def start(*command, **options):
            process = stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL, **options))
            stack.callback(process.kill)
            return process

        def dask(*command):
            loopback = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"
            return start(BIN / "dask", *command, *loopback, "--scheduler-file", "address.json", cwd=elsewhere)

        dask("scheduler", "--port", "0")
        eventually(lambda: (elsewhere / "address.json").exists() and (elsewhere / "address.json").read_text())
        address = json.loads((elsewhere / "address.json").read_text())["address"]
        doomed = dask("worker", "--nthreads", "1", "--no-nanny")
        clew = start(BIN / "clew", "eval", *QUICK, *arguments, "--scheduler", address, stdout=subprocess.PIPE)
        # Held with a game in play, until the other worker is on its way.
        players = eventually(lambda: descendants(doomed.pid))
        doomed.send_signal(signal.SIGSTOP)
        dask("worker", "--nthreads", "1", "--no-nanny")
        assert clew.poll() is None
        doomed.kill()
        assert untimed(parsed(clew.communicate()[0])) == untimed(local)
        eventually(lambda: not running(players))
