"""All that the page shows of one step, as plain data."""

from __future__ import annotations

from bisect import bisect_right
from operator import itemgetter
from typing import Any

from memory import atlas
from memory.core import ISA, plan_in
from memory.graph import difference
from memory.index import Triplet, Value
from memory.plan import Plan
from memory.relations import CLOSED, FACES, IS, LOCKED, OPEN, PLAYER, way_of
from pythonian_agents.kqml.terms import brief, write
from pythonian_agents.service.last_action import ending_in
from pythonian_agents.service.symbolic_memory import Moment, SymbolicMemory

TRANSCRIPT_LENGTH = 30
MAX_FACTS = 40

Data = dict[str, Any]


class Frames:
    """For one line of play: make another after a rewind. Hold the run's lock."""

    def __init__(self, symbolic: SymbolicMemory) -> None:
        self.symbolic = symbolic
        self._episodes_read = 0
        self._scores: list[tuple[int, int]] = []
        self._costs: list[tuple[int, dict[str, float]]] = [(0, {})]

    def at(self, step: int | None, thing: str | None) -> Data:
        """A step, by default the latest, with the graph around a thing, by default the player's place."""
        memory = self.symbolic.memory
        moment = Moment(self.symbolic, None if step is None else max(0, min(step, memory.step)))
        self._read_episodes()
        here = atlas.location(moment.beliefs)
        nearest = moment.beliefs.value(PLAYER, FACES) or here or PLAYER
        shown = range(max(0, moment.step + 1 - TRANSCRIPT_LENGTH), moment.step + 1)
        return {
            "step": moment.step,
            "lastStep": memory.step,
            "lastState": memory.episodes[-1].state,
            "maxScore": self.symbolic.max_score,
            "plan": shown_plan(moment, plan_in(moment.notes)),
            "ending": self._ending(),
            "map": self._map(moment, here),
            "graph": self._graph(moment, thing if thing in memory.names else nearest),
            "transcript": [self._episode(each) for each in shown],
            "scores": self._scores,
            "costs": self._costs[bisect_right(self._costs, moment.step, key=itemgetter(0)) - 1][1],
        }

    def _ending(self) -> Data | None:
        """Of the latest action, whoever asked for it and whichever step is shown."""
        symbolic = self.symbolic
        ending = symbolic.unstored_ending or ending_in(symbolic.memory.notes)
        return ending and {
            "action": brief(ending.action),
            "result": ending.result,
            "why": ending.why,
        }

    def _episode(self, step: int) -> Data:
        episode = self.symbolic.memory.episodes[step]
        fields = "step", "command", "text", "score", "state", "failed", "remark", "costs"
        return {name: getattr(episode, name) for name in fields}

    def _read_episodes(self) -> None:
        for episode in self.symbolic.memory.episodes.since(self._episodes_read):
            self._episodes_read += 1
            if not self._scores or self._scores[-1][1] != episode.score:
                self._scores.append((episode.step, episode.score))
            if episode.costs:
                before = self._costs[-1][1]
                sums = {name: before.get(name, 0) + amount for name, amount in episode.costs.items()}
                self._costs.append((episode.step, before | sums))

    def _passages(self, moment: Moment) -> list[atlas.Passage]:
        return [
            atlas.Passage(start, way, end)
            for relation in self.symbolic.relations.symbols
            if (way := way_of(relation))
            for end, _, start in moment.beliefs.match(None, relation)
        ]

    def _map(self, moment: Moment, here: str | None) -> Data:
        """Where each room goes is the page's to work out, which costs the game nothing."""
        beliefs, words, passages = moment.beliefs, moment.memory.words, self._passages(moment)
        exits = atlas.unexplored_exits(beliefs)
        rooms = dict.fromkeys(moment.notes.subjects(ISA, "room") + ([here] if here else []))
        rooms.update((room, None) for start, _, end in passages for room in (start, end))
        rooms.update((room, None) for room, _ in exits)

        def door(room: str, way: str) -> tuple[str, str] | None:
            if name := atlas.door(beliefs, room, way):
                states = (state for state in (LOCKED, CLOSED, OPEN) if beliefs.holds(name, IS, state))
                return words(name), next(states, "")
            return None

        return {
            "here": here,
            "rooms": [(room, self._label(room)) for room in rooms],
            "passages": [(start, end, way, door(start, way)) for start, way, end in passages],
            "exits": [(room, way, door(room, way)) for room, way in exits],
        }

    def _label(self, name: Value) -> str:
        """The game's words for a thing, with the number that tells a namesake apart."""
        words = self.symbolic.memory.words(name)
        return words + str(name).removeprefix(words.lower()) if str(name).startswith(words.lower()) else words

    def _graph(self, moment: Moment, thing: str) -> Data:
        edits = moment.memory.beliefs.edits
        added, retracted = difference(
            edits[edits.count_through(moment.step - 1) : edits.count_through(moment.step)]
        )
        changes = dict.fromkeys(retracted, "retracted") | dict.fromkeys(added, "added")
        around = [fact for fact in changes if thing in fact[::2]]
        around += [fact for fact in moment.beliefs.neighbourhood(thing, 1) if fact not in changes]
        return {
            "centre": (thing, self._label(thing)),
            "facts": [self._fact(fact, changes.get(fact)) for fact in around[:MAX_FACTS]],
            "moreFacts": max(len(around) - MAX_FACTS, 0),
            "changes": [self._fact(fact, change) for fact, change in list(changes.items())[:MAX_FACTS]],
            "moreChanges": max(len(changes) - MAX_FACTS, 0),
        }

    def _fact(self, fact: Triplet, change: str | None) -> Data:
        return {
            "subject": (fact.subject, self._label(fact.subject)),
            "relation": fact.relation,
            "object": (fact.object, self._label(fact.object)),
            "term": write(self.symbolic.term(fact)),
            "change": change,
        }


def shown_plan(moment: Moment, plan: Plan | None) -> Data:
    """With the rooms on the way to its destination. Where there is no plan to follow, the task alone."""
    if plan is None or moment.memory.episodes[moment.step].state != "playing":
        plan = Plan(plan.goal if plan else " ".join(moment.symbolic.context.task.split()))
    here = atlas.location(moment.beliefs)
    route = atlas.route(moment.beliefs, here, plan.destination) if here and plan.destination else None
    return {
        "goal": plan.goal,
        "subgoals": plan.subgoals,
        "emotion": plan.emotion,
        "route": [(passage.start, passage.end, passage.way) for passage in route or ()],
    }
