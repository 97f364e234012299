"""Two small stories that hold the genre's usual difficulties."""

MANOR = """
"The Manor" by Clew

Use scoring. The maximum score is 10.

When play begins:
	say "Would you like instructions? ";
	if the player consents, say "There are none."

The Porch is a room. "A creaking porch. A worn mat lies at your feet. A garden lies to the east."
The mat is scenery in the Porch. The description of the mat is "One corner is askew."
The iron key is a thing.
Instead of looking under the mat when the iron key is off-stage:
	now the iron key is in the Porch;
	increase the score by 1;
	say "You find an iron key."

The oak door is a locked door. It is north of the Porch and south of the Hall. The iron key unlocks it.

The Garden is east of the Porch. "Weeds everywhere. The porch is west, and the land ends to the east."
The Cliff is east of the Garden.
Instead of going to the Cliff:
	say "The turf gives way.";
	end the story saying "You have died".
The crate is a closed openable fixed in place container in the Garden.
The lamp is a device in the crate.
Carry out switching on the lamp: now the lamp is lit.
Carry out switching off the lamp: now the lamp is unlit.

The Hall is a room. "A bare hall. Steps lead down, a gallery opens to the northeast and the porch is south."
The table is a supporter in the Hall. A pebble, a spoon, a cork and a thimble are on the table.

The Long Gallery is a room. "Portraits stare. The gallery goes on east, and bends west to the hall."
The Far Gallery is east of the Long Gallery. The printed name is "Long Gallery".
The description of the Far Gallery is "It ends here, at a chute that leads down. The way back is west."
Northeast of the Hall is the Long Gallery. Southwest of the Long Gallery is nowhere.
The Hall is west of the Long Gallery. East of the Hall is nowhere.
Down from the Far Gallery is the Garden. Up from the Garden is nowhere.
The medal is in the Far Gallery.
After taking the medal for the first time:
	increase the score by 2;
	say "Taken."

The Cellar is a dark room. It is below the Hall. "A damp cellar. Steps lead up, and a tunnel runs west."
The ring is in the Cellar.
After taking the ring for the first time:
	increase the score by 2;
	say "Taken."

A warren is a kind of room. The printed name of a warren is always "Maze".
The description of a warren is always "You are in a maze of earthy tunnels."
Warren1, Warren2 and Warren3 are warrens.
The Shrine is a room. "A quiet shrine. The only way out is south."
When play begins:
	change the west exit of the Cellar to Warren1;
	change the east exit of Warren1 to the Cellar;
	change the north exit of Warren1 to Warren2;
	change the west exit of Warren2 to Warren1;
	change the north exit of Warren2 to Warren2;
	change the east exit of Warren2 to Warren3;
	change the east exit of Warren3 to Warren1;
	change the south exit of Warren3 to the Shrine;
	change the south exit of the Shrine to Warren3.

The red button and the blue button are fixed in place in the Shrine.
Instead of pushing the blue button:
	say "A voice booms: do you want to claim the prize? ";
	if the player consents:
		increase the score by 5;
		end the story finally saying "You have won".
"""

CABIN = """
"The Cabin" by Clew

Use scoring. The maximum score is 6.

The Cabin is a room. "A snug cabin. A hatchway leads north."
The hammock is an enterable supporter in the Cabin. The player is on the hammock.
Before going when the player is on the hammock:
	say "You'll have to get off the hammock first." instead.

The Deck is north of the Cabin. "An open deck. The cabin is south, and a slide leads down to a raft."
The sailor is a man in the Deck. The description is "He looks hungry."
The biscuit is an edible thing in the Cabin. Understand "bread" as the biscuit.
Instead of giving the biscuit to the sailor:
	now the biscuit is off-stage;
	now the player carries the token;
	increase the score by 2;
	say "The sailor hands you a token."
The token is a thing.

The Raft is a room. "A bobbing raft, with no way back. A squat machine is bolted to it."
Down from the Deck is the Raft. Up from the Raft is nowhere.
The machine is a scenery container in the Raft. The description is "It wants a token."
Instead of inserting the token into the machine:
	increase the score by 4;
	end the story finally saying "You have won".
"""

WELL = """
"The Well" by Clew

Use scoring. The maximum score is 2.

The Yard is a room. "A paved yard. A shed lies north."
The crank is scenery in the Yard. Wound is a truth state that varies.
Instead of turning the crank:
	now wound is true;
	say "A chain rattles underground."
Instead of jumping, end the story saying "You have died".

The Shed is north of the Yard. The stone is scenery in the Shed.
Instead of pushing the stone when wound is true and the score is 0:
	increase the score by 1;
	say "It sinks into the floor."
"""

PEBBLE = """
"The Pebble" by Clew

Use scoring. The maximum score is 1.

The Shore is a room. "A grey shore. A path leads north."
The pebble is in the Shore. Burns is a number that varies.
Every turn when the player carries the pebble:
	increment burns;
	if burns is 2:
		say "The pebble burns through you.";
		end the story saying "You have died".

The Path is north of the Shore. "The path goes on north."
The Hill is north of the Path.
After going to the Hill:
	increase the score by 1;
	end the story finally saying "You have won".
"""

FERRY = """
"The Ferry" by Clew

Use scoring. The maximum score is 2.

The Quay is a room. "A stone quay. A gangplank leads north."
The Ferry is north of the Quay. "A flat ferry."
The bell is in the Ferry.
Instead of going to the Ferry when the turn count is not 7, say "The ferry is not at the quay."
After going to the Ferry:
	increase the score by 1;
	continue the action.
Every turn when the turn count is 25, end the story saying "You have died".
"""

HOARD = """
"The Hoard" by Clew

Use scoring. The maximum score is 22.

The Moor is a room. "A bleak moor, with a croft to one side. A track leads south."
The Croft is west of the Moor. "You are inside a small cottage. The way out is east."
The Track is south of the Moor. "The track goes on south."
The Ford is south of the Track. "The track goes on south."
The Gully is south of the Ford. "The track goes on south. There is a bunch of keys here."
The bunch of keys is an undescribed thing in the Gully.
The Barrow is south of the Gully. "The track ends at a gate to the south."
The gate is a locked scenery door. It is south of the Barrow and north of the Tomb.
The bunch of keys unlocks it.
The Tomb is a room. "A low tomb. The gate is north."
The reliquary is in the Tomb. "There is an ancient reliquary here!"
The torc is in the Tomb. "There is a heavy torc here!"
After taking the torc for the first time:
	increase the score by 2;
	say "Taken."
After dropping something in the Croft when the noun is the torc or the noun is the reliquary:
	now the noun is fixed in place;
	increase the score by 10;
	say "Dropped.";
	if the score is 22, end the story finally saying "You have won".
"""
