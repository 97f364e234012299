"""One run's memory as queries see it: under its symbols, now or after an earlier step."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache, partial
from typing import TYPE_CHECKING, Any

from memory import atlas
from memory.core import Change, Memory
from memory.index import Triplet
from memory.relations import CLOSED, DIRECTIONS, LOCKED, OPEN, PLAYER, way_of
from memory.shortest_paths import ShortestPaths
from pythonian_agents.kqml.message import RequestError
from pythonian_agents.kqml.query import unwrap
from pythonian_agents.kqml.terms import Symbol, Term, brief, head, is_variable
from pythonian_agents.policies.policy import Context
from pythonian_agents.service.budgets import Budget
from pythonian_agents.service.last_action import Ending
from pythonian_agents.service.replica import Version
from pythonian_agents.service.symbols import SymbolTable
from pythonian_agents.service.vocabulary import CORE_RELATIONS, ENTRIES, RELATIONS, STATES
from pythonian_agents.world.marks import ALIAS, SAME_AS
from pythonian_agents.world.names import kept_name

if TYPE_CHECKING:
    from memory.recall import Recall
    from memory.store import RunInfo
    from pythonian_agents.service.cases import Cases
    from pythonian_agents.service.plan_preview import PlanPreview


Row = tuple[Any, ...]
Rows = Iterable[Row]


class SymbolicMemory:
    """Hold `memory.lock` while using it."""

    table = SymbolTable

    def __init__(
        self,
        run: Memory | Context,
        max_score: int | None = None,
        cases: Cases | None = None,
        *,
        replans: bool = False,
    ) -> None:
        """With `replans`, the run is the planner's, which can be asked for its plan at any moment."""
        self.context = run if isinstance(run, Context) else Context(run)
        self.memory = memory = self.context.memory
        self.max_score, self.cases, self.replans = max_score, cases, replans
        self.unstored_ending: Ending | None = None
        """How the latest action ended, while the store refuses to take that."""
        self.things = self.table("Game-", STATES.values(), forgiving=True)
        self.relations = SymbolTable("game", (entry.name for entry in ENTRIES.values()))
        self.rewinds = 0
        self.has_merges = False
        """Whether two things have ever turned out to be one. Until then, no query need ask."""
        with memory.lock:
            # A run stores its names in order of first sight, and with that its symbols.
            self._learn([PLAYER, OPEN, CLOSED, LOCKED, *DIRECTIONS], RELATIONS)
            used = dict.fromkeys(fact.relation for fact in memory.beliefs.edits.known)
            self._learn(memory.names, used)
            self.has_merges = SAME_AS in used
            memory.listeners.append(self._hear)

    @property
    def version(self) -> Version:
        memory = self.memory
        return Version(memory.step, len(memory.beliefs.edits), len(memory.notes.edits))

    @cached_property
    def recall(self) -> Recall:
        from memory.recall import Recall

        return Recall(self.memory, self.context.embedder)

    @cached_property
    def task_recall(self) -> tuple[Memory, Recall]:
        """For the goals and clues, which are no beliefs: a memory to put them in, and its index."""
        from memory.recall import Recall

        return (stated := Memory()), Recall(stated, self.context.embedder)

    @cached_property
    def plan_preview(self) -> PlanPreview:
        from pythonian_agents.service.plan_preview import PlanPreview

        return PlanPreview(self.context)

    @property
    def runs(self) -> list[RunInfo]:
        return self.cases.infos if self.cases else []

    def require_predicate(self, name: str) -> None:
        """Raises RequestError for a query of the vocabulary that this memory can't answer."""

    def term(self, fact: Triplet) -> tuple[Symbol, Symbol, Term]:
        """A fact in its binary form."""
        things = self.things.symbols
        object_ = things[fact[2]] if isinstance(fact[2], str) else fact[2]
        return self.relations.symbols[fact[1]], things[fact[0]], object_

    def symbol(self, term: Term) -> Symbol | None:
        """The symbol of the thing, or else the relation, that a term names."""
        for table in self.things, self.relations:
            if (name := table.name(term)) is not None:
                return table.symbols[name]
        return None

    def fact(self, term: Term, *, in_full: bool = False) -> Triplet:
        """The fact that a ground binary form or gameTriplet states. It may speak of things yet unseen.

        With `in_full`, "key" is a new thing even if a tin key is known.
        """
        parts = fact_parts(term)
        if parts is None or len(parts) != 3 or any(map(is_variable, parts)):
            raise RequestError(f"{brief(term)} is no fact: give (RELATION THING THING), with no variable")
        relation, subject, object_ = (
            self.relations.words(parts[0]).lower(),
            self._thing(parts[1], in_full),
            parts[2],
        )
        # The map and the planner take the objects of their own relations for things.
        takes_number = relation not in CORE_RELATIONS and not way_of(relation)
        if not (takes_number and isinstance(object_, int | float)):
            return self.under_kept_names(Triplet(subject, relation, self._thing(object_, in_full)))
        try:
            return self.under_kept_names(Triplet.checked(subject, relation, object_))
        except ValueError as error:
            raise RequestError(str(error)) from None

    def known_thing(self, term: Term, *, in_full: bool = False) -> str | None:
        """The thing that a term names, perhaps by another of the names that the game has used for it."""
        if (name := self.things.name(term, in_full=in_full)) is not None:
            return name
        aliased = self.memory.notes.subjects(ALIAS, self.things.spelt_out(term).lower())
        return aliased[0] if len(aliased) == 1 else None

    def under_kept_names(self, fact: Triplet) -> Triplet:
        if fact.relation == SAME_AS:
            return fact
        beliefs, (subject, relation, object_) = self.memory.beliefs, fact
        object_ = kept_name(beliefs, object_) if isinstance(object_, str) else object_
        return Triplet(kept_name(beliefs, subject), relation, object_)

    def _thing(self, term: Term, in_full: bool) -> str:
        return self.known_thing(term, in_full=in_full) or self.things.words(term, in_full=in_full)

    def _hear(self, change: Change) -> None:
        self.rewinds += change.rewound
        self.has_merges |= any(fact.relation == SAME_AS for fact in change.added)
        self._learn(change.names, (fact.relation for fact in change.added))

    def _learn(self, names: Iterable[str], relations: Iterable[str]) -> None:
        for name in names:
            self.things.add(name)
        for relation in relations:
            self.relations.add(relation)


