"""The grammar's closed classes. In a list, (a|b) is a choice and [a|b] an optional one."""

from typing import Final

from pythonian_agents.english.text import word_set

SENSES: Final = {
    "take": """
        keep hold of, take, take (up|out|along|hold of|possession of), pick, pick (up|out), grab, grab hold
        of, retrieve, recover, lift, lift (up|out), collect, collect up, gather, gather up, obtain, acquire,
        steal, claim, seize, secure, snatch, snatch up, snag, nab, nick, pinch, swipe, pocket, procure, scoop
        up, round up, pull out, fish out, dig out, get (out|hold of|ahold of), (get|lay) (your hands|hands)
        on, hold, hold (onto|on to), hang (onto|on to), help yourself to, arm yourself with, equip yourself
        with, loot, choose, select, rescue, wield, score, stock up on, end up with, come away with, borrow,
        pluck, pilfer, filch, purloin, liberate, salvage, reclaim, regain, repossess, confiscate, commandeer,
        appropriate, capture, grasp, clutch, hoist, scoop, bag, yoink, snap up, scoop out, take charge of,
        (make|walk|run) (off|away) with, get back, keep (a|your) (grip|hold) on
    """,
    "get": "get",
    "remove": "remove, extract, withdraw, take away, clear away, unload, evict, unhook, dislodge, free",
    "fetch": "fetch, fetch (over|back)",
    "bring": """
        bring, bring (over|along|round), hand, hand over, pass, pass over, give, lend, serve,
        (serve|dish|plate) up, (come back|return|report back) with
    """,
    "carry": """
    carry, carry over, haul, lug, tote, drag, ferry, cart, take over, schlep, wheel, whisk, shuttle, smuggle,
    escort
    """,
    "find": """
    find, seek, seek out, (hunt|track|chase) down, (look|hunt|search|scout|forage) [around] for, look out for,
    discover, unearth, dig up, go after, come across, (sniff|root|ferret|search) out, (rummage|root|dig)
    [around] for, uncover
    """,
    "locate": "find out, locate, spot, see, notice, pinpoint, (figure|work) out, identify",
    "put": """
        put, place, insert, deposit, sit, rest, set, lay, lay out, store, stash, stow, hide, hang, hang up,
        stick, pop, shove, slip, tuck, plonk, plop, bung, stuff, position, pack, pile, pile up, stack, add,
        line up, park, cram, slide, squeeze, prop, lean, drape, arrange, file, perch, situate, plant, plunk,
        slot, wedge, jam, heap, mount, display, stand up, nestle, lodge, conceal, bury, tip, pour, sling,
        whack, slap, dunk, balance, spread, spread out, group, reunite, set out, tidy away, file away, rehome
    """,
    "drop": """
    drop, drop off, (put|set|lay) down, ditch, throw, toss, chuck, dump, fling, release, abandon, let go of,
    leave behind, lose, shed, let fall, lob, hurl, jettison, offload, relinquish, part with, give up,
    (put|set|lay) aside
    """,
    "discard": """discard, bin, trash, refrigerate, chill, shelve, reshelve, compost, get rid of, dispose of,
        (throw|toss|chuck) (away|out)""",
    "move": "move, move over, transfer, shift, relocate, deliver, transport, send, convey, reposition",
    "return": "return, restore, replace",
    "leave": "leave",
    "exit": "exit, vacate, depart, get out of, (go|step|walk|head|come) out of",
    "go": """
    go, head, navigate, venture, travel, walk, run, proceed, continue, come, step, wander, stroll, hurry,
    dash, nip, rush, march, journey, advance, report, relocate yourself, (make|find|work) your way, take a
    (trip|walk|stroll|step), (get|take|move) yourself, end up, arrive, be, stand, meet me, pop (over|round),
    finish, finish up, end, start, retreat, climb, retrace your steps, duck, mosey, hop, jog, sprint, trot,
    scoot, scurry, amble, saunter, trek, sneak, tiptoe, creep, cross, backtrack, carry on, press on, make a
    beeline, set off, wind up, (position|station|park|present) yourself, join me
    """,
    "visit": """
    (pop|drop|look) in to, pop (into|to|over to), visit, enter, reach, approach, pay a visit to, set foot
    (in|inside|on), pass through, (make|head) for, (swing|stop|drop) by, call (in at|at), (stop|check)
    (in|off) at
    """,
    "stay": "stay, remain, wait, stop, stay put",
    "empty": "empty, empty out, clear, clear (out|off), clean out, unpack, strip",
    "fill": "fill, fill up, load, load up, stock",
    "swap": """
    (swap|swop|switch|exchange|trade) the (places|positions|locations|spots) of, swap, swop, interchange,
    transpose, swap (over|round|around), exchange, switch, switch (over|round|around), trade
    """,
    "want": "want, have",
    "keep": "keep, save",
    "make": "make",
    "use": "use, try",
    "search": """search, (look|peek|peer|check|see) (in|inside|into|on), (look|search|rummage) through,
        (have|take) a (look|peek) (in|inside|into), see what is (in|inside|on), rummage in,
        (find out|check) what is (in|inside|on), (rifle|root|dig|sift|comb) through, comb, scour, ransack""",
    "look": "look, look (around|round|about), (have|take) a look (around|round)",
    "inventory": "take (inventory|stock)",
    "explore": "explore, map, map out, tour, survey, scout, scout out",
    "touch": """touch, disturb, handle, (mess|fiddle|tamper|meddle|interfere|bother) with,
        lay a (finger|hand) on""",
    "avoid": """
        do without, forget, forget about, avoid, (stay|keep) (out of|away from|clear of|off),
        steer clear of, skip, ignore, beware, beware of, spare, bypass, keep your hands off
    """,
    "win": "win, beat, complete, solve",
}
"""The verbs that any game has, by sense."""


