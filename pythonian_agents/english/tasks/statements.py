"""What a statement says of which thing an order means."""

from __future__ import annotations

from pythonian_agents.english.everyday import is_of_kind
from pythonian_agents.english.kinds import LOCKS, is_key, is_text
from pythonian_agents.english.tasks.frames import with_noun_of
from pythonian_agents.english.tasks.steps import Step
from pythonian_agents.english.tasks.syntax import Clause, Noun


def subjects_of(statement: Clause) -> list[Noun]:
    """The first noun and those listed with it. "Is dull and useless" lists none."""
    nouns: list[Noun] = []
    for at, part in enumerate(statement.parts):
        before = [each.kind for each in statement.parts[:at]]
        if part.kind == "noun" and (
            not nouns or (before[-1] == "join" and (part.noun.determiner or "is" not in before))
        ):
            nouns.append(part.noun)
    return nouns


def may_be_any_of_several(noun: Noun) -> bool:
    """A house has one fridge, but may have many keys."""
    name = str(noun)
    is_common = is_key(name) or is_text(name) or is_of_kind(name, "food") or name in LOCKS - {"fridge"}
    return bool(is_common) and noun.determiner == "the" and len(noun.words) == 1 and not noun.qualifiers


def is_a_plain_placing(statement: Clause) -> bool:
    kinds = [part.kind for part in statement.parts if not part.negated]
    return (
        kinds[:3] == ["noun", "is", "phrase"]
        and {*kinds[2:]} == {"phrase"}
        and statement.parts[2].word in ("in", "on")
    )


def as_told_next(order: Clause, following: Step) -> Clause:
    """In "fetch the key, it is in the box" the remark says which key."""
    told, nouns = following.clause, [noun for part in order.parts for noun in part.nouns if noun.words]
    if not (
        following.is_a_remark
        and isinstance(told, Clause)
        and len(nouns) == 1
        and may_be_any_of_several(nouns[0])
    ):
        return order
    if not told.parts or str(told.parts[0]) not in ("it", "them") or following.subordinates:
        return order
    said = told.parts[2:]
    if is_a_plain_placing(told):
        meant = nouns[0].qualified(said[0]._replace(nouns=(said[0].noun.qualified(*said[1:]),)))
    elif (
        said and said[0].kind == "noun" and said[0].noun.words[-1:] == ("one",) and not told.parts[1].negated
    ):
        meant = with_noun_of(nouns[0], said[0].noun).qualified(
            *(part for part in said[1:] if part.kind == "phrase")
        )
    else:
        return order
    return order._replace(
        parts=tuple(
            part._replace(nouns=(meant,)) if part.nouns == (nouns[0],) else part for part in order.parts
        )
    )
