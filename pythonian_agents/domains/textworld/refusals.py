"""The replies to commands that didn't work, and what each gives away."""

from __future__ import annotations

import re

from memory import atlas
from memory.relations import CARRIES, CLOSED, IS, LOCKED, OPEN, PLAYER, UNLOCKS
from pythonian_agents.domains.textworld.names import CUTS, RAW
from pythonian_agents.domains.textworld.phrases import NAME
from pythonian_agents.domains.textworld.results import THE
from pythonian_agents.domains.textworld.turn import Replies, Turn
from pythonian_agents.english.text import without_article
from pythonian_agents.world.evidence import shown, shown_holder
from pythonian_agents.world.marks import FIXED, INEDIBLE, KEYLESS, MISFITS
from pythonian_agents.world.names import in_view

REFUSALS = Replies()
ASKED = ("parser", "asked about")
OFFERED = ("parser", "offered")
"""Notes of the command that awaits an answer, and of each name that the question offered."""

_THAT_IS = r"(?:That's|They're|It's)"
_THAT = r"(?:That|Those|It|They)"


@REFUSALS.on(r"(?:Which|Who) do you mean, (?P<list>.+)\?|What do you want to (?!.{200}).+\?", "", "question")
def _asked(turn: Turn, match: re.Match[str]) -> None:
    writer = turn.writer
    writer.notes.put(*ASKED, str(turn.command))
    for option in re.split(r",? or |, ", match["list"])[:50] if match["list"] else ():
        words = without_article(option)
        writer.notes.add(*OFFERED, words.lower())
        writer.names.recognise(words)


@REFUSALS.on(r"You can't see any such thing\.", "", "not here")
def _not_here(turn: Turn, match: re.Match[str]) -> None:
    writer, command = turn.writer, turn.command
    thing, holder = command.direct, atlas.holder(writer.beliefs, command.direct) or ""
    if thing not in in_view(writer.memory) or writer.beliefs.holds(holder, IS, CLOSED):
        return
    seconds = in_view(writer.memory) if holder == PLAYER else [holder]
    if command.indirect and turn.second() not in seconds:
        return
    # What the game itself listed is here, even if its parser can't take the name.
    if shown_holder(writer.memory, thing) is None or writer.names.is_unsure(thing):
        writer.memory.move(thing, None)
    elif not _may_be_shut(turn, holder):
        writer.names.drop_measure(thing)


def _may_be_shut(turn: Turn, holder: str) -> bool:
    memory = turn.writer.memory
    return memory.kind(holder) == "container" and not shown(memory, holder, IS, OPEN)


@REFUSALS.on(r"You can't go that way\.", "go", "no exit")
def _no_exit(turn: Turn, match: re.Match[str]) -> None:
    if way := turn.command.way:
        turn.writer.see_no_exit(way)


@REFUSALS.on(rf"You have to open {THE}(?P<door>{NAME}) first\.", "go", "closed")
def _door_in_the_way(turn: Turn, match: re.Match[str]) -> None:
    door = turn.writer.see_fixture(match["door"], "door")
    turn.writer.see_state(door, CLOSED)
    turn.writer.see_door(door, turn.command.way)


@REFUSALS.on(rf"You have to unlock {THE}(?P<lock>{NAME}) with the (?P<key>{NAME}) first\.", "open", "locked")
def _needs_key(turn: Turn, match: re.Match[str]) -> None:
    lock = turn.writer.see_fixture(match["lock"])
    turn.writer.see_state(lock, LOCKED)
    turn.writer.see_key(turn.writer.names.thing(match["key"]), lock)


@REFUSALS.on(rf"{THE}(?P<lock>{NAME}) is welded shut\.", "open", "locked")
def _welded(turn: Turn, match: re.Match[str]) -> None:
    lock = turn.writer.see_fixture(match["lock"])
    turn.writer.see_state(lock, LOCKED)
    turn.writer.mark(lock, KEYLESS)


@REFUSALS.on(rf"{_THAT} seems? to be locked\.", "open", "locked")
@REFUSALS.on(rf"{_THAT_IS} locked at the moment\.", "lock", "already so")
def _locked(turn: Turn, match: re.Match[str]) -> None:
    if lock := turn.noun():
        turn.writer.see_state(lock, LOCKED)


@REFUSALS.on(rf"{_THAT_IS} unlocked at the moment\.", "unlock", "already so")
def _unlocked(turn: Turn, match: re.Match[str]) -> None:
    if lock := turn.noun():
        turn.writer.beliefs.retract(lock, IS, LOCKED)


@REFUSALS.on(rf"{_THAT} do(?:es)?n't seem to fit the lock\.", "lock unlock", "wrong key")
def _wrong_key(turn: Turn, match: re.Match[str]) -> None:
    lock, key = turn.noun(), turn.key()
    if lock and turn.command.verb == "unlock":
        turn.writer.see_state(lock, LOCKED)
    if lock and key:
        turn.writer.notes.add(key, MISFITS, lock)
        turn.writer.beliefs.retract(key, UNLOCKS, lock)


