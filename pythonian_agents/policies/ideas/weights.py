"""The explorer's weights, kept as data so that a script can fit them."""

import tomllib
from pathlib import Path

TABLES: dict[str, dict[str, float]] = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
WEIGHTS = {f"{name}.{key}": weight for name, table in TABLES.items() for key, weight in table.items()}
