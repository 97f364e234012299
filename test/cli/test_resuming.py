"""What a resume restores, what it refuses, and what it takes from the new command."""

import json
import shutil
import subprocess
import sys

import pytest

from envs.catalogue import open_game
from memory import RunInfo, Store, StoreError
from pythonian_agents.cli.assembly import Assembly, Settings


@pytest.fixture
def path(tmp_path):
    return tmp_path / "run.db"


@pytest.fixture
def sit(path):
    """One sitting of one move, and the run as it was then stored."""

    def sit(game="grid", start=None, games=None, **options):
        with Assembly(str(game), Settings(memory=path, embedder="none", **options), games=games) as runs:
            if start:
                runs.start(str(start))
            step = runs.agent.send("look").episode.step
            *_, info = Store.read(path).runs().values()
            assert (runs.info, runs.agent.context.goal, runs.agent.game.seed) == (info, info.goal, info.seed)
            return step, info

    return sit


@pytest.fixture
def story(tmp_path):
    game = open_game("cooking")
    game.close()
    (tmp_path / "games" / "kitchen").mkdir(parents=True)
    return shutil.copy(game.story, tmp_path / "games" / "kitchen" / "meal.z8")


def test_the_seed_size_goal_and_glancing_are_restored(sit):
    given = {"seed": 3, "size": 49, "goal": "Go up", "glance": False}
    _, info = sit(**given)
    assert {name: getattr(info, name) for name in given} == given
    assert [sit(), sit(seed=3), sit(**given)] == [(2, info), (3, info), (4, info)]
    assert sit(start="grid") == (1, info)


@pytest.mark.parametrize(
    ("game", "options", "refusal"),
    [
        ("grid", {"seed": 1}, "--seed 3, not 1"),
        ("grid", {"size": 36}, "--size 25, not 36"),
        ("cooking", {}, "another game, 'grid'"),
    ],
)
def test_another_seed_or_size_is_refused_by_name(sit, path, game, options, refusal):
    sit(seed=3)
    before = path.read_bytes()
    with pytest.raises(StoreError, match=refusal):
        sit(game, goal="Go up", **options)
    assert path.read_bytes() == before
    assert sit(size=25)[0] == 2


def test_a_new_goal_or_an_edited_goal_file_is_used_and_stored(sit, story):
    def goals(written=None, given=None):
        if written:
            story.with_name("meal.goal.txt").write_text(written)
        return {sit(story, goal=given)[1].goal, sit(story)[1].goal}

    assert goals() == {None}
    assert goals(written="Cook") == {"Cook"}
    assert goals(given="Go down") == {"Go down"}
    assert goals(written="Wash up") == {"Wash up"}


def test_a_started_run_resumes_under_the_same_command_after_its_folder_has_moved(sit, story, tmp_path):
    command = {"seed": 3, "size": 49, "goal": "Go up"}
    sit(start=story, **command)
    moved = (tmp_path / "games").rename(tmp_path / "moved")
    with pytest.raises(StoreError, match=r"meal\.z8 is gone, and --games"):
        sit(**command)
    step, info = sit(games=moved, **command)
    assert (step, info.goal, info.game) == (2, None, str(moved / "kitchen" / "meal.z8"))


def test_a_memory_file_names_no_code_to_run(sit, path, tmp_path):
    (code := tmp_path / "world.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    _, info = sit()
    with Store.open(path, "grid", info.fingerprint) as store:
        store.begin(RunInfo(f"{code}:World", "other")).keep("a", "b")
    with pytest.raises(StoreError, match="can't be resumed"):
        sit()
    assert not (tmp_path / "ran").exists()


def test_a_resumed_search_keeps_to_the_budget_of_the_whole_game(path):
    def moves(*options):
        script = "from pythonian_agents.cli.main import main; main()"
        command = ["play", "grid", "--memory", path, "--embedder", "none", "--json", *options]
        return json.loads(subprocess.check_output([sys.executable, "-c", script, *command]))["moves"]

    assert moves("--moves", "6") == 6
    for _ in range(2):
        assert moves("--moves", "8", "--policy", "search", "--seconds", "3") == 8
