"""clew console: type what a Companion would send, and see what comes back."""

from __future__ import annotations

import io
import re
import sys
import threading
from argparse import Namespace
from collections.abc import Iterator
from contextlib import suppress
from itertools import count

from platformdirs import user_state_path
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import WordCompleter
from prompt_toolkit.history import FileHistory, History, InMemoryHistory
from prompt_toolkit.patch_stdout import patch_stdout

from pythonian_agents.cli.hosting import embedded_pair
from pythonian_agents.cli.terminal import printable
from pythonian_agents.kqml.answers import ASKS
from pythonian_agents.kqml.facilitator import Facilitator
from pythonian_agents.kqml.message import OK, Message, RequestError
from pythonian_agents.kqml.query import unwrap
from pythonian_agents.kqml.terms import KQMLSyntaxError, Symbol, Term, head, read, write
from pythonian_agents.service.query_service import QueryService
from pythonian_agents.service.symbolic_memory import is_game_fact
from pythonian_agents.service.vocabulary import ACTIONS, ENTRIES

_SENDER = Symbol("console")
_ACHIEVED = {entry.name.lower() for entry in ACTIONS} | {"theset", "actionsequence", "task"}
_SHORTHAND = {"subscribe", "unsubscribe", "tell", "untell", "ask-one", "ask-all", "ask-if", "stream-all"}
_HELP = """\
A query        (gameAt ?thing ?room)
An action      (gameRun 10)
A command      take knife
A request      (subscribe (gameLocation ?room)); also unsubscribe, tell, untell, ask-one, ask-if
Whole KQML     (ask-all :content (gameLocation ?room) :response :bindings)
Tab completes, Ctrl-C stops the running action, help lists the vocabulary, and exit or Ctrl-D leaves."""


def run(args: Namespace) -> int:
    with embedded_pair(args) as (facilitator, queries):
        console = _Console(facilitator, args.name, queries)
        if sys.stdin.isatty():
            print(_HELP)
            with patch_stdout():
                console.converse(_typed_lines(queries, console))
        else:
            script = io.TextIOWrapper(sys.stdin.buffer, "utf-8-sig", errors="replace")
            console.converse(script, wait=True)
    return 0


class _Console:
    def __init__(self, facilitator: Facilitator, agent: str, queries: QueryService) -> None:
        self._facilitator, self._agent, self._queries = facilitator, agent, queries
        self._numbers = count(1)
        self._asked: dict[Term, str] = {}
        self._answered = threading.Event()
        self._latest: Term = ()
        self._print_failure: OSError | None = None
        facilitator.add_traffic_listener(self._hear)

    def converse(self, lines: Iterator[str], *, wait: bool = False) -> None:
        """With `wait`, as for a script, each line is answered before the next is sent."""
        for line in map(str.strip, lines):
            if line in ("exit", "quit"):
                return
            if line == "help":
                print(_HELP, *(f"{entry.usage}\n    {entry.comment}" for entry in ENTRIES.values()), sep="\n")
            elif line and not line.startswith(";"):
                self._answered.clear()
                if self.send(line) and wait:
                    self._answered.wait()
                if self._print_failure:
                    raise self._print_failure

    def send(self, line: str) -> bool:
        """Tell whether a reply is due."""
        try:
            message = _message(line)
            # A subscription may well name a thing that is yet to be seen.
            if message.performative in ASKS:
                self._queries.require_known_names(message.content)
        except (KQMLSyntaxError, RequestError) as error:
            print(printable(f"error: {error}"), flush=True)
            return False
        message.fields.setdefault("sender", _SENDER)
        message.fields.setdefault("receiver", Symbol(self._agent))
        self._latest = message.fields.setdefault("reply-with", Symbol(f"line{next(self._numbers)}"))
        self._asked[self._latest] = message.performative
        self._facilitator.send(self._agent, message)
        ignored = message.performative in ("tell", "untell") and not is_game_fact(
            message.fields.get("content", ())
        )
        return not (message.is_reply or ignored)

    def _hear(self, direction: str, text: str) -> None:
        if direction != "in":
            return
        message = Message.parse(text)
        request, content = message.fields.get("in-reply-to", ()), message.fields.get("content", ())
        if message.performative in ("register", "advertise"):
            return
        try:
            print(printable(_shown(message, self._asked.get(request))), flush=True)
        except OSError as failure:
            self._print_failure = failure
            self._answered.set()
        more_to_come = self._asked.get(request) == "stream-all" and message.performative == "tell"
        if request == self._latest and not (more_to_come and content != OK):
            self._answered.set()


def _message(line: str) -> Message:
    if not line.startswith("("):
        return Message.of("achieve", content=(Symbol("gameStep"), line))
    term = read(line)
    match term:
        case (_, Symbol() as key, *_) if key.startswith(":") and head(term) != "task":
            return Message.from_term(term)
        case (_, tuple() as query) if head(term) in ("subscribe", "unsubscribe"):
            return Message.of(head(term), content=Message.of("ask-all", content=query).to_term())
        case (_, content) if head(term) in _SHORTHAND:
            return Message.of(head(term), content=content)
    return Message.of("achieve" if head(unwrap(term)) in _ACHIEVED else "ask-all", content=term)


def _shown(message: Message, asked: str | None) -> str:
    content = message.fields.get("content", ())
    if message.performative == "error":
        return f"error: {content}"
    if asked == "subscribe" and content != OK:
        return f"{'+' if message.performative == 'tell' else '-'} {write(content)}"
    if message.performative != "tell" or asked is None:
        return str(message)
    if asked == "ask-all" and isinstance(content, tuple):
        return "\n".join(map(write, content)) or "no answer"
    return write(content)


def _typed_lines(queries: QueryService, console: _Console) -> Iterator[str]:
    def words() -> list[str]:
        with queries.reading() as symbolic:
            symbols = [*symbolic.relations.symbols.values(), *symbolic.things.symbols.values()]
        return [entry.name for entry in ENTRIES.values()] + sorted(_SHORTHAND) + list(map(str, symbols))

    completer = WordCompleter(
        words,
        ignore_case=True,
        pattern=re.compile(r"[\w-]+"),
        meta_dict={entry.name: entry.usage for entry in ENTRIES.values()},
    )
    prompt: PromptSession[str] = PromptSession(
        "clew> ", history=_history(), completer=completer, complete_while_typing=False
    )
    while True:
        try:
            yield prompt.prompt()
        except KeyboardInterrupt:
            console.send("(gameStop)")
        except EOFError:
            return


def _history() -> History:
    with suppress(OSError):
        path = user_state_path("clew", ensure_exists=True) / "console-history"
        path.touch()
        return FileHistory(path)
    return InMemoryHistory()
