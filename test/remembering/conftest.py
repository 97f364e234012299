import pytest


@pytest.fixture
def path(tmp_path):
    return tmp_path / "a run #1? 100% né.db"
