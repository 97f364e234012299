"""A text file for each run of an evaluation."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from memory.episodes import Episode
from pythonian_agents.evaluation.job import Job, Played

_LONGEST_NAME = 40


def transcript_names(jobs: Sequence[Job]) -> list[str]:
    """The digest keeps runs under other options apart, and a count the copies of one game."""
    names, copies = [], Counter[str]()
    for job in jobs:
        game, policy = (
            re.sub(r"[^\w.]+", "-", Path(name).name).lstrip(".-")[:_LONGEST_NAME]
            for name in (job.game, job.policy)
        )
        stem = f"{game}-{policy}-{job.seed}-{job.digest[:8]}"
        copies[stem] += 1
        names.append(f"{stem}.txt" if copies[stem] == 1 else f"{stem}-{copies[stem]}.txt")
    return names


def moves_as_text(episodes: Iterable[Episode]) -> str:
    blocks, score = [], 0
    for episode in episodes:
        lines = [f"{episode.step}> {episode.command}"] if episode.step else []
        lines.append(episode.text.strip("\n"))
        asides = [f"score {episode.score}" if episode.score != score else "", episode.remark]
        if any(asides):
            lines.append(f"[{'; '.join(filter(None, asides))}]")
        blocks.append("\n".join(lines))
        score = episode.score
    return "\n\n".join(blocks)


def transcript_of(played: Played) -> str:
    record = played.record
    heading = f"Clew transcript: {record['game']}, policy {record['policy']}, seed {record['seed']}"
    outcome = (
        f"Stopped: error: {record['error']}"
        if "error" in record
        else f"Stopped: {record['stopped']}, at move {record['moves']} of {record['budget']}, "
        f"with a score of {record['score']:g}."
    )
    return "\n\n".join(filter(None, [heading, played.moves, outcome])) + "\n"
