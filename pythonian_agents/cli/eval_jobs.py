"""From eval's options to its jobs."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, dataclass, replace
from functools import cache, lru_cache
from hashlib import sha256
from importlib.metadata import version
from importlib.util import find_spec
from typing import Any

from envs.catalogue import is_user_world
from envs.user_code import UserCode, is_import_path
from memory.knowledge import Knowledge
from pythonian_agents.agent import Agent
from pythonian_agents.cli.options import settings_of
from pythonian_agents.cli.settings import DEFAULT_SEED, Settings
from pythonian_agents.evaluation.job import PATIENCE, Job
from pythonian_agents.evaluation.scratch import scratch_folder
from pythonian_agents.language.choice import effective_base_url
from pythonian_agents.language.model import ModelError

_VERSION = version("clew")
_NAMING_CODE = ("policy", "domain")
# A worker's games share one copy, since nothing in an evaluation tells or learns.
_unpacked = lru_cache(maxsize=1)(Knowledge.unpacked)


@dataclass(frozen=True, repr=False)
class AgentOpener:
    """Settings that mean the same on another machine: prompts, code and knowledge travel with them."""

    settings: Settings
    prompts: tuple[tuple[str, bytes], ...] | None
    server: str | None
    """The model's server, whether an option or the environment named it."""
    code: Mapping[str, UserCode]
    """By the setting that names it, or under "game"."""
    knowledge: bytes | None = None
    """As the file held it when the evaluation began."""

    def __repr__(self) -> str:
        """All that can change a result, besides the game's files. It decides whether a record is reused."""
        given = asdict(self.settings) | {"knowledge": self.knowledge and sha256(self.knowledge).hexdigest()}
        given |= {"base_url": self.server, "prompts": self.prompts, "seconds": float(self.settings.seconds)}
        given |= {f"{role}'s code": code.digest for role, code in self.code.items()}
        if self.settings.embedder is None:
            given["embedder"] = ("default", find_spec("transformers") is not None)
        return repr((_VERSION, sorted(item for item in given.items() if item[1] is not None)))

    @contextmanager
    def __call__(self, game: str) -> Iterator[Agent]:
        from pythonian_agents.cli.assembly import open_agent

        if _server(self.settings) != self.server:
            raise ModelError("OPENAI_BASE_URL is not the same on the worker; name the server with --base-url")
        with ExitStack() as stack:
            here: dict[str, Any] = {
                role: stack.enter_context(code.at_hand()) for role, code in self.code.items()
            }
            if self.prompts is not None:
                here["prompts"] = stack.enter_context(scratch_folder(dict(self.prompts)))
            knowledge = _unpacked(self.knowledge) if self.knowledge else None
            game = here.pop("game", game)
            yield stack.enter_context(open_agent(game, replace(self.settings, **here), knowledge))


def jobs_of(args: Namespace, games: Sequence[str]) -> list[Job]:
    prompts = args.prompts and tuple((p.name, p.read_bytes()) for p in sorted(args.prompts.glob("*.txt")))
    knowledge = args.knowledge and Knowledge.read(args.knowledge).packed()
    read_code = cache(UserCode.read)

    def job(game: str, settings: Settings) -> Job:
        paths = {"game": game} if is_user_world(game) else {}
        for role, value in asdict(settings).items():
            if role in _NAMING_CODE and value and is_import_path(value):
                paths[role] = value
        code = {role: read_code(path) for role, path in paths.items()}
        return Job(
            game,
            settings.policy,
            DEFAULT_SEED if settings.seed is None else settings.seed,
            settings.moves,
            AgentOpener(settings, prompts, _server(settings), code, knowledge),
            PATIENCE + settings.seconds,
            settings.glance,
            wants_transcript=args.transcripts is not None,
            sources={str(each.root / file): each.root for each in code.values() for file in each.files},
        )

    runs = [
        settings_of(args, policy=policy, seed=seed, prompts=None, knowledge=None)
        for policy in dict.fromkeys(args.policy or [Settings.policy])
        for seed in dict.fromkeys(args.seed or [DEFAULT_SEED])
    ]
    return [job(game, settings) for game in games for settings in runs]


def _server(settings: Settings) -> str | None:
    uses_model = settings.policy in ("llm", "assist")
    return effective_base_url(settings.model, settings.base_url) if uses_model and settings.model else None
