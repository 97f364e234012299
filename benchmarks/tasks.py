"""Gives `gamePursue` tasks in words, and checks what it did against the engine's true facts.

    python -m benchmarks.tasks [FILE ...] [--verbose]
    python -m benchmarks.tasks --show cooking 1     the opening text and true facts, for writing tasks
    python -m benchmarks.tasks FILE --check         only check that the file's conditions name real things
    python -m benchmarks.tasks --time               the time to read a task, and to load the grammar

In a file, `@ GAME SEED` picks the game for the lines below, and `#` begins a comment. Every other line is
`TASK | CONDITION; CONDITION; ...`, played from the game's start. A condition is one of:

    knife on table            a true fact at the end, as --show prints it; `knife is gone` if it is nowhere
    player carries knife      likewise, of a thing in hand
    not FACT                  it is false at the end
    never FACT                it is false after every move
    A or B or C               one of these conditions holds
    2 of A, B, C              exactly so many of these conditions hold
    A then B then C           each fact became true, or `did` happened, in this order; `once A` for only one
    did read cookbook         the game accepted a command that begins so; `not did ...` if it didn't;
                              `read` and `examine` are one command
    won                       the game is won
    refused                   the task is impossible or unclear, so the reply must be an error
    no moves                  no command was given
"""

import argparse
import gc
import os
import re
import statistics
import subprocess
import sys
import time
from collections import Counter
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from pythonian_agents.cli.assembly import Assembly, Settings
from pythonian_agents.kqml.message import RequestError
from pythonian_agents.kqml.terms import Symbol
from pythonian_agents.service.session import Session

TASKS = Path(__file__).with_name("tasks.txt")
MOVES = 200
_FACT = re.compile(r"(.+?) (at|in|on|carries|is) (.+)")
_DONE, _FALSE_SUCCESS, _REFUSED, _HARM = (
    "carried out",
    "FALSE SUCCESS",
    "rightly refused",
    "REFUSED WITH HARM",
)
_NOT_DONE = "not carried out"


class Case(NamedTuple):
    game: str
    seed: int
    task: str
    conditions: list[str]


class Moment(NamedTuple):
    facts: set[str]
    command: str = ""
    """Empty if the game refused it."""
    won: bool = False


def cases_in(path):
    game = None
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith("@"):
            game, seed = line[1:].split()
        elif line.strip() and not line.startswith("#"):
            task, conditions = line.rsplit("|", 1)
            yield Case(game, int(seed), task.strip(), [each.strip() for each in conditions.split(";")])


def true_facts(agent):
    return {f"{one} {relation} {other}" for one, other, relation in agent.game.truth().facts.edges(keys=True)}


def is_met(condition, history):
    if count := re.fullmatch(r"(\d+) of (.+)", condition):
        return sum(is_met(each, history) for each in count[2].split(", ")) == int(count[1])
    if " or " in condition:
        return any(is_met(each, history) for each in condition.split(" or "))
    word, _, rest = condition.partition(" ")
    if word == "not":
        return not is_met(rest, history)
    if word == "never":
        return not any(_holds(rest, moment) for moment in history[1:])
    if " then " in condition or word in ("once", "did"):
        return _happened_in_order(condition.removeprefix("once ").split(" then "), history)
    return len(history) == 1 if condition == "no moves" else _holds(condition, history[-1])


def _holds(fact, moment):
    if fact.startswith("did "):
        return _one_action(moment.command.lower()).startswith(_one_action(fact[4:]))
    if fact.endswith(" is gone"):
        thing = fact.removesuffix(" is gone")
        places = tuple(f"{thing} {relation} " for relation in ("at", "in", "on"))
        return not any(each.startswith(places) or each == f"player carries {thing}" for each in moment.facts)
    return moment.won if fact == "won" else fact in moment.facts


def _one_action(command):
    """To the engine, reading a thing is examining it."""
    return re.sub(r"^examine\b", "read", command)


def _happened_in_order(facts, history):
    step = 0
    for fact in facts:
        arrivals = (
            at
            for at in range(step + 1, len(history))
            if _holds(fact, history[at]) and (fact.startswith("did ") or not _holds(fact, history[at - 1]))
        )
        if (step := next(arrivals, None)) is None:
            return False
    return True


