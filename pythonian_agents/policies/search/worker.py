"""The child's side of the search: it works in short shifts, and reports after each."""

from __future__ import annotations

import gc
import mmap
import os
import pickle
import resource
from time import monotonic

from envs.child import forbid_files, limit_processor_time
from envs.emulator import PROCESSOR_SECONDS
from envs.screen import stated_score
from envs.zmachine import ZMachine
from pythonian_agents.policies.search.orders import MEMORY_CAP, NOTE_BYTES, Brief, Report
from pythonian_agents.policies.search.searcher import Searcher
from pythonian_agents.policies.search.states import Command
from pythonian_agents.policies.search.world import OutOfSteps, World

_SHIFT_SECONDS = 0.4
_PATIENCE = 300
"""Edits in a row that may fail to shorten a perfect line before it counts as finished."""


class Worker:
    def __init__(self, brief: Brief, seed: int, note: int, banned: set[str]) -> None:
        os.nice(10)
        cap = min(limit for limit in (MEMORY_CAP, resource.getrlimit(resource.RLIMIT_DATA)[1]) if limit >= 0)
        resource.setrlimit(resource.RLIMIT_DATA, (cap, cap))
        gc.set_threshold(50_000)  # The archive is large and has no cycles.
        self._brief, self._banned = brief, banned
        self._note = mmap.mmap(note, NOTE_BYTES)
        self._deadline = float("inf")
        machine = ZMachine(brief.story, brief.game_seed)
        machine.restore(brief.snapshot)
        # A niche holds two states, and the archive gets half of the memory.
        capacity = cap // 4 // (len(machine.ram) + 4096)
        forbid_files()
        self._searcher = Searcher(World(machine, self._admit), seed, capacity, brief.ideas, brief.heard)
        self._deadline = brief.deadline
        self._unread: list[list[Command]] = []
        self._shared = self._searcher.archive.best
        self._reported_steps = self._vain_edits = 0

    def work(self, news: list[bytes], banned: set[str]) -> Report:
        self._banned = banned
        self._unread += [line for batch in news for line in pickle.loads(batch)]
        searcher, archive = self._searcher, self._searcher.archive
        end = min(monotonic() + _SHIFT_SECONDS, self._deadline)
        while monotonic() < end and self._vain_edits < _PATIENCE:
            limit_processor_time(PROCESSOR_SECONDS)
            self._do_a_task()
        limit_processor_time(0)
        lines = [niche.shortest.commands() for niche in archive.unshared]
        archive.unshared.clear()
        if archive.best is not self._shared:
            self._shared = archive.best
            lines.append(archive.best.commands())
        steps, self._reported_steps = searcher.world.steps - self._reported_steps, searcher.world.steps
        return Report(
            archive.best.merit,
            [command.text for command in archive.best.commands()],
            pickle.dumps(lines) if lines else b"",
            steps,
            len(searcher.knowledge.lit_rooms),
            self._vain_edits >= _PATIENCE,
        )

    def _do_a_task(self) -> None:
        searcher, best = self._searcher, self._searcher.archive.best
        perfect = best.merit[1] and stated_score(best.text) in ((best.score, best.score), (None, None))
        if self._unread:
            searcher.follow(self._unread.pop())
            if best is self._shared:
                self._shared = searcher.archive.best
        elif perfect or monotonic() >= self._brief.shorten_from:
            searcher.shorten_best()
            self._vain_edits = self._vain_edits + 1 if perfect and searcher.archive.best is best else 0
        else:
            searcher.advance()

    def _admit(self, room: int, command: str) -> bool:
        if monotonic() > self._deadline:
            raise OutOfSteps
        label = f"{room} {command}"
        if self._banned and (label in self._banned or command.partition(" ")[0] in self._banned):
            return False
        self._note[:] = label.encode().ljust(NOTE_BYTES)
        limit_processor_time(PROCESSOR_SECONDS)
        return True
