import json
import os
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from envs.answers import read_answers
from envs.catalogue import open_game
from envs.interface import GameError
from pythonian_agents.evaluation.record_file import RecordFile
from pythonian_agents.kqml.discovery import read_port
from test.unruly import eventually, unruly_story

RELEASED = Path(__file__).with_name("records-0.1.0.jsonl")
LINES = RELEASED.read_text().splitlines()
CLEW = Path(sys.executable).with_name("clew")


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("command", "option", "name"),
    [
        *(("eval", "--report", name) for name in ("k.z8", "link.html", "hard.html", "k.goal.txt", "m.db")),
        *(("eval", "--report", name) for name in ("m.db-wal", "runs.md", "k.answers.tsv", "thesis.tex")),
        *(("eval", "--records", name) for name in ("k.z8", "k.json", "k.answers.tsv", "m.db", "thesis.tex")),
        *(("eval", "--table", name) for name in ("runs.md", "thesis.tex", "table.xlsx")),
        ("eval", "--transcripts", "k.z8"),
        *(("play", "--memory", name) for name in ("k.z8", "k.json", "K.GOAL.TXT", "runs.md")),
        *(("demo", "--wire-log", name) for name in ("k.z8", "hard.html", "k.goal.txt", "m.db", "runs.md")),
    ],
)
def test_no_output_spoils_another_kind_of_file(clew, command, option, name):
    shutil.copy(unruly_story(), "k.z8")
    Path("link.html").symlink_to("k.z8")
    os.link("k.z8", "hard.html")
    Path("k.goal.txt").write_text("Go north.")
    Path("thesis.tex").write_text("Chapter 1")
    shutil.copy(RELEASED, "runs.md")
    shutil.copy(Path(__file__).parents[1] / "remembering/format-1.sqlite", "m.db")
    before = contents()
    status, out, err = clew(command, "k.z8", option, name)
    assert (status, out, err.count("\n"), name in err) == (2, "", 1, True)
    assert contents() == before


@pytest.mark.parametrize(
    "arguments",
    [
        "eval grid --report a.md --table ./a.md",
        "eval grid --records a --transcripts a",
        "eval grid --records link --report a",
        "demo grid --memory a --wire-log a",
        "demo grid --memory a --wire-log a-wal",
    ],
)
def test_two_outputs_never_share_a_file(clew, arguments):
    Path("link").symlink_to("a")
    status, _, err = clew(*arguments.split())
    assert (status, "name the same file" in err, contents()) == (2, True, {})


def test_standard_output_is_an_output_too(tmp_path):
    path = Path(shutil.copy(RELEASED, tmp_path))
    with path.open("a") as out:
        done = subprocess.run([CLEW, "eval", "grid", "--records", path], stdout=out, stderr=subprocess.PIPE)
    assert (done.returncode, path.read_bytes()) == (2, RELEASED.read_bytes())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_the_first_releases_records_stay_whole_however_they_were_saved(tmp_path, encoding, ending):
    lines = [*LINES, "", LINES[0].replace(', "', ',"').replace("}", ', "notes": "é\u2028"}')]
    (tmp_path / "runs").write_bytes(ending.join(lines).encode(encoding))
    RecordFile(tmp_path / "runs", []).close()
    assert (tmp_path / "runs").read_bytes() == "\n".join([*lines, ""]).encode()


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ('{"game": "zork", "notes": "mine"}', "policy"),
        ('{"game": "zork", "notes": "mi', "not a record"),
        (LINES[0] + " my best", "not a record"),
        (LINES[0].replace('"score": 1', '"score": "3"'), "score"),
        (LINES[0].replace('"score": 1', '"score": NaN'), "score"),
        (LINES[0].replace('"curve"', '"line"'), "curve"),
        (LINES[0].replace("[3, 1]", "[3]"), "curve"),
        ("null", "not a record"),
    ],
)
def test_a_line_that_is_no_record_is_named_and_left(tmp_path, line, fault):
    (tmp_path / "runs").write_text(text := f"{LINES[1]}\n{line}")
    with pytest.raises(OSError, match=f"line 2 .*{fault}"):
        RecordFile(tmp_path / "runs", [])
    assert (tmp_path / "runs").read_text() == text


