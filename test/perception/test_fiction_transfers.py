"""The many ways in which a story says that a thing has changed hands, or has not."""

import pytest

from pythonian_agents.english.noun_phrases import head
from test.perception.transcripts import carried


def changes(*moves):
    """As "+box" and "-coin", from hands that hold a lamp, a bun and a coin."""
    before, now = set(carried()), set(map(head, carried(*moves)))
    return {f"+{noun}" for noun in now - before} | {f"-{noun}" for noun in before - now}


@pytest.mark.parametrize(
    ("command", "reply", "change"),
    [
        ("take box", "You take the tin box off the floor.", "+box"),
        ("take box", "As you lift the box, a spider runs out.", "+box"),
        ("take box", "Luckily the clerk doesn't notice as you take the box.", "+box"),
        ("take box", "It's heavy, but you manage to lift it.", "+box"),
        ("take box", "The box is cold to the touch. Taken.", "+box"),
        ("take box", "It's lighter than it looks. You tuck it under your arm.", "+box"),
        ("take box", "You're now the proud owner of a tin box.", "+box"),
        ("take box", "With some difficulty, you pry the box loose.", "+box"),
        ("take box", "Not without a struggle, you heave it onto your shoulder.", "+box"),
        ("take box", "You reach down and pick up the box.", "+box"),
        ("take box", "You try not to breathe as you pick it up.", "+box"),
        ("take box", "Taken (though it would rather not be).", "+box"),
        ("take box", "Taken; it is warm.", "+box"),
        ("take box", "There's nobody looking, so you pocket it.", "+box"),
        ("take box", "Okay, but be careful.", "+box"),
        ("take box", "(putting the lamp into the bun to make room)\nTaken.", "+box -lamp"),
        ("take box", "You reach for the box. It slides away from your fingers.", ""),
        ("take box", "You pick up the box, find it empty, and put it back.", ""),
        ("take box", "You lift the box an inch, but it is too heavy and you set it down again.", ""),
        ("take box", "The glare of the curator makes you think again.", ""),
        ("take box", "The box dances out of your reach.", ""),
        ("take box", "You lunge for it, and miss.", ""),
        ("take box", "You decide to leave it where it is.", ""),
        ("take box", "Al stops you before you can get near the box.", ""),
        ("take box", "That seems to belong to Al.", ""),
        ("take box", "That seems to be a part of the desk.", ""),
        ("take box", "Your hand passes straight through the box.", ""),
        ("take box", "You have enough to carry as it is.", ""),
        ("take box", "You see no reason to take it.", ""),
        ("take box", "You burn your fingers on the box and drop it.", ""),
        ("take box", "Taking the box is out of the question.", ""),
        ("take box", "You pull at the box with all your might, to no avail.", ""),
        ("carry box", "Taken.", "+box"),
        ("hold box", "You pick up the box.", "+box"),
        ("steal box", "You slip the box into your pocket.", "+box"),
        ("pick box", "You pluck the box from its stalk.", "+box"),
        ("catch box", "You catch it neatly.", "+box"),
        ("pick box up", "You lift it onto your back.", "+box"),
        ("wear box", "You are now wearing the box.", "+box"),
        ("don box", "You slip into the box.", "+box"),
        ("take box", "The box is yours.", "+box"),
        ("take box", "You take the box, and the lamp slips from your arms.", "+box -lamp"),
        (
            "take box",
            "Oh, no. The lamp slips from your arms while taking the box and both tumble to the ground.",
            "-lamp",
        ),
        ("take box", "It scuttles away.", ""),
        ("take box, key", "You take the tin box.\nYou take the brass key.", "+box +key"),
    ],
)
def test_a_taking_is_judged_by_how_its_account_ends(command, reply, change):
    assert changes((command, reply)) == set(change.split())


