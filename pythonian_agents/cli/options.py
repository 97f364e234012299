"""The command line's grammar. It imports nothing heavy, so that --help is quick."""

from __future__ import annotations

import argparse
import math
from collections.abc import Callable
from dataclasses import fields
from pathlib import Path
from typing import Any, NoReturn

from pythonian_agents.cli.settings import POLICIES, Settings, UsageError

_GAME_HELP = (
    "cooking, hunt, clean or grid; a story file, such as a .z5; a TextWorld .json spec; a .tw-pddl game; "
    "express:NAME[:PARAMS]; science:TASK:VARIATION; or a world of your own, as FILE.py:NAME or MODULE:NAME"
)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message} (see {self.prog} --help)")


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="clew", description="Plays text games for Companions and tells it what it learns.")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, job: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=job, description=job)

    serve = command("serve", "Register with a running Companion and serve until stopped.")
    demo = command("demo", "Show the KQML of a whole game, with no Companion needed.")
    console = command("console", "Type queries, actions or whole KQML messages at a prompt.")
    play = command("play", "Play without KQML and show the transcript.")
    evaluate = command("eval", "Play many games in parallel and report.")
    export = command("export", "Write a stored memory to standard output.")
    vocabulary = command("vocabulary", "Print the .krf file that declares the vocabulary to Companions.")
    view = command("view", "Open a stored run in the web view.")

    for each in serve, demo, console:
        each.add_argument("game", nargs="?", default="cooking", metavar="GAME", help=_GAME_HELP)
        each.add_argument("--games", type=_folder, metavar="FOLDER", help="where gameStart may open files")
        each.add_argument("--wire-log", type=Path, metavar="FILE", help="append all KQML to this file")
    for each in serve, demo, console, vocabulary:
        each.add_argument("--name", default="GameAgent", help="the agent's name (default: GameAgent)")
    play.add_argument("game", metavar="GAME", help=_GAME_HELP)
    evaluate.add_argument("games", nargs="+", metavar="GAME_OR_FOLDER", help=_GAME_HELP)
    for each in serve, demo, console, play:
        _add_playing(each)
        each.add_argument("--memory", type=Path, metavar="FILE", help="keep the memory here, and resume it")
        each.add_argument("--web", type=_port, metavar="PORT", help="serve the live view (0: any free port)")
    for each in play, evaluate:
        each.add_argument(
            "--json", action="store_true", help="print one JSON record a game, and nothing else"
        )
    for each in export, view:
        each.add_argument("memory", type=Path, metavar="MEMORY", help="a file written with --memory")
        each.add_argument("--run", type=_integer(1), metavar="N", help="which run (default: the latest)")
        each.add_argument("--domain", metavar="FILE.py:NAME", help="the one that the run was played with")
    export.add_argument("--format", required=True, choices=["krf", "graphml", "json"])
    view.add_argument("--web", type=_port, default=0, metavar="PORT", help="(default: any free port)")
    _add_embedder(view)
    _add_connection(serve)
    _add_playing(evaluate, several=True)
    _add_evaluation(evaluate)
    return parser


def settings_of(args: argparse.Namespace, **overrides: Any) -> Settings:
    given = {field.name: getattr(args, field.name, None) for field in fields(Settings)} | overrides
    return Settings(**{name: value for name, value in given.items() if value is not None})


