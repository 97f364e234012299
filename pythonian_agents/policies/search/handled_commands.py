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
from pythonian_agents.policies.search.handlers import Handler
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

    def draw(self, state: State, things: list[Thing]) -> list[Candidate]:
        room, signature = state.position.room, self._model.simulator.noise.signature(state.ram)
        in_view = {thing.number: thing for thing in things if thing.number}
        candidates: list[Candidate] = []
        for anchor in (room, *in_view):
            for handler in self._model.handlers.anchored_at[anchor]:
                here = tuple(n for n in (anchor, *handler.objects) if n in in_view or n == room)
                read = (room, handler.read(signature)) if handler.has_effect else ()
                context, tries = hash((handler, here, read)), self._tries[handler, here]
                if context in self._contexts and self._rng.random() > tuning.RETRY_HANDLERS * bool(read):
                    continue
                if self._rng.random() * (tuning.HANDLER_PATIENCE + tries) < tuning.HANDLER_PATIENCE:
                    self._contexts.add(context)
                    self._tries[handler, here] += 1
                    named = [in_view[n] for n in dict.fromkeys(here) if n in in_view]
                    others = things if self._rng.random() * (1 + tries) < 1 else []
                    candidates += self._commands(handler, in_view.get(anchor), named, others)
                    if anchor == room and handler.owners and handler.has_effect:
                        candidates += (Candidate(way) for way in WAYS)
        return list(dict.fromkeys(candidates))

    def _commands(
        self, handler: Handler, anchor: Thing | None, named: list[Thing], others: list[Thing]
    ) -> Iterator[Candidate]:
        """`others` may fill the places for which the handler mentions too few things."""
        for action in handler.actions:
            for text in self._templates.get(action) or _RECEIVING:
                for things in self._fillers(text, handler, anchor, named, others):
                    if TOPIC not in text:
                        yield Candidate(text, things)
                    else:
                        yield from (Candidate(text, things, topic) for topic in self._topics(handler))

    def _fillers(
        self, text: str, handler: Handler, anchor: Thing | None, named: list[Thing], others: list[Thing]
    ) -> list[tuple[Thing, ...]]:
        count = text.count("{}")
        if count == 0:
            return [()]
        if count == 1:
            return [(thing,) for thing in ([anchor] if anchor else named or others)]
        if anchor is None:
            return list(permutations(named, 2))
        if _TAKES_A_DIRECTION.fullmatch(text):
            return [(anchor, Thing(0, way)) for way in WAYS]
        partners = [thing for thing in named if thing != anchor] or others * handler.has_effect
        if _TAKES_A_SUBJECT.search(text):
            partners = [*partners, *(Thing(0, topic) for topic in self._topics(handler))]
        return [pair for other in partners if other != anchor for pair in permutations((anchor, other))]

    def _topics(self, handler: Handler) -> list[str]:
        objects = self._model.simulator.story.objects
        names = (word for number in handler.objects for word in objects[number].words[:1])
        words = list(filter(self._scope.may_type, dict.fromkeys([*handler.words, *names])))
        return self._rng.sample(words, min(len(words), tuning.TOPICS_A_HANDLER))
