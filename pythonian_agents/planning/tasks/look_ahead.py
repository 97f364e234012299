"""The facts that the later stages of a task will ask for, as far as they can be told yet."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from memory import atlas
from memory.index import Triplet
from memory.relations import CARRIES, PLAYER
from pythonian_agents.english.tasks import form
from pythonian_agents.english.tasks.form import (
    Act,
    Fact,
    Form,
    Heading,
    Things,
    leaves,
)
from pythonian_agents.planning.goals import Goal
from pythonian_agents.planning.relations import LEFT_BY
from pythonian_agents.planning.tasks.descriptions import Referents, described
from pythonian_agents.planning.tasks.grounding import Grounder


class LookAhead:
    def __init__(self, referents: Referents) -> None:
        self._referents, self._grounder, self._memory = referents, Grounder(referents), referents.memory
        self._known: tuple[object, dict[int, list[Triplet]]] = None, {}

    def goals(self, stages: Sequence[Form], first_number: int) -> list[Goal]:
        if self._known[0] != self._memory.naming:
            self._known = self._memory.naming, {}
        goals, known = [], self._known[1]
        for number, stage in enumerate(stages, first_number):
            if id(stage) not in known:
                known[id(stage)] = [
                    fact for leaf in leaves(stage, certain=True) for fact in self._rough_facts(leaf)
                ]
            goals += [Goal(fact, f"it is part {number} of the task") for fact in known[id(stage)]]
        return goals

    def _rough_facts(self, leaf: form.Leaf) -> list[Triplet]:
        """With the first things that fit each description so far."""
        if isinstance(leaf, Heading):
            return [Triplet("", LEFT_BY, leaf.way)]
        if not isinstance(leaf, Fact | Act) or any(
            isinstance(term, form.Origin) for term in form.terms_of(leaf)
        ):
            return []
        leaf = replace(leaf, tool=None) if isinstance(leaf, Fact) else leaf
        fits = {things: self._likely_names(things, leaf) for things in described(leaf)}
        choices = (dict(zip(fits, names, strict=True)) for names in product(*fits.values()))
        return [fact for choice in choices for fact in self._grounder.facts(leaf, choice)[0]]

    def _likely_names(self, things: Things, leaf: Fact | Act) -> list[str]:
        referents = self._referents
        names = [
            name
            for name in referents.fitting(things)
            if referents.suits(name, things, [leaf], is_one=things.quantity == "the")
        ]
        if things.quantity == "all" or things.count > 1:
            # Where things are by then can't be told yet.
            return (
                []
                if things.tests and things not in referents.bound
                else names[: None if things.quantity == "all" else things.count]
            )
        is_named = things.noun and (not things.tests or referents.is_taken_literally(things))
        return names[:1] or [things.noun] * bool(is_named)

    def useful(self, later: list[Goal]) -> list[Goal]:
        """Picking up what lies here and is needed later, unless the player has put it down."""
        beliefs, useful = self._memory.beliefs, []
        for fact, why in later:
            if (thing := atlas.placed(fact)) and thing != PLAYER:
                carried = Triplet(PLAYER, CARRIES, thing)
                if not beliefs.spans(carried) and atlas.room_of(beliefs, thing) == self._memory.location:
                    useful.append(Goal(carried, f"it is needed later: {why}"))
        return useful
