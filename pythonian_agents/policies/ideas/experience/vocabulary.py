"""What this game's parser takes, and which of its replies are stock."""

from __future__ import annotations

import re
from collections import Counter, defaultdict

from pythonian_agents.domains.fiction.replies import Verdict, blames_the_noun, unknown_word
from pythonian_agents.english.commands import WAYS, Command, parse
from pythonian_agents.english.text import words_of
from pythonian_agents.policies.ideas.experience.effect import Effect

_NAME = re.compile(r"(?:\b(?:the|an?|your) (?:[\w'-]+ ){0,3})?\w*\0\w*")
_Form = tuple[str, str, str]
_LONGEST_STOCK, _ALIKE = 25, 0.6
"""Replies to one verb, of up to this many words, are one reply if they share this part of them."""


class Vocabulary:
    def __init__(self) -> None:
        self.unknown: set[str] = set()
        self.unseen: dict[tuple[str, str], int] = {}
        """When a noun was last not found in a room."""
        self.revision = 0
        """Grows whenever `can_say` may have changed its mind."""
        self._unknown_verbs: set[str] = set()
        self._garbled: Counter[_Form] = Counter()
        self._parsed: set[_Form] = set()
        self._first_given: dict[str, Effect] = {}
        self._answers: defaultdict[str, dict[frozenset[str], Effect]] = defaultdict(dict)
        self._lines: set[str] = set()

    def can_say(self, command: str) -> bool:
        words = command.split()
        if command in WAYS:
            return True
        if words[0] in self._unknown_verbs or not self.unknown.isdisjoint(words):
            return False
        return not self._is_hopeless(_form(parse(command)))

    def first_with_reply(self, move: Effect) -> Effect:
        """The first move that got this reply, the nouns aside. If it was another, the reply is stock."""
        action, shape = move.action, move.reply.lower()
        for noun in (*action.direct.split()[-1:], *action.indirect.split()[-1:]):
            shape = _NAME.sub("_", shape.replace(noun, "\0"))
        if shape not in self._first_given:
            self._first_given[shape] = self._first_with_words(frozenset(words_of(shape)), move)
        return self._first_given[shape]

    def _first_with_words(self, words: frozenset[str], move: Effect) -> Effect:
        """A reply may call a thing by another name than the command did, or vary in a word or two."""
        if len(words) > _LONGEST_STOCK or move.action.verb in ("examine", "read"):
            return move
        answers = self._answers[move.action.verb]
        alike = (each for each in answers if len(each & words) >= _ALIKE * max(len(each), len(words)))
        return answers.setdefault(next(alike, words), move)

    def has_news(self, text: str) -> bool:
        """Whether a last paragraph that stands apart from the reply is one that was never seen."""
        reply, _, last = text.strip().rpartition("\n\n")
        is_new = bool(reply) and last not in self._lines and not last.startswith(("[", " "))
        self._lines.update(text.strip().split("\n\n"))
        return is_new

    def learn(self, move: Effect) -> None:
        action, verdict, form = move.action, move.verdict, _form(move.action)
        before = len(self.unknown), len(self._unknown_verbs), self._is_hopeless(form)
        if verdict is Verdict.UNKNOWN_WORD:
            self.unknown.add(unknown_word(move.episode.text) or "")
        elif verdict is Verdict.UNKNOWN_VERB and form not in self._parsed:
            self._unknown_verbs.add(move.command.partition(" ")[0])
        elif verdict in (Verdict.GARBLED, Verdict.INCOMPLETE):
            self._garbled[form] += 1
        elif verdict.understood:
            self._parsed.add(form)
        self.revision += before != (len(self.unknown), len(self._unknown_verbs), self._is_hopeless(form))
        if action.direct != "all" and blames_the_noun(action, verdict):
            self.unseen[move.place, action.direct] = move.step

    def _is_hopeless(self, form: _Form) -> bool:
        is_bare = not form[2] and form[0] not in ("yes", "no")
        return self._garbled[form] >= 1 if is_bare else self._garbled[form] >= 2 and form not in self._parsed


def _form(action: Command) -> _Form:
    return action.verb, action.preposition, action.direct if action.direct in ("", "all") else "a noun"
