"""Concurrency, the life cycle and the network."""

import json
import multiprocessing
import re
import shutil
import signal
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psutil
import pytest

from pythonian_agents.kqml import CompanionAgent, RequestError, addresses, companion, discovery, limits, link
from test.kqml.peer import Peer, until


def is_refused(peer, source):
    try:
        return peer.ping(source) == ""
    except ConnectionError:
        return True


def listening_on(agent):
    connections = psutil.Process().net_connections()
    return [c.laddr.ip for c in connections if c.status == "LISTEN" and c.laddr.port == agent.listener_port]


def test_32_clients_lose_no_reply_and_each_ping_gets_its_own(agent, peer):
    def client(number):
        for turn in range(20):
            peer.send(f"(ask-one :sender c{number} :reply-with r{turn} :content (echo {number} ?x))")
        with peer.connect() as sock, sock.makefile() as stream:
            sock.sendall(f"(ping :sender c{number})".encode())
            return stream.readline()

    with ThreadPoolExecutor(32) as pool:
        updates = list(pool.map(client, range(32)))
    assert all(f":receiver c{number} " in update for number, update in enumerate(updates))
    assert {peer.next() for _ in range(640)} == {
        f"(tell :sender A :receiver c{n} :in-reply-to r{turn} :content (echo {n} {n}))"
        for n in range(32)
        for turn in range(20)
    }


def test_one_peers_requests_are_taken_in_order(agent, peer):
    for number in range(500):
        peer.send(f"(tell :sender S :reply-with {number} :content (p))")
    assert [peer.reply(number) for number in range(500)] == [("tell", ":ok")] * 500


def test_the_form_of_a_ping_and_its_socket_can_be_used_again(agent, peer):
    form = (
        r"\(update :sender A :receiver S :in-reply-to p1 :content \(:agent A :uptime \(0 0 0 0 \d+ \d+\) "
        r":status :OK :state idle :machine \S+ :subscriptions 0\)\)\n"
    )
    with peer.connect() as sock, sock.makefile() as stream:
        for _ in range(2):
            sock.sendall(b"(common-lisp-user::ping :sender S :reply-with p1)")
            assert re.fullmatch(form, stream.readline())
    peer.assert_silence()


def test_idle_connections_block_nothing_and_the_oldest_gives_way(agent, peer):
    with ExitStack() as stack:
        idle = [stack.enter_context(peer.connect()) for _ in range(limits.MAX_CONNECTIONS + 1)]
        assert peer.call("ask-one", "(echo a ?x)") == ("tell", "(echo a a)")
        assert idle[0].recv(1) == b""


def test_a_silent_connection_is_closed(start, peer, monkeypatch):
    monkeypatch.setattr(limits, "IDLE_SECONDS", 0.05)
    start()
    with peer.connect() as sock:
        assert sock.recv(1) == b""


def test_half_sent_messages_share_a_limit(agent, peer):
    with ExitStack() as stack:
        for _ in range(9):
            sock = stack.enter_context(peer.connect())
            sock.sendall(
                b'(tell :sender S :reply-with id1 :content "' + b"x" * (limits.MAX_MESSAGE_BYTES - 100)
            )
        assert "too many long messages" in peer.reply()[1]


def test_nothing_happens_before_start_and_nothing_is_left_after_stop(peer):
    threads, descriptors = set(threading.enumerate()), psutil.Process().num_fds()
    agent = CompanionAgent(name="A", port=peer.port, listener_port=0)
    assert set(threading.enumerate()) <= threads
    with agent:
        assert agent.wait_registered(60)
        peer.await_registration()
        peer.ping()
    assert agent.wait(0)
    until(lambda: set(threading.enumerate()) <= threads and psutil.Process().num_fds() <= descriptors)


