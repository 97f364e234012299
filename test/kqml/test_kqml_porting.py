"""An agent written for Pythonian, and agents that talk to each other through the embedded facilitator."""

import pytest

from pythonian_agents.kqml import (
    CompanionAgent,
    Facilitator,
    Message,
    RequestError,
    Symbol,
    listify,
    performative,
    read,
)
from pythonian_agents.kqml.stock import KQMLList, KQMLString, KQMLToken, Pythonian
from test.kqml.peer import until


class Ported(CompanionAgent):
    name = "A"

    def __init__(self, **kwargs):
        super().__init__(**kwargs)
        self.heard = []
        self.add_achieve(self.keep)

    def keep(self, *arguments):
        self.heard += arguments
        return listify(["kept", ("a", 1), "two words", True, 2])

    def receive_tell(self, msg, content):
        self.heard.append(content.head())
        super().receive_tell(msg, content)

    def receive_insert(self, msg, content):
        self.reply(msg, performative(f"(tell :sender {self.name} :content {content})"))

    def receive_ask_one(self, msg, content):
        self.response_to_query(msg, content, ["by", "hand"], msg.get("response"))

    def receive_other_performative(self, msg):
        self.error_reply(msg, f"no {msg.head()}")


def test_a_subclass_of_pythonian_ports_by_its_base_class(peer):
    with Ported.init_check_companions(port=peer.port, listener_port=0) as agent:
        assert isinstance(agent, Pythonian)
        peer.await_registration()
        assert peer.call("achieve", '(task :action (keep a "b" (c)))') == (
            "tell",
            '(kept (a . 1) "two words" t 2)',
        )
        assert [type(each) for each in agent.heard] == [KQMLToken, KQMLString, KQMLList]
        assert peer.call("tell", "(news)") == ("tell", ":ok")
        peer.send("(tell :sender S :in-reply-to earlier :content (answer))")
        until(lambda: agent.heard[3:] == ["news", "answer"])
        assert peer.call("ask-one", "(p ?x 1 ?y)") == ("tell", "(p by 1 hand)")
        assert peer.call("sing", "(p)") == ("error", '"no sing"')
        peer.send("(insert :sender S :reply-with id1 :content (p 1))")
        assert Message.parse(peer.next()) == Message.parse(
            "(tell :sender A :receiver S :in-reply-to id1 :content (p 1))"
        )


def test_the_three_inserts(agent, peer):
    agent.insert_data("kb", '(comment a "two (words")')
    agent.insert_to_microtheory("kb", "(p 1)", "(MtFn a)", wm_only=True)
    agent.insert_microtheory("kb", ["(p 2)", read("(p 3)")], "Mt").result(60)
    assert [peer.next().removeprefix("(insert :sender A :receiver kb :wm-only? ") for _ in range(4)] == [
        'nil :content (comment a "two (words"))',
        "t :content (ist-Information (MtFn a) (p 1)))",
        "nil :content (ist-Information Mt (p 2)))",
        "nil :content (ist-Information Mt (p 3)))",
    ]


def test_a_fact_cannot_add_fields_to_its_message(agent, peer):
    with pytest.raises(ValueError, match="one expression"):
        agent.insert_microtheory("kb", ["(p 1)", "(p 2) :receiver other"], "Mt")
    peer.assert_silence()


def test_exit_sends_what_is_queued(agent, peer, monkeypatch):
    monkeypatch.setattr("pythonian_agents.kqml.outbox._STALLED_SECONDS", 60)
    peer.server.listen(1)
    peer.pause = 0.005
    agent.insert_microtheory("kb", [f"(p {number})" for number in range(150)], "Mt")
    agent.exit()
    assert [peer.next() for _ in range(150)][-1].endswith("(p 149)))")


@pytest.fixture
def facilitator():
    with Facilitator() as facilitator:
        yield facilitator


