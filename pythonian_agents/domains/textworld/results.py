"""The replies to commands that worked."""

from __future__ import annotations

import re

from memory.relations import AT, CARRIES, CLOSED, IN, IS, LOCKED, ON, OPEN, PLAYER, UNLOCKS
from pythonian_agents.domains.textworld.names import COOKINGS, CUTS
from pythonian_agents.domains.textworld.phrases import NAME
from pythonian_agents.domains.textworld.turn import Replies, Turn
from pythonian_agents.domains.textworld.writer import TextWorldWriter
from pythonian_agents.world.evidence import shown
from pythonian_agents.world.marks import INGREDIENT, MARKED, SEARCHED

RESULTS = Replies()
THE = r"(?:[Tt]he )?"
"""Inform leaves it out before a door."""
_CUT_BY = dict(zip(("slice", "dice", "chop"), CUTS, strict=True))


def _pair(writer: TextWorldWriter, text: str, joints: str) -> tuple[str, str, str]:
    """Split "the X on the Y" where both halves are known names, as either may hold such a word."""
    splits = [(text[: at.start()], at[1], text[at.end() :]) for at in re.finditer(f" ({joints}) {THE}", text)]
    return max(splits, key=lambda split: writer.names.is_known(split[0]) + writer.names.is_known(split[2]))


def _held(writer: TextWorldWriter, words: str) -> str:
    """A thing that the player must have held to do this."""
    thing = writer.names.handled(words)
    writer.see_at(thing, CARRIES, PLAYER)
    return thing


@RESULTS.on(
    rf"You (?:pick up|take(?!.* from )) {THE}(?P<thing>{NAME})(?: from the (?:ground|floor))?\.", "take"
)
def _picked_up(turn: Turn, match: re.Match[str]) -> None:
    thing = turn.writer.names.handled(match["thing"])
    turn.writer.see_at(thing, AT, turn.writer.here)
    turn.writer.move(thing, CARRIES, PLAYER)


@RESULTS.on(rf"You take {THE}(?P<pair>{NAME} from {NAME})\.", "take")
def _taken_from(turn: Turn, match: re.Match[str]) -> None:
    writer = turn.writer
    words, _, source = _pair(writer, match["pair"], "from")
    thing, holder = writer.names.handled(words), writer.see_fixture(source)
    writer.see_at(thing, ON if writer.memory.kind(holder) == "supporter" else IN, holder)
    for state in CLOSED, LOCKED:
        writer.drop_hearsay(holder, IS, state)
    writer.move(thing, CARRIES, PLAYER)


@RESULTS.on(r"Taken\.|Removed\.", "take")
def _taken(turn: Turn, match: re.Match[str]) -> None:
    if thing := turn.noun():
        turn.writer.move(thing, CARRIES, PLAYER)


@RESULTS.on(rf"You drop {THE}(?P<thing>{NAME})(?: on the (?:ground|floor))?\.|Dropped\.", "drop put")
def _dropped(turn: Turn, match: re.Match[str]) -> None:
    if thing := _held(turn.writer, match["thing"]) if match["thing"] else turn.noun():
        turn.writer.move(thing, AT, turn.writer.here)


@RESULTS.on(rf"You put {THE}(?P<pair>{NAME} (?:on|into) {NAME})\.", "put")
def _put(turn: Turn, match: re.Match[str]) -> None:
    words, preposition, target = _pair(turn.writer, match["pair"], "on|into")
    _stow(turn.writer, words, preposition, target)


@RESULTS.on(r"Done\.", "put")
def _put_one_of_several(turn: Turn, match: re.Match[str]) -> None:
    if turn.subject and (holder := turn.second()):
        _stow(turn.writer, turn.subject, turn.command.preposition, turn.writer.memory.words(holder))


def _stow(writer: TextWorldWriter, words: str, preposition: str, target: str) -> None:
    relation = ON if preposition.startswith("on") else IN
    holder = writer.see_fixture(target, "supporter" if relation == ON else "container")
    writer.see_accessible(holder, relation)
    writer.move(_held(writer, words), relation, holder)


