"""A language model's opinion of the likeliest places, for a house that gives no second try."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from memory.common_sense import CommonSense
from pythonian_agents.domains.household.tidy.similarity import Likeness, likeness

_BEGINNING = "I tidied the {room}. I went to the {place} and put back the"
_SHORTLIST = 5
"""Each place that the model is asked about costs time. A thing's present place is asked about too."""
_LONGEST_NAME = 60
# The weights of the model's log-likelihoods, and of the embedder's two kinds of log-odds beside them.
_MODEL, _SUITS, _KIN = 0.9, 0.85, 0.55


def with_second_opinion(
    things: Sequence[str],
    places: Sequence[tuple[str, str]],
    origins: Sequence[int | None],
    model: CommonSense,
) -> Likeness:
    """Each place comes with its room. `origins` are the places where the things were found, by number."""
    first = likeness(things, places, model, rough=True)
    asked = np.zeros(first.suits.shape, np.bool_)
    for row, suits, origin in zip(asked, first.suits, origins, strict=True):
        row[np.argsort(-suits, kind="stable")[:_SHORTLIST]] = True
        if origin is not None:
            row[origin] = True
    beginnings = [
        _BEGINNING.format(place=place[:_LONGEST_NAME], room=room[:_LONGEST_NAME]) for place, room in places
    ]
    sentences = ((beginnings[at], f" {things[row][:_LONGEST_NAME]}") for row, at in np.argwhere(asked))
    scores = model.log_likelihoods(tuple(sentences))
    if scores is None:
        return likeness(things, places, model)
    opinion = np.full(asked.shape, np.inf, np.float32)
    opinion[asked] = scores
    # A place that missed the shortlist counts as the worst that made it.
    opinion = np.where(asked, opinion - opinion.min(axis=1, keepdims=True), 0)
    return Likeness(_SUITS * first.suits + _MODEL * opinion, _KIN * first.kin)
