"""Which back end a model's name stands for."""

from pythonian_agents.language.model import LanguageModel, ModelError

_LOCAL = "hf:"


def open_model(name: str, base_url: str | None) -> LanguageModel:
    """Quick: libraries and weights load on the first call."""
    if not name.removeprefix(_LOCAL).strip():
        raise ModelError("--model needs the name of a model")
    if not name.startswith(_LOCAL):
        from pythonian_agents.language.remote import RemoteModel

        return RemoteModel(name, base_url)
    if base_url:
        raise ModelError(f"{name} runs in this process; leave out either --base-url or {_LOCAL}")
    from pythonian_agents.language.local import LocalModel

    return LocalModel(name.removeprefix(_LOCAL))
