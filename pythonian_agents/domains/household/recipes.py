"""Reads a recipe: its ingredients, and how each must be cut and cooked."""

from __future__ import annotations

import re

from pythonian_agents.domains.household import cooking
from pythonian_agents.domains.household.lexicon import LEXICON
from pythonian_agents.english.tasks.form import Fact, Things, leaves
from pythonian_agents.english.tasks.meaning import meaning_of

Recipe = dict[str, list[str]]
"""The states that each ingredient must be in."""

_INGREDIENTS = re.compile(r"(?:ingredients|you(?: will|'ll)? need)(?:\s*:|[ \t]*\n)|you(?: will|'ll) need ")
_DIRECTIONS = re.compile(
    r"(?:directions|method|instructions|steps|preparation)(?:\s*:|[ \t]*\n)|\.\s+(?=[a-z])"
)
_AMOUNT = re.compile(
    r"^[-*•\s]*(?:(?:[\d/½¼.]+[.)]?|an?|one|two|three|four|some|the)\s+)*"
    r"(?:(?:cups?|pinch|dash|spoons?|teaspoons?|tablespoons?|tsp|tbsp|g|grams?|ml|handful)\s+(?:of\s+)?)?"
)
_STATES = cooking.CUTS | cooking.COOKINGS


def read_recipe(text: str) -> Recipe | None:
    text = text.lower()
    listed, directions = "", text
    if heading := _INGREDIENTS.search(text):
        listed, directions = [*_DIRECTIONS.split(text[heading.end() :], maxsplit=1), ""][:2]
    elif not re.search(r"recipe|prepare (?:the )?meal", text):
        return None
    recipe = _ingredients(listed)
    # One step that can't be read, such as "serve", must not take its neighbours with it.
    steps = re.sub(r"[\n;]", ". ", directions)
    for fact in leaves(meaning_of(steps, LEXICON).form):
        if isinstance(fact, Fact) and isinstance(fact.subject, Things) and fact.object in cooking.TOOLS:
            _require(recipe, _listed_as(fact.subject.noun, recipe), str(fact.object))
    # "You will need the brass key" starts like a recipe.
    return recipe if any(recipe.values()) or (recipe and "ingredients" in text) else None


def _ingredients(listed: str) -> Recipe:
    recipe: Recipe = {}
    for item in re.split(r"[\n,;]| and ", listed):
        words = _AMOUNT.sub("", re.sub(r"[()]|\.\s*$", "", item).strip()).split()
        states = [word for word in words if word in _STATES.values()]
        if name := " ".join(word for word in words if word not in states):
            recipe.setdefault(name, [])
        for state in states if recipe else ():
            _require(recipe, name or list(recipe)[-1], state)
    return recipe


def _listed_as(words: str, recipe: Recipe) -> str:
    """The ingredient that a direction means by "the potato", if only one can be meant."""
    stem = re.sub(r"e?s$", "", words)
    meant = [name for name in recipe if re.search(rf"\b{re.escape(stem)}(?:e|e?s)?$", name)]
    return meant[0] if len(meant) == 1 and words not in recipe else words


def _require(recipe: Recipe, ingredient: str, state: str) -> None:
    if state not in recipe.setdefault(ingredient, []):
        recipe[ingredient].append(state)
