"""The prompt files, filled in so that no request outgrows its budget."""

from __future__ import annotations

import json
import re
from bisect import bisect_right
from collections.abc import Iterable, Mapping
from pathlib import Path
from string import Template

from pythonian_agents.language.model import ModelError

Field = str | Iterable[str]
"""A text, which loses its middle when too long; or items, best first, taken while there is room."""

SHIPPED = Path(__file__).with_name("prompts")

BUDGETS: Mapping[str, Mapping[str, int]] = {
    "read": {"place": 60, "command": 80, "text": 1200, "beliefs": 550},
    "act": {
        "goal": 450,
        "place": 60,
        "score": 20,
        "inventory": 200,
        "facts": 600,
        "episodes": 720,
        "plan": 200,
        "recent": 350,
        "text": 680,
        "tried": 120,
        "failed": 120,
        "untried": 120,
        "rooms": 120,
        "commands": 300,
    },
    "goal": {"goal": 1500, "names": 1200},
    "retry": {"fault": 200},
}
"""The bytes of a request that each field of each prompt may take."""

_LARGEST = {"retry": 1000}
_LARGEST_OTHER = 8500
"""With a retry and the request's own JSON, a prompt stays under 10 KB."""
_ITEM_SEPARATOR = "; "
_GAP = " ... "


class Prompts:
    def __init__(self, replacements: Path | None = None) -> None:
        paths = {name: SHIPPED / f"{name}.txt" for name in BUDGETS}
        if replacements is not None:
            own = {name: file for name, path in paths.items() if (file := replacements / path.name).is_file()}
            if not own:
                expected = ", ".join(path.name for path in paths.values())
                raise ModelError(f"{replacements} is no folder with any of the prompts {expected}")
            paths |= own
        self._templates = {name: _load(name, path) for name, path in paths.items()}

    def fill(self, name: str, fields: Mapping[str, Field]) -> str:
        fitted = {field: _fit(fields[field], budget) for field, budget in BUDGETS[name].items()}
        return self._templates[name].safe_substitute(fitted)

    def has_example(self, name: str, reply: str) -> bool:
        """Whether a reply is no more than the prompt's own example, as a small model's often is."""
        return "{" in reply and reply.strip() in self._templates[name].template


def clip(text: str, budget: int) -> str:
    """A text without its ornaments and blank lines, and without its middle if that is what it takes."""
    text = "\n".join(" ".join(line.split()) for line in text.splitlines() if re.search(r"[^\W_]", line))
    if _size(text) <= budget:
        return text

    def ends(count: int) -> str:
        return text[: count - count // 3] + _GAP + text[len(text) - count // 3 :]

    counts = range(1, min(len(text), budget))
    return ends(bisect_right(counts, budget, key=lambda count: _size(ends(count))))


def _fit(field: Field, budget: int) -> str:
    if isinstance(field, str):
        return clip(field, budget) or "none"
    items = []
    for item in field:
        if (size := _size(item) + len(_ITEM_SEPARATOR)) <= budget:
            items.append(item)
            budget -= size
    return _ITEM_SEPARATOR.join(items) or "none"


def _size(text: str) -> int:
    """The most bytes that a text can take in a request."""
    return len(json.dumps(text)) - 2


def _load(name: str, path: Path) -> Template:
    try:
        template = Template(path.read_text(encoding="utf-8-sig"))
    except (OSError, UnicodeError) as error:
        raise ModelError(f"can't read the prompt {path} as UTF-8: {error}") from error
    budgets, largest = BUDGETS[name], _LARGEST.get(name, _LARGEST_OTHER)
    if unknown := [field for field in template.get_identifiers() if field not in budgets]:
        raise ModelError(f"{path} has no field ${unknown[0]}; it may use ${', $'.join(budgets)}")
    size = _size(template.safe_substitute({field: "x" * budget for field, budget in budgets.items()}))
    if size > largest:
        raise ModelError(f"{path} can reach {size} bytes with its fields filled; the limit is {largest}")
    return template
