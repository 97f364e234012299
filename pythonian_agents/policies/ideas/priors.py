"""What adventure games let one do with everyday kinds of thing, and how likely each is to help."""

from __future__ import annotations

from functools import lru_cache

from pythonian_agents.english.text import word_set
from pythonian_agents.policies.ideas.weights import TABLES, WEIGHTS

_USES = TABLES["uses by kind"]

ANY_THING = TABLES["any thing"]
CARRIED = TABLES["any carried thing"]
CONTROLS = ("push {}", "pull {}", "turn {}", "turn on {}")
REMEDIES = (
    # Words in a reply about a thing, the trait of the tool that they call for, and the command.
    (word_set("tear cut slice tied bound wrapped tangled sever"), "blade", "cut {other} with {tool}"),
    (word_set("dig buried loose disturbed soft"), "spade", "dig {other} with {tool}"),
    (word_set("pry nailed stuck jammed boarded"), "heavy tool", "open {other} with {tool}"),
    (word_set("crack cracked brittle flimsy weak crumbling"), "heavy tool", "break {other} with {tool}"),
    (word_set("unlit flammable burn dry"), "fire", "light {other} with {tool}"),
    (word_set("keyhole lock"), "key", "unlock {other} with {tool}"),
    (word_set("hungry starving"), "food", "give {tool} to {other}"),
)
_RARE_VERBS = """
    attack blow burn climb close cross cut dig drink eat empty enter fill fix follow jump_on kick kiss
    knock_on lift light listen_to look_in lower move play pull raise remove ring shake sit_on smell
    squeeze stand_on swing talk_to taste throw tie turn_off untie use wake wave wind
"""
LONG_SHOTS = tuple(verb.replace("_", " ") + " {}" for verb in _RARE_VERBS.split())
ANY_PAIR = TABLES["any pair"]
BARE = TABLES["no thing"]


def _pair(key: str, chance: float) -> tuple[str, str, str, float]:
    tool, other, template = key.split(": ")
    return "" if tool == "any" else tool, other, template, chance


PAIRS = [_pair(key, chance) for key, chance in TABLES["pairs by kind"].items()]
"""The carried thing's kind (empty for any), the other's, the command and its chance."""


@lru_cache(maxsize=4096)
def uses(kinds: tuple[str, ...], carried: bool) -> dict[str, float]:
    """Each command template for a thing of these kinds, with its chance."""
    scale = WEIGHTS["thing.backdrop"] if "backdrop" in kinds else 1.0
    chances = {template: chance * scale for template, chance in (CARRIED if carried else ANY_THING).items()}
    for kind in kinds:
        for key, chance in _USES.items():
            if (template := key.removeprefix(f"{kind}: ")) != key:
                chances[template] = max(chance, chances.get(template, 0.0))
    return chances
