"""From a task's sentences to its logical form."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache, partial
from itertools import islice, pairwise
from typing import NamedTuple

from pythonian_agents.english.tasks.accounting import require_every_word
from pythonian_agents.english.tasks.form import Form, UnreadableError, leaves
from pythonian_agents.english.tasks.grammar import parse
from pythonian_agents.english.tasks.hints import Hints
from pythonian_agents.english.tasks.references import Discourse
from pythonian_agents.english.tasks.steps import Step, steps_of
from pythonian_agents.english.tasks.syntax import Clause
from pythonian_agents.english.tasks.task_reader import TaskReader
from pythonian_agents.english.tasks.words import Lexicon, Word
from pythonian_agents.english.text import typed_sentences, word_set

_LONGEST_QUOTE = 200
_MOST_PIECES = 20
_MOST_LEFT_OUT = 2
_BETWEEN_ORDERS = re.compile(r"[,;:]|\b(?:and|then)\b")
_QUALIFYING = word_set("not never no without avoid if unless until except or")


class Meaning(NamedTuple):
    form: Form
    unread: tuple[str, ...]
    """For each sentence that was left out, whole or in part, why."""
    remarks: tuple[str, ...]
    """The sentences that were left out, and those that tell of things."""


@lru_cache(maxsize=64)
def stated_meaning(text: str, lexicon: Lexicon) -> Meaning:
    """Of a game's own text, which reads the same whatever has been seen."""
    return meaning_of(text, lexicon)


def meaning_of(text: str, lexicon: Lexicon, is_known: Callable[[str], bool] | None = None) -> Meaning:
    """`is_known` says whether some words name a thing of this game. With it, every word must count."""
    reader, unread, remarks = TaskReader(Discourse(lexicon, is_known or (lambda name: False))), [], []
    read: list[tuple[str, Step]] = []
    for sentence, following in pairwise([*typed_sentences(text), ""]):
        try:
            steps, next_steps = (
                steps_of(parse(sentence, lexicon), lexicon),
                _steps_if_readable(following, lexicon),
            )
            if is_known:
                require_every_word(steps, partial(reader.trial, next_steps), reader.discourse)
            reader.read(steps, next_steps)
        except UnreadableError as error:
            unread.append(_quoting(sentence, error, lexicon))
            remarks.append(sentence)
            _salvage(sentence, reader, lexicon)
        else:
            remarks += [sentence] * any(step.is_a_remark for step in steps)
            read += [(sentence, step) for step in steps]
    whole = reader.whole()
    if is_known and not unread:
        unread += islice(_unheeded(read, whole, lexicon), 1)
    return Meaning(whole, tuple(unread), tuple(remarks))


def _unheeded(read: list[tuple[str, Step]], whole: Form, lexicon: Lexicon) -> Iterator[str]:
    if not any(leaves(whole)):
        for sentence, step in read:  # "Leave it all alone but the key" wants something done with the key.
            if excepted := _excepted_in(step):
                yield _quoting(sentence, _unsaid(excepted), lexicon)
    hints = Hints(whole, lexicon)
    last_order = max((at for at, (_, step) in enumerate(read) if not step.is_a_remark), default=0)
    for at, (sentence, step) in enumerate(read):
        if step.is_a_remark and (words := hints.unheeded(step, follows_the_orders=at > last_order)):
            yield _quoting(sentence, _unsaid(words), lexicon)


def _unsaid(words: str) -> UnreadableError:
    return UnreadableError(f'it doesn\'t say what is to be done about "{words}"')


def _excepted_in(step: Step) -> str:
    parts = step.clause.parts if isinstance(step.clause, Clause) else ()
    return next((str(part.noun) for part in parts if part.kind == "except"), "")


def _steps_if_readable(sentence: str, lexicon: Lexicon) -> list[Step]:
    with suppress(UnreadableError):
        return steps_of(parse(sentence, lexicon), lexicon)
    return []


def _salvage(sentence: str, reader: TaskReader, lexicon: Lexicon) -> None:
    """Read the plain orders that stand beside what can't be read. An objective is worth trying in part."""
    is_qualified = any(word.text in _QUALIFYING for word in lexicon.words(sentence))
    for piece in () if is_qualified else _BETWEEN_ORDERS.split(sentence)[:_MOST_PIECES]:
        steps = _steps_if_readable(piece, lexicon)
        if steps and isinstance(steps[0].clause, Clause) and steps[0].clause.verb and steps[0].clause.parts:
            with suppress(UnreadableError):
                reader.read(steps, [])


def _quoting(sentence: str, error: UnreadableError, lexicon: Lexicon) -> str:
    pieces, words = str(error).split('"'), lexicon.words(sentence)
    pieces[1::2] = [_as_written(quote, words) for quote in pieces[1::2]]
    why = '"'.join(pieces) if all(pieces[1::2]) else "its words don't make a whole order"
    return f'can\'t read "{sentence.rstrip(".!?")[:_LONGEST_QUOTE]}": {why[:_LONGEST_QUOTE]}'


def _as_written(quote: str, words: list[Word]) -> str:
    """The grammar has "sit" for "sitting", and supplies words. Empty if it supplied them all."""
    quoted = quote.replace("'s", " 's").split()
    spans = (
        words[start:end]
        for length in range(1, len(quoted) + _MOST_LEFT_OUT + 1)
        for start, end in enumerate(range(length, len(words) + 1))
    )
    best = max(spans, key=lambda span: sum(any(each in word for word in span) for each in quoted), default=[])
    is_said = any(each in word for word in best for each in quoted)
    return " ".join(word.text for word in best).replace(" 's", "'s") * is_said
