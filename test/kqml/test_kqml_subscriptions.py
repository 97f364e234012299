import threading

import pytest

from pythonian_agents.kqml import CompanionAgent, RequestError, Symbol, limits, read
from test.kqml.peer import Peer, until

X = Symbol("?x")
OK = ("tell", ":ok")


class Feeding(CompanionAgent):
    """Hands its feeds to the test."""

    def __init__(self, **options):
        super().__init__(**options)
        self.feeds = []

    def watch(self, query, feed):
        for number in range(query[1]):
            feed.push({X: number}, True)
        if query[0] == Symbol("bad"):
            raise RequestError("no such thing")
        self.feeds.append(feed)
        return lambda: self.feeds.remove(feed)


def subscribe(peer, query, more=""):
    return peer.call("subscribe", f"(ask-all {more} :content {query})")


def test_every_change_arrives_in_order(agent, peer):
    agent.add_subscription("(at ?thing ?place)")
    agent.update_subscription("(at ?thing ?place)", "cat", "start")
    assert subscribe(peer, "(at ?a ?b)") == OK
    assert peer.reply() == ("tell", "(at cat start)")
    for place in ["A", "B", "B", "A", *range(100)]:
        agent.update_subscription("(at ?thing ?place)", "cat", place)
    expected = [("tell", f"(at cat {place})") for place in ["A", "B", "A", *range(100)]]
    assert [peer.reply() for _ in expected] == expected
    peer.assert_silence()


def test_a_narrower_query_with_bindings(agent, peer):
    agent.add_subscription("(at ?thing ?place)")
    assert subscribe(peer, "(at dog ?where)", ":response :bindings") == OK
    agent.update_subscription("(at ?thing ?place)", "cat", "roof")
    agent.update_subscription("(at ?thing ?place)", "dog", "back yard")
    assert peer.reply() == ("tell", '(((?where . "back yard")))')


def test_mistakes_in_updating_are_raised_to_the_caller(agent):
    agent.add_subscription("(at ?thing ?place)")
    with pytest.raises(KeyError, match="add_subscription"):
        agent.update_subscription("(other ?x)", 1)
    with pytest.raises(ValueError, match="2 variables"):
        agent.update_subscription("(at ?thing ?place)", 1)


def test_current_answers_follow_the_ok_and_changes_follow_them(start, peer):
    agent = start(Feeding)
    assert subscribe(peer, "(p 2 ?x)") == OK
    agent.feeds[0].push({X: 0}, False)
    assert [peer.reply() for _ in range(3)] == [
        ("tell", "(p 2 0)"),
        ("tell", "(p 2 1)"),
        ("untell", "(p 2 0)"),
    ]
    assert agent.subscribers() == [("S", read("(p 2 ?x)"))]
    assert peer.ping().endswith(":subscriptions 1))")


def test_subscribing_twice_changes_nothing(start, peer):
    agent = start(Feeding)
    assert subscribe(peer, "(p 0 ?x)") == OK
    peer.send("(subscribe :sender S :reply-with again :content (ask-all :content (p 0 ?other)))")
    assert peer.reply("again") == OK
    assert len(agent.feeds) == 1
    assert peer.call("cancel", "again") == OK
    assert not agent.feeds


@pytest.mark.parametrize(
    "text",
    [
        "discard :in-reply-to ID1",
        "cancel :content (p 0 ?renamed)",
        "unsubscribe :content (ask-all :content (p 0 ?x))",
        "cancel :content (subscribe :content (ask-all :content (p 0 ?x)))",
    ],
)
def test_only_the_subscriber_ends_a_subscription(start, peer, text):
    agent = start(Feeding)
    subscribe(peer, "(p 0 ?x)")
    (feed,) = agent.feeds
    peer.send(f"({text} :sender stranger)")
    assert peer.next().startswith("(error")
    peer.send(f"({text} :sender S :reply-with end)")
    assert peer.reply("end") == OK
    feed.push({X: 1}, True)
    peer.assert_silence()
    assert agent.feeds == agent.subscribers() == []