def _by_first_word(entries: str) -> dict[str, str]:
    return {first: " ".join(rest) for first, *rest in map(str.split, entries.split(","))}


IRREGULAR_VERBS: Final = _by_first_word("""
    take took taken, get got gotten, bring brought, find found, go gone went, come came, eat ate eaten, hold
    held, keep kept, leave left, lay laid, hide hid hidden, hang hung, stick stuck, steal stole stolen, throw
    threw thrown, make made, have had, give gave given, wear wore worn, light lit, see seen, send sent, seek
    sought, sit sat, run ran, win won, drink drank drunk, break broke broken, ring rang rung, choose chosen,
    lose lost, dig dug, stand stood, be been, fight fought, feed fed, slay slain, lend lent, sling slung,
    fling flung, creep crept, do did done
""")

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
_SPELLINGS = _by_first_word("""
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

SHORTHAND: Final = _by_first_word("""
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

ADVERBS: Final = """
    (with|using) (whichever|whatever) key [that] (fits|works|opens it|it takes|it needs|you need),
    (with|using) (the|its) [own] (right|correct|matching|proper|appropriate) key, (with|using) its [own] key,
    pronto, stat, forthwith, posthaste, chop chop, sharpish, presently, shortly, swiftly, briskly, this
    (instant|minute|second|morning|afternoon|evening|time), (without|with no) (delay|fail|further ado|fuss),
    in a (hurry|jiffy|bit|moment|minute|second|sec), at your (leisure|convenience|earliest convenience),
    aloud, out loud, (from|front) (cover to cover|start to finish|to back), cover to cover, in full, for
    (starters|a start|once|sure|goodness sake|heaven 's sake|god 's sake|my sake), for the
    (night|day|evening), overnight, by (any means [necessary]|all means), one way or another, however you
    (can|like), whatever it takes, (any|whichever) way you (can|like), in whatever order [you like], one after
    (another|the other), individually, separately, (nice|good) and (tidy|neat|safe), safe and sound, out of
    (sight|the way|reach|harm 's way), out of (the|my) (kids|children|baby|dog|cat) ['s] reach, if you would
    be so (kind|good), if you (get the chance|feel like it|are able|want|wish|see fit), (if|as|where|when)
    (required|needed|necessary|appropriate), pretty please, (as|like) (usual|always|i said|i asked|we
    discussed|agreed), after all, of course, obviously, anyhow, regardless, nevertheless, nonetheless,
    however, even so, in any case, either way, [just] in case, to be (sure|on the safe side), for good
    measure, while you are (up|about it|in there|down there|up there|over there|here), (by|before)
    (tonight|noon|then|dinner|dinnertime|bedtime|lunch|lunchtime|supper), (wherever|where) (it|they) (happens
    to be|happen to be|might be|may be|has got to|have got to|ended up|is hiding|is hidden),
    (whichever|whatever) (one|it is|comes first|works|suits you|you fancy|you come across first|you come to
    first|one you like|is handy|is handiest|is quicker), i am not (fussy|picky|bothered), (not fussy|not
    bothered|no matter) which [one], (any|either) (colour|color|kind|sort), [but|and|just] not both, one or
    the other, one (is enough|will do), until (it is|they are) (done|ready|golden|golden
    brown|brown|soft|tender|crisp|crispy), until (done|golden|golden brown|tender|crisp|crispy), just yet,
    thickly, (lying|laying) (around|about), as possible, for itself, (by|before|at)
    (one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve) (o'clock|pm), by
    (five|six|seven|eight|nine|ten), (nice and|good and) (thin|fine|small), far (away|off), whichever,
    [and|but] no (further|farther), [and|but] nowhere else, any (more|longer), anymore, for (a moment|a
    second|a minute|a sec), very much, of your (choice|choosing), in (colour|color), if you can find
    (it|one|them|any), while you are at it, ready, not only, no (more|less), (behind|after) (you|yourself),
    likewise, (at|on) (the|a) (same time|time), as a favour, urgently, precisely, exactly, while you are (at
    it|there), carefully, in one go, in one trip, for (a bit|the moment|the time being), to be safe, please,
    kindly, now, just, simply, also, too, as well, already, quickly, quick, real quick, fast, carefully,
    gently, slowly, quietly, neatly, nicely, safely, securely, firmly, properly, tightly, tight, finely,
    thinly, roughly, thoroughly, completely, fully, entirely, immediately, promptly, directly, straight,
    right, definitely, really, actually, absolutely, currently, still, ever, either, both, somehow, somewhere,
    anywhere, eventually, ultimately, finally, lastly, next, afterwards, later, later on, soon, asap, today,
    tonight, though, anyway, together, altogether, wide, all the way, well, nice and, for (me|us|yourself),
    for (now|later|good|safekeeping|a change), right (now|away), straight away, straightaway, at once, at all,
    (one|each) (by one|at a time), in turn, in (any|either) order, with care, on you, as (soon|quickly|fast)
    as (possible|you can), (at|in|by) the end, at (some|any) point, at all (times|costs), at any time, under
    any circumstances, no matter what, whatever (you do|happens), (on|along) the way, the (whole|entire) time,
    throughout, in the (process|meantime), on your way [out|back|there], by hand, if
    (possible|necessary|needed|need be), if you (can|could|would|will|please|like|must|need to|have to), if
    you (do|would) not mind, if (it|that) is (not too much trouble|not too much to ask|no
    bother|ok|okay|alright|all right|no trouble), if you (have|did) not already, if (it is|they are) not
    [already], (when|whenever|if) you (get|have) [a|the] (chance|moment|minute|second|sec|time),
    (when|whenever) you (can|are ready), (will|would|could|can) you, will not you, (thanks|thank you) [a lot|a
    ton|again|so much|very much|in advance|kindly|a bunch|a million], no
    (rush|hurry|worries|pressure|problem), take your time, (before|when|by the time|until) (i|we)
    (get|come|am|are) (back|home), while i am (out|away|gone), for (him|her|them), cheers, wherever (it
    is|they are|it may be), (whichever|whatever) you (like|prefer|want|choose|find first|see first),
    (whichever|whatever) is (closer|closest|nearer|nearest|easier), your (choice|pick|call), (any|either)
    [one] (will do|is fine), [it|i] (does|do) not (matter|mind|care) which [one], (and|but) no more, only, [it
    is|that is] up to you, as you (like|wish|prefer|see fit)
"""
"""They change nothing about what counts as done, and may stand anywhere."""

TO_THE_END: Final = """
    as (far|long) as (you can|possible|it goes|you can get) [go], until you can not [go] [any]
    [more|further|farther|anymore], until you can go no (further|farther), until you (hit|reach|come to) (a
    wall|a dead end|the end), (to|until) the [very|far] end
"""
ON_THE_WAY: Final = "(on|along) (the|your) way [back|over|out|up|down], en route"
SETTLING: Final = word_set("hide sit rest chill")
"""With a room and no object, these ask the player to be there."""
NEEDING_A_LINK: Final = word_set("you we should must can could would will shall may")
"""These lead up to a verb only at the start of a clause."""

_PRAISE = """(great|good|nice|lovely|helpful|best|better|fantastic|wonderful|super|awesome|ideal|perfect|
    brilliant|amazing|handy|a great idea|a good idea|a help|a big help|a huge help|a great help)"""
LEAD_INS: Final = f"""
    follow the (notes|clues|hints|keys|signs) [and the notes|and the clues|and the keys], it is [high|about]
    time you, (could|can|would|will) not you, pray, prithee, mind if i ask you to, (do|would) you mind if i
    (ask|asked) you to, [it] (might|may|would|could) be worth, it is worth, it (might|may|could) be {_PRAISE}
    (to|if you), it is (best|better|advisable|vital|crucial|imperative) [for you] to, it (would|might|may) be
    (wise|sensible|smart|useful|kind|kind of you|nice of you|good of you) to, you (are|have been)
    (instructed|requested|asked|ordered|directed|expected|advised|told|invited|urged) to, you (are|have been)
    tasked with, (your|the) [first|next|only|last|final]
    (assignment|duty|chore|plan|idea|orders|instructions|challenge|purpose|priority|request) [for
    today|today|now] (is|are) to, (all|what) (i|we) (ask|want|need) is (that|for) you [to], what (i|we) would
    like you to do is [to], (all|what) you (must|should) do is [to], all that (remains|is left) is to,
    (someone|somebody) (ought to|must|had better|please), (i|we) (beg|urge|command|implore|advise|trust|task)
    you to, (i|we) (would|will) (need|want) you to, (i|we) (am|are) (hoping|asking|trusting) you
    (can|could|will|would), [should|if] you choose to accept it, (figure|work|find) out (how|a way) to, find a
    way to, do (your best|what it takes|whatever it takes|what you must) to, see (if|whether) you (can|could)
    [not], see about, have a go at, (you|we) (might|may) as well, do not hesitate to, get ready to, right
    then, now then, guess what, oh (dear|my|god|my god|no), gosh, goodness [me], [i will] tell you what, you
    know what, here is (the thing|the deal|an idea|a thought|a job|one) [for you], (i have|got|i have got) a
    (job|task|favor|favour|request|question) [for you|to ask], listen (up|carefully), pay attention, while (i
    think of it|i remember|we are at it), before i forget, in (short|other words|summary), to be
    (clear|honest|precise), just so you know, if i were you i would, any time now, first things first, let us
    see, let me (see|think), [all] done, (not|do not want|do not mean) to (be a bother|be a pain|be a
    nuisance|be rude|be pushy|be bossy|nag|rush you|bother you|trouble you|impose), use the
    (notes|clues|hints|keys) to, (work|make) your way through the (locks|clues|notes|house) (to|and), do not
    (just|only|merely|simply), (tell me|let me know) (where it is|where they are|where it was|when you are
    done|when it is done|how it goes|how you get on), let me know, report back [to me], (i|we) should be
    (most|very|so|much) (grateful|obliged|glad) if you, (i|we) should be (grateful|obliged|glad) if you,
    (i|we) should like you to, (take|spare) a (minute|moment|second|sec) (to|and), take the (time|trouble) to,
    you (hear|see) [me], do you hear [me], got it, understood, understand, eh, huh, capisce, do the needful
    [and], mind (you|that you), (there is|that is) a (good|dear) (boy|girl|lad|chap|fellow|robot|bot), there
    is a (dear|love), bless you, good (grief|heavens), for the record, fyi, ps, p.s, nb, reminder, urgent,
    attention, heads up, [new|next|another]
    (task|job|order|request|instruction|instructions|errand|chore|mission), (good|hey|hi)
    (bot|robot|boy|girl), (job|all) done, (that|this) is everything, end of (task|message|list), (regards|best
    regards|kind regards|sincerely|bye|goodbye|see you [later|soon]), [the] (first|next|last|only) thing to do
    is [to], (making|being) sure to, remembering to, think you (could|can), reckon you (could|can), [do] [the]
    same [thing] (with|for|to), (same|ditto) [goes] for, i (would|will) (ask|thank) you to, you (might|may)
    (want|like) to, (i|we) would (like|love|appreciate) it if you (could|would), if you (could|would),
    (can|could|would|will) you please, (i|we) (am|are) counting on you to, (it is|it will be) (your job|up to
    you|necessary|important|essential) to, (do|would|could) you (want|like) to, fancy, i am afraid, you are
    (to|going to), go on and, i (think|guess|reckon|suppose|believe|feel like|figure) [that], (i|we) promise,
    promise, [one|the] (last|other|next|first|second|final) thing, at last, (do not|would not) you
    (think|agree), is not it, you know, (be|are) (a|an) (hero|star|angel|saint|lifesaver) [and], do you
    (reckon|suppose) you (could|can), ugh, eww, ew, yuck, ah, aha, wow, oops, hm, er, erm, alas, sigh, also,
    (i|we) (request|require|instruct|order) (you to|that you), when (convenient|possible|ready), (is it|would
    it be) (ok|okay|alright) (if you|to), might i (ask|trouble) you to, better, hi, hello, hey, hiya, yo, oi,
    ok, okay, alright, all right, so, oh, um, uh, hmm, well, yes, yeah, sorry, listen, clew, agent, robot,
    buddy, mate, friend, my friend, dear, (hi|hello|hey) there, excuse me, ta, great, [good]
    (morning|afternoon|evening), good luck, by the way, btw, like, maybe, perhaps, possibly, many thanks, much
    appreciated, that is (all|it), got (that|it), good, have fun, sorry to (bother|trouble) you, one
    (more|last|other) thing, [a] (quick|small|little) (favour|favor|job|task|errand|one|request|thing) [for
    you], note, hint, important, remember, [your|the|my|our] [first|next|only|last|final|new|main]
    (task|job|goal|objective|mission|errand|quest|aim|step) [for today|today|here|now] [is|is to|will be to],
    step (one|two|three|four), to do, todo, here is (the plan|your task|your job|what to do|what i need|what i
    want), (do|i need) the following, (two|three|a few) (things|jobs|tasks), (can|could|would|will|might)
    (you|we|someone|somebody), (can|could|may) i (ask|get|trouble) you to, shall we, (would|do) you mind,
    mind, would you (be able|care|like|be willing|be kind enough|be good enough) to, care to, [if you
    would|would you] be so (kind|good) [as to|and], be (kind|good) enough to, be able to, are you able to, be
    a (dear|pal|love|darling|sport) [and], do (me|us) a (favour|favor|solid) [and|by], do you think you
    (could|can|might), [is there] any (chance|way) you (could|can), any chance of, (is it|would it be)
    (possible|too much trouble) [for you] to, how about [you], what about, why (not|do not you|do not we), i
    (wonder|was wondering|am wondering) (if|whether) you (could|can|would|might), i (was
    hoping|hope|think|suggest|guess|reckon|ask|insist|suppose|do not suppose) [that] you
    [could|can|would|should], it (would|will) be {_PRAISE} (if you|to), it would help (if you|to), (i|we)
    would (appreciate it|be grateful|be glad|love it|like it|prefer it|be obliged) if you, (i|we) would be
    (ever so|so|very|most|much) (grateful|glad|happy|obliged) if you, (is|it is|is it) possible [that] you,
    (is|it is) possible to, do not ask [me] [why], do not worry, never mind why, i would (rather|prefer)
    [that] you, (i|we) [really|just|also] (want|need|would like|would love|am asking|expect|am going to
    need|will need) [for] you to, (i|we) (want|need|would like|have) to, (all|what|first thing|the first
    thing|the next thing|the last thing) (i need you|i want you|you need|you have) to do is [to], you, we, let
    us, (someone|somebody) (should|needs to|has to), you are (going|supposed|required|meant) to, you are to,
    (need|have|ought|got|want) to, have got to, had better, would better, (please|must|should|can) to,
    (can|could) you to, should, must, can, could, would, will, shall, may, do, go ahead [and],
    (try|attempt|manage|remember|be sure|make sure|take care|be careful|feel free|time|it is time) to, try
    and, make an (effort|attempt) to, (do not|never) (forget|fail) to, see if you can,
    (start|begin|finish|end) [off|up] by, to (start|begin) [with], to finish, hurry up and, help me [to], keep
    on, be careful, careful, last, last of all, firstly, first (off|of all), second, secondly, third, thirdly,
    having, after all that
"""
"""Greetings, thanks, and the ways to lead up to a verb."""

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
    "earlier": "before (that|this|you do|you do that|doing so|doing that), beforehand, prior to that",
    "first": """
        first, (start|begin|starting|beginning) with, before (anything else|you do anything else|all else)
    """,
    "before": "before, prior to, ahead of",
    "after": "after, once, when, as soon as, upon, following, the moment, only (after|once|when)",
    "until": "until, up until, not (until|before)",
    "if": "if, only if, provided [that], providing, as long as, assuming, should",
    "unless": "unless, except if",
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
    not want you [to], under no circumstances [should you|may you|are you to], on no account, at no point, i
    would rather you did not, you are forbidden (to|from), do not you [go], do not (even think about|you
    dare), did not
    """,
    "without": "without",
    "instead": """
        instead, make that, (forget|cancel|never mind) that, (no|oh|actually) (wait|hang on|hold on),
        (wait|actually|sorry|oops) no, (no|wait) actually, no sorry, (i|no i) (mean|meant), correction,
        (change of plan|change of plans), i (have changed|changed) my mind, belay that, strike that, ignore
        that, scratch that, on second (thought|thoughts), or rather, [or] better (still|yet), or better
    """,
    "actually": "actually",
    "needless": """
        [there is] no need to, [you] do not (need|have) to, [you] need not, do not (bother|worry about) [to]
    """,
    "to": "to, in order to, so as to, so [that] you can",
    "by": "by",
    "so that": "so that",
    "ensure": f"""
        [your|the] (goal|objective|aim|target) :, [your|the] (goal|objective|aim|task|idea) is for, it would
        help if, making sure [that], ensuring [that], (make|be) [absolutely|quite] (sure|certain) [that],
        (ensure|assure|verify|confirm|guarantee) [that], (check|doublecheck|double check|see|look and see)
        that, doublecheck, look and see, make it so [that], see to it [that], such that, arrange
        (things|it) so [that], (i|we) (want|need|would like) it so [that], i wish [that], if only, it
        (would|will) be {_PRAISE} if, (i|we) would (like|love|prefer|appreciate) it if, it is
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
    would be [very|so] {_PRAISE}, would be [much] (appreciated|welcome), will do, would (go down well|hit the
    spot|do nicely)
"""
"""Said of a thing, they ask for it."""
VOCATIVES: Final = word_set("""
    sugar pet pumpkin angel sunshine child son
    honey hon sweetie sweetheart darling love dear dearie babe pal dude bro man mate buddy sir madam chief
    champ boss kiddo bot jeeves folks guys team partner
""")
INTERJECTIONS: Final = (
    "look, wait, come on, go on, hang on, hold on, see, say, help, fine, sure, cool, nice, perfect, excellent"
)
"""Only before a comma, at the start of a sentence that has more to say."""
COURTESIES: Final = word_set("""
    problem trouble bother hassle inconvenience imposition inconvenient convenient chance moment minute busy
    free willing spare
""")
"""A condition that has one of these, and names no thing, is only polite."""
GRATITUDE: Final = word_set("""
    favour favor owe help grateful thankful happy glad love appreciate appreciated delighted thrilled pleased
    lifesaver star hero
""")
"""What has one of these before "if you" asks for what follows."""
TOPICS: Final = "as (for|to|regards), about, regarding, concerning, speaking of, with (regard|respect) to, re"
PURPOSES: Final = """
    [so as|in order|just] to (keep|stop|let|prevent|protect|save|avoid|learn|free up), to make (room|space),
    where (he|she|they|i|we|nobody|no one|the kids|the dog|the cat|the baby) (can|will)
"""
"""After an order, they begin to say what it is for."""
OCCASIONS: Final = word_set("""
    plan state action result outcome priority
    day night time season morning afternoon evening week weekend party emergency news alert update problem
    question favor favour cleaning chores duty disaster mess work job test challenge
""")
"""With no verb, as in "laundry day!", they only set the scene."""
DOING_SO: Final = """
    (see to|take care of|deal with|do|manage|arrange|fix) (that|this), (sort|work) (that|this|it) out, (see
    to|do) it, make (it|that) happen, help [me] [out] [with that|with this]
"""
"""They only ask again for what was just asked for."""

ASKING: Final = """
    no idea, not sure, any idea, (have|did) you (seen|see|noticed|notice|spotted|heard|hear), (do|did) you
    (know|remember|see|happen to know), (did|have) i
"""
"""These begin a remark, though they look like the start of an order."""
REMARKING: Final = f"""
    i, we, he, she, they, why, how come, you know, somebody, someone, you (are|were|look|seem|find yourself),
    you [will] need, (there|here) (is|are|was), (i|we) do not (know|think|remember|mind|care|have time|feel),
    hope, what a, {ASKING}, who, no wonder, (turns|looks|seems) (out|like), apparently, sorry (for|about),
    (thanks|thank you) for
"""
"""These begin a statement."""

SMALL_TALK: Final = word_set("""
    i we he she they it that this there my what why how who such long busy ugh wow oops whoops phew yikes ah
    aw argh haha lol yep yup nope gosh man thanks thank hope sorry happy
""")
"""What begins with one of these, and has none of the next, asks for nothing."""
NO_SMALL_TALK: Final = word_set("""
    the it them one ones everything anything something nothing all both back here want need like love use
    require fancy missing mean please must should if needs wants ought
""")

REASONS: Final = """
    because, since, as (i|we|it|they|you|there), although, even (though|if|when), whether or not, seeing
    (as|that), given that, now that, considering, despite, in spite of, regardless of, no matter
    (where|how|which|whether|if), lest, (or|otherwise) (i|we) will, so (he|she|they) (can|could), so (i|we)
    (know|have), cause, cos, coz, so that (i|we), so (i|we) (can|could|may|might|do not|will not), so [that]
    (nobody|no one|nothing), so [that] (it|they) (does|do|will|can) [not], in case, for when
"""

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
        beside, next to, near, by, alongside, close to, (in|on|at|to) the same (place|spot) as, (adjacent|next
        door) to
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
    to), (must|should) to, (is|are) (supposed|meant|going) to, (is|are) (needed|wanted|required) to
"""
COPULAS: Final = """
    is, are, 's, was, were, (has|have|'s) been, is being, is been, used to be, (prove|proves|turn out|turns
    out|happen|happens|seems|appears) to be, (has|have|'s) been left, (ended|wound|turned) up,
    (lies|lie|sits|rests|stands|waits)
"""
AFTER_MODALS: Final = "be, get, go, (end|wind) up, stay, remain, live, sit, come, have been"
BELONGING: Final = """
    belongs, belong, goes, go, lives, (is|are) [also] (needed|wanted|required), (would|will) (be|look) better
    [off]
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
}
"""The kind that "something to write with" is of."""
NOT_CALLED_FOR: Final = """
    (the recipe|the cookbook|the meal|the dish) does not (call for|ask
    for|need|require|list|mention|want|use), (is|are) not (listed in|mentioned in|named in|in|needed
    for|needed by|part of) the recipe
"""
USES: Final = {"drink": "drinkable", "wear": "wearable", "eat": "edible", "read": "readable"}
SET_PARTICLES: Final = {
    "with you": "[along] with you",
    "in order": "in (that|this) order",
    "last": "last, last of all",
    "only": "(and|but) nothing (else|more)",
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
    itself themselves like according per past made prove proves happen happens far thereafter
""")
"""No name has one of these after its first word."""
FIRST_IN_NAMES: Final = word_set("""
    outside upstairs downstairs back still can wide shut fast tight straight quick first last down off out
    second third
""")
"""These may begin a name that has a determiner: "the back door"."""
