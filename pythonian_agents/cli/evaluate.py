"""clew eval: play many games in parallel and report."""

from __future__ import annotations

import json
import sys
import tempfile
from argparse import Namespace
from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

from pythonian_agents.agent import Agent
from pythonian_agents.cli.options import settings_of
from pythonian_agents.cli.settings import DEFAULT_SEED, Settings, UsageError
from pythonian_agents.cli.terminal import printable, say
from pythonian_agents.evaluation.games import find_games
from pythonian_agents.evaluation.job import PATIENCE, Job
from pythonian_agents.evaluation.pool import Pool, cluster_pool, local_pool
from pythonian_agents.evaluation.record import Record
from pythonian_agents.evaluation.record_file import RecordFile

T = TypeVar("T")


@dataclass(frozen=True)
class AgentOpener:
    """Settings that mean the same on another machine: the prompts travel as their text."""

    settings: Settings
    prompts: tuple[tuple[str, bytes], ...] | None = None

    @contextmanager
    def __call__(self, game: str) -> Iterator[Agent]:
        from pythonian_agents.cli.assembly import open_agent

        with ExitStack() as stack:
            settings = self.settings
            if self.prompts is not None:
                folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="clew-prompts-")))
                for name, text in self.prompts:
                    (folder / name).write_bytes(text)
                settings = replace(settings, prompts=folder)
            yield stack.enter_context(open_agent(game, settings))


def run(args: Namespace) -> int:
    sets = find_games(args.games)
    jobs = _jobs(args, list(sets))
    _check_report(args)
    with ExitStack() as stack:
        kept = stack.enter_context(closing(RecordFile(args.records, jobs))) if args.records else None
        records = []
        for record in stack.enter_context(closing(_records(args, jobs, kept))):
            records.append(record)
            if args.json:
                print(json.dumps(record), flush=True)
    failed = [record for record in records if "error" in record]
    for line in dict.fromkeys(map(_complaint, failed)):
        say(line)
    if len(failed) == len(records):
        return 2
    if args.report or not args.json:
        _conclude(args, records, sets)
    return 0


def _jobs(args: Namespace, games: Sequence[str]) -> list[Job]:
    prompts = args.prompts and tuple((p.name, p.read_bytes()) for p in sorted(args.prompts.glob("*.txt")))
    runs = [
        (seed, settings_of(args, policy=policy, seed=seed, prompts=None))
        for policy in dict.fromkeys(args.policy or [Settings.policy])
        for seed in dict.fromkeys(args.seed or [DEFAULT_SEED])
    ]
    return [
        Job(game, each.policy, seed, each.moves, AgentOpener(each, prompts), PATIENCE + each.seconds)
        for game in games
        for seed, each in runs
    ]


def _check_report(args: Namespace) -> None:
    """Before hours of play, and not after."""
    if args.report is None:
        return
    if args.records and args.report.resolve() == args.records.resolve():
        raise UsageError("--report and --records name the same file")
    existed = args.report.exists()
    args.report.open("a").close()
    if not existed:
        args.report.unlink()


def _records(args: Namespace, jobs: Sequence[Job], kept: RecordFile | None) -> Generator[Record, None, None]:
    """In the order of the jobs, whatever order they finish in."""
    done = {id(job): record for job in jobs if kept and (record := kept.finished(job))}
    waiting = [job for job in jobs if id(job) not in done]
    with ExitStack() as stack:
        pool = stack.enter_context(_pool(args) if waiting else local_pool())
        if not pool.slots():
            say(f"waiting for a worker to join {args.scheduler}")
        finishing = stack.enter_context(closing(_with_progress(pool.run(waiting), len(done), len(jobs))))
        for job in jobs:
            while id(job) not in done:
                finished, record = next(finishing)
                done[id(finished)] = record = record | {"job": finished.digest}
                if kept:
                    kept.append(record)
            yield done[id(job)]


def _pool(args: Namespace) -> AbstractContextManager[Pool]:
    if args.scheduler:
        return cluster_pool(args.scheduler)
    # A search takes every core by itself, and its result depends on how much it gets of them.
    return local_pool(args.workers or (1 if "search" in (args.policy or ()) else None))


def _with_progress(items: Iterator[T], done: int, total: int) -> Generator[T, None, None]:
    if not sys.stderr.isatty():
        yield from items
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    # Records for a file or a pipe must not be drawn above the bar.
    with Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=Console(stderr=True, soft_wrap=True),
        redirect_stdout=sys.stdout.isatty(),
        transient=True,
    ) as progress:
        task = progress.add_task("Playing", total=total, completed=done)
        for item in items:
            progress.advance(task)
            yield item


def _complaint(record: Record) -> str:
    error = record["error"]
    return error if record["game"] in error else f"{record['game']}: {error}"


def _conclude(args: Namespace, records: Sequence[Record], sets: Mapping[str, str]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    from pythonian_agents.evaluation.report import report_of
    from pythonian_agents.evaluation.summary import COLUMNS, summarise

    summaries = summarise(records, sets)
    if not args.json:
        names, figures = COLUMNS[:2], COLUMNS[2:]
        table = Table(
            *(Column(name, overflow="fold") for name in names),
            *(Column(name, justify="right", overflow="fold") for name in figures),
            box=box.SIMPLE_HEAD,
            pad_edge=False,
            show_edge=False,
        )
        for summary in summaries:
            table.add_row(*(Text(printable(cell)) for cell in summary.cells()))
        Console(width=None if sys.stdout.isatty() else 1000).print(table)
    if args.report:
        args.report.write_text(report_of(summaries, records), encoding="utf-8", errors="replace")
