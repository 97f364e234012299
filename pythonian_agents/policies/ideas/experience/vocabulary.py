"""What this game's parser takes, and which of its replies are stock."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from itertools import product

from pythonian_agents.domains.fiction.replies import Verdict, blames_the_noun, unknown_word
from pythonian_agents.english.commands import WAYS, Command, parse
from pythonian_agents.english.text import words_of
from pythonian_agents.policies.ideas.experience.effect import Effect
from pythonian_agents.world.attempts import ANYWHERE

_NAME = re.compile(r"(?:\b(?:the|an?|your) (?:[\w'-]+ ){0,3})?\w*\0\w*")
_Form = tuple[str, str, str]
_LONGEST_STOCK, _ALIKE = 25, 0.6
"""Replies to one verb, of up to this many words, are one reply if they share this part of them."""


class Vocabulary:
    def __init__(self) -> None:
        self.unknown: set[str] = set()
        self.unseen: dict[tuple[str, str], int] = {}
        """When a noun was last not found in a room."""
        self.missed: dict[tuple[str, str], int] = {}
        """The same, in a room or anywhere, until it is found again. It covers commands with two nouns."""
        self.verbs_with_stock_replies: set[str] = set()
        self._found: set[tuple[str, str]] = set()
        self.revision = 0
        """Grows whenever `can_say` may have changed its mind."""
        self._unknown_verbs: set[str] = set()
        self._garbled: Counter[_Form] = Counter()
        self._parsed: set[_Form] = set()
        self._first_given: dict[str, Effect] = {}
        self._answers: defaultdict[str, dict[frozenset[str], Effect]] = defaultdict(dict)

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
        first = self._first_given[shape]
        if first.action != action:
            self.verbs_with_stock_replies.add(action.verb)
        return first

    def _first_with_words(self, words: frozenset[str], move: Effect) -> Effect:
        """A reply may call a thing by another name than the command did, or vary in a word or two."""
        if len(words) > _LONGEST_STOCK or move.action.verb in ("examine", "read"):
            return move
        answers = self._answers[move.action.verb]
        alike = (each for each in answers if len(each & words) >= _ALIKE * max(len(each), len(words)))
        return answers.setdefault(next(alike, words), move)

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
        if verdict is Verdict.DULL:
            self.verbs_with_stock_replies.add(action.verb)
        self._note_nouns(move)

    def forget(self, move: Effect) -> None:
        """Take back what a reply seemed to say of a command that the game never looked at."""
        self._garbled.pop(_form(move.action), None)
        self.unseen.pop((move.place, move.action.direct), None)
        for room in move.place, ANYWHERE:
            self.missed.pop((room, move.action.direct), None)
        self.revision += 1

    def _note_nouns(self, move: Effect) -> None:
        action = move.action
        nouns = [noun for noun in (action.direct, action.indirect * (action.preposition != "about")) if noun]
        if move.verdict.understood:
            self._found.update((move.place, noun) for noun in nouns)
            for key in product((move.place, ANYWHERE), nouns):
                self.missed.pop(key, None)
        elif move.verdict in (Verdict.UNSEEN, Verdict.WHICH) or blames_the_noun(action, move.verdict):
            named = [noun for noun in nouns if noun in move.reply.lower()]
            suspects = named or [noun for noun in nouns if (move.place, noun) not in self._found] or nouns
            if len(suspects) == 1:
                self.missed.update(dict.fromkeys(product((move.place, ANYWHERE), suspects), move.step))

    def _is_hopeless(self, form: _Form) -> bool:
        is_bare = not form[2] and form[0] not in ("yes", "no")
        return self._garbled[form] >= 1 if is_bare else self._garbled[form] >= 2 and form not in self._parsed


def _form(action: Command) -> _Form:
    return action.verb, action.preposition, action.direct if action.direct in ("", "all") else "a noun"
