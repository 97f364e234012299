"""Which object the story's parser took a phrase for, read from its memory and not from its wording."""

from __future__ import annotations

from collections import Counter

from pythonian_agents.policies.search.ram_facts import BYTE, PARENT, RamFact
from pythonian_agents.policies.search.simulator import Simulator
from pythonian_agents.policies.search.states import State, Thing, applied

_SAMPLES, _LEAST_VOTES, _MOST_CALIBRATIONS = 16, 4, 4


class Referents:
    """Inform keeps the direct object in `noun`, and ZIL in its variable for "it"."""

    def __init__(self, simulator: Simulator) -> None:
        self._simulator, self._story = simulator, simulator.story
        self._variables: list[int] = []
        self._calibrations = 0

    def examine(self, state: State, thing: Thing) -> tuple[str, set[int] | None]:
        """The reply, and the objects that the parser found; None for a story that doesn't tell."""
        if not self._variables and self._calibrations < _MOST_CALIBRATIONS and not state.dark:
            self._calibrate(state)
        cleared = (RamFact(at + byte, BYTE, 0) for at in self._variables for byte in (0, 1))
        after = self._simulator.step(self._simulator.suppose(state, cleared), applied("examine", thing))
        found = {int.from_bytes(after.ram[at : at + 2]) for at in self._variables}
        return after.text, found & self._story.objects.keys() if self._variables else None

    def _calibrate(self, state: State) -> None:
        """In a scratch copy, examine some things in hand, and see which variables come to hold them."""
        simulator, story, votes = self._simulator, self._story, Counter[int]()
        self._calibrations += 1
        named = [each for each in story.objects.values() if each.words and each.words[0].isalpha()]
        for each in named[-self._calibrations :: -(len(named) // _SAMPLES + 1)] if simulator.player else ():
            given = simulator.suppose(state, [RamFact(each.number, PARENT, simulator.player)])
            after = simulator.step(given, applied("examine", Thing(each.number, each.words[0])))
            number = each.number.to_bytes(2)
            votes.update(
                at for at in story.globals[::2] if state.ram[at : at + 2] != number == after.ram[at : at + 2]
            )
        least = max(0.8 * max(votes.values(), default=0), _LEAST_VOTES)
        self._variables = [at for at in votes if votes[at] >= least]
