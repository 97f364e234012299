"""Overrides of Pythonian's methods are called where the stock library calls them."""

from queue import Queue

import pytest

from pythonian_agents.kqml import CompanionAgent, Facilitator, RequestError, performative, read, write


@pytest.fixture
def companion():
    with Facilitator() as facilitator:
        yield facilitator


@pytest.fixture
def serve(companion):
    agents = []

    def serve(kind, name="A"):
        agents.append(agent := kind(name=name, port=companion.port, listener_port=0))
        agent.add_ask(lambda: iter(["1", "2"]), "count")
        agent.add_ask(lambda: None, "nothing")
        agent.add_achieve(lambda: "done", "do")
        agent.add_subscription("(level ?tank ?n)")
        agent.start()
        companion.wait_for(name)
        return agent

    yield serve
    for agent in agents:
        agent.stop()


class Converting(CompanionAgent):
    def response_to_query(self, msg, content, results, response_type):
        if isinstance(results, tuple):
            results = [*results[:-1], int(str(results[-1])) + 10]
        elif results:
            results = int(results) + 10
        super().response_to_query(msg, content, results, response_type)


class Replying(CompanionAgent):
    def response_to_query(self, msg, content, results, response_type):
        *others, last = results if isinstance(results, tuple) else [results]
        given = [each for each in content.data if not str(each).startswith("?")]
        fact = " ".join(map(str, [*given, *others, int(str(last)) + 10])) if results else ""
        self.reply(msg, performative(f"(tell :sender {self.name} :content ({fact}))"))


@pytest.mark.parametrize("kind", [Converting, Replying])
def test_response_to_query_words_every_answer(companion, serve, kind):
    serve(kind)
    assert companion.ask("A", "(count ?n)", "ask-one") == read("(count 11)")
    assert companion.ask("A", "(count ?n)") == read("((count 11) (count 12))")
    assert companion.ask("A", "(count ?n)", "stream-all") == read("((count 11) (count 12))")
    assert companion.ask("A", "(wmOnly (count ?n))", "ask-all", "bindings") == read(
        "(((?n . 11)) ((?n . 12)))"
    )
    assert companion.ask("A", "(nothing ?n)", "ask-one") == companion.ask("A", "(nothing ?n)") == ()


@pytest.mark.parametrize("kind", [Converting, Replying])
def test_response_to_query_words_every_update(companion, serve, kind):
    agent, every, one = serve(kind), [], []
    agent.update_subscription("(level ?tank ?n)", "a", "1")
    companion.subscribe("A", "(level ?t ?n)", every.append)
    companion.subscribe("A", "(level b ?n)", one.append)
    agent.update_subscription("(level ?tank ?n)", "b", 2)
    companion.achieve("A", "(do)")
    assert [write(update.content) for update in every] == ["(level a 11)", "(level b 12)"]
    assert [write(update.content) for update in one] == ["(level b 12)"]


def test_the_end_of_an_achieve_reaches_receive_tell_or_receive_error_and_its_future(serve):
    heard = Queue()

    class Listening(CompanionAgent):
        def receive_tell(self, msg, content):
            heard.put(str(content))
            super().receive_tell(msg, content)

        def receive_error(self, msg):
            heard.put(msg.gets("content"))

    agent, _ = serve(Listening), serve(CompanionAgent, "B")
    assert agent.ask_agent("B", "(count ?n)")
    assert agent.achieve_on_agent("B", "(do)").result(60) == read("done")
    assert heard.get(timeout=60) == "done"
    assert agent.achieve_on_agent("B", "(other)").exception(60)
    assert heard.get(timeout=60) == "no action named other is known"


def test_replies_go_through_error_reply_reply_and_send(companion, serve):
    class Marking(CompanionAgent):
        def error_reply(self, msg, comment):
            super().error_reply(msg, f"sorry: {comment}")

        def reply(self, msg, reply_msg):
            reply_msg.set("language", "fire")
            super().reply(msg, reply_msg)

        def send(self, msg):
            msg.set("ontology", "mine")
            super().send(msg)

    agent, updates = serve(Marking), []
    companion.subscribe("A", "(level ?t ?n)", updates.append)
    agent.update_subscription("(level ?tank ?n)", "a", 1)
    assert companion.ask("A", "(count ?n)") == read('((count "1") (count "2"))')
    companion.achieve("A", "(do)"), companion.tell("A", "(news)")
    with pytest.raises(RequestError, match="sorry: no action named other"):
        companion.achieve("A", "(other)")
    replies = [message for message in list(companion.received) if message.is_reply and message.sender == "A"]
    marks = [write((reply.get("language"), reply.get("ontology"))) for reply in replies]
    assert marks == ["(fire mine)"] * 6
    agent.insert_data("kb", "(p 1)").result(60)
    agent.achieve_on_agent("kb", "(do)")
    for kind in "insert", "achieve":
        sent = companion.wait_for_message(lambda message, kind=kind: message.performative == kind)
        assert sent.get("ontology") == read("mine")


def test_a_request_gets_its_error_even_if_an_override_breaks(companion, serve):
    class Broken(CompanionAgent):
        def reply(self, msg, reply_msg):
            raise KeyError("oops")

    serve(Broken)
    with pytest.raises(RequestError, match="oops"):
        companion.ask("A", "(count ?n)")


def test_inserts_and_the_registration_go_through_their_overrides(serve):
    calls = []

    class Noting(CompanionAgent):
        def register(self):
            calls.append("register")
            super().register()

        def insert_data(self, receiver, data, wm_only=False):
            calls.append(data)

    serve(Noting).insert_microtheory("kb", ["(p 1)", "(p 2)"], "Mt").result(60)
    assert calls == ["register", "(ist-Information Mt (p 1))", "(ist-Information Mt (p 2))"]
