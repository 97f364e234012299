"""GameKnowledgeMt: the knowledge across games, as a microtheory to tell and to ask.

It is written with the present run's lock held, so a query that holds that lock can read it.
"""

from __future__ import annotations

from weakref import WeakKeyDictionary

from memory.index import Triplet
from memory.knowledge import Knowledge, general_name
from pythonian_agents.kqml.message import RequestError
from pythonian_agents.kqml.query import Bindings, microtheories
from pythonian_agents.kqml.terms import Symbol, Term
from pythonian_agents.policies.policy import Context
from pythonian_agents.service.symbolic_memory import SymbolicMemory
from pythonian_agents.service.symbols import SymbolTable

KNOWLEDGE_MT = Symbol("GameKnowledgeMt")
_ANSWERED = ("gameTriplet", "gameSource", "gameRelated", "gameRecall", "nameString")
_MICROTHEORIES: WeakKeyDictionary[Knowledge, KnowledgeMt] = WeakKeyDictionary()


def is_knowledge(microtheory: Term) -> bool:
    return isinstance(microtheory, str) and microtheory.lower() == KNOWLEDGE_MT.lower()


def is_told_to_knowledge(fact: Term) -> bool:
    return any(is_knowledge(microtheory) for microtheory, _ in microtheories(fact))


class _GeneralNames(SymbolTable):
    def name(self, term: Term, *, in_full: bool = False) -> str | None:
        """Game-Apple2 and "apple 2" find what holds of every apple."""
        if known := super().name(term, in_full=True):
            return known
        return super().name(general_name(self.spelt_out(term)), in_full=in_full)


class KnowledgeMt(SymbolicMemory):
    table = _GeneralNames

    @classmethod
    def beside(cls, run: SymbolicMemory) -> KnowledgeMt:
        """The same for every run of a process, so its symbols last too."""
        if isinstance(run, KnowledgeMt):
            return run
        knowledge = run.context.knowledge
        if knowledge not in _MICROTHEORIES:
            _MICROTHEORIES[knowledge] = cls(Context(knowledge.memory, embedder=run.context.embedder))
        return _MICROTHEORIES[knowledge]

    def require_predicate(self, name: str) -> None:
        if name not in _ANSWERED:
            answered = ", ".join(_ANSWERED)
            raise RequestError(f"{name} is about one game; {KNOWLEDGE_MT} answers relations, {answered}")

    def generalised(self, run: SymbolicMemory, bindings: Bindings) -> Bindings:
        """With each of the run's things in place of the one that stands for it here."""
        general: Bindings = {}
        for variable, term in bindings.items():
            if isinstance(term, Symbol) and (name := run.things.name_of(term)):
                general[variable] = self.things.symbols.get(general_name(name), term)
        return bindings | general

    def stated(self, run: SymbolicMemory, term: Term, *, in_full: bool) -> Triplet:
        """The fact that a caller tells or takes back, in the run's symbols or in these."""
        fact, as_in_run = self.fact(term, in_full=in_full), run.fact(term, in_full=True)
        # A symbol spells a name in ASCII, and only the run that gave it out may know the name itself.
        subject, object_ = (
            theirs if theirs in run.things.symbols and ours not in self.things.symbols else ours
            for ours, theirs in zip(fact[::2], as_in_run[::2], strict=True)
        )
        return Triplet(subject, fact.relation, object_)
