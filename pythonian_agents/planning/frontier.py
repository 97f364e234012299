"""Where to look for what hasn't been seen: nearest and likeliest first."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain
from math import inf

from memory.index import Triplet
from memory.relations import AT, CARRIES, CLOSED, DIRECTIONS, IS, OPEN, OPPOSITE, PLAYER
from pythonian_agents.english.commands import direction_of
from pythonian_agents.english.states import LIT
from pythonian_agents.english.traits import traits
from pythonian_agents.planning.goals import Goal
from pythonian_agents.planning.relations import INVENTORY, LEFT_BY
from pythonian_agents.planning.situation import BARRED, Situation
from pythonian_agents.planning.solver import Step, solve
from pythonian_agents.planning.usual_places import UsualPlaces
from pythonian_agents.world.marks import WARNS_OF
from pythonian_agents.world.names import contents

Lead = tuple[float, Goal]
"""Something to try, and a handicap in moves that is added to its distance."""

LIKELY = 0.0
EXIT = 1.0
UNLIKELY = 2_000.0
LAST_RESORT = 4_000.0
_EXIT_TO_A_GUESSED_ROOM = 1.9
"""While the guess is in doubt, such an exit is tried before any that is a walk away."""
_BLIND_EXITS = dict.fromkeys(DIRECTIONS[:4], 3.0) | dict.fromkeys(DIRECTIONS[4:12], 9.0)
_PLAIN_DOOR = 4
"""A door must be opened sooner or later, so only a greater cost than this counts against its exit."""
_DARK = "dark"


class Frontier:
    """One move's thinking about the unknown."""

    def __init__(self, situation: Situation, sought: list[Step], *, thorough: bool) -> None:
        """`thorough` makes every container worth opening, whatever is sought."""
        self.situation, self.memory, self.beliefs = situation, situation.memory, situation.beliefs
        hidden = list(self.hidden_things(sought))
        self.hidden = next(iter(hidden), None)
        unseen = dict.fromkeys((*hidden, *(step.sought for step in sought if step.sought)))
        self.usual = UsualPlaces(situation.model.brief.knowledge, self.memory, list(unseen))
        self.opens_containers = thorough or self.hidden is not None
        self._knows_all_exits = situation.model.domain.is_explicit(self.memory)
        self.is_searching = bool(sought) or self.opens_containers

    def pockets(self) -> Goal | None:
        if self.hidden and self.situation.is_open_to(INVENTORY):
            return Goal(INVENTORY, self.hope())
        return None

    def nearest_lead(self, *, following_a_clue: bool) -> Goal | None:
        if self.memory.notes.holds(PLAYER, IS, _DARK):
            return self._way_back()
        best, least = None, inf
        for room, distance in self.situation.routes():
            if distance >= min(least, BARRED):
                break
            for handicap, goal in self._leads(room, following_a_clue):
                if distance + handicap < min(least, BARRED) and self._is_allowed(goal):
                    best, least = goal, distance + handicap
        if best is None and self.is_searching and self.situation.is_open_to(INVENTORY):
            return Goal(INVENTORY, "there is nowhere else to look")
        return best

    def _is_allowed(self, goal: Goal) -> bool:
        """A lead that needs a forbidden step would end the search while others are left."""
        return not (self.situation.forbidden and solve(self.situation, [goal]).hopeless)

    def hope(self, otherwise: str = "it hasn't been searched") -> str:
        return f"the {self.memory.words(self.hidden)} may be in it" if self.hidden else otherwise

    def things_in(self, room: str) -> Iterator[str]:
        for thing in self.beliefs.subjects(AT, room):
            if thing == PLAYER:
                yield from self.beliefs.objects(PLAYER, CARRIES)
            else:
                yield from (thing, *contents(self.beliefs, thing))

    # A domain overrides what follows.

    def hidden_things(self, sought: list[Step]) -> Iterator[str]:
        """What is sought and could be inside anything."""
        for step in sought:
            thing = step.sought or ""
            if self.is_portable(thing, step) and not self.situation.model.expected_place(thing):
                yield thing

    def is_portable(self, thing: str, step: Step) -> bool:
        return step.fact == (PLAYER, CARRIES, thing)

    def in_passing(self) -> Iterator[Goal]:
        """What is worth a move before leaving this room."""
        return iter(())

    def clues(self) -> Iterator[Goal]:
        """What there is a reason to try before any guess."""
        return iter(())

    def leads_at(self, thing: str, room: str, following_a_clue: bool) -> Iterator[Lead]:
        """What trying this thing might turn up."""
        model = self.situation.model
        if self.is_unsearched(thing) and model.cost_of_opening(self.situation, thing, room) < BARRED:
            why = "nothing beyond it has been seen" if self.memory.kind(thing) == "door" else self.hope()
            is_likely = self.opens_containers and not following_a_clue
            yield LIKELY if is_likely else UNLIKELY, Goal(Triplet(thing, IS, OPEN), why)

    def is_unsearched(self, thing: str) -> bool:
        model = self.situation.model
        # Prose seldom says that a mailbox is closed.
        may_be_closed = (
            self.situation.may_hide_things and self.opens_containers and "container" in traits(thing)
        )
        has_a_lid = may_be_closed or bool(model.times_shown(Triplet(thing, IS, CLOSED)))
        return has_a_lid and not model.was_searched(thing)

    def _leads(self, room: str, following_a_clue: bool) -> Iterator[Lead]:
        situation = self.situation
        if room != situation.here and self.beliefs.holds(room, IS, _DARK):
            yield from self._with_a_light(room)
            return
        may_be_unvisited = situation.attempts.told or not situation.chart.ways.get(room)
        if may_be_unvisited and not situation.model.times_shown(Triplet(PLAYER, AT, room)):
            visit = Goal(Triplet(PLAYER, AT, room), "it is known of, but hasn't been visited")
            yield self._as_usual((LIKELY, visit), room)
        exits = chain(self._exits(room), () if self._knows_all_exits else self._unmentioned_exits(room))
        yield from ((handicap + self.usual.handicap_of_exploring, goal) for handicap, goal in exits)
        for thing in self.things_in(room) if self.is_searching else ():
            yield from (self._as_usual(lead, thing) for lead in self.leads_at(thing, room, following_a_clue))

    def _with_a_light(self, dark_room: str) -> Iterator[Lead]:
        """Take a lamp, light it, and go in once more."""
        model, visit = self.situation.model, Triplet(PLAYER, AT, dark_room)
        for lamp in (name for name in model.things() if "light" in traits(name) and model.is_placed(name)):
            needs = Triplet(PLAYER, CARRIES, lamp), Triplet(lamp, IS, LIT)
            unmet = [fact for fact in needs if not model.holds(fact)]
            if solve(self.situation, [Goal(fact, "") for fact in unmet]).hopeless:
                continue
            if unmet:
                yield EXIT, Goal(unmet[0], "a dark room hasn't been seen")
            elif max(model.times_shown(visit), default=0) < min(model.times_shown(needs[1]), default=inf):
                yield EXIT, Goal(visit, "there is light to see it by now")

    def _as_usual(self, lead: Lead, place: str) -> Lead:
        """The lead, weighed by where other games have kept what is sought."""
        if not self.usual:
            return lead
        handicap, goal = lead
        if self.memory.kind(place) == "door":
            return handicap + self.usual.handicap_of_exploring, goal
        if thing := self.usual.thing_in(place):
            goal = Goal(goal.fact, f"the {self.memory.words(thing)} is usually there")
        return handicap + self.usual.handicap(place), goal

    def _way_back(self) -> Goal | None:
        """Groping on in the dark kills, in the games that have darkness."""
        walked = filter(None, (direction_of(episode.command) for episode in self.memory.episodes.since(-3)))
        back = [Triplet(self.situation.here, LEFT_BY, OPPOSITE[way]) for way in walked]
        if back and self.situation.is_open_to(back[-1]):
            return Goal(back[-1], "it is too dark to go on")
        return None

    def _exits(self, room: str) -> Iterator[Lead]:
        chart = self.situation.chart
        for way in chart.unexplored.get(room, ()):
            moves = self.situation.cost(room, way)
            if moves >= BARRED or self.memory.notes.holds(room, WARNS_OF, way):
                continue
            if chart.guess(room, way):
                handicap = LAST_RESORT if chart.is_sure_of(room) else _EXIT_TO_A_GUESSED_ROOM
            else:
                # Filling in nooks first leaves none to come back for.
                handicap = EXIT - chart.enclosure(room, way) / 100
            handicap += moves if moves > _PLAIN_DOOR else 0
            yield handicap, Goal(Triplet(room, LEFT_BY, way), "it is unexplored")

    def _unmentioned_exits(self, room: str) -> Iterator[Lead]:
        situation = self.situation
        for way, handicap in _BLIND_EXITS.items():
            is_known = way in situation.chart.ways.get(room, ())
            if not is_known and not situation.attempts.ever(
                situation.model.domain.walk(self.memory, way), room
            ):
                yield handicap, Goal(Triplet(room, LEFT_BY, way), "that way is untried")
