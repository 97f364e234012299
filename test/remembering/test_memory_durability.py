"""No acknowledged move is lost to a kill, a full disk, a copy or another process."""

import shutil

import pytest

from memory import Store, StoreError
from test.remembering.histories import everything
from test.remembering.stores import (
    INFO,
    child,
    contents,
    killed_after,
    killed_in_mid_write,
    play,
    stored,
    writer,
)

FILLING = """
resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, resource.RLIM_INFINITY))
try:
    while True:
        move()
except StoreError as error:
    print(error, file=sys.stderr)
assert memory.beliefs.value("clock", "shows") == str(memory.step)
"""


def test_a_kill_loses_no_acknowledged_move(path):
    for moves in 1, 40, 2, 300:
        acknowledged = killed_after(path, moves)
        memory = Store.read(path).load()
        assert memory.step - acknowledged in (0, 1)
        assert memory.beliefs.match() == [("clock", "shows", str(memory.step))]


def test_a_new_memory_ignores_the_log_of_a_deleted_one(path):
    killed_in_mid_write(path)
    path.unlink()
    stored(path, 2)
    assert Store.read(path).load().step == 1


@pytest.mark.parametrize(
    "then",
    ["store.close()", "resource.setrlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2); move()"],
)
def test_a_full_disk_gives_an_error_and_keeps_what_was_acknowledged(path, then):
    with child(path, FILLING + then) as process:
        steps, errors = process.communicate()
    assert (process.returncode, errors.count("\n")) == (0, 1) and "can't be written" in errors
    with writer(path) as store:
        assert 0 < store.load().step == int(steps.split()[-1])


def test_after_a_kill_a_copy_of_the_file_alone_holds_every_acknowledged_move(path, tmp_path):
    with child(path, "for _ in range(100): move()\nimport os; os.kill(os.getpid(), 9)") as process:
        process.communicate()
    with writer(shutil.copy(path, tmp_path / "copy")) as store:
        assert store.load().step == 99


def test_a_copy_taken_in_mid_write_asks_for_its_log(path, tmp_path):
    acknowledged, copy = killed_in_mid_write(path), shutil.copy(path, tmp_path / "copy")
    for open_ in writer, Store.read:
        with pytest.raises(StoreError, match="middle of a write needs its log beside it, as 'copy-journal'"):
            open_(copy)
    assert copy.read_bytes() == path.read_bytes()
    shutil.copy(f"{path}-journal", f"{copy}-journal")
    with writer(copy) as store:
        play(store.load(), 1)
    assert Store.read(copy).load().step == acknowledged + 1


def test_a_write_cut_after_any_page_never_shows_fewer_moves(path, tmp_path):
    copy, outcomes = tmp_path / "copy", set()
    with writer(path) as store:
        memory = play(store.begin(INFO), 1)
        for step in range(40):
            before = path.read_bytes()
            with memory.episode("read", "Words. " * 40 * step):
                pass
            after = path.read_bytes()
            for cut in range(4096, len(after), 4096):
                copy.write_bytes(after[:cut] + before[cut:])
                try:
                    outcomes.add(Store.read(copy).load().step - step)
                except StoreError as error:
                    assert "in the middle of a write" in str(error)
                    outcomes.add("refused")
    assert {0, "refused"} <= outcomes <= {0, 1, "refused"}


@pytest.mark.parametrize("moves", [1, 60])
def test_a_restored_backup_ignores_the_journal_of_the_file_that_it_replaced(path, moves):
    expected, backup = everything(stored(path, moves)), path.read_bytes()
    killed_in_mid_write(path)
    path.write_bytes(backup)
    assert everything(Store.read(path).load()) == expected
    with writer(path) as store:
        play(store.load(), 1)
    assert (Store.read(path).load().step, list(contents(path.parent))) == (moves, [path.name])


@pytest.mark.parametrize("moves", [0, 2])
@pytest.mark.parametrize("mishap", ["deleted", "moved", "replaced", "overwritten"])
def test_no_move_is_acknowledged_once_the_file_is_gone(path, tmp_path, mishap, moves):
    stored(path, 1)
    backup = shutil.copy(path, tmp_path / "backup")
    stored(path, 1)
    with writer(path) as store:
        memory = play(store.load(), moves)
        {
            "deleted": path.unlink,
            "moved": lambda: path.rename(tmp_path / "elsewhere"),
            "replaced": lambda: backup.replace(path),
            "overwritten": lambda: shutil.copy(backup, path),
        }[mishap]()
        before = contents(tmp_path)
        for run in memory, store.begin(INFO):
            with pytest.raises(StoreError, match=f"{mishap}.* while in use"):
                play(run, 1)
        assert (memory.step, contents(tmp_path)) == (moves, before)


def test_a_reader_sees_whole_moves_while_another_process_writes(path):
    with child(path, "while True: move()") as process:
        try:
            for _ in range(10):
                acknowledged, memory = int(process.stdout.readline()), Store.read(path).load()
                assert acknowledged <= memory.step == int(memory.beliefs.value("clock", "shows"))
        finally:
            process.kill()