def test_exit_does_not_wait_for_a_handler_or_a_dead_facilitator(agent, peer):
    entered, release = threading.Event(), threading.Event()
    agent.add_achieve(lambda: entered.set() or release.wait(), "hang")
    peer.send("(achieve :content (hang))")
    entered.wait()
    peer.close()
    insert, achieve = agent.insert_data("kb", "(p 1)"), agent.achieve_on_agent("kb", "(go)")
    agent.exit()
    assert isinstance(insert.exception(60), RequestError)
    assert isinstance(achieve.exception(60), RequestError)
    release.set()


def test_it_waits_for_the_facilitator_and_then_sends_what_it_held(peer, caplog):
    peer.close()
    with CompanionAgent(name="A", port=peer.port, listener_port=0) as agent:
        inserted = agent.insert_data("kb", "(p 1)")
        until(lambda: "Waiting for the facilitator" in caplog.text)
        assert not agent.wait_registered(0)
        with Peer(port=peer.port) as late:
            port = agent.listener_port
            where = f'("socket://127.0.0.1:{port}" nil nil {port})'
            assert late.await_registration() == f"(register :sender A :receiver facilitator :content {where})"
            assert late.next() == "(insert :sender A :receiver kb :wm-only? nil :content (p 1))"
            inserted.result(60)


def test_it_registers_and_advertises_again_after_a_restart_that_it_could_not_see(start, peer, monkeypatch):
    monkeypatch.setattr(link, "SILENCE_SECONDS", 0.1)
    agent = start()
    agent.advertise("(p ?x)")
    first = peer.advertisements.get()
    form = r"\(advertise :sender A :receiver facilitator :reply-with (\S+) :content "
    assert re.fullmatch(form + r"\(ask-all :receiver A :in-reply-to \1 :content \(p \?x\)\)\)", first)
    peer.close()
    with Peer(port=peer.port) as again:
        again.await_registration()
        assert again.advertisements.get() == first


def test_a_peer_that_drops_a_long_message_does_not_hold_up_the_next():
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(60)
        with CompanionAgent(port=server.getsockname()[1], listener_port=0) as agent:
            long, _ = agent.insert_data("kb", ["p", "a " * 10_000_000]), agent.insert_data("kb", "(short)")
            while True:
                with server.accept()[0] as connection:
                    if b"(short)" in connection.recv(200):
                        break
            assert isinstance(long.exception(60), RequestError)


SCRIPT = """
import logging
from pythonian_agents.kqml import CompanionAgent
assert not logging.root.handlers and logging.root.level == logging.WARNING
class A(CompanionAgent):
    name = "A"
    def __init__(self, **kwargs):
        super().__init__(**kwargs)
        self.add_ask(lambda: 1, "one")
A.parse_command_line_args()
"""


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_a_script_serves_on_after_its_last_line_until_a_signal(peer, ending):
    script = f"import signal; signal.signal(signal.SIGINT, signal.default_int_handler){SCRIPT}"
    command = [sys.executable, "-c", script, "-u", "localhost", "-p", str(peer.port), "-l", "0"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        try:
            peer.await_registration()
            for _ in range(20):
                assert peer.call("ask-one", "(one ?x)") == ("tell", "(one 1)")
            process.send_signal(ending)
            process.wait(60)
        finally:
            process.kill()


def test_by_default_it_listens_on_loopback_for_its_facilitator_alone(agent, peer):
    assert listening_on(agent) == ["127.0.0.1"]
    assert is_refused(peer, "127.0.0.3")


def test_with_another_host_it_registers_its_own_address_and_admits_only_those_named():
    options = {"host": "127.0.0.2", "listener_port": 0, "allow": ["127.0.0.4"]}
    with Peer("127.0.0.2") as far, CompanionAgent(port=far.port, **options):
        assert '"socket://127.0.0.1:' in far.await_registration()
        assert [is_refused(far, f"127.0.0.{n}") for n in (1, 2, 3, 4)] == [True, False, True, False]


def test_the_address_to_register_can_be_given(peer):
    with CompanionAgent(port=peer.port, listener_port=0, advertise_as="clew.example:7777"):
        assert '("socket://clew.example:7777" nil nil 7777)' in peer.await_registration()


def test_the_next_free_port_is_taken_only_when_none_was_asked_for(start, peer, monkeypatch):
    monkeypatch.setattr(addresses, "_LISTENER_PORTS", [peer.port, 0])
    assert start(listener_port=None).listener_port != peer.port
    with pytest.raises(OSError, match=f"can't listen on port {peer.port}"):
        start(listener_port=peer.port)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"port": 70000}, "not a port"),
        ({"listener_port": -1}, "not a port"),
        ({"advertise_as": "host:port"}, "HOST:PORT"),
        ({"host": "two..dots"}, "can't find the host"),
        ({"wire_log": "/"}, "wire log"),
    ],
)
def test_bad_options_are_named(start, options, cause):
    with pytest.raises((OSError, ValueError), match=cause):
        start(**options)


