"""Disassembles a story's routines (Z-machine Standard 1.1, sections 4, 5 and 14).

A player sees none of this. Among the policies, only `search` may read it.
"""

from __future__ import annotations

from typing import NamedTuple

from envs.inspection import Story

# Opcodes are numbered as in the standard's table, and the extended ones from 256.
JE, INSERT_OBJ, JUMP, READ = 1, 14, 140, 228
CALLS = frozenset((25, 26, 136, 143, 224, 236, 249, 250))
FIRST_GLOBAL = 16
_ENDINGS = frozenset((139, JUMP, 176, 177, 179, 183, 184, 186))
_PRINTS = 178, 179
_STORES = frozenset((8, 9, *range(15, 26), 129, 130, 131, 132, 136, 142, 224, 231, 236, 246, 247, 248))
_LATE_STORES = frozenset((185, 228, 256, 257, 258, 259, 260, 265, 266, 268))
BRANCHES = frozenset((*range(1, 8), 10, 128, 129, 130, 189, 191, 247, 255))
_UNDEFINED = frozenset((0, 29, 30, 31, 190, *range(270, 512)))
_NAMES_A_VARIABLE = frozenset((4, 5, 13, 133, 134, 233))
"""Their first operand is the number of the variable that they write."""
_LARGE, _SMALL, _VARIABLE, _OMITTED = range(4)
_KINDS = [[kind for at in (6, 4, 2, 0) if (kind := byte >> at & 3) != _OMITTED] for byte in range(256)]


class Instruction(NamedTuple):
    address: int
    opcode: int
    operands: list[int]
    """A constant is itself, and variable n is ~n."""
    writes: int
    """The variable that it sets; 0 for none, or for the stack."""
    target: int
    """Where it may go instead of the next instruction; 0 for nowhere, or for a return."""
    on_true: bool


class Disassembler:
    def __init__(self, story: Story) -> None:
        self._story, self._image = story, story.image
        version = self._version = story.image[0]
        self._alignment = 2 if version <= 3 else 8 if version == 8 else 4
        self._offset = 8 * story.word_at(0x28) if version in (6, 7) else 0
        self._stores = _STORES | (
            _LATE_STORES if version >= 5 else {143, 181, 182} if version == 4 else {143}
        )
        self._branches = BRANCHES | ({181, 182} if version <= 3 else set())

    def routines(self) -> dict[int, list[Instruction]]:
        """By packed address. Nothing lists them, so this sweeps, and some text will pass for code."""
        found, at = {}, max(self._story.dictionary, default=len(self._image))
        while (at := at + -at % self._alignment) < len(self._image):
            try:
                found[(at - self._offset) // self._alignment], at = self._routine(at)
            except (IndexError, ValueError):
                at += 1
        return found

    def _routine(self, start: int) -> tuple[list[Instruction], int]:
        if (local_count := self._image[start]) >= FIRST_GLOBAL:
            raise ValueError
        at = furthest = start + 1 + 2 * local_count * (self._version <= 4)
        code = []
        while True:
            instruction, at = self._instruction(at)
            code.append(instruction)
            if instruction.target and not start < instruction.target < at + 0x2000:
                raise ValueError
            if any(local_count < ~operand < FIRST_GLOBAL for operand in instruction.operands):
                raise ValueError
            furthest = max(furthest, instruction.target)
            if instruction.opcode in _ENDINGS and at > furthest:
                return code, at

    def _form(self, at: int) -> tuple[int, list[int], int]:
        """The opcode, the kinds of its operands, and where those begin."""
        image, byte = self._image, self._image[at]
        if byte < 0x80:
            return byte & 31, [_SMALL + (byte >> 6), _SMALL + (byte >> 5 & 1)], at + 1
        if byte < 0xB0:
            return 128 + (byte & 15), [byte >> 4 & 3], at + 1
        if byte == 190 and self._version >= 5:
            return 256 + image[at + 1], _KINDS[image[at + 2]], at + 3
        if byte < 0xC0:
            return byte, [], at + 1
        if byte in (236, 250):
            return byte, _KINDS[image[at + 1]] + _KINDS[image[at + 2]], at + 3
        return byte if byte >= 224 else byte & 31, _KINDS[image[at + 1]], at + 2

    def _instruction(self, address: int) -> tuple[Instruction, int]:
        image, (opcode, kinds, at) = self._image, self._form(address)
        if opcode in _UNDEFINED or (opcode < 128 and not kinds):
            raise ValueError
        operands = []
        for kind in kinds:
            byte = image[at]
            operands.append(
                byte << 8 | image[at + 1] if kind == _LARGE else byte if kind == _SMALL else ~byte
            )
            at += 1 + (kind == _LARGE)
        writes = max(operands[0], 0) if opcode in _NAMES_A_VARIABLE else 0
        target, on_true = 0, True
        if opcode in self._stores:
            writes, at = image[at], at + 1
        if opcode in self._branches:
            on_true, offset, at = image[at] >= 0x80, image[at] & 0x3F, at + 1
            if not image[at - 1] & 0x40:
                offset, at = ((offset << 8 | image[at]) ^ 0x2000) - 0x2000, at + 1
            target = 0 if offset in (0, 1) else at + offset - 2
        elif opcode == JUMP:
            target = at + (operands[0] ^ 0x8000) - 0x8000 - 2
        elif opcode in _PRINTS:
            while image[at] < 0x80:
                at += 2
            at += 2
        return Instruction(address, opcode, operands, writes, target, on_true), at
