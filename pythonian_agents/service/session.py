"""One game, shared by every front end: the actions of the vocabulary, and facts that callers tell."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from threading import Event
from typing import Protocol, Self

from envs.catalogue import BUILT_INS
from memory.relations import way_of
from memory.store import RunInfo
from pythonian_agents.agent import Agent
from pythonian_agents.kqml.message import RequestError
from pythonian_agents.kqml.query import substitute, unwrap
from pythonian_agents.kqml.terms import Symbol, Term, brief, head, is_variable, read
from pythonian_agents.policies.planner import Planner
from pythonian_agents.policies.policy import Policy
from pythonian_agents.policies.pursuit import GoalPolicy, pursue
from pythonian_agents.policies.walk import Walk
from pythonian_agents.service.action_log import ActionLog
from pythonian_agents.service.cases import Cases, StoredRuns, require_present_run
from pythonian_agents.service.errors import as_request_error
from pythonian_agents.service.evaluator import Query
from pythonian_agents.service.game_files import find_game
from pythonian_agents.service.goal_parser import parse_goal
from pythonian_agents.service.jobs import JobQueue
from pythonian_agents.service.knowledge import KnowledgeMt, is_told_to_knowledge
from pythonian_agents.service.krf import case_facts
from pythonian_agents.service.query_service import QueryService
from pythonian_agents.service.symbolic_memory import SymbolicMemory
from pythonian_agents.service.task_check import require_done
from pythonian_agents.service.values import integer_of, number_of, text_of
from pythonian_agents.service.vocabulary import DONE, ENTRIES, FAILED, STOPPED, Entry
from pythonian_agents.world.evidence import take_on_trust

MAX_SEARCH_SECONDS = 86_400
_PLAN_SECONDS = 0.003
"""How long an action's reply waits for subscribers to hear of the new plan."""
_BY_A_STOP = "gameStop ended it"
_NO_MOVE = "the agent has no move left to make"

Inserter = Callable[[Term, list[Term]], None]
"""Puts facts into a microtheory of the caller's."""

_STATUS = read("(gameStatus ?step ?score ?maxScore ?state)")


class Runs(StoredRuns, Protocol):
    """Where runs come from. All their agents share one `context.stop`. A call that raises changes nothing."""

    agent: Agent
    info: RunInfo

    @property
    def is_planned(self) -> bool:
        """Whether the agents' own policy is the planner."""

    def start(self, game: str, seed: int | None = None, size: int | None = None) -> None: ...

    def reset(self) -> None: ...

    def search(self, seconds: float) -> Policy: ...