@pytest.mark.parametrize(
    ("command", "reply", "change"),
    [
        ("put box on", "You put on the box.", "+box"),
        ("drop coin", "You put down the coin.", "-coin"),
        ("drop coin", "You set the coin down, not wanting to scratch it.", "-coin"),
        ("drop coin", "Dropped. You won't miss it.", "-coin"),
        ("drop coin", "Dropped, though you would rather keep it.", "-coin"),
        ("drop coin", "You might need it later.", ""),
        ("drop coin", "Better hang on to it.", ""),
        ("drop coin", "The coin is stuck to your fingers.", ""),
        ("drop coin", "You decide to hold on to the coin for now.", ""),
        ("put coin in box", "The coin fits so well that you can't see the join.", "-coin"),
        ("put coin in box", "It slides in, and nothing rattles.", "-coin"),
        ("put coin in box", "Click.", "-coin"),
        ("put coin in box", "The box is full.", ""),
        ("put coin in box", "There is no more room in the box.", ""),
        ("put coin in box", "You put the coin in the box. It drops out again, and you take it back.", ""),
        ("put coin on", "You put on the coin.", ""),
        ("put coin on finger", "You are now wearing the coin.", ""),
        ("insert coin", "The machine whirs into life.", "-coin"),
        ("set coin on box", "Done.", "-coin"),
        ("slide coin under box", "It vanishes from sight.", "-coin"),
        ("stick coin in box", "Done.", "-coin"),
        ("throw coin at box", "You miss.", "-coin"),
        ("throw coin at box", "Futile.", ""),
        ("throw coin at al", "You lack the nerve when it comes to the crucial moment.", ""),
        ("give coin to al", '"I don\'t know how to thank you," says Al.', "-coin"),
        ("give coin to al", "Al politely refuses your offer.", ""),
        ("give coin to al", "Al shakes his head.", ""),
        ("give coin to al", '"No thanks," says Al.', ""),
        ("give coin to al", "Al ignores you.", ""),
        ("give coin to al", "Al looks at the coin and returns it.", ""),
        ("give coin to al", "Al can't believe his luck, and takes it.", "-coin"),
        ("give al the coin", "Al thanks you warmly.", "-coin"),
        ("feed dog", "The dog wolfs down the bun.", "-bun"),
        ("feed dog with bun", "The dog is delighted.", "-bun"),
        ("eat bun", "Not bad at all.", "-bun"),
        ("eat bun", "You eat the bun. Not bad.", "-bun"),
        ("eat bun", "Delicious!", "-bun"),
        ("eat bun", "Thank you very much. It really hit the spot.", "-bun"),
        ("eat bun", "You aren't hungry.", ""),
        ("eat coin", "I don't think that the coin would agree with you.", ""),
        ("burn bun with lamp", "The bun catches fire and is consumed.", "-bun"),
        ("drop coin", "You are no longer holding the coin.", "-coin"),
        ("put coin in box", "The coin is in the box.", "-coin"),
        ("give coin to al", "Al takes the coin, and in exchange gives you a small brass key.", "-coin +key"),
        ("give coin to al", "Al waves you away.", ""),
        ("pay al with coin", "Al nods and steps aside.", "-coin"),
        ("trade coin for map", "Al agrees, and the map is yours.", "-coin +map"),
    ],
)
def test_a_parting_is_judged_by_how_its_account_ends(command, reply, change):
    assert changes((command, reply)) == set(change.split())


