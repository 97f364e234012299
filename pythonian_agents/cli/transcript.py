"""A run's moves and plans as they happen, for the terminal."""

from __future__ import annotations

import sys
from collections import deque
from collections.abc import Mapping

from rich.style import Style

from memory.core import Change
from memory.episodes import Episode
from memory.plan import Plan
from pythonian_agents.cli.terminal import printable
from pythonian_agents.evaluation.record import Record
from pythonian_agents.service.session import Session

_COMMAND, _ASIDE = Style(bold=True), Style(dim=True)


class Transcript:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._plan: Plan | None = None
        self._score = session.agent.last.score
        self._unprinted = deque(self._lines(session.agent.last))
        session.queries.listeners.append(self._hear)
        # Printing can block, so it waits until the move has let go of memory.
        session.between_moves.append(self._print)
        self._print()

    def conclude(self, record: Record) -> None:
        outcome = "Won" if record["won"] else "Lost" if record["lost"] else "Stopped"
        maximum = "" if record["max_score"] is None else f" of {record['max_score']:g}"
        summary = (
            f"{outcome} after {record['moves']} moves in {record['seconds']:.1f} s; "
            f"highest score {record['score']:g}{maximum}."
        )
        if costs := record.get("costs"):
            summary += f" Model: {_costs(costs)}."
        self._unprinted.append(_styled(f"\n{summary}", _COMMAND))
        self._print()

    def _hear(self, change: Change | None) -> None:
        if change and change.episode:
            self._unprinted.extend(self._lines(change.episode))

    def _lines(self, episode: Episode) -> list[str]:
        lines = [""] if episode.step else []
        plan, before = self._session.agent.memory.plan, self._plan
        if plan and plan.subgoals and (before is None or plan.subgoals[0] != before.subgoals[0]):
            self._plan = plan
            lines.append(_styled("[{}: {}]".format(*plan.subgoals[0]), _ASIDE))
        if episode.step:
            lines.append(_styled(f"{episode.step}> {episode.command}", _COMMAND))
        lines.append(printable(episode.text.strip("\n")))
        score = f"score {episode.score}" if episode.score != self._score else ""
        self._score = episode.score
        if asides := "; ".join(filter(None, [score, episode.remark, _costs(episode.costs)])):
            lines.append(_styled(f"[{asides}]", _ASIDE))
        return lines

    def _print(self) -> None:
        while self._unprinted:
            print(self._unprinted.popleft())
        sys.stdout.flush()


def _costs(costs: Mapping[str, float]) -> str:
    return ", ".join(f"{name.replace('_', ' ')} {round(amount, 4):,}" for name, amount in costs.items())


def _styled(text: str, style: Style) -> str:
    return style.render(printable(text)) if sys.stdout.isatty() else printable(text)
