"""An evaluation as one HTML page that needs no script and no other file."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from html import escape
from importlib.resources import files
from itertools import groupby
from string import Template

from pythonian_agents.evaluation.record import Record
from pythonian_agents.evaluation.summary import COLUMNS, Summary

_RUN_COLUMNS = ("Game", "Policy", "Seed", "Score", "Moves", "Seconds", "Outcome")
_LEFT, _TOP, _WIDTH, _HEIGHT = 46, 10, 410, 200


def report_of(summaries: Sequence[Summary], records: Sequence[Record]) -> str:
    policies = list(dict.fromkeys(summary.policy for summary in summaries))
    charts = (_chart(list(group), policies) for _, group in groupby(summaries, lambda each: each.games))
    page = files(__package__).joinpath("report.html").read_text(encoding="utf-8")
    return Template(page).substitute(
        summary=_table(COLUMNS, (summary.cells() for summary in summaries)),
        charts="\n".join(charts),
        runs=_table(_RUN_COLUMNS, map(_run_cells, records)),
    )


def _table(columns: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    head = "".join(f"<th>{escape(column)}</th>" for column in columns)
    body = "\n".join("<tr>" + "".join(f"<td>{escape(cell)}</td>" for cell in row) + "</tr>" for row in rows)
    return f"<table><thead><tr>{head}</tr></thead><tbody>\n{body}\n</tbody></table>"


def _run_cells(record: Record) -> tuple[str, ...]:
    outcome = "won" if record["won"] else "lost" if record["lost"] else "stopped"
    return (
        record["game"],
        record["policy"],
        str(record["seed"]),
        f"{record['score']} of {record['max_score'] or '?'}",
        f"{record['moves']:,}",
        f"{record['seconds']:,.2f}",
        f"failed: {record['error']}" if "error" in record else outcome,
    )


def _chart(summaries: Sequence[Summary], policies: Sequence[str]) -> str:
    """One set of games, with a line for each policy."""
    curves = {summary.policy: summary.curve() for summary in summaries if summary.shares()}
    if not curves:
        return ""
    tick = _round_up(max(curve[-1][0] for curve in curves.values()) / 5)
    last = 5 * tick
    floor = min(0, math.floor(4 * min(share for curve in curves.values() for _, share in curve) + 1e-9))

    def x(move: int) -> str:
        return f"{_LEFT + _WIDTH * move / last:.1f}"

    def y(share: float) -> str:
        return f"{_TOP + _HEIGHT * (1 - share) / (1 - floor / 4):.1f}"

    marks = []
    for share in (quarter / 4 for quarter in range(4, floor - 1, floor // 4 - 1)):
        marks.append(f'<path class="rule" d="M{x(0)} {y(share)}H{x(last)}"/>')
        marks.append(f'<text x="{_LEFT - 6}" y="{y(share)}" dy="4" text-anchor="end">{share:.0%}</text>')
    for move in range(0, last + 1, tick):
        marks.append(f'<text x="{x(move)}" y="{_TOP + _HEIGHT + 18}" text-anchor="middle">{move:,}</text>')
    marks.append(
        f'<text x="{_LEFT + _WIDTH / 2}" y="{_TOP + _HEIGHT + 36}" text-anchor="middle">moves</text>'
    )
    legend = []
    for policy, curve in curves.items():
        colour = f"policy{policies.index(policy) % 5}"
        steps = "".join(f"H{x(move)}V{y(share)}" for move, share in curve)
        marks.append(f'<path class="curve {colour}" d="M{x(0)} {y(curve[0][1])}{steps}H{x(last)}"/>')
        legend.append(f'<span class="{colour}">{escape(policy)}</span>')
    title = escape(summaries[0].games)
    return (
        f"<figure><figcaption><b>{title}</b>{''.join(legend)}</figcaption>"
        f'<svg viewBox="0 0 480 252" role="img" aria-label="Mean score against moves: {title}">'
        f"{''.join(marks)}</svg></figure>"
    )


def _round_up(number: float) -> int:
    """To 1, 2, 3, 4 or 5 times a power of ten."""
    power: int = 10 ** (len(str(int(number))) - 1)
    return next(step * power for step in (1, 2, 3, 4, 5, 10) if step * power >= number)
