"""A Java engine's virtual machine."""

from __future__ import annotations

import os
import shutil
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from envs.interface import GameError

_OPTIONS = [
    # Games are played side by side, a core each, and for seconds.
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    # A killed JVM would leave this data's file behind.
    "-XX:-UsePerfData",
]
_INSTALL = "install a Java runtime, such as with: sudo apt install default-jre-headless"


def find_java(game: str) -> str:
    home = os.environ.get("JAVA_HOME")
    java = (home and shutil.which(Path(home, "bin", "java"))) or shutil.which("java")
    if not java:
        raise GameError(f"{game} needs Java, and there is no java on the PATH; {_INSTALL}")
    return str(java)


def start_jvm(java: str, package: str, jar: str, options: Sequence[str] = ()) -> Any:
    """The Java packages of a jar that lies in a Python package, through Py4J.

    Call it in a `Child`: the JVM joins that process group, and so ends with it.
    """
    from py4j.java_gateway import GatewayParameters, JavaGateway, launch_gateway

    spec = find_spec(package)
    assert spec and spec.origin
    folder = Path(spec.origin).parent
    try:
        # Without a token, any user of this machine could run code through the JVM's port.
        port, token = launch_gateway(
            classpath=str(folder / jar),
            cwd=folder,
            java_path=java,
            javaopts=[*_OPTIONS, *options],
            die_on_exit=True,
            enable_auth=True,
        )
    except (OSError, ValueError, subprocess.SubprocessError):
        raise GameError(f"{java} didn't start; {_INSTALL}") from None
    return JavaGateway(gateway_parameters=GatewayParameters(port=port, auth_token=token)).jvm


@contextmanager
def java_errors() -> Iterator[None]:
    """Py4J's errors hold Java objects, which can't leave the child. It also serves as a decorator."""
    from py4j.protocol import Py4JError, Py4JJavaError

    try:
        yield
    except Py4JJavaError as error:
        raise GameError(f"the engine raised {' '.join(error.java_exception.toString().split())}") from None
    except Py4JError:
        raise GameError("the engine crashed") from None


def items_of(sequence: Any) -> list[Any]:
    """Of a Scala sequence, which Py4J doesn't convert."""
    return [sequence.apply(index) for index in range(sequence.size())]
