"""A KQML message: a performative and its keyword fields."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from pythonian_agents.kqml.terms import TOKEN, KQMLSyntaxError, Memo, Symbol, Term, brief, head, read, write

OK = Symbol(":ok")

_NEVER_ANSWERED = frozenset({"error", "sorry", "eos", "ready", "update", "reply"})
_STATEMENTS = frozenset({"tell", "untell", "deny"})
_FIELD_NAMES = Memo[Symbol, str](lambda key: key[1:].lower() if key.startswith(":") else "")


class RequestError(Exception):
    """A request can't be carried out. Its text is the content of the one `error` that says so."""


@dataclass(slots=True)
class Message:
    performative: str
    """In lower case."""
    fields: dict[str, Term]
    """By keyword, in lower case and without the colon."""

    @classmethod
    def of(cls, performative: str, **fields: Term | None) -> Message:
        """Build a message from values: `reply_with=` is `:reply-with`, and None is left out."""
        given = {key.replace("_", "-"): value for key, value in fields.items() if value is not None}
        return cls(performative, given)

    @classmethod
    def from_term(cls, term: Term) -> Message:
        performative = head(term)
        if not performative or type(term) is not tuple:
            raise KQMLSyntaxError(f"a message is a list that starts with a performative, not {brief(term)}")
        fields: dict[str, Term] = {}
        for at in range(1, len(term), 2):
            key = term[at]
            if type(key) is not Symbol or not (name := _FIELD_NAMES[key]):
                raise KQMLSyntaxError(f"expected a keyword, found {brief(key)}")
            if at + 1 == len(term):
                raise KQMLSyntaxError(f"{brief(key)} has no value")
            fields.setdefault(name, term[at + 1])
        return cls(performative, fields)

    @classmethod
    def parse(cls, text: str) -> Message:
        return cls.from_term(read(text))

    @classmethod
    def salvage(cls, text: str) -> Message:
        """The performative and addresses of a malformed message, as far as they can be made out."""
        depth, outermost = 0, []
        for match in islice(TOKEN.finditer(text), 200_000):
            depth += (match[0] == "(") - (match[0] == ")")
            if depth == 1:
                outermost.append(match[0])
        performative = outermost[1].rpartition("::")[2].lower() if len(outermost) > 1 else ""
        keys = [token.lower() for token in outermost[:-1]]
        fields = {}
        for key in ("sender", "reply-with", "in-reply-to"):
            with suppress(ValueError):
                fields[key] = read(outermost[keys.index(f":{key}") + 1])
        return cls(performative, fields)

    def get(self, keyword: str) -> Term | None:
        return self.fields.get(keyword)

    @property
    def sender(self) -> str | None:
        """The sender's name as a plain `str`. A request typed by hand may have none."""
        name = self.fields.get("sender")
        return str(name) if isinstance(name, str) else None

    @property
    def content(self) -> Term:
        if "content" not in self.fields:
            raise RequestError(f"{self.performative} needs a :content")
        return self.fields["content"]

    @property
    def is_reply(self) -> bool:
        """Answering a reply would set two agents talking for ever."""
        if self.performative not in _STATEMENTS:
            return self.performative in _NEVER_ANSWERED
        content = self.fields.get("content")
        answers = self.fields.get("in-reply-to", ()) != ()
        return answers or (type(content) is Symbol and content.lower() == ":ok")

    def to_term(self) -> Term:
        parts = (part for key, value in self.fields.items() for part in (Symbol(f":{key}"), value))
        return (Symbol(self.performative), *parts)

    def __str__(self) -> str:
        return write(self.to_term())
