"""Puts goals and steps in words, each with the reason that memory gives for it."""

from __future__ import annotations

from collections.abc import Iterator

from memory import atlas
from memory.index import Triplet
from memory.plan import Subgoal
from memory.relations import AT, CARRIES, IN, IS, ON, PLAYER
from pythonian_agents.planning.capacity import takes
from pythonian_agents.planning.goals import Task
from pythonian_agents.planning.model import WorldModel
from pythonian_agents.planning.operators import is_variable
from pythonian_agents.planning.relations import ACCEPTED_AFTER, LEFT_BY, NEAR, is_negated, negated
from pythonian_agents.planning.situation import Situation
from pythonian_agents.planning.solver import Solution, Step

UNREAD = "leave out a part of the task"
NOWHERE_LEFT = ", and there is nowhere left to look"
_MOST_NAMED = 5


def in_words(model: WorldModel, fact: Triplet) -> str:
    """A goal as an order: "put apple in fridge"."""
    subject, object_ = ("something" if is_variable(name) else model.memory.words(name) for name in fact[::2])
    relation = fact.relation
    if is_negated(fact):
        relation = negated(fact).relation
        phrase = {IS: "is not", CARRIES: "doesn't carry"}.get(relation, f"is not {relation}")
        return f"make sure that {subject} {phrase} {object_}"
    if relation == ACCEPTED_AFTER:
        return subject
    if relation == LEFT_BY:
        return f"go {object_}"
    if fact.subject == PLAYER and relation in (AT, NEAR, CARRIES):
        return f"{'get' if relation == CARRIES else 'go to'} {object_}"
    if relation in (AT, IN, ON):
        return f"put {subject} {ON if relation == ON else IN} {object_}"
    verb = _verb_for(model, fact)
    return f"{verb} {subject}" if verb else f"make sure that {subject} {relation} {object_}"


def _verb_for(model: WorldModel, fact: Triplet) -> str | None:
    """The verb of an operator whose main effect is to leave its object in this state."""
    for operator in model.operators_for(fact) if fact.relation == IS else ():
        verb, *rest = (operator.what or operator.command or "do").split()
        if operator.gives[:1] == ((*rest[:1], IS, fact.object),):
            return verb
    return None


def subgoals(
    model: WorldModel, task: Task, first: Step, others: list[Step], lead: Step | None
) -> tuple[Subgoal, ...]:
    """A plan's steps. Trying an exit is shown as the search that it serves, so that the plan holds still."""
    exploring = lead.chain() if lead and lead.fact.relation == LEFT_BY else []
    found = _of_steps(model, [step for step in (first, *others) if step not in exploring])
    if first in exploring:
        found.sort(key=lambda subgoal: not subgoal.what.startswith("find "))
    if task.explore == "last" or (exploring and task.explore == "first"):
        found.insert(
            0 if first in exploring else len(found), Subgoal("explore", "not every room has been seen")
        )
    later = (Subgoal(in_words(model, fact), why) for fact, why in task.later)
    return (*found, *later, *(Subgoal(UNREAD, why) for why in task.unread))


def what_is_missing(situation: Situation, solution: Solution) -> str:
    """Why a solution gives no move. Empty if none is needed."""
    if sought := list(dict.fromkeys(situation.memory.words(step.sought or "") for step in solution.sought)):
        more = f" or {len(sought) - _MOST_NAMED} more" if len(sought) > _MOST_NAMED else ""
        are_seen = all(_has_been_seen(situation.model, step.sought or "") for step in solution.sought)
        what = "a way to " * are_seen + ", ".join(sought[:_MOST_NAMED])
        return f"can't find {what}{more}{NOWHERE_LEFT}"
    if solution.hopeless:
        return why_not(situation, solution.hopeless[0])
    if solution.steps:
        cause = "the player can carry no more" if takes(solution.steps[0]) else "trying has had no effect"
        return f"can't {solution.steps[0].action.what}: {cause}"
    return ""


def why_not(situation: Situation, fact: Triplet) -> str:
    """Why no action gives a fact."""
    model = situation.model
    wanted, actions = f"can't {in_words(model, fact)}", list(model.actions(fact))
    if fact in situation.forbidden:
        return f"{wanted}: the task needs it, but forbids it"
    wordings = (*actions, *(() if model.domain.lists_everything else model.actions(fact, model.shortened)))
    if any(model.attempts.refusals(action.command) for action in wordings):
        replies = model.attempts.refusals if model.domain.lists_everything else model.attempts.this_life
        lasts = [last for action in wordings for last in replies(action.command)[-1:]]
        # That the parser didn't follow one wording says nothing of why the thing can't be done.
        telling = min(lasts, key=lambda attempt: attempt.refusal in ("not understood", "not here"))
        return f'{wanted}: the game said "{" ".join(telling.episode.text.split())[:200]}"'
    if actions:
        return f"{wanted}: trying has had no lasting effect"
    obstacle = model.obstacle(fact.object if fact.subject == PLAYER else fact.subject, fact)
    return f"{wanted}: {obstacle or 'no known action brings that about'}"


def _of_steps(model: WorldModel, steps: list[Step]) -> list[Subgoal]:
    found: dict[str, Subgoal] = {}
    for step in steps:
        if step.sought:
            search = _search(model, step.sought, step)
            found.setdefault(search.what, search)
        found.setdefault(step.action.what, Subgoal(step.action.what, "; ".join(_reasons(model, step))))
    return list(found.values())


def _has_been_seen(model: WorldModel, thing: str) -> bool:
    return model.is_placed(thing) or model.memory.kind(thing) == "room"


def _search(model: WorldModel, thing: str, step: Step) -> Subgoal:
    words = model.memory.words
    why = f"it hasn't been seen, and is needed to {step.action.what}"
    if step.fact in ((PLAYER, CARRIES, thing), (PLAYER, AT, thing), (PLAYER, NEAR, thing)):
        why = "it hasn't been seen"
    if _has_been_seen(model, thing):
        why = "no way to it is known"
    if expected := model.expected_place(thing):
        why += f"; {expected[1]} puts it in the {words(expected[0])}"
    return Subgoal(f"find {words(thing)}", why)


def _reasons(model: WorldModel, step: Step) -> Iterator[str]:
    if purpose := step.why or model.purpose(step):
        yield purpose
    yield from model.grounds(step)
    if step.fact.relation == CARRIES:
        yield from _whereabouts(model, step.fact.object)


def _whereabouts(model: WorldModel, thing: str) -> Iterator[str]:
    place = atlas.holder(model.beliefs, thing) or (model.expected_place(thing) or ("",))[0]
    for relation in (IN, ON, AT) if place else ():
        if source := model.source_of(Triplet(thing, relation, place)):
            yield f"{source} that it is {ON if relation == ON else IN} the {model.memory.words(place)}"
            return
