"""The verbs that any game has. In a list, (a|b) is a choice and [a|b] an optional one."""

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
        whack, slap, dunk, balance, spread, spread out, group, reunite, set out, tidy away, file away, rehome,
        sweep
    """,
    "drop": """
    drop, drop off, (put|set|lay) down, ditch, throw, toss, chuck, dump, fling, release, abandon, let go of,
    leave behind, lose, shed, let fall, lob, hurl, jettison, offload, relinquish, part with, give up,
    (put|set|lay) aside
    """,
    "discard": """
        discard, bin, trash, refrigerate, chill, freeze, shelve, reshelve, compost, get rid of, dispose of,
        (throw|toss|chuck) (away|out)
    """,
    "move": "move, move over, transfer, shift, relocate, deliver, transport, send, convey, reposition",
    "return": "return, restore, replace",
    "leave": "leave",
    "exit": "exit, vacate, depart, get out of, (go|step|walk|head|come) out of",
    "go": """
    go, head, navigate, venture, travel, walk, run, proceed, continue, come, step, wander, stroll, hurry,
    dash, nip, rush, march, journey, advance, report, relocate yourself, (make|find|work) your way,
    (take|make) a [quick|short|little] (trip|walk|stroll|step), (get|take|move) yourself, end up, arrive, be,
    stand, meet me, pop (over|round), finish, finish up, end, start, retreat, climb, retrace your steps, duck,
    mosey, hop, jog, sprint, trot, scoot, scurry, amble, saunter, trek, sneak, tiptoe, creep, cross,
    backtrack, carry on, press on, make a beeline, set off, wind up, (position|station|park|present) yourself,
    join me
    """,
    "visit": """
    (pop|drop|look) in to, pop (into|to|over to), visit, enter, reach, approach, pay a visit to, set foot
    (in|inside|on), pass through, (make|head|leave) for, (swing|stop|drop) by, call (in at|at), (stop|check)
    (in|off) at
    """,
    "stay": "stay, remain, wait, stop, stay put",
    "empty": "empty, empty out, clear, clear (out|off), clean out, unpack, strip",
    "fill": "fill, fill up, load, load up, stock, cover",
    "swap": """
    (swap|swop|switch|exchange|trade) the (places|positions|locations|spots) of, swap, swop, interchange,
    transpose, swap (over|round|around), exchange, switch, switch (over|round|around), trade
    """,
    "want": "want, have",
    "keep": "keep, save, retain",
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


def by_first_word(entries: str) -> dict[str, str]:
    return {first: " ".join(rest) for first, *rest in map(str.split, entries.split(","))}


IRREGULAR_VERBS: Final = by_first_word("""
    take took taken, get got gotten, bring brought, find found, go gone went, come came, eat ate eaten, hold
    held, keep kept, leave left, lay laid, hide hid hidden, hang hung, stick stuck, steal stole stolen, throw
    threw thrown, make made, have had, give gave given, wear wore worn, light lit, see seen, send sent, seek
    sought, sit sat, run ran, win won, drink drank drunk, break broke broken, ring rang rung, choose chosen,
    lose lost, dig dug, stand stood, be been, fight fought, feed fed, slay slain, lend lent, sling slung,
    fling flung, creep crept, do did done
""")
SETTLING: Final = word_set("hide sit rest chill")
"""With a room and no object, these ask the player to be there."""