def _add_playing(parser: argparse.ArgumentParser, *, several: bool = False) -> None:
    add, action = parser.add_argument, "append" if several else "store"
    again = "; may be repeated" if several else ""
    add("--goal", metavar="TEXT", help="the task, for a game that doesn't state it")
    policies = f"{', '.join(POLICIES)}, FILE.py:NAME or MODULE:NAME"
    add("--policy", action=action, metavar="NAME", help=f"{policies} (default: {Settings.policy}{again})")
    add(
        "--domain",
        metavar="FILE.py:NAME",
        help="how to read and play the game (default: by its opening text)",
    )
    add("--seed", action=action, type=_integer(0, 2**31 - 1), metavar="N", help=f"(default: 1{again})")
    add("--size", type=_integer(1), metavar="N", help="a built-in game's rooms or cells")
    add("--moves", type=_integer(0), metavar="N", help="the budget of a game or action (default: 1000)")
    add("--seconds", type=_seconds, metavar="N", help="how long search looks ahead (default: 60)")
    add("--no-glance", dest="glance", action="store_false", help="learn only from the moves that are played")
    keeping = "play with what this file holds" if several else "keep here what holds"
    add("--knowledge", type=Path, metavar="FILE", help=f"{keeping} across games")
    _add_embedder(parser)
    add = parser.add_argument_group("language model").add_argument
    add("--model", metavar="NAME", help="an OpenAI-compatible model, or hf:NAME to run one locally")
    add("--base-url", metavar="URL", help="its server; the key comes from OPENAI_API_KEY")
    add("--max-calls", type=_integer(0), metavar="N", help="the cap on a run's calls")
    add("--max-tokens", type=_integer(1), metavar="N", help="the limit on a reply")
    add("--price", type=_price, metavar="IN,OUT", help="the price of a million tokens")
    add("--prompts", type=_folder, metavar="FOLDER", help="files that replace the shipped prompts")


def _add_embedder(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--embedder", metavar="NAME|none", help="the embedding model for recall and tidying")


def _add_connection(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("connection").add_argument
    add("-u", "--url", default="localhost", help="the Companion's host (default: localhost)")
    add("-p", "--port", type=_integer(1, 65535), help="its port (default: from portnum.dat, or 9000)")
    add(
        "-l", "--listener_port", type=_port, metavar="PORT", help="ours (default: 8950, or the next free one)"
    )
    add("-d", "--debug", action="store_true", help="log every message")
    add("-v", "--verify_port", action="store_true", help="check that portnum.dat belongs to a live Companion")
    add("--allow", action="append", default=[], metavar="HOST", help="admit another peer; may be repeated")
    add("--advertise", metavar="HOST[:PORT]", help="the address to register, if the Companion needs another")


def _add_evaluation(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--report", type=Path, metavar="FILE", help="write an HTML report")
    add("--table", type=_table, metavar="FILE", help="write the table as .csv, .tex or .md")
    add("--transcripts", type=Path, metavar="FOLDER", help="write a text file for each run")
    add(
        "--records", type=Path, metavar="FILE", help="keep records here as games finish, and resume from them"
    )
    add("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")
    add("--workers", type=_integer(1), metavar="N", help="local processes (default: one a core)")


def _integer(least: int, most: float = math.inf) -> Callable[[str], int]:
    def integer(text: str) -> int:
        if not least <= int(text) <= most:
            bounds = f"{least} or more" if most == math.inf else f"between {least} and {most}"
            raise argparse.ArgumentTypeError(f"{text} is not {bounds}")
        return int(text)

    return integer


_port = _integer(0, 65535)


def _amount(text: str) -> float:
    try:
        if 0 <= float(text) < math.inf:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text} is not a number, 0 or more")


def _seconds(text: str) -> float:
    if not 0 < _amount(text) <= 86_400:
        raise argparse.ArgumentTypeError(f"{text} is not more than 0 and at most 86400")
    return float(text)


def _price(text: str) -> tuple[float, float]:
    if text.count(",") != 1:
        raise argparse.ArgumentTypeError(f"{text} is not two numbers, such as 2.5,10")
    prompt, completion = map(_amount, text.split(","))
    return prompt, completion


def _table(text: str) -> Path:
    if Path(text).suffix.lower() not in (".csv", ".tex", ".md"):
        raise argparse.ArgumentTypeError(f"{text} doesn't end in .csv, .tex or .md")
    return Path(text)


def _folder(text: str) -> Path:
    if not Path(text).is_dir():
        raise argparse.ArgumentTypeError(f"{text} is not a folder")
    return Path(text)
