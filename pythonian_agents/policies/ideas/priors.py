"""The commands of the genre, and the kinds of thing that each suits. What they are worth is fitted."""

from __future__ import annotations

from functools import lru_cache

from pythonian_agents.english.commands import Command
from pythonian_agents.english.traits import traits
from pythonian_agents.policies.ideas.fitted import Features, crossed, factor


def _listed(commands: str) -> tuple[str, ...]:
    return tuple(" ".join(command.split()) for command in commands.split(",") if command)


USUAL = "its usual use"
_TIERS = USUAL, "another use"
_SUITED = {
    # What such a thing is for; then what else may be done with it.
    "door": "open; enter, knock on, look through, close, lift",
    "container": "open; search, look in",
    "entrance": "enter; search",
    "vehicle": "enter; start, drive, ride, launch",
    "climbable": "climb; climb down",
    "hiding place": "search; look under, move",
    "cover": "move; look under, look behind, lift",
    "button": "push",
    "lever": "pull; push, move",
    "wheel": "turn",
    "machine": "turn on; use",
    "phone": "answer",
    "writing": "read",
    "clothing": "wear; search",
    "fastener": "; remove, turn",
    "drink": "drink",
    "food": "; eat, buy",
    "lock": "; remove, break",
    "light": "; turn on, light",
    "fire": "; light",
    "fuel": "; burn",
    "fragile": "; break",
    "soil": "; dig, dig in",
    "vessel": "; fill, empty",
    "water": "; enter, search, drink, swim in, cross, jump in",
    "seat": "; sit on, stand on, lie on",
    "instrument": "play; blow, ring",
    "wand": "wave",
    "rope": "; untie, pull, swing on",
    "person": "talk to; say hello to, wake, follow, help",
    "animal": "; pet, feed, ride, follow, catch",
    "monster": "; attack, talk to",
}
_FOR_ANY_THING = _listed("""
    examine, open, search, read, push, pull, turn, turn on, touch, rub, break, shake, use, burn, fix, smell,
    clean
""")
_IN_HAND = _listed("wear, wave, eat, drink, wind, squeeze, play, blow, empty, throw, light")
_IN_PLACE = _listed("""
    take, move, turn off, look under, look behind, enter, climb, attack, kick, lift, cut, listen to, stand on,
    sit on, jump over, lower, hide behind
""")
_FOR_THE_LIVING = _listed("examine, take, search, push, touch, attack, kiss, listen to, thank")
ALIVE = frozenset(("person", "animal", "monster"))
HELD = "held"
LIKELY = "by a lexicon"
"""Goes with a kind that is less sure than those written by hand."""
CONTROLS = ("push", "pull", "turn", "turn on")
CODE_ENTRIES = {
    "wheel": ("set {thing} to {code}", "turn {thing} to {code}"),
    "keypad": ("type {code}", "type {code} on {thing}", "set {thing} to {code}", "dial {code}"),
}
IN_A_ROOM = _listed("listen, search, jump, smell, dig, sleep, pray, swim, shout, lie down")
ANYWHERE_ONCE = _listed("examine me, xyzzy, wake up")

_SUITED_PAIRS = {
    # The command; then the kind of the carried thing and of the other, where "any" is any.
    "attack {other} with {tool}": "weapon: monster, weapon: person, weapon: animal",
    "cut {other} with {tool}": "blade: cuttable",
    "shoot {other} with {tool}": "gun: monster, gun: animal, gun: lock, gun: fragile",
    "break {other} with {tool}": "heavy tool: lock, heavy tool: fragile, heavy tool: door,"
    "heavy tool: rock, weapon: fragile",
    "open {other} with {tool}": "heavy tool: door, heavy tool: container",
    "unlock {other} with {tool}": "key: door, key: container, key: lock",
    "turn {other} with {tool}": "heavy tool: wheel, heavy tool: fastener",
    "dig {other} with {tool}": "spade: soil, heavy tool: rock",
    "light {other} with {tool}": "fire: fuel",
    "tie {tool} to {other}": "rope: anchor",
    "fill {tool}": "vessel: water",
    "pour {tool} on {other}": "drink: fuel, drink: plant, vessel: fuel, vessel: plant",
    "put {tool} in {other}": "any: slot, any: display, any: machine, any: container, key: lock, key: slot,"
    "valuable: slot, valuable: display, fuel: machine, part: machine, part: light, part: slot",
    "put {tool} on {other}": "any: display, valuable: display",
    "give {tool} to {other}": "any: person, any: animal, any: monster, food: animal, food: monster",
    "slide {tool} through {other}": "key: slot",
    "show {tool} to {other}": "any: person",
    "ask {other} about {tool}": "any: person",
    "throw {tool} at {other}": "any: monster, any: animal",
}
TAKE_A_TOOL = {
    verb: frozenset(_listed(kinds))
    for verb, kinds in {
        "attack": "weapon, heavy tool",
        "break": "weapon, heavy tool",
        "burn": "fire",
        "cut": "blade",
        "dig": "spade",
        "dig in": "spade",
        "fix": "heavy tool, part",
        "light": "fire",
        "move": "heavy tool, wand",
        "open": "heavy tool, blade, key",
        "remove": "heavy tool",
        "take": "wand, vessel",
        "turn": "heavy tool",
        "unlock": "key",
    }.items()
}
"""The verbs that may go with a tool, and the kinds of tool that suit each."""
_FOR_ANY_PAIR = _listed("""
    put {tool} in {other}, put {tool} on {other}, use {tool} on {other}, throw {tool} at {other},
    attack {other} with {tool}, open {other} with {tool}
""")


