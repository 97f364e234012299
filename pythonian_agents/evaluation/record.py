"""One played game, as `--json` prints it."""

from __future__ import annotations

from collections import defaultdict
from itertools import accumulate
from typing import NotRequired, TypedDict

from envs.tidiness import tidiness_of
from pythonian_agents.agent import Agent
from pythonian_agents.language.ledger import run_costs


class Record(TypedDict):
    game: str
    policy: str
    seed: int
    won: bool
    lost: bool
    score: float
    """The highest reached; in a tidying game that shows none, its score by the answers at the end."""
    max_score: float | None
    moves: int
    seconds: float
    commands: list[str]
    curve: list[list[int]]
    """[move, score] at the start, and wherever `score` would have been different had the game stopped."""
    error: NotRequired[str]
    """Why the game couldn't be played to its end. It then scores nothing."""
    job: NotRequired[str]
    """In an evaluation: a digest of the game's files and the options."""
    costs: NotRequired[dict[str, float]]
    """A language model's calls, tokens, time and money."""


def record_of(agent: Agent, policy: str, seconds: float) -> Record:
    episodes = agent.memory.episodes
    scores, max_score = _scores(agent)
    record = Record(
        game=agent.game.name,
        policy=policy,
        seed=agent.game.seed,
        won=agent.last.state == "won",
        lost=agent.last.state == "lost",
        score=scores[-1],
        max_score=max_score,
        moves=agent.memory.step,
        seconds=round(seconds, 3),
        commands=[episode.command for episode in episodes.since(1) if episode.sent],
        curve=[[move, score] for move, score in enumerate(scores) if not move or score != scores[move - 1]],
    )
    sums: dict[str, float] = defaultdict(int)
    for episode in episodes:
        for name, amount in episode.costs.items():
            sums[name] += amount
    if costs := {**sums, **run_costs(agent.memory)}:
        record["costs"] = costs
    return record


def share_of(record: Record, score: float | None = None) -> float | None:
    """The final score, or an earlier one, over the maximum. A win counts 1 and a failure 0."""
    if "error" in record:
        return 0.0
    if record["won"] and score is None:
        return 1.0
    return (
        (record["score"] if score is None else score) / record["max_score"] if record["max_score"] else None
    )


def _scores(agent: Agent) -> tuple[list[int], int | None]:
    """The record's score after each move, and the maximum."""
    episodes = agent.memory.episodes
    if tidiness := tidiness_of(agent.game):
        commands = (episode.command if episode.sent else None for episode in episodes.since(1))
        return tidiness.scores(commands), tidiness.max_score
    return list(accumulate((episode.score for episode in episodes), max)), agent.game.max_score
