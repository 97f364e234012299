"""The tables of scores and of beliefs that several benchmarks print."""

import statistics
from collections import Counter
from pathlib import Path

from pythonian_agents.evaluation.record import record_of, share_of

SCORE_COLUMNS = (
    "Games",
    "Won",
    "Score",
    "Mean moves",
    "Most moves",
    "Median ms",
    "99th percentile ms",
    "Not won",
)
BELIEF_COLUMNS = ("States scored", "Precision", "Recall", "F1")


def print_row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_heading(*columns):
    print_row(*columns)
    print("|---" * len(columns) + "|")


def timed_play(agent, moves):
    """The game's record, and the seconds spent thinking about each move."""
    seconds = [step.thinking_seconds for step in agent.play(moves)]
    return record_of(agent, "planner", sum(seconds)), seconds


def print_scores(name, plays):
    """A row of SCORE_COLUMNS, from what `timed_play` gave for each game."""
    records = [record for record, _ in plays]
    seconds = sorted(second for _, each in plays for second in each) or [0]
    moves = [record["moves"] for record in records]
    print_row(
        name,
        f"{sum(record['won'] for record in records)}/{len(records)}",
        f"{statistics.mean(share_of(record) or 0 for record in records):.3f}",
        f"{statistics.mean(moves):.1f}",
        max(moves),
        *(f"{1000 * seconds[int(share * len(seconds))]:.1f}" for share in (0.5, 0.99)),
        " ".join(f"{Path(record['game']).name}:{record['seed']}" for record in records if not record["won"]),
    )


class BeliefTally:
    """Precision is over all that is believed, and recall over the true facts that the player was shown."""

    def __init__(self):
        self._counts = Counter()

    def add(self, believed, false, seen, missed):
        """Four sets of facts, after one move."""
        self._counts.update(states=1, believed=len(believed), false=len(false))
        self._counts.update(seen=len(seen), missed=len(missed))

    def cells(self):
        """BELIEF_COLUMNS."""
        counts = self._counts
        shares = 1 - counts["false"] / counts["believed"], 1 - counts["missed"] / counts["seen"]
        return f"{counts['states']:,}", *(f"{x:.4f}" for x in (*shares, statistics.harmonic_mean(shares)))
