"""What everyday nouns suggest that a thing is good for. A thing may have several traits, or none."""

from functools import lru_cache

from pythonian_agents.english.kinds import is_key
from pythonian_agents.english.noun_phrases import core, head
from pythonian_agents.english.text import word_set

_NOUNS = {
    "door": "door doorway gate trapdoor hatch grate grating window portcullis shutter lid panel manhole",
    "container": """
        bag barrel basket bin box briefcase bucket cabinet cage can canister carton case casket chest
        closet coffer coffin cooler crate cupboard drawer dresser envelope folder freezer fridge jar
        locker mailbox oven pack package parcel pot pouch purse refrigerator sack safe sarcophagus satchel
        suitcase toolbox tomb trunk urn vase wallet wardrobe backpack dumpster trashcan desk bottle
    """,
    "entrance": """
        arch archway boat building cabin car castle cave cavern chimney cottage crack crevice elevator
        entrance gap hole house hut lift opening pit portal raft shack shaft shed ship shop temple tent
        tower truck tunnel van vehicle vent well booth pool
    """,
    "climbable": """
        chain cliff fence ladder ledge pillar pole rope stair staircase stairway step tree vine ivy
    """,
    "hiding place": """
        bed bunk bush carpet cushion debris furniture grass hay heap junk leaf leaves mat mattress pile
        pillow rubbish rubble rug sand shelf shelves bookshelf bookcase sofa couch straw trash garbage
        desk body corpse skeleton bone ash ashes nest table bench coat jacket pocket fireplace plant paper
        clothes
    """,
    "cover": """
        bed boulder bookcase carpet curtain drape leaves mat mirror painting picture pile portrait poster
        rock rug statue stone tapestry
    """,
    "button": "button bell buzzer switch key plate brick",
    "lever": "lever handle chain cord rope switch string ring",
    "wheel": "wheel dial knob valve crank tap faucet handle",
    "machine": """
        computer device engine generator machine motor monitor projector radio switch television terminal
        tv console laptop printer recorder
    """,
    "keypad": "keypad keyboard dial combination terminal computer panel safe phone telephone",
    "phone": "phone telephone",
    "writing": """
        book booklet card carving diary document engraving inscription journal label leaflet letter
        magazine manual map memo message newspaper note notebook notice page pamphlet paper parchment
        plaque postcard poster rune scroll sheet sign tablet tome writing brochure
    """,
    "clothing": """
        amulet armor armour badge belt boot bracelet cap cape cloak coat crown dress gauntlet glasses
        glove goggles hat helm helmet jacket mask medallion necklace pendant ring robe shirt shoe suit
        trousers pants uniform clothes clothing
    """,
    "food": """
        apple banana berry berries bread cake candy cheese cookie fish food fruit meat sandwich pill bone
    """,
    "drink": "ale beer coffee juice milk potion tea water wine",
    "light": "lamp lantern flashlight torch candle",
    "fire": "match matchbook lighter torch candle flint",
    "fuel": "candle coal fire fireplace furnace fuse stove torch wood web brazier",
    "weapon": "sword axe blade dagger knife spear mace club pistol gun rifle hammer scimitar machete",
    "blade": "knife sword axe dagger scissors shears saw cutter cutters machete blade",
    "cuttable": "rope vine web wire cord string chain net fence cable",
    "heavy tool": "hammer crowbar axe pick pickaxe mallet bar wrench rock",
    "fragile": "glass window mirror vase crate padlock board plank ice wall",
    "spade": "shovel spade trowel pick pickaxe",
    "soil": "sand dirt earth ground soil mound grave mud snow",
    "key": "card pass lockpick",
    "rope": "rope cord chain cable",
    "anchor": "railing rail hook post pole tree branch beam stump",
    "slot": "slot socket hole recess niche indentation depression keyhole receptacle reader machine",
    "display": "altar pedestal case plinth scale dais shrine",
    "valuable": """
        gold golden silver platinum jewel jeweled jewelled gem diamond emerald ruby sapphire pearl coin
        treasure crystal jade ivory
    """,
    "vessel": "bottle bucket cup flask glass jug mug canteen",
    "water": "fountain lake pond pool river sea stream water well ocean",
    "seat": "bed bench chair couch sofa stool throne",
    "instrument": "flute horn piano harp guitar drum organ violin whistle trumpet",
    "wand": "wand rod staff sceptre scepter",
    "person": """
        man woman boy girl child person lady gentleman guard clerk attendant bartender shopkeeper merchant
        librarian officer policeman soldier captain king queen priest monk wizard witch doctor stranger
        figure friend mother father owner receptionist secretary sailor farmer beggar hermit ghost spirit
        robot
    """,
    "animal": "dog cat bird horse mouse rat frog monkey parrot cow goat sheep pig rabbit",
    "monster": """
        monster beast creature dragon troll ogre orc goblin demon zombie wolf bear snake serpent spider
        elf dwarf bandit thief thug pirate vampire
    """,
    "object": """
        acorn anvil arrow ball balloon bandage banner barricade battery beam bench blanket block bolt bow
        bowl branch broom brush bulb camera cart chalk chandelier charm clock cloth column comb compass
        cone cork counter cube cylinder disc disk doll egg fan feather flag flower fork frame fuse gear
        globe hose idol ink lens lock log magnet model monument mop mural mushroom nail needle net oar orb
        pan peg pen pencil photo photograph pin pipe plug pump pyramid rack rag scaffold screen screw
        screwdriver sculpture shell shield sink skull soap sphere spoon stall stand stick symbol tank tape
        telescope ticket tile toilet token tool towel toy tray tube umbrella wagon watch wig
    """,
    "backdrop": """
        wall floor ceiling ground sun moon cloud hill mountain forest wood light shadow dust wind land
        field valley street city town
    """,
}
_KINDS = {trait: word_set(nouns) for trait, nouns in _NOUNS.items()}


@lru_cache(maxsize=4096)
def traits(name: str) -> tuple[str, ...]:
    """Both nouns of "bottle of water" count."""
    words = core(name)
    nouns = {noun.removesuffix(ending) for noun in (head(name), words[-1]) for ending in ("", "s", "es")}
    if "of" in words[1:]:
        nouns.add(words[words.index("of") - 1])
    found = {trait for trait, kind in _KINDS.items() if nouns & kind}
    if _KINDS["valuable"].intersection(words):
        found.add("valuable")
    if is_key(name):
        found = found - {"button"} | {"key"}
    return tuple(trait for trait in _KINDS if trait in found)
