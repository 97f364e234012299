"""Holds beliefs about ScienceWorld against the simulator's own tree of objects."""

import re

from memory.relations import AT, CARRIES, CONNECTED_TO, IN, IS, ON, PLAYER, TERMINAL_OF
from pythonian_agents.english.text import words_of

_VISIBLE_STATES = {"open": "door is open", "closed": "door is closed", "on": r"(?:turned )?on|activated"}
_VISIBLE_STATES["off"] = r"(?:turned )?off|deactivated"
_SCORED_STATES = {*_VISIBLE_STATES, "solid", "liquid", "gas", "broken", "conductive", "nonconductive"}
_ROOM = re.compile(r"is called the (.+?)\. ")


def holders_in(facts):
    placed = {s: o for s, r, o in facts if r in (AT, IN, ON)}
    return placed | {o: s for s, r, o in facts if r == CARRIES}


def chain(holders, thing):
    while thing in holders:
        thing = holders[thing]
        yield thing


def plain(name):
    return re.sub(r" \(\d+\)$", "", name)


def pair_off(memory, facts):
    """The true thing for each believed one, by name and then by place, from the rooms inwards."""
    believed, true = holders_in(memory.beliefs.match()), holders_in(facts)
    free, names = {name: set(words_of(plain(name))) for name in true}, {}
    things = sorted(believed, key=lambda thing: len(list(chain(believed, thing))))
    for in_place in True, False:
        for thing in (each for each in things if each not in names):
            called = memory.notes.value(thing, "is called") or ""
            words = set(words_of(f"{memory.words(thing)} {called} {memory.notes.value(thing, 'answers to')}"))
            holder = names.get(believed[thing], believed[thing])
            held = {word for each in believed if believed[each] == thing for word in words_of(plain(each))}
            fitting = [
                name
                for name in free
                if (true[name] == holder or not in_place) and free[name] & words
                if free[name] <= words or in_place
            ]

            def likeness(name, words=words, held=held):
                inside = {word for each in true if true[each] == name for word in words_of(plain(each))}
                return free[name] <= words, len(free[name] & words), -len(inside ^ held)

            if fitting:
                names[thing] = max(fitting, key=likeness)
                del free[names[thing]]
    for terminal, _, thing in memory.beliefs.match(None, TERMINAL_OF):
        names[terminal] = names.get(thing, thing) + terminal.removeprefix(thing)
    return names


def beliefs_of(memory, facts):
    """In the simulator's names. To it a table is a container, and its tree has no doors."""
    names = pair_off(memory, facts)
    return {
        (names.get(s, s), IN if r == ON else r, o if r == IS else names.get(o, o))
        for s, r, o in memory.beliefs.match()
        if r in (AT, IN, ON, CARRIES, CONNECTED_TO) or (r == IS and o in _SCORED_STATES)
        if memory.kind(s) != "door"
    }


def was_shown(facts, text):
    """The true facts that a room's description or the inventory showed, worked out without the reader."""
    room, text, holders = _ROOM.search(text), text.lower(), holders_in(facts)
    place = room[1] if room else PLAYER if text.startswith("in your inventory") else None
    shut = {s for s, r, o in facts if (r, o) == (IS, "closed") or plain(s) in ("drawer", "sink")}
    for subject, relation, object_ in facts:
        thing = object_ if relation == CARRIES else subject
        around = list(chain(holders, thing))
        is_there = place in around and (PLAYER not in around or place == PLAYER) and shut.isdisjoint(around)
        if thing == PLAYER or relation == CONNECTED_TO:
            yield subject, relation, object_
        elif is_there and plain(thing) in text:
            wording = rf"{re.escape(plain(thing))}(?:, which is | )(?:{_VISIBLE_STATES.get(object_, '$^')})\b"
            if relation != IS or re.search(wording, text):
                yield subject, relation, object_


def audit(agent, engine, moves):
    """After the opening and each move: the beliefs, the false ones, what was seen and what was missed."""
    seen, moves = set(), iter(moves)
    while True:
        facts = set(engine.facts())
        seen = seen.union(was_shown(facts, agent.last.text)) & facts
        believed = beliefs_of(agent.memory, facts)
        yield believed, believed - facts, seen, seen - believed
        if next(moves, None) is None:
            return
