"""What one part of a task needs as things stand: facts about known things, or a search for them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import product

from memory import atlas
from memory.index import Triplet
from memory.relations import AT, CARRIES, IS, OPEN, PLAYER
from pythonian_agents.english.everyday import ANYTHING, kind_called, plain_words
from pythonian_agents.english.tasks import form
from pythonian_agents.english.tasks.form import Act, Fact, Things
from pythonian_agents.planning.conflicts import two_places
from pythonian_agents.planning.goals import Goal, Task
from pythonian_agents.planning.operators import Operator
from pythonian_agents.planning.situation import Situation
from pythonian_agents.planning.solver import solve
from pythonian_agents.planning.tasks.descriptions import Referents, described, is_moved
from pythonian_agents.planning.tasks.exceptions import unclear_exceptions
from pythonian_agents.planning.tasks.grounding import Grounder
from pythonian_agents.planning.tasks.lexicon import lexicon_of
from pythonian_agents.planning.tasks.searches import Searches
from pythonian_agents.planning.tasks.wording import in_words
from pythonian_agents.world.marks import KEYLESS
from pythonian_agents.world.names import is_known

_MOST_NAMED = 6
_MOST_COMBINATIONS = 5_000


@dataclass
class Need:
    facts: list[Triplet] = field(default_factory=list)
    looks: list[Goal] = field(default_factory=list)
    chosen: dict[Things, list[str]] = field(default_factory=dict)
    operators: list[Operator] = field(default_factory=list)
    explores: bool = False
    in_containers: bool = False
    is_guessed: bool = False
    """It names something that hasn't been seen."""
    obstacle: str = ""
    """Why it can't be met."""
    doubt: str = ""
    """Why it can't be known to be met, when all else has been done."""

    @property
    def is_settled(self) -> bool:
        return not (self.looks or self.explores or self.obstacle)


