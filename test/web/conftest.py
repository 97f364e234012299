import subprocess
import sys
import threading
from contextlib import ExitStack
from pathlib import Path

import pytest

from pythonian_agents.cli.assembly import Assembly, Settings
from pythonian_agents.service.session import Session
from pythonian_agents.web.server import WebView
from test.web.browser import open_browser, resize, wait_for


@pytest.fixture(scope="session")
def chromium(program):
    with open_browser(program("chromium"), program("chromedriver")) as browser:
        yield browser


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def browser(chromium, stack):
    """It leaves the page before `stack` closes the servers, and fails the test on any script error."""
    resize(chromium, 1366, 768)
    yield chromium
    chromium.get("about:blank")
    assert [entry for entry in chromium.get_log("browser") if entry["source"] != "network"] == []


@pytest.fixture
def open_session(stack):
    def open_session(game, **settings):
        runs = stack.enter_context(Assembly(str(game), Settings(embedder="none", **settings)))
        return stack.enter_context(Session(runs))

    return open_session


@pytest.fixture
def show(browser, stack):
    def show(session):
        browser.get(stack.enter_context(WebView(session.queries, session=session)).url)
        wait_for(browser, "#position", "step")
        return session

    return show


@pytest.fixture
def hold(stack):
    """Makes a session wait after each move for a permit, so that a test decides how far a run gets."""

    def hold(session):
        permits, stop = threading.Semaphore(0), session.agent.context.stop

        def wait():
            while not (stop.is_set() or permits.acquire(timeout=0.01)):
                pass

        session.between_moves.append(wait)
        return permits

    return hold


@pytest.fixture
def clew(browser, stack):
    """Starts a command in a process of its own, and opens the address that it prints."""

    def clew(*arguments):
        command = [Path(sys.executable).with_name("clew"), *map(str, arguments), "--embedder", "none"]
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
        stack.enter_context(process)
        stack.callback(process.kill)
        said = next(line for line in process.stderr if " is at http" in line)
        browser.get(next(word for word in said.split() if word.startswith("http")))
        return process

    return clew
