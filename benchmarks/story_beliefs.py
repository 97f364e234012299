"""How true the beliefs are in human-written stories, along Jericho's walkthroughs.

    python -m benchmarks.story_beliefs FOLDER... [--no-glance] [--errors] [--explorer MOVES]

Each walkthrough is sent as a caller's moves, and after each the beliefs are held against the object tree.
A name matches an object if the parser knows the object by any of its words. For "Noticed" that has to be
the name's noun, and the thing must not be believed carried, or any brass thing would pass for the brass lamp.
With `--explorer`, the explorer chooses the moves.
"""

from __future__ import annotations

import argparse
import re
import statistics
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from envs.catalogue import STORY_SUFFIXES
from envs.inspection import Story
from envs.interface import RESTART, CommandRefused
from envs.zmachine import ZMachine, jericho_bindings
from memory.core import Memory
from memory.relations import AT, CARRIES, IN, ON, PLAYER
from pythonian_agents.agent import Agent, Step
from pythonian_agents.cli.assembly import Settings, open_agent
from pythonian_agents.english.noun_phrases import head
from pythonian_agents.english.text import word_set

MEASURES = ROOMS, CARRIED, PICKED_UP, NOTICED, THINGS = "Rooms", "Carried", "Picked up", "Noticed", "Things"
_MOST_IN_A_ROOM = 25
_NO_NAMES = word_set("a an the of and in on with to for some your")


@dataclass(frozen=True)
class Tree:
    """What the measures need of the object tree after one move."""

    room: int
    in_hand: frozenset[int]
    with_player: frozenset[int]
    """At any depth."""
    in_room: frozenset[int]


class Objects:
    """A story's objects, by the words that its parser takes for them."""

    def __init__(self, path: Path) -> None:
        self.story = story = Story(path.read_bytes())
        known = {word.text for word in story.dictionary.values()}
        self._by_word: dict[str, set[int]] = {}
        for number, each in story.objects.items():
            # An object that parses its own name lists no words.
            for word in {*each.words, *known.intersection(map(story.stem, _words(each.name)))} - _NO_NAMES:
                self._by_word.setdefault(word, set()).add(number)

    def called(self, words: Iterable[str]) -> set[int]:
        return set().union(*(self._by_word.get(self.story.stem(word), ()) for word in words))


