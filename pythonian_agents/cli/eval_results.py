"""What eval prints and writes when its games are played."""

from __future__ import annotations

import os
import sys
from argparse import Namespace
from collections.abc import Mapping, Sequence
from pathlib import Path
from urllib.parse import quote

from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from pythonian_agents.cli.outputs import write_whole
from pythonian_agents.cli.terminal import printable
from pythonian_agents.evaluation.comparison import compare
from pythonian_agents.evaluation.record import Record
from pythonian_agents.evaluation.report import report_of
from pythonian_agents.evaluation.summary import summarise
from pythonian_agents.evaluation.tables import WRITERS, tables_of


def conclude(
    args: Namespace, records: Sequence[Record], sets: Mapping[str, str], transcripts: Sequence[Path]
) -> None:
    summaries, by_set = summarise(records, sets), compare(records, sets)
    # The files come first: a closed pipe must not cost them.
    if args.table:
        write_whole(args.table, WRITERS[args.table.suffix.lower()](summaries, by_set))
    if args.report:
        by_game = compare(records, {game: game for game in sets})
        links = [quote(os.fsencode(os.path.relpath(path, args.report.parent))) for path in transcripts]
        write_whole(args.report, report_of(summaries, by_game, records, links))
    if not args.json:
        for number, (columns, *rows) in enumerate(tables_of(summaries, by_set)):
            if number:
                print()
            _print(columns, rows)


def _print(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """A terminal is narrow: it gets no empty columns, and each interval below its figure."""
    columns = list(zip(headings, *rows, strict=True))
    if narrow := sys.stdout.isatty():
        columns = [column for column in columns if set(column[1:]) != {"-"}]
    table = Table(
        *(Column(name, overflow="fold") for name, *_ in columns[:2]),
        *(Column(name, justify="right", overflow="fold") for name, *_ in columns[2:]),
        box=box.SIMPLE_HEAD,
        collapse_padding=narrow,
        pad_edge=False,
        show_edge=False,
    )
    for row in zip(*(cells for _, *cells in columns), strict=True):
        figures = (
            cell.replace(" (", "\n(").replace(" over", "\nover") if narrow else cell for cell in row[2:]
        )
        table.add_row(*(Text(printable(cell)) for cell in (*row[:2], *figures)))
    Console(width=None if narrow else 1000).print(table)
