"""Find the port of a Companion that runs on this machine, from the portnum.dat that it writes.

companionsKQML's own search spends its list of processes on the first name that it tries, so it finds
no other, and it raises on a file with a byte-order mark or a stale pid.
"""

from __future__ import annotations

import json
from collections.abc import Iterator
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
        return port if 0 < port < 65536 and (pid is None or pid == int(record["pid"])) else None
    except (OSError, ValueError, KeyError, TypeError):
        return None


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