def pursue(session, case):
    """The outcome, the error if there was one, and the commands."""
    session.perform([(Symbol("gameReset"),)]).result()
    agent, error = session.agent, ""
    history = [Moment(true_facts(agent))]

    def record():
        last = agent.memory.episodes[-1]
        history.append(Moment(true_facts(agent), "" if last.failed else last.command, last.state == "won"))

    session.between_moves[:] = [record]
    try:
        session.perform([(Symbol("gamePursue"), case.task)]).result()
    except RequestError as refusal:
        error = str(refusal)
    all_met = all(is_met(each, history) for each in case.conditions if each != "refused")
    if "refused" in case.conditions:
        outcome = _FALSE_SUCCESS if not error else _REFUSED if all_met else _HARM
    else:
        outcome = _NOT_DONE if error else _DONE if all_met else _FALSE_SUCCESS
    return outcome, error, [episode.command for episode in agent.memory.episodes][1:]


def sessions(cases):
    """Each case with a session on its game."""
    for (game, seed), some in groupby(cases, key=lambda case: case[:2]):
        with (
            Assembly(game, Settings(seed=seed, embedder="none")) as runs,
            Session(runs, moves=MOVES) as session,
        ):
            yield from ((session, case) for case in some)


def is_right(outcome):
    return outcome in (_DONE, _REFUSED)


def unknown_names(session, case):
    names = {*session.agent.game.truth().facts.nodes, "meal"}
    for part in (part for each in case.conditions for part in re.split(r" or | then |, ", each)):
        fact = re.sub(r"^(?:(?:\d+ of|not|never|once) )+", "", part)
        if fact not in ("refused", "won", "no moves") and not fact.startswith("did "):
            found = _FACT.fullmatch(fact)
            named = found and {found[1], found[1] if found[2] == "is" else found[3]}
            if not named or not named <= names or found[3] == "player":
                yield fact


_LOADING = """
import time, pythonian_agents.planning.navigator, pythonian_agents.english.traits
began = time.process_time()
from pythonian_agents.domains.household.lexicon import LEXICON
from pythonian_agents.planning.tasks.reading import meaning_of
meaning_of("take the knife", LEXICON)
print(time.process_time() - began)
"""


def report_times(cases):
    """In CPU time. Each task is new to the grammar, whose first reading counts as loading.

    The collector waits meanwhile: a full pass costs what the whole process holds, whatever sets it off.
    """
    seconds = []
    for session, case in sessions(cases):
        gc.disable()
        began = time.process_time()
        with suppress(RequestError):
            session.queries.answer((Symbol("gameMeaning"), case.task, Symbol("?goal")))
        seconds.append(time.process_time() - began)
        gc.enable()
    median, most = statistics.median(seconds) * 1000, max(seconds[1:]) * 1000
    print(f"gameMeaning: median {median:.1f} ms, most {most:.1f} ms")
    with TemporaryDirectory() as folder:  # For bytecode, which an installed package has
        env = os.environ | {"PYTHONPYCACHEPREFIX": folder, "PYTHONDONTWRITEBYTECODE": ""}
        loads = [float(subprocess.check_output([sys.executable, "-c", _LOADING], env=env)) for _ in range(6)][
            1:
        ]
    print(f"loading the grammar: median {statistics.median(loads) * 1000:.0f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", nargs="*", type=Path, default=[TASKS])
    parser.add_argument("--show", nargs=2, metavar=("GAME", "SEED"))
    parser.add_argument("--check", action="store_true")
    parser.add_argument("--time", action="store_true")
    parser.add_argument("--verbose", action="store_true", help="list the tasks that went well too")
    options = parser.parse_args()
    if options.show:
        for session, _ in sessions([Case(options.show[0], int(options.show[1]), "", [])]):
            print(session.agent.memory.episodes[0].text, *sorted(true_facts(session.agent)), sep="\n")
        return
    cases, counts = [case for path in options.files for case in cases_in(path)], Counter()
    if options.time:
        report_times(cases)
        return
    for session, case in sessions(cases):
        if options.check:
            for fact in unknown_names(session, case):
                print(f"{case.task}: no such fact can hold: {fact}")
            continue
        outcome, error, commands = pursue(session, case)
        counts[outcome] += 1
        if options.verbose or not is_right(outcome):
            moves = ", ".join(commands[-8:]) or "no move"
            print(f"{outcome}: {case.task}\n    {error or 'success'} after {moves}")
    possible = sum("refused" not in case.conditions for case in cases)
    print(f"{len(cases)} tasks, {possible} of them possible")
    for outcome in () if options.check else (_DONE, _NOT_DONE, _FALSE_SUCCESS, _REFUSED, _HARM):
        print(
            f"{outcome}: {counts[outcome]}" + f" ({counts[_DONE] / (possible or 1):.1%})" * (outcome == _DONE)
        )


if __name__ == "__main__":
    main()