@pytest.mark.parametrize(("query", "cause"), [("(bad 3 ?x)", "no such thing"), ("(p 100001 ?x)", "too many")])
def test_a_refused_subscription_gets_only_its_error(start, peer, query, cause):
    agent = start(Feeding)
    kind, why = subscribe(peer, query)
    assert (kind, cause in why) == ("error", True)
    peer.assert_silence()
    assert agent.feeds == agent.subscribers() == []


def test_a_failed_feed_sends_one_error(start, peer):
    agent = start(Feeding)
    subscribe(peer, "(p 0 ?x)")
    (feed,) = agent.feeds
    feed.fail("it broke")
    feed.fail("again")
    assert peer.reply() == ("error", '"the subscription has ended: it broke"')
    peer.assert_silence()
    assert not agent.feeds


def test_the_limit_on_subscriptions(start, peer):
    start(Feeding)
    for number in range(limits.MAX_SUBSCRIPTIONS):
        assert subscribe(peer, f"(p 0 {number})") == OK
    assert subscribe(peer, "(p 0 ?x)") == ("error", '"the limit of 1,000 subscriptions is reached"')


def test_a_subscriber_that_never_reads_is_dropped_and_blocks_nothing(start, peer):
    agent = start(Feeding)
    subscribe(peer, "(p 0 ?x)")
    (feed,) = agent.feeds
    peer.server.listen(1)
    peer.reading.clear()
    for number in range(1000):
        feed.push({X: f"{number} {'.' * 50_000}"}, True)
        agent.wait_for_room()
    until(lambda: not agent.feeds)
    assert peer.ping().endswith(":subscriptions 0))")
    peer.reading.set()
    numbers = []
    while (reply := peer.reply())[0] == "tell":
        numbers.append(int(reply[1][6:].split()[0]))
    assert numbers == list(range(len(numbers)))
    assert "has not read" in reply[1]


def test_a_paced_producer_loses_nothing_to_a_slow_reader_with_a_short_listen_queue(start, peer, monkeypatch):
    monkeypatch.setattr(limits, "MAX_BACKLOG_BYTES", 60_000)
    monkeypatch.setattr(limits, "PACED_BACKLOG_BYTES", 10_000)
    monkeypatch.setattr("pythonian_agents.kqml.outbox._STALLED_SECONDS", 60)
    agent = start()
    agent.add_subscription("(p ?x)")
    subscribe(peer, "(p ?x)")
    peer.server.listen(2)
    peer.pause = 0.0002
    producer = threading.Thread(target=lambda: [agent.update_subscription("(p ?x)", n) for n in range(1000)])
    producer.start()
    assert [peer.reply() for _ in range(1000)] == [("tell", f"(p {number})") for number in range(1000)]
    producer.join()


@pytest.mark.parametrize(
    ("asker", "acting", "overtakes"), [("S", False, False), ("S", True, True), ("other", False, True)]
)
def test_when_an_answer_overtakes_a_long_queue_of_updates(agent, peer, asker, acting, overtakes):
    release = threading.Event()
    agent.add_achieve(release.wait)
    agent.add_subscription("(p ?x)")
    if acting:
        peer.send("(achieve :content (wait))")
    subscribe(peer, "(p ?x)")
    peer.server.listen(1)
    peer.reading.clear()
    peer.pause = 0.002
    for number in range(200):
        agent.update_subscription("(p ?x)", number)
    agent.add_ask(peer.reading.set, "resume")
    peer.send(f"(ask-if :sender {asker} :content (resume))")
    messages = [peer.next() for _ in range(201)]
    release.set()
    assert messages[-1].endswith("(p 199))") == overtakes


def test_after_a_restart_the_same_subscription_starts_afresh(start, peer):
    agent = start(Feeding)
    subscribe(peer, "(p 0 ?x)")
    peer.close()
    agent.feeds[0].push({X: "held"}, True)
    until(lambda: not agent.wait_registered(0))
    with Peer(port=peer.port) as again:
        again.await_registration()
        assert again.reply() == ("tell", '(p 0 "held")')
        again.send("(subscribe :sender S :reply-with new :content (ask-all :content (p 0 ?x)))")
        assert again.reply("new") == OK
        (feed,) = agent.feeds
        feed.push({X: 1}, True)
        assert again.reply("new") == ("tell", "(p 0 1)")