@cache
def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+(?:['-][^\W_]+)*", name.lower())


def walkthrough(path: Path) -> list[str]:
    commands = jericho_bindings(path.read_bytes()).get("walkthrough")
    return commands.split("/") if commands else []


class Shadow:
    """A second copy of the story, which is sent the same commands and whose object tree is read."""

    def __init__(self, path: Path) -> None:
        self._machine = ZMachine(path, 0)
        self._story, self._player = Story(self._machine.story), self._machine.frotz.player()

    def after(self, command: str) -> Tree:
        if command == RESTART:
            self._machine.reset()
        else:
            self._machine.step(command)
        return self.tree

    @property
    def tree(self) -> Tree:
        story, player, ram = self._story, self._player, bytes(self._machine.ram)
        holders = story.holders(ram, player) or [0]
        # Infocom keeps all its rooms in one object.
        is_in_all_rooms = len(holders) > 1 and len(story.children(ram, holders[-1])) > _MOST_IN_A_ROOM
        room = holders[-2] if is_in_all_rooms else holders[-1]
        with_player = frozenset(story.contents(ram, player))
        in_room = frozenset(story.contents(ram, room) if room else ()) - with_player
        return Tree(room, frozenset(story.children(ram, player)), with_player, in_room)


class Tally:
    """One story's counts, summed over its moves."""

    def __init__(self, objects: Objects, start: Tree) -> None:
        self.errors: list[tuple[str, int, str]] = []
        """The measure, the step and the name, when a mistake is first made."""
        self._objects, self._tree = objects, start
        self._right: Counter[str] = Counter()
        self._all: Counter[str] = Counter()
        self._rooms: Counter[tuple[str | None, int]] = Counter()
        self._picked_up: frozenset[int] = frozenset()
        self._wrong: set[tuple[str, str]] = set()
        self._nouns_lying: list[str] = []

    def add(self, memory: Memory, tree: Tree) -> None:
        objects, beliefs = self._objects, memory.beliefs
        carried = beliefs.objects(PLAYER, CARRIES)
        held = list(carried)
        for outer in held:
            held += [t for t in beliefs.subjects(IN, outer) + beliefs.subjects(ON, outer) if t not in held]
        placed = carried + [t for r in (AT, IN, ON) for t, _, _ in beliefs.match(None, r) if t != PLAYER]
        words = {thing: _words(memory.words(thing)) for thing in placed}
        taken = tree.in_hand - self._tree.with_player
        self._picked_up = (self._picked_up | taken) & tree.in_hand
        believed_held = objects.called(word for thing in held for word in words[thing])
        noticed = objects.called(self._nouns_lying) if taken else set()

        def name(number: int) -> str:
            return objects.story.objects[number].name

        checks = [
            *((CARRIED, t, not tree.with_player.isdisjoint(objects.called(words[t]))) for t in carried),
            *((PICKED_UP, name(number), number in believed_held) for number in self._picked_up),
            *((NOTICED, name(number), number in noticed) for number in taken & self._tree.in_room),
            *((THINGS, thing, bool(objects.called(words[thing][-1:]))) for thing in placed),
        ]
        self._all.update(measure for measure, _, _ in checks)
        self._right.update(measure for measure, _, is_right in checks if is_right)
        wrong = {(measure, what) for measure, what, is_right in checks if not is_right}
        self.errors += [(measure, memory.step, what) for measure, what in sorted(wrong - self._wrong)]
        self._rooms[memory.location, tree.room] += 1
        self._tree, self._wrong = tree, wrong
        lying = [thing for thing in placed if thing not in held]
        self._nouns_lying = [noun for thing in lying for noun in (head(thing), *words[thing][-1:])]

    def figures(self) -> dict[str, float]:
        return {ROOMS: self._rooms_f1()} | {each: self._right[each] / n for each, n in self._all.items()}

    def _rooms_f1(self) -> float:
        """B-cubed, over the moves."""
        believed: Counter[str | None] = Counter()
        true: Counter[int] = Counter()
        for (name, number), moves in self._rooms.items():
            believed[name] += moves
            true[number] += moves
        precision = sum(n * n / believed[name] for (name, _), n in self._rooms.items()) / true.total()
        recall = sum(n * n / true[number] for (_, number), n in self._rooms.items()) / true.total()
        return 2 * precision * recall / (precision + recall)


def follow(agent: Agent, commands: list[str]) -> Iterator[Step]:
    for command in commands:
        if agent.last.state != "playing":
            return
        with suppress(CommandRefused):
            yield agent.send(command)


def measure(path: Path, *, glance: bool, explorer_moves: int) -> tuple[Tally, float]:
    """The counts, and the median move's milliseconds."""
    shadow, times = Shadow(path), []
    tally = Tally(Objects(path), shadow.tree)
    with open_agent(str(path), Settings(seed=0, policy="explorer", embedder="none", glance=glance)) as agent:
        tally.add(agent.memory, shadow.tree)
        started = time.perf_counter()
        for step in agent.play(explorer_moves) if explorer_moves else follow(agent, walkthrough(path)):
            times.append(1000 * (time.perf_counter() - started))
            if step.episode.sent:
                tally.add(agent.memory, shadow.after(step.episode.command))
            started = time.perf_counter()
    return tally, statistics.median(times)


def row(name: str, figures: dict[str, float]) -> str:
    cells = (f"{figures[column]:.3f}" if column in figures else "" for column in (*MEASURES, "ms"))
    return f"| {name} | {' | '.join(cells)} |"


def means(results: list[dict[str, float]]) -> dict[str, float]:
    """Over the stories in which a measure applies."""
    columns = dict.fromkeys(column for each in results for column in each)
    return {column: statistics.mean(each[column] for each in results if column in each) for column in columns}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--no-glance", dest="glance", action="store_false")
    parser.add_argument("--errors", action="store_true", help="print each mistake when it is first made")
    parser.add_argument(
        "--explorer", type=int, default=0, metavar="MOVES", help="in place of the walkthrough"
    )
    options = parser.parse_args()
    paths = sorted(path for folder in options.folders for path in folder.iterdir())
    stories = [path for path in paths if path.suffix in STORY_SUFFIXES and walkthrough(path)]
    if not stories:
        parser.error("no story that Jericho has a walkthrough for")
    print(f"| Story | {' | '.join(MEASURES)} | Median move, ms |\n" + "|---" * 7 + "|")
    results = []
    for path in stories:
        tally, milliseconds = measure(path, glance=options.glance, explorer_moves=options.explorer)
        results.append(tally.figures() | {"ms": milliseconds})
        print(row(path.stem, results[-1]), flush=True)
        for kind, step, what in tally.errors if options.errors else ():
            print(f"  {kind}, step {step}: {what}")
    print(row(f"Mean of {len(results)}", means(results)))


if __name__ == "__main__":
    main()
