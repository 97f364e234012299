"""Generate TextWorld's standard challenges.

python -m benchmarks.textworld_sets FOLDER FIRST_SEED LAST_SEED
"""

import argparse
import contextlib
import io
import runpy
import signal
import sys
from pathlib import Path

MOST_SECONDS = 25
"""Of processor time. The generator can search for minutes for a long treasure hunt."""


def _cooking(split):
    def arguments(seed):
        count = 1 + seed % 5
        return (
            f"tw-cooking --recipe {count} --take {count} --go 12 --open --cook --cut --drop --split {split}"
        )

    return arguments


def _custom(theme):
    return f"custom --world-size 10 --nb-objects 20 --quest-length 8 --theme {theme} --include-adj"


def _cycle(*variants):
    """A set takes its variants in turn, seed by seed."""
    return lambda seed: variants[seed % len(variants)]


SETS = {
    "cooking": lambda seed: _cooking(("train", "valid", "test")[seed % 3])(seed),
    "simple-brief": lambda seed: (
        f"tw-simple --goal brief --rewards {('dense', 'balanced', 'sparse')[seed % 3]}"
    ),
    "simple-detailed": lambda seed: (
        f"tw-simple --goal detailed --rewards {('dense', 'balanced', 'sparse')[seed % 3]}"
    ),
    **{f"treasure-{level}": _cycle(f"tw-treasure_hunter --level {level}") for level in (10, 20, 30)},
    **{f"coin-{level}": _cycle(f"tw-coin_collector --level {level}") for level in (50, 130, 220)},
    **{f"custom-{theme}": _cycle(_custom(theme)) for theme in ("house", "basic")},
}


def _give_up(*_):
    raise TimeoutError(f"no game after {MOST_SECONDS} s")


def make(arguments, seed, story):
    """Run tw-make in this process, which saves importing TextWorld for every game."""
    sys.argv = [
        "tw-make",
        *arguments.split(),
        "--seed",
        str(seed),
        "--output",
        str(story),
        "--force",
        "--silent",
    ]
    signal.signal(signal.SIGVTALRM, _give_up)
    signal.setitimer(signal.ITIMER_VIRTUAL, MOST_SECONDS)
    with contextlib.redirect_stdout(io.StringIO()):
        runpy.run_path(str(Path(sys.executable).with_name("tw-make")), run_name="__main__")
    story.with_suffix(".ni").unlink(missing_ok=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("first", type=int)
    parser.add_argument("last", type=int)
    options = parser.parse_args()
    for seed in range(options.first, options.last + 1):
        for name, arguments in SETS.items():
            story = options.folder / name / f"{seed}.z8"
            if not story.exists():
                try:
                    make(arguments(seed), seed, story)
                except Exception as error:  # TextWorld's generators give up on some seeds.
                    print(f"{name} {seed}: {error!r}", file=sys.stderr)
                finally:
                    signal.setitimer(signal.ITIMER_VIRTUAL, 0)


if __name__ == "__main__":
    main()
