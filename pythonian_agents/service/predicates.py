"""How each query is answered from memory, and which of its answers a change can touch.

Rows hold memory's own values: names, triplets, text and numbers. None in an argument matches anything.
A solver may return more rows than match; the evaluator filters them.
"""

from __future__ import annotations

import sys
from collections.abc import Callable
from importlib import import_module
from typing import NamedTuple

from memory import atlas
from memory.core import ISA, Change, plan_in
from memory.graph import Source
from memory.index import Triplet
from memory.relations import AT, HAS_EXIT, PLAYER, way_of
from pythonian_agents.kqml.terms import Symbol
from pythonian_agents.service import goal_terms, last_action, moves, recalling, tasks
from pythonian_agents.service.kinds import kinds, kinds_touched
from pythonian_agents.service.symbolic_memory import Moment, Row, Rows
from pythonian_agents.service.vocabulary import STATES, THE_LIST
from pythonian_agents.world.attempts import Attempts
from pythonian_agents.world.routes import guessed_route

ANY: list[Row] = [()]
"""Every answer may have changed."""

_DANGERS = "pythonian_agents.policies.ideas.experience.dangers"


class Predicate(NamedTuple):
    solve: Callable[..., Rows]
    touched: Callable[[Change], Rows] = lambda change: ANY
    """Partial rows that cover every row which the change added or removed."""
    waits_for_embedder: bool = False
    plans: bool = False
    """It asks the planner, which may have a model to load."""


def _changed(change: Change) -> tuple[Triplet, ...]:
    return change.retracted + change.added


def _changed_kinds(change: Change) -> list[Row]:
    return [(name,) for name, relation, _ in change.notes_retracted + change.notes_added if relation == ISA]


def _location(moment: Moment, room: str | None) -> Rows:
    return [(here,)] if (here := atlas.location(moment.beliefs)) else []


def _emotion(moment: Moment, *_: object) -> Rows:
    return [tuple(plan.emotion)] if (plan := plan_in(moment.notes)) and plan.emotion else []


def _status(moment: Moment, *_: object) -> Rows:
    maximum = moment.symbolic.max_score
    for last in moves.episodes(moment, moment.step):
        yield last.step, last.score, () if maximum is None else maximum, STATES[last.state]


def _episode(moment: Moment, step: int | None, *_: object) -> Rows:
    return ((episode.step, episode.command, episode.text) for episode in moves.episodes(moment, step))


def _episode_touched(change: Change) -> Rows:
    return ANY if change.rewound else [(change.step,)] if change.episode else []


def _path(moment: Moment, start: str, end: str, *_: object) -> Rows:
    route = moment.paths_from(start).route(end)
    is_a_way = route or (route is not None and moment.notes.holds(start, ISA, "room"))
    return [(start, end, _commands_along(moment, route or []))] if is_a_way else []


def _guessed_path(moment: Moment, start: str, end: str, *_: object) -> Rows:
    if moment.paths_from(start).route(end) is not None:
        return []
    route = guessed_route(moment.beliefs, Attempts.of(moment.memory), moment.step, start, end)
    return [(start, end, _commands_along(moment, route))] if route else []


def _commands_along(moment: Moment, route: list[atlas.Passage]) -> tuple[str, ...]:
    return THE_LIST, *moment.symbolic.context.domain.commands_along(moment.memory, route, moment.beliefs)


def _exits_touched(change: Change) -> Rows:
    for subject, relation, object_ in _changed(change):
        if relation == HAS_EXIT:
            yield subject, object_
        elif way := way_of(relation):
            yield object_, way


def _tried(moment: Moment, room: str | None, command: str | None) -> Rows:
    for place in moment.memory.episodes.places() if room is None else [room]:
        tried = moment.memory.episodes.tried(place)
        for each in list(tried) if command is None else [command]:
            moment.budget.check()
            if any(episode.step <= moment.step for episode in tried.get(each, ())[:1]):
                yield place, each


def _failed(moment: Moment, room: str | None, command: str | None) -> Rows:
    attempts = Attempts.of(moment.memory)
    return (
        row for row in _tried(moment, room, command) if attempts.still_failed(row[0], row[1], moment.step)
    )


def _failed_touched(change: Change) -> Rows:
    """A move bears on every spelling of its command."""
    return [row[:1] for row in _typed_touched(change)]


def _dangers(moment: Moment, *_: object) -> Rows:
    # It takes a tenth of a second to import, which neither starting up nor a move should wait for.
    if _DANGERS not in sys.modules:
        with moment.budget.unlocked():
            import_module(_DANGERS)
    from pythonian_agents.policies.ideas.experience.dangers import Dangers

    return Dangers.of(moment.memory).as_of(moment.step)


def _typed_touched(change: Change) -> Rows:
    if change.rewound:
        return ANY
    return [(change.episode.place, change.episode.command)] if change.episode else []


