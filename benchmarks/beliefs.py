"""Beliefs against the engine's facts after every move: python -m benchmarks.beliefs GAME_OR_FOLDER..."""

import argparse
import random
import re
import statistics
from contextlib import closing
from pathlib import Path
from time import perf_counter

from benchmarks.tables import BELIEF_COLUMNS, BeliefTally, print_heading, print_row
from envs.catalogue import BUILT_INS, goal_beside, open_game
from envs.interface import RESTART, Observation
from envs.textworld_truth import STATES
from memory import atlas
from memory.core import Memory
from memory.relations import (
    AT,
    CARRIES,
    CLOSED,
    HAS_DOOR,
    HAS_EXIT,
    IN,
    IS,
    LOCKED,
    ON,
    PLAYER,
    UNLOCKS,
    way_of,
)
from pythonian_agents.agent import Agent
from pythonian_agents.domains.textworld import TextWorldReader
from pythonian_agents.policies.planner import Planner
from pythonian_agents.policies.policy import Context

_TELLS_OF_A_LOCK = re.compile(r"you lock |you have to unlock |you unlock |is welded shut")


def is_scored(fact):
    _, relation, object_ = fact
    if relation == IS:
        return object_ in STATES
    return relation in (AT, IN, ON, CARRIES, HAS_EXIT, HAS_DOOR, UNLOCKS) or way_of(relation) is not None


class Witness:
    """What a player has been shown, worked out from the truth and the raw text, without the reader."""

    def __init__(self):
        self.things, self.rooms, self.walked, self.locks, self.keys = {PLAYER}, set(), set(), set(), set()
        self.printed = set()
        self._room, self._pattern, self._names = None, None, set()

    def watch(self, episode, truth):
        facts = {(subject, relation, object_) for subject, object_, relation in truth.facts.edges(keys=True)}
        self.facts = set(filter(is_scored, facts))
        self._learn_names()
        text = episode.text.lower()
        if episode.command in ("", RESTART):
            text, self._room = text[text.find("-= ") :], None
        named = set(self._pattern.findall(text))
        self.printed |= named
        in_sight, carried = self._in_sight(truth.location), set(truth.inventory)
        self.things |= (in_sight if "-= " in text else in_sight & named) | (carried & named)
        self.rooms.add(truth.location)
        self.walked |= {(self._room, truth.location), (truth.location, self._room)}
        self._room = truth.location
        self._watch_locks(text, named, in_sight, set(self._pattern.findall(episode.command.lower())))

    def seen(self):
        return {fact for fact in self.facts if self._was_shown(*fact)}

    def _learn_names(self):
        names = {fact[0] for fact in self.facts} | {f[2] for f in self.facts if f[1] not in (IS, HAS_EXIT)}
        if not names <= self._names:
            self._names |= names
            longest_first = "|".join(map(re.escape, sorted(self._names, key=len, reverse=True)))
            self._pattern = re.compile(rf"(?<![\w-])(?:{longest_first})(?![\w-])")

    def _in_sight(self, room):
        near = {s for s, r, o in self.facts if r == AT and o == room}
        inside = {
            s for s, r, o in self.facts if r in (IN, ON) and o in near and (o, IS, CLOSED) not in self.facts
        }
        return near | inside | {o for s, r, o in self.facts if r == HAS_DOOR and s == room}

    def _watch_locks(self, text, named, in_sight, typed):
        for name in in_sight if "locked" in text else ():
            shown = (
                rf"\ba locked (?:[\w-]+ looking )?{re.escape(name)}(?: is| here| in| near| close| right|[.,])"
            )
            if re.search(shown, text):
                self.locks.add(name)
        if _TELLS_OF_A_LOCK.search(text):
            self.locks |= named
            self.keys |= {(key, lock) for key in named | typed for lock in named}

    def _was_shown(self, subject, relation, object_):
        if relation in (HAS_EXIT, HAS_DOOR):
            return subject in self.rooms
        if relation == UNLOCKS:
            return (subject, object_) in self.keys
        if way_of(relation):
            return (subject, object_) in self.walked
        if (relation, object_) == (IS, LOCKED):
            return subject in self.locks
        return (object_ if relation == CARRIES else subject) in self.things


