"""A story's characters beyond ASCII (Z-Machine Standard 1.1, section 3.8), through a Latin-1 interpreter."""

from __future__ import annotations

import re
import struct
import unicodedata

ESCAPE = "\xac\xa4"
"""Two characters that no story prints together, which begin what Clew itself puts into the output."""
FIRST_EXTRA = 155
"""The ZSCII code of a table's first character."""

_DEFAULT_TABLE = "äöüÄÖÜß»«ëïÿËÏáéíóúýÁÉÍÓÚÝàèìòùÀÈÌÒÙâêîôûÂÊÎÔÛåÅøØãñõÃÑÕæÆçÇþðÞÐ£œŒ¡¿"
_ESCAPED = re.compile(ESCAPE + "c([0-9a-f]{4})")
# Frotz puts typed capitals in lower case, so those are the last to stand in for anything.
_STAND_INS = sorted(set(map(chr, range(0xA1, 0x100))) - set(ESCAPE), key=lambda each: (each.isupper(), each))
_PLAIN_QUOTES = {"\u2018": "'", "\u2019": "'"}


def table_in(story: bytes) -> tuple[int, str]:
    """The address and the characters of the story's own Unicode table; else 0 and the default ones."""
    extension = int.from_bytes(story[0x36:0x38]) if story[0] >= 5 else 0
    words = int.from_bytes(story[extension : extension + 2]) if extension else 0
    address = int.from_bytes(story[extension + 6 : extension + 8]) if words >= 3 else 0
    if not address or address >= len(story) or address + 1 + 2 * story[address] > len(story):
        return 0, _DEFAULT_TABLE
    codes = struct.unpack_from(f">{story[address]}H", story, address + 1)
    return address + 1, "".join(map(_character, codes))


def escaped(code: int) -> bytes:
    """What to give Frotz to print, for `Characters.decode` to turn into this code point."""
    return f"{ESCAPE}c{code:04x}".encode("latin-1")


class Characters:
    """Frotz knows nothing above U+00FF, so Latin-1 characters that the story lacks stand in for those."""

    def __init__(self, story: bytes) -> None:
        self.address, self.table = table_in(story)
        beyond = [each for each in dict.fromkeys(self.table) if each > "\xff"] if self.address else []
        unused = (each for each in _STAND_INS if each not in self.table)
        self._stand_ins = dict(zip(sorted(beyond, key=str.isupper), unused, strict=False))
        self._meanings = str.maketrans({stand_in: each for each, stand_in in self._stand_ins.items()})
        self.latin1_table = b""
        """What to lay over the story's table while Frotz runs. Empty if it needs no change."""
        if self._stand_ins:
            self.latin1_table = self.table.translate(str.maketrans(self._stand_ins)).encode("utf-16-be")

    def encode(self, command: str) -> bytes:
        """One byte a character, and `?` for one that the story lacks."""
        if not command.isascii():
            command = "".join(map(self._typed, unicodedata.normalize("NFC", command)))
        return command.encode("latin-1", "replace")

    def decode(self, output: bytes) -> str:
        text = output.decode("latin-1")
        text = text.translate(self._meanings) if self._meanings else text
        return text if text.isascii() else _ESCAPED.sub(lambda found: _character(int(found[1], 16)), text)

    def _typed(self, character: str) -> str:
        if character.isascii():
            return character
        for form in character.lower(), character:
            if len(form) == 1 and form in self.table:
                return self._stand_ins.get(form, form)
        return _PLAIN_QUOTES.get(character, "?")


def _character(code: int) -> str:
    is_control_or_surrogate = unicodedata.category(chr(code)) in ("Cc", "Cs")
    return "?" if is_control_or_surrogate else chr(code)
