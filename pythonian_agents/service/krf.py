"""Knowledge for Companions: the vocabulary's declarations, and the beliefs as a case."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from memory.core import Memory
from memory.relations import AT, IN, ON
from memory.text import escaped
from pythonian_agents.kqml.terms import Symbol, Term, write
from pythonian_agents.planning.domain import Domain
from pythonian_agents.policies.policy import Context
from pythonian_agents.service.evaluator import Query
from pythonian_agents.service.knowledge import KNOWLEDGE_MT
from pythonian_agents.service.symbolic_memory import Moment, SymbolicMemory
from pythonian_agents.service.vocabulary import (
    ACTIONS,
    CATEGORIES,
    ENTRIES,
    INDIVIDUALS,
    KINDS,
    QUANTITIES,
    QUERIES,
    RELATIONS,
    Entry,
)
from pythonian_agents.world.max_score import max_score_in

VOCABULARY_MT = Symbol("GameVocabularyMt")
CASE_MT = Symbol("GameCaseMt")

# Lisp has no escape for these, a terminal would obey the controls, and UTF-8 can't carry the surrogates.
_UNWRITABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_ARGUMENT_COLLECTIONS = {"text": "CharacterString", "integer": "Integer", "number": "RealNumber"}
_BROADER_PREDICATES = {
    AT: "objectFoundInLocation",
    IN: "in-ContGeneric",
    ON: "on-Physical",
    "north of": "northOf",
}
_BROADER_COLLECTIONS = {"room": "RoomInAConstruction"}
_IN_A_CASE = "isa", "gameObjective", "gameGoal", "gameStatus", "gameAction", "gameOutcome"


def case_facts(moment: Moment) -> list[Term]:
    """What analogy matches on."""
    beliefs: list[Term] = [moment.symbolic.term(fact) for fact in moment.beliefs.match()]
    return beliefs + [fact for predicate in _IN_A_CASE for fact in _instances(moment, predicate)]


def case_file(memory: Memory, goal: str | None = None, domain: Domain | None = None) -> str:
    """A run as a microtheory, with the game's own words and any relation that is not in the core."""
    symbolic = SymbolicMemory(Context(memory, goal=goal, given_domain=domain), max_score_in(memory.notes))
    with memory.lock:
        moment = Moment(symbolic)
        facts = case_facts(moment) + _instances(moment, "nameString")
    relations = dict.fromkeys(fact.relation for fact in memory.beliefs.match())
    declarations = [
        declaration
        for relation in relations
        if relation not in RELATIONS
        for declaration in _predicate(symbolic.relations.symbols[relation], ["Thing"] * 2, relation)
    ]
    link = _fact("genlMt", CASE_MT, VOCABULARY_MT)
    return _file([_fact("in-microtheory", VOCABULARY_MT), link, *declarations]) + _file(
        [_fact("in-microtheory", CASE_MT), *facts]
    )


def vocabulary_file(agent: str = "GameAgent") -> str:
    """Declares the predicates, links them to NextKB, and gives the plans that call the agent's actions."""
    head = [
        _fact("in-microtheory", VOCABULARY_MT),
        _fact("isa", VOCABULARY_MT, Symbol("Microtheory")),
        _fact("genlMt", VOCABULARY_MT, Symbol("CompanionsMt")),
        _fact("isa", KNOWLEDGE_MT, Symbol("Microtheory")),
        _fact("genlMt", KNOWLEDGE_MT, VOCABULARY_MT),
    ]
    relations = SymbolicMemory(Memory()).relations.symbols
    groups = [head, list(_collections())]
    groups += [list(_relation(relations[name], name)) for name in RELATIONS]
    groups += [list(_query(entry)) for entry in QUERIES if entry.name.startswith("game")]
    groups += [list(_action(entry, Symbol(agent))) for entry in ACTIONS]
    return "\n".join(map(_file, groups))


def _instances(moment: Moment, predicate: str) -> list[Term]:
    query = Query(moment.symbolic, ENTRIES[predicate.lower()].pattern)
    return [_fact(predicate, *map(answer.__getitem__, query.variables)) for answer in query.solve(moment, {})]


def _collections() -> Iterator[Term]:
    for kind, name in (KINDS | CATEGORIES).items():
        yield _fact("isa", Symbol(name), Symbol("Collection"))
        yield _fact("genls", Symbol(name), Symbol(_BROADER_COLLECTIONS.get(kind, "PartiallyTangible")))
        yield _fact("comment", Symbol(name), f"Each {kind} of a text game.")
    for constant in INDIVIDUALS:
        yield _fact("isa", Symbol(constant), Symbol("Individual"))
    function = Symbol("GameSubgoalFn")
    yield _fact("isa", function, Symbol("Function-Denotational"))
    yield from _signature(function, ["CharacterString"] * 2, "A step of the plan, and the reason for it.")


def _relation(symbol: Symbol, name: str) -> Iterator[Term]:
    yield from _predicate(symbol, ["Thing", "RealNumber" if name in QUANTITIES else "Thing"], RELATIONS[name])
    if name in _BROADER_PREDICATES:
        yield _fact("genlPreds", symbol, Symbol(_BROADER_PREDICATES[name]))


def _query(entry: Entry) -> Iterator[Term]:
    return _predicate(Symbol(entry.name), _argument_collections(entry), f"{entry.usage} {entry.comment}")


def _action(entry: Entry, agent: Symbol) -> Iterator[Term]:
    name = Symbol(entry.name)
    yield _fact("isa", name, Symbol("ComplexActionPredicate"))
    if len(entry.arities) == 1:
        yield from _signature(name, _argument_collections(entry), f"{entry.usage} {entry.comment}")
    else:
        yield _fact("isa", name, Symbol("VariableArityRelation"))
        yield _fact("comment", name, f"{entry.usage} {entry.comment}")
    for arity in entry.arities:
        task = (name, *entry.variables[:arity])
        steps = _fact("actionSequence", _fact("TheList", _fact("doSynchronousRemotePlan", agent, task)))
        yield _fact("preconditionForMethod", _fact("and"), _fact("methodForAction", task, steps))


def _argument_collections(entry: Entry) -> list[str]:
    return [_ARGUMENT_COLLECTIONS.get(argument.type, "Thing") for argument in entry.arguments]


def _predicate(name: Symbol, collections: list[str], comment: str) -> Iterator[Term]:
    yield _fact("isa", name, Symbol("Predicate"))
    yield _fact("isa", name, Symbol("DynamicUpdatePredicate"))
    yield from _signature(name, collections, comment)


def _signature(name: Symbol, collections: list[str], comment: str) -> Iterator[Term]:
    yield _fact("arity", name, len(collections))
    for number, collection in enumerate(collections, 1):
        yield _fact(f"arg{number}Isa", name, Symbol(collection))
    yield _fact("comment", name, comment)


def _fact(predicate: str, *arguments: Term) -> Term:
    return Symbol(predicate), *(
        escaped(each, _UNWRITABLE) if type(each) is str else each for each in arguments
    )


def _file(facts: Iterable[Term]) -> str:
    return "".join(f"{write(fact)}\n" for fact in facts)
