"""An evaluation's table as CSV, LaTeX or Markdown."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence

from pythonian_agents.evaluation.comparison import Comparison
from pythonian_agents.evaluation.estimates import Estimate
from pythonian_agents.evaluation.record import Record
from pythonian_agents.evaluation.summary import COLUMNS, Summary

METHOD = (
    "A run's score is its share of the game's maximum; a win counts 100% and a failure 0%. "
    "In brackets are 95% bootstrap intervals that resample games, then seeds. "
    "By rules is the share of a model policy's moves that the model didn't choose."
)

_CSV_COLUMNS = (
    "games,policy,runs,wins,score,score_low,score_high,win_rate,win_rate_low,win_rate_high,"
    "moves,moves_low,moves_high,seconds,by_rules,calls,money,failed,budget"
)
_LATEX = {char: f"\\{char}" for char in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    # After a row's \\, these would be read as its options.
    "[": "{[}",
    "*": "{*}",
}


def protocol_of(records: Sequence[Record]) -> str:
    """What all the runs of one evaluation share."""
    glancing = "allowed" if records[0]["glance"] else "off"
    return f"Budget: {records[0]['budget']:,} moves a run. Glancing in stories: {glancing}."


def as_csv(summaries: Sequence[Summary], _: Sequence[Comparison]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(_CSV_COLUMNS.split(","))
    for each in summaries:
        # A spreadsheet would run a name that begins as a formula does.
        names = (re.sub(r"^(?=[=+\-@])", "'", _one_line(name)) for name in (each.games, each.policy))
        figures = (
            *(len(each.records), each.wins),
            *(*_figures(each.score), *_figures(each.win_rate), *_figures(each.moves)),
            *(each.seconds(), each.by_rules(), each.cost("calls"), each.cost("money")),
            *(each.failed, each.records[0]["budget"]),
        )
        writer.writerow([*names, *(figure and round(figure, 6) for figure in figures)])
    return text.getvalue()


def as_latex(summaries: Sequence[Summary], comparisons: Sequence[Comparison]) -> str:
    def row(cells: Iterable[str]) -> str:
        return " & ".join(_one_line(cell).translate(str.maketrans(_LATEX)) for cell in cells) + r" \\"

    lines = [f"% Clew evaluation. {protocol_of(summaries[0].records)}", f"% {METHOD}"]
    for columns, *rows in tables_of(summaries, comparisons):
        lines += [rf"\begin{{tabular}}{{ll{'r' * (len(columns) - 2)}}}", r"\hline", row(columns), r"\hline"]
        lines += [*map(row, rows), r"\hline", r"\end{tabular}", ""]
    return "\n".join(lines)


def as_markdown(summaries: Sequence[Summary], comparisons: Sequence[Comparison]) -> str:
    def row(cells: Iterable[str]) -> str:
        escaped = (re.sub(r"[\\`*_\[\]<>|&~$]", r"\\\g<0>", _one_line(cell)) for cell in cells)
        return f"| {' | '.join(escaped)} |"

    lines = []
    for columns, *rows in tables_of(summaries, comparisons):
        lines += [row(columns), "|---|---|" + "---:|" * (len(columns) - 2), *map(row, rows), ""]
    return "\n".join([*lines, f"{protocol_of(summaries[0].records)} {METHOD}", ""])


WRITERS: dict[str, Callable[[Sequence[Summary], Sequence[Comparison]], str]] = {
    ".csv": as_csv,
    ".tex": as_latex,
    ".md": as_markdown,
}


def tables_of(summaries: Sequence[Summary], comparisons: Sequence[Comparison]) -> list[list[tuple[str, ...]]]:
    """Each table's heading and rows."""
    tables = [[COLUMNS, *(each.cells() for each in summaries)]]
    return [*tables, [Comparison.COLUMNS, *(each.cells() for each in comparisons)]] if comparisons else tables


def _figures(estimate: Estimate | None) -> tuple[float | None, ...]:
    return (estimate.mean, *(estimate.bounds or (None, None))) if estimate else (None,) * 3


def _one_line(text: str) -> str:
    return "".join(char if char.isprintable() else " " for char in text)
