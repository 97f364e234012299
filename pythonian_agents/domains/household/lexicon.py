"""The words for what is done in a house, beyond fetching and carrying."""

from typing import Final

from pythonian_agents.domains.household.cooking import COOKINGS, CUTS, DISHES, MEAL, TOOLS
from pythonian_agents.domains.household.operators import COOKED, CUT, EATEN, PREPARE, READ, STATE_AFTER
from pythonian_agents.english.tasks.words import Lexicon

LEXICON: Final = Lexicon(
    synonyms={
        "open": "open up, (pull|push|swing|throw|crack|pop|prise|pry|fling) open, reopen, unseal, crack",
        "close": "close up, shut, shut up, slam, (pull|push|swing|slam) (shut|closed), seal",
        "lock": "lock up, relock",
        "read": """
            read (through|over|up on|out), reread, consult, peruse, skim, browse, review, scan,
            (flip|leaf|flick|thumb|skim|browse|page) through, refer to, look up, pore over, decipher
        """,
        "examine": """
            inspect, check, check (out|over), study, view, investigate, scrutinize, scrutinise,
            (look|glance|peek) (at|over), (have|take) a (look|glance|peek) at, (cast|run) (an|your) eye over,
            (familiarize|familiarise|acquaint) yourself with
        """,
        "eat": """
        eat up, consume, enjoy, devour, gobble [up|down], munch [on], (snack|feast|dine|nibble|chow down) on,
        scoff [down], wolf down, polish off, swallow, tuck into, finish off, ingest, bite into, nosh [on],
        nibble, dig into
        """,
        "cut": "cut up, carve [up]",
        "slice": "slice up",
        "dice": "dice up, cube",
        "chop": "chop up, mince, hack up",
        "cook": "cook up, heat [up], warm [up]",
        "fry": "fry up, sear, sizzle, saute, sauté, pan fry, stir fry",
        "roast": "bake",
        "grill": "barbecue, barbeque, bbq, broil",
        "is open": "ajar",
        "is closed": "shut",
        "is raw": "uncooked",
        PREPARE: "cook, cook up, follow, fix, whip up, rustle up",
        f"the {MEAL}": ", ".join(sorted(DISHES - {"something"})),
    },
    results={verb: state for verb, state in STATE_AFTER.items() if verb != "drop"},
    instruments=TOOLS,
    broader=dict.fromkeys(CUTS.values(), CUT) | dict.fromkeys(COOKINGS.values(), COOKED),
    patients={**dict.fromkeys((*TOOLS, CUT, COOKED, EATEN), "food"), READ: "text"},
    consuming=frozenset({EATEN}),
    commands=(PREPARE,),
    products={PREPARE: MEAL},
    states=frozenset({"raw", "uncut"}),
)
