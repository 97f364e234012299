import pytest

from pythonian_agents.cli.main import main

QUICK = ["--embedder", "none", "--moves", "60"]


@pytest.fixture
def clew(capsys, tmp_path, monkeypatch):
    """Run a command in a folder of its own, for its status, output and errors."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    return lambda command, *arguments: (main([command, *QUICK, *arguments]), *capsys.readouterr())
