"""The logical form of a task."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Final, Literal, NamedTuple

from memory.relations import AT, IN, ON


class UnreadableError(Exception):
    """Some words can't be placed. The message quotes them."""


# Besides these, a fact or a test may have any relation of the beliefs.
PLACED: Final = "placed"
"""(thing, placed, place): in it, on it or on its floor, whichever the place allows."""
PLACES: Final = AT, IN, ON, PLACED
FINDS: Final = "finds"
"""(player, finds, thing): carries it if it can be carried, and otherwise stands by it."""
SEES_INTO: Final = "sees into"
"""(player, sees into, place): stands by it, and it is open if it opens."""
TOUCHES: Final = "touches"
"""(player, touches, thing or room): only forbidden. Takes it, changes it, or enters it."""
PASSES: Final = "passes"
"""(player, passes, door or room)"""
UNLOCKED_BY: Final = "is unlocked by"
BESIDE: Final = "beside"
LEADS_TO: Final = "leads to"
EXISTS: Final = "exists"
"""(thing, exists, ""): only as a condition."""
CARRIED: Final = "carried"
OPENED: Final = "opened"
"""The state of what is open, and was seen closed."""
CALLED_FOR: Final = "called for"
"""The state of what a recipe names."""
SAME_AS: Final = "same as"
HOLDS: Final = "holds"
"""Of an `Origin`: it is that place, or has that place in it."""
ALLOWS: Final = "allows"
"""The test of "something to eat": the thing can be brought to this state."""
SERVES: Final = "serves"
"""The test of "something to cut with": the thing is a tool for this state."""


@dataclass(frozen=True, slots=True, eq=False)
class Things:
    """What a noun phrase picks out. A pronoun is the very same object, so it works as a variable."""

    noun: str = ""
    """A name or a kind, with its adjectives. Empty: anything."""
    quantity: Literal["the", "some", "all"] = "the"
    count: int = 1
    """How many `some` takes, and the fewest that `all` can mean."""
    tests: tuple[Test, ...] = ()
    options: tuple[Things, ...] = ()
    """If there are any, the thing must be one of these."""

    @property
    def whole(self) -> Things | None:
        """The description that this one only narrows down."""
        same = (test.value for test in self.tests if test.relation == SAME_AS and not test.negated)
        return None if self.noun else next((each for each in same if isinstance(each, Things)), None)


class Room(NamedTuple):
    """The room that the player is in when the task is set, when this part of it begins, or before that."""

    when: Literal["start", "now", "previous"]


class Origin(NamedTuple):
    """Where a thing was taken from."""

    of: Things


Term = Things | Room | Origin | str


class Test(NamedTuple):
    """What held of a thing when the task came to it."""

    relation: str
    value: Term = ""
    negated: bool = False


@dataclass(frozen=True, slots=True)
class Fact:
    subject: Term
    relation: str
    object: Term
    negated: bool = False
    tool: Things | None = None


@dataclass(frozen=True, slots=True)
class Act:
    """The game must accept an operator's command, such as "pull ?lever", with these in its blanks."""

    command: str
    things: tuple[Term, ...] = ()


@dataclass(frozen=True, slots=True)
class Heading:
    way: str


@dataclass(frozen=True, slots=True)
class Explore:
    in_containers: bool = False


@dataclass(frozen=True, slots=True)
class Win:
    pass


@dataclass(frozen=True, slots=True)
class Never:
    """Forbidden throughout the `AllOf` that it is a part of."""

    what: Fact | Act | Heading


@dataclass(frozen=True, slots=True)
class InOrder:
    parts: tuple[Form, ...]


@dataclass(frozen=True, slots=True)
class AllOf:
    parts: tuple[Form, ...]


@dataclass(frozen=True, slots=True)
class AnyOf:
    parts: tuple[Form, ...]


@dataclass(frozen=True, slots=True)
class Readings:
    """What the words may mean. The world must bear out just one."""

    parts: tuple[Form, ...]


@dataclass(frozen=True, slots=True)
class If:
    condition: Fact
    then: Form
    otherwise: Form


Leaf = Fact | Act | Heading | Explore | Win
Group = InOrder | AllOf | AnyOf | Readings
Form = Leaf | Group | Never | If

NOTHING: Final = AllOf(())


def joined(group: type[Group], parts: Sequence[Form]) -> Form:
    """The group of these parts, with no needless nesting."""
    flat: list[Form] = []
    for part in parts:
        if isinstance(part, group) and not any(isinstance(each, Never) for each in part.parts):
            flat += part.parts
        elif part != NOTHING or group is AnyOf:
            flat.append(part)
    return flat[0] if len(flat) == 1 else group(tuple(flat)) if flat else NOTHING


def children(form: Form) -> tuple[Form, ...]:
    if isinstance(form, If):
        return form.condition, form.then, form.otherwise
    return (form.what,) if isinstance(form, Never) else form.parts if isinstance(form, Group) else ()


def parts_of(form: Form) -> Iterator[Form]:
    """Itself, and its parts at any depth."""
    yield form
    for part in children(form):
        yield from parts_of(part)


def leaves(form: Form, *, certain: bool = False) -> Iterator[Leaf]:
    """What a task asks for, in order. With `certain`, only what it asks whatever the world is like."""
    if isinstance(form, Leaf):
        yield form
    elif isinstance(form, If):
        yield from () if certain else (*leaves(form.then), *leaves(form.otherwise))
    elif isinstance(form, InOrder | AllOf) or (isinstance(form, Group) and not certain):
        for part in form.parts:
            yield from leaves(part, certain=certain)


def opposites(form: Form) -> list[Fact]:
    return [replace(leaf, negated=not leaf.negated) for leaf in leaves(form) if isinstance(leaf, Fact)]


def terms_of(leaf: Leaf) -> tuple[Term, ...]:
    if isinstance(leaf, Fact):
        return leaf.subject, leaf.object, *filter(None, (leaf.tool,))
    return leaf.things if isinstance(leaf, Act) else ()
