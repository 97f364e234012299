"""The clues that a game's text has dropped."""

from __future__ import annotations

import re
from collections import Counter, defaultdict

from pythonian_agents.domains.fiction.listings import sightings
from pythonian_agents.domains.fiction.replies import is_dark
from pythonian_agents.english.commands import Command
from pythonian_agents.policies.ideas import suggestions
from pythonian_agents.policies.ideas.experience.effect import Effect

_ANIMATE = re.compile(
    r"would care for that|less than courteous|hands to yourself|^(?:He|She)(?:'s| is| looks)"
)


class TextClues:
    def __init__(self) -> None:
        self.suggestions: defaultdict[str, dict[str, float]] = defaultdict(dict)
        """For each room, the commands proposed there and their chances."""
        self.attackers: defaultdict[str, dict[str, None]] = defaultdict(dict)
        self.remarks: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
        """For a room and a noun in it, the words that came up in replies about it."""
        self.nouns_found: defaultdict[str, list[int]] = defaultdict(lambda: [0, 0])
        """How many of the nouns looked for in each room were missing, and how many found."""
        self.verbs: defaultdict[str, dict[str, None]] = defaultdict(dict)
        """For each room, the verbs that got a reply of their own there."""
        self.topics: Counter[str] = Counter()
        self.codes: dict[str, None] = {}
        self.spells: dict[str, str] = {}
        self.animate: set[str] = set()
        self.scoring: set[str] = set()
        """Things that scored when they were taken."""
        self.rewarded: dict[Command, None] = {}
        """Commands with two nouns that scored."""
        self._speeches: set[str] = set()

    @property
    def revision(self) -> int:
        """Grows with all that isn't about one room."""
        return sum(
            map(len, (self._speeches, self.codes, self.spells, self.animate, self.scoring, self.rewarded))
        )

    def learn(self, move: Effect) -> None:
        self._learn_from_the_outcome(move)
        if (move.verdict.understood or move.way) and not is_dark(move.episode.text):
            self._read(move)
            if move.action.direct and not move.action.indirect:
                self._read_about(move, move.action.direct)

    def _learn_from_the_outcome(self, move: Effect) -> None:
        action = move.action
        if action.verb == "examine":
            self.nouns_found[move.place][move.verdict.understood] += 1
        has_a_hidden_effect = move.had_effect and not (move.rearranged or move.arrived)
        if has_a_hidden_effect and action.direct and not action.indirect:
            self.verbs[move.place][action.verb] = None
        if move.points > 0:
            self.scoring.update(move.gained)
            if action.indirect:
                self.rewarded[action] = None

    def _read(self, move: Effect) -> None:
        text, action, room = move.episode.text, move.action, move.arrived or move.place
        subject = action.direct if action.verb in ("examine", "read") and not move.episode.failed else ""
        for command, chance in suggestions.suggested(text, subject):
            self.suggestions[room][command] = max(chance, self.suggestions[room].get(command, 0.0))
        if action.verb != "attack":
            self.attackers[room].update(dict.fromkeys(suggestions.attackers(text)))
        if action.verb != "verbose":
            self._read_speech(move.step, text)
        if subject:
            self.codes.update(dict.fromkeys(suggestions.codes(text)))
        self.spells = suggestions.spells(text) | self.spells

    def _read_speech(self, step: int, text: str) -> None:
        if (step == 0 or '"' in text) and text not in self._speeches:
            self._speeches.add(text)
            self.topics.update(dict.fromkeys(suggestions.topics(text), 1))

    def _read_about(self, move: Effect, noun: str) -> None:
        if (move.action.verb == "examine" or move.episode.failed) and not sightings(move.episode.text):
            self.remarks[move.place, noun].update(re.findall("[a-z]+", move.reply.lower()))
        if _ANIMATE.search(move.reply):
            self.animate.add(noun)
