"""Expands a state: tries commands in it, and passes on those that do more than waiting does."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from heapq import nlargest
from random import Random

from pythonian_agents.domains.fiction.replies import Verdict, first_line, judge, sounds_negative
from pythonian_agents.english.commands import WAYS
from pythonian_agents.english.traits import traits
from pythonian_agents.policies.ideas import priors
from pythonian_agents.policies.search import tuning
from pythonian_agents.policies.search.bandit import TemplateBandit
from pythonian_agents.policies.search.game_model import GameModel
from pythonian_agents.policies.search.handled_commands import HandledCommands
from pythonian_agents.policies.search.replay import Replayer
from pythonian_agents.policies.search.scope import Scope
from pythonian_agents.policies.search.states import (
    WAIT,
    Candidate,
    Conditions,
    GroundCommand,
    State,
    Thing,
)

_ANSWERS = "", "yes", "no", "1", "2", "3"
_FOR_ANY_THING = "take {}", "open {}", "close {}", "enter {}", "turn on {}", "wear {}"
"""What a parser's library does by a thing's attributes, with no handler to show for it."""
_STOCK = 4
"""A reply that a template has got this often is a stock reply."""
_LONGEST_QUIP = 70


class Expander:
    def __init__(self, model: GameModel, scope: Scope, replayer: Replayer, rng: Random) -> None:
        self._replayer = replayer
        self._model, self._simulator, self._scope, self._rng = model, model.simulator, scope, rng
        self._bandit = TemplateBandit(model.templates, rng)
        self._handled = HandledCommands(model, scope, rng)
        self._replies: Counter[tuple[str, str]] = Counter()
        """By template and shape."""
        self._seen: set[Hashable] = set()
        self._signatures: list[bytes] = []
        """Of the state being expanded, and of the same after a wait."""

    def expand(self, state: State, *, afresh: bool) -> None:
        """`afresh` says that something new has just happened, so that what failed before may work."""
        simulator, room = self._simulator, state.position.room
        idle = self._wait_in(state)
        if simulator.is_asked(state):
            self._scope.read(room, state.text)
            words = self._rng.sample(self._scope.vocabulary, min(len(self._scope.vocabulary), 8))
            words += filter(self._scope.may_type, self._model.handlers.words_at(state.position.prompt))
            for answer in (*self._exits(state, afresh), *self._hints(room, []), *map(Candidate, words)):
                self._try(state, idle, answer)
            return
        conditions = self._scope.conditions(state, afresh=afresh)
        obvious = *self._exits(state, afresh), *self._hints(room, conditions), *self._uses(state, conditions)
        for candidate in dict.fromkeys((*obvious, *self._handled.draw(state, conditions))):
            self._try(state, idle, candidate)
        for drawn in self._bandit.draw(room, conditions, [*self._scope.topics[room], "hello"]):
            self._bandit.record(drawn.template, min(self._try(state, idle, drawn), 1) ** 2)
        for spell in list(self._scope.spells):
            self._cast(state, spell, conditions)

    def try_one(self, state: State, candidate: Candidate) -> None:
        self._try(state, self._wait_in(state), candidate)

    def watch(self, state: State) -> None:
        """Wait for as long as new things keep happening."""
        quiet_turns = 0
        for _ in range(tuning.LONGEST_SCENE):
            before, state = state, self._simulator.step(state, WAIT)
            quiet_turns = 0 if self._model.learn(before, state) >= tuning.EVENT else quiet_turns + 1
            if state.over or quiet_turns == tuning.QUIET_TURNS:
                return

    def _cast(self, state: State, spell: str, conditions: Conditions) -> None:
        """In the genre, a spell is learnt just before each use, and its name is the verb."""
        learnt = self._simulator.step(state, GroundCommand(f"learn {spell}"))
        occasion = spell, self._model.reply_shape(first_line(learnt.text))
        targets = [thing for thing in conditions if self._is_due((occasion, thing, conditions[thing]))]
        if targets and not learnt.over:
            self._model.learn(state, learnt)
            idle = self._wait_in(learnt)
            for thing in targets:
                self._try(learnt, idle, Candidate(f"{spell} {{}}", (thing,)))

    def _wait_in(self, state: State) -> State:
        """The control, against which each command's effect is measured."""
        idle = self._simulator.step(state, WAIT)
        self._signatures = [self._simulator.noise.signature(each.ram) for each in (state, idle)]
        return idle

    def _is_due(self, key: Hashable) -> bool:
        is_new = key not in self._seen
        self._seen.add(key)
        return is_new or self._rng.random() < tuning.RETRY

    def _exits(self, state: State, afresh: bool) -> Iterator[Candidate]:
        position = state.position
        yield from map(Candidate, self._model.barred_ways.at(position))
        if self._is_due((position, state.dark)) or afresh:
            asked = self._simulator.is_asked(state) or state is self._simulator.root
            yield from map(Candidate, WAYS + _ANSWERS * asked)
            if position.seat != position.room:
                yield from map(Candidate, ("stand", "exit"))
                yield from (
                    Candidate("get out of {}", (seat,)) for seat in self._model.named([position.seat])
                )

    def _hints(self, room: int, things: Iterable[Thing]) -> Iterator[Candidate]:
        hints = self._scope.hints[room]
        for hint in [hint for hint, tried in hints.items() if not tried and {"{", "}"}.isdisjoint(hint)]:
            hints[hint] = True
            yield Candidate(hint, tuple(thing for thing in things if hint.endswith(" " + thing.phrase))[:1])

    def _uses(self, state: State, conditions: Conditions) -> Iterator[Candidate]:
        """What any thing may allow, and what its name suggests."""
        for thing, (held, condition) in conditions.items():
            room = 0 if thing.number in self._model.portable else state.position.room
            if self._is_due((thing, room, held, condition, state.dark)):
                uses = priors.uses(traits(thing.phrase), held)
                likeliest = nlargest(tuning.USES_A_THING, uses, key=uses.__getitem__)
                texts = *_FOR_ANY_THING[held:], *likeliest, *["light {}"] * state.dark
                yield from (Candidate(text, (thing,)) for text in texts)

    def _try(self, state: State, idle: State, candidate: Candidate) -> float:
        """Returns the weight of what it found."""
        template, command = candidate.template, candidate.command
        if self._gets_a_stock_reply(state, template, command):
            return 0
        after = self._simulator.step(state, command)
        if after.over:
            return self._learn(state, idle, after)
        reply_key = template, self._model.reply_shape(first_line(after.text))
        self._replies[reply_key] += 1
        if template in WAYS and after.position == state.position:
            self._model.barred_ways.refused(state.position, template, first_line(after.text))
        found = self._learn(state, idle, after)
        is_unusual = self._replies[reply_key] <= _STOCK // 2 and judge(after.text).understood
        if is_unusual:
            self._scope.read(after.position.room, after.text)
        if after.position == state.position and (found or is_unusual):
            self._persist(after, command)
            if not found and len(first_line(after.text)) > _LONGEST_QUIP:
                self.watch(after)  # What it changed may pass for noise, and show only later.
        if self._signatures[0] != self._simulator.noise.signature(state.ram):  # More has proved to be noise.
            self._wait_in(state)
        return found

    def _gets_a_stock_reply(self, state: State, template: str, command: GroundCommand) -> bool:
        """Whether the command changes nothing, and is answered as its template usually is."""
        reply = self._simulator.peek(state, command.text, self._signatures)
        if reply is None:
            return False
        if template in WAYS:
            self._model.barred_ways.refused(state.position, template, first_line(reply))
        wanted = command.things[0].number if template == "take {}" else 0
        if wanted and wanted not in self._model.portable and judge(reply) is Verdict.OVERLOADED:
            self._model.portable.add(wanted)
            self._replayer.fetch(state, wanted, 0)
        return self._replies[template, self._model.reply_shape(first_line(reply))] >= _STOCK

    def _persist(self, state: State, command: GroundCommand) -> None:
        """Repeat a command while it finds something or the replies differ, as in digging or a fight."""
        for _ in range(tuning.MOST_REPEATS):
            after = self._simulator.step(state, command)
            changed = after.move and (
                after.move.facts or after.move.reward or after.position != state.position
            )
            found = (changed or after.over) and self._learn(state, self._simulator.step(state, WAIT), after)
            reply = first_line(after.text)
            advances = command.text in WAYS and not sounds_negative(reply)
            goes_on = judge(reply) is Verdict.ANSWERED and (advances or reply != first_line(state.text))
            if after.over or after.position != state.position or not (found or goes_on):
                return
            state = after

    def _learn(self, state: State, idle: State, after: State) -> float:
        if not self._model.isolate(state, idle, after):
            return 0
        found = self._model.learn(state, after, controlled=True)
        if found and not after.over:
            self._scope.read(after.position.room, after.text)
        return found