def _related(moment: Moment, thing: str, depth: int, _: object) -> Rows:
    return ((thing, depth, moment.symbolic.term(fact)) for fact in moment.beliefs.neighbourhood(thing, depth))


def _sources(moment: Moment, fact: Triplet, *_: object) -> Rows:
    return dict.fromkeys((fact, each.step, _text_of(moment, each)) for each in moment.beliefs.sources(fact))


def _text_of(moment: Moment, source: Source) -> str:
    if source.origin == "told":
        return f"told by {source.teller}"
    if not moment.memory.episodes:
        return f"shown by {source.teller}"
    episode = moment.memory.episodes[source.step]
    if source.origin == "glance":
        return f"glance at {source.teller}: {episode.glances.get(source.teller, '')}"
    return episode.text


def _whole_facts(moment: Moment, fact: Triplet | None, *pattern: str | None) -> Rows:
    return ((found, *found) for found in moment.beliefs.match(*(fact or pattern)))


def _names(moment: Moment, thing: str | None, words: str | None) -> Rows:
    beliefs, names = moment.beliefs, moment.memory.names
    for name in list(moment.symbolic.things.symbols) if thing is None else [thing]:
        moment.budget.check()
        if words not in (None, names.get(name)):
            continue
        if moment.notes.match(name, ISA) or beliefs.match(name) or beliefs.match(None, None, name):
            yield name, names[name]


def _names_touched(change: Change) -> Rows:
    return [(name,) for fact in _changed(change) for name in fact[::2]] + _changed_kinds(change)


def _last_action(moment: Moment, *_: object) -> Rows:
    is_now = moment.step == moment.memory.step
    ending = (is_now and moment.symbolic.unstored_ending) or last_action.ending_in(moment.notes)
    return [ending] if ending else []


def _cases(moment: Moment, *_: object) -> Rows:
    runs = enumerate(moment.symbolic.runs, 1)
    return ((Symbol(f"GameRun{number}Mt"), info.game, info.seed) for number, info in runs)


def _never(change: Change) -> Rows:
    return []


def _if_facts_changed(change: Change) -> Rows:
    return ANY if _changed(change) else []


def _if_notes_changed(change: Change) -> Rows:
    return ANY if change.notes_added or change.notes_retracted else []


WHOLE_FACT = Predicate(_whole_facts, lambda change: [(fact, *fact) for fact in _changed(change)])
"""Relates a belief to its subject, relation and object."""

PREDICATES = {
    "gameTriplet": Predicate(lambda moment, *pattern: moment.beliefs.match(*pattern), _changed),
    "gameLocation": Predicate(
        _location, lambda change: ANY if any(fact[:2] == (PLAYER, AT) for fact in _changed(change)) else []
    ),
    "gamePlan": Predicate(tasks.plan, plans=True),
    "gameStatus": Predicate(_status),
    "gameEpisode": Predicate(_episode, _episode_touched),
    "gameLastEpisode": Predicate(lambda moment, *_: _episode(moment, moment.step)),
    "gameDeath": Predicate(moves.deaths, _episode_touched),
    "gameOutcome": Predicate(moves.outcomes, _episode_touched),
    "gameRefusal": Predicate(moves.refusals, _episode_touched),
    "gameAction": Predicate(moves.actions, _episode_touched),
    "gameAdded": Predicate(moves.added, moves.step_touched),
    "gameRetracted": Predicate(moves.retracted, moves.step_touched),
    "gameLastAction": Predicate(_last_action),
    "gameObjective": Predicate(tasks.objective, _never),
    "gameGoal": Predicate(tasks.goals, plans=True),
    "gameMeaning": Predicate(goal_terms.meaning, lambda change: ANY if change.names else []),
    "gameClue": Predicate(tasks.clues, plans=True),
    "gameCommand": Predicate(tasks.commands, plans=True),
    "gameOption": Predicate(tasks.options, plans=True),
    "gameCase": Predicate(_cases, _never),
    "gamePath": Predicate(_path, _if_facts_changed),
    "gameGuessedPath": Predicate(_guessed_path, lambda change: ANY),
    "gameUnexploredExit": Predicate(
        lambda moment, room, _: atlas.unexplored_exits(moment.beliefs, room), _exits_touched
    ),
    "gameTried": Predicate(_tried, _typed_touched),
    "gameFailed": Predicate(_failed, _failed_touched),
    "gameDanger": Predicate(_dangers),
    "gameEmotion": Predicate(_emotion, _if_notes_changed),
    "gameRelated": Predicate(_related, _if_facts_changed),
    "gameRecall": Predicate(recalling.facts, waits_for_embedder=True),
    "gameRecallEpisode": Predicate(recalling.episodes, waits_for_embedder=True),
    "gameSource": Predicate(_sources),
    "nameString": Predicate(_names, _names_touched),
    "isa": Predicate(kinds, kinds_touched),
}