@lru_cache(maxsize=4096)
def verbs_for(kinds: tuple[str, ...], standing: str) -> dict[str, Features]:
    """Each verb for a thing of these kinds, with the features of that use."""
    about = (*(kinds or ("no kind",)), standing)
    if standing != HELD and kinds and ALIVE.issuperset({*kinds} - {LIKELY}):
        verbs = _FOR_THE_LIVING
    else:
        verbs = _FOR_ANY_THING + (_IN_HAND if standing == HELD else _IN_PLACE)
    # Only the commonest verbs pay often enough for a factor with each kind.
    where = HELD if standing == HELD else "in place"
    vague = ["of no known use"] * ({"object", "fixture", LIKELY}.issuperset(kinds))
    found = {
        verb: ("one thing", *crossed(f"{verb} {where}", *vague), *crossed("handle", *about)) for verb in verbs
    }
    found |= {verb: ("one thing", *crossed(verb, *about)) for verb in verbs if verb in ("examine", "take")}
    for tier in 1, 0:
        for kind in filter(_SUITED.__contains__, () if "backdrop" in kinds else kinds):
            for verb in _listed(_SUITED[kind].partition(";")[2 * tier]):
                found[verb] = _TIERS[tier], *crossed("suited", verb, standing, f"{verb} {kind}")
                found[verb] += ("suited, by a lexicon",) * (LIKELY in kinds)
    return found


@lru_cache(maxsize=4096)
def pairings(tool_kinds: tuple[str, ...], other_kinds: tuple[str, ...]) -> dict[str, Features]:
    """Each command for a carried thing and another thing, with the features of that use."""
    is_no_place = "backdrop" in other_kinds or not ALIVE.isdisjoint(other_kinds)
    fits = dict.fromkeys(() if is_no_place else _FOR_ANY_PAIR, "unsuited pair")
    for template, pairs in _SUITED_PAIRS.items():
        for tool, other in (pair.split(": ") for pair in _listed(pairs)):
            if other in other_kinds and (tool == "any" or tool in tool_kinds):
                fits[template] = "half-suited pair" if tool == "any" else "suited pair"
    return {
        template: ("two things", fit, *crossed(template, fit, *other_kinds * (fit != "unsuited pair")))
        for template, fit in fits.items()
    }


def go_together(action: Command) -> bool:
    """Whether a command that puts one thing in another suits both."""
    suited = pairings(traits(action.direct), traits(action.indirect))
    return "suited pair" in suited.get("put {tool} in {other}", ())


@lru_cache(maxsize=4096)
def uses(kinds: tuple[str, ...], carried: bool) -> dict[str, float]:
    """Each way to handle a thing of these kinds, as a template with its expected gain."""
    verbs = verbs_for(kinds, HELD if carried else "listed")
    return {f"{verb} {{}}": factor(each) for verb, each in verbs.items() if verb not in ("examine", "take")}


def usual() -> dict[str, float]:
    """The expected gain of each template, with `{}` for things of which nothing is known."""
    pairs = {each.format(tool="{}", other="{}"): factor(("two things", each)) for each in _SUITED_PAIRS}
    return (
        {command: factor(("no thing", f"bare {command}")) for command in IN_A_ROOM} | uses((), False) | pairs
    )
