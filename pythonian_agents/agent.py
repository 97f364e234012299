"""The observe-think-act loop."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from time import perf_counter
from typing import cast

from envs.interface import (
    RESTART,
    CommandRefused,
    EmulatorFailed,
    Environment,
    GameError,
    Glancing,
    Observation,
    State,
)
from envs.replayed import ReplayedWorld, require_same
from envs.user_code import UserCodeError, blaming_users
from memory.episodes import Episode
from memory.graph import difference
from memory.index import Triplet
from memory.plan import Plan
from pythonian_agents.domains import recognise
from pythonian_agents.planning.effects import EffectReader
from pythonian_agents.policies.policy import Context, Decision, Policy, PolicyFactory
from pythonian_agents.world import outcomes
from pythonian_agents.world.learning import general_facts
from pythonian_agents.world.max_score import record_max_score
from pythonian_agents.world.reader import GlancingReader

CHECKPOINT_EVERY = 200
"""In a game with snapshots, a resume or a rewind replays fewer moves than this."""


@dataclass(frozen=True, slots=True)
class Step:
    """One move, as every front end hears of it."""

    episode: Episode
    plan: Plan | None
    added: tuple[Triplet, ...]
    retracted: tuple[Triplet, ...]
    thinking_seconds: float
    """Spent on choosing the command and reading the reply."""


class AgentCore:
    """Observes and thinks. Who plays its commands is left to a subclass."""

    def __init__(self, context: Context, make_policy: PolicyFactory, game_name: str) -> None:
        self.context, self.memory = context, context.memory
        self._make_policy, self._game_name = make_policy, game_name
        self._policy: Policy | None = None
        self.with_each_move: Callable[[], None] = lambda: None
        """Called last in a move's transaction, so that what it notes costs no write of its own."""

    @property
    def last(self) -> Episode:
        return self.memory.episodes[-1]

    @blaming_users()
    def _begin(self, opening: Observation) -> None:
        self._wake(opening.text)
        stated = self._domain.objective(opening.text)
        if not isinstance(stated, str):
            raise UserCodeError(
                f"{type(self._domain).__name__}.objective() must return text, not {stated!r:.80}"
            )
        goal = self.context.goal or " ".join(stated.split()) or "Explore the game"
        self._observe("", opening, Decision("", Plan(goal)))

    @blaming_users()
    def _wake(self, opening: str) -> None:
        self._domain = self.context.given_domain or recognise(opening)
        self._reader = EffectReader(self.memory, self._domain)
        self._policy = None

    @blaming_users()
    def _think(self, policy: Policy | None = None) -> Decision | None:
        if self.last.state == "won":
            return None
        decision = (policy or self._own_policy()).decide()
        if decision is None or (self.last.state == "lost" and decision.command != RESTART):
            return None
        return decision

    def _own_policy(self) -> Policy:
        if self._policy is None:
            self._policy = self._make_policy(self.context)
        return self._policy

    @blaming_users()
    def _observe(
        self, command: str, seen: Observation, decision: Decision | None, *, sent: bool = True
    ) -> None:
        memory = self.memory
        step, place = len(memory.episodes), memory.location
        checkpoint = self._checkpoint(step)
        seen = self._with_glances(seen) if sent else seen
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
                    died=seen.died,
                    glances=seen.glances or {},
                )
            )
            if decision:
                memory.plan = decision.plan
            if checkpoint is not None:
                memory.checkpoints[step] = checkpoint
            self.with_each_move()
        if self.context.knowledge.learns:
            self._learn()

    def _learn(self) -> None:
        context = self.context
        task = f"{self._domain.objective(self.memory.episodes[0].text)} {context.goal or ''}"
        source = f"{self._game_name}, seed {context.seed}, step {self.memory.step}"
        # Queries read the knowledge under the run's lock.
        with self.memory.lock:
            context.knowledge.learn(list(general_facts(self.memory, task)), source)

    def _with_glances(self, seen: Observation) -> Observation:
        return seen

    def _checkpoint(self, step: int) -> bytes | None:
        """The game's state, where one is to be stored with this step."""
        return None


