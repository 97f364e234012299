"""TextWorldExpress, on its train and dev splits."""

import os
import signal
import subprocess
import sys
from contextlib import closing

import psutil
import pytest

from envs import check_world, hosted
from envs.catalogue import open_game
from envs.interface import EmulatorFailed, GameError
from pythonian_agents.cli.assembly import Settings, open_agent
from test.cli.test_commands import clew

TWC = "express:twc:numLocations=3,numItemsToPutAway=4"


@pytest.fixture
def package(program):
    program("java")
    return pytest.importorskip("textworld_express")


def jvms_of(process):
    """Those of hosted engines. Other tests start theirs directly."""
    return [jvm for host in process.children() for jvm in host.children(True) if jvm.name() == "java"]


@pytest.mark.parametrize(("name", "seed", "split"), [("sorting", 0, "train"), ("twc", 10_001, "dev")])
def test_the_text_is_the_package_s_own_and_the_seed_picks_the_split(package, name, seed, split):
    theirs = package.TextWorldExpressEnv()
    text, info = theirs.reset(seed=seed, gameFold=split, gameName=name, gameParams="", generateGoldPath=True)
    with closing(open_game(f"express:{name}", seed)) as game:
        assert game.reset().text == f"{info['taskDescription']}\n\n{text}".rstrip()
        for command in ["help", "xyzzy", *theirs.getGoldActionSequence()]:
            text, _, done, info = theirs.step(command)
            seen = game.step(command)
            assert (seen.text, seen.score) == (text.rstrip(), round(100 * info["score"]))
            assert game.truth().location
            if done:
                break
    assert (seen.state, seen.score) == ("won", game.max_score)


def test_it_keeps_the_contract(package):
    check_world("express:simonsays", seed=2)


def test_the_truth_follows_play_in_the_words_of_beliefs(package):
    with closing(open_game("express:cookingworld:numLocations=3", 1)) as game:
        verbs = set()
        for command in game.truth().walkthrough:
            before, seen, truth = game.truth(), game.step(command), game.truth()
            assert command in before.admissible_commands
            verbs.add(command.split()[0])
            match command.split(maxsplit=1):
                case ["take", thing]:
                    assert thing in truth.inventory
                    assert {key for *_, key in before.facts.out_edges(thing, keys=True)} & {"at", "in", "on"}
                case ["move", way]:
                    assert seen.text.startswith(f"You are in the {truth.location}.")
                    assert truth.facts.has_edge(truth.location, before.location, f"{way} of")
                case ["open", thing] if not thing.startswith("door"):
                    assert before.facts.has_edge(thing, "closed") and truth.facts.has_edge(
                        thing, "open", "is"
                    )
                case ["slice" | "dice" as cut, thing]:
                    assert truth.facts.has_edge(thing, f"{cut}d", "is")
        assert {"take", "move", "open"} <= verbs


def test_rewind_and_resume_replay_it(package, tmp_path):
    settings = Settings(embedder="none", memory=tmp_path / "run.db", seed=3)
    with open_agent(TWC, settings) as agent:
        walkthrough = agent.game.truth().walkthrough
        texts = [agent.send(command).episode.text for command in walkthrough[:6]]
        agent.rewind(3)
        assert agent.send(walkthrough[3]).episode.text == texts[3]
        assert len(jvms_of(psutil.Process())) == 1
    with open_agent(TWC, settings) as agent:
        assert [agent.send(command).episode.text for command in walkthrough[4:6]] == texts[4:]


def test_a_hung_or_killed_engine_costs_only_that_move(package, monkeypatch):
    with closing(open_game("express:mapreader")) as game:
        assert game.step("put map in box").text == "You put the map in the box."
        for fault in signal.SIGSTOP, signal.SIGKILL:
            jvms_of(psutil.Process())[0].send_signal(fault)
            with monkeypatch.context() as patch, pytest.raises(EmulatorFailed, match=r"hung|crashed"):
                patch.setattr(hosted, "STEP_SECONDS", 0.3)
                game.step("take map")
            assert "contains a map" in game.step("look around").text


def test_no_jvm_outlives_a_killed_clew(package):
    script = (
        "from envs.catalogue import open_game; game = open_game('express:coin'); print(flush=True); input()"
    )
    with subprocess.Popen(
        [sys.executable, "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as parent:
        parent.stdout.readline()
        (jvm,) = jvms_of(psutil.Process(parent.pid))
        parent.kill()
    _, alive = psutil.wait_procs([jvm], timeout=2)
    assert not alive or jvm.status() == psutil.STATUS_ZOMBIE


@pytest.mark.parametrize(
    ("game", "complaint"),
    [
        ("express:chess", "Valid game names: cookingworld"),
        ("express:coin:numLocations=99", "less than or equal to 11"),
        ("express:coin:big", "'big' is not NAME=INTEGER"),
    ],
)
def test_a_wrong_name_or_parameter_is_named(package, game, complaint):
    with pytest.raises(GameError, match=complaint):
        open_game(game)


def test_a_missing_java_or_extra_gets_one_line(monkeypatch):
    pytest.importorskip("textworld_express")
    played = clew("play", "express:coin", env=os.environ | {"PATH": "", "JAVA_HOME": ""})
    assert (played.returncode, played.stderr.count("\n")) == (2, 1)
    assert "needs Java" in played.stderr and "apt install" in played.stderr
    monkeypatch.setitem(sys.modules, "textworld_express", None)
    with pytest.raises(GameError, match=r"pip install \"clew\[express\]\""):
        open_game("express:coin")


def test_game_start_takes_a_seed_and_a_size(package):
    typed = '(gameStart grid 7 400)\n(gameStart "express:simonsays" 10000)\n(gameEpisode 0 ?c ?text)\n'
    console = clew("console", "grid", "--embedder", "none", typed=typed + '(gameStart "express:coin" 1 3)\n')
    with closing(open_game("express:simonsays", 10_000)) as game:
        assert game.reset().text.splitlines()[-1] in console.stdout
    assert "(gameStatus 0 0 12 Game-Playing)" in console.stdout
    assert "only a built-in" in console.stdout + console.stderr
