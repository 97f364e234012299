import json
import os
import random
import shutil
import subprocess
import sys
from contextlib import closing

import pytest

from envs.catalogue import goal_beside, open_game
from envs.interface import GameError
from test.unruly import unruly_story


@pytest.fixture(scope="module")
def hunt():
    with closing(open_game("hunt")) as game:
        yield game


def refusal(game, **options):
    with pytest.raises(GameError) as error:
        open_game(str(game), **options)
    assert "\n" not in str(error.value)
    return str(error.value)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("empty.z5", b"", "empty"),
        ("short.z3", b"\3\0", "not a Z-machine story"),
        ("page.z8", b"<html>" * 100, "not a Z-machine story"),
        ("huge.z8", b"\10" * 2_000_000, "too large"),
        ("empty.json", b"", "empty"),
        ("torn.json", b'{"world": [', "not valid JSON"),
        ("deep.json", b"[" * 100_000, "not valid JSON"),
        ("list.json", b"[1, 2]", "not a TextWorld game"),
        ("hollow.json", b'{"world": 1, "quests": 2, "infos": 3, "KB": 4}', "not a TextWorld game"),
        ("alone.ulx", b"Glul", "alone.json"),
        ("notes.txt", b"hello", "neither a built-in"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_file_is_named_in_one_line(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    line = refusal(tmp_path / name)
    assert line.startswith(f"{tmp_path / name}: ") and cause in line


def test_what_is_no_whole_file_is_refused(tmp_path):
    os.mkfifo(tmp_path / "pipe.z5")
    (tmp_path / "folder.json").mkdir()
    (tmp_path / "half.z5").write_bytes(unruly_story().read_bytes()[:1500])
    assert "not a file" in refusal(tmp_path / "pipe.z5")
    assert "not a file" in refusal(tmp_path / "folder.json")
    assert "truncated" in refusal(tmp_path / "half.z5")
    assert "No such file" in refusal(tmp_path / "missing.z8")
    assert "too long" in refusal("x" * 5000 + ".z8")
    assert "null" in refusal("a\0.z5")


def test_a_story_damaged_in_the_middle_is_refused(tmp_path):
    story = unruly_story().read_bytes()
    (tmp_path / "noise.z5").write_bytes(story[:64] + random.Random(1).randbytes(len(story) - 64))
    assert refusal(tmp_path / "noise.z5").startswith(f"{tmp_path}/noise.z5: ")


@pytest.mark.parametrize(("options", "cause"), [({"seed": -1}, "seed"), ({"size": 10**9}, "100,000 cells")])
def test_seeds_and_sizes_have_limits(options, cause):
    assert cause in refusal("grid", **options)


def test_an_awkward_path_in_a_read_only_folder_works(tmp_path):
    folder = tmp_path / "mes jeux d'été"
    folder.mkdir()
    path = shutil.copy(unruly_story(), folder / "tw-Ça\u00a0va.Z5")
    folder.chmod(0o555)
    with closing(open_game(str(path))) as game, closing(open_game(str(unruly_story()))) as original:
        assert (game.step("dig").score, game.fingerprint) == (1, original.fingerprint)
    assert list(folder.iterdir()) == [path]


def test_a_textworld_story_needs_no_spec(tmp_path, hunt):
    with closing(open_game(str(shutil.copy(hunt.story, tmp_path / "bare.z8")))) as bare:
        assert (bare.reset(), bare.max_score) == (hunt.reset(), hunt.max_score)
        for command in json.loads(hunt.spec.read_text())["metadata"]["walkthrough"]:
            assert (seen := bare.step(command)) == hunt.step(command)
            bare.restore(hunt.snapshot())
        assert seen.state == "won"


def test_a_spec_is_compiled_once_however_it_was_saved_and_runs_no_code(tmp_path, hunt):
    spec = json.loads(hunt.spec.read_text())
    spec["objective"] = "__import__('os').mkdir('ran') $(mkdir ran) `mkdir ran`"
    spec["KB"]["text_grammars_path"] = spec["objective"]
    for encoding in "utf-8", "utf-8-sig", "utf-16":
        text = json.dumps(spec, indent=1 if encoding != "utf-8" else None)
        (tmp_path / f"{encoding}.JSON").write_text(text, encoding=encoding, newline="\r\n")
    (tmp_path / "utf-16.ulx").write_bytes(b"Glul")
    script = """if True:
        import sys
        from envs.catalogue import open_game
        game = open_game(sys.argv[1])
        assert "$(mkdir ran)" in game.reset().text and not {"textworld", "numpy"} & set(sys.modules)
        print(game.story, game.story.stat().st_ino, game.fingerprint)
    """
    environment = {**os.environ, "CLEW_CACHE": str(tmp_path / "cache")}
    clews = [
        subprocess.Popen(
            [sys.executable, "-c", script, name], cwd=tmp_path, env=environment, stdout=subprocess.PIPE
        )
        for name in ("utf-8.JSON", "utf-8-sig.JSON", "utf-16.ulx")
    ]
    assert len({clew.communicate()[0] for clew in clews}) == 1
    assert [clew.returncode for clew in clews] == [0, 0, 0]
    assert sorted(path.suffix for path in (tmp_path / "cache/games").iterdir()) == [".json", ".lock", ".z8"]
    assert not list(tmp_path.rglob("ran"))


def test_a_cache_that_cannot_be_written_names_the_remedy(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("CLEW_CACHE", str(tmp_path / "file"))
    assert "CLEW_CACHE" in refusal("hunt")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_goal_is_read_however_it_was_saved(tmp_path, encoding):
    (tmp_path / "a.b.goal.txt").write_text("Find the\ncafé.\n", encoding=encoding, newline="\r\n")
    assert goal_beside(str(tmp_path / "a.b.z8")) == "Find the café."
    assert goal_beside(str(tmp_path / "other.z8")) is goal_beside("cooking") is None
