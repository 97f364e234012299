"""The everyday kinds that a task may name, and other words for everyday things. Model-labelled."""

from __future__ import annotations

import re
from functools import cache, lru_cache

from pythonian_agents.english import kinds
from pythonian_agents.english.categories import category
from pythonian_agents.english.noun_phrases import head
from pythonian_agents.english.text import word_set
from pythonian_agents.english.traits import traits

# A hyphen joins the words of a noun, and a capital marks a narrower kind.
_MEMBERS = {
    "vegetable": """
        artichoke asparagus aubergine bean beet beetroot broccoli cabbage carrot cauliflower celery chili
        chilli corn courgette cucumber eggplant garlic kale leek lettuce mushroom onion parsnip pea
        bell-pepper hot-pepper pepper potato pumpkin radish shallot spinach sprout squash tomato turnip yam
        zucchini
    """,
    "fruit": """apple apricot avocado banana berry blackberry blueberry cherry coconut cranberry fig grape
        grapefruit honeydew kiwi lemon lime mango melon nectarine orange papaya peach pear pineapple plum
        raspberry strawberry tangerine watermelon""",
    "meat": """
        bacon beef breast burger chicken chicken-leg chicken-wing chop fillet ham lamb mince mutton pork
        salami sausage steak turkey veal venison
    """,
    "fish": "cod haddock herring mackerel salmon sardine trout tuna",
    "dairy": "butter cheese cream milk yogurt",
    "herb": "basil bay-leaf chive cilantro coriander dill mint oregano parsley rosemary sage thyme",
    "spice": "black-pepper cardamom cinnamon clove cumin ginger nutmeg paprika peppercorn saffron turmeric",
    "seasoning": "Herb Spice salt",
    "alcohol": "ale beer brandy champagne cider gin liqueur port rum sherry vodka whiskey whisky wine",
    "drink": "Alcohol cocoa coffee cola juice lemonade milk potion smoothie soda tea water",
    "food": """
        Vegetable Fruit Meat Fish Dairy Seasoning bagel baguette bar barley biscuit bread bun cake candy
        cereal chip chocolate cookie cracker croissant egg flour honey jam ketchup loaf lunch meal muffin
        mustard noodle nut oat olive-oil pasta pie pizza rice salad sandwich sauce sorbet soup ice-cream
        pudding jelly syrup lentil couscous crisp scone tart pastry waffle porridge muesli mayonnaise
        marmalade oil omelette sugar toast vinegar
    """,
    "spoon": "dessertspoon tablespoon teaspoon",
    "pan": "saucepan skillet",
    "instrument": """
    accordion banjo bassoon bugle cello clarinet cymbal drum fiddle flute guitar harmonica harp mandolin oboe
    piccolo saxophone tambourine trombone trumpet tuba ukulele viola violin xylophone
    """,
    "pen": "ballpoint biro crayon marker pencil quill",
    "computer": "laptop pc",
    "medicine": "antacid antiseptic aspirin cough-syrup lozenge ointment painkiller paracetamol pill",
    "cutlery": "Spoon chopstick fork knife spork",
    "sundries": """
    bat control figurine ornament statue trophy album alarm antenna ashtray bag bandage basket battery bellow
    bolt bottle bridle brush bucket bulb button cable calculator calendar camera can candle candlestick canvas
    card carton cartridge cd chain chalk charcoal charger clip clock cloth coal coaster comb compass compost
    computer controller cord crayon crop curtain cushion decanter detergent dispenser doormat duster dustpan
    dvd easel envelope eraser fan fertilizer file filter firelighter firewood flask flower flowerpot foil
    folder frame fuse game glass glue guitar halter handbag hanger headphone helmet hook hose ink iron jar
    keyboard kindling ladder lampshade laptop leash lid lighter log magazine mat match medicine mirror monitor
    mouse nail napkin needle net newspaper paint paintbrush palette paperclip peg pen pencil perfume phone
    photo picture pill pillow pin plant plaster player plunger poker polish printer pump purse racket radio
    remote ribbon rod roller rope rug ruler saddle screw seed shaker slipcover softener speaker sponge spray
    stamp stapler stirrup string tablecloth tablet tape thermometer thimble thread throw tile tin tissue towel
    tray twine tweezer tyre tire umbrella vase wallet watch wheel wheelbarrow wire wool yarn adapter aerial
    airer antacid antifreeze antiseptic aspirin bait bauble bead beaker bill binocular bleach bobbin bookend
    bookmark buckle camcorder cassette catalog cellophane cement chime clothespin coin collar coolant coupon
    dart diaper disinfectant drape duct-tape dumbbell earbud extinguisher fabric feeder firework flare
    flea-comb funnel garland gauze glaze globe grease grout gutter hairdryer hay hinge holder hubcap incense
    insecticide insurance-policy invoice joystick keyring kettlebell leaflet license lightbulb magnet manure
    marker metronome microphone modem mousetrap mulch nappy nozzle ointment pacifier padlock painkiller
    paperweight passport pesticide photograph placemat plug poster potpourri primer putty rag receipt record
    reel rein repellent router sandpaper sapling sawdust sharpener shoelace sketch sketchbook skein soil
    solvent soundbar spark-plug speedometer spool sprinkler staple statement sticker stopwatch straw tack
    tandem tarp tarpaulin tax-return tent ticket timer tripod turpentine unicycle vacuum-cleaner varnish
    vitamin weedkiller wick wiper wiper-blade wreath zipper
    """,
    "utensil": """
    Cutlery cleaver colander corkscrew grater ladle opener peeler rolling-pin sieve spatula tong whisk masher
    skewer strainer
    """,
    "cookware": "Pan casserole kettle pot wok",
    "crockery": "bowl cup dish gravy-boat jug mug plate platter saucer teacup teapot",
    "tool": """
        Utensil axe broom brush chisel crowbar drill hammer hoe mallet mop pickaxe plier rake saw scissor
        screwdriver secateur shear shovel spade spanner trowel wrench
    """,
    "footwear": "boot clog loafer sandal shoe slipper sneaker trainer wellington",
    "coat": "anorak greatcoat overcoat parka raincoat topcoat trenchcoat",
    "hat": "beanie beret bonnet bowler cap fedora sombrero sunhat trilby",
    "clothing": """
        Coat Footwear Hat
        apron belt blazer blouse cape cardigan cloak dress glove gown hoodie jacket
        jean jumper mitten pajama pant pullover pyjama robe scarf shirt short skirt sock suit
        sweater t-shirt tie trouser vest waistcoat
    """,
    "jewelry": "amulet anklet bangle bracelet brooch cufflink earring locket necklace pendant ring tiara",
    "gem": "amethyst diamond emerald jewel opal pearl ruby sapphire topaz",
    "toiletry": """
    conditioner cotton-bud deodorant floss gel lotion mouthwash razor shampoo soap toothbrush toothpaste
    aftershave cologne comb cotton-wool face-cream flannel hairbrush hairspray lipstick loofah mascara
    moisturizer nail-polish shaving-cream shaving-foam sunscreen talc talcum-powder tampon washcloth wipe
    """,
    "bedding": "blanket duvet pillow pillowcase quilt sheet bedspread bolster comforter coverlet swaddle",
    "toy": """
    ball doll frisbee kite marble puzzle rattle teddy teddy-bear yo-yo action-figure building-block jigsaw
    lego playset puppet rocking-horse skipping-rope spinning-top toy-car train-set
    """,
    "book": """almanac anthology atlas bible biography cookbook diary dictionary encyclopedia hardback journal
        manual memoir notebook novel paperback textbook thesaurus thriller tome""",
    "garbage": "apple-core banana-peel eggshell litter peel peeling wrapper",
    "appliance": """
        barbecue bbq blender dishwasher dryer freezer fridge grill kettle microwave oven stove toaster
        washing-machine
    """,
    "furniture": """
        armchair bed bench bookcase bookshelf bureau cabinet chair counter couch cupboard desk dresser
        nightstand rack shelf sideboard sofa stand stool table trolley wardrobe workbench
    """,
    "fixture": "Appliance Furniture basin bath bathtub fireplace mantelpiece sink toilet washbasin",
    "room": """
        armory attic backyard basement bathroom bedroom cell cellar chamber chapel conservatory corridor
        driveway foyer gallery garage garden hall hallway kitchen landing library livingroom lobby lounge
        nursery office pantry parlor porch scullery shed stable street studio study supermarket vestibule
        workshop
    """,
}
_SAME = """
    vegetable veg veggie greens; food foodstuff edible groceries grocery snack perishable produce ingredient;
    drink beverage; clothing clothes garment; footwear shoe; cutlery silverware; crockery dishware; alcohol
    booze liquor; garbage trash rubbish; text document writing paper; tool implement; gem gemstone; thing item
    object stuff belonging one; supporter surface; container receptacle; fridge refrigerator icebox; lamp
    lantern; sofa couch settee; bbq barbecue barbeque grill; cookbook book-of-recipes recipe-book cook-book
    cookery-book recipe; livingroom lounge sitting-room; stove hob cooker stovetop cooktop; counter countertop
    worktop; corridor hallway hall; pantry larder; toilet loo lavatory; bathroom washroom restroom; bathtub
    bath tub; washbasin basin sink; television tv telly; potato spud; pepper capsicum; hot-pepper chili chilli
    chili-pepper chilli-pepper; eggplant aubergine; zucchini courgette; cilantro coriander; wardrobe closet;
    cookie biscuit; sweater jumper; trouser pant; torch flashlight; mailbox letterbox postbox; rug carpet;
    bicycle bike; bedroom sleeping-room; washing-machine washer; vacuum-cleaner hoover; trash-can dustbin
    garbage-can wastebasket rubbish-bin compost-bin; billiard-table pool-table snooker-table; bookshelf
    bookcase; trolley cart; nightstand bedside-table; mantelpiece mantel; dressing-table vanity; dinner-table
    dining-table; crib cot; diaper nappy; sneaker trainer; laundry-room utility-room; backyard back-garden;
    whisky whiskey; remote-control remote tv-remote; album record lp; teddy-bear teddy; wooden wood;
    woolen wool
"""
_AMERICAN = (
    (r"(?<=\w{3})our(?=y?$|ed$|ite$)", "or"),
    (r"(?<=jewel)le(?=ry)|(?<=el)l(?=ed$|ing$)", ""),
    (r"(?<=^yog)h|(?<=^alumin)i(?=um)", ""),
    (r"^grey$", "gray"),
    (r"^draught", "draft"),
)
_IRREGULAR_PLURALS = {
    "knives": "knife",
    "shelves": "shelf",
    "loaves": "loaf",
    "leaves": "leaf",
    "scarves": "scarf",
}
_TRAITS = {"weapon": "weapon", "treasure": "valuable", "valuable": "valuable", "animal": "animal"}
_PEOPLE = word_set("""
    someone somebody nobody everyone everybody people children guest guests visitor visitors mum mom dad
    grandma grandpa granny gran nan parents family in-laws toddler roommate flatmate housemate partner
    landlord landlady plumber cleaners niece nephew girlfriend boyfriend mother-in-law
""")
_OF_MODELS = word_set("wooden rubber plastic tin stuffed plush cuddly clockwork wind-up model miniature")
_NARROW = "book", "spoon", "pan", "pen", "coat", "hat"
"""A noun that nothing is known of is hardly one of these."""
ANYTHING = "thing"
OF_THE_GAME = ("room", "container", "supporter", "door")
"""The game itself says what is of these kinds."""


