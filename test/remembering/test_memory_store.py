"""Opening, writing and loading a memory file."""

import os
import random
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from memory import Episode, Memory, RunInfo, Store, StoreError
from memory.logfile import FORMAT
from memory.plan import Plan
from test.remembering.histories import actions, everything, perform
from test.remembering.stores import (
    INFO,
    child,
    contents,
    killed_in_mid_write,
    play,
    stored,
    writer,
)


def execute(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(statement)


@settings(max_examples=40)
@given(actions, actions)
def test_a_loaded_run_equals_one_that_never_stopped(before, after):
    twin = Memory()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "memory")
        for history in [("move", []), *before], after:
            with writer(path) as store:
                memory = store.load() if store.runs() else store.begin(INFO)
                for action, argument in history:
                    perform(memory, action, argument)
                    perform(twin, action, argument)
                assert everything(Store.read(path).load()) == everything(twin)


@settings(max_examples=15)
@given(st.text(st.characters() | st.sampled_from('\0"\\\ud800')))
def test_any_text_comes_back_as_it_was(text):
    with tempfile.TemporaryDirectory() as folder, Store.open(Path(folder, "memory"), text, text) as store:
        memory = store.begin(RunInfo(text, text, goal=text))
        memory.keep(text, text)
        with memory.transaction("told", text, move=True):
            memory.beliefs.add(memory.name(text), text, text)
            memory.plan = Plan(text)
            memory.episodes.append(
                Episode(0, text, text, -5, "lost", text, text, True, False, text, {text: 0.1})
            )
        assert everything(store.load()) == everything(memory)
        assert (store.game, store.runs()) == (text, {1: RunInfo(text, text, goal=text)})


def test_runs_are_numbered_once_they_hold_something(path):
    other = RunInfo("cooking", "another", 2)
    with writer(path) as store:
        with pytest.raises(StoreError, match="holds no run"):
            store.load()
        first = play(store.begin(INFO), 2)
        store.begin(RunInfo("never", "opened"))
        play(store.begin(other), 5)
        play(first, 1)
    with Store.read(path) as store:
        assert store.runs() == {1: INFO, 2: other}
        assert (store.load().step, store.load(1).step) == (4, 2)
        for run in 0, 3, 2**70:
            with pytest.raises(StoreError, match="its runs are 1 to 2"):
                store.load(run)
        with pytest.raises(StoreError, match="not open for writing"):
            store.begin(INFO)
    assert list(contents(path.parent)) == [path.name]


def test_changes_made_outside_a_transaction_are_stored_on_closing(path):
    with writer(path) as store:
        store.begin(INFO).beliefs.add("knife", "on", "counter")
    assert Store.read(path).load().beliefs.match() == [("knife", "on", "counter")]


def test_a_closed_store_refuses_changes_and_memory_undoes_them(path):
    memory = stored(path)
    for change in lambda: play(memory, 1), lambda: memory.rewind(0), lambda: memory.keep("a", "b"):
        with pytest.raises(StoreError, match="not open for writing"):
            change()
    assert (memory.step, memory.beliefs.match(), memory.kept) == (2, [("clock", "shows", "2")], {})


def test_two_copies_of_a_run_cannot_both_go_on(path):
    stored(path)
    with writer(path) as store:
        one, other = store.load(), store.load()
        play(one, 1)
        with pytest.raises(StoreError, match="has moved on"):
            play(other, 1)
        assert everything(store.load()) == everything(one)


def test_abandoned_moves_stay_in_the_file(path):
    with writer(path) as store:
        memory = play(store.begin(INFO), 1)
        with memory.episode("pull lever", "A mistake."):
            pass
        memory.rewind(0)
    assert Store.read(path).load().step == 0
    assert b"pull lever" in path.read_bytes()


def truncate(path):
    os.truncate(path, path.stat().st_size - 4096)


def foreign(path):
    path.unlink()
    execute(path, "PRAGMA journal_mode = WAL")
    execute(path, "CREATE TABLE accounts (name)")


@pytest.mark.parametrize(
    ("spoil", "trouble"),
    [
        (lambda path: path.write_text("Dear diary,\n" * 100), "is not a Clew memory"),
        (lambda path: path.write_text("x"), "is not a Clew memory"),
        (foreign, "is not a Clew memory"),
        (lambda path: execute(path, f"PRAGMA user_version = {FORMAT + 1}"), "newer than this release"),
        (truncate, "is damaged"),
        (lambda path: execute(path, "DROP TABLE entries"), "is damaged"),
        (lambda path: execute(path, "DELETE FROM entries WHERE id % 100 = 0"), "is damaged"),
        (lambda path: execute(path, "DELETE FROM entries WHERE id = (1 << 32) + 9"), "is damaged"),
        (lambda path: path.write_bytes(path.read_bytes().replace(b"Time", b"Tame")), "is damaged"),
    ],
)
@pytest.mark.parametrize("open_", [writer, Store.read])
def test_a_bad_file_is_refused_in_one_line_and_left_as_it_was(path, spoil, trouble, open_):
    stored(path, 40)
    spoil(path)
    before = contents(path.parent)
    with pytest.raises(StoreError, match=trouble) as refusal, open_(path) as store:
        store.load()
    assert str(refusal.value).startswith(str(path)) and "\n" not in str(refusal.value)
    assert contents(path.parent) == before