@REFUSALS.on(rf"{_THAT_IS} already (?P<state>open|closed)\.", "open close", "already so")
def _already(turn: Turn, match: re.Match[str]) -> None:
    if thing := turn.noun():
        turn.writer.see_state(thing, match["state"])


@REFUSALS.on(rf"First you would have to close {THE}(?P<thing>{NAME})\.", "lock", "open")
def _still_open(turn: Turn, match: re.Match[str]) -> None:
    turn.writer.see_state(turn.writer.see_fixture(match["thing"]), OPEN)


@REFUSALS.on(
    rf"(?:You can't see inside, since t|T)he (?P<thing>{NAME}) (?:is closed|isn't open)\.",
    "put take search",
    "closed",
)
def _shut(turn: Turn, match: re.Match[str]) -> None:
    turn.writer.see_state(turn.writer.see_fixture(match["thing"]), CLOSED)


@REFUSALS.on(r"You're carrying too many things already\.", "take", "hands full")
def _hands_full(turn: Turn, match: re.Match[str]) -> None:
    turn.writer.see_hands_full()


@REFUSALS.on(r"You already have (?:that|those)\.", "take", "already so")
def _already_held(turn: Turn, match: re.Match[str]) -> None:
    if thing := turn.noun():
        turn.writer.see_at(thing, CARRIES, PLAYER)


@REFUSALS.on(
    rf"You need to take the (?P<thing>{NAME}) first\.|You haven't got (?:that|those)\.", "", "not held"
)
def _not_held(turn: Turn, match: re.Match[str]) -> None:
    if thing := match["thing"].lower() if match["thing"] else turn.noun():
        turn.writer.beliefs.retract(PLAYER, CARRIES, thing)


@REFUSALS.on(
    rf"(?:{_THAT_IS}|The (?P<thing>{NAME}) is|{_THAT} (?:is|are)) (?:fixed in place|hardly portable)\.",
    "",
    "fixed",
)
def _fixed(turn: Turn, match: re.Match[str]) -> None:
    if thing := turn.writer.names.recognise(match["thing"]) if match["thing"] else turn.noun():
        turn.writer.mark(thing, FIXED)


@REFUSALS.on(rf"{_THAT_IS} plainly inedible\.", "eat", "impossible")
def _inedible(turn: Turn, match: re.Match[str]) -> None:
    if thing := turn.noun():
        turn.writer.mark(thing, INEDIBLE)


@REFUSALS.on(rf"You should cook the (?P<thing>{NAME}) first\.", "eat", "not ready")
def _uncooked(turn: Turn, match: re.Match[str]) -> None:
    turn.writer.see_state(turn.writer.names.handled(match["thing"]), RAW)


@REFUSALS.on(rf"The (?P<thing>{NAME}) is already (?P<state>{'|'.join(CUTS)})\.", "cut", "already so")
def _already_cut(turn: Turn, match: re.Match[str]) -> None:
    turn.writer.see_state(turn.writer.names.handled(match["thing"]), match["state"])


REFUSALS.add(rf"The {NAME} (?:is already here|has already been cut)\.", "drop cut", "already so")
REFUSALS.add(r"Cutting something requires a knife\.|Cooking requires a source of heat\.", "", "no tool")
REFUSALS.add(r"You still miss something\.|Something still needs to be \w+\.", "prepare", "not ready")
REFUSALS.add(rf"The recipe requires {NAME}\.", "prepare", "not ready")
REFUSALS.add(rf"Can only prepare meal in {NAME}\.", "prepare", "wrong room")
REFUSALS.add(r"But (?:it|they) (?:isn't|aren't) there now\.|There are none at all available!", "", "not here")
REFUSALS.add(
    r"(?:That's not a verb I|I didn't understand|I only understood|I beg your pardon|I'm not sure what"
    r"|You have to be more specific|You must (?:name|supply)|You may not (?:name|supply)|You seem to "
    r"(?:have said too little|want to talk)|That noun did not make sense|You can(?:'t| only) use multiple"
    r"|You'll have to say which|You need to specify how|You can hardly repeat|Sorry, |Nothing to do!"
    r"|You excepted something|That's not something you need to refer|Please (?:give one of|answer yes)"
    r"|Your interpreter does not provide).*",
    "",
    "not understood",
)
REFUSALS.add(
    rf"(?:You can(?:'t|not| only) |Can(?:'t see any| only) |{_THAT_IS} not something |There is no more room "
    rf"|{_THAT} (?:is|are)n't (?:something|available)|{_THAT} can't contain|You aren't (?:holding|wearing) "
    rf"|{_THAT} do(?:es)?n't seem to be something|But you aren't |You lack the dexterity|Violence isn't"
    r"|You are always self-possessed|Nothing (?:obvious happens|is on sale)|Futile\.|There's nothing s\w+ to)"
    r".{0,150}|.{1,150} would achieve (?:nothing|little)(?: by this)?\.",
    "",
    "impossible",
)
