"""How text is split, and how it is made safe to write."""

import re
import unicodedata

_WORD = re.compile(r"[^\W_]+")
_APOSTROPHE = re.compile("['\u2019]")
FULL_STOP = r"(?<=[.!?])(?<!\b[DM]r\.)(?<!\bMrs\.)(?<!\bMs\.)(?<!\bSt\.)"
"""The place after a sentence's last mark."""
_SENTENCE_BREAK = re.compile(rf"{FULL_STOP}(?<! [A-HJ-Z]\.)\s+(?![a-z\s])")


def words_of(text: str) -> list[str]:
    """In lower case, without punctuation."""
    return _WORD.findall(text.lower())


def words_of_name(name: str) -> list[str]:
    """As `words_of`, but "cook's" is one word, and an accent counts the same however it is encoded."""
    return words_of(_APOSTROPHE.sub("", unicodedata.normalize("NFC", name)))


def sentences(text: str) -> list[str]:
    """A title such as "Dr." ends no sentence, and none begins in lower case."""
    return _SENTENCE_BREAK.split(text)


def escaped(text: str, unsafe: re.Pattern[str]) -> str:
    """The text with these characters spelt as Python escapes them."""
    return unsafe.sub(lambda found: ascii(found[0])[1:-1], text)
