import shutil
import sys
from pathlib import Path

import pytest


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The working folder, with a copy of worlds.py as casino.py."""
    shutil.copy(Path(__file__).with_name("worlds.py"), tmp_path / "casino.py")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    return tmp_path
