"""Reads the replies that a domain's operators describe with `says`."""

from __future__ import annotations

import re
from collections.abc import Iterator

from envs.interface import Observation
from memory.core import Memory
from memory.index import Triplet
from pythonian_agents.planning.domain import Domain
from pythonian_agents.planning.operators import Bindings, Operator, grounded, is_variable, satisfy
from pythonian_agents.world.attempts import spelling
from pythonian_agents.world.names import meant
from pythonian_agents.world.outcomes import Refusal


def bindings_in(memory: Memory, template: str, command: str) -> Bindings | None:
    """The things that a command names, if it has the form of "pull ?lever"."""
    terms = template.lower().split()
    pattern = " ".join(
        "(?:the )?(.+?)" if is_variable(term) else f"(?:the )?{re.escape(term)}" for term in terms
    )
    found = re.fullmatch(pattern, spelling(command))
    if found is None:
        return None
    names = (meant(memory, words, loose=True, rooms=False) for words in found.groups())
    return dict(zip(filter(is_variable, terms), names, strict=True))


class EffectReader:
    """The domain's reader, and then the effects of the operator that the reply shows to have worked."""

    def __init__(self, memory: Memory, domain: Domain) -> None:
        self._memory, self._domain, self.reader = memory, domain, domain.reader(memory)
        self._operators = [operator for operator in domain.operators if operator.says]

    def read(self, command: str, seen: Observation) -> Refusal | None:
        tried = list(self._instances(command))
        refusal = self.reader.read(command, seen)
        for operator, bound in tried:
            if re.search(operator.says, seen.text):
                self._believe(grounded(operator.ends, bound), grounded(operator.gives, bound))
                return None
        return refusal or ("impossible" if tried else None)

    def _instances(self, command: str) -> Iterator[tuple[Operator, Bindings]]:
        for operator in self._operators:
            template = self._domain.worded(self._memory, operator).command
            if (named := bindings_in(self._memory, template, command)) is not None:
                yield operator, next(satisfy(operator.given, named, self._memory.beliefs.match), named)

    def _believe(self, ended: tuple[Triplet, ...], given: tuple[Triplet, ...]) -> None:
        for fact in ended:
            self._memory.beliefs.retract(*fact)
        for fact in given:
            if not any(map(is_variable, fact)):
                self._memory.beliefs.add(*fact)
