"""Plays jobs on this machine's cores or on a Dask cluster. The two differ only in the executor."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, ThreadPoolExecutor, wait
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial
from queue import Empty, SimpleQueue
from time import perf_counter

from envs.child import Child, ChildFailed, usable_cores
from envs.interface import GameError
from memory.extras import require
from pythonian_agents.evaluation.job import Job, Played
from pythonian_agents.evaluation.scratch import scratch_folder

_CONNECT_SECONDS = 10


class Runners:
    """A child process for each game in play. It is kept, with its imports and models, for the next."""

    def __init__(self) -> None:
        self._idle: SimpleQueue[Child] = SimpleQueue()
        self._busy: set[Child] = set()
        self._closed = False

    def play(self, job: Job) -> Played:
        started, child = perf_counter(), self._take_child()
        try:
            with scratch_folder(job.files) as folder:
                child.call("begin", job, str(folder), seconds=job.patience)
                played: Played | None = None
                while played is None:
                    played = child.call("advance", seconds=job.patience)
        except ChildFailed as failure:
            return job.failure(f"the player's process {failure}", perf_counter() - started)
        finally:
            self._busy.discard(child)
        self._idle.put(child)
        return played

    def close(self) -> None:
        self._closed = True
        for child in [*self._busy]:
            child.close()
        while not self._idle.empty():
            self._idle.get().close()

    def _take_child(self) -> Child:
        try:
            child = self._idle.get_nowait()
        except Empty:
            child = Child("pythonian_agents.evaluation.runner:Runner")
        self._busy.add(child)
        if self._closed:
            child.close()
        return child


@dataclass(frozen=True)
class Pool:
    submit: Callable[[Job], Future[Played]]
    slots: Callable[[], int]
    """How many games can be in play at once, now."""

    def run(self, jobs: Iterable[Job]) -> Iterator[tuple[Job, Played]]:
        """Records as they finish. Only the games of the next few jobs are held in memory."""
        running: dict[Future[Played], Job] = {}
        for job in jobs:
            try:
                running[self.submit(job.packed())] = job
            except GameError as error:
                yield job, job.failure(str(error))
            while len(running) > 2 * self.slots():
                yield from _finished(running)
        while running:
            yield from _finished(running)


@contextmanager
def local_pool(workers: int | None = None) -> Iterator[Pool]:
    workers = workers or usable_cores()
    with ThreadPoolExecutor(workers) as threads, closing(Runners()) as runners:
        try:
            yield Pool(lambda job: threads.submit(runners.play, job), lambda: workers)
        finally:
            threads.shutdown(wait=False, cancel_futures=True)


@contextmanager
def cluster_pool(address: str) -> Iterator[Pool]:
    distributed = require("distributed", "cluster")
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
    try:
        # A Client that fails on a malformed address then takes 20 s to give up closing.
        distributed.comm.get_address_host_port(address)
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, NotImplementedError) as error:
        raise ConnectionError(f"no Dask scheduler at {address}: {error}") from None
    with client:
        executor = client.get_executor(pure=False)

        def slots() -> int:
            return sum(client.nthreads().values())

        try:
            yield Pool(partial(executor.submit, _play_on_worker), slots)
        except (CancelledError, distributed.comm.CommClosedError, distributed.client.ClosedClientError):
            raise ConnectionError(f"lost the Dask scheduler at {address}") from None


_WORKERS_RUNNERS = Runners()


def _play_on_worker(job: Job) -> Played:
    return _WORKERS_RUNNERS.play(job)


def _finished(running: dict[Future[Played], Job]) -> Iterator[tuple[Job, Played]]:
    for future in wait(running, return_when=FIRST_COMPLETED).done:
        job, error = running.pop(future), future.exception()
        # Such as a worker without Clew, or a job that has seen too many workers die.
        yield job, job.failure(f"{type(error).__name__}: {error}") if error else future.result()
