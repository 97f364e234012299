"""KQML for Companions: terms, the transport, an agent's base class and an embedded facilitator."""

from pythonian_agents.kqml.companion import CompanionAgent
from pythonian_agents.kqml.facilitator import Facilitator
from pythonian_agents.kqml.message import Message, RequestError
from pythonian_agents.kqml.stock import convert_to_boolean, convert_to_int, listify, performative
from pythonian_agents.kqml.subscriptions import Feed
from pythonian_agents.kqml.terms import Dotted, KQMLSyntaxError, Symbol, Term, read, write

__all__ = [
    "CompanionAgent",
    "Dotted",
    "Facilitator",
    "Feed",
    "KQMLSyntaxError",
    "Message",
    "RequestError",
    "Symbol",
    "Term",
    "convert_to_boolean",
    "convert_to_int",
    "listify",
    "performative",
    "read",
    "write",
]
