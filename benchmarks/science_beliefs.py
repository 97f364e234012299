"""Holds beliefs about ScienceWorld against the simulator's own tree of objects."""

import random
import re

from memory.relations import AT, CARRIES, CONNECTED_TO, IN, IS, ON, PLAYER, TERMINAL_OF
from pythonian_agents.domains.science.relations import ANSWERS_TO, CALLED
from pythonian_agents.english.text import words_of
from pythonian_agents.policies.ideas import commands_worth_trying
from pythonian_agents.world.marks import MARKED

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


def words_for(memory, thing):
    """The simulator's name for a seed may be "plant", and for a frog egg "common toad"."""
    others = (*memory.notes.objects(thing, CALLED), *memory.notes.objects(thing, ANSWERS_TO))
    return set(words_of(" ".join((memory.words(thing), *others, *memory.notes.objects(thing, MARKED)))))


def words_inside(holders, holder):
    return {word for thing in holders if holders[thing] == holder for word in words_of(plain(thing))}


def pair_off(memory, facts):
    """The true thing for each believed one, by name and then by place, from the rooms inwards."""
    believed, true = holders_in(memory.beliefs.match()), holders_in(facts)
    free, names = {name: set(words_of(plain(name))) for name in true}, {}
    things = sorted(believed, key=lambda thing: len(list(chain(believed, thing))))
    for in_place in True, False:
        for thing in (each for each in things if each not in names):
            words, holder = words_for(memory, thing), names.get(believed[thing], believed[thing])
            held = words_inside(believed, thing)
            likeness = {
                name: (own <= words, len(own & words), -len(words_inside(true, name) ^ held))
                for name, own in free.items()
                if (true[name] == holder and own & words if in_place else own <= words)
            }
            if likeness:
                names[thing] = max(likeness, key=likeness.get)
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


def wander(agent, count, seed):
    """Commands that Clew offers a caller: a verb first, and then a command with it. It answers at random."""
    chance = random.Random(seed)
    for _ in range(count):
        by_verb = {}
        for command in re.findall(r"(?m)^(\d+):", agent.last.text) or commands_worth_trying(agent.memory):
            by_verb.setdefault(command.split()[0], []).append(command)
        if agent.last.state == "playing":
            yield agent.send(chance.choice(by_verb[chance.choice([*by_verb, *["go"] * ("go" in by_verb)])]))