def test_listeners_and_the_wire_log_see_both_directions(start, peer, tmp_path):
    agent, seen = start(wire_log=tmp_path / "wire é.log"), []
    remove = agent.add_traffic_listener(lambda direction, text: seen.append((direction, text.split()[0])))
    peer.call("tell", "(café)")
    remove()
    peer.call("tell", "(p)")
    assert seen == [("in", "(tell"), ("out", "(tell")]
    lines = (tmp_path / "wire é.log").read_text(encoding="utf-8").splitlines()
    assert [line.split()[1] for line in lines[:3]] == ["out", "in", "out"]
    assert "(café)" in lines[1]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_port_of_a_running_companion_is_found(tmp_path, monkeypatch, encoding):
    server = shutil.copy(shutil.which("cat"), tmp_path / "CompanionsServer64.exe")
    with subprocess.Popen([server], stdin=subprocess.PIPE) as process:
        ours = psutil.process_iter
        monkeypatch.setattr(
            psutil, "process_iter", lambda *a, **k: (p for p in ours(*a, **k) if p.pid == process.pid)
        )
        assert discovery.find_port() is None
        for pid, verified in ((process.pid, 9123), (1, None)):
            record = json.dumps({"pid": pid, "port": 9123}) + "\r\n"
            (tmp_path / "portnum.dat").write_bytes(record.encode(encoding))
            assert (discovery.find_port(verify=False), discovery.find_port(verify=True)) == (9123, verified)
        (tmp_path / "portnum.dat").write_text("[")
        assert discovery.find_port() is None


def test_a_companion_that_starts_later_on_another_port_is_found(peer, monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        ports = iter([closed.getsockname()[1]])
        monkeypatch.setattr(companion, "find_port", lambda verify: next(ports, peer.port))
        monkeypatch.setattr(link, "_SEARCH_SECONDS", 0)
        with CompanionAgent(listener_port=0):
            assert peer.await_registration().startswith("(register")


def test_a_forked_child_does_not_keep_a_message_from_ending(agent, peer):
    peer.call("tell", "(p)")
    peer.ping()
    child = multiprocessing.get_context("fork").Process(target=signal.pause)
    child.start()
    try:
        assert peer.call("tell", "(p)") == ("tell", ":ok")
    finally:
        child.kill()
        child.join()


def test_it_listens_beyond_loopback_only_for_a_host_that_is_allowed(start, peer):
    assert listening_on(start(allow=["192.0.2.1"])) == ["0.0.0.0"]
    assert is_refused(peer, "127.0.0.3")


def test_a_message_that_is_never_read_is_given_up_and_the_backlog_is_bounded(agent, peer, monkeypatch):
    monkeypatch.setattr("pythonian_agents.kqml.outbox._UNREAD_SECONDS", 0)
    with pytest.raises(RequestError, match="has not read"):
        agent.insert_data("kb", ["p", " " * limits.MAX_BACKLOG_BYTES])
    peer.reading.clear()
    # The peer is already waiting for this one, and takes none after it.
    agent.insert_data("kb", "(p)").result(60)
    assert "did not take" in str(agent.insert_data("kb", ["p", " " * 30_000_000]).exception(60))
