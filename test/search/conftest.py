import os

import pytest

from test.inform import compile_inform

VAULT = """
"The Vault"

Use scoring. The maximum score is 10.

The Hall is a room. "A tapestry hangs by the stairs, and a ledge lies to the north."
The tapestry is scenery in the Hall. The brass key is a thing.
Instead of pulling the tapestry for the first time:
	now the brass key is in the Hall;
	say "A key drops out."

The Ledge is north of the Hall.
Instead of jumping in the Ledge, end the story saying "You have died".

The Study is west of the Hall. The oil lamp is a device in the Study.
After switching on the oil lamp: now the oil lamp is lit; say "It glows."
The glass cabinet is a fixed in place closed openable container in the Study.

The Cellar is a dark room. It is below the Hall.
The iron door is a locked door. It is east of the Cellar and west of the Vault. The brass key unlocks it.
The ruby is in the Vault. The pearl is in the Vault.
The carrying capacity of the player is 3.

Before going to the Vault for the first time:
	say "Are you sure? ";
	unless the player consents, stop the action.
After going to the Vault for the first time: increase the score by 2; continue the action.

A thing can be shown off.
After inserting something (called the gem) into the cabinet:
	if (the gem is the ruby or the gem is the pearl) and the gem is not shown off:
		now the gem is shown off;
		increase the score by 4;
	say "Done.";
	if the score is 10, end the story finally saying "You have won".
"""


@pytest.fixture(scope="session")
def vault():
    """A hidden key, a lamp, darkness, a lock, a question, a death, full hands and two treasures."""
    return compile_inform(VAULT)


@pytest.fixture
def two_cores():
    """The search takes every core that it may."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, sorted(cores)[:2])
    yield
    os.sched_setaffinity(0, cores)