def test_a_changed_byte_is_refused_or_changes_nothing(path):
    expected = everything(stored(path, 12))
    whole, chance, refused = path.read_bytes(), random.Random(1), 0
    used = [at for at, byte in enumerate(whole) if byte]
    for at in [*used[:60], *chance.sample(used, 140), *range(4096, 4112)]:
        path.write_bytes(whole[:at] + bytes([whole[at] ^ 1 << chance.randrange(8)]) + whole[at + 1 :])
        try:
            assert everything(Store.read(path).load()) == expected, at
        except StoreError as error:
            refused += "\n" not in str(error)
    assert refused > 150


@pytest.mark.parametrize(("game", "trouble"), [("hunt", "another game, 'grid'"), ("grid", "another version")])
def test_another_game_is_refused_even_after_a_crash(path, game, trouble):
    killed_in_mid_write(path)
    log = Path(f"{path}-journal")
    before = path.read_bytes(), log.read_bytes()
    with pytest.raises(StoreError, match=trouble):
        Store.open(path, game, "other")
    assert (path.read_bytes(), log.read_bytes()) == before


def test_a_path_that_can_hold_no_memory_is_refused(path, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for open_ in writer, Store.read:
        for wrong in tmp_path, tmp_path / "pipe":
            with pytest.raises(StoreError, match="is not a Clew memory"):
                open_(wrong)
        with pytest.raises(StoreError, match="No such file"):
            open_(tmp_path / "nowhere" / "memory")
    with pytest.raises(StoreError, match="No such file"):
        Store.read(path)
    assert list(tmp_path.iterdir()) == [tmp_path / "pipe"]


def test_files_with_like_names_are_left_alone(tmp_path):
    names = "run-new", "run-lock", "run.tmp", "run"
    for name in names:
        stored(tmp_path / name)
    assert [Store.read(tmp_path / name).load().step for name in names] == [2] * 4


def test_an_empty_file_becomes_a_memory_and_stays_private(path):
    path.touch(0o600)
    stored(path)
    assert (Store.read(path).load().step, path.stat().st_mode & 0o777) == (2, 0o600)


def test_there_is_one_writer_under_any_name_and_any_number_of_readers(path, tmp_path):
    (tmp_path / "link").symlink_to(path)
    with writer(path) as store:
        memory, reader = play(store.begin(INFO), 2), Store.read(path)
        (tmp_path / "hard link").hardlink_to(path)
        for name in path, tmp_path / "link", tmp_path / "hard link":
            with pytest.raises(StoreError, match="in use by another writer"):
                writer(name)
            with child(name, "") as process:
                assert "in use by another writer" in process.stderr.read()
        assert reader.load().step == 1
        play(memory, 1)
        assert reader.load().step == 2
    writer(tmp_path / "hard link").close()


@pytest.mark.parametrize("left", ["closed", "killed", "copied while open"])
def test_a_read_only_folder_can_be_read(left):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "memory")
        step = killed_in_mid_write(path) if left == "killed" else stored(path).step
        if left == "copied while open":
            execute(path, "PRAGMA journal_mode = WAL")
        for file in *path.parent.iterdir(), path.parent:
            file.chmod(0o555)
        before = contents(path.parent)
        script = (
            "import os, sys, numpy; from memory import Store\n"
            "if os.getuid() == 0: os.setuid(65534)\n"
            "print(Store.read(sys.argv[1]).load().step); Store.open(sys.argv[1], 'grid', 'print')"
        )
        result = subprocess.run([sys.executable, "-c", script, path], capture_output=True, text=True)
        assert int(result.stdout) >= step and "is read-only" in result.stderr
        assert contents(path.parent) == before


def test_deaths_glances_and_amended_runs_are_stored(path):
    amended = RunInfo("grid", "print", goal="Rest", glance=True)
    episode = Episode(0, "jump", "You have died.", died=True, glances={"look": "Forest"})
    with writer(path) as store:
        memory = store.begin(INFO)
        with memory.transaction("glance", move=True):
            memory.beliefs.add("player", "at", "forest")
            memory.episodes.append(episode)
        store.amend(1, amended)
        play(store.begin(INFO), 1)
    store = Store.read(path)
    assert store.runs() == {1: amended, 2: INFO}
    assert list(store.load(1).episodes) == [episode]
    assert store.load(1).beliefs.sources(("player", "at", "forest")) == [(0, "glance", "")]
