"""The replies to commands that worked."""

from __future__ import annotations

import re

from memory import atlas
from memory.relations import AT, CARRIES, CLOSED, IN, IS, LOCKED, ON, OPEN, PLAYER, UNLOCKS
from pythonian_agents.domains.textworld.names import COOKINGS, CUTS
from pythonian_agents.domains.textworld.phrases import NAME
from pythonian_agents.domains.textworld.turn import Replies, Turn
from pythonian_agents.domains.textworld.world import World
from pythonian_agents.world.marks import GONE, INGREDIENT, MARKED, SEARCHED

RESULTS = Replies()
THE = r"(?:[Tt]he )?"
"""Inform leaves it out before a door."""
_CUT_BY = dict(zip(("slice", "dice", "chop"), CUTS, strict=True))


def _pair(world: World, text: str, joints: str) -> tuple[str, str, str]:
    """Split "the X on the Y" where both halves are known names, as either may hold such a word."""
    splits = [(text[: at.start()], at[1], text[at.end() :]) for at in re.finditer(f" ({joints}) {THE}", text)]
    return max(splits, key=lambda split: world.names.is_known(split[0]) + world.names.is_known(split[2]))


def _held(world: World, words: str) -> str:
    """A thing that the player must have held to do this."""
    thing = world.names.handled(words)
    if not world.beliefs.holds(PLAYER, CARRIES, thing):
        if atlas.holder(world.beliefs, thing):
            world.disturb(thing)
        world.see_at(thing, CARRIES, PLAYER)
    return thing


@RESULTS.on(rf"You pick up {THE}(?P<thing>{NAME})(?: from the (?:ground|floor))?\.", "take")
def _picked_up(turn: Turn, match: re.Match[str]) -> None:
    thing = turn.world.names.handled(match["thing"])
    turn.world.see_at(thing, AT, turn.world.here)
    turn.world.relocate(thing, CARRIES, PLAYER)


@RESULTS.on(rf"You take {THE}(?P<pair>{NAME} from {NAME})\.", "take")
def _taken_from(turn: Turn, match: re.Match[str]) -> None:
    world = turn.world
    words, _, source = _pair(world, match["pair"], "from")
    thing, holder = world.names.handled(words), world.see_fixture(source)
    world.see_at(thing, ON if world.memory.kind(holder) == "supporter" else IN, holder)
    world.relocate(thing, CARRIES, PLAYER)


@RESULTS.on(r"Taken\.|Removed\.", "take")
def _taken(turn: Turn, match: re.Match[str]) -> None:
    if thing := turn.noun():
        turn.world.relocate(thing, CARRIES, PLAYER)


@RESULTS.on(rf"You drop {THE}(?P<thing>{NAME})(?: on the (?:ground|floor))?\.|Dropped\.", "drop put")
def _dropped(turn: Turn, match: re.Match[str]) -> None:
    if thing := _held(turn.world, match["thing"]) if match["thing"] else turn.noun():
        turn.world.relocate(thing, AT, turn.world.here)


@RESULTS.on(rf"You put {THE}(?P<pair>{NAME} (?:on|into) {NAME})\.", "put")
def _put(turn: Turn, match: re.Match[str]) -> None:
    words, preposition, target = _pair(turn.world, match["pair"], "on|into")
    _stow(turn.world, words, preposition, target)


@RESULTS.on(r"Done\.", "put")
def _put_one_of_several(turn: Turn, match: re.Match[str]) -> None:
    if turn.subject and (holder := turn.second()):
        _stow(turn.world, turn.subject, turn.command.preposition, turn.world.memory.words(holder))


def _stow(world: World, words: str, preposition: str, target: str) -> None:
    on_top = preposition.startswith("on")
    holder = world.see_fixture(target, "supporter" if on_top else "container")
    if on_top:
        world.beliefs.retract(holder, IS, CLOSED)
    else:
        world.see_state(holder, OPEN)
    world.relocate(_held(world, words), ON if on_top else IN, holder)


