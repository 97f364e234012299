from pathlib import Path

from setuptools import find_packages, setup

setup(
    name="clew",
    version="0.1.0",
    description="An agent that plays text games for Companions and tells it what it learns",
    long_description=Path(__file__).with_name("README.md").read_text(encoding="utf-8"),
    long_description_content_type="text/markdown",
    python_requires=">=3.11",
    packages=find_packages(include=["pythonian_agents*", "memory*", "envs*"]),
    package_data={"": ["py.typed", "prompts/*", "static/*", "*.html", "*.txt"]},
    install_requires=[
        "companionsKQML>=1.1.4",
        "filelock>=3.30",
        "jericho>=3.3.1,<3.4",
        "networkx>=3.2",
        "numpy>=1.26",
        "openai>=1.60",
        "platformdirs>=4",
        "prompt_toolkit>=3",
        "psutil>=5.9",
        "pydantic>=2",
        "pykqml>=1.3",
        "rich>=13",
        "textworld>=1.7",
    ],
    extras_require={
        "models": ["torch>=2.7", "transformers>=5"],
        "web": ["starlette>=0.40", "uvicorn>=0.30"],
        "express": ["textworld-express>=1.1,<1.2"],
        "cluster": ["dask[distributed]>=2024.1"],
        "test": [
            "gymnasium",
            "hypothesis",
            "import-linter",
            "mypy",
            "pytest",
            "pytest-timeout",
            "pytest-xdist",
            "ruff",
            "selenium",
            "transformers[serving]",
            "types-networkx",
        ],
    },
    entry_points={"console_scripts": ["clew = pythonian_agents.cli.main:main"]},
)
