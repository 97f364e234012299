"""What the game has shown and accepted, found with the queries that a caller could ask."""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

from memory.index import Triplet
from memory.relations import AT, CARRIES, IN, ON, PLAYER
from pythonian_agents.kqml.query import substitute
from pythonian_agents.kqml.terms import Symbol, Term, read
from pythonian_agents.service.evaluator import Query
from pythonian_agents.service.symbolic_memory import SymbolicMemory
from pythonian_agents.service.vocabulary import ACCEPTED
from pythonian_agents.world.outcomes import refusal_at

_SOURCES = read("(gameAsOf ?when (gameSource (gameTriplet ?subject ?relation ?object) ?step ?text))")
_MOVE = read("(and (gameEpisode ?when ?command ?reply) (gameOutcome ?when ?result ?reward))")
_ACTION = read("(gameAction ?when ?verb ?things)")
_CHANGES = read("(or (gameAdded ?when ?fact) (gameRetracted ?when ?fact))")
_UNTRIED_EXITS = read("(gameAsOf ?when (gameUnexploredExit ?room ?way))")
_STATE = read("(gameAsOf ?when (gameStatus ?step ?score ?maxScore ?state))")


class Move(NamedTuple):
    step: int
    command: str
    reply: str
    things: frozenset[str]
    """The things, or the way, that the command names."""


class Evidence:
    """Hold the run's lock while using it. It serves one look at the run."""

    def __init__(self, symbolic: SymbolicMemory) -> None:
        self._symbolic = symbolic
        self.facts, self._move = cache(self._facts), cache(self._accepted)

    def shows(self, step: int, subject: str, relation: str, object_: str) -> bool:
        return bool(self.facts(step, subject, relation, object_))

    def holder(self, step: int, thing: str) -> str | None:
        """The room, container or supporter that directly holds a thing, or the player."""
        if self.shows(step, PLAYER, CARRIES, thing):
            return PLAYER
        return next((fact.object for way in (AT, IN, ON) for fact in self.facts(step, thing, way)), None)

    def holders(self, step: int, thing: str) -> list[str]:
        """From the nearest out to the room."""
        found: list[str] = []
        while (outer := self.holder(step, found[-1] if found else thing)) and outer not in found:
            found.append(outer)
        return found

    def moves(self, after: int, until: int) -> list[Move]:
        """Those that the game accepted."""
        return list(filter(None, map(self._move, range(after + 1, until + 1))))

    def changed(self, step: int) -> set[str]:
        """The names in the beliefs that a move added or retracted."""
        facts = (answer["?fact"] for answer in self._ask(_CHANGES, when=step))
        return {self._name(part) for fact in facts if isinstance(fact, tuple) for part in fact[1:]}

    def unexplored_exits(self, step: int) -> list[tuple[str, str]]:
        answers = self._ask(_UNTRIED_EXITS, when=step)
        return [(self._name(answer["?room"]), self._name(answer["?way"])) for answer in answers]

    def is_won(self, step: int) -> bool:
        return bool(self._ask(_STATE, when=step, state=Symbol("Game-Won")))

    def _facts(
        self, step: int, subject: str | None, relation: str, object_: str | None = None
    ) -> list[Triplet]:
        """Those that fit a pattern and rest on more than a caller's word."""
        things, given = self._symbolic.things.symbols, {"subject": subject, "object": object_}
        known = {part: things.get(name) if isinstance(name, str) else name for part, name in given.items()}
        known = {part: term for part, term in known.items() if given[part] is not None}
        known["relation"] = self._symbolic.relations.symbols.get(relation)
        if None in known.values():
            return []
        answers = self._ask(_SOURCES, when=step, **known)
        found = (
            Triplet(subject or self._name(each["?subject"]), relation, object_ or self._name(each["?object"]))
            for each in answers
            if not str(each["?text"]).startswith("told by ")
        )
        return list(dict.fromkeys(found))

    def _accepted(self, step: int) -> Move | None:
        (move,) = self._ask(_MOVE, when=step)
        # "It is open already" shows as much as opening it would.
        if move["?result"] != Symbol(ACCEPTED) and refusal_at(self._symbolic.memory, step) != "already so":
            return None
        lists = (answer["?things"] for answer in self._ask(_ACTION, when=step))
        things = frozenset(self._name(each) for some in lists if isinstance(some, tuple) for each in some[1:])
        return Move(step, str(move["?command"]).lower(), str(move["?reply"]), things)

    def _ask(self, query: Term, **given: Term | None) -> list[dict[str, Term]]:
        bindings = {Symbol(f"?{name}"): value for name, value in given.items() if value is not None}
        answers = Query(self._symbolic, substitute(query, bindings)).answers()
        return [{str(variable): value for variable, value in answer.items()} for answer in answers]

    def _name(self, term: Term) -> str:
        things = self._symbolic.things
        return (things.name_of(term) or things.spelt_out(term)) if isinstance(term, Symbol) else str(term)
