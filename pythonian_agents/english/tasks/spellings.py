"""Other ways to write a word, and words that the grammar never sees."""

from typing import Final

from pythonian_agents.english.tasks.verb_lists import by_first_word
from pythonian_agents.english.text import word_set

_SHORT_FORMS = {"n't": "not", "'ll": "will", "'d": "would", "'ve": "have", "'re": "are", "'m": "am"}
_SHORTENED = """
    don't doesn't didn't isn't aren't wasn't haven't hasn't mustn't shouldn't wouldn't couldn't needn't i'll
    you'll we'll it'll they'll that'll i'd you'd we'd it'd that'd i've you've we've they've you're we're
    they're i'm
"""
_CONTRACTIONS = {
    **{
        word: f"{word.removesuffix(ending)} {full}"
        for word in _SHORTENED.split()
        for ending, full in _SHORT_FORMS.items()
        if word.endswith(ending)
    },
    **{
        f"{word}'s": f"{word} is"
        for word in ["it", "that", "there", "what", "here", "where", "who", "everything", "whatever"]
    },
    "can't": "can not",
    "won't": "will not",
    "let's": "let us",
}
_SPELLINGS = by_first_word("""
    cannot can not, pls please, plz please, u you, ya you, ur your, thx thanks, em them, teh the, gimme give
    me, wanna want to, gotta have to, gonna going to, outta out of, til until, till until, whilst while,
    towards toward, shalt shall, thou you, thy your, kinda kind of, lemme let me, dunno i do not know, abt
    about, pl please, plez please, ty thanks, tho though, b4 before, rn now, tmrw tomorrow, smth something,
    sth something, alot a lot, ye you, yer your, da the, afterward afterwards, thru through, double-check
    doublecheck, north-east northeast, north-west northwest, south-east southeast, south-west southwest, goto
    go to, empty-handed without anything, pickup pick up
""")
CONTRACTIONS: Final = {
    **{
        word.replace("'", ""): full
        for word, full in _CONTRACTIONS.items()
        if word not in ("we'll", "we're", "it's", "i'll")
    },
    **_CONTRACTIONS,
    **_SPELLINGS,
}

SHORTHAND: Final = by_first_word("""
    n north, s south, e east, w west, ne northeast, nw northwest, se southeast, sw southwest, l look, inv take
    inventory, inventory take inventory
""")
"""A player's, where they stand alone."""
INTENSIFIERS: Final = word_set(
    """
    ' really actually possibly perhaps maybe greatly honestly truly basically desperately terribly awfully
    hereby literally seriously damn damned darn darned bloody blooming blasted freaking frigging flipping
    goddamn lol haha
    """
)
"""They may stand inside any phrase, and say nothing."""
