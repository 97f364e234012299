"""Compiles small stories for tests, with the compilers that TextWorld ships."""

import hashlib
import subprocess
import tempfile
from importlib.util import find_spec
from pathlib import Path

from filelock import FileLock

from envs.cache import cache_folder

INFORM = Path(find_spec("textworld").origin).parent / "thirdparty/inform7-6M62/share/inform7"


def compile_inform(source: str) -> Path:
    """An Inform 7 story, as a .z8 file. Takes about a second, once for each source."""

    def build(folder):
        (folder / "Source").mkdir()
        (folder / "Build").mkdir()
        (folder / "Source/story.ni").write_text(source, encoding="utf-8")
        (folder / "uuid.txt").touch()
        _run("ni", "--internal", INFORM / "Internal", "--format=.z8", "--release", "--project", folder)
        _run("inform6", "-E2w~S~Dv8", folder / "Build/auto.inf", folder / "story.out")

    return _cached(source, ".z8", build)


def compile_inform6(source: str, version: int = 5) -> Path:
    """A bare Inform 6 program, with no library and so no parser. Takes milliseconds."""

    def build(folder):
        (folder / "story.inf").write_text(source, encoding="latin-1")
        _run("inform6", f"-E2w~S~Dv{version}", folder / "story.inf", folder / "story.out")

    return _cached(source, f".z{version}", build)


def _cached(source, suffix, build):
    story = cache_folder() / "test-stories" / (hashlib.sha256(source.encode()).hexdigest()[:24] + suffix)
    story.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(story.with_suffix(".lock")):
        if not story.exists():
            with tempfile.TemporaryDirectory(dir=story.parent) as folder:
                build(Path(folder))
                Path(folder, "story.out").replace(story)
    return story


def _run(compiler, *arguments):
    done = subprocess.run([INFORM / "Compilers" / compiler, *arguments], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
