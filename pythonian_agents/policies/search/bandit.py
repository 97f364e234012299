"""Commands drawn at random from the whole grammar: a bandit with an arm for each template."""

from __future__ import annotations

from collections import Counter
from random import Random

from pythonian_agents.policies.search import tuning
from pythonian_agents.policies.search.states import Candidate, Conditions
from pythonian_agents.policies.search.templates import TOPIC, Template


class TemplateBandit:
    def __init__(self, templates: list[Template], rng: Random) -> None:
        self._rng, self._templates = rng, list({each.text: each for each in templates}.values())
        self._tries: Counter[str] = Counter()
        self._payoffs = {each.text: 0.5 for each in templates}
        self._tried: set[int] = set()

    def draw(self, room: int, things: Conditions, topics: list[str]) -> list[Candidate]:
        rng, in_view, candidates = self._rng, list(things), []
        tools = [thing for thing in things if things[thing].held] or in_view
        weights = [
            self._payoffs[each.text] / (self._tries[each.text] + 0.5 / each.chance)
            for each in self._templates
        ]
        for template in rng.choices(self._templates, weights, k=tuning.DRAWS_AT_ONCE):
            if len(template.held) > len(in_view):
                continue
            named = tuple(rng.choice(tools if in_hand else in_view) for in_hand in template.held)
            candidate = Candidate(template.text, named, rng.choice(topics) if TOPIC in template.text else "")
            key = hash((candidate, room, *map(things.get, named)))
            if len(set(named)) == len(named) and (key not in self._tried or rng.random() < tuning.RETRY):
                self._tried.add(key)
                candidates.append(candidate)
        if len(self._tried) > tuning.MOST_REMEMBERED:
            self._tried.clear()
        return candidates

    def record(self, template: str, payoff: float) -> None:
        self._tries[template] += 1
        self._payoffs[template] += payoff
