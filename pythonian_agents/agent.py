"""The observe-think-act loop."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from time import perf_counter

from envs.interface import RESTART, CommandRefused, EmulatorFailed, Environment, GameError, Observation
from memory.episodes import Episode
from memory.graph import difference
from memory.index import Triplet
from memory.plan import Plan
from pythonian_agents.domains.choice import is_textworld, reader_for
from pythonian_agents.planning.readers import objective_in
from pythonian_agents.policies.policy import Context, Decision, Policy, PolicyFactory
from pythonian_agents.world import outcomes

CHECKPOINT_EVERY = 200
"""A resume or a rewind replays fewer moves than this."""


@dataclass(frozen=True, slots=True)
class Step:
    """One move, as every front end hears of it."""

    episode: Episode
    plan: Plan | None
    added: tuple[Triplet, ...]
    retracted: tuple[Triplet, ...]
    thinking_seconds: float
    """Spent on choosing the command and reading the reply."""


class Agent:
    """Plays one run of one game, and resumes it if the memory holds one. One thread drives it."""

    def __init__(self, game: Environment, context: Context, make_policy: PolicyFactory) -> None:
        self.game, self.context, self.memory = game, context, context.memory
        self._make_policy = make_policy
        self._policy: Policy | None = None
        if self.memory.episodes:
            self.resynchronise()
        else:
            opening = game.reset()
            self._wake(opening.text)
            stated = objective_in(opening.text) if is_textworld(opening.text) else ""
            goal = context.goal or " ".join(stated.split()) or "Explore the game"
            self._observe("", opening, Decision("", Plan(goal)))

    @property
    def last(self) -> Episode:
        return self.memory.episodes[-1]

    def play(self, moves: int, policy: Policy | None = None) -> Iterator[Step]:
        """Make up to `moves` moves, until the policy has none left or `context.stop` is set."""
        for _ in range(moves):
            step = None if self.context.stop.is_set() else self.step(policy)
            if step is None:
                return
            yield step

    def step(self, policy: Policy | None = None) -> Step | None:
        """Make the move that the agent's own policy, or this one, chooses."""
        if self.last.state == "won":
            return None
        started = perf_counter()
        decision = (policy or self._own_policy()).decide()
        if decision is None or (self.last.state == "lost" and decision.command != RESTART):
            return None
        return self._act(decision.command, decision, perf_counter() - started)

    def send(self, command: str) -> Step:
        """Make a caller's move."""
        if command.strip().lower() == RESTART:
            command = RESTART
        else:
            self.require_playing()
        return self._act(command, None, 0.0)

    def require_playing(self) -> None:
        if self.last.state != "playing":
            raise GameError(f"the game is {self.last.state}; restart, reset or rewind it")

    def rewind(self, step: int) -> None:
        """Take the game and the beliefs back together."""
        if not 0 <= step <= self.memory.step:
            raise GameError(f"there is no step {step}; this run has steps 0 to {self.memory.step}")
        try:
            self.memory.rewind(step)
        finally:
            self.resynchronise()

    def _own_policy(self) -> Policy:
        if self._policy is None:
            self._policy = self._make_policy(self.context)
        return self._policy

    def _act(self, command: str, decision: Decision | None, thought: float) -> Step:
        sent = True
        try:
            seen = self._play(command)
        except (CommandRefused, EmulatorFailed) as failure:
            # A caller can take an error; a policy learns only from episodes.
            if decision is None and isinstance(failure, CommandRefused):
                raise
            seen, sent = Observation(str(failure), self.last.score, heading=self.last.heading), False
        # At a "press any key" prompt, the game took only a part of the command.
        command = command if seen.typed is None else seen.typed
        started, edits = perf_counter(), len(self.memory.beliefs.edits)
        try:
            self._observe(command, seen, decision, sent=sent)
        except BaseException:
            # Memory has undone the move, so the game must too.
            self.resynchronise()
            raise
        added, retracted = difference(self.memory.beliefs.edits[edits:])
        return Step(self.last, self.memory.plan, added, retracted, thought + perf_counter() - started)

    def _observe(
        self, command: str, seen: Observation, decision: Decision | None, *, sent: bool = True
    ) -> None:
        memory = self.memory
        step, place = len(memory.episodes), memory.location
        checkpoint = self.game.snapshot() if step and step % CHECKPOINT_EVERY == 0 else None
        with memory.transaction(move=True):
            refusal = self._reader.read(command, seen) if sent else "impossible"
            outcomes.record(memory, refusal, by_caller=decision is None)
            remark, costs = (decision.remark, decision.costs) if decision else ("", {})
            memory.episodes.append(
                Episode(
                    step,
                    command,
                    seen.text,
                    seen.score,
                    seen.state,
                    seen.heading,
                    place,
                    refusal is not None,
                    sent,
                    remark,
                    costs,
                )
            )
            if decision:
                memory.plan = decision.plan
            if checkpoint is not None:
                memory.checkpoints[step] = checkpoint

    def _play(self, command: str) -> Observation:
        return self.game.reset() if command == RESTART else self.game.step(command)

    def resynchronise(self) -> None:
        """Bring the game to the step that memory is at."""
        self._replay_to(self.memory.step)
        self._wake(self.memory.episodes[0].text)

    def _replay_to(self, step: int) -> None:
        start = max((at for at in self.memory.checkpoints if at <= step), default=0)
        self.game.reset()
        if start:
            self.game.restore(self.memory.checkpoints[start])
        for episode in self.memory.episodes.since(start + 1):
            if episode.sent:
                self._play(episode.command)

    def _wake(self, opening: str) -> None:
        self._reader = reader_for(self.memory, opening)
        self._policy = None
