"""The solvers for what each move was, how it turned out and what it changed."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache

from envs.screen import signs_of_ending
from memory import atlas
from memory.core import ISA, Change
from memory.episodes import Episode
from memory.graph import difference
from memory.index import Triplet
from pythonian_agents.english.commands import Command, CommandParser, parse
from pythonian_agents.english.noun_phrases import head
from pythonian_agents.kqml.terms import Symbol, Term
from pythonian_agents.service.symbolic_memory import Moment, Rows
from pythonian_agents.service.vocabulary import ACCEPTED, REFUSED, THE_LIST
from pythonian_agents.world.evidence import FIRST_HAND
from pythonian_agents.world.names import could_mean, in_view
from pythonian_agents.world.outcomes import Refusal, refusal_at

_PARSER = CommandParser({"look": "look around"})
_REASONS: dict[Refusal | None, str] = {
    "not here": "Game-Unseen",
    "too dark": "Game-Unseen",
    "closed": "Game-Closed",
    "locked": "Game-Locked",
    "hands full": "Game-HandsFull",
    "fixed": "Game-Fixed",
    "no exit": "Game-NoExit",
    "not understood": "Game-NotUnderstood",
    "question": "Game-NotUnderstood",
}


def episodes(moment: Moment, step: int | None) -> Iterable[Episode]:
    end = min(moment.step + 1, len(moment.memory.episodes))
    steps = range(end) if step is None else [step] if 0 <= step < end else []
    return map(moment.memory.episodes.__getitem__, steps)


def _moves(moment: Moment, step: int | None) -> Iterator[Episode]:
    for episode in episodes(moment, step):
        moment.budget.check()
        if episode.step:
            yield episode


def step_touched(change: Change) -> Rows:
    return [()] if change.rewound else [(change.step,)]


def deaths(moment: Moment, step: int | None) -> Rows:
    for move in _moves(moment, step):
        # Format 1 didn't record deaths, so there only the text tells.
        if move.died or (move.state != "won" and signs_of_ending(move.text).death):
            yield (move.step,)


def outcomes(moment: Moment, step: int | None, *_: object) -> Rows:
    for move in _moves(moment, step):
        before = moment.memory.episodes[move.step - 1]
        yield move.step, REFUSED if move.failed else ACCEPTED, move.score - before.score


def refusals(moment: Moment, step: int | None, *_: object) -> Rows:
    refused = (move.step for move in _moves(moment, step) if move.failed)
    return ((at, _REASONS.get(refusal_at(moment.memory, at), "Game-Other")) for at in refused)


def added(moment: Moment, step: int | None, *_: object) -> Rows:
    return _changes(moment, step, 0)


def retracted(moment: Moment, step: int | None, *_: object) -> Rows:
    return _changes(moment, step, 1)


def _changes(moment: Moment, step: int | None, side: int) -> Rows:
    """What a caller told after a move is not that move's doing."""
    history = moment.memory.beliefs.edits
    for episode in episodes(moment, step):
        moment.budget.check()
        start, end = history.count_through(episode.step - 1), history.count_through(episode.step)
        edits = history.between(start, min(end, moment.version.beliefs), unless_confirming=FIRST_HAND)
        facts: tuple[Triplet, ...] = difference(edit for edit in edits if edit.source.origin != "told")[side]
        yield from ((episode.step, moment.symbolic.term(fact)) for fact in facts)


def actions(moment: Moment, step: int | None, *_: object) -> Rows:
    for move in _moves(moment, step):
        for verb, things in readings(moment, move.command, move.step - 1):
            yield move.step, verb, things


def readings(moment: Moment, line: str, step: int | None = None) -> list[tuple[Symbol, Term]]:
    """The verb and the things of each command in a line, by the beliefs now or after an earlier step."""
    symbol = moment.symbolic.things.symbol_for
    found = []
    for command, way in _commands_in(line):
        names = [way] if way else _things(moment if step is None else moment.after(step), command)
        found.append((symbol("go" if way else command.verb or "continue"), (THE_LIST, *map(symbol, names))))
    return list(dict.fromkeys(found))


@lru_cache(maxsize=4096)
def _commands_in(line: str) -> list[tuple[Command, str | None]]:
    """Each with its direction, if it is a move."""
    chain = _PARSER.parse_chain(line)
    # A full stop may be part of a name, as in "take St. Peter's key".
    commands = chain if chain and all(map(_may_be_a_command, chain[1:])) else [_PARSER.parse(line)]
    return [(command, command.way) for command in commands]


def _may_be_a_command(command: Command) -> bool:
    return command.verb.replace(" ", "").isalpha()


def _things(moment: Moment, command: Command) -> list[str]:
    if not command.direct:
        return []
    around = in_view(moment.memory, moment.beliefs)
    if command.direct == "door" and (door := _door_towards(moment, command, around)):
        return [door]
    # "Jack in the box" may be one thing.
    for name in around if command.indirect else ():
        if parse(f"take {name}")[1:] == command[1:]:
            return [name]
    return [name for words in command[1::2] if words for name in _named(moment, words, around)]


def _door_towards(moment: Moment, command: Command, around: list[str]) -> str | None:
    """The door in "open door to the north" or "open door to kitchen"."""
    room, way = atlas.location(moment.beliefs), parse(command.indirect).way
    if room and way and (door := atlas.door(moment.beliefs, room, way)):
        return door
    doors = [name for name in around if _is_door(moment, name) and command.indirect in name]
    return doors[0] if command.preposition == "to" and len(doors) == 1 else None


def _is_door(moment: Moment, name: str) -> bool:
    return moment.notes.holds(name, ISA, "door")


def _named(moment: Moment, words: str, around: list[str]) -> list[str]:
    """Words that fit no thing in view, or several, stand for themselves."""
    if moment.notes.holds(words, ISA, "room") and words not in around:
        return [words]
    # A door may be named after the rooms that it joins.
    among = [
        name for name in around if head(name.partition(" between ")[0]) in words or not _is_door(moment, name)
    ]
    if len(fitting := could_mean(moment.memory, words, among)) == 1:
        return fitting
    parts = words.split(" and ")
    return [name for part in parts for name in _named(moment, part, around)] if parts[1:] else [words]
