"""Which back end a model's name stands for."""

import os

from pythonian_agents.language.model import OPENAI_URL, REPLY_TOKENS, LanguageModel, ModelError

_LOCAL = "hf:"


def effective_base_url(model: str, base_url: str | None) -> str | None:
    """The address at which a model is called; None for one that runs in this process."""
    return None if model.startswith(_LOCAL) else base_url or os.environ.get("OPENAI_BASE_URL") or OPENAI_URL


def open_model(name: str, base_url: str | None, max_tokens: int | None = None) -> LanguageModel:
    """Quick: libraries and weights load on the first call."""
    if not name.removeprefix(_LOCAL).strip():
        raise ModelError("--model needs the name of a model")
    if max_tokens is not None and max_tokens < 1:
        raise ModelError(f"--max-tokens must be 1 or more, not {max_tokens}")
    if url := effective_base_url(name, base_url):
        from pythonian_agents.language.remote import RemoteModel

        return RemoteModel(name, url, max_tokens)
    if base_url:
        raise ModelError(f"{name} runs in this process; leave out either --base-url or {_LOCAL}")
    from pythonian_agents.language.local import LocalModel

    return LocalModel(name.removeprefix(_LOCAL), max_tokens or REPLY_TOKENS)