@pytest.mark.parametrize(
    ("command", "reply", "change"),
    [
        ("buy map", "Al takes your coin and gives you a map.", "+map -coin"),
        ("buy map", "You pay Al, and he hands over a map.", "+map"),
        ("buy map", "You buy a map.", "+map"),
        ("buy map", '"Sold out," says Al.', ""),
        ("open box", "(with the brass key)\nThe box opens.", "+key"),
        ("load box with coin", "You load the coin into the box.", "-coin"),
        ("break lamp", "You smash the lamp to pieces.", "-lamp"),
        ("break lamp", "The lamp breaks into a thousand pieces.", "-lamp"),
        ("show coin to al", "Al takes it from you and bites it.", "-coin"),
        ("show coin to al", "Al takes a look at the coin.", ""),
        ("show coin to al", "Al takes the coin, looks it over and gives it back.", ""),
        ("ask al for key", "Al presses a brass key into your hand.", "+key"),
        ("ask al for key", "Al fishes out a brass key and hands it over.", "+key"),
        ("ask al for key", "Al gives it to you.", "+key"),
        ("ask al for key", '"Here," says Al, and presents you with a brass key.', "+key"),
        ("ask al for key", "Al hands a small but heavy brass key to you.", "+key"),
        ("ask al for key", "You are given a brass key.", "+key"),
        ("ask al for key", "Al gives you a dirty look.", ""),
        ("ask al for key", "Al offers you a brass key.", ""),
        ("search rug", "You find a ring and take it.", "+ring"),
        ("search rug", "You find a ring, and slip it into your pocket.", "+ring"),
        ("search rug", "Under the rug is a ring, which you quickly acquire.", "+ring"),
        ("search rug", "You pull out a ring and stuff it in your pocket.", "+ring"),
        ("search rug", "You come away with a gold ring.", "+ring"),
        ("search rug", "You help yourself to a gold ring.", "+ring"),
        ("search rug", "You find a ring. (Taken)", "+ring"),
        ("search rug", "You find a ring. Taken.", "+ring"),
        ("pull box", "You find yourself holding a brass handle.", "+handle"),
        ("pull box", "The handle snaps off, leaving you holding a short rod.", "+rod"),
        ("pull box", "A frobnitz drops out, which you take.", "+frobnitz"),
        ("x rug", "You spot a gizmo in the pile, and pick it up.", "+gizmo"),
        ("wait", "The lamp is torn from your grasp.", "-lamp"),
        ("wait", "The wind whips the bun out of your hand.", "-bun"),
        ("wait", "The guard relieves you of the lamp.", "-lamp"),
        ("wait", "The guard searches you and takes everything.", "-lamp -bun -coin"),
        ("wait", "You trip, dropping everything.", "-lamp -bun -coin"),
        ("wait", "You wake up empty-handed.", "-lamp -bun -coin"),
        ("wait", "All you were carrying is swept away.", "-lamp -bun -coin"),
        ("wait", "You check your possessions, and sigh.", ""),
        ("wait", "The lamp is taken away from you.", "-lamp"),
        ("wait", "The coin has been stolen!", "-coin"),
        ("wait", "The bun goes up in smoke.", "-bun"),
        ("wait", "The bun turns to dust.", "-bun"),
        ("wait", "The lamp fades away.", "-lamp"),
        ("wait", "The light of the lamp disappears in the gloom.", ""),
        ("wait", "The thief runs off with your coin.", "-coin"),
        ("wait", "You let go of the lamp.", "-lamp"),
        ("wait", "You toss the coin into the well.", "-coin"),
        ("wait", "You put the coin in your pocket.", ""),
        ("wait", "You give the lamp a shake.", ""),
        ("wait", "You hand over the coin.", "-coin"),
        ("wait", "You leave the lamp burning and walk on.", ""),
        ("wait", "The lamp slips through your fingers.", "-lamp"),
        ("rub coin", "The coin turns into a gold ring.", "-coin +ring"),
        ("rub coin", "You rub the coin, but nothing falls off.", ""),
        ("wait", "A seagull swoops down and carries off your bun.", "-bun"),
        ("wait", "A gust of wind blows the coin away.", "-coin"),
        ("wait", "You notice that the coin is no longer in your pocket.", "-coin"),
        ("wait", "You seem to have lost the coin.", "-coin"),
        ("wait", "You are forced to abandon the lamp.", "-lamp"),
        ("wait", "Al picks up a coin and puts it in his pocket.", ""),
        ("wait", "Al eats a bun.", ""),
        ("wait", "You pick up the scent of smoke.", ""),
        ("open box", "You open the box and take out a ring.", "+ring"),
        (
            "rub lamp",
            "The lamp vanishes in a puff of smoke, and a sword appears in its place in your hand.",
            "-lamp +sword",
        ),
    ],
)
def test_an_event_moves_a_thing_only_if_it_happens(command, reply, change):
    assert changes((command, reply)) == set(change.split())


@pytest.mark.parametrize(
    ("command", "reply", "change"),
    [
        ("read box", "[taking the tin box first]\nIt says Tea.", "+box"),
        ("read box", "(You take the tin box first.)\nIt says Tea.", "+box"),
        ("read box", "[Taken]\nIt says Tea.", "+box"),
        ("read box", "(first taking the tin box)\nThat's fixed in place.", ""),
        ("wear box", "(first taking the tin box)\nThat seems to belong to Al.", ""),
        ("wear box", "(first taking the tin box)\nYou can't wear that!", "+box"),
        ("eat box", "(first taking the tin box)\nThat's plainly inedible.", "+box"),
        ("put box on rug", "(first taking the tin box)\nYou put the tin box on the faded rug.", ""),
        ("drop coin", "The coin is already here.", "-coin"),
        ("drop coin", "You haven't got that.", "-coin"),
        (
            "put coin in box",
            "You need to be holding the coin before you can put it into something else.",
            "-coin",
        ),
        ("give coin to al", "You aren't holding the coin.", "-coin"),
        ("wave coin", "But you aren't holding that.", "-coin"),
        ("unlock box with coin", "You don't have the coin.", "-coin"),
        ("unlock box with coin", "You can't see any coin here!", "-coin"),
        ("unlock box with coin", "You don't have the strength.", ""),
    ],
)
def test_the_parser_gives_away_what_is_in_hand(command, reply, change):
    assert changes((command, reply)) == set(change.split())


@pytest.mark.parametrize(
    ("moves", "change"),
    [
        ([("get", "(the tin box)\nTaken.")], "+box"),
        ([("release coin", "Dropped.")], "-coin"),
        ([("put coin in pocket", "Done.")], ""),
        ([("take stairs", "You trudge up the stairs and back.")], ""),
        ([("throw coin at al", "Al doesn't flinch as the coin flies past.")], "-coin"),
        ([("put coin", "What do you want to put the coin in?"), ("box", "Done.")], "-coin"),
        ([("drop", "What do you want to drop?"), ("bun", "It rolls off under the rug.")], "-bun"),
    ],
)
def test_a_command_counts_in_whatever_form_the_parser_took_it(moves, change):
    assert changes(*moves) == set(change.split())
