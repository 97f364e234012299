"""clew eval: play many games in parallel and report."""

from __future__ import annotations

import json
import sys
from argparse import Namespace
from collections.abc import Generator, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, closing
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from pythonian_agents.cli.eval_jobs import jobs_of
from pythonian_agents.cli.outputs import check_output, check_writable, write_whole
from pythonian_agents.cli.terminal import printable, say
from pythonian_agents.evaluation.games import find_games
from pythonian_agents.evaluation.job import Job, Played
from pythonian_agents.evaluation.pool import Pool, cluster_pool, local_pool
from pythonian_agents.evaluation.record import Record, model_never_answered
from pythonian_agents.evaluation.transcripts import transcript_names, transcript_of

if TYPE_CHECKING:
    from pythonian_agents.evaluation.record_file import RecordFile

T = TypeVar("T")


def run(args: Namespace) -> int:
    sets = find_games(args.games)
    jobs = jobs_of(args, list(sets))
    with ExitStack() as stack:
        transcripts = _prepare_outputs(args, jobs)
        kept = None
        if args.records:
            from pythonian_agents.evaluation.record_file import RecordFile

            kept = stack.enter_context(closing(RecordFile(args.records, jobs)))
        records = []
        for record in stack.enter_context(closing(_records(args, jobs, kept, transcripts))):
            records.append(record)
            if args.json:
                print(json.dumps(record), flush=True)
    failed = [record for record in records if "error" in record]
    for line in dict.fromkeys(map(_complaint, failed)):
        say(line)
    if len(failed) == len(records):
        return 2
    if args.report or args.table or not args.json:
        from pythonian_agents.cli.eval_results import conclude

        conclude(args, records, sets, transcripts)
    return 2 if _is_a_policy_unusable(records) else 0


def _is_a_policy_unusable(records: Sequence[Record]) -> bool:
    ran = {record["policy"] for record in records if "error" not in record}
    failed = (record for record in records if "error" in record)
    return any(record["policy"] not in ran or model_never_answered(record) for record in failed)


def _prepare_outputs(args: Namespace, jobs: Sequence[Job]) -> list[Path]:
    """Each job's transcript, if they are wanted. A bad path is found before hours of play, and not after."""
    transcripts = []
    if args.transcripts:
        args.transcripts.mkdir(parents=True, exist_ok=True)
        transcripts = [args.transcripts / name for name in transcript_names(jobs)]
    for path in transcripts:
        check_output("transcripts", path, args)
    for path in filter(None, [args.report, args.table, *transcripts[:1]]):
        check_writable(path)
    return transcripts


def _records(
    args: Namespace, jobs: Sequence[Job], kept: RecordFile | None, transcripts: Sequence[Path]
) -> Generator[Record, None, None]:
    """In the order of the jobs, whatever order they finish in."""
    done, waiting = _done_and_waiting(jobs, kept, transcripts)
    numbers = {id(job): number for number, job in waiting.items()}
    traces = {""}
    with ExitStack() as stack:
        pool = stack.enter_context(_pool(args) if waiting else local_pool())
        if not pool.slots():
            say(f"waiting for a worker to join {args.scheduler}")
        playing = pool.run(waiting.values())
        finishing = stack.enter_context(closing(_with_progress(playing, len(done), len(jobs))))
        for number in range(len(jobs)):
            while number not in done:
                job, played = next(finishing)
                at = numbers[id(job)]
                done[at] = job.replay or played.record | {"job": jobs[at].digest}
                if played.trace not in traces:
                    traces.add(played.trace)
                    print(printable(played.trace), end="", file=sys.stderr)
                if kept and not job.replay:
                    kept.append(done[at])
                if transcripts:
                    _write_transcript(transcripts[at], job, played)
            yield done[number]


def _done_and_waiting(
    jobs: Sequence[Job], kept: RecordFile | None, transcripts: Sequence[Path]
) -> tuple[dict[int, Record], dict[int, Job]]:
    """By the job's number. A stored run that lacks its transcript waits to be replayed."""
    done, waiting = {}, {}
    for number, job in enumerate(jobs):
        stored = kept.finished(job) if kept else None
        if stored and (not transcripts or transcripts[number].exists()):
            done[number] = stored
        else:
            waiting[number] = replace(job, replay=stored) if stored else job
    return done, waiting


def _write_transcript(path: Path, job: Job, played: Played) -> None:
    if job.replay and "error" in played.record:
        say(f"no transcript of the stored run: {_complaint(played.record)}")
    else:
        write_whole(path, printable(transcript_of(played)))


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
