"""The private notes that a reader leaves for policies, in `Memory.notes`."""

from typing import Final

MARKED: Final = "marked"
"""(name, MARKED, mark), for each mark below."""

VISITED: Final = "visited"
SEARCHED: Final = "searched"
"""The contents of this container or supporter, or the player's inventory, have been listed."""
EXAMINED: Final = "examined"
FIXED: Final = "fixed"
GONE: Final = "gone"
"""Eaten, drunk or made into a meal."""
INEDIBLE: Final = "inedible"
KEYLESS: Final = "keyless"
"""Locked, and no key fits."""
FULL: Final = "full"
"""The player was refused one more thing, and has put nothing down since."""
INGREDIENT: Final = "ingredient"
DISTURBED: Final = "disturbed"
"""It has changed in this life."""

BEGAN: Final = "began "
"""(thing, BEGAN + relation, object): what held of a disturbed thing, and holds again after a restart."""
CAPACITY: Final = "capacity"
"""(PLAYER, CAPACITY, digits): how many things the player can carry."""
MISFITS: Final = "does not fit"
"""(key, MISFITS, lock)."""
