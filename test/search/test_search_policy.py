"""The policy with its worker processes, through the agent's loop."""

import os
import re
import signal
import subprocess
import sys
from contextlib import closing, contextmanager
from types import SimpleNamespace

import psutil
import pytest

from envs.catalogue import open_game
from memory.core import Memory
from pythonian_agents.agent import Agent
from pythonian_agents.policies.policy import Context, PolicyError
from pythonian_agents.policies.search import Search
from pythonian_agents.policies.search.pool import WorkerPool
from test.inform import compile_inform6
from test.unruly import descendants, eventually, running

pytestmark = pytest.mark.usefixtures("two_cores")

# With no library, a command takes microseconds. The dice make a sequence good for one seed alone.
SOURCE = """
Global place; Global score; Global turns; Global lucky;
Array line -> 122; Array words -> 66;
Object hall "Hall"; Object yard "Yard"; Object well "Well";
[ Ask; line->0 = 120; words->0 = 15; print "^>"; read line words; if (words->1) return words-->1; rfalse; ];
[ Main;
  place = hall; print "Welcome.^";
  while (score < 3) switch (Ask()) {
    'north': if (place == hall) place = yard; print (name) place, "^";
    'south': place = hall; print "Hall^";
    'down': if (place == yard && score == 0) { score++; place = well; } print (name) place, "^";
    'dig': if (place ~= well) print "Too hard.^"; else { print "You dig ", random(900), " inches.^";
             if (random(2) == 1) score++; }
    'up': if (place == hall) { %s }
    'east': @output_stream 2; print "Logging.^";
    'west': save Kept; .Kept; print "Kept.^";
    default: print "Nothing happens.^";
  }
  print "^*** You have won ***^^Would you like to RESTART, RESTORE a saved game or QUIT?";
  for (::) Ask();
];
"""
FOREVER = 200


def story(trap=""):
    return str(compile_inform6(SOURCE % trap, 3))


@contextmanager
def searching(path, seconds=FOREVER, progress=None, seed=3):
    with closing(open_game(path, seed)) as game:
        context = Context(Memory(), seed)
        yield Agent(game, context, lambda _: Search(context, game, seconds, progress and progress(context)))


def workers():
    return [child for child in psutil.Process().children() if child.nice() > psutil.Process().nice()]


def test_the_sequence_wins_and_does_so_again_on_a_fresh_engine(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    told = []
    with searching(story(), progress=lambda _: told.append) as agent:
        before = descendants(os.getpid())
        steps = list(agent.play(100))
        assert descendants(os.getpid()) <= before
    assert (agent.last.score, agent.last.state) == (3, "won")
    assert [step.episode.command for step in steps[:2]] == ["north", "down"]
    assert steps[0].plan.subgoals[0] == ("down", "brings the score to 1")
    assert f"score 3 in {len(steps)} moves" in told[-1]
    with closing(open_game(story(), 3)) as fresh:
        fresh.reset()
        assert [fresh.step(step.episode.command) for step in steps][-1].state == "won"
    assert not list(tmp_path.iterdir())


def test_it_starts_from_the_present_state_and_notices_a_callers_move():
    with searching(story()) as agent:
        agent.send("north")
        assert agent.step().episode.command == "down"
        agent.send("wait")
        assert agent.step().episode.command == "dig"
        agent.send("south")
        assert agent.step() is None


def test_a_stop_ends_the_look_ahead_and_keeps_the_sequence():
    def stop_at_the_top(context):
        return lambda news: "score 3" in news and context.stop.set()

    endless = str(
        compile_inform6(SOURCE.replace("score < 3", "1").replace("2) == 1", "2) == 1 && score < 3") % "", 3)
    )
    with searching(endless, seconds=86_400, progress=stop_at_the_top) as agent:
        assert agent.step() is None
        assert agent.context.stop.is_set() and not workers()
        agent.context.stop.clear()
        assert list(agent.play(100))[-1].episode.score == 3


@pytest.mark.parametrize(
    ("trap", "ending"),
    [("for (::) { }", r"commands tried: [\d,]+"), ("score = score / score;", "worker restarts: 1")],
    ids=["a hang is halted", "a crash costs the worker"],
)
def test_a_command_that_breaks_the_emulator_does_not_end_the_search(trap, ending):
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:1])
    told = []
    with searching(story(f"if (score == 0) {trap}"), progress=lambda _: told.append) as agent:
        assert list(agent.play(100))[-1].episode.state == "won"
    assert re.search(ending + "$", told[-1])


def test_three_crashes_in_one_room_ban_the_room_and_no_verb():
    pool = WorkerPool("worker:Worker", None, 1)
    for label in ("7 wait", "7 take lamp", "7 open door"):
        pool._ban(label)
    assert pool._banned == {"7 wait", "7 take lamp", "7 open door", "room 7"}


def test_a_world_with_no_emulator_is_refused_at_once():
    world = SimpleNamespace(name="cookingworld")
    with pytest.raises(PolicyError, match=r"only story files.* not cookingworld"):
        Search(Context(Memory(), 1), world, FOREVER)


def test_with_no_time_there_is_no_sequence():
    with searching(story(), seconds=0.001) as agent:
        assert agent.step() is None


def test_the_grid_is_won_from_wherever_the_player_is():
    with searching("grid") as agent:
        for way in ("up", "left", "down", "right", "right"):
            agent.send(way)
        assert list(agent.play(500))[-1].episode.state == "won"


def test_no_worker_outlives_a_killed_clew(vault):
    command = [sys.executable, "-m", "benchmarks.search", str(FOREVER), str(vault), "--progress"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as clew:
        assert any(b"tried: 0" not in line for line in clew.stderr)
        children = descendants(clew.pid)
        clew.send_signal(signal.SIGKILL)
    assert len(children) == 1 + len(os.sched_getaffinity(0))
    eventually(lambda: not running(children))
