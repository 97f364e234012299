"""The TextWorldExpress reader, on names that its engine doesn't have."""

from pythonian_agents import Player
from pythonian_agents.domains import recognise
from pythonian_agents.domains.express.domain import Express

OPENING = (
    "Your task is to pick up objects, then place them in their usual locations in the environment.\n\n"
    "You are in the Tea Room. In one part of the room you see a what-not that has some salt and pepper, "
    "an open letter, and a T-shirt on it. There is also An open bread bin, that contains a roll, and a roll. "
    "You also see some roasted nuts. \n"
    "To the North you see a closed oak door. Through an open oak door, to the East you see the hall. "
)


def facts_of(player):
    return set(map(tuple, player.memory.beliefs.match()))


def test_names_are_kept_whole_and_namesakes_apart():
    with Player(embedder="none") as player:
        assert player.act(OPENING) == "take roasted nuts"
        assert facts_of(player) >= {
            ("salt and pepper", "on", "what-not"),
            ("open letter", "on", "what-not"),
            ("t-shirt", "on", "what-not"),
            ("roll", "in", "bread bin"),
            ("roll (2)", "in", "bread bin"),
            ("bread bin", "is", "open"),
            ("oak door", "is", "closed"),
            ("oak door (2)", "is", "open"),
            ("hall", "east of", "tea room"),
        }


def test_a_refusal_or_strange_text_changes_no_belief():
    with Player(embedder="none") as player:
        player.act(OPENING)
        before = facts_of(player)
        for text in "Unknown action: I'm not sure what you mean.", "You are in the way. ", "", "Correct!":
            player.act(text)
            assert facts_of(player) == before


def test_a_story_that_begins_alike_is_not_taken_for_it():
    assert isinstance(recognise(OPENING), Express)
    assert not isinstance(recognise("You are in the kitchen. \nA door leads north."), Express)
