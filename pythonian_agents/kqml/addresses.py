"""Where an agent listens, whom it admits, and the address that it registers."""

from __future__ import annotations

import errno
import os
import socket
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from ipaddress import ip_address
from itertools import chain
from urllib.parse import urlsplit

Address = tuple[str, int]

LOOPBACK = "127.0.0.1"
_LISTENER_PORTS = range(8950, 9000)


@dataclass(frozen=True, slots=True)
class Placement:
    facilitator_ip: str
    listener: socket.socket
    admitted: frozenset[str]
    advertised: Address


def place(host: str, listener_port: int | None, allow: Iterable[str], advertise_as: str | None) -> Placement:
    """Start listening where the facilitator's host and the allowed ones can call, and no more widely."""
    shown_host, shown_port = split_address(advertise_as) if advertise_as else (None, None)
    addresses = resolve(host)
    own = _local_end(addresses[0])
    others = set(chain.from_iterable(map(resolve, allow)))
    admitted = {*addresses, *others}
    if host not in addresses and is_loopback(addresses[0]):
        # Debian gives a machine's own name the address 127.0.1.1, but its calls come from 127.0.0.1.
        admitted.add(own)
    is_called_from_afar = bool(others or advertise_as) and not all(map(is_loopback, admitted))
    ports = _LISTENER_PORTS if listener_port is None else [listener_port]
    listener = listen(_every_interface(own) if is_called_from_afar else own, ports)
    advertised = (shown_host or own, shown_port or listener.getsockname()[1])
    return Placement(addresses[0], listener, frozenset(admitted), advertised)


def _every_interface(ip: str) -> str:
    return "::" if family_of(ip) == socket.AF_INET6 else "0.0.0.0"


def listen(ip: str, ports: Sequence[int]) -> socket.socket:
    """Listen on the first of these ports that is free."""
    for port in ports:
        try:
            return socket.create_server(
                (ip, check_port(port)), family=family_of(ip), backlog=socket.SOMAXCONN
            )
        except OSError as error:
            if error.errno != errno.EADDRINUSE or port == ports[-1]:
                which = f"port {port}" if len(ports) == 1 else f"ports {ports[0]} to {port}"
                raise OSError(f"can't listen on {which}: {os.strerror(error.errno or 0)}") from None
    raise ValueError("no port to listen on")


def check_port(port: int) -> int:
    if not 0 <= port <= 65535:
        raise ValueError(f"{port} is not a port number")
    return port


def resolve(host: str) -> list[str]:
    """A host's addresses, IPv4 first."""
    try:
        found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        raise OSError(f"can't find the host {host!r}") from None
    return [str(entry[4][0]) for entry in sorted(found, key=lambda entry: entry[0] != socket.AF_INET)]


def split_address(text: str) -> tuple[str, int | None]:
    """The parts of `HOST[:PORT]`, or of a `socket://` URL."""
    try:
        parts = urlsplit(text if "://" in text else f"//{text}")
        if parts.hostname and not parts.path:
            return parts.hostname, parts.port
    except ValueError:
        pass
    raise ValueError(f"{text!r} is not of the form HOST or HOST:PORT")


def url_of(address: Address) -> str:
    host, port = address
    return f"socket://[{host}]:{port}" if ":" in host else f"socket://{host}:{port}"


def family_of(ip: str) -> socket.AddressFamily:
    return socket.AF_INET6 if ":" in ip else socket.AF_INET


def is_loopback(ip: str) -> bool:
    return ip_address(ip).is_loopback


def _local_end(ip: str) -> str:
    # Connecting a datagram socket picks the route and sends nothing, so the facilitator needn't be up.
    with socket.socket(family_of(ip), socket.SOCK_DGRAM) as probe:
        try:
            probe.connect((ip, 1))
        except OSError as error:
            raise OSError(f"can't reach {ip}: {error.strerror}") from None
        return str(probe.getsockname()[0])
