"""What the planner takes to be true: beliefs, hearsay, and what follows from them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from memory import atlas
from memory.core import ISA
from memory.graph import Facts
from memory.index import Triplet
from memory.relations import AT, CARRIES, CLOSED, HAS_DOOR, IN, IS, LOCKED, ON, OPEN, PLAYER, UNLOCKS
from pythonian_agents.english import kinds as genre
from pythonian_agents.planning import standard
from pythonian_agents.planning.clues import LOCKS
from pythonian_agents.planning.experience import Experience
from pythonian_agents.planning.goals import Brief
from pythonian_agents.planning.hearsay import Hearsay
from pythonian_agents.planning.operators import Action, Operator
from pythonian_agents.world.marks import GONE, KEYLESS, MARKED, MISFITS, SEARCHED

_PERCEIVED_RELATIONS = {AT, IN, ON, CARRIES, UNLOCKS}
_PERCEIVED_STATES = {OPEN, CLOSED, LOCKED}
_ANY_OF = {standard.CUT: {*genre.CUTS.values()}, standard.COOKED: {*genre.COOKINGS.values(), "burned"}}


class Knowledge:
    def __init__(self, brief: Brief) -> None:
        self.memory, self.beliefs = brief.memory, brief.memory.beliefs
        self.experience = Experience(self.memory)
        self.hearsay = Hearsay(self.memory, self.experience, brief.text, loose=brief.loose)
        self._operators: tuple[Operator, ...] = ()
        self._by_effect: dict[tuple[str, str], list[Operator]] = {}
        self._derived: dict[str, Callable[[str], list[str]]] = {
            standard.MAY_FIT: self.keys_for,
            standard.MAKES: self._tools_for,
            standard.MAY_TEACH: self._books_for,
        }

    def update(self, extra: tuple[Operator, ...] = ()) -> None:
        self.experience.update()
        self.hearsay.update()
        operators = *extra, *self.hearsay.recipes, *standard.OPERATORS
        if operators != self._operators:
            self._operators, self._by_effect = operators, {}

    def marked(self, name: str, mark: str) -> bool:
        return self.memory.notes.holds(name, MARKED, mark)

    def holds(self, fact: Triplet, step: int | None = None) -> bool:
        """Whether a fact holds now, or held after an earlier step."""
        now = self.memory.step
        step = now if step is None else step
        facts = self.beliefs if step == now else self.beliefs.as_of(step)
        if facts.holds(*fact):
            return True
        if fact.relation in _PERCEIVED_RELATIONS:
            return False
        if fact.relation == IS and fact.object in _PERCEIVED_STATES:
            # Beliefs may have it under a shorter name than the goal's.
            was_told = self.experience.already.get((fact.subject, fact.object), step + 1) <= step
            return was_told and self.memory.kind(fact.subject) is None
        follows = self._follows(fact, facts, step)
        if follows is not None:
            return follows
        # No reader perceives this, so it holds once a command that gives it has worked.
        commands = (
            action.command.lower() for action in self._actions(fact, self.memory.words, guarded=False)
        )
        return any(self.experience.successes.get(command, step + 1) <= step for command in commands)

    def actions(self, fact: Triplet, words: Callable[[str], str] | None = None) -> Iterator[Action]:
        """The actions that give a fact, but for those that their operators rule out."""
        if fact.relation == CARRIES and self.marked(fact.object, GONE):
            return iter(())
        return self._actions(fact, words or self.memory.words, guarded=True)

    def lookup(self, subject: str | None, relation: str, object_: str | None) -> Sequence[Triplet]:
        if object_ and relation in self._derived:
            return [Triplet(name, relation, object_) for name in self._derived[relation](object_)]
        if subject and relation == standard.HELD_BY:
            holder = self.holder(subject)
            return [Triplet(subject, relation, holder)] if holder else []
        if subject and object_:
            fact = Triplet(subject, relation, object_)
            return [fact] if self.holds(fact) else []
        return self.beliefs.match(subject, relation, object_)

    def holder(self, thing: str) -> str | None:
        """The container or supporter that a thing is in or on, or is said to be."""
        if atlas.holder(self.beliefs, thing):
            return self.beliefs.value(thing, IN) or self.beliefs.value(thing, ON)
        said = self.said_to_hold(thing)
        if said is None:
            return None
        kind = self.memory.kind(said)
        return said if kind in ("container", "supporter") or genre.noun(said) in genre.LOCKS else None

    def said_to_hold(self, thing: str) -> str | None:
        """The holder or room that some text gives for a thing, unless the agent has looked there."""
        places = (place for _, _, place in self.hearsay.claims.match(thing, IN, None))
        return next((p for p in places if not self.was_searched(p) and self.memory.kind(p) != "room"), None)

    def was_searched(self, holder: str) -> bool:
        return self.marked(holder, SEARCHED) or bool(self.beliefs.spans(Triplet(holder, IS, OPEN)))

    def named_keys(self, lock: str) -> list[str]:
        """The keys that are known or said to fit a lock, and haven't failed to."""
        claims = self.hearsay.claims
        said = [key for relation in (UNLOCKS, LOCKS) for key, _, _ in claims.match(None, relation, lock)]
        keys = self.beliefs.subjects(UNLOCKS, lock) + said
        return [key for key in keys if not self.memory.notes.holds(key, MISFITS, lock)]

    def keys_for(self, lock: str) -> list[str]:
        """The keys to try in a lock, likeliest first. One may be yet to be found."""
        if self.marked(lock, KEYLESS):
            return []
        if named := self.named_keys(lock):
            return named
        untried = [
            key for key in self._things(genre.is_key) if not self.memory.notes.holds(key, MISFITS, lock)
        ]
        words = set(lock.split())
        untried.sort(key=lambda key: (not self.carries(key), -len(words & set(key.split()))))
        return [*untried, f"key to the {self.memory.words(lock)}"]

    def carries(self, thing: str) -> bool:
        return self.beliefs.holds(PLAYER, CARRIES, thing)

    def is_placed(self, thing: str) -> bool:
        return atlas.holder(self.beliefs, thing) is not None

    def seems_closed(self, thing: str) -> bool:
        if self.beliefs.holds(thing, IS, CLOSED):
            return True
        is_unseen = self.memory.kind(thing) is None and (thing, OPEN) not in self.experience.already
        return is_unseen and genre.noun(thing) in genre.LOCKS

    def seems_locked(self, lock: str) -> bool:
        """Whether to go for a key before trying to open it."""
        if self.beliefs.holds(lock, IS, LOCKED):
            tried = self.experience.refusals_of(f"open {self.memory.words(lock)}")
            return bool(tried or self.named_keys(lock)) or self.marked(lock, KEYLESS)
        claims = self.hearsay.claims
        keys = self.beliefs.subjects(UNLOCKS, lock) + [key for key, _, _ in claims.match(None, UNLOCKS, lock)]
        if not keys or self._is_unlocked(lock, self.beliefs, self.memory.step):
            return False
        return claims.holds(lock, IS, LOCKED) or any(map(self.is_placed, keys))

    def _actions(self, fact: Triplet, words: Callable[[str], str], *, guarded: bool) -> Iterator[Action]:
        effect = fact.relation, fact.object if fact.relation == IS else ""
        if effect not in self._by_effect:
            self._by_effect[effect] = [
                operator
                for operator in self._operators
                if any(r == effect[0] and (effect[1] in ("", o) or o[0] == "?") for _, r, o in operator.gives)
            ]
        for operator in self._by_effect[effect]:
            for bound in operator.bindings(fact, self.lookup):
                if not (guarded and operator.ruled_out(bound, self.lookup)):
                    yield operator.action(bound, words)

    def _follows(self, fact: Triplet, facts: Facts, step: int) -> bool | None:
        """Whether a fact follows from others. None: it isn't of the sort that does."""
        thing, relation, object_ = fact
        if relation == IS:
            return self._is_in_state(thing, object_, facts, step)
        if relation == standard.SEEMS:
            tests = {CLOSED: self.seems_closed, LOCKED: self.seems_locked, standard.PRESENT: self.is_placed}
            return tests[object_](thing) if object_ in tests else None
        if relation == standard.NEAR:
            here = atlas.location(facts)
            return here in (object_, atlas.room_of(facts, object_), *facts.subjects(HAS_DOOR, object_))
        if relation == standard.LACKS_VERB:
            return object_ in self.experience.unknown_verbs
        if relation == standard.HAS_CHECKED and self.marked(PLAYER, SEARCHED):
            return True
        return None

    def _is_in_state(self, thing: str, state: str, facts: Facts, step: int) -> bool | None:
        if state == standard.UNLOCKED:
            return self._is_unlocked(thing, facts, step)
        if state == standard.DROPPED:
            return facts.value(thing, AT) is not None
        if state == standard.READ:
            reading = self.experience.readings.get(thing)
            return reading is not None and reading.episode.step <= step
        if state in _ANY_OF and _ANY_OF[state].intersection(facts.objects(thing, IS)):
            return True
        return None

    def _is_unlocked(self, lock: str, facts: Facts, step: int) -> bool:
        if facts.holds(lock, IS, LOCKED):
            return False
        times = [span.since for span in self.beliefs.spans(Triplet(lock, IS, OPEN))]
        times += [span.until for span in self.beliefs.spans(Triplet(lock, IS, LOCKED)) if span.until]
        times.append(self.experience.already.get((lock, standard.UNLOCKED), step + 1))
        return min(times) <= step

    def _things(self, test: Callable[[str], bool]) -> list[str]:
        names = (name for name, _, kind in self.memory.notes.match(None, ISA) if kind != "room")
        return [name for name in names if test(name) and self.is_placed(name)]

    def _tools_for(self, state: str) -> list[str]:
        nouns = genre.TOOLS.get(state, ())
        tools = self._things(lambda name: genre.noun(name) in nouns)
        return sorted(tools, key=lambda tool: not self.carries(tool)) or list(nouns[:1])

    def _books_for(self, dish: str) -> list[str]:
        if self.hearsay.recipes or self.is_placed(dish):
            return []
        books = self._things(genre.is_cookbook) or ["cookbook"]
        return [book for book in books if book not in self.experience.readings]