def beliefs_of(memory, witness, whole_names):
    """The scored beliefs. "Chest" counts as "sturdy chest" until the game has printed that name."""
    aliases = {}
    for name in () if whole_names else memory.of_kind("container") + memory.of_kind("supporter"):
        room = atlas.holder(memory.beliefs, name)
        if (name, AT, room) not in witness.facts:
            unnamed = {s for s, r, o in witness.facts if (r, o) == (AT, room)} - witness.printed
            for whole in sorted(unnamed - set(aliases.values())):
                if whole.endswith(f" {memory.words(name).lower()}") and not memory.kind(whole):
                    aliases[name] = whole
                    break
    return {
        (aliases.get(s, s), r, aliases.get(o, o))
        for s, r, o in memory.beliefs.match()
        if is_scored((s, r, o))
    }


def audit(agent, moves, whole_names=False):
    """After the opening and each move: the beliefs, the false ones, what was seen and what was missed."""
    witness, moves = Witness(), iter(moves)
    while True:
        witness.watch(agent.last, agent.game.truth())
        believed, seen = beliefs_of(agent.memory, witness, whole_names), witness.seen()
        yield believed, believed - witness.facts, seen, seen - believed
        if next(moves, None) is None:
            return


def at_random(agent, count, seed):
    """Admissible commands, a verb first and then a command with it, and a restart whenever the game ends."""
    chance = random.Random(seed)
    for _ in range(count):
        if agent.last.state != "playing":
            yield agent.send(RESTART)
            continue
        by_verb = {}
        for command in agent.game.truth().admissible_commands:
            by_verb.setdefault(command.split()[0], []).append(command)
        verb = chance.choice([*by_verb, *["go"] * 2 * ("go" in by_verb)])
        yield agent.send(chance.choice(by_verb[verb]))


def reading_times(episodes):
    """Each move read again, into a fresh memory."""
    memory = Memory()
    reader = TextWorldReader(memory)
    for episode in episodes:
        with memory.transaction(move=True):
            started = perf_counter()
            reader.read(episode.command, Observation(episode.text))
            yield perf_counter() - started
            memory.episodes.append(episode)


def measure(game, play, options, tally, times):
    with closing(open_game(game, options.seed)) as engine:
        agent = Agent(engine, Context(Memory(), options.seed, goal_beside(game)), Planner)
        moves = (
            agent.play(options.moves) if play == "planner" else at_random(agent, options.moves, options.seed)
        )
        errors = set()
        for believed, false, seen, missed in audit(agent, moves, options.whole_names):
            tally.add(believed, false, seen, missed)
            if options.errors and (new := (false | missed) - errors):
                print(f"{game} step {agent.last.step} {agent.last.command!r}: {agent.last.text[-1000:]!r}")
                print(f"  false {sorted(false & new)}\n  missed {sorted(missed & new)}")
            errors = false | missed
        times += reading_times(agent.memory.episodes)


def games_in(argument):
    path = Path(argument)
    return (
        sorted(map(str, path.rglob("*.json"))) if argument not in BUILT_INS and path.is_dir() else [argument]
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="+", help="built-ins, TextWorld specs, or folders of them")
    parser.add_argument("--play", nargs="+", choices=("planner", "random"), default=("planner", "random"))
    parser.add_argument("--moves", type=int, default=150)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--first", type=int, help="take only so many games from each folder")
    parser.add_argument(
        "--whole-names", action="store_true", help="count a noun without its adjective as wrong"
    )
    parser.add_argument("--errors", action="store_true", help="print each wrong or missing belief")
    options = parser.parse_args()
    times = []
    print_heading("Games", "Count", "Play", *BELIEF_COLUMNS)
    for argument in options.games:
        games = games_in(argument)[: options.first]
        for play in options.play if games else ():
            tally = BeliefTally()
            for game in games:
                compiled = Path(game).with_suffix(".z8")
                measure(str(compiled) if compiled.exists() else game, play, options, tally, times)
            print_row(Path(argument).name, len(games), play, *tally.cells())
    cuts = statistics.quantiles(times, n=100)
    print(f"\nReading a move: median {cuts[49] * 1000:.2f} ms, 99th percentile {cuts[98] * 1000:.2f} ms")


if __name__ == "__main__":
    main()