@lru_cache(maxsize=8192)
def singular(word: str) -> str:
    if word in _IRREGULAR_PLURALS or word in (
        "clothes",
        "greens",
        "atlas",
        "canvas",
        "gas",
        "lens",
        "thermos",
    ):
        return _IRREGULAR_PLURALS.get(word, word)
    if word.endswith("ies") and word not in ("cookies", "veggies", "pies", "ties", "smoothies", "hoodies"):
        return word[:-3] + "y"
    return re.sub(r"(?:(?<=[cs]h)|(?<=ss)|(?<=x)|(?<=[tg]o))es$|(?<=\w[^su\W])(?<!i)s$", "", word)


def is_plural(word: str) -> bool:
    return singular(word) != word or word in ("clothes", "greens")


@lru_cache(maxsize=8192)
def plain_words(name: str) -> tuple[str, ...]:
    """A name's words in the singular, in American spelling, and with no hyphens between letters."""
    words = re.split(r"\s+|(?<=[a-z]{2})-(?=[a-z])", name.lower().strip())
    for pattern, replacement in _AMERICAN:
        words = [re.sub(pattern, replacement, word) for word in words]
    return tuple(map(singular, words))


@cache
def _synonyms() -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for group in _SAME.split(";"):
        nouns = [" ".join(plain_words(noun)) for noun in group.split()]
        for noun in nouns:
            found.setdefault(noun, []).extend(nouns)
    return found


