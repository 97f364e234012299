"""What a model is told before it chooses: the state of play, and what memory recalls."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from itertools import chain, islice, zip_longest

from memory import atlas
from memory.core import Memory
from memory.episodes import Episode
from memory.index import Triplet
from memory.recall import Recall
from memory.relations import AT, CARRIES, PLAYER
from pythonian_agents.english.kinds import is_text
from pythonian_agents.language.background import start, wait_for
from pythonian_agents.language.prompting import Field, clip
from pythonian_agents.policies.llm.loops import LoopCheck
from pythonian_agents.policies.llm.names import surroundings
from pythonian_agents.policies.llm.reading import as_words, focus
from pythonian_agents.policies.policy import Context

_READING = re.compile(r"(?:read|examine|x|look at) (.+)")
_RECENT_MOVES = 5
_RECENT_BYTES = 70
_EPISODE_BYTES = 660
_EPISODES = 20
_RECALLED_FACTS = 12
_FACTS_A_THING = 3
_NEAREST_ROOMS = 12


def shows_a_text(episode: Episode) -> bool:
    """Whether the player has read a note, a book or the like."""
    read = _READING.fullmatch(episode.command.lower())
    return read is not None and not episode.failed and is_text(read[1])


class Briefing:
    def __init__(self, context: Context) -> None:
        self._memory, self._stop = context.memory, context.stop
        self.goal = context.task or "Explore the game, solve its puzzles and raise the score"
        self._recall = Recall(context.memory, context.embedder)
        self._has_recalled = False

    def prepare(self) -> None:
        """Let recall embed the latest text meanwhile, so that it takes none of the move's own time."""
        # transformers can't be imported by two threads at once, and a local model may be loading.
        if self._has_recalled:
            start(lambda: self._recall.episodes(self.goal, top_k=0), daemon=False)

    def fields(self, loops: LoopCheck, commands: Sequence[str]) -> dict[str, Field]:
        """The fields of act.txt. Raises Stopped."""
        memory = self._memory
        with memory.lock:
            subgoals = _models_subgoals(memory)
            query = ". ".join([*focus(memory), *subgoals[:2]]) or self.goal
        # The first recall loads the embedder, which takes seconds.
        facts, episodes = wait_for(start(lambda: self._recalled(query), daemon=False), self._stop).result()
        self._has_recalled = True
        with memory.lock:
            last, place = memory.episodes[-1], memory.location
            recent = memory.episodes.since(-_RECENT_MOVES)
            return {
                "goal": self.goal,
                "place": place or "unknown",
                "score": str(last.score),
                "inventory": memory.beliefs.objects(PLAYER, CARRIES),
                "facts": map(as_words, _blend(_in_focus(memory), _around(memory), facts)),
                "episodes": [_retold(episode, _EPISODE_BYTES) for episode in episodes],
                "plan": subgoals,
                "recent": [_retold(e, _RECENT_BYTES).replace("\n", " ") for e in reversed(recent) if e.step],
                "text": last.text,
                "tried": [episode.command for episode in loops.tried.values() if not episode.failed],
                "failed": [episode.command for episode in loops.tried.values() if episode.failed],
                "untried": _untried(memory),
                "rooms": _nearest_rooms(memory)[1:],
                "commands": commands,
            }

    def _recalled(self, query: str) -> tuple[list[Triplet], list[Episode]]:
        facts = [fact for fact, _ in self._recall.facts(query, top_k=_RECALLED_FACTS, threshold=0, depth=2)]
        found = self._recall.episodes(query, top_k=_EPISODES, threshold=0)
        # The opening text has given the goal, and the latest is shown anyway.
        earlier = {e.text: e for e, _ in found if 0 < e.step < self._memory.step and not e.failed}
        # A room's description lives on in the facts, but a recipe or a note only in its words.
        return facts, sorted(earlier.values(), key=lambda episode: not shows_a_text(episode))


def _models_subgoals(memory: Memory) -> list[str]:
    """A plan with no emotion is the rules', and says only where they were going."""
    plan = memory.plan
    return [subgoal.what for subgoal in plan.subgoals] if plan and plan.emotion else []


def _retold(episode: Episode, budget: int) -> str:
    return f"{episode.command} -> {clip(episode.text, budget)}"


def _in_focus(memory: Memory) -> Iterable[Triplet]:
    """The more a thing matters, the more of the facts around it."""
    for thing, score in focus(memory).items():
        yield from islice(
            memory.beliefs.neighbourhood(thing, 2), _FACTS_A_THING * round(min(max(score, 1), 3))
        )


def _around(memory: Memory) -> list[Triplet]:
    return [fact for thing in surroundings(memory) for fact in memory.beliefs.match(thing)]


def _blend(*sources: Iterable[Triplet]) -> list[Triplet]:
    """The sources' facts in turn, but for the player's place and load, which have fields of their own."""
    facts = dict.fromkeys(filter(None, chain.from_iterable(zip_longest(*sources))))
    return [fact for fact in facts if fact.subject != PLAYER or fact.relation not in (CARRIES, AT)]


def _nearest_rooms(memory: Memory) -> list[str]:
    place = memory.location
    return [room for room, _ in islice(atlas.walk(memory.beliefs, place), _NEAREST_ROOMS)] if place else []


def _untried(memory: Memory) -> list[str]:
    """The unexplored exits, nearest first, however far the nearest is."""
    beliefs, place = memory.beliefs, memory.location
    rooms = (room for room, _ in atlas.walk(beliefs, place)) if place else ()
    exits = chain.from_iterable(atlas.unexplored_exits(beliefs, room) for room in rooms)
    return [way if room == place else f"{way} from {room}" for room, way in islice(exits, _NEAREST_ROOMS)]
