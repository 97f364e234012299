"""Tries commands in a state, and passes on those that do more than waiting does."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator
from itertools import chain, islice
from random import Random

from pythonian_agents.domains.fiction.replies import Verdict, first_line, judge, sounds_negative
from pythonian_agents.english.commands import WAYS
from pythonian_agents.english.traits import traits
from pythonian_agents.policies.ideas import priors
from pythonian_agents.policies.search import tuning
from pythonian_agents.policies.search.bandit import TemplateBandit, ThingInView
from pythonian_agents.policies.search.game_model import GameModel
from pythonian_agents.policies.search.handled_commands import HandledCommands
from pythonian_agents.policies.search.near_misses import NearMiss, Occasion, is_rare
from pythonian_agents.policies.search.ram_facts import BYTE, PARENT, RamFact
from pythonian_agents.policies.search.scope import Scope
from pythonian_agents.policies.search.states import WAIT, GroundCommand, State, Thing
from pythonian_agents.policies.search.templates import TOPIC, templates_of

_ANSWERS = ("", "yes", "no", "1", "2", "3")
_Candidate = tuple[str, tuple[Thing, ...]]
"""A template and its things."""
_LOOKS = ("examine {}", "read {}", "look")


class Prober:
    def __init__(self, model: GameModel, scope: Scope, rng: Random, half: int | None) -> None:
        self._model, self._simulator, self._scope, self._rng = model, model.simulator, scope, rng
        templates = templates_of(self._simulator.story, self._simulator.grammar)
        self._templates = {template.text for template in templates}
        self._bandit = TemplateBandit(templates, rng, half)
        self._handled = HandledCommands(model, scope, templates, rng)
        self._replies: dict[tuple[str, str], set[Occasion]] = defaultdict(set)
        self._quiet_changes: dict[tuple[str, str], dict[Hashable, list[RamFact]]] = defaultdict(dict)
        self._has_a_stock_reply = set(WAYS)
        """Until a template has one, nothing shows that its other replies are special."""
        self._near_misses: dict[int, list[NearMiss]] = defaultdict(list)
        self._tricks: dict[Thing, dict[str, NearMiss]] = defaultdict(dict)
        """By thing and then by template, the near misses with that thing alone."""
        self._seen: set[Hashable] = set()
        self._signatures: list[bytes] = []
        """Of the state being visited, and of the same after a wait."""
        self._reply_shape = model.reply_shape

    def visit(self, state: State, news: GroundCommand | None, *, afresh: bool) -> None:
        """`news` is the discovery that is being followed up, and `afresh` says that this has only begun."""
        asked = self._simulator.is_asked(state)
        things = [] if asked else self._scope.things(state, afresh=afresh)
        idle = self._simulator.step(state, WAIT)
        self._remember_signatures(state, idle)
        subjects = self._subjects(state, things)
        for text, named in [
            *self._exits(state, afresh),
            *self._suggestions(state, subjects),
            *self._uses(state, subjects),
            *self._tricks_to_try(state, subjects),
            *self._tools_to_try(state, subjects),
        ]:
            self._try(state, idle, text, named)
        for candidate in () if asked else self._handled.draw(state, things):
            self._try(state, idle, *candidate)
        if not state.dark:
            self._model.sightings.update((thing.number, state.position.room) for thing in things)
            self._seen.update((thing.number, state.position.room) for thing in things)
        elif self._rng.random() > tuning.PROBE_IN_THE_DARK:
            return
        self._retry_near_misses(state, idle, things, afresh)
        words = list(self._scope.topics[state.position.room])
        if asked:
            self._scope.read(state.position.room, state.text)
            for word in self._rng.sample(self._scope.vocabulary, min(len(self._scope.vocabulary), 20)):
                self._try(state, idle, word, ())
        for arm, _, named, word in self._bandit.draw(
            state.position, subjects, words, news, retry=afresh or self._rng.random() < tuning.RETRY_TEMPLATES
        ):
            # Squared, or putting each thing into every other would crowd out the rest.
            arm.finds += min(self._try(state, idle, arm.text, named, word), 1) ** 2

    def novelty(self, state: State, room: int) -> int:
        """How many of the things in hand have never been to the room."""
        return sum(self.is_new_to(number, room) for number in self._simulator.carried(state))

    def is_new_to(self, number: int, room: int) -> bool:
        return (number, room) not in self._seen

    def tricks_of(self, thing: Thing) -> list[str]:
        """The templates that get a reply of their own with this thing: perhaps only the place is wrong."""
        return [
            text
            for text, miss in self._tricks[thing].items()
            if text in self._has_a_stock_reply and all(things == (thing,) for _, things in miss.situations)
        ]

    def _subjects(self, state: State, things: list[Thing]) -> list[ThingInView]:
        model, carried, wandering = (
            self._model,
            self._simulator.carried(state),
            self._simulator.noise.wandering,
        )
        return [
            ThingInView(
                thing,
                thing.number in carried,
                thing.number in wandering,
                thing.number
                if thing.number in model.portable or thing.number in wandering
                else (thing, state.position.room),
                model.condition(state, thing),
            )
            for thing in things
        ]

    def _remember_signatures(self, *states: State) -> None:
        self._signatures = [self._simulator.noise.signature(state.ram) for state in states]

    def _exits(self, state: State, afresh: bool) -> Iterator[_Candidate]:
        if self._is_new((state.position, state.dark)) or afresh or self._rng.random() < tuning.RETRY_EXITS:
            asked = self._simulator.is_asked(state) or state is self._simulator.root
            yield from ((way, ()) for way in WAYS + _ANSWERS * asked)

    def _suggestions(self, state: State, subjects: list[ThingInView]) -> Iterator[_Candidate]:
        hints = self._scope.hints[state.position.room]
        for hint in [hint for hint, tried in hints.items() if not tried and {"{", "}"}.isdisjoint(hint)]:
            hints[hint] = True
            yield hint, tuple(each.thing for each in subjects if hint.endswith(" " + each.thing.phrase))[:1]

    def _uses(self, state: State, subjects: list[ThingInView]) -> Iterator[_Candidate]:
        """What the things' names suggest."""
        for thing, held, _, identity, _ in subjects:
            if self._is_new((identity, held, state.dark)) or self._rng.random() < tuning.RETRY_USES:
                uses = priors.uses(traits(thing.phrase), held)
                texts = [text for text, chance in uses.items() if chance >= tuning.LEAST_OBVIOUS_USE]
                yield from ((text, (thing,)) for text in texts + ["turn on {}", "light {}"] * state.dark)

    def _tricks_to_try(self, state: State, subjects: list[ThingInView]) -> Iterator[_Candidate]:
        for thing in (each.thing for each in subjects if each.held):
            for text in self.tricks_of(thing):
                if self._is_new((text, thing, state.position)):
                    yield text, (thing,)

    def _tools_to_try(self, state: State, subjects: list[ThingInView]) -> Iterator[_Candidate]:
        """What nearly works with bare hands may work with a tool."""
        held = {each.thing: each.held for each in subjects}
        for miss in self._near_misses[state.position.room]:
            text = f"{miss.text} with {{}}"
            if text in self._templates and len(miss.things) == 1 and miss.things[0] in held:
                tools = (tool for tool in held if held[tool] and tool not in miss.things)
                yield from ((text, (*miss.things, tool)) for tool in tools if self._is_new((miss, tool)))

    def _is_new(self, key: Hashable) -> bool:
        is_new = key not in self._seen
        self._seen.add(key)
        return is_new

    def _retry_near_misses(self, state: State, idle: State, things: list[Thing], afresh: bool) -> None:
        misses, eagerness = self._near_misses[state.position.room], 30 if afresh else 2
        misses[:] = [miss for miss in misses if is_rare(miss.text, miss.situations)]
        possible = [miss for miss in misses if set(miss.things).issubset(things)]
        # In a game of many jokes they would take every step.
        possible.sort(key=lambda miss: (1 + miss.retries + len(miss.raised)) * self._rng.random())
        for miss in possible[: tuning.NEAR_MISSES_A_VISIT]:
            belief = 1 if miss.text in self._has_a_stock_reply else tuning.UNPROVEN_NEAR_MISS
            if TOPIC in miss.text:
                self._raise_topics(state, idle, miss, belief)
            elif self._rng.random() * (2 + miss.retries) < eagerness * belief:
                self._retry(state, idle, miss)

    def _raise_topics(self, state: State, idle: State, miss: NearMiss, belief: float) -> None:
        scope = self._scope
        topics = chain(scope.topics[state.position.room], scope.topics[0], scope.vocabulary)
        count = int(tuning.TOPICS_A_VISIT * belief * 30 / (30 + len(miss.raised)) + self._rng.random())
        for word in list(islice((word for word in topics if word not in miss.raised), count)):
            miss.raised.add(word)
            self._try(state, idle, miss.text, miss.things, word)

    def _retry(self, state: State, idle: State, miss: NearMiss) -> None:
        miss.retries += 1
        command = GroundCommand(miss.text.format(*(thing.phrase for thing in miss.things)), miss.things)
        reply = self._simulator.peek(state, command.text, self._signatures)
        if reply is None or first_line(reply) != miss.reply or miss.retries == 1:
            self._repeat(state, idle, command)

    def _repeat(self, state: State, idle: State, command: GroundCommand) -> None:
        """Repeat the command for as long as the replies differ, or tell of headway in some direction."""
        last_reply = None
        for _ in range(tuning.MOST_REPEATS):
            after = self._simulator.step(state, command)
            if self._learn(state, idle, after) is not None or after.over:
                return
            reply = first_line(after.text)
            advances = command.text in WAYS and not (judge(reply).failed or sounds_negative(reply))
            if reply == last_reply and not advances:
                return
            state, last_reply = after, reply
            if not judge(last_reply).understood:
                return
            idle = self._simulator.step(state, WAIT)

    def _try(self, state: State, idle: State, text: str, things: tuple[Thing, ...], word: str = "") -> float:
        """Returns the weight of what it found."""
        if TOPIC in text and not word:
            word = self._rng.choice([*self._scope.topics[state.position.room], "hello"])
        command = GroundCommand(text.format(*(thing.phrase for thing in things), topic=word), things)
        if self._gets_a_stock_reply(state, text, command):
            return 0
        after = self._simulator.step(state, command)
        if after.over:
            return self._learn(state, idle, after) or 0
        self._mask_bookkeeping(text, after, idle)
        found = self._learn(state, idle, after)
        if found is not None:
            if after.position == state.position and self._is_new((state.position, command)):
                self._persist(after, command)
            self._remember_signatures(state, idle)
        self._note_reply(state.position.room, text, things, after.text, changed=found is not None)
        return found or 0

    def _persist(self, state: State, command: GroundCommand) -> None:
        """Repeat a command for as long as it finds something, as digging may."""
        for _ in range(tuning.MOST_REPEATS):
            after = self._simulator.step(state, command)
            if after.over or not self._learn(state, self._simulator.step(state, WAIT), after):
                return
            state = after

    def _gets_a_stock_reply(self, state: State, text: str, command: GroundCommand) -> bool:
        """Whether the command changes nothing, and is answered as its template usually is."""
        reply = self._simulator.peek(state, command.text, self._signatures)
        if reply and text == "take {}" and command.things[0].number and judge(reply) is Verdict.OVERLOADED:
            self._model.portable.add(command.things[0].number)
        return reply is not None and not is_rare(
            text, self._replies[text, self._reply_shape(first_line(reply))]
        )

    def _note_reply(
        self, room: int, text: str, things: tuple[Thing, ...], reply: str, *, changed: bool
    ) -> None:
        line = first_line(reply)
        situations = self._replies[text, self._reply_shape(line)]
        if not is_rare(text, situations) or (room, things) in situations:
            return
        situations.add((room, things))
        is_an_attempt = text not in _LOOKS and (things or TOPIC not in text)
        if not changed and is_an_attempt and judge(line).understood:
            self._add_near_miss(room, NearMiss(text, things, line, situations))
        if not is_rare(text, situations):
            self._has_a_stock_reply.add(text)
        if len(situations) == 1:
            self._scope.read(room, reply)

    def _add_near_miss(self, room: int, near_miss: NearMiss) -> None:
        if all(
            (old.text, old.things) != (near_miss.text, near_miss.things) for old in self._near_misses[room]
        ):
            self._near_misses[room].append(near_miss)
        if len(near_miss.things) == 1 and TOPIC not in near_miss.text:
            self._tricks[near_miss.things[0]].setdefault(near_miss.text, near_miss)

    def _mask_bookkeeping(self, text: str, after: State, idle: State) -> None:
        """What changes under a stock refusal, or alike for thing after thing, is the library's."""
        if not (own := _quiet_changes(after, idle)):
            return
        assert after.move
        line, noise = first_line(after.text), self._simulator.noise
        key = text, self._reply_shape(line)
        alike = self._quiet_changes[key]
        alike[after.move.command.things[:1]] = [fact for fact in own if fact.bits == BYTE]
        if len(alike) > 4:
            noise.dismiss(chain.from_iterable(alike.values()))
            self._quiet_changes[key] = {things: [] for things in alike}
        # An aside in brackets tells of something that the parser did unasked.
        refused = judge(line) is not Verdict.ANSWERED and after.text.strip() == line
        if refused and not is_rare(text, self._replies[key]):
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
