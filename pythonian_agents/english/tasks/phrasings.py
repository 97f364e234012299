"""The grammar's closed classes. In a list, (a|b) is a choice and [a|b] an optional one."""

from typing import Final

from pythonian_agents.english.tasks.padding import PRAISE
from pythonian_agents.english.text import word_set

TO_THE_END: Final = """
    as (far|long) as (you can|possible|it goes|you can get) [go], until you can not [go] [any]
    [more|further|farther|anymore], until you can go no (further|farther), until you (hit|reach|come to) (a
    wall|a dead end|the end), (to|until) the [very|far] end
"""
ON_THE_WAY: Final = "(on|along) (the|your) way [back|over|out|up|down], en route"
NEEDING_A_LINK: Final = word_set("you we should must can could would will shall may")
"""These lead up to a verb only at the start of a clause."""

LINKS: Final = {
    "and": """
        and that, and, plus, but, yet, while, meanwhile, in addition, additionally, while you are (at
        it|there), as well as
    """,
    "then": """
    then, after (that|this|which|doing so|doing that), following (that|this), subsequently, thereafter,
    whereupon, from there, (once|when|after) [that is|this is|it is|you are|you have|that is all]
    (done|finished) [with that|with it|that|so], (once|when|after) [you are|you get|you arrive] there,
    (once|when) you arrive, [with] that done, followed by, before you (finish|stop|are done), before
    (finishing|stopping), and only then, only then
    """,
    "or": """
        or, nor, or (else|alternatively), alternatively, failing that, if (you can not|that fails), or if
        you can not
    """,
    "earlier": """
    before (that|this|you do|you do that|doing so|doing that), beforehand, prior to (that|this|doing so),
    before you (start|begin)
    """,
    "first": """
    first, (start|begin|starting|beginning) with, to (start|begin) with, before (anything else|you do anything
    else|all else), (start|begin) [off] by, firstly, first (off|of all), [the] first thing (to do|you do|you
    must do|you should do) is [to], your first (task|job|step) is to
    """,
    "last": """
    (finish|end) [off|up] by, to finish, lastly, last of all, [the] [very] (last|final) thing (to do|you
    do|you must do|you should do) (is|should be|must be|will be) [to], your (last|final)
    (task|job|step|act|move) (is|should be|must be|will be) to
    """,
    "before": "before, prior to, ahead of",
    "after": "after, once, when, as soon as, upon, following, the moment, only (after|once|when)",
    "until": "until, up until, not (until|before)",
    "if": """
        if, only if, provided [that], providing, (as|so) long as, assuming, should, in the event that,
        supposing, on [the] condition that
    """,
    "unless": "unless, except (if|when)",
    "otherwise": """
    otherwise, else, if (not|no), if (there|it) is not, if there (is|are) none, if you do not, if (it is|they
    are) (missing|not there|absent|nowhere to be found), if (it|they) can not be found
    """,
    "if so": """
    in (which|that) case, if (so|yes), if (there|it) is, if (there|they) are [any], if there is (one|any), if
    you do
    """,
    "not": """
    (being careful|taking care|making sure) not to, do not, never, not, not to,
    (must|should|may|can|shall|will|are|better) not [to], you are not [allowed|permitted|supposed] to, refrain
    from, no, instead of, rather than, (try|be careful|take care|remember|be sure|make sure) not to, (i|we) do
    not want you [to], under no circumstances [should you|may you|are you to], on no account, by no means,
    at no (point|time), in no (case|event|circumstances),
    i would rather you did not, you are forbidden (to|from), (i|we) forbid you (to|from), it is (forbidden|not
    allowed|not permitted) to, do not you [go], do not (even think about|you dare), did not
    """,
    "without": "without",
    "instead": """
    instead, make that, (forget|cancel|never mind) that, (no|oh|actually) (wait|hang on|hold on),
    (wait|actually|sorry|oops) no, (no|wait) actually, no sorry, (i|no i) (mean|meant), correction, (change of
    plan|change of plans), i (have changed|changed) my mind, belay that, strike that, forget it, i take
    (that|it) back, just kidding, only joking, ignore that, scratch that, on second (thought|thoughts), or
    rather, [or] better (still|yet), or better
    """,
    "actually": "actually",
    "needless": """
        [there is] no need to, [you] do not (need|have) to, [you] need not, do not (bother|worry about) [to]
    """,
    "to": "to, in order to, so as to, so [that] you can",
    "by": "by",
    "so that": "so that",
    "ensure": f"""
        (do not|never) (stop|rest|give up|quit) until,
        [your|the] (goal|objective|aim|target) :, [your|the] (goal|objective|aim|task|idea) is for, it would
        help if, making sure [that], ensuring [that], (make|be) [absolutely|quite] (sure|certain) [that],
        (ensure|assure|verify|confirm|guarantee) [that], (check|doublecheck|double check|see|look and see)
        that, doublecheck, look and see, make it so [that], see to it [that], such that, arrange
        (things|it) so [that], (i|we) (want|need|would like) it so [that], i wish [that], if only, it
        (would|will) be {PRAISE} if, (i|we) would (like|love|prefer|appreciate) it if, it is
        (important|essential|vital|crucial|imperative|necessary) that, (i|we) would be
        (obliged|grateful|glad|happy|pleased|happier) if, (all|what) (i|we) (ask|want|need|would like) is
        that, (i|we) (ask|request|require|insist|demand) that, i would (rather|prefer) [that], (the game
        is|you have) won (when|once|if), you (win|are done|succeed) (when|once|if), the (game|task|job)
        (ends|is done|is complete) (when|once), [your|the] (goal|task|aim|objective) is that
    """,
}
"""What ties a clause to the others."""