@RESULTS.on(
    rf"You open (?!the copy of )(?P<the>the )?(?P<thing>{NAME})(?:, revealing (?P<list>.+))?\.", "open"
)
def _opened(turn: Turn, match: re.Match[str]) -> None:
    writer = turn.writer
    thing = _openable(writer, match)
    writer.see_state(thing, CLOSED)
    writer.change(thing, OPEN)
    if writer.memory.kind(thing) != "door":
        writer.see_contents(thing, IN, writer.see_list(match["list"] or "nothing"))


def _openable(writer: TextWorldWriter, match: re.Match[str]) -> str:
    is_door = not match["the"] and not writer.names.is_known(match["thing"])
    return writer.see_fixture(match["thing"], "door" if is_door else None)


@RESULTS.on(rf"You close (?P<the>the )?(?P<thing>{NAME})\.", "close")
def _closed(turn: Turn, match: re.Match[str]) -> None:
    thing = _openable(turn.writer, match)
    turn.writer.see_state(thing, OPEN)
    turn.writer.change(thing, CLOSED)


@RESULTS.on(rf"You (?P<verb>lock|unlock) (?P<the>the )?(?P<thing>{NAME})\.", "lock unlock")
def _turned_key(turn: Turn, match: re.Match[str]) -> None:
    writer = turn.writer
    thing = _openable(writer, match)
    if match["verb"] == "lock":
        writer.change(thing, LOCKED)
    else:
        writer.see_state(thing, LOCKED)
        writer.end_state(thing, LOCKED)
    if key := turn.key() or next((fact.subject for fact in shown(writer.memory, None, UNLOCKS, thing)), None):
        writer.see_key(_held(writer, writer.memory.words(key)), thing)


@RESULTS.on(rf"You (?:eat|drink) {THE}(?P<thing>{NAME})\.(?: Not bad\.)?", "eat")
def _eaten(turn: Turn, match: re.Match[str]) -> None:
    turn.writer.use_up(_held(turn.writer, match["thing"]))


@RESULTS.on(rf"You (?P<verb>{'|'.join((*_CUT_BY, *COOKINGS))}) the (?P<thing>{NAME})[.!]", "cut cook")
def _prepared(turn: Turn, match: re.Match[str]) -> None:
    turn.writer.names.notice_cookery()
    turn.writer.change(_held(turn.writer, match["thing"]), _CUT_BY.get(match["verb"], match["verb"]))


@RESULTS.on(rf"Adding the (?P<thing>{NAME}) to your inventory\.", "prepare")
def _made_meal(turn: Turn, match: re.Match[str]) -> None:
    writer = turn.writer
    used = writer.notes.subjects(MARKED, INGREDIENT)
    if not used:  # The recipe is unread. What was cut or cooked is the best guess.
        used = [t for t in writer.carried if {*CUTS, *COOKINGS}.intersection(writer.beliefs.objects(t, IS))]
        writer.unmark(PLAYER, SEARCHED)
    for thing in used:
        writer.use_up(thing)
    writer.move(writer.names.thing(match["thing"]), CARRIES, PLAYER)


@RESULTS.on(rf"(?P<where>In|On) the (?P<holder>{NAME}) (?:is|are) (?P<list>.+)\.", "search examine")
def _looked_inside(turn: Turn, match: re.Match[str]) -> None:
    _list_contents(turn, match["holder"], match["where"].lower(), match["list"])


@RESULTS.on(rf"The (?P<box>{NAME}) is empty\.|There is nothing on the (?P<top>{NAME})\.", "search examine")
def _found_empty(turn: Turn, match: re.Match[str]) -> None:
    _list_contents(turn, match["box"] or match["top"], IN if match["box"] else ON, "nothing")


def _list_contents(turn: Turn, words: str, relation: str, text: str) -> None:
    writer = turn.writer
    # A note may say such a thing of some other place.
    if set(turn.command.direct.split()) & set(words.lower().split()):
        holder = writer.see_fixture(words, "container" if relation == IN else "supporter")
        writer.see_accessible(holder, relation)
        writer.see_contents(holder, relation, writer.see_list(text))
