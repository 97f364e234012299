import os
from contextlib import closing

import pytest

from pythonian_agents.evaluation.job import Job
from pythonian_agents.evaluation.pool import local_pool
from pythonian_agents.evaluation.record_file import RecordFile
from pythonian_agents.evaluation.summary import Summary, summarise
from test.faulty_agents import open_faulty
from test.unruly import descendants


def test_a_crash_a_hang_and_a_bug_are_failed_records_and_the_rest_go_on():
    jobs = [
        Job(game, "explorer", 1, 5, open_faulty, patience=1 if game == "hunt" else 200)
        for game in ("cooking", "clean", "hunt", "grid")
    ]
    with local_pool(1) as pool:
        records = {job.game: played.record for job, played in pool.run(jobs)}
        players = descendants(os.getpid())
    assert {game: record.get("error") for game, record in records.items()} == {
        "cooking": "the player's process crashed",
        "clean": "KeyError: 'mop'",
        "hunt": "the player's process hung",
        "grid": None,
    }
    assert records["grid"]["moves"] == 5
    assert players - descendants(os.getpid())


def record(game="a", policy="planner", **fields):
    blank = Job(game, policy, 1, 0, open_faulty).failure("it broke").record
    return {name: value for name, value in blank.items() if name != "error" or not fields} | fields


def test_a_win_counts_1_a_failure_0_and_an_unknown_maximum_not_at_all():
    costs = {"calls": 7, "money": 0.5, "model_moves": 5}
    records = [
        record(won=True, score=3, max_score=4, moves=10, curve=[[0, 0], [4, 1], [10, 3]]),
        record(score=2, max_score=4, moves=20, curve=[[0, 1], [4, 2]], costs=costs),
        record(score=9, moves=30, curve=[[0, 0], [5, 9]]),
        record(),
    ]
    summary = Summary("set", "planner", records)
    assert summary.cells()[2:] == (
        *("1/4 (0% to 75%)", "50.0% (0.0% to 100.0%) over 3 runs", "20.0 (10.0 to 30.0)"),
        *("0.00", "75%", "7 calls, 0.5000", "1"),
    )
    assert dict(summary.curve()) == pytest.approx({0: 0.25 / 3, 4: 0.75 / 3, 10: 0.5, 20: 0.5})


def test_several_sets_get_a_row_over_all_of_them():
    rows = summarise([record("a"), record("b"), record("c")], {"a": "one", "b": "one", "c": "two"})
    assert [(row.games, len(row.records)) for row in rows] == [("one", 2), ("two", 1), ("all", 3)]


def test_two_evaluations_cannot_share_records(tmp_path):
    (tmp_path / "records").write_text('{"game": "tor')
    with closing(RecordFile(tmp_path / "records", [])), pytest.raises(OSError, match="in use"):
        RecordFile(tmp_path / "records", [])