WANTING: Final = """
    wish, want, need, require, expect, would appreciate, should like, have need of, crave, am (craving|dying
    for|in the mood for|in need of|hoping for|looking for), could (murder|go for), am (wanting|needing), would
    (like|love|prefer), could (use|do with), fancy, (will|am going to|are going to) (have|need), (want|would
    like|need) to (have|see), am after
"""
WISHES: Final = """
    (can|could|may|might) (i|we) (ask|bother|trouble) [you] for, (i|we) will take, (can|could|may) (i|we)
    [please] (have|get), let me have, any chance of, how about, [it is|we are|i am] [only] missing, (all|what)
    (i|we) (want|need|would like) is [for]
"""
WELCOME: Final = f"""
    would be [very|so] {PRAISE}, would be [much] (appreciated|welcome), will do, would (go down well|hit the
    spot|do nicely)
"""
"""Said of a thing, they ask for it."""
HINTING: Final = word_set("""
    also forgot forget then next afterwards final destination expect like love prefer better best handy useful
    place looking
""")
"""A last remark with one of these may ask for something."""
AVERSE: Final = word_set(
    "not no never allergic hate dislike rotten bad mouldy moldy spoilt poisonous reserved mine for"
)
"""A remark with one of these may rule out a thing that "an apple" or "all the food" would cover."""

PREPOSITIONS: Final = {
    "in": "in, inside, within, inside of, in the middle of, around, throughout",
    "on": "on, upon, atop, on top of",
    "at": "at",
    "into": "into, in to",
    "onto": "onto, on to",
    "to": "to, toward, over to, up to, down to, through to, across to, as far as",
    "from": "from, off, off of, out of, from (in|inside|within|on|off|out of|among|the top of)",
    "with": """
        with, using, holding, carrying, while (holding|carrying), by means of, by using, with the (help|aid)
        of
    """,
    "for": "for",
    "of": "of",
    "through": """
    through, via, past, by way of, (passing|going|cutting|walking) (through|by|via), by (passing|going)
    through, stopping [off] (at|in|by)
    """,
    "beside": """
        beside, next to, near, by, alongside, close to, (in|on|at|to|into|onto) the same
        (place|spot|surface|container) as, (adjacent|next door) to
    """,
    "under": "under, underneath, beneath, below",
    "behind": "behind",
    "about": "about",
}

