"""The commands for which the story has code of its own, tried again whenever what that code reads changes."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from itertools import permutations
from operator import itemgetter
from random import Random

from pythonian_agents.english.commands import WAYS
from pythonian_agents.policies.search import tuning
from pythonian_agents.policies.search.game_model import GameModel
from pythonian_agents.policies.search.handlers import ANYWHERE, Handler
from pythonian_agents.policies.search.scope import Scope
from pythonian_agents.policies.search.states import Candidate, Conditions, State, Thing
from pythonian_agents.policies.search.templates import TOPIC

PLACING = "put {} in {}", "put {} on {}"
_RECEIVING = *PLACING, "throw {} at {}"
"""Inform tells the second object of these by actions that have no grammar."""
_TAKES_A_DIRECTION = re.compile(r"(?:push|move|pull|turn) \{\} (?:to )?\{\}")
_TAKES_A_SUBJECT = re.compile(r" (?:about|for) \{(?:topic)?\}")


class HandledCommands:
    def __init__(self, model: GameModel, scope: Scope, rng: Random) -> None:
        self._model, self._scope, self._rng = model, scope, rng
        self._templates: dict[int, list[str]] = defaultdict(list)
        for template in model.templates:
            self._templates[template.action].append(template.text)
        self._at = dict(model.handlers.anchored_at)
        intransitive = {each.action for each in model.templates if not each.held}
        self._at[ANYWHERE] = [each for each in self._at.get(ANYWHERE, ()) if each.actions & intransitive]
        self._contexts: set[int] = set()
        self._tries: Counter[Hashable] = Counter()
        self._conditions: Conditions = {}
        """Of the state being expanded."""

    def draw(self, state: State, conditions: Conditions) -> list[Candidate]:
        """For as many handlers as one expansion has room for, from the least tried."""
        self._conditions, things = conditions, list(conditions)
        room, in_view = state.position.room, {thing.number: thing for thing in things if thing.number}
        load = frozenset(thing for thing in things if conditions[thing].held)
        due = self._due(state, {room, *in_view}, load)
        candidates: dict[Candidate, None] = {}
        for _, context, handler, here in sorted(due, key=itemgetter(0)):
            if len(candidates) >= tuning.HANDLED_AT_ONCE:
                break
            self._contexts.add(context)
            self._tries[handler, here] += 1
            named = [in_view[n] for n in dict.fromkeys(here) if n in in_view]
            subjects = named[:1] if here[0] in in_view else named
            others = things if handler.has_effect and here[0] != ANYWHERE else []
            candidates |= dict.fromkeys(self._commands(handler, subjects, named, others))
            if room in handler.owners and handler.has_effect:
                candidates |= dict.fromkeys(map(Candidate, WAYS))
        if len(self._contexts) > tuning.MOST_REMEMBERED:
            self._contexts.clear()
        return list(candidates)

    def of_handler(self, handler: Handler, state: State, conditions: Conditions) -> list[Candidate]:
        """Its commands with the things that it mentions, however often they have been tried."""
        self._conditions = conditions
        named = [thing for thing in conditions if thing.number in (*handler.owners, *handler.objects)]
        subjects = [each for each in named if each.number in handler.owners] or named
        ways = WAYS if state.position.room in handler.owners else ()
        return [*self._commands(handler, subjects, named, []), *map(Candidate, ways)]

    def _due(
        self, state: State, at_hand: set[int], load: Hashable
    ) -> Iterator[tuple[float, int, Handler, tuple[int, ...]]]:
        """Each with its rank, a hash of what it can read, and those of its objects that are here."""
        room, signature = state.position.room, self._model.simulator.noise.signature(state.ram)
        for anchor in (*at_hand, ANYWHERE):
            for handler in self._at.get(anchor, ()):
                if handler.actions or anchor == room:
                    here = anchor, *filter(at_hand.__contains__, handler.objects)
                    circumstances = handler.has_effect and (room, handler.read(signature), load)
                    context = hash((handler, here, circumstances))
                    if rank := self._rank(handler, here, context):
                        yield rank, context, handler, here

    def _rank(self, handler: Handler, here: tuple[int, ...], context: int) -> float:
        """Lower is sooner, and 0 is not now. It is due in a new context, but ever less often."""
        random = self._rng.random
        if context in self._contexts and not (handler.has_effect and random() < tuning.RETRY_HANDLERS):
            return 0
        tries = self._tries[handler, here]
        if random() * (tuning.HANDLER_PATIENCE + tries) > tuning.HANDLER_PATIENCE:
            return 0
        return (1 + tries) * (0.5 + random()) * (1 if handler.has_effect else tuning.ONLY_PRINTS)

    def _commands(
        self, handler: Handler, subjects: list[Thing], named: list[Thing], others: list[Thing]
    ) -> Iterator[Candidate]:
        """`others` may fill a place for which the handler names no thing, each about once."""
        templates = (text for action in handler.actions for text in self._templates.get(action) or _RECEIVING)
        for text in templates:
            fillers: list[tuple[Thing, ...]] = [()]
            if text.count("{}") == 1:
                fillers = [(thing,) for thing in subjects or self._untried(text, None, others)]
            elif text.count("{}") == 2:
                fillers = [
                    pair for thing in subjects for pair in self._pairs(text, handler, thing, named, others)
                ]
            for things in fillers:
                topics = self._topics(handler) if TOPIC in text else [""]
                yield from (Candidate(text, things, topic) for topic in topics)
            if "{" not in text and handler.has_effect and self._model.simulator.grammar.by_zil:
                # ZIL's grammar doesn't show that a verb such as "say" reads the quoted words after it.
                yield from (
                    Candidate(f'{text} "{{topic}}"', (), word) for word in handler.words if word.isalpha()
                )

    def _pairs(
        self, text: str, handler: Handler, subject: Thing, named: list[Thing], others: list[Thing]
    ) -> list[tuple[Thing, ...]]:
        if _TAKES_A_DIRECTION.fullmatch(text):
            return [(subject, Thing(0, way)) for way in WAYS]
        usable = [each for each in others if self._conditions[each].held or self._conditions[subject].held]
        partners = named + self._untried(text, subject, usable)
        pairs = [pair for other in partners if other != subject for pair in permutations((subject, other))]
        topics = self._topics(handler) if _TAKES_A_SUBJECT.search(text) else []
        return pairs + [(subject, Thing(0, topic)) for topic in topics]

    def _untried(self, text: str, subject: Thing | None, others: list[Thing]) -> list[Thing]:
        occasion = text, subject, subject and self._conditions[subject]
        keys = {hash((occasion, other)): other for other in others}
        untried = [keys[at] for at in keys if at not in self._contexts or self._rng.random() < tuning.RETRY]
        self._contexts.update(keys)
        return untried

    def _topics(self, handler: Handler) -> list[str]:
        objects = self._model.simulator.story.objects
        names = (word for number in handler.objects for word in objects[number].words[:1])
        words = list(filter(self._scope.may_type, dict.fromkeys([*handler.words, *names])))
        return self._rng.sample(words, min(len(words), tuning.TOPICS_A_HANDLER))
