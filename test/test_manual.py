"""The manual's examples run, its links lead somewhere, and its tables are the vocabulary's."""

import os
import re
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from pythonian_agents.service.vocabulary import ENTRIES

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
FILE_NAME = re.compile(r"# (\w+\.py)\n")
"""A Python block that begins with a file's name is that file, for the page's other examples."""


def blocks(page, language):
    found = re.findall(rf"(<!-- not run -->\n)?```{language}\n(.*?)```", page.read_text(), re.DOTALL)
    return [code for skipped, code in found if not skipped]


def examples(page):
    lines = [line for block in blocks(page, "sh") for line in block.replace("\\\n", " ").splitlines()]
    commands = [["sh", "-c", line] for line in lines if line.startswith("clew ")]
    script = "\n".join(block for block in blocks(page, "python") if not FILE_NAME.match(block))
    return commands + [[sys.executable, "-c", script]] * bool(script)


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=lambda page: page.name)
def test_a_page_s_examples_run(page, tmp_path):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    options = {"cwd": tmp_path, "env": os.environ | {"PATH": path}, "stdin": subprocess.DEVNULL}
    for block in blocks(page, "python"):
        if named := FILE_NAME.match(block):
            (tmp_path / named[1]).write_text(block)
    for command in examples(page):
        with subprocess.Popen(command, start_new_session=True, **options) as example:
            try:
                assert example.wait(200) == 0, command[-1]
            finally:
                with suppress(ProcessLookupError):
                    os.killpg(example.pid, signal.SIGKILL)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_s_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text().lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]


def test_the_vocabulary_page_has_every_entry():
    page = (ROOT / "docs/vocabulary.md").read_text()
    assert [
        entry.name for entry in ENTRIES.values() if f"| `{entry.usage}` | {entry.comment} |" not in page
    ] == []


def test_the_readme_s_conversation_is_what_the_console_answers():
    [conversation] = blocks(ROOT / "README.md", "lisp")
    lines = conversation.splitlines()
    typed, answers = [line.removeprefix("clew> ") for line in lines[::2]], lines[1::2]
    console = [Path(sys.executable).with_name("clew"), "console"]
    printed = subprocess.run(console, input="\n".join(typed), capture_output=True, text=True, check=True)
    assert printed.stdout.splitlines() == answers


def test_the_readme_lists_every_page():
    _, _, contents = (ROOT / "README.md").read_text().partition("## Manual")
    assert [page.name for page in ROOT.glob("docs/*.md") if f"(docs/{page.name})" not in contents] == []
