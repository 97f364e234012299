"""Which games a caller may start."""

from pathlib import Path

from envs.catalogue import BUILT_INS, is_file
from pythonian_agents.kqml.message import RequestError


def find_game(name: str, folder: Path | None) -> str:
    if name.lower() in BUILT_INS:
        return name.lower()
    # The runs refuse any world of a user's but the one that they began with.
    if not is_file(name):
        return name
    if folder is None:
        raise RequestError(f"{name} is no built-in ({', '.join(BUILT_INS)}), and --games names no folder")
    try:
        path = (folder / name).resolve()
        if path.is_relative_to(folder.resolve()) and path.is_file():
            return str(path)
    except (OSError, RuntimeError, ValueError) as error:
        raise RequestError(f"{name} is no usable file name") from error
    raise RequestError(f"{name} is neither a built-in nor a file under the --games folder")
