"""What the task's words and the texts read on the way claim, kept apart from what was seen."""

from __future__ import annotations

import re

from memory import atlas
from memory.core import Memory
from memory.graph import TripletGraph
from memory.index import Triplet
from memory.relations import AT, CARRIES, IN, IS, ON, PLAYER
from pythonian_agents.english import kinds as genre
from pythonian_agents.planning.clues import read_clues
from pythonian_agents.planning.experience import Experience, Reading
from pythonian_agents.planning.operators import Operator
from pythonian_agents.planning.recipes import Recipe, read_recipe
from pythonian_agents.planning.standard import PRESENT, SEEMS
from pythonian_agents.world.names import meant

_ANY_KEY = re.compile(r"\bkeys\b|\b(?:(?<!type )a|each|every) (?:\w+ )?key\b")
_PREPARE = "prepare meal"


class Hearsay:
    def __init__(self, memory: Memory, experience: Experience, task_text: str, *, loose: bool) -> None:
        self._memory, self._experience, self._loose = memory, experience, loose
        self._from_task = [(clue, "the task") for clue in read_clues(task_text)]
        self.speaks_of_keys = bool(_ANY_KEY.search(task_text.lower()))
        """The task has keys in general to be found, and not only some that it names."""
        self._digests: dict[tuple[str, int], tuple[list[tuple[Triplet, str]], Recipe | None]] = {}
        self._state: object = None
        self.claims = TripletGraph()
        self.sources: dict[Triplet, str] = {}
        """The text that makes each claim, or asks for each of a recipe's facts."""
        self.recipes: tuple[Operator, ...] = ()

    def update(self) -> None:
        readings = list(self._experience.readings.values())
        state = len(self._memory.names), readings, len(self._experience.rooms_for)
        if state == self._state or not (readings or self._from_task or self.sources):
            return
        self._state, self.claims, self.sources, self.recipes = state, TripletGraph(), {}, ()
        for claim, source in self._from_task:
            self._note(claim, source, loose=self._loose)
        for reading in readings:
            claims, recipe = self._digest(reading)
            for claim, source in claims:
                self._note(claim, source, loose=True)
            if recipe:
                self.recipes += (self._operator(recipe, reading),)

    def _note(self, claim: Triplet, source: str, *, loose: bool) -> None:
        def name(words: str) -> str:
            return meant(self._memory, words, loose=loose and (self._loose or " " in words))

        subject, relation, object_ = claim
        claim = Triplet(name(subject), relation, object_ if relation == IS else name(object_))
        if claim not in self.sources and claim.subject != claim.object:
            self.claims.add(*claim)
            self.sources[claim] = source

    def _digest(self, reading: Reading) -> tuple[list[tuple[Triplet, str]], Recipe | None]:
        thing, episode = reading
        if (thing, episode.step) not in self._digests:
            source, beliefs = self._describe(thing), self._memory.beliefs
            recipe = read_recipe(episode.text)
            homes = [home for relation in (IN, ON, AT) for home in beliefs.ever(thing, relation)[:1]]
            beside = [
                other for _, relation, home in homes for other, _, _ in beliefs.ever(None, relation, home)
            ]
            key = thing if genre.is_key(thing) else next(filter(genre.is_key, beside), None)
            clues = [] if recipe else read_clues(episode.text, key)
            self._digests[thing, episode.step] = [(clue, source) for clue in clues], recipe
        return self._digests[thing, episode.step]

    def _describe(self, thing: str) -> str:
        words, holder = self._memory.words, atlas.holder(self._memory.beliefs, thing)
        if holder in (None, PLAYER):
            return f"the {words(thing)}"
        preposition = ON if self._memory.beliefs.holds(thing, ON, holder) else IN
        return f"the {words(thing)} {preposition} the {words(holder)}"

    def _operator(self, recipe: Recipe, reading: Reading) -> Operator:
        needs = []
        for words, states in recipe.items():
            ingredient = meant(self._memory, words, loose=self._loose, rooms=False)
            needs += [
                Triplet(PLAYER, CARRIES, ingredient),
                *(Triplet(ingredient, IS, state) for state in states),
            ]
        self.sources.update(dict.fromkeys(needs, self._describe(reading.thing)))
        usual = "kitchen" if self._memory.kind("kitchen") else reading.episode.place
        return Operator(
            _PREPARE,
            gives=((PLAYER, CARRIES, genre.MEAL),),
            needs=tuple(needs),
            ends=tuple(need for need in needs if need.relation == CARRIES),
            unless=((genre.MEAL, SEEMS, PRESENT),),
            at=self._experience.rooms_for.get(_PREPARE, usual),
        )
