"""The solvers for recall, over the beliefs, the episodes and what is known of the task."""

from __future__ import annotations

from memory.index import Triplet
from pythonian_agents.kqml.terms import Term
from pythonian_agents.service import tasks
from pythonian_agents.service.errors import as_request_error
from pythonian_agents.service.symbolic_memory import Moment, Rows

_MOST_FACTS = 10
_STATEMENTS_WEIGHT = 0.8
"""So that "where is the potato?" finds where it is before what the recipe wants of it."""


def facts(moment: Moment, text: str, *_: object) -> Rows:
    with moment.budget.unlocked(for_embedder=True), as_request_error():
        recalled = moment.symbolic.recall.facts(text, _MOST_FACTS, step=moment.step)
    # A caller may have told more at this step meanwhile.
    found: list[tuple[Term, float]] = [
        (moment.symbolic.term(fact), score) for fact, score in recalled if moment.beliefs.holds(*fact)
    ]
    found += _statements(moment, text, tasks.statements(moment))
    found.sort(key=lambda pair: -pair[1])
    return [(text, fact, round(float(score), 4)) for fact, score in found[:_MOST_FACTS]]


def episodes(moment: Moment, text: str, *_: object) -> Rows:
    with moment.budget.unlocked(for_embedder=True), as_request_error():
        found = moment.symbolic.recall.episodes(text, step=moment.step)
    return [(text, episode.step, episode.with_command) for episode, _ in found]


def _statements(moment: Moment, text: str, statements: dict[Triplet, Term]) -> list[tuple[Term, float]]:
    if not statements:
        return []
    with moment.budget.unlocked(for_embedder=True), as_request_error():
        stated, recall = moment.symbolic.task_recall
        with stated.lock:
            for words in statements:
                stated.beliefs.add(*words)
        found = recall.facts(text, len(stated.beliefs), depth=0)
    return [(statements[words], _STATEMENTS_WEIGHT * score) for words, score in found if words in statements]
