"""The web view in headless Chromium: its speed, or how true its map of each story is.

python -m benchmarks.web [STORY...]
"""

import shutil
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from urllib.parse import urlsplit

from benchmarks.interfaces import CLEW, milliseconds, row, store_run
from pythonian_agents.cli.assembly import Assembly, Settings
from pythonian_agents.kqml.terms import read
from pythonian_agents.service.session import Session
from pythonian_agents.web.server import WebView
from test.web.browser import check_map, open_browser, wait_for

# Resolves with the clock's time once the page has drawn that step and had a turn to paint.
SHOWN = """
window.shown = (step) => new Promise((resolve) => {
  const position = document.getElementById("position");
  const check = () => position.textContent.startsWith(`step ${step} of`)
    && requestAnimationFrame(() => setTimeout(() => resolve(Date.now())));
  new MutationObserver(check).observe(position, { childList: true });
  check();
});
"""
SLIDE = """
const slider = document.getElementById("slider"), started = Date.now();
slider.value = arguments[0];
slider.dispatchEvent(new Event("input"));
return shown(arguments[0]).then((time) => time - started);
"""


def move_to_page(browser, session):
    browser.execute_script(SHOWN)
    times = []
    for _ in range(40):
        browser.execute_script("window.next = shown(arguments[0])", session.agent.memory.step + 1)
        time.sleep(0.2)
        started = time.time() * 1000
        session.perform([read("(gameStep)")]).result()
        times.append(browser.execute_script("return next") - started)
    row("from a move to the page: median, slowest", median(times), max(times))


def stored_run(browser, folder):
    store_run("grid", 200, 10_000, folder / "run.db")
    started = time.time() * 1000
    with subprocess.Popen(
        [CLEW, "view", folder / "run.db"], stdin=subprocess.DEVNULL, stderr=subprocess.PIPE
    ) as view:
        browser.get(next(word for word in view.stderr.readline().decode().split() if word.startswith("http")))
        row(
            "clew view, 10,000 moves, to the drawn page",
            browser.execute_script(SHOWN + "return shown(10000)") - started,
        )
        times = [
            browser.execute_script(SLIDE, step) for step in [*range(10, 400, 30), *range(500, 10_000, 700)]
        ]
        row("moving its slider: median, slowest", median(times), max(times))
        view.terminate()


def slowdown(browser, session, url):
    def run():
        session.perform([read("(gameReset)")]).result()
        time.sleep(0.5)
        return milliseconds(lambda: session.perform([read("(gameRun)")]).result(), 1)

    alone, watched, stalled = [], [], []
    for _ in range(7):
        browser.get("about:blank")
        alone.append(run())
        with socket.create_connection(("127.0.0.1", urlsplit(url).port)) as never_reads:
            never_reads.sendall(b"GET /api/frame?after=0 HTTP/1.1\r\nHost: localhost\r\n\r\n")
            stalled.append(run())
        browser.get(url)
        watched.append(run())
    row(f"a run of {session.agent.memory.step} moves, alone", median(alone))
    row(
        "slowdown (%): with a browser, with a stalled one",
        *(100 * (median(each) / median(alone) - 1) for each in (watched, stalled)),
    )


def map_of(browser, story):
    """The explorer's, after 1,000 moves: as it grew on the page, and as a page opened afterwards draws it."""
    with (
        Assembly(story, Settings(policy="explorer", embedder="none")) as runs,
        Session(runs) as session,
        WebView(session.queries, session=session) as view,
    ):
        browser.get(view.url)
        wait_for(browser, "#position", "step 0")
        # A map that has stopped following the player is never tidied unasked.
        browser.execute_script("follow.click()")
        session.perform([read("(gameRun)")]).result()
        wait_for(browser, "#notice", "(gameRun)")
        print(Path(story).name, "as it grew:", check_map(browser))
        browser.refresh()
        wait_for(browser, "#notice", "(gameRun)")
        print(Path(story).name, "tidied:", check_map(browser))


def main():
    with open_browser(shutil.which("chromium"), shutil.which("chromedriver")) as browser:
        if stories := sys.argv[1:]:
            for story in stories:
                map_of(browser, story)
            return
        print("Milliseconds unless stated.")
        with (
            Assembly("grid", Settings(size=1000, embedder="none")) as runs,
            Session(runs, moves=10_000) as session,
            WebView(session.queries, session=session) as view,
        ):
            session.perform([read("(gameRun 200)")]).result()
            browser.get(view.url)
            wait_for(browser, "#position", "step 200")
            move_to_page(browser, session)
            slowdown(browser, session, view.url)
        with tempfile.TemporaryDirectory() as folder:
            stored_run(browser, Path(folder))


if __name__ == "__main__":
    main()
