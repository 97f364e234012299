"""Memory's figures, in one run: python -m benchmarks.memory_figures [PART...]"""

import argparse
import tempfile
from pathlib import Path

from benchmarks import memory_durability, memory_quality, memory_scale
from memory.embedder import ModelEmbedder

PARTS = ["growth", "room", "recall", "resume", "kills", "quality"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)}; all by default")
    parser.add_argument("--resume", nargs="+", default=["grid"], metavar="GAME", help="the games to resume")
    parser.add_argument("--ask", nargs="+", default=[], metavar="GAME", help="TextWorld games to ask about")
    parser.add_argument("--tuning", action="store_true", help="ask the questions that recall was tuned on")
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--embed-all", action="store_true", help="embed the 100,000 facts with the model")
    options, embedder = parser.parse_args(), ModelEmbedder()
    if unknown := set(options.parts).difference(PARTS):
        parser.error(f"there is no part {unknown.pop()}")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        runs = {
            "growth": lambda: memory_scale.growth(folder),
            "room": lambda: memory_scale.room(folder),
            "recall": lambda: memory_scale.recall_speed(embedder, options.embed_all),
            "resume": lambda: [memory_durability.resume(folder, game) for game in options.resume],
            "kills": lambda: memory_durability.kills(folder, options.kills),
            "quality": lambda: memory_quality.quality(options.ask, options.tuning, embedder),
        }
        for part in options.parts or PARTS:
            runs[part]()


if __name__ == "__main__":
    main()
