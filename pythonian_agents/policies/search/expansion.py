"""Expands a state: tries commands in it, and passes on those that do more than waiting does."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from heapq import nlargest
from itertools import chain
from random import Random

from pythonian_agents.domains.fiction.replies import Verdict, first_line, judge, sounds_negative
from pythonian_agents.english.commands import WAYS
from pythonian_agents.english.traits import traits
from pythonian_agents.policies.ideas import priors
from pythonian_agents.policies.search import tuning
from pythonian_agents.policies.search.bandit import TemplateBandit
from pythonian_agents.policies.search.game_model import GameModel
from pythonian_agents.policies.search.handled_commands import HandledCommands
from pythonian_agents.policies.search.ram_facts import BYTE, PARENT, RamFact
from pythonian_agents.policies.search.scope import Scope
from pythonian_agents.policies.search.states import WAIT, Candidate, GroundCommand, State, Thing
from pythonian_agents.policies.search.templates import templates_of

_ANSWERS = "", "yes", "no", "1", "2", "3"
_FOR_ANY_THING = "take {}", "open {}", "enter {}", "turn on {}", "wear {}"
"""What a parser's library does by a thing's attributes, with no handler to show for it."""
_STOCK = 4
"""A reply that a template has got this often is a stock reply."""


class Expander:
    def __init__(self, model: GameModel, scope: Scope, rng: Random) -> None:
        self._model, self._simulator, self._scope, self._rng = model, model.simulator, scope, rng
        templates = templates_of(self._simulator.story, self._simulator.grammar)
        self._bandit = TemplateBandit(templates, rng)
        self._handled = HandledCommands(model, scope, templates, rng)
        self._replies: Counter[tuple[str, str]] = Counter()
        """By template and shape."""
        self._quiet_changes: dict[tuple[str, str], dict[Hashable, list[RamFact]]] = defaultdict(dict)
        self._seen: set[Hashable] = set()
        self._signatures: list[bytes] = []
        """Of the state being expanded, and of the same after a wait."""

    def expand(self, state: State, *, afresh: bool) -> None:
        """`afresh` says that something new has just happened, so that what failed before may work."""
        simulator, room = self._simulator, state.position.room
        asked = simulator.is_asked(state)
        things = [] if asked else self._scope.things(state, afresh=afresh)
        idle = simulator.step(state, WAIT)
        self._remember_signatures(state, idle)
        carried = simulator.carried(state)
        conditions = {
            thing: (
                thing.number in carried,
                thing.number and simulator.noise.attributes(state.ram, thing.number),
            )
            for thing in things
        }
        for candidate in dict.fromkeys(
            [*self._exits(state, afresh), *self._hints(room, things), *self._uses(state, conditions)]
        ):
            self._try(state, idle, candidate)
        if asked:
            self._scope.read(room, state.text)
            for word in self._rng.sample(self._scope.vocabulary, min(len(self._scope.vocabulary), 20)):
                self._try(state, idle, Candidate(word))
            return
        if not state.dark:
            self._model.sightings.update((thing.number, room) for thing in things if thing.number)
            self._seen.update((thing.number, room) for thing in things)
        held = [thing for thing in things if thing.number in carried]
        for handled in self._handled.draw(state, things, held):
            self._try(state, idle, handled, persists=True)
        for drawn in self._bandit.draw(room, conditions, held, [*self._scope.topics[room]] or ["hello"]):
            self._bandit.record(drawn.template, min(self._try(state, idle, drawn), 1) ** 2)
        for spell in list(self._scope.spells):
            self._cast(state, spell, conditions)

    def _cast(self, state: State, spell: str, conditions: dict[Thing, tuple[bool, Hashable]]) -> None:
        """In the genre, a spell is learnt just before each use, and its name is the verb."""
        learnt = self._simulator.step(state, GroundCommand(f"learn {spell}"))
        occasion = spell, self._model.reply_shape(first_line(learnt.text))
        targets = [thing for thing in conditions if self._is_due((occasion, thing, conditions[thing]))]
        if targets and not learnt.over:
            self._model.learn(state, learnt)
            idle = self._simulator.step(learnt, WAIT)
            self._remember_signatures(learnt, idle)
            for thing in targets:
                self._try(learnt, idle, Candidate(f"{spell} {{}}", (thing,)))

    def novelty(self, state: State, room: int) -> int:
        """How many of the things in hand have never been to the room."""
        return sum(self.is_new_to(number, room) for number in self._simulator.carried(state))

    def is_new_to(self, number: int, room: int) -> bool:
        return (number, room) not in self._seen

    def _remember_signatures(self, *states: State) -> None:
        self._signatures = [self._simulator.noise.signature(state.ram) for state in states]

    def _is_new(self, key: Hashable) -> bool:
        is_new = key not in self._seen
        self._seen.add(key)
        return is_new

    def _is_due(self, key: Hashable) -> bool:
        return self._is_new(key) or self._rng.random() < tuning.RETRY

    def _exits(self, state: State, afresh: bool) -> Iterator[Candidate]:
        position = state.position
        if self._is_due((position, state.dark)) or afresh:
            asked = self._simulator.is_asked(state) or state is self._simulator.root
            yield from map(Candidate, WAYS + _ANSWERS * asked)
            if position.seat != position.room:
                yield from map(Candidate, ("stand", "exit"))
                yield from (
                    Candidate("get out of {}", (seat,)) for seat in self._model.named([position.seat])
                )

    def _hints(self, room: int, things: list[Thing]) -> Iterator[Candidate]:
        hints = self._scope.hints[room]
        for hint in [hint for hint, tried in hints.items() if not tried and {"{", "}"}.isdisjoint(hint)]:
            hints[hint] = True
            yield Candidate(hint, tuple(thing for thing in things if hint.endswith(" " + thing.phrase))[:1])

    def _uses(self, state: State, conditions: dict[Thing, tuple[bool, Hashable]]) -> Iterator[Candidate]:
        """What any thing may allow, and what its name suggests."""
        for thing, (held, condition) in conditions.items():
            if self._is_due((thing, thing.number or state.position.room, held, condition, state.dark)):
                uses = priors.uses(traits(thing.phrase), held)
                likeliest = nlargest(tuning.USES_A_THING, uses, key=uses.__getitem__)
                texts = *_FOR_ANY_THING[held:], *likeliest, *["light {}"] * state.dark
                yield from (Candidate(text, (thing,)) for text in texts)

    def _try(self, state: State, idle: State, candidate: Candidate, *, persists: bool = False) -> float:
        """Returns the weight of what it found. `persists` repeats a command that only gets an unusual reply."""
        template, things, topic = candidate
        command = GroundCommand(template.format(*(thing.phrase for thing in things), topic=topic), things)
        if (reply := self._simulator.peek(state, command.text, self._signatures)) is not None:
            if template == "take {}" and things[0].number and judge(reply) is Verdict.OVERLOADED:
                self._model.portable.add(things[0].number)
            if self._replies[template, self._model.reply_shape(first_line(reply))] >= _STOCK:
                return 0
        after = self._simulator.step(state, command)
        if after.over:
            return self._learn(state, idle, after) or 0
        reply_key = template, self._model.reply_shape(first_line(after.text))
        self._replies[reply_key] += 1
        self._mask_bookkeeping(reply_key, after, idle)
        found = self._learn(state, idle, after)
        is_unusual = self._replies[reply_key] == 1 and judge(after.text).understood
        if is_unusual:
            self._scope.read(after.position.room, after.text)
        may_go_on = found or (is_unusual and (persists or template in WAYS))
        if may_go_on and after.position == state.position:
            self._persist(after, command)
        if found is not None or may_go_on:
            self._remember_signatures(state, idle)
        return found or 0

    def _persist(self, state: State, command: GroundCommand) -> None:
        """Repeat a command while it finds something or the replies differ, as in digging or a fight."""
        for _ in range(tuning.MOST_REPEATS):
            after = self._simulator.step(state, command)
            found = self._learn(state, self._simulator.step(state, WAIT), after)
            reply = first_line(after.text)
            advances = command.text in WAYS and not sounds_negative(reply)
            goes_on = judge(reply) is Verdict.ANSWERED and (advances or reply != first_line(state.text))
            if after.over or after.position != state.position or not (found or goes_on):
                return
            state = after

    def _mask_bookkeeping(self, reply_key: tuple[str, str], after: State, idle: State) -> None:
        """What changes under a stock refusal, or alike for thing after thing, is the library's."""
        if not (own := _quiet_changes(after, idle)):
            return
        assert after.move
        line, noise = first_line(after.text), self._simulator.noise
        alike = self._quiet_changes[reply_key]
        alike[after.move.command.things[:1]] = [fact for fact in own if fact.bits == BYTE]
        if len(alike) > _STOCK:
            noise.dismiss(chain.from_iterable(alike.values()))
            self._quiet_changes[reply_key] = {things: [] for things in alike}
        # An aside in brackets tells of something that the parser did unasked.
        refused = judge(line) is not Verdict.ANSWERED and after.text.strip() == line
        if refused and len(alike) >= _STOCK:
            noise.dismiss(own)

    def _learn(self, state: State, idle: State, after: State) -> float | None:
        """None if the command did no more than waiting does."""
        move = after.move
        assert move
        move.facts = list(filter(self._simulator.noise.matters, _own_changes(after, idle)))
        stayed = after.position in (state.position, idle.position) and after.score in (
            state.score,
            idle.score,
        )
        if stayed and not move.facts and after.machine.seen.state != "won":
            return None
        found = self._model.learn(state, after, controlled=True)
        if found and not after.over:
            self._scope.read(after.position.room, after.text)
        return None if stayed and not move.facts else found


def _own_changes(after: State, idle: State) -> list[RamFact]:
    """What the command changed and waiting didn't."""
    assert after.move and idle.move
    return [fact for fact in after.move.facts if fact not in idle.move.facts]


def _quiet_changes(after: State, idle: State) -> list[RamFact]:
    """The command's own changes, if it moved nothing and scored nothing."""
    move, own = after.move, _own_changes(after, idle)
    assert move
    is_visible = move.reward or move.arrival != move.origin or any(fact.bits == PARENT for fact in own)
    return [] if is_visible else own
