"""Which noun a qualifier belongs to, where it follows two."""

from __future__ import annotations

from pythonian_agents.english.everyday import is_of_kind, is_plural
from pythonian_agents.english.tasks.syntax import Noun, Part

_LID_STATES = "open", "closed", "locked", "unlocked", "empty"


def reattached(noun: Noun, phrase: Part) -> tuple[Noun, Part]:
    """In "everything in the fridge that is red" it isn't the fridge that is red."""
    place = phrase.noun
    stray = tuple(part for part in place.qualifiers if not _may_describe(part, place))
    if not (stray and (is_general(noun) or is_of_kind(str(place), "fixture"))):
        return noun, phrase
    own = tuple(part for part in place.qualifiers if part not in stray)
    return noun.qualified(*stray), phrase._replace(nouns=(place._replace(qualifiers=own),))


def _may_describe(qualifier: Part, place: Noun) -> bool:
    if qualifier.kind == "state":
        return qualifier.word in _LID_STATES and not is_of_kind(str(place), "room")
    return qualifier.kind not in ("can", "noun") and qualifier.word != "carried"


def is_general(noun: Noun) -> bool:
    return is_many(noun) or noun.determiner == "some" or noun.pronoun in ("anything", "something")


def is_many(noun: Noun) -> bool:
    return (
        any(map(is_plural, noun.words[-1:]))
        or noun.determiner in ("all", "both")
        or noun.pronoun in ("everything", "else")
    )
