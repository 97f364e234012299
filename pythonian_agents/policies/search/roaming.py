"""Goes back to a stored state and wanders on from it, probing on the way."""

from __future__ import annotations

from collections.abc import Callable
from random import Random

from pythonian_agents.policies.search.errands import Errands
from pythonian_agents.policies.search.facts import PARENT, Fact
from pythonian_agents.policies.search.knowledge import Knowledge
from pythonian_agents.policies.search.probing import Prober
from pythonian_agents.policies.search.pursuit import Pursuer
from pythonian_agents.policies.search.states import WAIT, Command, State, Thing, applied


class Roamer:
    def __init__(
        self, knowledge: Knowledge, prober: Prober, errands: Errands, pursuer: Pursuer, chance: Random
    ) -> None:
        self._known, self._errands, self._pursuer, self._chance = knowledge, errands, pursuer, chance
        self._world = knowledge.world
        self._prober = prober
        self._outings: dict[Callable[[State], State | None], float] = {
            self._step_next_door: 5,
            self._introduce_something: 2,
            self._do_a_trick: 3,
            self._visit_a_room: 1.5,
            self._bring_something: 1,
            self._join_a_niche: 1,
            self._try_a_likeness: 0.7,
            self._linger: 0.3,
        }

    def roam(self) -> None:
        chance, archive = self._chance, self._known.archive
        if chance.random() < 0.1:
            state, news, afresh = archive.pick_rung(), None, False
        else:
            niche = archive.pick_niche(self._world.watch.matters)
            afresh = niche.visits == 0
            state = chance.choice((niche.shortest, niche.richest))
            news = niche.news
            niche.visits += 1
        self._prober.visit(state, news, afresh=afresh)
        greed = chance.random()
        for outing in chance.choices(
            list(self._outings), list(self._outings.values()), k=chance.randint(2, 9)
        ):
            after = outing(self._take_everything(state) if chance.random() < greed else state)
            if after and not after.over and after is not state:
                state = self._open_everything(after) if chance.random() < 0.5 else after
                self._prober.visit(state, news, afresh=afresh and chance.random() < 0.3)

    def _open_everything(self, state: State) -> State:
        for deed in [deed for deed in self._known.tricks[state.spot.room] if deed.command.verb == "open"][:4]:
            after = self._errands.perform(state, deed, 0)
            state = after if after and not after.over else state
        return state

    def _step_next_door(self, state: State) -> State | None:
        ways = list(self._known.routes.ways[state.spot].values())
        weights = [
            (1 + 2 * self._prober.novelty(state, way.move.arrival.room)) / way.passed**0.5 for way in ways
        ]
        after = self._errands.cross(state, self._chance.choices(ways, weights)[0]) if ways else None
        # A walk fetches a light.
        return self._errands.walk(state, after.spot) if after and after.dark else after

    def _take_everything(self, state: State) -> State:
        world = self._world
        here = (
            world.story.contents(state.ram, state.spot.room) if state.spot.room in world.story.objects else []
        )
        loose = [
            number for number in here if number in self._known.portable and not world.carries(state, number)
        ]
        for number in self._chance.sample(loose, min(len(loose), 5)):
            state = self._errands.fetch(state, number, 0) or state
        return state

    def _do_a_trick(self, state: State) -> State | None:
        tricks = [
            deed for deed in self._known.tricks[state.spot.room] if not self._errands.is_done(state, deed)
        ]
        return self._errands.perform(state, self._chance.choice(tricks)) if tricks else None

    def _visit_a_room(self, state: State) -> State | None:
        spots = self._chance.choices(list(self._known.spots.values()), k=3)
        return self._errands.walk(state, max(spots, key=lambda spot: self._prober.novelty(state, spot.room)))

    def _introduce_something(self, state: State) -> State | None:
        """Carry a thing to a room where it has never been."""
        known, chance = self._known, self._chance
        things = [known.names[number] for number in known.portable if number in known.names]
        if not things:
            return None
        pairs = zip(chance.choices(things, k=20), chance.choices(sorted(known.lit_rooms), k=20), strict=True)
        thing, room = max(pairs, key=lambda pair: self._prober.is_stranger(pair[0].number, pair[1]))
        fetched = self._obtain(state, thing)
        return fetched and self._errands.walk(fetched, known.spots[room])

    def _bring_something(self, state: State) -> State | None:
        numbers = [number for number in self._known.portable if number in self._known.names]
        things = [self._known.names[number] for number in self._chance.sample(numbers, min(len(numbers), 2))]
        fetched = self._obtain(state, things[0]) if things else None
        fetched = fetched and (self._errands.fetch_all(fetched, things) or fetched)
        return fetched and (self._errands.walk(fetched, state.spot) or fetched)

    def _obtain(self, state: State, thing: Thing) -> State | None:
        """Fetch the thing, or else come by it as it was first come by."""
        if fetched := self._errands.fetch_all(state, [thing]):
            return fetched
        niche = self._known.archive.niches.get(Fact(thing.number, PARENT, self._world.player))
        goal = niche.shortest.move if niche else None
        return self._pursuer.pursue(state, goal) if goal else None

    def _join_a_niche(self, state: State) -> State | None:
        goal = self._known.archive.pick_niche(self._world.watch.matters).shortest.move
        return self._pursuer.pursue(state, goal) if goal else None

    def _try_a_likeness(self, state: State) -> State | None:
        """What scored with one thing in hand may score with another, as treasures do."""
        known = self._known
        offerings = [
            move for move in known.prizes.values() if len(move.held) == 1 and len(move.command.things) == 2
        ]
        carried = [known.names[number] for number in self._world.carried(state) if number in known.names]
        if not offerings or not carried:
            return None
        model = self._chance.choice(offerings)
        there = self._errands.walk(state, model.origin)
        if there is None:
            return None
        for thing in model.command.things:
            if thing not in model.held:
                there = known.go(there, applied("open", thing))
        for thing in carried:
            things = tuple(thing if each in model.held else each for each in model.command.things)
            after = known.go(
                there, Command(model.command.text.replace(model.held[0].phrase, thing.phrase), things)
            )
            there = after if after.score > there.score and not after.over else there
        return there

    def _linger(self, state: State) -> State:
        for _ in range(self._chance.choice((1, 2, 4, 8, 24))):
            state = self._known.go(state, WAIT)
        return state
