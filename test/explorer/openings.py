"""Openings of the genre that hold the player up. Each leads to the same two rooms, and a prize in a chest."""

_HOUSE = """
"An Opening" by Clew

Use scoring. The maximum score is 1.
The Cell is a room. "A bare cell with a chest in it. A passage leads north."
The chest is a closed openable scenery container in the Cell. The medal is in the chest.
The Yard is north of the Cell. "A yard. The cell is south."
After going to the Yard when the player carries the medal:
	increase the score by 1;
	end the story finally saying "You have won".
"""

_DAZED = """
Before doing anything when the turn count is less than 25:
	if not looking, say "Your head swims, and your limbs will not obey you." instead.
Every turn when the turn count is 24, say "Your head clears."
"""

_ASLEEP = """
Asleep is a truth state that varies. Asleep is true.
Before doing anything when asleep is true:
	if waking up:
		now asleep is false;
		say "You open your eyes." instead;
	if not looking, say "The dream carries you along." instead.
"""

_NAMED = """
Unnamed is a truth state that varies. Unnamed is true.
When play begins, now the command prompt is "What is your name? ".
After reading a command when unnamed is true:
	if the number of words in the player's command is greater than 1:
		say "One word, please.";
	otherwise:
		now unnamed is false;
		now the command prompt is ">";
		say "Welcome.";
	reject the player's command.
"""

_MENU = """
Undecided is a truth state that varies. Undecided is true.
After looking when undecided is true, say "Who?[line break]1) A thief[line break]2) A guard[line break]".
After reading a command when undecided is true:
	if the player's command matches "1" or the player's command matches "2":
		now undecided is false;
		say "So be it.";
	otherwise:
		say "You must specify a number from the list.";
	reject the player's command.
"""

_HOSTED = """
The warden is a man in the Cell. Greeted is a truth state that varies.
Understand "talk to [someone]" as a mistake ("[greet]The warden nods, and steps aside.").
To say greet: now greeted is true.
Before doing anything when greeted is false:
	if not looking and not examining, say "The warden is waiting for a word from you." instead.
"""

_BOUND = """
The rope is a wearable thing worn by the player. Tugs is a number that varies.
Instead of pulling or taking off or attacking the rope when tugs is less than 3:
	increment tugs;
	if tugs is 1, say "You strain at the knots, and your wrists burn.";
	if tugs is 2, say "A strand parts with a twang.";
	if tugs is 3:
		now the rope is off-stage;
		say "The last strand snaps."
Before going or opening or taking when tugs is less than 3, say "Not with the rope on you." instead.
"""

OPENINGS = {
    name: _HOUSE + rules
    for name, rules in {
        "dazed": _DAZED,
        "asleep": _ASLEEP,
        "named": _NAMED,
        "menu": _MENU,
        "hosted": _HOSTED,
        "bound": _BOUND,
    }.items()
}
