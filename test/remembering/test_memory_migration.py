"""Files of format 1, written by release 0.1.0.

format-1-killed.zip holds `clew play grid --seed 3 --size 49 --moves 5` (backup.db), the same run taken on to
move 12 and killed (run.db, with its log), that run's JSON export, and a run killed in its first sitting.
"""

import json
import shutil
from pathlib import Path

import pytest

from memory import Episode, RunInfo, Source, Store, StoreError
from memory.export import to_json
from memory.logfile import FORMAT
from memory.plan import Plan
from pythonian_agents.cli.assembly import Settings, open_agent
from test.remembering.histories import everything
from test.remembering.stores import INFO, play, writer


@pytest.fixture
def path(tmp_path):
    shutil.unpack_archive(Path(__file__).with_name("format-1-killed.zip"), tmp_path)
    return tmp_path / "run.db"


def resumed(path):
    return open_agent("grid", Settings(memory=path, embedder="none"))


def test_a_killed_run_migrates_whole_with_its_log(path, tmp_path):
    before, expected = path.read_bytes(), json.loads((tmp_path / "run.json").read_text())
    for episode in expected["episodes"]:
        episode.update(died=False, glances={})
    assert json.loads(to_json(Store.read(path).load())).items() >= expected.items()
    assert path.read_bytes() == before
    with resumed(path) as agent:
        agent.send("look")
        copy = shutil.copy(path, tmp_path / "copy.db")
    assert int.from_bytes(copy.read_bytes()[60:64]) == FORMAT
    assert not list(tmp_path.glob("run.db-*"))
    store = Store.read(copy)
    (info,) = store.runs().values()
    assert (info.seed, info.size, info.glance, store.load().step) == (3, 49, False, 13)
    (memory := store.load()).rewind(12)
    assert json.loads(to_json(memory)).items() >= expected.items()


def test_a_restored_backup_sets_a_stale_log_aside(path, tmp_path):
    log = Path(f"{path}-wal").read_bytes()
    shutil.copy(tmp_path / "backup.db", path)
    assert Store.read(path).load().step == 5
    with resumed(path) as agent:
        agent.send("look")
    assert Store.read(path).load().step == 6
    assert Path(f"{path}-stale-wal").read_bytes() == log


def test_a_copy_without_its_log_says_so_and_never_starts_afresh(path, tmp_path, caplog):
    with pytest.raises(StoreError, match="copied without its log"), resumed(tmp_path / "first-sitting.db"):
        pass
    with resumed(shutil.copy(path, tmp_path / "copy.db")) as agent:
        assert agent.memory.step == 5
    assert "may lack its last moves" in caplog.text


def test_a_file_of_format_1_is_read_and_goes_on(path):
    shutil.copy(Path(__file__).with_name("format-1.sqlite"), path)
    with writer(path) as store:
        assert store.runs() == {1: INFO, 2: RunInfo("cooking", "another", 2)}
        memory = store.load(1)
        assert list(memory.episodes) == [
            Episode(0, "", "A knife lies on the counter."),
            Episode(
                1, "take knife", "Taken.", 1, "won", "Kitchen", "kitchen", False, True, "why", {"calls": 2}
            ),
        ]
        assert memory.beliefs.match() == [
            ("player", "at", "kitchen"),
            ("player", "carries", "knife"),
            ("knife", "is", "sharp"),
        ]
        assert memory.beliefs.as_of(0).holds("knife", "on", "counter")
        assert memory.beliefs.sources(("knife", "is", "sharp")) == [Source(1, "told", "friend")]
        assert memory.beliefs.sources(("player", "at", "kitchen")) == [Source(0), Source(1)]
        assert (memory.words("kitchen"), memory.kind("knife"), memory.plan) == (
            "Kitchen",
            "item",
            Plan("Cook"),
        )
        assert (memory.kept, memory.checkpoints) == ({"reply": "costly"}, {1: b"\0state"})
        assert everything(play(memory, 1)) == everything(store.load(1))
