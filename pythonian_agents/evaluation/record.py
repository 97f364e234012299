"""One played game, as `--json` prints it."""

from __future__ import annotations

from collections import defaultdict
from typing import NotRequired, TypedDict

from pythonian_agents.agent import Agent
from pythonian_agents.language.ledger import run_costs


class Record(TypedDict):
    game: str
    policy: str
    seed: int
    won: bool
    lost: bool
    score: float
    """The highest reached."""
    max_score: float | None
    moves: int
    seconds: float
    commands: list[str]
    costs: NotRequired[dict[str, float]]
    """A language model's calls, tokens, time and money."""


def record_of(agent: Agent, policy: str, seconds: float) -> Record:
    episodes = agent.memory.episodes
    record = Record(
        game=agent.game.name,
        policy=policy,
        seed=agent.game.seed,
        won=agent.last.state == "won",
        lost=agent.last.state == "lost",
        score=max(episode.score for episode in episodes),
        max_score=agent.game.max_score,
        moves=agent.memory.step,
        seconds=round(seconds, 3),
        commands=[episode.command for episode in episodes.since(1) if episode.sent],
    )
    sums: dict[str, float] = defaultdict(int)
    for episode in episodes:
        for name, amount in episode.costs.items():
            sums[name] += amount
    if costs := {**sums, **run_costs(agent.memory)}:
        record["costs"] = costs
    return record
