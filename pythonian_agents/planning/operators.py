"""Operators, and the actions that they give once their variables are bound."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from memory.index import Triplet
from memory.relations import PLAYER
from pythonian_agents.planning.relations import is_negated, negated

Pattern = tuple[str, str, str]
"""A fact whose subject or object may be a variable, such as "?thing"."""

Bindings = dict[str, str]
Lookup = Callable[[str | None, str, str | None], Sequence[Triplet]]


class Action(NamedTuple):
    command: str
    what: str
    at: str | None
    gives: tuple[Triplet, ...] = ()
    needs: tuple[Triplet, ...] = ()
    ends: tuple[Triplet, ...] = ()
    given: tuple[Triplet, ...] = ()


@dataclass(frozen=True, slots=True)
class Operator:
    command: str
    """What to type, with variables: "ring ?bell"."""
    gives: tuple[Pattern, ...]
    needs: tuple[Pattern, ...] = ()
    """Preconditions, which the planner brings about."""
    ends: tuple[Pattern, ...] = ()
    """Facts that stop holding. Steps that need one are put first, and a goal may ask for its end."""
    given: tuple[Pattern, ...] = ()
    """Conditions that are only looked up. They bind the variables that `gives` leaves open."""
    unless: tuple[Pattern, ...] = ()
    """Facts that rule the action out. This is the guard on what can't be undone."""
    at: str | None = None
    """The thing or room where it is done. None: anywhere."""
    what: str = ""
    """How a plan words it, if not as the command."""
    says: str = ""
    """A regular expression that the game's reply has when it works. Then its effects are believed too."""

    def bindings(self, fact: Triplet, lookup: Lookup) -> Iterator[Bindings]:
        """Each way in which this operator gives the fact, or ends it if the fact is negated."""
        effects, fact = (self.ends, negated(fact)) if is_negated(fact) else (self.gives, fact)
        for effect in effects:
            if (bound := unify(effect, fact, {})) is not None:
                yield from satisfy(self.given, bound, lookup)

    def is_bound_by(self, bound: Bindings) -> bool:
        """Whether the command and its place can be told."""
        return _variables_of(self.command, self.at) <= bound.keys()

    def ruled_out(self, bound: Bindings, lookup: Lookup) -> bool:
        return any(True for pattern in self.unless for _ in satisfy((pattern,), bound, lookup))

    def action(self, bound: Bindings, words: Callable[[str], str]) -> Action:
        command = spoken(self.command, bound, words)
        return Action(
            command,
            spoken(self.what, bound, words) if self.what else command,
            self.at and bound.get(self.at, self.at),
            *(
                grounded(patterns, bound) if patterns else ()
                for patterns in (self.gives, self.needs, self.ends, self.given)
            ),
        )


def is_variable(term: object) -> bool:
    return isinstance(term, str) and term.startswith("?")


def variables_in(patterns: Iterable[Pattern]) -> list[str]:
    return list(dict.fromkeys(term for pattern in patterns for term in pattern[::2] if is_variable(term)))


@lru_cache(maxsize=1024)
def _variables_of(command: str, at: str | None) -> frozenset[str]:
    return frozenset(term for term in (*command.split(), at or "") if is_variable(term))


def spoken(template: str, bound: Bindings, words: Callable[[str], str]) -> str:
    return " ".join([str(words(bound[term])) if term in bound else term for term in template.split()])


def grounded(patterns: Iterable[Pattern], bound: Bindings) -> tuple[Triplet, ...]:
    return tuple([Triplet(bound.get(s, s), r, bound.get(o, o)) for s, r, o in patterns])


def unify(pattern: Pattern, fact: Triplet, bound: Bindings) -> Bindings | None:
    if pattern[1] != fact[1]:
        return None
    bound = dict(bound)
    for term, name in (pattern[0], fact[0]), (pattern[2], fact[2]):
        # A variable stands for a thing or a room, so "drop ?thing" is no way to move the player.
        if (bound.setdefault(term, name) if is_variable(term) and name != PLAYER else term) != name:
            return None
    return bound


def satisfy(patterns: tuple[Pattern, ...], bound: Bindings, lookup: Lookup) -> Iterator[Bindings]:
    if not patterns:
        yield bound
        return
    subject, relation, object_ = patterns[0]
    known = [bound.get(term) if is_variable(term) else term for term in (subject, object_)]
    for fact in lookup(known[0], relation, known[1]):
        if (more := unify(patterns[0], fact, bound)) is not None:
            yield from satisfy(patterns[1:], more, lookup)
