"""The chance that each place is a thing's home, given its name, its company and the trials so far."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from memory.embedder import Vectors
from memory.knowledge import general_name
from memory.relations import IN
from pythonian_agents.domains.household.tidy.evidence import Place, Placing
from pythonian_agents.domains.household.tidy.similarity import Likeness

_CROWDING = 2.0
"""Log-odds against a place, for each e-fold of the things that belong there: a house spreads them out."""
_SHUT_AWAY, _SAME_ROOM = 0.15, 0.3
"""Clutter lies in the open, and a thing that is in the right room is usually in its place."""
_ROUNDS = 4
_TOLD, _LEARNT = 80.0, 40.0
"""Log-odds that no guess reaches. A place that has failed in this game is ruled out whatever they are."""


def chances(
    things: Sequence[Placing], places: Sequence[Place], likeness: Likeness, astray: float, *, scored: bool
) -> Vectors:
    """Things by places. `astray` is the share of things that began out of place.

    A thing belongs with its like, whose own homes are as unsure, so the estimates are refined together.
    """
    prior = _prior(things, places, astray, scored)
    suits = likeness.suits + _known(things, places)
    belief = _weighed(prior, suits)
    for _ in range(_ROUNDS):
        company = np.stack([(likeness.kin * column).max(axis=1, initial=0) for column in belief.T], axis=1)
        odds = suits + company
        if not scored:
            odds -= _CROWDING * np.log1p(np.maximum(belief.sum(axis=0) - belief, 0))
        belief = (belief + _weighed(prior, odds)) / 2
    return belief


def _known(things: Sequence[Placing], places: Sequence[Place]) -> Vectors:
    names = [{general_name(place.name), general_name(place.room)} for place in places]
    odds = [
        [_TOLD * len(each.told & own) or _LEARNT * len(each.learnt & own) for own in names] for each in things
    ]
    return np.array(odds, np.float32)


def _prior(things: Sequence[Placing], places: Sequence[Place], astray: float, scored: bool) -> Vectors:
    column = {place.name: at for at, place in enumerate(places)}
    prior = np.full((len(things), len(places)), astray / max(len(places) - 1, 1), np.float32)
    for row, history in zip(prior, things, strict=True):
        if history.origin in column:
            origin = places[column[history.origin]]
            if not scored:
                row *= _SHUT_AWAY if origin.relation == IN else 1
                row[[place.room == origin.room for place in places]] *= _SAME_ROOM
            row[column[origin.name]] = 1 - astray
        if scored:
            row[[column[place] for place in history.tried if place in column]] = 0
        if history.rewarded in column:
            row[:] = 0
            row[column[history.rewarded]] = 1
    return prior


def _weighed(prior: Vectors, odds: Vectors) -> Vectors:
    best = np.where(prior > 0, odds, odds.min()).max(axis=1, keepdims=True)
    weights = prior * np.exp((odds - best).clip(-30, 0))
    weighed: Vectors = weights / np.maximum(weights.sum(axis=1, keepdims=True), 1e-30)
    return weighed
