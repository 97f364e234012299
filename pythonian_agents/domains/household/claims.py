"""What the task's words and the texts read on the way claim, kept apart from what was seen."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import islice

from memory import atlas
from memory.episodes import Episode
from memory.graph import TripletGraph
from memory.index import Triplet
from memory.relations import AT, CARRIES, IN, IS, ON, PLAYER
from pythonian_agents.domains.household.clues import read_clues
from pythonian_agents.domains.household.cooking import MEAL
from pythonian_agents.domains.household.operators import PREPARE, PRESENT, SEEMS
from pythonian_agents.domains.household.recipes import Recipe, read_recipe
from pythonian_agents.english.commands import parse
from pythonian_agents.english.kinds import is_key
from pythonian_agents.planning.goals import Brief
from pythonian_agents.planning.operators import Operator
from pythonian_agents.planning.tasks.lexicon import lexicon_of
from pythonian_agents.world.attempts import Attempts
from pythonian_agents.world.names import meant

_ANY_KEY = re.compile(r"\bkeys\b|\b(?:(?<!type )a|each|every) (?:\w+ )?key\b")
_WRONG_ROOM = re.compile(r"can only .+ in the ([^.!\n]+)", re.IGNORECASE)
_READING = "read", "examine"


class Claims:
    def __init__(self, brief: Brief) -> None:
        self._memory, self._loose = brief.memory, brief.loose
        self._from_task = read_clues(brief.domain.without_filler(brief.text), None, lexicon_of(brief.domain))
        self.speaks_of_keys = bool(_ANY_KEY.search(brief.text.lower()))
        """The task has keys in general to be found, and not only some that it names."""
        self.readings: dict[str, Episode] = {}
        """The first reading of each thing in this life."""
        self.facts = TripletGraph()
        self.sources: dict[Triplet, str] = {}
        """The text that makes each claim, or asks for each of a recipe's facts."""
        self.recipes: tuple[Operator, ...] = ()
        self._contents: dict[tuple[str, int], tuple[Sequence[Triplet], Recipe | None]] = {}
        self._accepted: tuple[object, int] = None, 0
        self._grounds: object = None

    def update(self, attempts: Attempts) -> None:
        self._find_readings(attempts)
        wrong_rooms = (_WRONG_ROOM.search(each.episode.text) for each in attempts.refusals(PREPARE))
        kitchen = next((found[1].lower() for found in wrong_rooms if found), None)
        texts = [(thing, episode, self._describe(thing)) for thing, episode in self.readings.items()]
        if (grounds := (self._memory.naming, texts, kitchen)) == self._grounds:
            return
        self._grounds, self.facts, self.sources, self.recipes = grounds, TripletGraph(), {}, ()
        for claim in self._from_task:
            self._note(claim, "the task", loose=self._loose)
        for thing, episode, source in texts:
            clues, recipe = self._read(thing, episode)
            for claim in clues:
                self._note(claim, source, loose=True)
            if recipe:
                usual = "kitchen" if self._memory.kind("kitchen") else episode.place
                self.recipes += (self._operator(recipe, source, kitchen or usual),)

    def _find_readings(self, attempts: Attempts) -> None:
        accepted, count = self._accepted
        if accepted is not attempts.accepted:
            self.readings, count = {}, 0
        for command, attempt in islice(attempts.accepted.items(), count, None):
            action = parse(command)
            if action.verb in _READING and action.direct:
                words = " ".join(filter(None, (action.direct, action.preposition, action.indirect)))
                self.readings.setdefault(meant(self._memory, words, loose=True), attempt.episode)
        self._accepted = attempts.accepted, len(attempts.accepted)

    def _note(self, claim: Triplet, source: str, *, loose: bool) -> None:
        def name(words: str) -> str:
            return meant(self._memory, words, loose=loose and (self._loose or " " in words))

        subject, relation, object_ = claim
        claim = Triplet(name(subject), relation, object_ if relation == IS else name(object_))
        if claim not in self.sources and claim.subject != claim.object:
            self.facts.add(*claim)
            self.sources[claim] = source

    def _read(self, thing: str, episode: Episode) -> tuple[Sequence[Triplet], Recipe | None]:
        if (thing, episode.step) not in self._contents:
            beliefs, recipe = self._memory.beliefs, read_recipe(episode.text)
            homes = [home for relation in (IN, ON, AT) for home in beliefs.ever(thing, relation)[:1]]
            then = beliefs.as_of(episode.step)
            beside = [
                other for _, relation, home in homes for other, _, _ in beliefs.ever(None, relation, home)
            ]
            seen = (other for other in beside if atlas.holder(then, other))
            key = next(filter(is_key, (thing, *seen)), None)
            self._contents[thing, episode.step] = [] if recipe else read_clues(episode.text, key), recipe
        return self._contents[thing, episode.step]

    def _describe(self, thing: str) -> str:
        words, holder = self._memory.words, atlas.holder(self._memory.beliefs, thing)
        if holder in (None, PLAYER):
            return f"the {words(thing)}"
        preposition = ON if self._memory.beliefs.holds(thing, ON, holder) else IN
        return f"the {words(thing)} {preposition} the {words(holder)}"

    def _operator(self, recipe: Recipe, source: str, room: str | None) -> Operator:
        needs = []
        for words, states in recipe.items():
            ingredient = meant(self._memory, words, loose=self._loose, rooms=False)
            needs += [
                Triplet(PLAYER, CARRIES, ingredient),
                *(Triplet(ingredient, IS, state) for state in states),
            ]
        self.sources.update(dict.fromkeys(needs, source))
        return Operator(
            PREPARE,
            gives=((PLAYER, CARRIES, MEAL),),
            needs=tuple(needs),
            ends=tuple(need for need in needs if need.relation == CARRIES),
            unless=((MEAL, SEEMS, PRESENT),),
            at=room,
        )
