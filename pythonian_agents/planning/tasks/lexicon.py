"""A domain's words for tasks: its own lexicon, and what its operators add."""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING

from memory.relations import AT, CARRIES, IN, IS, ON, PLAYER
from pythonian_agents.english.states import rivals
from pythonian_agents.english.tasks.words import Lexicon, general_sense, verb_of
from pythonian_agents.planning.operators import Operator, is_variable
from pythonian_agents.planning.relations import DROPPED

if TYPE_CHECKING:
    from pythonian_agents.planning.domain import Domain


@lru_cache(maxsize=64)
def lexicon_of(domain: Domain) -> Lexicon:
    own = domain.lexicon
    operators = [
        each for each in (*domain.operators, *domain.task_operators) if each.command and not _only_moves(each)
    ]
    effects = [fact for each in operators for fact in (*each.gives, *each.ends)]
    states = {state for _, relation, state in effects if relation == IS and not is_variable(state)}
    products = {label(each): thing for each in operators if (thing := _product(each))}
    return replace(
        own,
        commands=tuple(dict.fromkeys((*own.commands, *map(label, operators)))),
        states=own.states | states | {rival for state in states for rival in rivals(state)} - {"on", "off"},
        products={**own.products, **products},
    )


def label(operator: Operator) -> str:
    """How a task's words and its logical form name an operator."""
    return (operator.what or operator.command).lower()


def _product(operator: Operator) -> str | None:
    """The meal, for "prepare meal"."""
    carried = (thing for *holding, thing in operator.gives[:1] if holding == [PLAYER, CARRIES])
    return next((it for it in carried if not is_variable(it) and label(operator).endswith(f" {it}")), None)


def _only_moves(operator: Operator) -> bool:
    """Whether it is one of the ways to take or put, which tasks ask for by their result."""
    sense = general_sense(verb_of(label(operator)))
    moves = any(
        relation in (AT, IN, ON, CARRIES) or state == DROPPED for _, relation, state in operator.gives[:1]
    )
    return (moves and sense in ("take", "get", "put", "drop", "go", "move")) or (
        sense == "put" and label(operator).count("?") > 1
    )