def synonyms(noun: str) -> list[str]:
    """The usual word first."""
    return _synonyms().get(noun, [noun])


@cache
def _members(kind: str) -> frozenset[str]:
    nouns = _MEMBERS[kind].split()
    narrower = (noun for each in nouns if each.istitle() for noun in _members(each.lower()))
    return frozenset({kind, *narrower, *(" ".join(plain_words(noun)) for noun in nouns if noun.islower())})


@cache
def _nouns() -> frozenset[str]:
    return frozenset().union(*map(_members, _MEMBERS))


def kind_called(noun: str) -> str | None:
    """The kind that a noun in the singular names, if it names one."""
    known = (*_MEMBERS, *_TRAITS, *OF_THE_GAME, ANYTHING, "key", "text", "note", "character")
    usual = synonyms(noun)[0]
    return usual if usual in known else noun if noun in known else None


@lru_cache(maxsize=16384)
def is_of_kind(name: str, kind: str) -> bool | None:
    """By the name alone. None if its noun is one that nothing is known of."""
    if kind == "key":
        return kinds.is_key(name)
    if kind in ("text", "note"):
        return kinds.is_text(name)
    noun = _noun_of(name)
    if category(name) == kind or (kind == "toy" and _is_a_model(name)):
        return True
    if noun in _members(kind) if kind in _MEMBERS else _TRAITS.get(kind, kind) in traits(name):
        return True
    return False if kind in _NARROW or is_familiar(name) else None


