"""Static analysis: which actions, objects and variables the story's own code deals with together."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from itertools import permutations, takewhile
from operator import itemgetter

from envs.grammar import Grammar
from envs.inspection import Story
from envs.zcode import BRANCHES, CALLS, FIRST_GLOBAL, INSERT_OBJ, JE, READ, Disassembler, Instruction

ANYWHERE = 0
"""The anchor of an action's own routine, which may need nothing at hand."""
_INFORM_6_SWITCH = 249
"""The variable by which an object's routine tells the action. Those above it are the compiler's scratch."""
_OBJECT_OPERANDS = {6: 2, 14: 2} | dict.fromkeys((10, 11, 12, 17, 129, 130, 131, 137, 227), 1)
"""By opcode, how many of the first operands are objects."""
_OBJECT_WRITES = frozenset((11, 12, 14, 137, 225, 226, 227))
_MOST_CALLS, _MOST_NESTED = 4, 2
"""A routine that is called from few places counts as part of its callers."""
_MOST_OWNERS, _MOST_OBJECTS = 4, 14
"""A routine with more is a class's or the library's, and says little about any one."""


@dataclass(slots=True, eq=False)
class Handler:
    """The part of a routine that runs for some actions, or, with no actions, the rest of it."""

    actions: frozenset[int]
    owners: list[int]
    """The objects that have the routine as a property."""
    objects: dict[int, None] = field(default_factory=dict)
    """Those that it mentions. Any small constant may pass for one."""
    words: dict[str, None] = field(default_factory=dict)
    addresses: set[int] = field(default_factory=set)
    """Of the global variables that it reads, and of its objects' attributes and parents."""
    has_effect: bool = False
    """It may do more than print."""
    read: Callable[[bytes], Hashable] = len
    """Picks from the story's memory what it may read."""


class _Analysis:
    def __init__(self, story: Story, grammar: Grammar) -> None:
        self._story, self._grammar = story, grammar
        self._routines = Disassembler(story).routines()
        every = [each for code in self._routines.values() for each in code]
        self._call_counts = Counter(map(_callee, every))
        self._action_variables = self._find_action_variables(every)
        self.variables = {
            story.globals[2 * (each.writes - FIRST_GLOBAL) + 1] for each in every if _is_global(~each.writes)
        }
        self._writers = {address for address, code in self._routines.items() if any(map(_writes, code))}

    def handlers(self) -> list[Handler]:
        owners, actions = self._owners(), self._actions()
        found: list[Handler] = []
        for address in self._routines:
            if address in owners or address in actions or not self._is_inlined(address):
                parts: dict[frozenset[int], Handler] = {}
                self._read(address, frozenset(actions.get(address, ())), owners.get(address, []), parts, 0)
                found += (part for part in parts.values() if part.objects or part.owners or part.actions)
        return found + self._locks()

    def words_by_prompt(self) -> dict[range, list[str]]:
        """For the code of each routine that reads a line itself, the words that it looks for."""
        dictionary = self._story.dictionary
        return {
            range(code[0].address, code[-1].address): [
                dictionary[operand].text
                for each in code
                for operand in each.operands
                if operand in dictionary
            ]
            for code in self._routines.values()
            if any(each.opcode == READ for each in code)
        }

    def debugging_actions(self) -> set[int]:
        """What moves several objects before it tests anything is a shortcut that an author left in."""
        found: set[int] = set()
        for address, actions in self._actions().items():
            start = takewhile(lambda each: each.opcode not in BRANCHES, self._routines.get(address, ()))
            if sum(each.opcode == INSERT_OBJ for each in start) >= 3:
                found.update(actions)
        return found

    def _locks(self) -> list[Handler]:
        """Inform's library unlocks a thing with the key that one of its properties names."""
        story, grammar = self._story, self._grammar
        unlock = frozenset(form.action for form in grammar.forms if "unlock" in form.verbs)
        keys = {n for n, thing in story.objects.items() if thing.words or story.parent(story.image, n)}
        return [
            Handler(unlock, [thing.number], {key: None}, has_effect=True)
            for thing in story.objects.values()
            for key in keys.intersection(() if grammar.by_zil else thing.values)
        ]

    def _find_action_variables(self, every: list[Instruction]) -> set[int]:
        """As operands. In ZIL and Inform 5 it is the variable that is most often compared with constants."""
        if self._story.image[60:62] == b"6.":
            copies = (source for each in every if each.writes == _INFORM_6_SWITCH for source in each.operands)
            return {~_INFORM_6_SWITCH, *filter(_is_global, copies)}
        compared = (each.operands[0] for each in every if each.opcode == JE and each.operands[-1] > 0)
        return {variable for variable, _ in Counter(filter(_is_global, compared)).most_common(1)}

    def _owners(self) -> dict[int, list[int]]:
        owners = defaultdict(list)
        for thing in self._story.objects.values():
            for address in self._routines.keys() & set(thing.values):
                owners[address].append(thing.number)
        return owners

    def _actions(self) -> dict[int, list[int]]:
        """By routine, the actions that it carries out. Padding may come before their table."""
        numbers, end = {form.action for form in self._grammar.forms}, self._grammar.end
        tables = ({n: self._story.word_at(start + 2 * n) for n in numbers} for start in range(end, end + 4))
        table = max(tables, key=lambda table: len(self._routines.keys() & table.values()))
        actions = defaultdict(list)
        for number, address in table.items():
            actions[address].append(number)
        return actions

    def _is_inlined(self, address: int) -> bool:
        return address in self._routines and 0 < self._call_counts[address] <= _MOST_CALLS

    def _read(
        self,
        address: int,
        outer: frozenset[int],
        owners: list[int],
        parts: dict[frozenset[int], Handler],
        depth: int,
    ) -> None:
        actions, until, in_a_test = outer, 0, False
        for each in self._routines[address]:
            if 0 < until <= each.address:
                actions, until = outer, 0
            if each.opcode == JE and each.operands[0] in self._action_variables:
                tested = frozenset(operand for operand in each.operands if operand >= 0)
                # A test has room for three actions, and goes on in the next instruction.
                actions = tested | actions if in_a_test else tested
                until, in_a_test = 0 if each.on_true else each.target, each.on_true
                continue
            in_a_test = False
            if actions not in parts:
                parts[actions] = Handler(actions, owners)
            self._note(each, parts[actions])
            if depth < _MOST_NESTED and self._is_inlined(_callee(each)):
                self._read(_callee(each), actions, owners, parts, depth + 1)

    def _note(self, instruction: Instruction, handler: Handler) -> None:
        story, opcode, operands = self._story, instruction.opcode, instruction.operands
        handler.has_effect |= _writes(instruction) or _callee(instruction) in self._writers
        for variable in filter(_is_global, operands):
            handler.addresses.add(story.globals[2 * (~variable - FIRST_GLOBAL) + 1])
        is_untyped = opcode == JE or opcode in CALLS
        for constant in operands[1:] if is_untyped else operands[: _OBJECT_OPERANDS.get(opcode, 0)]:
            if constant in story.dictionary:
                handler.words[story.dictionary[constant].text] = None
            elif constant in story.objects:
                handler.objects[constant] = None


