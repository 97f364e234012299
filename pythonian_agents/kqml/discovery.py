"""Find the port of a Companion that runs on this machine, from the portnum.dat that it writes.

companionsKQML's own search spends its list of processes on the first name that it tries, so it finds
no other, and it raises on a file with a byte-order mark or a stale pid.
"""

from __future__ import annotations

import json
import logging
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import psutil

DEFAULT_PORT = 9000

_SERVERS = ("CompanionsMicroServer64.exe", "CompanionsServer64.exe")
_LISP = "allegro.exe"
_PORT_FILE = "portnum.dat"


def find_port(verify: bool = False) -> int | None:
    """With `verify`, a file counts only if it names the pid of the process that led to it."""
    ports = (read_port(path, pid if verify else None) for path, pid in _port_files())
    return next(filter(None, ports), None)


def read_port(path: Path, pid: int | None = None) -> int | None:
    try:
        record = json.loads(path.read_bytes())
        port = int(record["port"])
        if not 0 < port < 65536:
            raise ValueError(port)
        if pid is None or pid == int(record["pid"]):
            return port
        fault = f"it names process {record['pid']}, and the Companion is {pid}"
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        fault = str(error.strerror)
    except (ValueError, KeyError, TypeError, OverflowError):
        fault = 'it should read like {"pid": 1234, "port": 9000}'
    _warn_once(f"can't use {path}: {fault}. Give the Companion's port with -p.")
    return None


@cache
def _warn_once(message: str) -> None:
    """The search is repeated for as long as the Companion is down."""
    logging.getLogger(__name__).warning("%s", message)


def _port_files() -> Iterator[tuple[Path, int]]:
    processes = [process.info for process in psutil.process_iter(["pid", "name", "exe"], ad_value="")]
    for server in _SERVERS:
        for process in processes:
            if server in process["name"] and process["exe"]:
                yield Path(process["exe"]).with_name(_PORT_FILE), process["pid"]
    for process in processes:
        if _LISP in process["name"]:
            for root in [*(Path(disk.mountpoint) for disk in psutil.disk_partitions()), Path.home()]:
                yield root / "qrg" / "companions" / "v1" / _PORT_FILE, process["pid"]
