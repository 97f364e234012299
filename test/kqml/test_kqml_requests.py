"""Asks, achieves and tells, as Companions words them."""

import sys
import threading

import pytest

from pythonian_agents.kqml import CompanionAgent, Symbol, convert_to_boolean, convert_to_int, limits


@pytest.fixture
def kitchen(agent):
    agent.add_ask(lambda: (row for row in [["knife", "table"], ("red apple", "counter")]), "on")
    agent.add_ask(lambda: None, "nothing")
    agent.add_ask(lambda thing: thing == "knife", "sharp")


@pytest.mark.parametrize(
    ("performative", "more", "query", "content"),
    [
        (
            "ask-all",
            ":response :bindings",
            "(on ?x ?Y)",
            '(((?x . knife) (?Y . table)) ((?x . "red apple") (?Y . counter)))',
        ),
        ("ask-all", ":response :pattern", "(on ?x ?y)", '((on knife table) (on "red apple" counter))'),
        ("ASK-ALL", ":context Mt :RESPONSE :BINDINGS", "(sharp knife)", "(())"),
        ("ask-all", "", "(sharp spoon)", "()"),
        ("ask-all", "", "(on ?x ?x)", "()"),
        ("ask-one", "", "(on ?x ?y)", "(on knife table)"),
        ("ask-one", ":response :bindings", "(echo a ?x)", "(((?x . a)))"),
        ("ask-one", "", "(nothing ?x)", "()"),
        ("ask-one", ":response :bindings", "(nothing ?x)", "()"),
        ("ask-if", "", "(sharp knife)", "t"),
        ("ask-if", "", "(sharp spoon)", "nil"),
        ("common-lisp-user::ask-one", ":language :content", "(data::echo data::a ?x)", "(echo a a)"),
        (
            "ask-one",
            "",
            "(kbOnly (ist-Information Mt (echo 1 ?x)))",
            "(kbOnly (ist-Information Mt (echo 1 1)))",
        ),
        ("ask-one", "", '(echo "?what" ?x)', '(echo "?what" "?what")'),
        ("ask-one", "", '(echo "" ?x)', '(echo "" "")'),
        ("ask-one", "", "(echo () ?x)", "(echo () ())"),
        ("ask-one", "", "(echo café ?é)", "(echo café café)"),
        ("ask-one", "", "(echo (a |.| b) ?x)", "(echo (a |.| b) (a |.| b))"),
        ("ask-one", "", "(echo 'a ?x)", "(echo (quote a) (quote a))"),
        ("ask-one", "", "(echo (|a b| |12| (a . b)) ?x)", "(echo (|a b| |12| (a . b)) (|a b| |12| (a . b)))"),
        ("ask-one", "", r'(echo "a\\b" ?x)', r'(echo "a\\b" "a\\b")'),
    ],
)
def test_the_forms_of_asking(kitchen, peer, performative, more, query, content):
    assert peer.call(performative, query, more) == ("tell", content)


def test_stream_all_ends_with_eos(kitchen, peer):
    assert peer.call("stream-all", "(on ?x ?y)") == ("tell", "(on knife table)")
    assert peer.reply() == ("tell", '(on "red apple" counter)')
    assert peer.next() == "(eos :sender A :receiver S :in-reply-to id1)"


@pytest.mark.parametrize(
    ("result", "content"),
    [
        ("Kitchen", "(p Kitchen)"),
        ("don't", '(p "don\'t")'),
        ("(first taking the key) You open it (slowly)", '(p "(first taking the key) You open it (slowly)")'),
        ("a) :receiver (b", '(p "a) :receiver (b")'),
        ("back\\slash", r'(p "back\\slash")'),
        ("?x", '(p "?x")'),
        ("12", '(p "12")'),
        ("", '(p "")'),
        (0, "(p 0)"),
        (False, "(p nil)"),
        ([], "()"),
        (["a"], "(p a)"),
        (["a", None, 2.5], "(p (a () 2.5))"),
        (("a", "b"), "(p (a . b))"),
        ({"a": 1}, "(p ((a . 1)))"),
        ((Symbol("FruitFn"), "apple"), '(p (FruitFn "apple"))'),
    ],
)
def test_a_result_is_never_parsed(agent, peer, result, content):
    agent.add_ask(lambda: result, "p")
    assert peer.call("ask-one", "(p ?x)") == ("tell", content)


def test_bound_methods_and_defaults(agent, peer):
    class Adder:
        def add(self, a, b=None):
            return convert_to_int(a) + (10 if b is None else convert_to_int(b))

    agent.add_ask(Adder().add)
    agent.add_achieve(Adder().add)
    agent.add_ask(convert_to_boolean, "truth")
    assert peer.call("ask-one", "(add 1 ?x)") == ("tell", "(add 1 11)")
    assert peer.call("achieve", "(add 1 2)") == ("tell", "3")
    assert peer.call("ask-one", "(truth nil ?x)") == ("tell", "(truth () nil)")


