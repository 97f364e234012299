"""The commands for which the story has code of its own, tried again whenever what that code reads changes."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from itertools import permutations
from random import Random

from pythonian_agents.english.commands import WAYS
from pythonian_agents.policies.search import tuning
from pythonian_agents.policies.search.game_model import GameModel
from pythonian_agents.policies.search.handlers import ANYWHERE, Handler
from pythonian_agents.policies.search.scope import Scope
from pythonian_agents.policies.search.states import Candidate, State, Thing
from pythonian_agents.policies.search.templates import TOPIC, Template

_RECEIVING = "put {} in {}", "put {} on {}", "throw {} at {}"
"""Inform tells the second object of these by actions that have no grammar."""
_TAKES_A_DIRECTION = re.compile(r"(?:push|move|pull|turn) \{\} (?:to )?\{\}")
_TAKES_A_SUBJECT = re.compile(r" (?:about|for) \{(?:topic)?\}")


class HandledCommands:
    def __init__(self, model: GameModel, scope: Scope, templates: list[Template], rng: Random) -> None:
        self._model, self._scope, self._rng = model, scope, rng
        self._templates: dict[int, list[str]] = defaultdict(list)
        for template in templates:
            self._templates[template.action].append(template.text)
        self._contexts: set[int] = set()
        self._tries: Counter[Hashable] = Counter()

    def draw(self, state: State, things: list[Thing], held: list[Thing]) -> list[Candidate]:
        room, signature = state.position.room, self._model.simulator.noise.signature(state.ram)
        in_view = {thing.number: thing for thing in things if thing.number}
        candidates: list[Candidate] = []
        for anchor in (room, *in_view, ANYWHERE):
            for handler in self._model.handlers.anchored_at[anchor]:
                here = tuple(n for n in (anchor, *handler.objects) if n in in_view or n == room)
                if not self._is_due(handler, here, (room, handler.read(signature), len(held))):
                    continue
                named = [in_view[n] for n in dict.fromkeys(here) if n in in_view]
                subjects = [in_view[anchor]] if anchor in in_view else named
                others = things if handler.has_effect and anchor != ANYWHERE else []
                candidates += self._commands(handler, subjects, named, others, held)
                if anchor == room and handler.owners and handler.has_effect:
                    candidates += map(Candidate, WAYS)
        return list(dict.fromkeys(candidates))

    def _is_due(self, handler: Handler, here: tuple[int, ...], circumstances: Hashable) -> bool:
        """In new circumstances, but ever less often. One that only prints is tried once."""
        context = hash((handler, here, handler.has_effect and circumstances))
        if context in self._contexts and not (
            handler.has_effect and self._rng.random() < tuning.RETRY_HANDLERS
        ):
            return False
        if (
            self._rng.random() * (tuning.HANDLER_PATIENCE + self._tries[handler, here])
            > tuning.HANDLER_PATIENCE
        ):
            return False
        if len(self._contexts) > tuning.MOST_REMEMBERED:
            self._contexts.clear()
        self._contexts.add(context)
        self._tries[handler, here] += 1
        return True

    def _commands(
        self,
        handler: Handler,
        subjects: list[Thing],
        named: list[Thing],
        others: list[Thing],
        held: list[Thing],
    ) -> Iterator[Candidate]:
        """`others` may fill a place for which the handler names no thing, each about once."""
        for text in (
            text for action in handler.actions for text in self._templates.get(action) or _RECEIVING
        ):
            fillers: list[tuple[Thing, ...]] = [()]
            if text.count("{}") == 1:
                fillers = [(thing,) for thing in subjects or self._untried(text, None, others)]
            elif text.count("{}") == 2:
                fillers = [
                    pair
                    for thing in subjects
                    for pair in self._pairs(text, handler, thing, named, others, held)
                ]
            for things in fillers:
                topics = self._topics(handler) if TOPIC in text else [""]
                yield from (Candidate(text, things, topic) for topic in topics)

    def _pairs(
        self,
        text: str,
        handler: Handler,
        subject: Thing,
        named: list[Thing],
        others: list[Thing],
        held: list[Thing],
    ) -> list[tuple[Thing, ...]]:
        if _TAKES_A_DIRECTION.fullmatch(text):
            return [(subject, Thing(0, way)) for way in WAYS]
        partners = named + self._untried(text, subject, others if subject in held else others and held)
        pairs = [pair for other in partners if other != subject for pair in permutations((subject, other))]
        topics = self._topics(handler) if _TAKES_A_SUBJECT.search(text) else []
        return pairs + [(subject, Thing(0, topic)) for topic in topics]

    def _untried(self, text: str, subject: Thing | None, others: list[Thing]) -> list[Thing]:
        keys = {hash((text, subject, other)): other for other in others}
        untried = [
            other
            for key, other in keys.items()
            if key not in self._contexts or self._rng.random() < tuning.RETRY
        ]
        self._contexts.update(keys)
        return untried

    def _topics(self, handler: Handler) -> list[str]:
        objects = self._model.simulator.story.objects
        names = (word for number in handler.objects for word in objects[number].words[:1])
        words = list(filter(self._scope.may_type, dict.fromkeys([*handler.words, *names])))
        return self._rng.sample(words, min(len(words), tuning.TOPICS_A_HANDLER))
