"""A user's world, policy or domain, named by an import path: FILE.py:NAME or MODULE:NAME."""

from __future__ import annotations

import ast
import hashlib
import importlib
import sys
import tempfile
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from pathlib import Path
from typing import Any

from envs.interface import GameError

_CLEW = ("envs", "memory", "pythonian_agents")
_CLEW_FOLDERS = [Path(__file__).parents[1] / package for package in _CLEW]

_imported: dict[str, tuple[Path, bytes]] = {}
"""The root and the text of each module of a user's that this process has imported."""
_added_to_path: list[str] = []
_user_files: set[str] = set()


class UserCodeError(GameError):
    """A user's code is missing, lacks a method or raised."""

    def __init__(self, message: str, trace: str = "") -> None:
        super().__init__(message)
        self.trace = "".join(
            each if each.isprintable() or each == "\n" else repr(each)[1:-1] for each in trace
        )
        """The traceback, from the first frame that is the user's. It is fit for a terminal."""


def is_import_path(text: str) -> bool:
    source, _, name = text.rpartition(":")
    return name.isidentifier() and (source.endswith(".py") or all(map(str.isidentifier, source.split("."))))


def load(path: str) -> Any:
    """What the path names. A file is run once, however many paths name it, and again if it has changed."""
    code = UserCode.read(path)
    source, _, name = path.rpartition(":")
    # Cached bytecode would hide an edit that is made within the same second.
    was_set, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        with blaming(path, "on import"):
            module = code.imported()
    finally:
        sys.dont_write_bytecode = was_set
    _user_files.update(str(code.root / file) for file in code.files)
    if not hasattr(module, name):
        raise UserCodeError(f"{path}: {source} defines no {name}")
    return getattr(module, name)


def load_factory(path: str, *methods: str) -> Callable[..., Any]:
    """A function, or a class with these methods."""
    factory: Callable[..., Any] = load(path)
    if not callable(factory):
        raise UserCodeError(f"{path} must name a class or a function, not {factory!r:.80}")
    if isinstance(factory, type):
        require_methods(path, factory, *methods)
    return factory


def require_methods(path: str, thing: object, *methods: str) -> None:
    for method in methods:
        if not callable(getattr(thing, method, None)):
            kind = thing if isinstance(thing, type) else type(thing)
            raise UserCodeError(f"{path}: {kind.__name__} has no method {method}()")


@contextmanager
def blaming(path: str, where: str) -> Iterator[None]:
    """Report what the block raises as a fault in the user's code. Clew's own errors are meant, and pass."""
    try:
        yield
    except GameError:
        raise
    except (Exception, SystemExit) as error:
        raise _fault(path, where, error) from error


@contextmanager
def blaming_users() -> Iterator[None]:
    """As `blaming`, for code that Clew calls from many places: the traceback tells whose it is."""
    try:
        yield
    except (Exception, SystemExit) as error:
        functions = (frame.f_code for frame, _ in traceback.walk_tb(error.__traceback__))
        theirs = next((function for function in functions if function.co_filename in _user_files), None)
        is_clews_own = type(error).__module__.partition(".")[0] in _CLEW
        if theirs is None or is_clews_own:
            raise
        raise _fault(Path(theirs.co_filename).name, f"in {theirs.co_qualname}()", error) from error


def _fault(path: str, where: str, error: BaseException) -> UserCodeError:
    report = traceback.TracebackException.from_exception(error)
    while report.stack and not _is_users(report.stack[0].filename):
        del report.stack[0]
    cause = f"{type(error).__name__} {where}: {' '.join(str(error).split())}".removesuffix(": ")
    return UserCodeError(f"{path} raised {cause}", "".join(report.format()))