class Agent(AgentCore):
    """Plays one run of one game, and resumes it if the memory holds one. One thread drives it."""

    def __init__(
        self, game: Environment, context: Context, make_policy: PolicyFactory, *, glance: bool = False
    ) -> None:
        """With `glance`, the reader of a human-written story may read replies on a copy of the game."""
        super().__init__(context, make_policy, game.name)
        self.game, self._game_is_in_step, self._may_glance = game, True, glance
        self.with_each_move = lambda: record_max_score(context.memory, game.max_score)
        if self.memory.episodes:
            self.resynchronise()
        else:
            self._begin(game.reset())

    def play(self, moves: int, policy: Policy | None = None) -> Iterator[Step]:
        """Make up to `moves` moves, until the policy has none left or `context.stop` is set."""
        for _ in range(moves):
            step = None if self.context.stop.is_set() else self.step(policy)
            if step is None:
                return
            yield step

    def step(self, policy: Policy | None = None) -> Step | None:
        """Make the move that the agent's own policy, or this one, chooses."""
        started = perf_counter()
        decision = self._think(policy)
        return self._act(decision.command, decision, perf_counter() - started) if decision else None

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
        """Take the game and the beliefs back together. If the replay gives other text, neither changes."""
        if not 0 <= step <= self.memory.step:
            raise GameError(f"there is no step {step}; this run has steps 0 to {self.memory.step}")
        self._replay_to(step)
        try:
            self.memory.rewind(step)
        except BaseException:
            self.resynchronise()
            raise
        self._wake(self.memory.episodes[0].text)

    def resynchronise(self) -> None:
        """Bring the game to the step that memory is at. Until that succeeds, it takes only a restart."""
        self._game_is_in_step = False
        self._wake(self.memory.episodes[0].text)
        self._replay_to(self.memory.step)

    def _act(self, command: str, decision: Decision | None, thought: float) -> Step:
        if not self._game_is_in_step and command != RESTART:
            self.resynchronise()
        sent = True
        try:
            seen = self._play(command)
        except (CommandRefused, EmulatorFailed) as failure:
            # A caller can take an error; a policy learns only from episodes.
            if decision is None and isinstance(failure, CommandRefused):
                raise
            seen, sent = Observation(str(failure), self.last.score, heading=self.last.heading), False
        self._game_is_in_step = True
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

    def _wake(self, opening: str) -> None:
        super()._wake(opening)
        game, reader = self.game, self._reader.reader
        # Testing for a protocol is too slow to repeat at every move.
        self._glancing: tuple[GlancingReader, Glancing] | None = None
        if self._may_glance and isinstance(reader, GlancingReader) and isinstance(game, Glancing):
            self._glancing = reader, game

    def _play(self, command: str) -> Observation:
        return self.game.reset() if command == RESTART else self.game.step(command)

    def _with_glances(self, seen: Observation) -> Observation:
        if self._glancing is None or seen.state != "playing":
            return seen
        reader, game = self._glancing
        glances = reader.glances(seen, lambda commands: [reply.text for reply in game.glance(commands)])
        return replace(seen, glances=glances)

    def _checkpoint(self, step: int) -> bytes | None:
        saves_nothing = isinstance(self.game, ReplayedWorld) and self.game.restores_by_replay
        return None if saves_nothing or not step or step % CHECKPOINT_EVERY else self.game.snapshot()

    def _replay_to(self, step: int) -> None:
        if isinstance(self.game, ReplayedWorld):
            # Other people's worlds may break their promise to give the same text again.
            with self.game.trial():
                for episode, seen in self._replay(step):
                    require_same(self.game.name, episode.command, _as_seen(episode), seen)
        else:
            self._game_is_in_step = False
            for _ in self._replay(step):
                pass
        self._game_is_in_step = True

    def _replay(self, step: int) -> Iterator[tuple[Episode, Observation]]:
        """Play up to this step from the last checkpoint before it, and pair each episode with its reply."""
        start = max((at for at in self.memory.checkpoints if at <= step), default=0)
        yield self.memory.episodes[0], self.game.reset()
        if start:
            self.game.restore(self.memory.checkpoints[start])
        for episode in self.memory.episodes.since(start + 1)[: step - start]:
            if episode.sent:
                yield episode, self._play(episode.command)


def _as_seen(episode: Episode) -> Observation:
    return Observation(episode.text, episode.score, cast(State, episode.state))