class Needs:
    """Good for one look at one part of a task."""

    def __init__(
        self,
        referents: Referents,
        step: int,
        nevers: Sequence[form.Never],
        forbidden: frozenset[Triplet],
        is_explored: Callable[[bool], bool],
        *,
        is_strict: bool,
    ) -> None:
        """`is_strict`: an unclear description is an obstacle, and its first fit isn't taken on chance."""
        self._referents, self._step, self._forbidden = referents, step, forbidden
        self._searches = Searches(referents)
        self._nevers, self._is_explored, self._is_strict = nevers, is_explored, is_strict
        self._model, self._memory, self._grounder = referents.model, referents.memory, Grounder(referents)

    def of(self, parts: Sequence[Fact | Act]) -> Need:
        need, about = Need(), dict[Things, list[Fact | Act]]()
        for part in parts:
            for things in described(part):
                about.setdefault(things, []).append(part)
        self._referents.chosen = need.chosen
        for things, its_parts in about.items():
            need.chosen[things] = self._choose(things, its_parts, need)
        self._referents.chosen = {}
        for part in parts:
            own = described(part)
            for _, names in zip(
                range(_MOST_COMBINATIONS), product(*(need.chosen[each] for each in own)), strict=False
            ):
                facts, operators = self._grounder.facts(part, dict(zip(own, names, strict=True)))
                need.facts += facts
                need.operators += operators
                need.obstacle = need.obstacle or ("" if facts else _why_no_facts(part))
        if all(isinstance(part, Fact) and part.relation == form.PASSES for part in parts):
            need.facts = self._next_stop(need.facts)
        need.obstacle = need.obstacle or two_places(self._model, need.facts)
        need.obstacle = need.obstacle or next(filter(None, map(self._grounder.unconfirmed, need.facts)), "")
        return need

    def _next_stop(self, stops: list[Triplet]) -> list[Triplet]:
        """The player can be in only one of several rooms at a time."""
        steps = range(self._referents.start, self._step + 1)
        ahead = [stop for stop in stops if not any(self.holds(stop, step) for step in steps)]
        return ahead[:1] if stops[1:] else stops

    def holds(self, fact: Triplet, step: int | None = None) -> bool:
        return self._grounder.holds(fact, self._step if step is None else step)

    def is_met(self, need: Need) -> bool:
        return need.is_settled and all(map(self.holds, need.facts))

    def is_hopeless(self, facts: Sequence[Triplet], operators: Sequence[Operator] = ()) -> bool:
        situation = Situation(self._model, Task("", forbidden=self._forbidden, operators=tuple(operators)))
        return bool(solve(situation, [Goal(fact, "") for fact in facts if not self.holds(fact)]).hopeless)

    def add_search(self, things: Things, need: Need, *, is_portable: bool = False) -> bool:
        """Whether there is anywhere left to look."""
        search = self._searches.search(things)
        inside = self._searches.may_be_inside(things) and (is_portable or bool(things.noun))
        inside |= any(test.relation in (form.HOLDS, form.UNLOCKED_BY) for test in things.tests)
        explores = search.is_everywhere and not self._is_explored(inside)
        need.looks += search.looks
        need.explores |= explores
        need.in_containers |= explores and inside
        return explores or bool(search.looks)

    def _choose(self, things: Things, parts: list[Fact | Act], need: Need) -> list[str]:
        referents = self._referents
        if things in referents.bound:
            return referents.bound[things]
        is_one = referents.means_one(things)
        fitting = [
            name for name in referents.fitting(things) if referents.suits(name, things, parts, is_one=is_one)
        ]
        if all(isinstance(part, Fact) and part.relation == IS for part in parts):
            fitting += self._by_their_lids(things, parts, need)
        if self._is_strict and not is_one:
            fitting = self._surely_not_left_out(things, fitting, need)
        if things.quantity == "all" and not is_one:
            return self._all(things, fitting, parts, need)
        if is_one and self._is_strict and self._is_spoilt(things, parts) and fitting:
            need.looks += self._searches.hiding_places_beside(things, fitting[0], self._forbidden)
        if is_one:
            best = self._likeliest(things, fitting, parts, need) if fitting[1:] else fitting
        else:
            best = self._cheapest(things, _untaken(fitting, need), parts, need)
        return (
            best[: things.count] if len(best) >= things.count else self._short_of(things, best, fitting, need)
        )

    def _is_spoilt(self, things: Things, parts: list[Fact | Act]) -> bool:
        """Whether it is cut, cooked or eaten, so that a wrong guess at it can't be undone."""
        states = lexicon_of(self._model.domain).lasting_states
        return any(
            isinstance(part, Fact) and part.subject is things and part.object in states for part in parts
        )

    def _surely_not_left_out(self, things: Things, fitting: list[str], need: Need) -> list[str]:
        """What can't be told from an exception is left alone, and then the task isn't known to be done."""
        for word, unclear in unclear_exceptions(self._referents, things, self._nevers, fitting):
            fitting = [name for name in fitting if name not in unclear]
            doubt = f'can\'t tell whether "{word}" covers {self._listed(unclear, "and")}'
            if len(fitting) < things.count and not self.add_search(things, need, is_portable=True):
                need.obstacle = need.obstacle or doubt
            need.doubt = doubt if things.quantity == "all" else need.doubt
        return fitting

    def _short_of(self, things: Things, best: list[str], seen: list[str], need: Need) -> list[str]:
        """With too few that will do: a name to search for, a search, or those that won't do."""
        is_unseen = not (things.tests or seen or is_known(self._memory, things.noun)) and things.count == 1
        if things.noun and (is_unseen or self._referents.is_taken_literally(things)):
            need.is_guessed = True
            return [things.noun]
        if self.add_search(things, need, is_portable=True):
            return []
        if len(names := list(dict.fromkeys([*best, *_untaken(seen, need)]))) >= things.count:
            return names[: things.count]  # The planner says what stands in the way.
        if strays := self._referents.may_lie_there(things):
            need.obstacle = need.obstacle or f"can't tell whether {self._listed(strays, 'or')} lies there"
        need.obstacle = need.obstacle or self._untold(things) or _too_few(things, best, self._unseen(things))
        return []

    def _untold(self, things: Things) -> str:
        """Why "the sharp thing on the table" fits nothing, if it may only be that no name says so."""
        referents, (*adjectives, noun) = self._referents, plain_words(things.noun)
        for word in adjectives if kind_called(noun) == ANYTHING else ():
            candidates = referents.fitting(replace(things, noun=""))
            if unclear := [name for name in candidates if not referents.names.can_tell(name, word)]:
                return f'can\'t tell whether "{word}" covers {self._listed(unclear, "or")}'
        return ""

    def _by_their_lids(self, things: Things, parts: list[Fact | Act], need: Need) -> list[str]:
        """The containers that "the door" or "the lid" may stand for. One that is so already isn't meant."""
        return [
            name
            for name in self._referents.lid_owners(things)
            if not self._was_so_at_first(name, facts := self._facts_for(name, things, parts, need))
            # "Shut the fridge and open the door" doesn't undo itself.
            and not ("door" in things.noun and Triplet(name, IS, OPEN) in facts and self._was_open(name))
        ]

    def _was_open(self, name: str) -> bool:
        steps = range(self._referents.since, self._referents.start)
        return any(self.holds(Triplet(name, IS, OPEN), step) for step in steps)

    def _all(self, things: Things, fitting: list[str], parts: list[Fact | Act], need: Need) -> list[str]:
        fitting = [name for name in fitting if not self._is_ruled_out(name, things, parts, need)]
        if 1 < things.count < len(fitting):  # "The two notes" leaves out a letter.
            named = [name for name in fitting if self._referents.names.goes_by(name, things.noun)]
            fitting = named if len(named) == things.count else fitting
        if 1 < things.count < len(fitting):
            need.obstacle = (
                f'"{in_words(things)}" fits more than {things.count}: {self._listed(fitting, "and")}'
            )
        is_portable = any(is_moved(things, part) for part in parts)
        fitting = self._referents.outermost(things, fitting) if is_portable else fitting
        if (things.count > 1 and len(fitting) == things.count) or self.add_search(
            things, need, is_portable=is_portable
        ):
            return fitting
        return self._when_all_are_found(things, fitting, need, is_portable=is_portable)

    def _when_all_are_found(
        self, things: Things, fitting: list[str], need: Need, *, is_portable: bool
    ) -> list[str]:
        if self._forbidden:  # What a recipe names may lie where it is forbidden to look.
            fitting = [
                name for name in fitting if self._memory.beliefs.ever(name) or self._model.carries(name)
            ]
        if len(fitting) < things.count:
            need.obstacle = (
                need.obstacle or self._untold(things) or _too_few(things, fitting, self._unseen(things))
            )
        elif unseen := self._unseen(things, is_portable=is_portable):
            need.doubt = f"did it for all that were found, but {unseen}"
        elif unclear := self._unclear(things):
            need.doubt = f'can\'t tell whether "{things.noun}" covers {self._listed(unclear, "and")}'
        elif strays := self._referents.may_lie_there(things):
            need.doubt = (
                f"did it for all that it is sure of, but can't tell where {self._listed(strays, 'or')} lies"
            )
        return fitting

    def _unseen(self, things: Things, *, is_portable: bool = True) -> str:
        """What a search of everywhere has had to leave out."""
        referents, beliefs = self._referents, self._memory.beliefs
        if not self._searches.search(things).is_everywhere:
            return ""
        inside = self._searches.may_be_inside(things) and (is_portable or bool(things.noun))
        lids = [name for name in self._model.things() if self._may_be_opened(name)]
        if shut := [name for name in lids * inside if referents.is_unseen_inside(name)]:
            return f"can't see inside {self._listed(shut, 'or')}"
        barred = [
            door for room, way in atlas.unexplored_exits(beliefs) if (door := atlas.door(beliefs, room, way))
        ]
        barred = [door for door in barred if door in lids and self._model.is_closed(door)]
        return f"can't get past {self._listed(barred, 'or')}" if barred else ""

    def _may_be_opened(self, name: str) -> bool:
        """A search leaves out what no key opens, and what the task forbids it to open."""
        return not (self._model.marked(name, KEYLESS) or Triplet(name, IS, OPEN) in self._forbidden)

    def _unclear(self, things: Things) -> list[str]:
        referents = self._referents
        kind = things.noun and referents.names.kind_of(things)
        others = referents.fitting(replace(things, noun="")) if kind else []
        return [name for name in others if kind and referents.names.is_a(name, kind) is None]

    def _is_ruled_out(self, name: str, things: Things, parts: list[Fact | Act], need: Need) -> bool:
        """What the task forbids is an exception to its "all"."""
        facts = self._facts_for(name, things, parts, need) if self._forbidden else []
        moves = any(is_moved(things, part) for part in parts)
        return not self._forbidden.isdisjoint([*facts, *[Triplet(PLAYER, CARRIES, name)] * moves])

    def _facts_for(self, name: str, things: Things, parts: list[Fact | Act], need: Need) -> list[Triplet]:
        facts = []
        for part in parts:
            others = (
                need.chosen.get(each) or self._referents.fitting(each) or [each.noun]
                for each in described(part)
            )
            choice = {each: names[0] for each, names in zip(described(part), others, strict=True)}
            facts += self._grounder.facts(part, choice | {things: name})[0]
        return facts

    def _cheapest(self, things: Things, names: list[str], parts: list[Fact | Act], need: Need) -> list[str]:
        def cost(name: str) -> tuple[int, bool, bool, bool]:
            unmet = sum(not self.holds(fact) for fact in facts[name])
            holder, here = atlas.holder(beliefs, name), atlas.location(beliefs)
            is_shut_away = bool(holder and self._model.is_closed(holder)) or self._model.is_closed(name)
            return unmet, holder != PLAYER, atlas.room_of(beliefs, name) != here, is_shut_away

        beliefs = self._referents.as_of(self._step)
        facts = {name: self._facts_for(name, things, parts, need) for name in names}
        is_an_act = any(isinstance(part, Act) or part.tool for part in parts)
        possible = [name for name in names if is_an_act or not self.is_hopeless(facts[name])]
        # To put one thing somewhere is to add to what lies there.
        fresh = [name for name in possible if not self._was_so_at_first(name, facts[name])]
        is_placing = all(
            is_moved(things, part) and isinstance(part, Fact) and part.subject is things for part in parts
        )
        return sorted(fresh if is_placing and len(fresh) >= things.count > 1 else possible, key=cost)

    def _was_so_at_first(self, name: str, facts: list[Triplet]) -> bool:
        sight = self._referents.first_sight(name, self._referents.start)
        return all(self.holds(fact, sight) for fact in facts)

    def _likeliest(self, things: Things, names: list[str], parts: list[Fact | Act], need: Need) -> list[str]:
        """Of several that fit "the key": one that needs it done, then one in hand, then one in the room."""
        referents = self._referents
        here = atlas.location(referents.as_of(referents.start)) or ""
        is_moved_to = any(
            isinstance(part, Fact) and part.object is things and part.subject != PLAYER for part in parts
        )
        are_containers = all(self._memory.kind(name) == "container" for name in names)
        preferences: list[Callable[[str], bool]] = [
            lambda name: (
                is_moved_to or not self._was_so_at_first(name, self._facts_for(name, things, parts, need))
            ),
            referents.lies_in_what_was_named,
            lambda name: are_containers and not is_moved_to and referents.is_involved(name),
            lambda name: referents.as_of(self._step).holds(PLAYER, CARRIES, name),
            lambda name: referents.passes(name, form.Test(AT, here)),
            lambda name: (
                referents.first_sight(name, referents.start) == first_seen
                and not self._is_spoilt(things, parts)
            ),
        ]
        first_seen = min(referents.first_sight(name, referents.start) for name in names)
        for prefers in preferences:
            names = [name for name in names if prefers(name)] or names
        # "In with the fish" is one place if all the fish lie together.
        is_a_landmark = all(things not in form.terms_of(part) for part in parts)
        is_one_place = is_a_landmark and len({it and it.object for it in map(referents.origin, names)}) == 1
        if len(names) > 1 and self._is_strict and not is_one_place:
            need.obstacle = f'"the {in_words(things)}" could mean {self._listed(names, "or")}; say which'
        return names

    def _listed(self, names: list[str], conjunction: str) -> str:
        words = [f"the {self._memory.words(name)}" for name in dict.fromkeys(names)]
        *first, last = words if len(words) <= _MOST_NAMED else [*words[:_MOST_NAMED], "others"]
        return f"{', '.join(first)} {conjunction} {last}" if first else last


def _untaken(names: list[str], need: Need) -> list[str]:
    return [name for name in names if not any(name in some for some in need.chosen.values())]


def _too_few(things: Things, found: list[str], unseen: str) -> str:
    what = f"only {len(found)} of {things.count}" if found else "no"
    return f"found {what} {in_words(things)}" + (f", and {unseen}" if unseen else "")


def _why_no_facts(part: Fact | Act) -> str:
    what = in_words(part.object if isinstance(part, Fact) else "way")
    is_a_door = isinstance(part, Fact) and part.relation == form.PASSES
    return f"can't tell which way the {what} leads" if is_a_door else f"there is no {what} to go by"