@dataclass(frozen=True, repr=False)
class UserCode:
    """The source behind an import path, with the user's own modules that it imports. It can be pickled."""

    path: str
    root: Path
    """The folder that the module is imported from."""
    module: str
    files: dict[str, bytes] = field(default_factory=dict)
    """By their path under the root."""

    @classmethod
    def read(cls, path: str) -> UserCode:
        """Runs none of the code."""
        if not is_import_path(path):
            raise UserCodeError(f"{path} is neither FILE.py:NAME nor MODULE:NAME")
        source = path.rpartition(":")[0]
        try:
            if source.endswith(".py"):
                file = Path(source).expanduser().resolve()
                code = cls(path, file.parent, file.stem)
                code._collect(file, "")
                return code
            root = _root_of(path, package := source.partition(".")[0])
            code = cls(path, root, source)
            # Beside an installed package lie other people's.
            code._collect_module(source, "" if root == Path.cwd() else package)
        except OSError as error:
            raise UserCodeError(f"{path}: {error.filename}: {error.strerror}") from None
        return code

    @property
    def digest(self) -> str:
        """Changes with the code, and not with where it lies."""
        return _digest(self.module, self.path.rpartition(":")[2], self.files)

    def __repr__(self) -> str:
        return f"UserCode({self.digest})"

    @contextmanager
    def at_hand(self) -> Iterator[str]:
        """An import path for this very code on this machine: the original if it is here, or else a copy."""
        source, _, name = self.path.rpartition(":")
        is_file = source.endswith(".py")
        original = f"{self.root / self.module}.py:{name}" if is_file else self.path
        if self._is_at(original):
            yield original
            return
        with tempfile.TemporaryDirectory(prefix="clew-code-") as folder:
            for file, text in self.files.items():
                Path(folder, file).parent.mkdir(parents=True, exist_ok=True)
                Path(folder, file).write_bytes(text)
            sys.path.insert(0, folder)
            try:
                yield f"{Path(folder, self.module)}.py:{name}" if is_file else self.path
            finally:
                sys.path.remove(folder)

    def imported(self) -> Any:
        self._forget_stale_modules()
        self._put_on_path()
        if not self.path.rpartition(":")[0].endswith(".py"):
            return importlib.import_module(self.module)
        file = self.root / f"{self.module}.py"
        # Under its own name where that is free, so that the files beside it import this same module.
        name = self.module if _origin_of(self.module) == file else f"clew_user_{_digest(file, self.files)}"
        if name not in sys.modules:
            spec = spec_from_file_location(name, file)
            assert spec
            module = sys.modules[name] = module_from_spec(spec)
            try:
                # From the text that was read: cached bytecode can miss an edit within the same second.
                exec(compile(self.files[file.name], file, "exec", dont_inherit=True), vars(module))
            except BaseException:
                del sys.modules[name]
                raise
        return sys.modules[name]

    def _is_at(self, path: str) -> bool:
        try:
            return UserCode.read(path).files == self.files
        except UserCodeError:
            return False

    def _forget_stale_modules(self) -> None:
        """A worker outlives edits, and may meet two folders with modules of the same name."""
        ours = {_module_name(file): (self.root, text) for file, text in self.files.items()}
        if any(_imported.get(name, now) != now for name, now in ours.items()):
            for name in ours.keys() & _imported.keys():
                if (origin := _origin_of(name)) and origin.is_relative_to(_imported[name][0]):
                    sys.modules.pop(name, None)
        _imported.update(ours)

    def _put_on_path(self) -> None:
        """Before other users' folders, but after Python's, so that a user's random.py hides nothing."""
        root = str(self.root)
        if root in _added_to_path or root not in sys.path:
            _added_to_path[:] = dict.fromkeys([root, *_added_to_path])
            sys.path[:] = [folder for folder in sys.path if folder not in _added_to_path] + _added_to_path
        importlib.invalidate_caches()

    def _collect_module(self, module: str, only_package: str) -> None:
        parts = module.split(".")
        if parts[0] in _CLEW or (only_package and parts[0] != only_package):
            return
        for depth in range(1, len(parts) + 1):
            base = self.root.joinpath(*parts[:depth])
            for file in base / "__init__.py", base.with_suffix(".py"):
                if file.is_file():
                    self._collect(file, only_package)

    def _collect(self, file: Path, only_package: str) -> None:
        relative = file.relative_to(self.root)
        if str(relative) not in self.files:
            text = self.files[str(relative)] = file.read_bytes()
            for module in _imports(text, relative.parent.parts):
                self._collect_module(module, only_package)


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:20]


def _imports(source: bytes, package: tuple[str, ...]) -> Iterator[str]:
    # Importing the file reports what is wrong with it.
    with suppress(SyntaxError, ValueError):
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                above = package[: len(package) + 1 - node.level] if node.level else ()
                yield from (".".join(filter(None, [*above, node.module, each.name])) for each in node.names)


def _root_of(path: str, package: str) -> Path:
    """As in `python -m`, a module may also lie in the working folder."""
    if package == "__main__":
        return Path.cwd()
    for folder in *sys.path, ".":
        if Path(folder, f"{package}.py").is_file() or Path(folder, package).is_dir():
            return Path(folder).resolve()
    if (origin := _origin_of(package)) is None:
        raise UserCodeError(f"{path}: there is no module {package}")
    return origin.parents[1] if origin.stem == "__init__" else origin.parent


def _origin_of(module: str) -> Path | None:
    if loaded := sys.modules.get(module):
        origin = getattr(loaded, "__file__", None)
    else:
        origin = module.isidentifier() and (spec := find_spec(module)) and spec.origin
    return Path(origin).resolve() if origin else None


def _module_name(file: str) -> str:
    return file.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def _is_users(file: str) -> bool:
    is_machinery = (
        file.startswith("<frozen") or Path(file).name == "contextlib.py" or file == importlib.__file__
    )
    return not (is_machinery or any(map(Path(file).is_relative_to, _CLEW_FOLDERS)))