class Session:
    """Safe to call from any thread. Queries go to `queries`."""

    def __init__(self, runs: Runs, *, moves: int = 1000, games: Path | None = None) -> None:
        self._runs, self._moves, self._games = runs, moves, games
        self._stop = runs.agent.context.stop
        self._insert: Inserter | None = None
        self.queries = QueryService(self._symbolic())
        self._log = ActionLog(self.queries)
        # Its symbols must hear of a new name before any subscriber does.
        self._knowledge = KnowledgeMt.beside(self.queries.symbolic).memory
        self._knowledge.listeners.append(self._hear_of_knowledge)
        self.jobs = JobQueue(self._stop)
        self.between_moves: list[Callable[[], None]] = []
        """Called on the game's thread, with no lock held; they may hold the game back."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.jobs.close(timeout=0.5)
        self.queries.close()
        with suppress(ValueError):
            self._knowledge.listeners.remove(self._hear_of_knowledge)

    @property
    def agent(self) -> Agent:
        return self._runs.agent

    @property
    def info(self) -> RunInfo:
        return self._runs.info

    def perform(self, actions: Sequence[Term], insert: Inserter | None = None) -> Future[Term]:
        """Queue the actions as one job, whose result is the last one's reply or the first error."""
        if len(actions) == 1 and _entry(actions[0]) is ENTRIES["gamestop"] and len(_parts(actions[0])) == 1:
            return self.stop()
        started = Event()
        done = self.jobs.submit(lambda: self._perform(actions, insert, started))
        if actions and done.done() and not started.is_set():
            self._log.refuse(actions[0], str(done.exception()))
        return done

    def stop(self) -> Future[Term]:
        """End the running action, and give the status that it leaves."""
        reply: Future[Term] = Future()
        reply.set_running_or_notify_cancel()
        if running := self.jobs.interrupt():
            running.add_done_callback(lambda _: reply.set_result(self.status()))
        else:
            reply.set_result(self.status())
        return reply

    def tell(self, fact: Term, teller: str, *, holds: bool = True) -> Future[None]:
        return self.jobs.submit(lambda: self._tell(fact, teller, holds), is_brief=True)

    def status(self) -> Term:
        # An action's reply doesn't queue behind callers' queries.
        with self.queries.reading() as symbolic:
            return substitute(_STATUS, Query(symbolic, _STATUS).answers()[0])

    def _symbolic(self) -> SymbolicMemory:
        self.agent.with_each_move = lambda: self._log.note_move()
        replans = self._runs.is_planned
        cases = Cases(self._runs, replans=replans)
        return SymbolicMemory(self.agent.context, self.agent.game.max_score, cases, replans=replans)

    def _perform(self, actions: Sequence[Term], insert: Inserter | None, started: Event) -> Term:
        started.set()
        self._insert, reply = insert, None
        for action in actions:
            with self._log.performing(_parts(action)), as_request_error():
                reply = self._carry_out(action)
            if self._log.was_stopped and self._stop.is_set():
                break
        self.queries.wait_for_plans(_PLAN_SECONDS)
        return self.status() if reply is None else reply

    def _carry_out(self, action: Term) -> Term | None:
        entry, arguments = _entry(action), _parts(action)[1:]
        if entry is None:
            raise RequestError(f"{brief(_parts(action)[0])} is not an action of the vocabulary")
        entry.require_arity(len(arguments))
        if any(map(is_variable, arguments)):
            raise RequestError(f"{brief(action)} has an unbound variable")
        if self._stop.is_set():
            self._log.conclude(STOPPED, "gameStop came before it began")
            return None
        return _ACTIONS[entry.name](self, *arguments)

    def _tell(self, term: Term, teller: str, holds: bool) -> None:
        if is_told_to_knowledge(term):
            self._tell_knowledge(unwrap(term), teller, holds)
            return
        memory = self.agent.memory
        with as_request_error(), memory.transaction("told", teller):
            require_present_run(self.queries.symbolic, term)
            told = self.queries.symbolic.fact(unwrap(term), in_full=holds)
            if not holds:
                memory.beliefs.retract(*told.renamed(str.lower))
                return
            take_on_trust(memory, told.renamed(memory.name))

    def _tell_knowledge(self, term: Term, teller: str, holds: bool) -> None:
        knowledge = self.agent.context.knowledge
        with as_request_error(), self.queries.reading() as run:
            fact = KnowledgeMt.beside(run).stated(run, term, in_full=holds)
            (knowledge.tell if holds else knowledge.untell)(fact, teller)

    def _hear_of_knowledge(self, _: object) -> None:
        self.queries.refresh()

    def _play(self, moves: int, policy: Policy | None = None) -> int:
        """Tells how many moves it made."""
        made = 0
        for _ in self.agent.play(min(moves, self._moves), policy):
            made += 1
            self.jobs.run_brief_jobs()
            self._pause()
        return made

    def _pause(self) -> None:
        for hook in self.between_moves:
            hook()

    def _step(self, command: Term | None = None) -> Term | None:
        step = self.agent.step() if command is None else self.agent.send(text_of(command))
        if step is None:
            if self._stop.is_set():
                self._log.conclude(STOPPED, _BY_A_STOP)
                return None
            self.agent.require_playing()
            raise RequestError(f"{_NO_MOVE}; give it a command or a goal")
        self._pause()
        episode = step.episode
        if not episode.sent:
            raise RequestError(episode.text)
        return Symbol("gameEpisode"), episode.step, episode.command, episode.text

    def _run(self, moves: Term | None = None) -> None:
        wanted = None if moves is None else integer_of(moves)
        made, state = self._play(self._moves if wanted is None else wanted), self.agent.last.state
        if state == "won" or (state == "lost" and made and not self._stop.is_set()):
            self._log.conclude(DONE, f"the game is {state}")
        elif made == wanted:
            self._log.conclude(DONE, "it made the moves that were asked for")
        elif self._stop.is_set():
            self._log.conclude(STOPPED, _BY_A_STOP)
        elif made == self._moves:
            self._log.conclude(STOPPED, f"the budget of {self._moves} moves is used up")
        else:
            self._log.conclude(FAILED, _NO_MOVE if state == "playing" else "the game is lost")

    def _go_to(self, room: Term) -> None:
        with self.queries.reading() as symbolic:
            name = symbolic.things.name(room)
        memory = self.agent.memory
        # A room that a caller told of has no kind yet, only a way to it.
        if name is None or not (
            memory.kind(name) == "room" or any(way_of(fact.relation) for fact in memory.beliefs.match(name))
        ):
            raise RequestError(f"{brief(room)} is no room that the agent knows")
        self._reach(Walk(self.agent.context, name))

    def _pursue(self, goal: Term) -> None:
        with self.queries.reading() as symbolic:
            parsed = parse_goal(symbolic, goal)
        self._reach(pursuit := pursue(self.agent.context, parsed))
        if pursuit.reached() and (report := pursuit.report()):
            with self.queries.reading() as symbolic:
                require_done(symbolic, report)

    def _reach(self, pursuit: GoalPolicy) -> None:
        if pursuit.reached():
            self._log.conclude(DONE, "the goal held already")
            return
        self.agent.require_playing()
        self._play(self._moves, pursuit)
        is_won = self.agent.last.state == "won"
        if pursuit.reached() or (is_won and self._pursued_the_games_task()):
            self._log.conclude(DONE, "the goal was reached")
        elif is_won:
            raise RequestError("the game was won before the goal was reached")
        elif self._stop.is_set():
            self._log.conclude(STOPPED, _BY_A_STOP)
        else:
            self.agent.require_playing()
            raise RequestError(f"the goal was not reached within the budget of {self._moves} moves")

    def _pursued_the_games_task(self) -> bool:
        """A win proves that one done, even where the beliefs can't show it."""
        plan = self.agent.memory.plan
        return any(plan and task.title == plan.goal for task, _ in Planner(self.agent.context).tasks())

    def _search(self, term: Term) -> None:
        seconds = number_of(term)
        if not 0 < seconds <= MAX_SEARCH_SECONDS:
            raise RequestError(f"a search takes more than 0 and at most {MAX_SEARCH_SECONDS:,} seconds")
        self.agent.require_playing()
        search, before = self._runs.search(seconds), self.agent.memory.step
        self._play(self._moves, search)
        if self._stop.is_set() and self.agent.memory.step == before and not self.jobs.is_closed:
            # The stop ended the look-ahead; what it had found is still played.
            self._stop.clear()
            self._play(self._moves, search)
            self._stop.set()
        made = self.agent.memory.step - before
        if self._stop.is_set():
            self._log.conclude(STOPPED, _BY_A_STOP)
        elif made == self._moves and self.agent.last.state == "playing":
            self._log.conclude(STOPPED, f"the budget of {self._moves} moves is used up")
        else:
            self._log.conclude(DONE, "it played the best line found" if made else "it found nothing to play")

    def _start(self, game: Term, seed: Term | None = None, size: Term | None = None) -> None:
        found = find_game(text_of(game), self._games)
        if size is not None and found not in BUILT_INS:
            raise RequestError(f"only a built-in ({', '.join(BUILT_INS)}) has a size")
        self._runs.start(found, *(None if number is None else integer_of(number) for number in (seed, size)))
        self.queries.turn_to(self._symbolic())

    def _reset(self) -> None:
        self._runs.reset()
        self.queries.turn_to(self._symbolic())

    def _rewind(self, step: Term) -> None:
        self.agent.rewind(integer_of(step))

    def _export(self, microtheory: Term) -> Term:
        if self._insert is None:
            raise RequestError("gameExport needs a Companion to insert into; clew export writes a file")
        if isinstance(microtheory, int | float) or microtheory in ((), ""):
            raise RequestError(f"{brief(microtheory)} is no microtheory")
        facts = self.queries.read_at_length(case_facts)
        self._insert(Symbol(microtheory) if isinstance(microtheory, str) else microtheory, facts)
        return len(facts)


_ACTIONS: dict[str, Callable[..., Term | None]] = {
    "gameStep": Session._step,
    "gameRun": Session._run,
    "gameStop": lambda session: None,
    "gameGoTo": Session._go_to,
    "gamePursue": Session._pursue,
    "gameSearch": Session._search,
    "gameStart": Session._start,
    "gameReset": Session._reset,
    "gameRewind": Session._rewind,
    "gameExport": Session._export,
}


def _parts(action: Term) -> tuple[Term, ...]:
    return action if isinstance(action, tuple) and action else (action,)


def _entry(action: Term) -> Entry | None:
    entry = ENTRIES.get(head(_parts(action)))
    return entry if entry and entry.is_action else None
