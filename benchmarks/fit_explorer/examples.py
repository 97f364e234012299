"""Ideas with their features and gains, from walkthroughs and from the explorer's own play."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from benchmarks.fit_explorer.walkthroughs import (
    Needed,
    dictionary,
    first_mentions,
    gain_by_walkthrough,
    needed_in,
    parse,
    solutions,
    walk_through,
)
from benchmarks.story_under_way import open_story
from memory.core import Memory
from pythonian_agents.agent import Agent
from pythonian_agents.domains.fiction.guesses import DISMISSES
from pythonian_agents.domains.fiction.replies import Verdict
from pythonian_agents.policies.explorer.adventure import Adventure
from pythonian_agents.policies.ideas.experience import Effect, Experience
from pythonian_agents.policies.ideas.experience.effect import worth_of_a_room
from pythonian_agents.policies.ideas.fitted import STEM, Features
from pythonian_agents.policies.ideas.idea import Idea
from pythonian_agents.policies.ideas.ranking import AGAIN, PAID_BEFORE, Ranking
from pythonian_agents.policies.ideas.subjects import GUESS
from pythonian_agents.policies.policy import Context, Decision

POINTS, ROOM, THING, OPENING, SIGHT, DESCRIPTION, OWN_REPLY = 5.0, 1.0, 1.0, 0.4, 0.2, 0.07, 0.003
"""What the explorer wants. The fitted values are expectations of these."""
NAMED_WHAT_IS_NEEDED = 1.0
"""The gain of the first reply to name a thing that the walkthrough handles."""
ALL = 10**6
UNJUDGED = "exit", "retry", "take all", "state", "second try"
"""A walkthrough says little of exits, and repeats nothing that failed."""
UNSHIPPED = "walkthrough: "
"""Begins a feature that takes up the difference between the two sources of examples."""

Example = tuple[Features, float]


def gain_of(move: Effect) -> float:
    if move.fatal:
        return 0.0
    room = ROOM * worth_of_a_room(move.arrived) if move.discovered and move.arrived else 0.0
    showed = move.revealed and move.own_reply and not (move.arrived or move.lost or move.episode.failed)
    listed = move.revealed and move.command == "take all"
    describes_a_thing = move.action.verb == "examine" and move.action.direct != "me"
    answered = move.own_reply * (DESCRIPTION if describes_a_thing else OWN_REPLY)
    handled = max(THING * move.fetched, OPENING * move.opened, SIGHT * bool(showed or listed))
    return max(POINTS * (move.points > 0), room, handled, answered)


def split_doubts(features: Features) -> tuple[Features, Features]:
    """Those that bear on whether the noun is a thing, and those that bear on the gain if it is."""
    doubts = tuple(feature for feature in features if feature.startswith(GUESS))
    return doubts, tuple(feature for feature in features if feature not in doubts)


class Sightings:
    """Each idea as it first came up, tried or not. Only a walkthrough can say what these are worth."""

    def __init__(self, story: Path) -> None:
        self._words = {word.word[:STEM] for word in dictionary(story)}
        self._first: dict[tuple[str | None, str, str], Features] = {}

    def note(self, memory: Memory) -> None:
        if room := memory.location:
            ranking = Ranking(memory, Experience.of(memory))
            for where, ideas in (room, ranking.in_room(room, ALL)), (None, ranking.in_hand(ALL)):
                for each in ideas:
                    if each.features and each.features[0] not in UNJUDGED and AGAIN.isdisjoint(each.features):
                        self._first.setdefault((where, each.command, each.features[0]), each.features)

    def examples(self, needed: dict[str, list[Needed]]) -> Iterator[Example]:
        for (room, command, sort), features in self._first.items():
            doubts, features = split_doubts(features)
            if not doubts or command.split()[-1][:STEM] in self._words:
                verb = parse(command).verb
                sort = features[1] if sort == "two things" else sort + " held" * (room is None)
                source = UNSHIPPED + (verb if verb in ("take", "open", "examine", "read") else sort)
                kept = (each for each in features if "failed in" not in each and "has done" not in each)
                yield (*kept, source), gain_by_walkthrough(needed, room, command)


def from_solutions(story: Path, found: Path | None) -> tuple[dict[str, list[Needed]], list[Example]]:
    """The needed commands by verb, and each idea along the way."""
    sightings, needed = Sightings(story), defaultdict(list)
    for seed, commands in solutions(story, found):
        for memory in walk_through(story, seed, commands):
            sightings.note(memory)
        for each in needed_in(memory):
            needed[each.action.verb].append(each)
    return needed, list(sightings.examples(needed))


class RecordedAdventure(Adventure):
    def __init__(self, context: Context) -> None:
        super().__init__(context, may_restart=True)
        self.context, self.tried = context, dict[int, Features]()

    def decision_for(self, command: str, idea: Idea, destination: str | None = None) -> Decision:
        decision = super().decision_for(command, idea, destination)
        is_new = idea.features and PAID_BEFORE not in idea.features
        if is_new and not destination and decision.command == idea.command:
            self.tried[self.context.memory.step + 1] = idea.features
        return decision


def from_play(
    story: Path, needed: dict[str, list[Needed]], seed: int, moves: int, *, start: int, untried: bool
) -> tuple[Memory, list[Example]]:
    """Each idea that the explorer tried, with the values that it has now. With `untried`, the rest too."""
    context = Context(Memory(), seed)
    policy, sightings = RecordedAdventure(context), Sightings(story)
    with closing(open_story(story, seed, start)) as game:
        for step in Agent(game, context, lambda _: policy).play(moves):
            if untried and step.episode.step % 8 == 0:
                sightings.note(context.memory)
    effects, examples, credited = Experience.of(context.memory).effects, [*sightings.examples(needed)], set()
    leads = first_mentions(context.memory, needed)
    for move in filter(None, map(effects.get, policy.tried)):
        doubts, features = split_doubts(policy.tried[move.step])
        is_missing = move.verdict in (Verdict.UNSEEN, Verdict.UNKNOWN_WORD, Verdict.GARBLED)
        is_missing |= context.memory.notes.holds(move.place, DISMISSES, move.action.direct)
        if doubts:
            examples.append((doubts, float(not is_missing)))
        if not (doubts and is_missing):
            # The same step of a walkthrough counts once, and only if the game let it be taken.
            counts = not move.episode.failed and (move.place, move.command) not in credited
            room = None if "handle | held" in features else move.place
            gains = gain_of(move), counts * gain_by_walkthrough(needed, room, move.command)
            examples.append(
                (features, max(*gains, NAMED_WHAT_IS_NEEDED * (move.step in leads and not move.way)))
            )
            credited.add((move.place, move.command) if counts else None)
    return context.memory, examples
