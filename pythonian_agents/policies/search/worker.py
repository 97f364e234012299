"""A worker process: it searches for a short time, reports, and reads the other workers' discoveries."""

from __future__ import annotations

import gc
import mmap
import os
import pickle
import resource
from time import monotonic, process_time

from envs.child import forbid_files, limit_processor_time
from envs.emulator import PROCESSOR_SECONDS
from envs.screen import stated_score
from envs.zmachine import ZMachine
from pythonian_agents.english.commands import WAYS
from pythonian_agents.policies.search.messages import MEMORY_CAP, NOTE_BYTES, SearchJob, WorkerReport
from pythonian_agents.policies.search.searcher import Searcher
from pythonian_agents.policies.search.simulator import OutOfSteps, Simulator
from pythonian_agents.policies.search.states import GroundCommand

_REPORT_SECONDS = 0.4
_CHECK_SECONDS = 0.005
_TASK_SECONDS = 0.6
"""Of processor time. Where commands are slow, as in TextWorld, one task's steps could use up the search."""
_PATIENCE = 300
"""Edits in a row that may fail to shorten a perfect sequence before it counts as finished."""


class Worker:
    def __init__(self, job: SearchJob, seed: int, note: int, banned: set[str]) -> None:
        os.nice(10)
        cap = min(limit for limit in (MEMORY_CAP, resource.getrlimit(resource.RLIMIT_DATA)[1]) if limit >= 0)
        resource.setrlimit(resource.RLIMIT_DATA, (cap, cap))
        gc.set_threshold(50_000)  # The archive is large and has no cycles.
        self._job, self._banned = job, banned
        self._note = mmap.mmap(note, NOTE_BYTES)
        self._deadline = self._task_end = float("inf")
        self._next_check = 0.0
        machine = ZMachine(job.story, job.game_seed)
        machine.restore(job.snapshot)
        # A cell holds two states, and the archive gets half of the memory.
        capacity = cap // 4 // (len(machine.ram) + 4096)
        forbid_files()
        self._searcher = Searcher(Simulator(machine, self._admit), seed, capacity, job.heard)
        self._deadline = job.deadline
        self._unread: list[list[GroundCommand]] = []
        self._shared = self._searcher.archive.best
        self._reported_steps = self._vain_edits = 0

    def work(self, news: list[bytes], banned: set[str]) -> WorkerReport:
        self._banned = banned
        self._unread += [sequence for batch in news for sequence in pickle.loads(batch)]
        searcher, archive = self._searcher, self._searcher.archive
        end = min(monotonic() + _REPORT_SECONDS, self._deadline)
        while monotonic() < end and self._vain_edits < _PATIENCE:
            limit_processor_time(PROCESSOR_SECONDS)
            self._do_a_task()
        limit_processor_time(0)
        sequences = [cell.shortest.commands() for cell in archive.unshared]
        archive.unshared.clear()
        if archive.best is not self._shared:
            self._shared = archive.best
            sequences.append(archive.best.commands())
        steps, self._reported_steps = (
            searcher.simulator.steps - self._reported_steps,
            searcher.simulator.steps,
        )
        return WorkerReport(
            archive.best.quality,
            [command.text for command in archive.best.commands()],
            pickle.dumps(sequences) if sequences else b"",
            steps,
            len(searcher.model.lit_rooms),
            self._vain_edits >= _PATIENCE,
        )

    def _do_a_task(self) -> None:
        searcher, best = self._searcher, self._searcher.archive.best
        perfect = best.quality[1] and stated_score(best.text) in ((best.score, best.score), (None, None))
        # Another worker's sequence is followed to its end, however long that takes.
        self._task_end = float("inf") if self._unread else process_time() + _TASK_SECONDS
        if self._unread:
            searcher.follow(self._unread.pop())
            if best is self._shared:
                self._shared = searcher.archive.best
        elif perfect or monotonic() >= self._job.shorten_from:
            searcher.shorten_best()
            self._vain_edits = self._vain_edits + 1 if perfect and searcher.archive.best is best else 0
        else:
            searcher.advance()

    def _admit(self, room: int, command: str) -> bool:
        # Processor time takes a system call to read or to limit.
        if (now := monotonic()) > self._next_check:
            if now > self._deadline or process_time() > self._task_end:
                raise OutOfSteps
            self._next_check = now + _CHECK_SECONDS
            limit_processor_time(PROCESSOR_SECONDS)
        label = f"{room} {command}"
        if self._banned:
            suspects = () if command in WAYS else (f"room {room}", f"verb {command.partition(' ')[0]}")
            if not self._banned.isdisjoint((label, *suspects)):
                return False
        self._note[:] = label.encode().ljust(NOTE_BYTES)
        return True
