"""Goals for tidying: look everywhere, then move what seems misplaced, by trial where the game keeps score."""

from __future__ import annotations

import re
from dataclasses import replace

from memory import atlas
from memory.index import Triplet
from memory.relations import AT, CARRIES, CLOSED, IS, LOCKED, PLAYER
from pythonian_agents.domains.household.tidy import evidence
from pythonian_agents.domains.household.tidy.evidence import Place, Placing, Scoreboard
from pythonian_agents.planning.goals import Brief, Goal, Task, TaskSource
from pythonian_agents.planning.operators import Operator
from pythonian_agents.planning.relations import INVENTORY
from pythonian_agents.world.attempts import Attempts
from pythonian_agents.world.marks import MARKED, SEARCHED

_TITLE = "Put everything in its place"
_THINGS = r"(?:things|items|objects|belongings|everything|anything|whatever|each|stuff|mess|clutter)"
_HOUSE = r"(?:the|this|your|my|our) (?:\w+ )?(?:house|home|flat|apartment|place|rooms?|mess)\b"
_ASTRAY = r"(?:out of place|misplaced|wrong (?:place|room|spot))"
_AT_HOME = (
    r"(?:where \w+ (?:belongs?|ought to be|should be)|"
    r"(?:proper|right|rightful|usual|correct) (?:place|location|spot))"
)
_ASKS_FOR_TIDYING = re.compile(
    r"(?<!the )(?<!\ba )\b(?:tidy|tidying|declutter|neaten|clean(?:ing)?[ -]?up)(?: up)?(?:[.!,;]| and |$)"
    r"|\b(?:tidy|declutter|neaten)(?:ing)?(?: up)? (?:the|this|your|my|our) "
    rf"|\b(?:straighten|clean|organi[sz]e|sort out)(?:ing)?(?: up)? {_HOUSE}"
    rf"|\b(?:misplaced|tidy|tidy up|tidy away) {_THINGS}"
    rf"|\b{_THINGS}\b[^.!?]{{0,80}}?\b(?:{_ASTRAY}|{_AT_HOME})"
    rf"|\bput (?:\w+ ){{0,2}}{_THINGS} away\b|\bput away (?:\w+ ){{0,2}}{_THINGS}",
    re.IGNORECASE,
)
_SCOPE = re.compile(
    r"\b(?:tidy|declutter|neaten)(?: up)? (?:the|this|your|my|our) (?!house|home|place)([^.!?,;:]{1,200})"
)
_SCORE = Triplet(PLAYER, "has asked for", "score")
_ASK_THE_SCORE = Operator("score", (_SCORE,), needs=(INVENTORY,), what="ask for the score")
_FIRST_QUESTIONS = (
    Goal(INVENTORY, "something in it may need putting away"),
    Goal(_SCORE, "points would tell a right place from a wrong one"),
)


def read_tidying(brief: Brief) -> TaskSource | None:
    return _Tidying(brief) if _ASKS_FOR_TIDYING.search(brief.text) else None


class _Tidying:
    def __init__(self, brief: Brief) -> None:
        self._brief, self._memory = brief, brief.memory
        self._scope = "".join(_SCOPE.findall(brief.text.lower())[:1])
        self._judged: tuple[object, tuple[Goal, ...]] = None, ()

    def __call__(self) -> Task:
        return replace(self._task(), known=self._proven)

    def _proven(self) -> list[Triplet]:
        return evidence.proven(self._memory, evidence.histories(self._memory, self._brief.knowledge))

    def _task(self) -> Task:
        scoreboard = Scoreboard(self._memory)
        if not scoreboard.was_asked:
            return Task(_TITLE, _FIRST_QUESTIONS, operators=(_ASK_THE_SCORE,))
        things = evidence.histories(self._memory, self._brief.knowledge)
        places = evidence.places(self._memory)
        scored = scoreboard.judges(len(things))
        unplaced = sum(history.rewarded is None for history in things)
        wanted = scoreboard.still_to_place(unplaced) if scored else None
        # Once every point is accounted for by a thing in sight, there is no need to open anything.
        thorough = wanted is None or wanted > unplaced
        if self._has_exits_left() or (thorough and self._has_containers_left()):
            goals = self._gather(things) if wanted is not None and wanted >= unplaced else ()
            return Task(_TITLE, goals, "first", search_containers=thorough)
        goals = self._placements(things, places, wanted)
        return Task(_TITLE, goals, "as needed" if goals else "last", search_containers=True)

    def _gather(self, things: tuple[Placing, ...]) -> tuple[Goal, ...]:
        why = "the score says that everything in sight is out of place"
        astray = (history.thing for history in things if history.rewarded is None and not self._scope)
        return tuple(Goal(Triplet(PLAYER, CARRIES, thing), why) for thing in astray)

    def _exempt(self, things: tuple[Placing, ...]) -> set[str]:
        """When the task names rooms, the things that began in none of them."""
        named = {room for room in self._memory.of_kind("room") if f" {room} " in f" {self._scope} "}

        def began_elsewhere(origin: str) -> bool:
            return origin == PLAYER or named.isdisjoint((origin, self._memory.beliefs.value(origin, AT)))

        return {history.thing for history in things if named and began_elsewhere(history.origin)}

    def _placements(
        self, things: tuple[Placing, ...], places: tuple[Place, ...], wanted: int | None
    ) -> tuple[Goal, ...]:
        if not things or not places:
            return ()
        if self._judged[0] != (things, places, wanted):
            # numpy takes a tenth of a second to import, and only this kind of task needs it.
            from pythonian_agents.domains.household.tidy.placements import Placements

            placements = Placements(self._brief, things, places, wanted)
            exempt = self._exempt(things)
            goals = tuple(goal for goal in placements.goals() if goal.fact.subject not in exempt)
            self._judged = (things, places, wanted), goals
        return tuple(goal for goal in self._judged[1] if not self._memory.beliefs.holds(*goal.fact))

    def _has_exits_left(self) -> bool:
        beliefs = self._memory.beliefs
        return any(
            not self._was_refused(room, self._brief.domain.walk(self._memory, way))
            and not self._is_barred(room, atlas.door(beliefs, room, way))
            for room, way in atlas.unexplored_exits(beliefs)
        )

    def _has_containers_left(self) -> bool:
        memory = self._memory
        return any(
            memory.beliefs.holds(name, IS, CLOSED)
            and not memory.notes.holds(name, MARKED, SEARCHED)
            and not self._is_barred(atlas.room_of(memory.beliefs, name), name)
            for name in memory.of_kind("container")
        )

    def _is_barred(self, room: str | None, lock: str | None) -> bool:
        if lock is None or room is None:
            return room is None
        return self._memory.beliefs.holds(lock, IS, LOCKED) or self._was_refused(
            room, self._brief.domain.say(self._memory, "open ?lock", lock=lock)
        )

    def _was_refused(self, room: str, command: str) -> bool:
        tries = Attempts.of(self._memory).ever(command, room)
        return bool(tries) and all(attempt.refusal for attempt in tries)