@RESULTS.on(
    rf"You open (?!the copy of )(?P<the>the )?(?P<thing>{NAME})(?:, revealing (?P<list>.+))?\.", "open"
)
def _opened(turn: Turn, match: re.Match[str]) -> None:
    world = turn.world
    thing = _openable(world, match)
    world.see_state(thing, CLOSED)
    world.change(thing, OPEN)
    if world.memory.kind(thing) != "door":
        world.see_contents(thing, IN, world.see_list(match["list"] or "nothing"))


def _openable(world: World, match: re.Match[str]) -> str:
    is_door = not match["the"] and not world.names.is_known(match["thing"])
    return world.see_fixture(match["thing"], "door" if is_door else None)


@RESULTS.on(rf"You close (?P<the>the )?(?P<thing>{NAME})\.", "close")
def _closed(turn: Turn, match: re.Match[str]) -> None:
    thing = _openable(turn.world, match)
    turn.world.see_state(thing, OPEN)
    turn.world.change(thing, CLOSED)


@RESULTS.on(rf"You (?P<verb>lock|unlock) (?P<the>the )?(?P<thing>{NAME})\.", "lock unlock")
def _turned_key(turn: Turn, match: re.Match[str]) -> None:
    world = turn.world
    thing = _openable(world, match)
    if match["verb"] == "lock":
        world.change(thing, LOCKED)
    else:
        world.see_state(thing, LOCKED)
        world.disturb(thing)
        world.beliefs.retract(thing, IS, LOCKED)
    if key := turn.key() or next(iter(world.beliefs.subjects(UNLOCKS, thing)), None):
        world.beliefs.add(_held(world, world.memory.words(key)), UNLOCKS, thing)


@RESULTS.on(rf"You (?:eat|drink) {THE}(?P<thing>{NAME})\.(?: Not bad\.)?", "eat")
def _eaten(turn: Turn, match: re.Match[str]) -> None:
    turn.world.use_up(_held(turn.world, match["thing"]))


@RESULTS.on(rf"You (?P<verb>{'|'.join((*_CUT_BY, *COOKINGS))}) the (?P<thing>{NAME})[.!]", "cut cook")
def _prepared(turn: Turn, match: re.Match[str]) -> None:
    turn.world.names.notice_cookery()
    turn.world.change(_held(turn.world, match["thing"]), _CUT_BY.get(match["verb"], match["verb"]))


@RESULTS.on(rf"Adding the (?P<thing>{NAME}) to your inventory\.", "prepare")
def _made_meal(turn: Turn, match: re.Match[str]) -> None:
    world = turn.world
    used = world.notes.subjects(MARKED, INGREDIENT)
    if not used:  # The recipe is unread. What was cut or cooked is the best guess.
        used = [t for t in world.carried if {*CUTS, *COOKINGS}.intersection(world.beliefs.objects(t, IS))]
        world.notes.retract(PLAYER, MARKED, SEARCHED)
    for thing in used:
        world.use_up(thing)
    meal = world.names.thing(match["thing"])
    world.relocate(meal, CARRIES, PLAYER)
    world.notes.retract(meal, MARKED, GONE)


@RESULTS.on(rf"(?P<where>In|On) the (?P<holder>{NAME}) (?:is|are) (?P<list>.+)\.", "search examine")
def _looked_inside(turn: Turn, match: re.Match[str]) -> None:
    _list_contents(turn, match["holder"], match["where"].lower(), match["list"])


@RESULTS.on(rf"The (?P<box>{NAME}) is empty\.|There is nothing on the (?P<top>{NAME})\.", "search examine")
def _found_empty(turn: Turn, match: re.Match[str]) -> None:
    _list_contents(turn, match["box"] or match["top"], IN if match["box"] else ON, "nothing")


def _list_contents(turn: Turn, words: str, relation: str, text: str) -> None:
    world = turn.world
    # A note may say such a thing of some other place.
    if set(turn.command.noun.split()) & set(words.lower().split()):
        holder = world.see_fixture(words, "container" if relation == IN else "supporter")
        if relation == IN:
            world.see_state(holder, OPEN)
        else:
            world.beliefs.retract(holder, IS, CLOSED)
        world.see_contents(holder, relation, world.see_list(text))
