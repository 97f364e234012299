"""One played game, as `--json` prints it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Literal, NotRequired

from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12.

from envs.interface import RESTART
from envs.tidiness import tidiness_of
from memory.episodes import Episode
from pythonian_agents.agent import Agent
from pythonian_agents.language.ledger import run_costs

Stopped = Literal["won", "lost", "budget", "gave up", "error"]


class Record(TypedDict):
    game: str
    policy: str
    seed: int
    won: bool
    lost: bool
    score: float
    """The highest reached alive; in a tidying game that shows none, its score by the answers at the end."""
    max_score: float | None
    moves: int
    seconds: float
    commands: list[str]
    curve: list[tuple[int, float]]
    """(move, score) at the start, and wherever `score` would have been different had the game stopped."""
    # The first release stored records without the next three.
    budget: NotRequired[int]
    glance: NotRequired[bool]
    stopped: NotRequired[Stopped]
    error: NotRequired[str]
    """Why the run failed. It then scores nothing."""
    job: NotRequired[str]
    """In an evaluation: a digest of the game's files and the options."""
    data: NotRequired[dict[str, str]]
    """In an evaluation: a digest of each file that the user's code read from its own folder."""
    costs: NotRequired[dict[str, float]]
    """A language model's calls, tokens, time and money."""


def record_of(agent: Agent, policy: str, seconds: float, budget: int = 1000, glance: bool = True) -> Record:
    episodes, moves = agent.memory.episodes, agent.memory.step
    scores, alive = _best_scores(episodes)
    max_score = agent.game.max_score
    if tidiness := tidiness_of(agent.game):
        commands = (episode.command if episode.sent else None for episode in episodes.since(1))
        scores, max_score = [*tidiness.scores(commands)], tidiness.max_score
    won, lost = alive and agent.last.state == "won", not alive or agent.last.state == "lost"
    record = Record(
        game=agent.game.name,
        policy=policy,
        seed=agent.game.seed,
        won=won,
        lost=lost,
        score=scores[-1],
        max_score=max_score,
        moves=moves,
        seconds=round(seconds, 3),
        commands=[episode.command for episode in episodes.since(1) if episode.sent],
        curve=_changes(scores),
        budget=budget,
        glance=glance,
        stopped=_why_stopped(won, lost, moves >= budget),
    )
    if costs := _costs(agent):
        record["costs"] = costs
    if model_never_answered(record):
        causes = (episode.remark for episode in episodes if episode.costs.get("fallbacks"))
        cause = next(causes, "").partition(": ")[2]
        return failed(record, f"the model was called and never answered: {cause}".removesuffix(": "))
    return record


def _why_stopped(won: bool, lost: bool, is_spent: bool) -> Stopped:
    return "won" if won else "lost" if lost else "budget" if is_spent else "gave up"


def _changes(scores: list[float]) -> list[tuple[int, float]]:
    return [(move, score) for move, score in enumerate(scores) if not move or score != scores[move - 1]]


def failed(record: Record, error: str) -> Record:
    return record | {
        "won": False,
        "lost": False,
        "score": 0,
        "curve": [(0, 0)],
        "stopped": "error",
        "error": " ".join(error.split()),
    }


def model_never_answered(record: Record) -> bool:
    costs: Mapping[str, float] = record.get("costs", {})
    # A run that the first release began has no count of its answers.
    return bool(costs.get("calls")) and not (costs.get("answered_calls") or costs.get("prompt_tokens"))


def share_of(record: Record, score: float | None = None) -> float | None:
    """The final score, or an earlier one, over the maximum. A win counts 1 and a failure 0."""
    if "error" in record:
        return 0.0
    if record["won"] and score is None:
        return 1.0
    return (
        (record["score"] if score is None else score) / record["max_score"] if record["max_score"] else None
    )


def _best_scores(episodes: Iterable[Episode]) -> tuple[list[float], bool]:
    """The best score after each move, and whether the last life goes on.

    A death ends a life even where the game undoes it: nothing counts from then until a restart.
    """
    best: list[float] = []
    alive = True
    for episode in episodes:
        alive = alive or (episode.sent and episode.command == RESTART)
        best.append(max([*best[-1:], episode.score]) if alive else best[-1])
        alive = alive and not episode.died
    return best, alive


def _costs(agent: Agent) -> dict[str, float]:
    sums: dict[str, float] = defaultdict(int)
    for episode in agent.memory.episodes:
        for name, amount in episode.costs.items():
            sums[name] += amount
    return {**sums, **run_costs(agent.memory)}
