"""Speaking to a session in KQML's text."""

from pythonian_agents.kqml.query import substitute
from pythonian_agents.kqml.terms import read, write


def ask(queries, query):
    term = read(query)
    queries.wait_for_subscribers(60)
    return [write(substitute(term, answer)) for answer in queries.answer(term)]


def do(session, *actions):
    return write(session.perform([read(action) for action in actions]).result(120))


class Mirror:
    """A subscriber that applies what it is told, and notices anything told twice."""

    def __init__(self, queries, query):
        self.query, self.holds, self.heard, self.failure = query, set(), [], None
        self._term = read(query)
        self.cancel = queries.watch(self._term, self)
        queries.wait_for_subscribers(60)

    def push(self, bindings, holds):
        fact = write(substitute(self._term, bindings))
        if (fact in self.holds) == holds:
            self.failure = f"{fact} was told twice"
        self.holds ^= {fact}
        self.heard.append((holds, fact))

    def fail(self, why):
        self.failure = why
