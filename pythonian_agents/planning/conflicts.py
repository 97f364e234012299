"""Goals that can't hold together."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations

from memory import atlas
from memory.index import Triplet
from memory.relations import AT, CARRIES, IN, IS, ON, PLAYER
from pythonian_agents.english.everyday import is_of_kind
from pythonian_agents.english.states import rivals
from pythonian_agents.english.tasks.form import Fact, Form, Things, leaves
from pythonian_agents.english.tasks.words import Lexicon
from pythonian_agents.planning.goals import TaskError
from pythonian_agents.planning.model import WorldModel
from pythonian_agents.planning.reasons import in_words
from pythonian_agents.planning.relations import ACCEPTED_AFTER, LEFT_BY, is_negated, negated
from pythonian_agents.world.marks import GONE

_NO_FOOD = "text", "book", "key", "tool", "fixture", "clothing"


def require_compatible(model: WorldModel, facts: Sequence[Triplet]) -> None:
    """Raises TaskError."""
    for one, other in combinations(dict.fromkeys(facts), 2):
        if _conflict(one, other):
            raise TaskError(_cant_both(model, one, other))


def two_places(model: WorldModel, facts: Sequence[Triplet]) -> str:
    """Why not, if one thing is to be in two places at once."""
    first: dict[str, Triplet] = {}
    for fact in facts:
        if fact.relation in (IN, ON, AT) and first.setdefault(fact.subject, fact) != fact:
            return _cant_both(model, first[fact.subject], fact)
    return ""


def _cant_both(model: WorldModel, one: Triplet, other: Triplet) -> str:
    return f"can't both {in_words(model, one)} and {in_words(model, other)}"


def _conflict(one: Triplet, other: Triplet) -> bool:
    if one[:2] == other[:2] and one.relation == IS:
        return other.object in rivals(one.object)
    return one == negated(other) or atlas.placed(one) == (atlas.placed(other) or "")


def require_possible(goal: Form, lexicon: Lexicon) -> None:
    """Raises TaskError if a task asks for something that an earlier part of it rules out for good."""
    facts = [leaf for leaf in leaves(goal, certain=True) if isinstance(leaf, Fact) and not leaf.negated]
    for fact in facts:
        noun = fact.subject.noun if isinstance(fact.subject, Things) else ""
        if (
            noun
            and fact.object in (*lexicon.instruments, *lexicon.consuming)
            and any(is_of_kind(noun, kind) for kind in _NO_FOOD)
            and not is_of_kind(noun, "food")
        ):
            raise TaskError(f"the {noun} can't get {fact.object}: it is no food")
    for first, later in combinations(facts, 2):
        if first.relation != IS or first.subject not in (later.subject, later.object):
            continue
        is_final = first.object in lexicon.broader and later.object in rivals(str(first.object))
        if is_final or (first.object in lexicon.consuming and later != first):
            name = first.subject.noun if isinstance(first.subject, Things) else first.subject
            then = f"get {later.object}" if later.relation == IS else "be moved"
            raise TaskError(f"the {name or 'thing'} can't {then} once it is {first.object}")


def still_wanted(model: WorldModel, stages: Sequence[Sequence[Triplet]]) -> list[Triplet]:
    """The facts of a task's finished stages that no later stage has asked to change."""
    wanted: list[Triplet] = []
    for facts in filter(None, stages):
        is_an_act = any(fact.relation == ACCEPTED_AFTER for fact in facts)
        wanted = [] if is_an_act else [old for old in wanted if not any(_replaces(new, old) for new in facts)]
        wanted += [fact for fact in facts if fact.relation not in (ACCEPTED_AFTER, LEFT_BY)]
    return [fact for fact in wanted if not model.marked(atlas.placed(fact) or "", GONE)]


def _replaces(new: Triplet, old: Triplet) -> bool:
    is_where_the_player_is = old.subject == PLAYER and old.relation.removeprefix("not ") != CARRIES
    is_negation_undone = is_negated(old) and old.subject == new.subject
    return is_where_the_player_is or is_negation_undone or _conflict(new, old) or negated(new)[:2] == old[:2]
