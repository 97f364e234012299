"""Goes to a room by the route that `gamePath` gives, or else by the one that `gameGuessedPath` gives."""

from __future__ import annotations

from memory import atlas
from memory.index import Triplet
from memory.plan import Plan, Subgoal
from memory.relations import AT, PLAYER
from pythonian_agents.policies.policy import Context, Decision, PolicyError
from pythonian_agents.policies.pursuit import pursue
from pythonian_agents.world.attempts import Attempts
from pythonian_agents.world.routes import guessed_route

_KNOWN = "the caller asked for it"
_GUESSED = "no way there is known, so this is a guess: back along passages that were walked the other way"
_MOST_REPEATS = 2


class Walk:
    def __init__(self, context: Context, room: str) -> None:
        self._memory, self._domain, self._room = context.memory, context.domain, room
        self._began, self._title = context.memory.step, f"go to {context.memory.words(room)}"
        self._search, self._has_guessed = pursue(context, [Triplet(PLAYER, AT, room)]), False

    def reached(self) -> bool:
        return self._search.reached()

    def decide(self) -> Decision | None:
        last = self._memory.episodes[-1]
        if last.state != "playing" or self.reached():
            return None
        if decision := self._along_the_map():
            return decision
        # Where exits go unlisted, wandering can kill.
        if self._domain.lists_everything or self._memory.location == self._room:
            return self._search.decide()
        refusal = f' (the game said "{last.text[:200]}")' if last.failed and last.step > self._began else ""
        guess = ", and the one that was guessed did not lead there" if self._has_guessed else ""
        raise PolicyError(
            f"can't {self._title}: no way there is known{guess}{refusal}; gamePursue would search for one"
        )

    def _along_the_map(self) -> Decision | None:
        memory, here, attempts = self._memory, self._memory.location or "", Attempts.of(self._memory)
        known = atlas.route(memory.beliefs, here, self._room)
        route = known or guessed_route(memory.beliefs, attempts, memory.step, here, self._room)
        command = self._domain.commands_along(memory, route[:1])[0] if route else None
        if not route or not command or (here, command) in attempts.repeated(_MOST_REPEATS, self._began):
            return None
        self._has_guessed |= not known
        subgoal, ways = Subgoal(self._title, _KNOWN if known else _GUESSED), tuple(each[:2] for each in route)
        return Decision(command, Plan(self._title, (subgoal,), self._room, route=ways, is_a_guess=not known))