class Handlers:
    """A story's handlers, indexed."""

    def __init__(self, story: Story, grammar: Grammar) -> None:
        self.anchored_at: dict[int, list[Handler]] = defaultdict(list)
        """By an object that must be at hand for them to run: the owner, or else any that they mention."""
        self.reading: dict[int, list[Handler]] = defaultdict(list)
        """By address, those with an effect."""
        self.pairs: set[tuple[int, int]] = set()
        """The objects that those deal with together."""
        analysis = _Analysis(story, grammar)
        self.debugging_actions = analysis.debugging_actions()
        self._words_by_prompt = analysis.words_by_prompt()
        self.variables = analysis.variables
        """The low bytes of the global variables that the code sets."""
        for handler in analysis.handlers():
            owners = handler.owners[:_MOST_OWNERS]
            for anchor in handler.owners or ((*handler.objects, ANYWHERE) if handler.actions else ()):
                self.anchored_at[anchor].append(handler)
            for number in (*owners, *handler.objects):
                handler.addresses.update(
                    range(story.entry(number), story.parent_address(number) + story.link_size)
                )
            for number in owners:
                handler.addresses.update(story.objects[number].properties)
            handler.read = itemgetter(0, *(at for at in handler.addresses if at < story.static_start))
            if handler.has_effect and len(handler.objects) <= _MOST_OBJECTS:
                self.pairs.update(permutations((*owners, *handler.objects), 2))
                for address in handler.addresses:
                    self.reading[address].append(handler)

    def words_at(self, prompt: int) -> list[str]:
        """The answers that the code at a question of the story's own may expect."""
        return [word for code, words in self._words_by_prompt.items() if prompt in code for word in words]


def _callee(instruction: Instruction) -> int:
    return instruction.operands[0] if instruction.opcode in CALLS and instruction.operands else 0


def _is_global(operand: int) -> bool:
    return FIRST_GLOBAL <= ~operand < _INFORM_6_SWITCH


def _writes(instruction: Instruction) -> bool:
    return instruction.opcode in _OBJECT_WRITES or _is_global(~instruction.writes)
