"""The clew command."""

from __future__ import annotations

import gc
import io
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module
from types import ModuleType

from pythonian_agents.cli.options import build_parser
from pythonian_agents.cli.outputs import check_outputs
from pythonian_agents.cli.settings import UsageError
from pythonian_agents.cli.terminal import say

_MODULES = {"eval": "evaluate"}


def main(arguments: Sequence[str] | None = None) -> int:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        args = build_parser().parse_args(arguments)
        check_outputs(args)
        status: int = _module_of(args.command).run(args)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # Python flushes standard output once more on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (UsageError, OSError) as error:
        say(str(error))
        return 2
    except Exception as error:
        from pythonian_agents.service.errors import EXPECTED_ERRORS, print_user_traceback

        if not isinstance(error, EXPECTED_ERRORS):
            raise
        print_user_traceback(error)
        say(str(error))
        return 2
    return status


def _module_of(command: str) -> ModuleType:
    """Modules are never garbage, and searching them for cycles stops every thread."""
    gc.disable()
    try:
        return import_module(f"pythonian_agents.cli.{_MODULES.get(command, command)}")
    finally:
        gc.freeze()
        gc.enable()
