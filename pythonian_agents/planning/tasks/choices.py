"""Settles a task's conditions, alternatives and double meanings by what is in the world."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from itertools import chain

from memory.index import Triplet
from memory.relations import AT, CARRIES, PLAYER
from pythonian_agents.english.tasks import form
from pythonian_agents.english.tasks.form import (
    AllOf,
    AnyOf,
    Fact,
    Form,
    If,
    InOrder,
    Readings,
    Test,
    Things,
    Win,
)
from pythonian_agents.planning.goals import Goal
from pythonian_agents.planning.model import WorldModel
from pythonian_agents.planning.reasons import in_words
from pythonian_agents.planning.relations import INVENTORY, NEAR
from pythonian_agents.planning.tasks.descriptions import Referents
from pythonian_agents.planning.tasks.needs import Need, Needs

_WHY = "the task depends on it"


def decide(stage: If, referents: Referents, needs: Needs) -> tuple[Need, Form | None]:
    """The branch to take, or else what must be seen first."""
    subject, relation, need = stage.condition.subject, stage.condition.relation, Need()
    if subject != PLAYER and relation != form.EXISTS:
        need = needs.of([Fact(PLAYER, AT, subject)])
        if need.is_guessed or not need.is_settled or _is_only_heard_of(need, referents):
            need.looks += [Goal(Triplet(PLAYER, NEAR, fact.object), _WHY) for fact in need.facts]
            return need, None
        facts = (
            Triplet(name, relation, str(stage.condition.object))
            for names in need.chosen.values()
            for name in names
        )
        trials = [
            trial
            for trial in map(referents.model.trial_of, facts)
            if trial and not referents.model.holds(trial)
        ]
        if trials:
            return Need(looks=[Goal(trial, _WHY) for trial in trials]), None
    holds = is_true(stage.condition, referents, need.chosen)
    if holds == stage.condition.negated:  # Nothing of the kind has been seen, so far.
        if relation == form.EXISTS and isinstance(subject, Things):
            needs.add_search(subject, need, is_portable=True)
        elif relation == CARRIES and not referents.model.holds(INVENTORY):
            need.looks.append(Goal(INVENTORY, _WHY))
    return need, None if not need.is_settled else stage.then if holds else stage.otherwise


def _is_only_heard_of(need: Need, referents: Referents) -> bool:
    return not all(referents.model.was_seen(name) for names in need.chosen.values() for name in names)


def is_true(condition: Fact, referents: Referents, chosen: Mapping[Things, list[str]]) -> bool:
    subject, relation, object_ = condition.subject, condition.relation, condition.object
    if relation == form.EXISTS and isinstance(subject, Things):
        holds = len(referents.fitting(subject)) >= max(subject.count, 1)
    elif subject == PLAYER and relation == CARRIES:
        holds = any(referents.passes(name, Test(form.CARRIED)) for name in referents.fitting(object_))
    elif subject == PLAYER:
        holds = bool({*referents.fitting(form.Room("now"))} & {*referents.fitting(object_)})
    else:
        # "If no door is open" is denied of each door.
        of_them = any if condition.negated else all
        names = (name for some in chosen.values() for name in some)
        holds = of_them(referents.passes(name, Test(relation, object_)) for name in names)
    return holds != condition.negated


def choose(
    stage: AnyOf | Readings, need_of: Callable[[Form], Need], needs: Needs, model: WorldModel, is_strict: bool
) -> tuple[Need, Form | None]:
    """The option whose first part is met, or else what the most promising one needs."""
    options = [(need_of(_first_part(option)), option) for option in stage.parts]
    standing = [(need, option) for need, option in options if not need.obstacle]
    seen = [(need, option) for need, option in standing if need.is_settled and not need.is_guessed]
    if isinstance(stage, Readings):
        return _reading([pair for pair in seen if pair[0].facts], model, is_strict) or (
            (standing or options[::-1])[0][0],
            None,
        )
    if met := next((option for need, option in standing if needs.is_met(need)), None):
        return Need(), met
    return _most_promising([*seen, *standing], options, needs), None


def _reading(
    borne_out: list[tuple[Need, Form]], model: WorldModel, is_strict: bool
) -> tuple[Need, Form | None] | None:
    meanings = {" and ".join(in_words(model, fact) for fact in need.facts): None for need, _ in borne_out}
    if len(meanings) > 1 and is_strict:
        return Need(obstacle=f"it could mean to {', or to '.join(meanings)}; say which"), None
    return borne_out[0] if borne_out else None


def _most_promising(
    standing: list[tuple[Need, Form]], options: list[tuple[Need, Form]], needs: Needs
) -> Need:
    possible = (need for need, _ in standing if not needs.is_hopeless(need.facts, need.operators))
    return next(
        chain(possible, (need for need, option in options if not isinstance(option, Win))), options[0][0]
    )


def _first_part(option: Form) -> Form:
    while isinstance(option, InOrder | AllOf) and option.parts:
        if isinstance(option, AllOf) and all(isinstance(part, Fact | form.Act) for part in option.parts):
            break
        option = option.parts[0]
    return option
