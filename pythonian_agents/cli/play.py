"""clew play: play without KQML and show the transcript."""

from __future__ import annotations

import json
import sys
from argparse import Namespace
from contextlib import redirect_stdout
from time import perf_counter

from envs.tidiness import tidiness_of
from pythonian_agents.cli.hosting import linger, open_session, web_view
from pythonian_agents.cli.options import settings_of
from pythonian_agents.cli.terminal import say
from pythonian_agents.cli.transcript import Transcript
from pythonian_agents.evaluation.record import record_of
from pythonian_agents.kqml.terms import Symbol


def run(args: Namespace) -> int:
    settings = settings_of(args)
    # With --json, what a user's world or policy prints must not pass for the record.
    output, others = sys.stdout, sys.stderr if args.json else sys.stdout
    with redirect_stdout(others), open_session(args) as session, web_view(args, session):
        tidiness_of(session.agent.game)  # Bad answers are refused before the game is played.
        transcript = None if args.json else Transcript(session)
        started, agent = perf_counter(), session.agent
        can_move = agent.last.state == "playing" and agent.memory.step < settings.moves
        played = session.perform(
            [(Symbol("gameSearch"), settings.seconds)]
            if settings.policy == "search" and can_move
            else [(Symbol("gameRun"),)]
        )
        try:
            played.result()
        except KeyboardInterrupt:
            session.stop()
            played.result()
        with session.queries.reading():
            seconds = perf_counter() - started
            record = record_of(session.agent, settings.policy, seconds, settings.moves, session.info.glance)
        if args.json:
            print(json.dumps(record), file=output, flush=True)
        if "error" in record:
            say(record["error"])
        elif transcript:
            transcript.conclude(record)
        linger(args)
    return 2 if "error" in record else 0
