"""What a thing surely is, by its name. Unlike `traits`, this leaves out every noun of two meanings."""

from functools import lru_cache
from typing import Literal

from pythonian_agents.english.kinds import is_key, is_text
from pythonian_agents.english.noun_phrases import core, head
from pythonian_agents.english.text import word_set

Category = Literal["food", "key", "tool", "text", "character"]

_NOUNS: dict[Category, frozenset[str]] = {
    "food": word_set("""
        almond apple apricot avocado bacon bagel banana basil bean beef berry biscuit blackberry blueberry
        bread broccoli brownie burger burrito butter cabbage cake candy carrot cashew cauliflower celery
        cereal cheese cherry chocolate cilantro coconut cookie corn coriander cranberry cucumber cupcake
        doughnut eggplant flour food fruit garlic ginger grape grapefruit ham honey jam kiwi leek legume
        lemon lettuce licorice loaf lunch mango meal meat melon milk muffin noodle olive onion orange
        pancake parsley pasta pea peach peanut pear pepper pickle pie pineapple pizza plum pork potato
        pumpkin radish raspberry rice salad salami salmon salt sandwich sausage soup spinach steak stew
        strawberry sugar taco toast tomato tuna turnip vegetable watermelon yogurt zucchini
    """),
    "tool": word_set("""
        axe ax barbecue barbeque bbq broom chisel cleaver corkscrew crowbar drill hammer hatchet hoe knife
        ladle lockpick mallet mop oven pickaxe pliers rake saw scissors screwdriver shears shovel spade
        spanner spatula stove toaster tongs trowel tweezers whisk wrench
    """),
    "character": word_set("""
        attendant bandit bartender beggar boy butler captain child clerk cyclops demon doctor dog dragon
        dwarf elf farmer gentleman ghost girl gnome goblin guardsman hermit lady librarian maid man merchant
        monk monster nurse officer ogre orc pirate policeman priest prince princess receptionist sailor
        secretary shopkeeper soldier stranger thief thug troll vampire waiter waitress witch wizard woman
        zombie
    """),
}
_FOOD_PHRASES = word_set("chicken pork lamb olive vegetable peanut candy chocolate granola")
_PORTIONS = word_set("block slice wedge clove head bunch chunk")
_FOOD_PARTS = word_set("breast leg wing chop fillet oil bar")
_IMITATIONS = word_set(
    "toy stuffed plastic rubber wax fake model carved painted stone marble wooden china clockwork "
    "golden gold silver brass bronze crystal jade glass"
)
_NO_CHARACTERS = word_set("hot dead")
_BLANK = word_set("toilet tissue wrapping baking blank")
_SELDOM_WRITTEN_ON = word_set("scrap slip")
_KEYBOARDS = word_set("piano organ typewriter")


@lru_cache(maxsize=4096)
def category(name: str) -> Category | None:
    words, noun = core(name), head(name)
    if is_key(name):
        return "key" if noun not in ("token", "fob") and _KEYBOARDS.isdisjoint(words) else None
    if is_text(name):
        return "text" if _BLANK.isdisjoint(words) and noun not in _SELDOM_WRITTEN_ON else None
    return _by_noun(words, noun)


def _by_noun(words: tuple[str, ...], noun: str) -> Category | None:
    if noun in _PORTIONS and "of" in words[1:-1]:
        return "food" if category(" ".join(words[words.index("of") + 1 :])) == "food" else None
    if noun in _FOOD_PARTS and not _FOOD_PHRASES.isdisjoint(words[-2:-1]):
        return "food"
    singulars = {noun, noun.removesuffix("s"), noun.removesuffix("es"), f"{noun.removesuffix('ies')}y"}
    found = next((each for each, nouns in _NOUNS.items() if singulars & nouns), None)
    is_lifeless = found == "character" and not _NO_CHARACTERS.isdisjoint(words)
    return None if is_lifeless or (found != "tool" and not _IMITATIONS.isdisjoint(words)) else found
