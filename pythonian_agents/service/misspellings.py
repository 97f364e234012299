"""For a person who types a query: which name in it is unknown, and what they may have meant."""

from __future__ import annotations

from collections.abc import Iterable
from difflib import get_close_matches
from typing import NamedTuple

from pythonian_agents.kqml.terms import Term, brief
from pythonian_agents.service.query_parser import QueryParser, UnknownPredicate
from pythonian_agents.service.symbolic_memory import SymbolicMemory
from pythonian_agents.service.vocabulary import CONNECTIVES, CONSTANTS, ENTRIES


class Misspelling(NamedTuple):
    term: Term
    fault: str
    known: Iterable[str]

    def message(self) -> str:
        """Slow among many names, so call it with no lock held."""
        by_letters = {_letters(name): name for name in self.known}
        nearest = get_close_matches(_letters(str.__str__(self.term)), by_letters, n=1)
        hint = f"; the nearest is {by_letters[nearest[0]]}" if nearest else ""
        return f"{brief(self.term)} {self.fault}{hint}"


def first_misspelling(symbolic: SymbolicMemory, query: Term) -> Misspelling | None:
    """Hold the run's lock. Any other fault in the query is raised."""
    parser = QueryParser(symbolic)
    try:
        parser.parse(query)
    except UnknownPredicate as error:
        return _predicate(symbolic, error.predicate)
    for argument, term in (unknown for atom in parser.atoms for unknown in atom.unknown_names()):
        if argument.type == "relation":
            return _predicate(symbolic, term)
        if argument.type == "constant":
            return Misspelling(term, "is not in the vocabulary", CONSTANTS)
        return Misspelling(term, "is no name that the agent knows", list(symbolic.things.symbols.values()))
    return None


def _predicate(symbolic: SymbolicMemory, term: Term) -> Misspelling:
    listed = [entry.name for entry in ENTRIES.values()] + [
        usage[1:].split()[0] for usage in CONNECTIVES.values()
    ]
    return Misspelling(term, "is not in the vocabulary", [*listed, *symbolic.relations.symbols.values()])


def _letters(name: str) -> str:
    """Without the prefix, which would make every name look like every other."""
    return "".join(filter(str.isalnum, name.lower())).removeprefix("game")
