"""Stopping a run anywhere, and resuming or rewinding it, gives the run that was never stopped."""

import random

import pytest

from pythonian_agents.cli.assembly import Settings, open_agent
from test.planning.worlds import cramped_kitchen, manor, play

GAMES = [
    ("grid", {"size": 400}),
    ("grid", {"size": 60, "seed": 4, "policy": "explorer"}),
    ("cooking", {}),
    ("cooking", {"policy": "explorer"}),
    ("hunt", {}),
    ("clean", {}),
    (cramped_kitchen, {}),
    (manor, {"goal": "Find the treasure."}),
]


@pytest.mark.parametrize(("game", "options"), GAMES)
def test_a_run_in_pieces_is_the_whole_run(game, options, tmp_path):
    game, chance = game() if callable(game) else game, random.Random(1)
    with open_agent(game, Settings(embedder="none", **options)) as agent:
        whole = play(agent, moves=1000)
        for step in sorted(chance.sample(range(len(whole)), 4), reverse=True):
            agent.rewind(step)
            assert play(agent, moves=60) == whole[step : step + 60]
    pieces = []
    for stop in *sorted(chance.sample(range(len(whole)), 4)), 1000:
        with open_agent(game, Settings(embedder="none", memory=tmp_path / "run.db", **options)) as agent:
            pieces += play(agent, moves=stop - len(pieces))
    assert pieces == whole
