"""Keeps the syntax trees of TextWorld's logic and text grammars, whose parsing is most of making a game.

They are kept as JSON: the cache may be shared, so nothing in it may be code.
"""

from __future__ import annotations

import contextlib
import dataclasses
import hashlib
import inspect
import json
import os
from functools import cache
from pathlib import Path
from typing import Any

from tatsu.contexts import ParseContext
from tatsu.objectmodel import Node

_WORTH_KEEPING = 200
"""Characters. TextWorld also parses single rules."""


def cache_parses_in(folder: Path) -> None:
    """For this whole process. Importing TextWorld parses, so call this first."""
    parse = ParseContext.parse

    def cached_parse(parser: ParseContext, text: str, **settings: Any) -> Any:
        if len(text) < _WORTH_KEEPING or "rule_name" in settings:
            return parse(parser, text, **settings)
        grammar = Path(inspect.getfile(type(parser))).read_bytes()
        path = folder / f"{hashlib.sha256(grammar + text.encode(errors='replace')).hexdigest()[:32]}.json"
        with contextlib.suppress(OSError, ValueError):
            return json.loads(path.read_bytes(), object_hook=_node)
        tree = parse(parser, text, **settings)
        with contextlib.suppress(OSError):
            folder.mkdir(exist_ok=True)
            draft = path.with_suffix(f".{os.getpid()}")
            draft.write_text(json.dumps(tree, default=_fields))
            draft.replace(path)
        return tree

    ParseContext.parse = cached_parse


def _fields(node: Node) -> dict[str, Any]:
    names = {field.name for field in dataclasses.fields(node)} - {
        field.name for field in dataclasses.fields(Node)
    }
    return {"": type(node).__name__, **{name: getattr(node, name) for name in names}}


def _node(fields: dict[str, Any]) -> object:
    node = _class_named(fields.pop(""))()
    vars(node).update(fields)
    return node


@cache
def _class_named(name: str) -> type:
    """TextWorld's walkers go by a node's class name and fields alone."""
    return type(name, (), {})
