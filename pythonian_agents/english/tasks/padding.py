"""Words that ask for nothing. In a list, (a|b) is a choice and [a|b] an optional one."""

from typing import Final

from pythonian_agents.english.text import word_set

ADVERBS: Final = """
    (with|using) (whichever|whatever) key [that] (fits|works|opens it|it takes|it needs|you need),
    (with|using) (the|its) [own] (right|correct|matching|proper|appropriate) key, (with|using) its [own] key,
    (when|once) you are through, if you (prefer|would rather), for (some|whatever) reason, by
    (mistake|accident), at least once, by now, at [the] end of [the|this] (task|job|errand|day|trial|run),
    (just|only) the one, (any|either) [one] 's fine, pronto, stat, forthwith, posthaste, chop chop, sharpish,
    presently, shortly, swiftly, briskly, this (instant|minute|second|morning|afternoon|evening|time),
    (without|with no) (delay|fail|further ado|fuss), in a (hurry|jiffy|bit|moment|minute|second|sec), at your
    (leisure|convenience|earliest convenience), aloud, out loud, (from|front) (cover to cover|start to
    finish|to back), cover to cover, in full, for (starters|a start|once|sure|goodness sake|heaven 's sake|god
    's sake|my sake), for the (night|day|evening), overnight, by (any means [necessary]|all means), one way or
    another, however you (can|like), whatever it takes, (any|whichever) way you (can|like), in whatever order
    [you like], one after (another|the other), individually, separately, (nice|good) and (tidy|neat|safe),
    safe and sound, out of (sight|the way|reach|harm 's way), out of (the|my) (kids|children|baby|dog|cat)
    ['s] reach, if you would be so (kind|good), if you (get the chance|feel like it|are able|want|wish|see
    fit), (if|as|where|when) (required|needed|necessary|appropriate), pretty please, (as|like) (usual|always|i
    said|i asked|we discussed|agreed), after all, of course, obviously, anyhow, regardless, nevertheless,
    nonetheless, however, even so, in any case, either way, [just] in case, to be (sure|on the safe side), for
    good measure, while you are (up|about it|in there|down there|up there|over there|here), (by|before)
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

PRAISE = """(great|good|nice|lovely|helpful|best|better|fantastic|wonderful|super|awesome|ideal|perfect|
    brilliant|amazing|handy|a great idea|a good idea|a help|a big help|a huge help|a great help)"""
LEAD_INS: Final = f"""
    follow the (notes|clues|hints|keys|signs) [and the notes|and the clues|and the keys], it is [high|about]
    time you, (could|can|would|will) not you, pray, prithee, mind if i ask you to, (do|would) you mind if i
    (ask|asked) you to, [it] (might|may|would|could) be worth, it is worth, it (might|may|could) be {PRAISE}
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
    (clear|honest|precise), just so you know, if i were you i would, any time now, ditto, you forgot to, you
    have yet to, (mum|mom|dad|he|she|they|the boss) (says|said|wants you|asked you|told you) to, first things
    first, shut up and, let us see, let me (see|think), [all] done, (not|do not want|do not mean) to (be a
    bother|be a pain|be a nuisance|be rude|be pushy|be bossy|nag|rush you|bother you|trouble you|impose), use
    the (notes|clues|hints|keys) to, (work|make) your way through the (locks|clues|notes|house) (to|and), do
    not (just|only|merely|simply), (tell me|let me know) (where it is|where they are|where it was|when you are
    done|when it is done|how it goes|how you get on), let me know, report back [to me], (i|we) should be
    (most|very|so|much) (grateful|obliged|glad) if you, (i|we) should be (grateful|obliged|glad) if you,
    (i|we) should like [you] to, (take|spare) a (minute|moment|second|sec) (to|and), take the (time|trouble)
    to, you (hear|see) [me], do you hear [me], got it, understood, understand, eh, huh, capisce, do the
    needful [and], mind (you|that you), (there is|that is) a (good|dear) (boy|girl|lad|chap|fellow|robot|bot),
    there is a (dear|love), bless you, good (grief|heavens), for the record, fyi, ps, p.s, nb, reminder,
    urgent, attention, heads up, [new|next|another]
    (task|job|order|request|instruction|instructions|errand|chore|mission), (good|hey|hi)
    (bot|robot|boy|girl), (job|all) done, (that|this) is everything, end of (task|message|list), (regards|best
    regards|kind regards|sincerely|bye|goodbye|see you [later|soon]), [the] (first|next|last|only) thing to do
    is [to], (making|being) sure to, (taking care|being careful|not forgetting) to, remembering to, think you
    (could|can), reckon you (could|can), [do] [the] same [thing] (with|for|to), (same|ditto) [goes] for, i
    (would|will) (ask|thank) you to, you (might|may) (want|like) to, (i|we) would (like|love|appreciate) it if
    you (could|would), if you (could|would), (can|could|would|will) you please, (i|we) (am|are) counting on
    you to, (it is|it will be) (your job|up to you|necessary|important|essential) to, (do|would|could) you
    (want|like) to, fancy, i am afraid, you are (to|going to), go on and, i
    (think|guess|reckon|suppose|believe|feel like|figure) [that], (i|we) promise, promise, [one|the]
    (last|other|next|first|second|final) thing, at last, (do not|would not) you (think|agree), is not it, you
    know, (be|are) (a|an) (hero|star|angel|saint|lifesaver) [and], do you (reckon|suppose) you (could|can),
    ugh, eww, ew, yuck, ah, aha, wow, oops, hm, er, erm, alas, sigh, also, (i|we)
    (request|require|instruct|order) (you to|that you), when (convenient|possible|ready), (is it|would it be)
    (ok|okay|alright) (if you|to), might i (ask|trouble) you to, better, hi, hello, hey, hiya, yo, oi, ok,
    okay, alright, all right, so, oh, um, uh, hmm, well, yes, yeah, sorry, listen, clew, agent, robot, buddy,
    mate, friend, my friend, dear, (hi|hello|hey) there, excuse me, ta, great, [good]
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
    [could|can|would|should], it (would|will) be {PRAISE} (if you|to), it would help (if you|to), (i|we) would
    (appreciate it|be grateful|be glad|love it|like it|prefer it|be obliged) if you, (i|we) would be (ever
    so|so|very|most|much) (grateful|glad|happy|obliged) if you, (is|it is|is it) possible [that] you, (is|it
    is) possible to, do not ask [me] [why], do not worry, never mind why, i would (rather|prefer) [that] you,
    (i|we) [really|just|also] (want|need|would like|would love|am asking|expect|am going to need|will need)
    [for] you to, (i|we) (want|need|would like|have) to, (all|what|first thing|the first thing|the next
    thing|the last thing) (i need you|i want you|you need|you have) to do is [to], you, we, let us,
    (someone|somebody) (should|needs to|has to), you are (going|supposed|required|meant) to, you are to,
    (need|have|ought|got|want) to, have got to, had better, would better, (please|must|should|can) to,
    (can|could) you to, should, must, can, could, would, will, shall, may, do, go ahead [and],
    (try|attempt|manage|remember|be sure|make sure|take care|be careful|feel free|time|it is time) to, try
    and, make an (effort|attempt) to, (do not|never) (forget|fail) to, see if you can,
    (start|begin|finish|end) [off|up] by, to (start|begin) [with], to finish, hurry up and, help me [to], keep
    on, be careful, careful, last, last of all, firstly, first (off|of all), second, secondly, third, thirdly,
    having, after all that