EXCEPTIONS: Final = """
    except [for], excepting, apart from, aside from, other than, besides, excluding, save [for], bar,
    barring, minus, with the exception of, [but|and|just] not, instead of, rather than, not
    (including|counting)
"""

MODALS: Final = """
    (must|should|shall|can|may|will|has to|have to|needs to|need to|ought to|is to|are to|had better|has got
    to), (must|should) to, (is|are) (supposed|meant|going|yet|still) to, (is|are) (needed|wanted|required) to
"""
COPULAS: Final = """
    is, are, 's, was, were, (has|have|'s) been, is being, is been, used to be, (prove|proves|turn out|turns
    out|happen|happens|seems|appears) to be, (has|have|'s) been left, (ended|wound|turned) up,
    (lies|lie|sits|rests|stands|waits)
"""
AFTER_MODALS: Final = "be, get, go, (end|wind) up, stay, remain, live, sit, come, have been"
BELONGING: Final = """
    belongs, belong, goes, go, lives, (wants|want) to (go|be), (is|are) [also] (needed|wanted|required),
    (would|will) (be|look) better [off]
"""
NEEDING: Final = "needs, need, wants, want, requires, could (do with|use)"
LYING: Final = """
    lying, sitting, resting, standing, located, hidden, kept, stored, found, situated, described, left,
    waiting, hanging, hung, stacked, piled, placed, parked, perched, leaning, propped, tucked [away], sat,
    stuck, dumped, stashed, lurking, hiding, draped, (lying|laying) [around|about], cluttering [up], living
"""

FINITE_VERBS: Final = word_set("""
    tell show shows explain explains
    is are am was were has have had will would can could might does did 's unlocks opens fits holds contains
    hides guards keeps looks seems smells tastes feels lies sits stands waits awaits says say tells leads
    require requires belongs belong goes lives needs need wants must should shall may ought gets ends stays
    remains rests
""")
OBLIGING: Final = word_set("""
    must should shall ought supposed meant belongs belong goes needed wanted required forbidden prohibited
    banned allowed limits bounds better best prefer rather unless except without never only untouched alone
    avoid stay stays remain remains instead please wrong need needs want wants wish
""")
"""A remark with one of these may be an order, so it can't be passed over."""

