"""Ordinary puzzles of the genre. Each is set in a workshop, beside a porch that may hold what it needs."""

_HOUSE = """
"A Puzzle" by Clew

Use scoring. The maximum score is 1.
The Porch is a room. "A plain porch. The workshop is north."
The Workshop is north of the Porch. "A plain workshop. The porch is south."
A spoon and a postcard are in the Porch.
To win:
	increase the score by 1;
	end the story finally saying "You have won".
"""

_RULES = {
    "combination": """
The description of the postcard is "Someone has scribbled 4812 on it."
The safe is a closed locked openable fixed in place container in the Workshop.
The description of the safe is "It has a dial."
The dial is part of the safe.
Instead of setting the dial to "4812", win.
""",
    "keypad": """
The description of the postcard is "It says: the code is 371."
The keypad is fixed in place in the Workshop.
Typing is an action applying to one number. Understand "type [number]" as typing.
Instead of typing in the Workshop when the number understood is 371, win.
""",
    "high shelf": """
The stool is an enterable supporter in the Workshop.
The jar is in the Workshop. "A jar stands high above you."
Instead of taking the jar when the player is not on the stool, say "The jar is just out of reach."
Instead of taking the jar when the player is on the stool, win.
""",
    "hot thing": """
The hook is scenery in the Porch. The ingot is in the Workshop.
The Shed is east of the Porch. "A shed. The porch is west." Some mittens are wearable in the Shed.
Instead of taking the ingot when the player does not wear the mittens, say "Ouch! You snatch your hand back."
Instead of taking the ingot when the player wears the mittens, win.
""",
    "battery": """
The flashlight is a device in the Porch. The battery is in the Workshop. Loaded is a truth state that varies.
Instead of inserting the battery into the flashlight:
	now the battery is off-stage;
	now loaded is true;
	say "The battery clicks into place."
Instead of switching on the flashlight when loaded is false, say "Nothing happens."
Instead of switching on the flashlight when loaded is true, win.
""",
    "odd key": """
The hairpin is in the Porch. The cabinet is a closed locked openable fixed in place container in the Workshop.
The hairpin unlocks it.
After opening the cabinet, win.
""",
    "narrow gap": """
The Vault is down from the Workshop. A crack is scenery in the Workshop.
Instead of going down when the player carries something, say "You won't fit with all that you are carrying."
After going to the Vault, win.
Instead of going north when the player carries nothing, say "You may need something from here."
""",
    "fire": """
The bucket is a container in the Porch. The fountain is fixed in place in the Porch.
The fire is fixed in place in the Workshop. Wet is a truth state that varies.
Filling is an action applying to one thing. Understand "fill [something]" as filling.
Instead of filling the bucket in the Porch:
	now wet is true;
	say "You fill the bucket with water."
Dousing it on is an action applying to two things.
Understand "pour [something] on [something]" as dousing it on.
Instead of dousing the bucket on the fire when wet is true, win.
""",
    "topic": """
The description of the postcard is "Dear Sam, the butler knows all about the treasure."
The butler is a man in the Workshop.
Instead of asking the butler about "treasure", win.
""",
    "quest": """
When play begins, say "You have come to find the lost manuscript."
The butler is a man in the Workshop.
Instead of asking the butler about "manuscript", win.
""",
    "rope": """
The rope is in the Porch. The railing is fixed in place in the Workshop. Tied is a truth state that varies.
The Pit is down from the Workshop.
Instead of tying the rope to the railing:
	now tied is true;
	say "You tie it fast."
Instead of going down when tied is false, say "It is too far to jump."
After going to the Pit, win.
""",
    "candle": """
The candle and some matches are in the Porch. The Workshop is dark.
Instead of burning the candle when the player carries the matches:
	now the candle is lit;
	say "The wick catches."
The cup is in the Workshop. Instead of taking the cup, win.
""",
    "second look": """
The rubbish is fixed in place in the Workshop. Digs is a number that varies.
Instead of searching the rubbish:
	increment digs;
	if digs is 1, say "You turn up an old boot, and toss it aside.";
	if digs is 2, win.
""",
    "bed": """
The bed is an enterable fixed in place supporter in the Workshop.
Instead of sleeping when the player is on the bed, win.
""",
    "tin": """
The opener is in the Porch. The tin is in the Workshop.
Instead of opening the tin, say "Your fingernails aren't up to it."
Instead of unlocking the tin with the opener, win.
""",
    "vehicle": """
The rowboat is a vehicle in the Workshop. The Island is east of the Workshop.
Instead of going east when the player is not in the rowboat, say "The water is too deep to wade."
After going to the Island, win.
""",
    "self": """
Instead of examining the player:
	now the player carries the pebble;
	say "You find a pebble in your pocket."
The pebble is a thing. The window is fixed in place in the Workshop.
Instead of throwing the pebble at the window, win.
""",
    "second ring": """
The bell is fixed in place in the Workshop. Rings is a number that varies.
Ringing is an action applying to one thing. Understand "ring [something]" as ringing.
Instead of ringing the bell:
	increment rings;
	if rings is 1, say "Somewhere upstairs a floorboard creaks.";
	if rings is 2, win.
""",
    "remote switch": """
The lever is fixed in place in the Porch. Powered is a truth state that varies.
Instead of pulling the lever:
	now powered is true;
	say "Something begins to hum."
The lathe is a fixed in place device in the Workshop. The player is in the Workshop.
Instead of switching on the lathe when powered is false, say "Nothing happens."
Instead of switching on the lathe when powered is true, win.
""",
    "guard dog": """
The sausage is in the Porch. The dog is an animal in the Workshop. The collar is in the Workshop.
Instead of taking the collar when the sausage is on-stage, say "The dog growls, and you think again."
Instead of giving the sausage to the dog:
	now the sausage is off-stage;
	say "The dog wolfs it down and falls asleep."
Instead of taking the collar when the sausage is off-stage, win.
""",
    "small talk": """
The clerk is a woman in the Workshop. Chats is a number that varies.
Chatting with is an action applying to one thing. Understand "talk to [someone]" as chatting with.
Instead of chatting with the clerk:
	increment chats;
	if chats is 1, say "She says that the weather has been dreadful.";
	if chats is 2, say "Her brother is away at sea, she tells you.";
	if chats is 3, win.
""",
    "dialogue menu": """
The clerk is a woman in the Workshop. Stage is a number that varies.
Chatting with is an action applying to one thing. Understand "talk to [someone]" as chatting with.
Instead of chatting with the clerk:
	now stage is 1;
	say "What do you say?[line break]1) Hello.[line break]2) Goodbye.[line break]".
Picking is an action applying to one number. Understand "[number]" as picking.
Instead of picking:
	if stage is 2 and the number understood is 1:
		win;
	otherwise if stage is 1 and the number understood is 1:
		now stage is 2;
		say "She smiles.[line break]1) May I have the deeds?[line break]2) Never mind.[line break]";
	otherwise:
		now stage is 0;
		say "The talk is over."
""",
    "inner box": """
The satchel is a closed openable container carried by the player.
The purse is a closed openable container in the satchel.
The token is in the purse. The turnstile is fixed in place in the Workshop.
Instead of inserting the token into the turnstile, win.
""",
}
PUZZLES = {name: _HOUSE + rules for name, rules in _RULES.items()}
