"""Where to look for more things that a description may fit."""

from __future__ import annotations

from dataclasses import dataclass, field

from memory import atlas
from memory.index import Triplet
from memory.relations import AT, IS, LOCKED, OPEN, PLAYER, UNLOCKS
from pythonian_agents.english.everyday import OF_THE_GAME, is_of_kind, kind_called, plain_words
from pythonian_agents.english.kinds import LOCKS
from pythonian_agents.english.tasks import form
from pythonian_agents.english.tasks.form import Origin, Term, Test, Things
from pythonian_agents.planning.goals import Goal
from pythonian_agents.planning.relations import DROPPED, INVENTORY, NEAR
from pythonian_agents.planning.tasks.descriptions import Referents
from pythonian_agents.planning.tasks.lexicon import lexicon_of

_TOO_LARGE = LOCKS - {"box", "case", "basket"}


@dataclass
class Search:
    """What must be seen before it is known what a description fits."""

    looks: list[Goal] = field(default_factory=list)
    is_everywhere: bool = False


class Searches:
    def __init__(self, referents: Referents) -> None:
        self._referents, self._names, self._model = referents, referents.names, referents.model
        self._memory, self._beliefs = referents.memory, referents.beliefs

    def search(self, things: Things) -> Search:
        """An empty one if all that could fit has been seen."""
        landmarks = (test.value for test in things.tests if test.relation in (form.HOLDS, form.BESIDE))
        held = (it.of if isinstance(it, Origin) else it for it in landmarks)
        if unseen := next(
            (it for it in held if isinstance(it, Things) and not self._referents.fitting(it)), None
        ):
            return Search(is_everywhere=True) if self._names.is_whole_name(unseen) else self.search(unseen)
        if any(test.value == form.CALLED_FOR for test in things.tests) and not self._knows_a_recipe():
            return Search(self._unread_texts(), is_everywhere=True)
        return self._search_for(things)

    def _knows_a_recipe(self) -> bool:
        return any(self._names.has_adjective(name, form.CALLED_FOR) for name in self._model.things())

    def _search_for(self, things: Things) -> Search:
        is_in_sight = self._names.is_whole_name(things) and self._model.was_seen(things.noun)
        if things in self._referents.bound or is_in_sight or Test(IS, form.OPENED) in things.tests:
            return Search()
        tests = [test for test in things.tests if not test.negated]
        if source := next((test for test in tests if test.relation in (*form.PLACES, form.CARRIED)), None):
            is_carried = source.relation == form.CARRIED
            return Search(self._unmet([INVENTORY])) if is_carried else self._search_in(source.value, things)
        if same := things.whole:
            return Search() if same.quantity == "the" and self._referents.fitting(same) else self.search(same)
        return self._search_anywhere(things)

    def _search_anywhere(self, things: Things) -> Search:
        if things.options:
            searches = [self.search(option) for option in things.options]
            return Search(
                [look for each in searches for look in each.looks],
                any(each.is_everywhere for each in searches),
            )
        # Only a note says which key fits which lock.
        is_about_a_lock = any(
            test.relation in (UNLOCKS, form.UNLOCKED_BY, form.LEADS_TO) for test in things.tests
        )
        return Search(self._unread_texts() if is_about_a_lock else [], is_everywhere=True)

    def _unread_texts(self) -> list[Goal]:
        state = lexicon_of(self._model.domain).results.get("read", "")
        texts = (
            name
            for name in self._model.things()
            if self._names.is_a(name, "text") and self._model.is_placed(name)
        )
        return self._unmet([Triplet(name, IS, state) for name in texts]) if state else []

    def may_be_inside(self, things: Things) -> bool:
        """Whether a closed container could hide such a thing."""
        words = plain_words(things.noun)
        stands_alone = self._model.domain.lists_everything and words[-1] in _TOO_LARGE
        return not (
            kind_called(words[-1]) in OF_THE_GAME
            or is_of_kind(things.noun or "thing", "fixture")
            or stands_alone
            or Test(IS, DROPPED) in things.tests
        )

    def _search_in(self, source: Term, things: Things) -> Search:
        places = self._referents.fitting(source)
        search = Search()
        if isinstance(source, Things) and (not places or source.quantity != "the"):
            search = self.search(source)
            if search.is_everywhere and source.quantity == "the" and not source.tests:
                return Search([Goal(Triplet(PLAYER, NEAR, source.noun), "it hasn't been seen")])
        elif (
            isinstance(source, Things)
            and source not in self._referents.bound
            and not self._names.is_whole_name(source)
        ):
            search.is_everywhere = not self._referents.fitting(things) and not any(
                map(self._referents.is_unseen_inside, places)
            )  # Another "table" may be meant.
        for place in places:
            is_a_room = self._memory.kind(place) == "room"
            holders = self._beliefs.subjects(AT, place) * self.may_be_inside(things) if is_a_room else [place]
            # "Everything in the room" is what lies about in it.
            holders = holders * (not is_a_room or bool(things.noun))
            search.looks += self._unmet(
                [Triplet(holder, IS, OPEN) for holder in holders if self._referents.is_unseen_inside(holder)]
            )
            if not self._model.times_shown(Triplet(PLAYER, AT, atlas.room_of(self._beliefs, place) or place)):
                search.looks += self._unmet([Triplet(PLAYER, NEAR, place)])
        return search

    def hiding_places_beside(self, things: Things, name: str, forbidden: frozenset[Triplet]) -> list[Goal]:
        """What may hold another "pepper", in the room of the first one that a search has turned up."""
        was_seen = self._referents.first_sight(name, self._referents.since) == self._referents.since
        if was_seen or things.tests or " " in things.noun or self._names.is_whole_name(things):
            return []
        holders = self._beliefs.subjects(AT, atlas.room_of(self._beliefs, name) or "")
        opening = (Triplet(it, IS, OPEN) for it in holders if self._referents.is_unseen_inside(it))
        return self._unmet(
            [
                fact
                for fact in opening
                if fact not in forbidden and not self._beliefs.holds(fact.subject, IS, LOCKED)
            ]
        )

    def _unmet(self, facts: list[Triplet]) -> list[Goal]:
        return [Goal(fact, "what it holds hasn't been seen") for fact in facts if not self._model.holds(fact)]