"""
"""Greetings, thanks, and the ways to lead up to a verb."""
VOCATIVES: Final = word_set("""
    sugar pet pumpkin angel sunshine child son
    honey hon sweetie sweetheart darling love dear dearie babe pal dude bro man mate buddy sir madam chief
    champ boss kiddo bot jeeves folks guys team partner
""")
INTERJECTIONS: Final = (
    "look, wait, come on, go on, hang on, hold on, see, say, help, fine, sure, cool, nice, perfect, excellent"
)
"""Only before a comma, at the start of a sentence that has more to say."""
URGINGS: Final = """
    hurry [up], go go [go], get (going|moving|cracking|to it|to work|on with it|a move on), off you go, hop to
    it, step on it, [and|but] not (before|after|afterwards|the other way round|the other way around)
"""
"""Between two breaks, they add nothing to the order."""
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
SWAPPED: Final = """
    [so|so that] each [one] (is|ends up|goes|sits|lies) where the other [one] (was|is|used to be|had been),
    [so|so that] each [one] (is|ends up|goes) in the other 's (place|spot), [so|so that] each [one] takes the
    other 's (place|spot)
"""
"""After a swap, they only spell it out."""
OCCASIONS: Final = word_set("""
    plan state action result outcome priority
    day night time season morning afternoon evening week weekend party emergency news alert update problem
    question favor favour cleaning chores duty disaster mess work job test challenge
""")
"""With no verb, as in "laundry day!", they only set the scene."""
DOING_SO: Final = """
    (see to|take care of|deal with|do|manage|arrange|fix) (that|this), (sort|work) (that|this|it) out, sort
    (that|this), (see to|do) (it|both), make (it|that) happen, help [me] [out] [with that|with this]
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
    require fancy missing mean please must should if needs wants ought prefer expect
""")

REASONS: Final = """
    because, since, as (i|we|it|they|you|there), although, even (though|if|when), whether or not, seeing
    (as|that), given that, now that, considering, despite, in spite of, regardless of, no matter
    (where|how|which|whether|if), lest, (or|otherwise) (i|we) will, so (he|she|they) (can|could), so (i|we)
    (know|have), cause, cos, coz, so that (i|we), so (i|we) (can|could|may|might|do not|will not), so [that]
    (nobody|no one|nothing), so [that] (it|they) (does|do|will|can) [not], in case, for when
"""
