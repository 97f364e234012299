"""What follows from the beliefs in a house: which key to try, which tool to use, what a note says."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from math import inf

from memory import atlas
from memory.graph import Facts
from memory.index import Triplet
from memory.relations import CARRIES, CLOSED, IN, IS, LOCKED, ON, OPEN, PLAYER, UNLOCKS
from pythonian_agents.domains.household import operators
from pythonian_agents.domains.household.claims import Claims
from pythonian_agents.domains.household.clues import LOCKS
from pythonian_agents.domains.household.cooking import BURNED, COOKINGS, CUTS, TOOLS, is_cookbook
from pythonian_agents.domains.household.unplanned_commands import unplanned_commands
from pythonian_agents.english import kinds
from pythonian_agents.english.noun_phrases import head
from pythonian_agents.planning.goals import Brief
from pythonian_agents.planning.model import WorldModel
from pythonian_agents.planning.operators import Action, Operator
from pythonian_agents.planning.situation import BARRED, Situation
from pythonian_agents.planning.solver import Step
from pythonian_agents.world.marks import FIXED, INEDIBLE, KEYLESS, MISFITS

_ANY_OF = {operators.CUT: {*CUTS.values()}, operators.COOKED: {*COOKINGS.values(), BURNED}}
_FETCHING_A_KEY = 20
_COMMAND_FOR = {OPEN: "open", CLOSED: "close", LOCKED: "lock", operators.UNLOCKED: "unlock"}


class HouseholdModel(WorldModel):
    def __init__(self, brief: Brief) -> None:
        super().__init__(brief)
        self.claims = Claims(brief)
        self._candidates: dict[str, Callable[[str], list[str]]] = {
            operators.MAY_FIT: self.keys_for,
            operators.MAKES: self._tools_for,
            operators.MAY_TEACH: self._books_for,
        }

    def learnt_operators(self) -> Sequence[Operator]:
        self.claims.update(self.attempts)
        return self.claims.recipes

    def follows(self, fact: Triplet, facts: Facts, step: int) -> bool | None:
        thing, relation, object_ = fact
        if relation == IS and (known := self._is_in_state(thing, object_, facts, step)) is not None:
            return known
        if relation == operators.SEEMS:
            tests = {CLOSED: self._seems_closed, LOCKED: self.seems_locked, operators.PRESENT: self._exists}
            return tests[object_](thing)
        if relation == operators.LACKS_VERB:
            tries = (
                tries[0] for typed, tries in self.attempts.refused.items() if typed.startswith(f"{object_} ")
            )
            return any("not a verb" in attempt.episode.text for attempt in tries)
        return super().follows(fact, facts, step)

    def derive(self, subject: str | None, relation: str, object_: str | None) -> Sequence[Triplet] | None:
        if object_ and relation in self._candidates:
            names = self._candidates[relation](object_)
            return [Triplet(name, relation, object_) for name in names if subject in (None, name)]
        if subject and relation == operators.HELD_BY:
            holder = self._holder(subject)
            return [Triplet(subject, relation, holder)] if holder and object_ in (None, holder) else []
        return super().derive(subject, relation, object_)

    def suits(self, operator: Operator, variable: str, thing: str) -> bool:
        kind = self.memory.kind(thing)
        if variable == "?holder":
            return kind == ("supporter" if operator.gives[0][1] == ON else "container")
        if variable == "?lock":
            return kind in ("container", "door")
        if variable == "?food":
            return kind == "item" and not (
                kinds.is_key(thing) or kinds.is_text(thing) or self.marked(thing, INEDIBLE)
            )
        if operator.gives[0][1:] == (IS, operators.READ):
            return kinds.is_text(thing)
        return variable != "?thing" or (kind == "item" and not self.marked(thing, FIXED))

    def other_commands(self, in_view: list[str]) -> Iterator[str]:
        return unplanned_commands(self, in_view)

    def trial_of(self, fact: Triplet) -> Triplet | None:
        lock, is_about_a_lock = fact.subject, fact.object in (LOCKED, operators.UNLOCKED)
        is_known = any(self.times_shown(Triplet(lock, IS, state)) for state in (LOCKED, OPEN))
        return Triplet(lock, IS, operators.TRIED) if is_about_a_lock and not is_known else None

    def replacements(self, fact: Triplet) -> Sequence[Triplet]:
        is_a_lock = fact[1:] == (IS, LOCKED)
        return [fact._replace(object=operators.UNLOCKED)] if is_a_lock else super().replacements(fact)

    def takes_preparation(self, door: str) -> bool:
        return self.seems_locked(door)

    def cost_of_opening(self, situation: Situation, thing: str, room: str) -> float:
        if not self.seems_locked(thing):
            return super().cost_of_opening(situation, thing, room)
        for key in self.keys_for(thing):
            command = self.domain.say(self.memory, operators.UNLOCK, lock=thing, key=key)
            action = Action(command, command, thing, needs=(Triplet(PLAYER, CARRIES, key),))
            if not situation.was_refused(action, room):
                return 2 if self.carries(key) else _FETCHING_A_KEY if self.is_placed(key) else BARRED
        return inf

    def clues(self) -> Mapping[Triplet, str]:
        return {
            claim._replace(relation=UNLOCKS) if claim.relation == LOCKS else claim: self.claims.sources[claim]
            for claim in self.claims.facts.match()
        }

    def expected_place(self, thing: str) -> tuple[str, str] | None:
        for claim in self.claims.facts.match(thing, IN):
            if not self.was_searched(claim.object) and self.memory.kind(claim.object) != "room":
                return claim.object, self.claims.sources[claim]
        return None

    def source_of(self, fact: Triplet) -> str | None:
        claimant = self.claims.sources.get(fact)
        return super().source_of(fact) or (claimant and f"{claimant} says")

    def purpose(self, step: Step) -> str | None:
        book = self.claims.sources.get(step.fact)
        return f"the recipe in {book} says so" if book else super().purpose(step)

    def grounds(self, step: Step) -> Iterator[str]:
        for key, relation, lock in step.action.given:
            if relation == operators.MAY_FIT:
                source = self.source_of(Triplet(key, UNLOCKS, lock)) or self.source_of(
                    Triplet(key, LOCKS, lock)
                )
                yield (
                    f"{source} that the {self.memory.words(key)} fits" if source else "no key is known to fit"
                )

    def obstacle(self, thing: str, fact: Triplet) -> str | None:
        if self.marked(thing, KEYLESS):
            return "it is locked and no key fits"
        states = [state for state in self.beliefs.objects(thing, IS) if state in (*TOOLS, BURNED)]
        is_done_for = fact.relation == IS and states
        return super().obstacle(thing, fact) or (
            f"it is {' and '.join(states)} already" if is_done_for else None
        )

    def named_keys(self, lock: str) -> list[str]:
        """The keys that are known or said to fit a lock, and haven't failed to, surest first."""
        believed = self.beliefs.match(None, UNLOCKS, lock)
        claimed = [
            claim for relation in (UNLOCKS, LOCKS) for claim in self.claims.facts.match(None, relation, lock)
        ]
        told = [fact for fact in believed if self.is_only_told(fact)]
        # A key that is told of and nowhere to be seen must not keep the others from being tried.
        named = [
            *(fact for fact in believed if fact not in told),
            *claimed,
            *(f for f in told if self._exists(f[0])),
        ]
        return [key for key, _, _ in named if not self.memory.notes.holds(key, MISFITS, lock)]

    def keys_for(self, lock: str) -> list[str]:
        """The keys to try in a lock, likeliest first. One may be yet to be found."""
        if self.marked(lock, KEYLESS):
            return []
        if named := self.named_keys(lock):
            return named
        untried = [
            key for key in self._placed(kinds.is_key) if not self.memory.notes.holds(key, MISFITS, lock)
        ]
        words = set(lock.split())
        untried.sort(key=lambda key: (not self.carries(key), -len(words & set(key.split()))))
        return [*untried, f"key to the {self.memory.words(lock)}"]

    def seems_locked(self, lock: str) -> bool:
        """Whether to go for a key before trying to open it."""
        if self.is_shown(Triplet(lock, IS, LOCKED)):
            tried = self.attempts.refusals(self.domain.say(self.memory, "open ?lock", lock=lock))
            return bool(tried or self.named_keys(lock)) or self.marked(lock, KEYLESS)
        claims = self.claims.facts
        keys = self.beliefs.subjects(UNLOCKS, lock) + claims.subjects(UNLOCKS, lock)
        if not keys or self._is_unlocked(lock, self.beliefs, self.memory.step):
            return False
        return claims.holds(lock, IS, LOCKED) or any(map(self._exists, keys))

    def _holder(self, thing: str) -> str | None:
        """The container or supporter that a thing is in or on, or is said to be."""
        if atlas.holder(self.beliefs, thing):
            return self.beliefs.value(thing, IN) or self.beliefs.value(thing, ON)
        said, _ = self.expected_place(thing) or ("", "")
        can_hold = self.memory.kind(said) in ("container", "supporter") or head(said) in kinds.LOCKS
        return said if said and can_hold else None

    def _seems_closed(self, thing: str) -> bool:
        is_unseen = self.memory.kind(thing) is None and self._said_to_be_already(thing, OPEN) is None
        return self.is_closed(thing) or (is_unseen and head(thing) in kinds.LOCKS)

    def _exists(self, thing: str) -> bool:
        return self.is_placed(thing) and self.memory.kind(thing) is not None

    def _is_in_state(self, thing: str, state: str, facts: Facts, step: int) -> bool | None:
        if state == operators.UNLOCKED:
            return self._is_unlocked(thing, facts, step)
        if state == operators.READ:
            return thing in self.claims.readings and self.claims.readings[thing].step <= step
        if state in _COMMAND_FOR and self.memory.kind(thing) is None:
            # Beliefs may have it under a shorter name than the goal's.
            return (self._said_to_be_already(thing, state) or inf) <= step
        return any(self.is_shown(Triplet(thing, IS, each), facts) for each in _ANY_OF.get(state, ())) or None

    def _is_unlocked(self, lock: str, facts: Facts, step: int) -> bool:
        if self.is_shown(Triplet(lock, IS, LOCKED), facts):
            return False
        edits, locked = self.beliefs.edits, Triplet(lock, IS, LOCKED)
        unlockings = (
            edit for edit in map(edits.__getitem__, edits.positions(locked)) if edit.kind == "retract"
        )
        times = [edit.source.step for edit in unlockings if edit.source.origin != "told"]
        times += self.times_shown(Triplet(lock, IS, OPEN))
        return min([*times, self._said_to_be_already(lock, operators.UNLOCKED) or inf]) <= step

    def _said_to_be_already(self, thing: str, state: str) -> int | None:
        """The step at which the game said that a thing was in this state already."""
        start = f"{_COMMAND_FOR[state]} {thing}"
        tries = (
            tries for typed, tries in self.attempts.refused.items() if typed.partition(" with ")[0] == start
        )
        return max(
            (each.step for some in tries for each in some if each.refusal == "already so"), default=None
        )

    def _placed(self, test: Callable[[str], bool]) -> list[str]:
        return [name for name in self.things() if test(name) and self.is_placed(name)]

    def _tools_for(self, state: str) -> list[str]:
        nouns = TOOLS.get(state, ())
        tools = self._placed(lambda name: head(name) in nouns)
        return sorted(tools, key=lambda tool: not self.carries(tool)) or list(nouns[:1])

    def _books_for(self, dish: str) -> list[str]:
        if self.claims.recipes or self._exists(dish):
            return []
        return [
            book for book in self._placed(is_cookbook) or ["cookbook"] if book not in self.claims.readings
        ]