NUMBERS: Final = {
    word: number
    for number, word in enumerate(
        ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"], 1
    )
}
STEPS: Final = word_set("times rooms room steps step cells cell squares spaces")
BOUNDS: Final = {
    "upper": "at most, (no|not) more than, exactly, precisely, just, only",
    "above": "more than",
    "lower": "at least, (no|not) (less|fewer) than, any",
}
DETERMINERS: Final = {
    "the": "the only, the, this, that, these, those, my, our, your, his, her, the (same|very)",
    "some": """
        a, an, any, some, either, a single, some of [the|my|your|those|these], any old,
        whichever, whatever, (a|some|any) (kind|sort|type) of, the (nearest|closest|first), at least a
    """,
    "another": "another, (some|any) other, a (different|second), one (more|other)",
    "all": """
        all, every, each, every (single|last), all [of] (the|my|your|our|these|those), all of, any and all,
        (each|every) [single|last] [one] of [the|my|your|these|those], the (whole|entire) lot of, as many
    """,
    "other": """
        the (other|remaining), all [of] [the] (other|remaining), every (other|remaining), the rest of the
    """,
    "both": "both, both [of] (the|my|your|these|those), both of, the two",
    "no": "no, not a single, neither the, none of [the|my|your], neither, neither of [the]",
    "two": "a couple [of], a couple of the",
    "three": "a few, a few of the, several",
}
PRONOUNS: Final = {
    "it": """
    it, it all, all of it, ours, mine, that, this, that one, this one, him, her, the result, what you [have]
    (cook|cooked|make|made|prepare|prepared)
    """,
    "them": """
        them, those, these, they, (them|those|these) (all|both), (all|both|each) of (them|those|these),
        both, each [one], the [whole] lot, all (three|four|five) [of them], the (two|three) of them
    """,
    "one of them": "(one|any|either) of (them|those|these)",
    "me": "me, us, yourself, myself",
    "contents": "(its|their) contents, the contents",
    "everything": "everything, all, whatever, what, all (that|what)",
    "else": "(everything|anything|all|whatever) else, the (rest|others|remainder) [of what|of it|of them]",
    "anything": "anything",
    "something": "something",
    "nothing": "nothing",
    "nothing else": "nothing else",
}
THE_DISH: Final = """
    the cookbook ['s recipe], the (instructions|directions|steps) (in|of|from) the (cookbook|recipe),
    (what|whatever) is [written|described|listed] in the (cookbook|recipe|book|recipe book), (what|whatever)
    the (cookbook|recipe|book) (says|describes|suggests|tells you to) [to make|to cook|make|cook]
"""
CALLED_FOR: Final = """
    (the recipe|the cookbook|the meal|the dish|it) (calls for|asks
    for|needs|requires|lists|mentions|wants|uses), [is|are] (listed|mentioned|named) in the (recipe|cookbook),
    (is|are) (in|part of) the recipe, (needed|required|is needed|are needed|you need|we need|i need) (for|by)
    the (recipe|meal|dish)
"""
TOOLS_FOR: Final = {
    "write": "pen",
    "draw": "pen",
    "stir": "spoon",
    "eat": "cutlery",
    "open": "key",
    "unlock": "key",
    "lock": "key",
    "play": "toy",
    "fight": "weapon",
    "water": "watering can",
    "sweep": "broom",
    "mop": "mop",
    "dry": "towel",
}
"""The kind or the name that "something to write with" has."""
NOT_CALLED_FOR: Final = """
    (the recipe|the cookbook|the meal|the dish) does not (call for|ask
    for|need|require|list|mention|want|use), (is|are) not (listed in|mentioned in|named in|in|needed
    for|needed by|part of) the recipe
"""
USES: Final = {"drink": "drinkable", "wear": "wearable", "eat": "edible", "read": "readable"}
SET_PARTICLES: Final = {
    "with you": "[along] with you",
    "in order": "in (that|this) order",
    "last": "last, last of all, at the [very] end",
    "only": "(and|but) nothing (else|more)",
    "one": """
        (just|only) the one, [just|only] one [thing|item|piece|of them] (is enough|will do|is plenty|is fine),
        any one [thing|item|of them] (will do|is fine)
    """,
    "respectively": "respectively",
    "at home": """
    [to] where (it|they) (belongs|belong|goes|go|lives|live|should be|ought to be|ought to go|should go|is
    supposed to be), (in|to|into|on) (its|their|the) (proper|right|rightful|usual|correct)
    (place|spot|home|places)
    """,
}
PARTICLES: Final = word_set(
    "up down out off on in inside back away over around round behind along aside across"
)

NO_NAMES: Final = FINITE_VERBS | word_set("""
    outside upstairs downstairs indoors outdoors ready other least second third following holding carrying
    containing a an the this that these those my our your his her its their me us you yourself i we it they
    them he she him all every each any some both either neither no none another everything anything something
    nothing whatever what which who whom whose where when why how whichever wherever whenever whether and or
    but nor then so if unless until while because since as than once before after afterwards otherwise else
    not never without except excluding apart besides aside instead rather plus in inside within into on onto
    upon atop at to toward from off out up down over of with using for by via through under underneath beneath
    below behind beside near next between above about around along across away back here there again twice
    thrice times first last now too also please thanks thank just only later soon today tonight asap already
    somewhere anywhere everywhere together alone be been being do though anyway followed prior ok okay cheers
    straight lying sitting located untouched undisturbed put cos yet finally still ever provided either
    meanwhile beforehand fast quick tight wide shut including included although even despite respectively
    itself themselves like according per tomorrow yesterday past made prove proves happen happens far
    thereafter opposite beyond briefly
""")
"""No name has one of these after its first word."""
FIRST_IN_NAMES: Final = word_set("""
    outside upstairs downstairs back still can wide shut fast tight straight quick first last down off out
    second third
""")
"""These may begin a name that has a determiner: "the back door"."""