def test_a_record_cut_short_anywhere_is_dropped(tmp_path):
    line = json.dumps(json.loads(LINES[1]) | {"game": 'é "a": b', "seconds": 1e-05, "score": -1})
    for length in range(len(line)):
        (tmp_path / "runs").write_text(f"{LINES[0]}\n{line[:length]}")
        RecordFile(tmp_path / "runs", []).close()
        assert (tmp_path / "runs").read_text() == f"{LINES[0]}\n"


HOUSE = {"fridge": "kitchen", "sofa": "hall", "sink": "hall", "milk": "sofa", "soap": "fridge", "hat": "hall"}


@pytest.mark.parametrize(
    "text",
    [
        "milk\tfridge\nsoap\tsink",
        "fridge\tmilk\nsink\tsoap",
        "My answers\n\nItem\tGoes in\tNote\nmilk\tfridge\tcold\nsoap\tsink",
        "\tthing\tplace\n0\tmilk\tfridge\n1\tsoap\tsink\n2\tsoap\tsink",
    ],
)
def test_the_columns_of_the_answers_are_found_from_the_game(tmp_path, text):
    (tmp_path / "a").write_text(text)
    assert read_answers(tmp_path / "a", HOUSE) == {"milk": "fridge", "soap": "sink"}


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("mlik\tfrigde\nsoap\tsink", "line 1 names 'mlik'"),
        ("hat\tsofa\nsoap\tsink\nfridge\tmilk", "line 3 has 'fridge' for a thing"),
        ("hat\tsofa\nsoap\tmilk", "line 2 has 'milk' for a place"),
        ("milk\tfridge\nmilk\tsink", "line 2 gives 'milk' a second place"),
        ("milk\tsofa\tfridge\nsoap\tfridge\tsink", "columns 1, 2, 3"),
        ("milk,fridge", "line 1 is not a thing, a tab"),
        ("thing\tplace", "no answers"),
    ],
)
def test_answers_that_do_not_fit_the_game_are_refused(tmp_path, text, fault):
    (tmp_path / "a").write_text(text)
    with pytest.raises(GameError, match=fault):
        read_answers(tmp_path / "a", HOUSE)


@pytest.mark.parametrize("sidecar", ["house.answers.tsv", "house.goal.txt"])
def test_a_bad_sidecar_is_refused_before_the_first_move(clew, sidecar):
    with closing(open_game("clean")) as clean:
        shutil.copy(clean.story, "house.z8")
    Path(sidecar).write_bytes(b"unicorn\tstable" if "tsv" in sidecar else "Café".encode("cp1252"))
    status, out, err = clew("play", "house.z8")
    assert (status, out, err.startswith(f"clew: {sidecar}: ")) == (2, "", True)
    assert clew("eval", "house.z8", "--transcripts", "runs") == (2, "", err.replace(": ", ": house.z8: ", 1))
    assert "1> " not in next(Path("runs").iterdir()).read_text()


@pytest.mark.parametrize("text", ["[", '{"port": 0}', '{"port": 1e999}', "9000"])
def test_a_port_file_that_cannot_be_read_is_reported_once(tmp_path, caplog, text):
    assert read_port(tmp_path / "portnum.dat") is None
    (tmp_path / "portnum.dat").write_text(text)
    assert read_port(tmp_path / "portnum.dat") is read_port(tmp_path / "portnum.dat") is None
    [message] = caplog.messages
    assert str(tmp_path / "portnum.dat") in message


def test_a_killed_evaluation_leaves_no_folder(tmp_path):
    command = [CLEW, "eval", unruly_story(), "--policy", "search", "--embedder", "none"]
    with subprocess.Popen(command, env=os.environ | {"TMPDIR": str(tmp_path)}) as process:
        try:
            eventually(lambda: list(tmp_path.glob("clew-game-*/*")))
        finally:
            process.kill()
    eventually(lambda: not list(tmp_path.iterdir()))
