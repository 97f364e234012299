"""Ties each subordinate clause to its main clause, and fills in what a clause leaves to its neighbour."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from pythonian_agents.english.everyday import is_a_place, is_familiar, is_of_kind
from pythonian_agents.english.tasks.form import UnreadableError
from pythonian_agents.english.tasks.frames import DESTINATIONS
from pythonian_agents.english.tasks.lists import with_fronted
from pythonian_agents.english.tasks.noun_classes import is_in_a_room
from pythonian_agents.english.tasks.phrasings import NEEDING_A_LINK
from pythonian_agents.english.tasks.syntax import WHICH, Clause, Fronted, Item, Noun, Part, Remark
from pythonian_agents.english.tasks.words import Lexicon, general_sense

_SUBORDINATING = "before", "after", "until", "if", "unless", "by"
_COORDINATING = {"and", "then", "or", ";", "otherwise"}
_LINKS_OF: dict[str, set[str]] = {
    **{word: set() for word in NEEDING_A_LINK},
    "without": {"not", "without"},
    "so that": {"ensure", "so that"},
}
_IT = Part("noun", "", (Noun(pronoun="it"),))
_ONLY_VERBS = "step", "report"
"""Before a place, nobody means these as things."""
_INTRANSITIVE = (
    "go",
    "leave",
    "exit",
    "return",
    "look",
    "explore",
    "search",
    "stay",
    "win",
    "inventory",
    "locate",
    "get",
    "move",
)


@dataclass
class Step:
    clause: Clause | Remark
    links: set[str]
    """All that stands between it and the clause before."""
    subordinates: list[tuple[str, list[Step]]] = field(default_factory=list)
    is_fronted: bool = False
    comes_first: bool = False
    is_said_to_be_last: bool = False
    shares_a_condition: bool = False
    is_postponed: bool = False

    @property
    def is_a_remark(self) -> bool:
        clause = self.clause
        return isinstance(clause, Remark) or (
            clause.is_statement and not (clause.is_a_question or "ensure" in self.links)
        )

    @property
    def subordinator(self) -> str:
        return next((link for link in _SUBORDINATING if link in self.links), "")


def steps_of(items: Sequence[Item], lexicon: Lexicon) -> list[Step]:
    """Raises UnreadableError."""
    steps = _linked(items)
    _resolve_which(steps)
    _find_things_among_verbs(steps)
    steps = _merged_pairs(steps)
    _carry_links_on(steps)
    _share_objects(steps, lexicon)
    mains = _nested(_with_purposes(steps, lexicon))
    for step in filter(_is_taken_along, mains):  # "When you go there, take it with you"
        step.subordinates = [
            ("before" if link == "after" and _is_a_trip(some[0]) else link, some)
            for link, some in step.subordinates
        ]
    return mains


def _resolve_which(steps: list[Step]) -> None:
    """In "all but the key, which goes in the box" it is the key, where "it" would be all the rest."""
    for before, step in pairwise([Step(Remark(), set()), *steps]):
        if isinstance(step.clause, Clause) and step.clause.parts[:1] == (WHICH,):
            last = before.clause.parts[-1:] if isinstance(before.clause, Clause) else ()
            subject = Part("noun", "", last[0].nouns[-1:]) if last and last[0].kind == "except" else _IT
            step.clause = step.clause._replace(parts=(subject, *step.clause.parts[1:]))


def _find_things_among_verbs(steps: list[Step]) -> None:
    """ "Duck to the bathtub" may be as short for an order as "soap to the bathtub" is."""
    for before, step in pairwise([Step(Remark(), set()), *steps]):
        clause = step.clause
        if not (isinstance(clause, Clause) and _may_begin_with_a_thing(clause)):
            continue
        sense, place = general_sense(clause.verb), clause.parts[0]
        has_a_verb = isinstance(before.clause, Clause) and bool(before.clause.verb)
        is_in_a_list = isinstance(before.clause, Clause) and not has_a_verb and not before.is_a_remark
        if sense == "go" and not is_in_a_room(str(place.noun)) and not is_in_a_list:
            if place.word == "to" and not has_a_verb:
                raise UnreadableError(f'"{clause.verb}" may be a verb or a thing')
        elif is_in_a_list or sense in ("go", "explore", "search"):
            step.clause = Clause("", (Part("noun", "", (Noun("", (clause.verb,)),)), *clause.parts))


def _may_begin_with_a_thing(clause: Clause) -> bool:
    is_portable = is_familiar(clause.verb) and not is_a_place(clause.verb) and clause.verb not in _ONLY_VERBS
    is_placed = clause.parts and clause.parts[0].kind == "phrase" and clause.parts[0].word in DESTINATIONS
    has_an_object = bool(clause.parts[1:]) and clause.parts[1].kind == "noun"
    return bool(is_portable and is_placed) and not (
        " " in clause.verb or clause.is_inflected or has_an_object
    )


def _merged_pairs(steps: list[Step]) -> list[Step]:
    """Two clauses that are one order become one, so that what qualifies either holds for both."""
    merged: list[Step] = []
    for step in steps:
        first, second = merged[-1].clause if merged else None, step.clause
        if not (isinstance(first, Clause) and isinstance(second, Clause) and step.links == {"and"}):
            merged.append(step)
        elif first == Clause("go", ()) and merged[1:] and merged[-2].subordinator:  # "Go and wait"
            merged[-1].clause = second
        elif _is_one_move(first, second) and "not" not in merged[-1].links:
            merged[-1].clause = second._replace(parts=(*first.parts, *second.parts[1:]))
        else:
            merged.append(step)
    return merged


def _is_one_move(taking: Clause, putting: Clause) -> bool:
    """As in "take the keys from the box and put them on the bed, all but one"."""
    kinds = [part.word if part.kind == "phrase" else part.kind for part in taking.parts]
    return (
        general_sense(taking.verb) in ("take", "get", "remove")
        and kinds in (["noun"], ["noun", "from"])
        and general_sense(putting.verb) in ("put", "move")
        and [part.kind for part in putting.parts] == ["noun", "phrase", "except"]
        and putting.parts[0].noun.pronoun == "them"
    )


def _is_taken_along(step: Step) -> bool:
    clause = step.clause
    if not (isinstance(clause, Clause) and _is_taking(clause)):
        return False
    return not {"along", "with you"}.isdisjoint((*clause.verb.split(), *(part.word for part in clause.parts)))


def _is_a_trip(step: Step) -> bool:
    return (
        isinstance(step.clause, Clause)
        and step.clause.verb in ("go", "head", "walk", "leave")
        and not step.clause.is_inflected
    )


def _linked(items: Sequence[Item]) -> list[Step]:
    steps: list[Step] = []
    links: set[str] = set()
    fronted: tuple[Part, ...] = ()
    for item in filter(lambda item: item != "", items):
        if item in (";", ",") and "not" in links and steps and "needless" in steps[-1].links:
            steps[-1].links, links = steps[-1].links - {"needless"} | {"not"}, {";"}  # "No need to, so don't"
        elif isinstance(item, str):
            links = _with_link(links, item, fronted, follows_a_clause=bool(steps))
        elif isinstance(item, Fronted) and links & {"after", "if"}:  # "Once in the kitchen"
            steps, links = [*steps, Step(Clause("go", item.parts, is_statement=True), links)], set()
        elif isinstance(item, Fronted):
            fronted += item.parts
        else:
            if isinstance(item, Clause):
                item, fronted = item._replace(parts=with_fronted(item.parts, fronted)), ()
            if steps and not links and isinstance(item, Clause):
                _require_a_fresh_start(item, steps[-1])
            step = Step(item, links - {"last"}, is_said_to_be_last="last" in links)
            step.comes_first = _comes_first(item, links, bool(steps))
            steps, links = [*steps, step], set()
    _close(steps, links, fronted)
    return steps


def _with_link(links: set[str], link: str, fronted: tuple[Part, ...], *, follows_a_clause: bool) -> set[str]:
    is_stray = link in NEEDING_A_LINK and follows_a_clause and not links
    if (link == "and" and {"not", ","} <= links) or (link == ";" and "not" in links and follows_a_clause):
        raise UnreadableError('there is no telling what "not" denies')
    if is_stray or (fronted and link in ("and", "then", "or")):
        raise UnreadableError(f'"{fronted[0] if fronted else link}" has no place there')
    return links ^ {link} if link == "not" else links | _LINKS_OF.get(link, {link})


def _close(steps: list[Step], links: set[str], fronted: tuple[Part, ...]) -> None:
    """What is left at the end of a sentence belongs to its last clause."""
    if fronted and steps and isinstance(last := steps[-1].clause, Clause) and not links - {",", ";"}:
        steps[-1].clause = last._replace(parts=last.parts + fronted)
    elif (
        fronted
        and steps
        and isinstance(last := steps[-1].clause, Clause)
        and "instead" in links
        and last.parts[-1:]
        and last.parts[-1].kind == "phrase"
    ):
        steps[-1].clause = last._replace(parts=last.parts[:-1] + fronted)  # "On the sofa, no, on the bed"
    elif fronted and not steps and fronted[0].word == "to":  # "To the kitchen!"
        steps.append(Step(Clause("go", fronted), links))
    elif fronted or links & {"not", "needless", "ensure", "to", "or", *_SUBORDINATING}:
        raise UnreadableError(f'"{fronted[0]}" has no place there' if fronted else "it breaks off")
    elif "instead" in links and not steps:  # "Cancel that."
        steps.append(Step(Remark(), links))
    elif steps:
        steps[-1].comes_first |= bool(links & {"first", "earlier"})
        # "Drop the key and take the coin instead" takes nothing back.
        is_a_sequel = steps[-1].links & {"and", "then"} or (steps[1:] and _are_unrelated(*steps[-2:]))
        steps[-1].links |= links & {"if so", "otherwise", *["instead"] * (not is_a_sequel)}


def _are_unrelated(before: Step, step: Step) -> bool:
    """Two orders with different verbs, of which the second names its own thing."""
    first, second = before.clause, step.clause
    if not (isinstance(first, Clause) and isinstance(second, Clause) and first.verb and second.verb):
        return False
    senses = {general_sense(clause.verb) or clause.verb for clause in (first, second)}
    return len(senses) > 1 and _IT not in second.parts and "actually" not in step.links


def _require_a_fresh_start(clause: Clause, before: Step) -> None:
    """With no link or comma, only a whole order can follow another: "open the box take the coin"."""
    is_an_adjunct = general_sense(clause.verb) in ("avoid", "leave", "keep")
    is_whole = clause.verb and clause.parts and (is_an_adjunct or not clause.is_inflected)
    if not (is_whole or before.subordinator or "to" in before.links or _says_where_the_player_is(before)):
        raise UnreadableError(f'"{clause.verb or clause.parts[0]}" has no place there')


def _says_where_the_player_is(step: Step) -> bool:
    """As in "while you are in the hall fetching the key"."""
    return isinstance(step.clause, Clause) and step.clause.is_statement and str(step.clause.parts[0]) == "me"


def _comes_first(item: Clause | Remark, links: set[str], follows_another: bool) -> bool:
    is_marked = isinstance(item, Clause) and Part("particle", "first") in item.parts
    return (
        is_marked
        or "earlier" in links
        or ("first" in links and ("and" in links or (follows_another and ";" not in links)))
    )


def _carry_links_on(steps: list[Step]) -> None:
    """ "Make sure" and "don't" reach over "and" and "or"."""
    for at, (before, step) in enumerate(pairwise(steps), 1):
        clause, earlier = step.clause, before.clause
        if not (isinstance(clause, Clause) and isinstance(earlier, Clause)):
            continue
        _relate(before, earlier, step, clause)
        if (
            clause.is_inflected
            and earlier.is_inflected
            and _is_taking(clause)
            and at > 1
            and "and" in step.links
        ):
            first = steps[at - 2].clause  # "Go east, leaving the key but taking the note"
            step.comes_first |= (
                isinstance(first, Clause) and general_sense(first.verb) == "go" and not first.is_inflected
            )
        if not step.links <= {"and", "or", ","}:
            continue
        if "ensure" in before.links and clause.is_statement:
            step.links.add("ensure")
        is_listed = step.links == {","} and any("or" in later.links for later in steps[at:])
        is_in_scope = "or" in step.links or is_listed or (clause.is_inflected and earlier.is_inflected)
        if "not" in before.links and is_in_scope:
            step.links = step.links - {"or"} | {"not"}


def _relate(before: Step, earlier: Clause, step: Step, clause: Clause) -> None:
    if "without" in step.links and "not" in before.links and "without" not in before.links:
        # "Don't leave without the key"
        step.links, step.clause = {"until"}, clause._replace(verb=clause.verb or "take")
    elif (
        "without" in step.links
        and not clause.verb
        and general_sense(earlier.verb) in ("go", "return", "exit", "visit")
    ):
        step.links, step.clause = {"by"}, _not_carrying(clause.parts)
        return
    elif "without" in step.links and not clause.verb and earlier.verb and not general_sense(earlier.verb):
        step.clause = clause._replace(verb="use")  # "Open it without the key"
    is_taken_along = _is_taken_along(step) or (clause.is_inflected and step.links <= {","})
    if (
        general_sense(earlier.verb) == "go"
        and _is_taking(clause)
        and is_taken_along
        and not before.subordinator
        and Part("particle", "back") not in clause.parts
        and "not" not in step.links
    ):
        step.links, step.clause = {"by"}, clause._replace(verb="take")


def _is_taking(clause: Clause) -> bool:
    return general_sense(clause.verb) in ("take", "bring", "carry")


def _not_carrying(things: tuple[Part, ...]) -> Clause:
    if [str(part) for part in things] == ["anything"]:
        return Clause("empty", (Part("noun", "", (Noun(pronoun="me"),)),))
    return Clause("", (*things, Part("is", negated=True), Part("state", "held")))


def _share_objects(steps: list[Step], lexicon: Lexicon) -> None:
    """In "unlock and open the box" both verbs have the box."""
    for step, after in reversed(list(pairwise(steps))):
        first, second = step.clause, after.clause
        if isinstance(first, Clause) and isinstance(second, Clause) and _lacks_an_object(step, lexicon):
            step.clause, after.clause = _sharing(first, second)
    for step in steps[1:]:
        if _lacks_an_object(step, lexicon) and isinstance(step.clause, Clause):
            step.clause = step.clause._replace(parts=(_IT, *step.clause.parts))


def _sharing(first: Clause, second: Clause) -> tuple[Clause, Clause]:
    parts = second.parts
    nouns = sum(part.kind == "noun" for part in parts)
    if not (second.verb and nouns):
        return first, second
    end = next(
        (at for at, part in enumerate(parts) if part.kind == "phrase" and part.word != "from"), len(parts)
    )
    shares_a_key = parts[end:] and parts[end].word == "with" and first.verb in ("unlock", "lock")
    pronoun = Part("noun", "", (Noun(pronoun="them"),)) if nouns > 1 else _IT
    shared = parts if shares_a_key else parts[:end]
    return first._replace(parts=(*shared, *first.parts)), second._replace(parts=(pronoun, *parts[end:]))


def _lacks_an_object(step: Step, lexicon: Lexicon) -> bool:
    clause = step.clause
    if not isinstance(clause, Clause) or any(part.kind == "noun" for part in clause.parts):
        return False
    sense = lexicon.verbs.get(clause.verb, "")
    return sense not in _INTRANSITIVE and sense not in lexicon.commands and sense != "visit"


def _with_purposes(steps: list[Step], lexicon: Lexicon) -> list[Step]:
    """ "Use the key to open the box" is "open the box with the key"."""
    merged = steps[:1]
    for step in steps[1:]:
        before = merged[-1]
        if "to" not in step.links and not _only_names_a_tool(before):
            merged.append(step)
        elif before.is_a_remark:
            continue
        elif isinstance(step.clause, Clause) and (parts := _tool_in(before.clause, step.clause, lexicon)):
            before.clause = step.clause._replace(parts=parts)
        elif "not" not in before.links:
            merged.append(step)
    if merged[1:] and "to" in merged[0].links:  # "To open the box, take the key"
        merged[:2] = [merged[1]] if merged[1].is_a_remark else [merged[1], merged[0]]
    return merged


def _only_names_a_tool(step: Step) -> bool:
    clause = step.clause
    return (
        isinstance(clause, Clause)
        and (clause.verb, len(clause.parts)) == ("use", 1)
        and "not" not in step.links
    )


def _tool_in(means: Clause | Remark, end: Clause, lexicon: Lexicon) -> tuple[Part, ...]:
    if isinstance(means, Remark) or not means.parts or means.parts[0].kind != "noun":
        return ()
    sense, parts = general_sense(means.verb), means.parts
    tool = Part("phrase", "with", parts[0].nouns)
    if sense == "use":
        is_used_on_it = parts[1:] and parts[1].word == "on" and end.parts == (_IT,)
        return (
            (Part("noun", "", parts[1].nouns), *parts[2:], tool)
            if is_used_on_it
            else (*end.parts, tool, *parts[1:])
        )
    is_turning_a_key = sense == "put" and parts[1:] and is_of_kind(str(parts[0].noun), "key")
    if is_turning_a_key and lexicon.verbs.get(end.verb) in ("lock", "unlock", "open") and end.parts == (_IT,):
        return Part("noun", "", (_without_lock(parts[1].noun),)), *map(_phrase_without_lock, parts[2:]), tool
    return ()


def _without_lock(noun: Noun) -> Noun:
    """The chest, for "the chest's lock"."""
    return noun.qualifiers[0].noun if noun.words == ("lock",) and noun.qualifiers else noun


def _phrase_without_lock(part: Part) -> Part:
    return part._replace(nouns=tuple(map(_without_lock, part.nouns)))


def _nested(steps: list[Step]) -> list[Step]:
    mains: list[Step] = []
    waiting: list[tuple[str, list[Step]]] = []
    at = 0
    while at < len(steps):
        step, link = steps[at], steps[at].subordinator
        if not link:
            _attach(step, waiting, mains)
            mains, waiting, at = [*mains, step], [], at + 1
            continue
        end = _end_of_subordinate(steps, at, is_fronted=not mains or bool(step.links & _COORDINATING))
        if not mains or waiting or (end < len(steps) and _leads_up_to(step, steps[end])):
            step.is_fronted = True
            waiting.append((link, steps[at:end]))
        else:
            mains[-1].is_postponed = "not" in step.links or (link == "until" and "and" in step.links)
            step.links.discard("not") if link == "until" else None
            is_a_proviso = link == "unless" and "not" in mains[-1].links  # It holds until that is so.
            mains[-1].subordinates.append(("until" if is_a_proviso else link, steps[at:end]))
        at = end
    if waiting:
        raise UnreadableError(f'it breaks off after "{waiting[0][0]}"')
    return mains


def _leads_up_to(subordinate: Step, following: Step) -> bool:
    """Whether a clause between two others belongs to the second."""
    is_set_off = subordinate.links & _COORDINATING or (
        "," in subordinate.links and not following.links & _COORDINATING
    )
    return bool(is_set_off) and not following.links & {"and", ";", "if so"}


def _attach(step: Step, waiting: list[tuple[str, list[Step]]], mains: list[Step]) -> None:
    step.subordinates += waiting
    for _, clauses in waiting:
        step.links |= clauses[0].links & {"otherwise", "or"}
    if mains and not waiting and step.links <= {"and", "then", ","}:
        before = mains[-1]
        is_conditional = any(
            link in ("if", "unless") and some[0].is_fronted for link, some in before.subordinates
        )
        step.shares_a_condition = (
            is_conditional or before.shares_a_condition or bool(before.links & {"otherwise", "if so"})
        )


def _end_of_subordinate(steps: list[Step], start: int, *, is_fronted: bool) -> int:
    end = start + 1
    while end < len(steps) and steps[end].links - {"not"} in ({"and"}, {"or"}):
        clause = steps[end].clause
        is_no_order = isinstance(clause, Clause) and (clause.is_inflected or clause.is_statement)
        if not (is_no_order or (is_fronted and end + 1 < len(steps))):
            break
        end += 1
    return end
