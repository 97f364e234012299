"""An evaluation as one HTML page that needs no script and no other file."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from html import escape
from importlib.resources import files
from itertools import groupby
from string import Template

from pythonian_agents.evaluation.comparison import Comparison
from pythonian_agents.evaluation.record import Record
from pythonian_agents.evaluation.summary import COLUMNS, Summary
from pythonian_agents.evaluation.tables import METHOD, protocol_of

_RUN_COLUMNS = ("Game", "Policy", "Seed", "Score", "Moves", "Seconds", "By rules", "Stopped")
_LEFT, _TOP, _WIDTH, _HEIGHT = 46, 10, 410, 200


def report_of(
    summaries: Sequence[Summary],
    comparisons: Sequence[Comparison],
    records: Sequence[Record],
    links: Sequence[str],
) -> str:
    """`links` has the address of each record's transcript, or nothing."""
    policies = list(dict.fromkeys(summary.policy for summary in summaries))
    charts = (_chart(list(group), policies) for _, group in groupby(summaries, lambda each: each.games))
    runs = [[*map(escape, _run_cells(record))] for record in records]
    for row, link in zip(runs, links, strict=False):
        row.append(f'<a href="{escape(link)}">transcript</a>')
    differences = _table(Comparison.COLUMNS, (map(escape, each.cells()) for each in comparisons))
    page = files(__package__).joinpath("report.html").read_text(encoding="utf-8")
    return Template(page).substitute(
        protocol=escape(protocol_of(records)),
        method=escape(METHOD),
        summary=_table(COLUMNS, (map(escape, summary.cells()) for summary in summaries)),
        differences=f"<h2>Paired differences in score</h2>\n{differences}" if comparisons else "",
        charts="\n".join(charts),
        runs=_table((*_RUN_COLUMNS, *([""] if links else [])), runs),
    )


def _table(columns: Sequence[str], rows: Iterable[Iterable[str]]) -> str:
    """The cells are HTML already."""
    head = "".join(f"<th>{escape(column)}</th>" for column in columns)
    body = "\n".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>" for row in rows)
    return (
        f'<div class="scrolls"><table><thead><tr>{head}</tr></thead><tbody>\n{body}\n</tbody></table></div>'
    )


def _run_cells(record: Record) -> tuple[str, ...]:
    by_rules = Summary("", "", [record]).by_rules()
    return (
        record["game"],
        record["policy"],
        str(record["seed"]),
        f"{record['score']:g} of {format(record['max_score'], 'g') if record['max_score'] else '?'}",
        f"{record['moves']:,}",
        f"{record['seconds']:,.2f}",
        "-" if by_rules is None else f"{by_rules:.0%}",
        f"error: {record['error']}" if "error" in record else record["stopped"],
    )


def _chart(summaries: Sequence[Summary], policies: Sequence[str]) -> str:
    """One set of games, with a line for each policy."""
    curves = {summary.policy: summary.curve() for summary in summaries if summary.shares()}
    if not curves:
        return ""
    tick = _round_up(max(curve[-1][0] for curve in curves.values()) / 5)
    last = max(min(5 * tick, max(record["budget"] for record in summaries[0].records)), 1)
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
