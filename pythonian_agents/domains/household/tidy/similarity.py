"""How well things suit places, and how alike things are, from their names alone."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from memory.corpus import keywords_of
from memory.embedder import Embedder, Vectors

# A model that was trained on questions and answers relates these better than it does bare names.
_ABOUT_A_THING = ("the {} is on the", "Where is the {} kept?")
_ABOUT_A_PLACE = ("It is kept in the {place} in the {room}.", "things kept in the {place}")
_ABOUT_A_ROOM = "items found in a {room}"

# Log-odds for each standard deviation, or for each shared word.
_PLACE, _ROOM, _KIN = 2.25, 0.7, 1.0
_WORD_OF_PLACE, _WORD_OF_ROOM, _WORD_OF_KIN = 4.0, 2.0, 2.0


class Likeness(NamedTuple):
    """In log-odds."""

    suits: Vectors
    """Things by places."""
    kin: Vectors
    """Things by things."""


def likeness(
    things: Sequence[str],
    places: Sequence[tuple[str, str]],
    embedder: Embedder | None,
    *,
    rough: bool = False,
) -> Likeness:
    """Each place comes with its room. `rough` halves the time, by wording each thing and place only once."""
    wordings = slice(-1 if rough else 0, None)
    return (embedder and _by_meaning(things, places, embedder, wordings)) or _by_words(things, places)


def _by_meaning(
    things: Sequence[str], places: Sequence[tuple[str, str]], embedder: Embedder, wordings: slice
) -> Likeness | None:
    asked = [embedder.embed([form.format(thing) for thing in things]) for form in _ABOUT_A_THING[wordings]]
    if not asked[0].size:
        return None
    *answers, rooms = (
        embedder.embed([form.format(place=place, room=room) for place, room in places])
        for form in (*_ABOUT_A_PLACE[wordings], _ABOUT_A_ROOM)
    )
    questions = np.hstack(asked)
    suits = _PLACE * _standard(questions @ np.hstack(answers).T) + _ROOM * _standard(sum(asked) @ rooms.T)
    # Some names are near all others, which says nothing of what goes with what.
    others = 1 - np.eye(len(things), dtype=np.float32)
    alike = questions @ questions.T * others
    usual = alike.sum(axis=1, keepdims=True) / max(len(things) - 1, 1)
    return Likeness(suits, _KIN * _standard((alike - usual - usual.T + usual.mean()) * others) * others)


def _standard(similarities: Vectors) -> Vectors:
    """Models differ in how far they spread their similarities."""
    standard: Vectors = (similarities - similarities.mean()) / (similarities.std() + 1e-4)
    return standard


def _by_words(things: Sequence[str], places: Sequence[tuple[str, str]]) -> Likeness:
    def shared(names: Sequence[str]) -> Vectors:
        theirs = [set(keywords_of(name)) for name in names]
        return np.array([[bool(mine & other) for other in theirs] for mine in stems], np.float32)

    stems = [set(keywords_of(thing)) for thing in things]
    fixtures, rooms = zip(*places, strict=True)
    kin = shared(things) - np.eye(len(things), dtype=np.float32)
    return Likeness(_WORD_OF_PLACE * shared(fixtures) + _WORD_OF_ROOM * shared(rooms), _WORD_OF_KIN * kin)