def _is_a_model(name: str) -> bool:
    """As a wooden train or a rubber duck is."""
    is_a_likeness = not {"vehicle", "animal", "person", "monster"}.isdisjoint(traits(name))
    *adjectives, _ = name.split()
    return "toy" in adjectives or (is_a_likeness and not _OF_MODELS.isdisjoint(adjectives))


def is_familiar(name: str) -> bool:
    noun = _noun_of(name)
    return (
        noun in _nouns()
        or noun in _synonyms()
        or noun in kinds.LOCKS
        or bool(category(name) or traits(name) or kinds.is_text(name))
    )


def is_a_person(name: str) -> bool:
    is_listed = "person" in traits(name) and "machine" not in traits(name)
    return is_listed or name.rpartition(" ")[2] in _PEOPLE


def is_a_place(name: str) -> bool:
    return bool(is_of_kind(name, "fixture") or is_of_kind(name, "room") or _noun_of(name) in kinds.LOCKS)


def is_a_compound_of(name: str, noun: str) -> bool:
    """As a strongbox is of "box". Only among containers is the ending sure to give the kind."""
    last = name.rpartition(" ")[2]
    return {last, noun} <= kinds.LOCKS and last.endswith(noun)


def _noun_of(name: str) -> str:
    last_two = " ".join(plain_words(name)[-2:])
    noun = last_two if last_two in _nouns() else " ".join(plain_words(head(name)))
    if noun in _nouns() or traits(name):
        return noun
    # A desklamp is a lamp.
    endings = (noun[at:] for at in range(3, len(noun) - 3))
    return next((ending for ending in endings if ending in _nouns() or ending in _synonyms()), noun)