@pytest.fixture
def pair(facilitator):
    options = {"port": facilitator.port, "listener_port": 0}
    with CompanionAgent(name="A", **options) as one, CompanionAgent(name="B", **options) as other:
        facilitator.wait_for("A")
        facilitator.wait_for("B")
        other.add_ask(lambda: iter([1, [["a", "b"]]]), "value")
        other.add_achieve(lambda what: ["done", what], "do")
        yield one, other


def test_a_handler_may_ask_another_agent_and_wait(facilitator, pair):
    one, _ = pair
    assert one.ask_agent("B", "(value ?x)") == [{"?x": 1}, {"?x": read("(a b)")}]
    one.add_ask(lambda: len(one.ask_agent("B", "(value ?x)")), "count")
    assert facilitator.ask("A", "(count ?n)", "ask-one") == read("(count 2)")
    with pytest.raises(RequestError, match="no predicate named other"):
        one.ask_agent("B", "(other ?x)")
    with pytest.raises(RequestError, match="no agent named nobody"):
        one.ask_agent("nobody", "(value ?x)")


def test_an_achieve_can_be_waited_for(pair):
    one, _ = pair
    assert one.achieve_on_agent("B", "(do it)").result(60) == read("(done it)")
    assert one.achieve_on_agent("B", ["task", ":action", ["do", "a b"]]).result(60) == read('(done "a b")')
    assert "no action named" in str(one.achieve_on_agent("B", "(other)").exception(60))


def test_binding_lists_as_lisp_prints_them_and_no_reply_at_all(agent, peer):
    def answer(direction, text):
        if "(p " in text and direction == "out":
            identifier = Message.parse(text).get("reply-with").upper()
            peer.send(f"(tell :in-reply-to {identifier} :content (((?x TheList a) (?y)) nil))")

    agent.add_traffic_listener(answer)
    assert agent.ask_agent("kb", "(p ?x ?y)", context="Mt") == [{"?x": read("(TheList a)"), "?y": ()}, {}]
    assert ":response :bindings :context Mt" in peer.next()
    with pytest.raises(TimeoutError, match=r"no reply to \(q\)"):
        agent.ask_agent("kb", "(q)", timeout=0.01)


def test_two_agents_do_not_acknowledge_each_other_for_ever(facilitator, pair):
    one, _ = pair
    one.send("(tell :sender A :receiver B :content (news))")
    facilitator.wait_for_message(lambda message: message.get("content") == Symbol(":ok"))
    facilitator.tell("A", "(barrier)")
    assert sum(message.performative == "tell" for message in list(facilitator.received)) == 3


def test_the_facilitators_own_calls(facilitator, pair):
    _, other = pair
    other.add_subscription("(p ?x)")
    updates, traffic = [], []
    subscription = facilitator.subscribe("B", "(p ?y)", updates.append)
    other.update_subscription("(p ?x)", 1)
    assert facilitator.achieve("b", "(do it)") == read("(done it)")
    assert [update.content for update in updates] == [read("(p 1)")]
    facilitator.unsubscribe("B", subscription)
    assert facilitator.ping("B")[-1] == 0
    assert facilitator.untell("B", "(p 1)") == Symbol(":ok")
    assert facilitator.ask("B", "(value ?x)", "stream-all") == read("((value 1) (value (a b)))")
    assert facilitator.ask("B", "(value ?x)", "ask-one", "bindings") == read("(((?x . 1)))")
    facilitator.add_traffic_listener(lambda direction, text: traffic.append((direction, text[:5])))
    facilitator.send("B", "(ping :sender me)")
    facilitator.wait_for_message(lambda message: message.performative == "update")
    assert traffic == [("out", "(ping"), ("in", "(upda")]
    with pytest.raises(RequestError, match="not subscribable"):
        facilitator.subscribe("B", "(q ?x)", print)
    with pytest.raises(RequestError, match="no agent named C"):
        facilitator.ask("C", "(p ?x)")