@pytest.mark.parametrize(
    ("performative", "content", "cause"),
    [
        ("ask-one", "(unknown ?x)", "no predicate named unknown"),
        ("ask-one", "(echo ?x)", "echo can't take 0 bound arguments"),
        ("ask-one", "(echo a ?x ?y)", "2 variables"),
        ("ask-one", "(missing ?x)", "KeyError: 'key'"),
        ("ask-one", "(infinite ?x)", "no way to write inf"),
        ("ask-one", "(quit ?x)", "SystemExit"),
        ("ask-one", "()", "starts with"),
        ("ask-one", '""', "starts with"),
        ("ask-one", "(echo a ?x) :response :poem", ":response"),
        ("ask-one", "(echo a ?x) stray", "expected a keyword, found stray"),
        ("ask-one", "(echo #.(boom) ?x)", "reader macro #."),
        ("ask-one", "(" * 5000 + ")" * 5000, "limit of 100"),
        ("ask-one", '(echo "never closed ?x)', "ends before"),
        ("ask-all", "(endless ?x)", "100,000 answers"),
        ("ask-all", "(bulky ?x)", "16 MiB"),
        ("achieve", "(task :action (unknown))", "no action named unknown"),
        ("achieve", "(task)", "no action"),
        ("achieve", "(eval (go))", "eval is never"),
        ("achieve", "go", "starts with its name"),
        ("subscribe", "(ask-all :content (echo a ?x))", "not subscribable"),
        ("next", "()", "next is not supported"),
        ("rest", "()", "rest is not supported"),
        ("discard", "(p ?x)", "no subscription"),
        ("sing", "(a song)", "sing is not supported"),
    ],
    ids=lambda value: value[:24],
)
def test_a_bad_request_gets_one_error_that_names_the_cause(agent, peer, performative, content, cause):
    agent.add_ask(lambda: {}["key"], "missing")
    agent.add_ask(lambda: float("inf"), "infinite")
    agent.add_ask(sys.exit, "quit")
    agent.add_ask(lambda: iter(int, 1), "endless")
    agent.add_ask(lambda: iter(lambda: "a b" * 100_000, ""), "bulky")
    kind, why = peer.call(performative, content)
    assert kind == "error"
    assert cause in why
    peer.assert_silence()
    assert peer.call("ask-one", "(echo a ?x)") == ("tell", "(echo a a)")


def test_requests_typed_by_hand(agent, peer):
    peer.send("  (ask-one :content (echo a ?x)))\n")
    assert peer.next() == "(tell :sender A :content (echo a a))"
    peer.send("(ask-one)")
    assert peer.next() == '(error :sender A :content "ask-one needs a :content")'
    peer.send(b"(ask-one :content (echo \xff ?x))")
    assert peer.next() == "(tell :sender A :content (echo |\ufffd| |\ufffd|))"


def test_a_message_inside_something_else_is_not_obeyed(agent, peer):
    peer.send("POST / HTTP/1.1\r\n\r\n(ask-one :content (echo a ?x))")
    assert "a message starts with (" in peer.next()
    peer.assert_silence()


def test_a_megabyte_is_read_and_a_message_past_the_limit_is_refused(agent, peer):
    agent.add_ask(len, "length")
    assert peer.call("ask-if", f'(length "{"x" * 2**20}")') == ("tell", "t")
    kind, why = peer.call("ask-if", f'(length "{"x" * 2 * limits.MAX_MESSAGE_BYTES}")')
    assert (kind, "longer than the limit" in why) == ("error", True)
    peer.assert_silence()


@pytest.mark.parametrize(
    "content",
    [
        "(task :action (TheSet (note 1) (note 2)))",
        "(TheSet (note 1) (task :ACTION (note 2)))",
        "(actionSequence (TheList (note 1) (data::note 2)))",
    ],
)
def test_actions_run_in_order_and_get_one_reply(agent, peer, content):
    notes = []
    agent.add_achieve(lambda number: notes.append(convert_to_int(number)) or notes, "note")
    assert peer.call("achieve", content) == ("tell", "(1 2)")
    peer.assert_silence()


def test_the_first_error_ends_a_sequence(agent, peer):
    notes = []
    agent.add_achieve(notes.append, "note")
    assert peer.call("achieve", "(TheSet (note 1) (unknown) (note 2))")[0] == "error"
    assert notes == ["1"]


@pytest.mark.parametrize(
    "text",
    [
        "(tell :reply-with id235 :sender S :receiver A :in-reply-to a0 :language fire :content (p 1))",
        "(tell :sender S :reply-with r :content :OK)",
        "(untell :sender S :in-reply-to r :content (p 1))",
        "(eos :sender S :reply-with r)",
        '(error :sender S :reply-with r :content "why")',
        "(error :sender S :reply-with r :content #<malformed>)",
        "(sorry :sender S)",
    ],
)
def test_a_reply_is_never_answered(agent, peer, text):
    peer.send(text)
    peer.assert_silence()


def test_a_tell_is_acknowledged_unless_the_hook_declines(start, peer):
    class Choosy(CompanionAgent):
        def told(self, fact, request, holds):
            return super().told(fact, request, holds) if holds else None

    start(Choosy)
    assert peer.call("tell", "(p 1)") == ("tell", ":ok")
    peer.send("(untell :sender S :content (p 1))")
    peer.assert_silence()


@pytest.mark.parametrize("performative", ["ask-one", "achieve"])
def test_a_slow_handler_holds_nobody_up(agent, peer, performative):
    release = threading.Event()
    agent.add_ask(release.wait)
    agent.add_achieve(release.wait)
    for _ in range(6):
        peer.send(f"({performative} :sender S :reply-with slow :content (wait))")
    assert peer.call("ask-one", "(echo a ?x)") == ("tell", "(echo a a)")
    assert peer.ping().startswith("(update")
    release.set()
    assert [peer.reply("slow")[0] for _ in range(6)] == ["tell"] * 6


def test_requests_beyond_the_waiting_limit_are_refused(agent, peer):
    release = threading.Event()
    agent.add_ask(release.wait)
    peer.send(
        "(ask-if :sender S :reply-with id1 :content (wait))" * (limits.MAX_HANDLERS + limits.MAX_WAITING + 1)
    )
    assert peer.reply() == ("error", '"too busy: the limit is 10,000 waiting requests"')
    assert peer.ping().startswith("(update")
    agent.stop()
    release.set()
