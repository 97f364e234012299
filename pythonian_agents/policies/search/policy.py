"""The policy: one look-ahead, and then its best command sequence, a command a move."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import closing
from time import monotonic

from envs.child import usable_cores
from envs.grid import Grid
from envs.interface import CommandRefused, EmulatorFailed, Environment
from envs.story import Story
from memory.plan import Plan, Subgoal
from pythonian_agents.policies.policy import Context, Decision, PolicyError
from pythonian_agents.policies.search.messages import SearchJob
from pythonian_agents.policies.search.pool import WorkerPool

_POLL_SECONDS = 0.01
_PROGRESS_SECONDS = 1.0
_RECENT_EPISODES = 50


class Search:
    """Looks ahead from the game's present state for at most `seconds`, at its first decision.

    If `context.stop` ends the look-ahead, that decision is None and the next plays the best sequence so far.
    """

    def __init__(
        self,
        context: Context,
        game: Environment,
        seconds: float,
        progress: Callable[[str], None] | None = None,
    ) -> None:
        if not isinstance(game, Story | Grid):
            raise PolicyError(
                f"search plays only story files, TextWorld's games and the grid, not {game.name}"
            )
        self._context, self._game, self._seconds, self._progress = context, game, seconds, progress
        self._searched = False
        self._sequence: list[str] = []
        self._next = 0
        self._positions: dict[bytes, int] = {}
        """The state before each command of the sequence, as rehearsed."""
        self._gains: dict[int, int] = {}
        """The score after each command that raises it."""

    def decide(self) -> Decision | None:
        context = self._context
        if context.memory.episodes[-1].state != "playing":
            return None
        if not self._searched and not context.stop.is_set():
            self._searched = True
            self._look_ahead()
        if context.stop.is_set() or not self._sequence:
            return None
        now = self._snapshot()
        if now not in self._positions:
            self._rehearse(self._sequence[self._next :])
        position = self._positions[now]
        if position == len(self._sequence):
            return None
        self._next = position + 1
        return Decision(self._sequence[position], self._plan(position))

    def _snapshot(self) -> bytes:
        # The emulator's own, without what a TextWorld game adds to it.
        return Story.snapshot(self._game) if isinstance(self._game, Story) else self._game.snapshot()

    def _look_ahead(self) -> None:
        started = monotonic()
        # What is held back is for the last reports, and for the rehearsal.
        margin = min(0.1 * self._seconds, 0.4)
        end = started + self._seconds - margin
        game, seed = self._game, self._context.seed
        if isinstance(game, Story):
            pool, size = WorkerPool("worker:Worker", self._job(game, end - margin / 2), seed), usable_cores()
        else:
            pool, size = WorkerPool("breadth_first:BreadthFirstWorker", game, seed), 1
        with closing(pool):
            pool.start(size)
            self._tell(pool, 0)
            told = started
            while not pool.finished and monotonic() < end and not self._context.stop.wait(_POLL_SECONDS):
                pool.poll()
                self._sequence = pool.best.sequence if pool.best else []
                if monotonic() - told >= _PROGRESS_SECONDS:
                    told = monotonic()
                    self._tell(pool, told - started)
        self._tell(pool, monotonic() - started)

    def _job(self, game: Story, deadline: float) -> SearchJob:
        memory = self._context.memory
        recent = memory.episodes.since(max(len(memory.episodes) - _RECENT_EPISODES, 0))
        heard = "\n".join(episode.text for episode in recent)[-20_000:]
        shorten_from = deadline - min(0.08 * self._seconds, 15)
        return SearchJob(str(game.story), game.seed, self._snapshot(), heard, shorten_from, deadline)

    def _tell(self, pool: WorkerPool, elapsed: float) -> None:
        if self._progress is None:
            return
        best = pool.best
        found = (
            f"score {best.quality[0]} in {len(best.sequence)} moves"
            if best and best.sequence
            else "no points yet"
        )
        restarts = f", worker restarts: {pool.restarts}" if pool.restarts else ""
        self._progress(
            f"search {elapsed:.0f}/{self._seconds:g} s: {found}; "
            f"rooms: {pool.rooms}, commands tried: {pool.steps:,}{restarts}"
        )

    def _rehearse(self, sequence: list[str]) -> None:
        """Play it on the real game and take it back. Keep it only as far as it still pays from here."""
        game, before = self._game, self._game.snapshot()
        best = self._context.memory.episodes[-1].score, False
        snapshots, self._gains = [self._snapshot()], {}
        try:
            for position, command in enumerate(sequence):
                seen = game.step(command)
                snapshots.append(self._snapshot())
                if (seen.score, seen.state == "won") > best:
                    best, self._gains[position] = (seen.score, seen.state == "won"), seen.score
                if seen.died or seen.state != "playing":
                    break
        except (CommandRefused, EmulatorFailed):
            pass
        finally:
            game.restore(before)
        self._sequence, self._next = sequence[: max(self._gains, default=-1) + 1], 0
        self._positions = {snapshot: at for at, snapshot in enumerate(snapshots[: len(self._sequence) + 1])}

    def _plan(self, position: int) -> Plan:
        ahead = [
            Subgoal(self._sequence[at], f"brings the score to {score}")
            for at, score in self._gains.items()
            if at >= position
        ]
        return Plan(f"Play the commands that reach a score of {max(self._gains.values())}", tuple(ahead[:5]))
