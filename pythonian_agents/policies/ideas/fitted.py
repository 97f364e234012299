"""The numbers that `benchmarks/fit_explorer` has fitted to the development stories."""

import tomllib
from functools import lru_cache
from math import exp
from pathlib import Path

FILE = Path(__file__).with_suffix(".toml")
STEM = 6
"""The letters of a word that the oldest stories' dictionaries keep."""

_TABLES = tomllib.loads(FILE.read_text("utf-8"))
WEIGHTS: dict[str, float] = _TABLES["weights"]
"""The logarithm of the factor by which each feature of an idea scales its expected gain."""
NOUNS: dict[str, str] = {stem: band for band, stems in _TABLES["nouns"].items() for stem in stems.split()}
"""How common a noun is among the stories' dictionaries, by its stem."""

Features = tuple[str, ...]


@lru_cache(maxsize=32_768)
def factor(features: Features) -> float:
    """A feature with no weight, such as a word that didn't recur across stories, changes nothing."""
    return exp(sum(WEIGHTS.get(feature, 0.0) for feature in features))


def crossed(first: str, *others: str) -> Features:
    """A feature alone, and together with each of the others."""
    return first, *(f"{first} | {other}" for other in others)


def band(count: int) -> str:
    """0, 1, 2+, 4+, 8+, 16+ or 32+."""
    return str(count) if count < 2 else f"{min(1 << count.bit_length() - 1, 32)}+"