def fact_parts(term: Term) -> tuple[Term, ...] | None:
    """The relation and arguments of a term that speaks of triplets; None for any other."""
    predicate = head(term)
    if not predicate or not isinstance(term, tuple):
        return None
    if predicate == "gametriplet":
        return (*term[2:3], *term[1:2], *term[3:])
    is_relation = predicate.startswith("game") and predicate[4:5].isalnum() and predicate not in ENTRIES
    return term if is_relation or is_variable(term[0]) else None


def require_fact(term: Term) -> tuple[Term, ...]:
    """The relation, subject and object of a fact, any of which may be a variable."""
    parts = fact_parts(term)
    if parts is None or len(parts) != 3:
        raise RequestError(f"{brief(term)} is no fact: give (RELATION THING THING)")
    return parts


def is_game_fact(term: Term) -> bool:
    """Whether a tell of this is meant for the beliefs."""
    return fact_parts(unwrap(term)) is not None and not head(unwrap(term)).startswith("?")


class Moment:
    """What was known after one step. It stays the same while memory grows, until a rewind."""

    def __init__(
        self,
        symbolic: SymbolicMemory,
        step: int | None = None,
        *,
        budget: Budget | None = None,
        version: Version | None = None,
    ) -> None:
        self.symbolic, self.budget = symbolic, budget or Budget()
        self.memory = memory = symbolic.memory
        version = version or symbolic.version
        if step is not None and step < version.step:
            edits = (graph.edits.count_through(step) for graph in (memory.beliefs, memory.notes))
            version = Version(step, *edits)
        self.version, self.step = version, version.step
        self._present: Moment | None = None
        self.beliefs = memory.beliefs.after_edits(version.beliefs, self.budget.check)
        self.notes = memory.notes.after_edits(version.notes, self.budget.check)

    @cached_property
    def paths_from(self) -> Callable[[str], ShortestPaths[str, atlas.Passage]]:
        """A join that asks the way to every room shares one search."""
        return lru_cache(1)(partial(atlas.walk, self.beliefs))

    @property
    def present(self) -> Moment:
        """The present run's moment, from which a query has turned to this one if it is another run's."""
        return self._present or self

    def after(self, step: int) -> Moment:
        moment = Moment(self.symbolic, step, budget=self.budget, version=self.version)
        moment._present = self._present
        return moment

    def in_run(self, earlier: SymbolicMemory) -> Moment:
        moment = Moment(earlier, budget=self.budget)
        moment._present = self.present
        return moment
