"""The chance that each place is a thing's home, given its name, its company and the trials so far."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from memory.embedder import Vectors
from pythonian_agents.domains.household.tidy.evidence import Place, Placing
from pythonian_agents.domains.household.tidy.similarity import Likeness

_CROWDING = 2.0
"""Log-odds against a place, for each e-fold of the things that belong there: a house spreads them out."""
_ROUNDS = 4


def chances(
    things: Sequence[Placing], places: Sequence[Place], likeness: Likeness, astray: float, *, scored: bool
) -> Vectors:
    """Things by places. `astray` is the share of things that began out of place.

    A thing belongs with its like, whose own homes are as unsure, so the estimates are refined together.
    """
    prior = _prior(things, places, astray, scored)
    belief = _weighed(prior, likeness.suits)
    for _ in range(_ROUNDS):
        company = np.stack([(likeness.kin * column).max(axis=1, initial=0) for column in belief.T], axis=1)
        odds = likeness.suits + company
        if not scored:
            odds -= _CROWDING * np.log1p(np.maximum(belief.sum(axis=0) - belief, 0))
        belief = (belief + _weighed(prior, odds)) / 2
    return belief


def _prior(things: Sequence[Placing], places: Sequence[Place], astray: float, scored: bool) -> Vectors:
    column = {place.name: at for at, place in enumerate(places)}
    prior = np.full((len(things), len(places)), astray / max(len(places) - 1, 1), np.float32)
    for row, history in zip(prior, things, strict=True):
        if history.origin in column:
            row[column[history.origin]] = 1 - astray
        if scored:
            row[[column[place] for place in history.tried if place in column]] = 0
        if history.rewarded in column:
            row[:] = 0
            row[column[history.rewarded]] = 1
    return prior


def _weighed(prior: Vectors, odds: Vectors) -> Vectors:
    weights = prior * np.exp(np.maximum(odds - odds.max(axis=1, keepdims=True), -30))
    weighed: Vectors = weights / np.maximum(weights.sum(axis=1, keepdims=True), 1e-30)
    return weighed
