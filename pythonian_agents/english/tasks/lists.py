"""Spells out the lists that say several things at once, so that each frame has its own words."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from pythonian_agents.english.everyday import is_of_kind, singular
from pythonian_agents.english.tasks.attachment import is_many
from pythonian_agents.english.tasks.form import UnreadableError
from pythonian_agents.english.tasks.noun_classes import is_in_a_room
from pythonian_agents.english.tasks.syntax import Noun, Part


def _with_one_route(parts: Iterable[Part]) -> list[Part]:
    """ "Via the hall and the study" is by way of both."""
    found: list[Part] = []
    for part in parts:
        if (
            part.kind == "noun"
            and found[1:]
            and found[-1].word in ("and", ",")
            and found[-2].word == "through"
        ):
            found[-1] = found[-2]._replace(nouns=part.nouns)
        else:
            found.append(part)
    return found


def _paired(parts: list[Part]) -> list[Part]:
    """Gives each thing its place, in "the cup and the key on the bed and the sofa respectively"."""
    if parts[-1:] != [Part("particle", "respectively")]:
        return parts
    named = [part for part in parts[:-1] if part.kind != "join"]
    if named[2:] and [part.kind for part in named] == ["noun", "phrase"] * (len(named) // 2):
        return parts[:-1]
    things, places = named[: len(named) // 2], named[len(named) // 2 :]
    if (
        len(things) != len(places)
        or {part.kind for part in things} != {"noun"}
        or places[0].kind != "phrase"
        or not all(part.nouns for part in places)
    ):
        raise UnreadableError('"respectively" has no place there')
    phrases = (part if part.kind == "phrase" else places[0]._replace(nouns=part.nouns) for part in places)
    return [part for pair in zip(things, phrases, strict=True) for part in (Part("join", "and"), *pair)][1:]


def _all_but_some(parts: Sequence[Part]) -> Sequence[Part]:
    """ "All but one of the keys on the hook" is "all the keys on the hook but one"."""
    if not (
        parts[1:] and str(parts[0]) == "everything" and parts[1].kind == "except" and parts[1].noun.number
    ):
        return parts
    some = parts[1].noun
    kept = parts[1]._replace(nouns=(Noun("some", ("one",), number=some.number),))
    return Part("noun", "", (some._replace(determiner="all", number=0),)), *parts[2:], kept


def _without_nothing_but(parts: Sequence[Part]) -> Iterator[Part]:
    """ "Nothing but the key" is "only the key"."""
    for before, part, after in zip([None, *parts], parts, [*parts[1:], None], strict=False):
        if part.kind == "except" and before and str(before) == "nothing":
            yield Part("particle", "only")
            for at, noun in enumerate(part.nouns):
                yield from (*[Part("join", "and")] * bool(at), Part("noun", "", (noun,)))
        elif not (str(part) == "nothing" and after and after.kind == "except"):
            yield part


def _with_one_place(parts: Iterable[Part]) -> list[Part]:
    """ "In the pantry, on the shelf" is on the shelf in the pantry."""
    found: list[Part] = []
    for part in parts:
        if found[2:] and found[-1] == Part("join", ",") and _narrows(found[-2], part):
            room = found[-2]._replace(word="in")
            word = f"{part.word}to" if found[-2].word in ("to", "into") else part.word
            found[-2:] = [Part("phrase", word, (part.noun.qualified(room),))]
        else:
            found.append(part)
    return found


def _narrows(room: Part, place: Part) -> bool:
    if not (room.kind == place.kind == "phrase" and room.word in ("in", "to", "into")):
        return False
    return (
        place.word in ("in", "on")
        and bool(is_of_kind(str(room.noun), "room"))
        and is_in_a_room(str(place.noun))
    )


def spelt_out(parts: Sequence[Part]) -> list[Part]:
    return _paired(_with_one_place(_with_one_route(_without_nothing_but(_all_but_some(parts)))))


def with_fronted(parts: tuple[Part, ...], fronted: tuple[Part, ...]) -> tuple[Part, ...]:
    """ "Of the two keys, take the red one" is "take the red key"."""
    at = next((at for at, part in enumerate(parts) if part.kind == "noun" and part.noun.words), None)
    if at is None or not fronted or fronted[0].word != "of" or not is_many(fronted[0].noun):
        return parts + fronted
    whole, chosen = fronted[0].noun, parts[at].noun
    if whole.words and chosen.words[-1] in ("one", "ones"):
        name = whole.words[-1] if chosen.words[-1] == "ones" else singular(whole.words[-1])
        chosen = chosen._replace(words=(*chosen.words[:-1], *whole.words[:-1], name))
    return (
        *parts[:at],
        Part("noun", "", (chosen.qualified(*whole.qualifiers, *fronted[1:]),)),
        *parts[at + 1 :],
    )
