"""Enough English to tell where a noun phrase ends, without a tagger."""

from pythonian_agents.english.text import word_set


def _inflected(stems: str) -> frozenset[str]:
    return frozenset(stem + ending for stem in stems.split() for ending in ("", "s", "es"))


DETERMINERS = word_set(
    "a an the some your his her its their my this these those several two three four another"
)

FUNCTION_WORDS = (
    DETERMINERS
    | word_set("""
        about above across after again against ago ahead all almost alone along alongside already also
        although always amid among amongst and any anyone anything anyway anywhere apart around as aside
        at atop away back because before behind below beneath beside besides between beyond both but by
        despite down downward downwards during each either else elsewhere enough even ever every everyone
        everything everywhere except far farther few five for forth forward from further half he here him
        himself how however i if in indeed inside instead into inward it itself just least less like many
        maybe me more most much near nearby neither never next no nobody none nor not nothing now of off
        often oh ok okay on once one ones only onto opposite or other others otherwise out outside over
        overhead own past per perhaps please quite rather same seven she since six so somehow someone
        something sometimes somewhat somewhere soon still such ten than that them themselves then there
        though through throughout thus till to together too toward towards under underneath unless unlike
        until up upon upward upwards us very via we what whatever when where whether which while who whom
        whose why with within without yes yet you yourself north south east west northeast northwest
        southeast southwest northern southern eastern western northward southward eastward westward
        northwards southwards eastwards westwards left right am are be been being can cannot could did do
        does done had has have having is may might must shall should was were will would began bent born
        bore brought built came caught drawn fallen fell felt found gave given gone got grown held hewn
        hidden hung kept knew known laid lain lit lost made meant met put said sat seen sent set shown
        shut stood strewn stuck taken thought thrown told took went written carries tries occupies
        dominate
    """)
    | _inflected("""
        allow appear arrive ask become begin believe belong bring carry come consist contain continue
        cover decide descend ascend disappear dominate emerge enter examine expect extend feel fill find
        follow get give go grow hang happen hear hold include indicate keep know lay lead lean leave let
        lie live look loom make mean meet need notice occupy offer prevent provide reach read realize
        realise remain remember rest reveal rise run say see seem serve sit smell stand stretch suggest
        surround take tell think try turn use wait walk want wonder
    """)
)

VERBS_AFTER_NOUNS = word_set("""
    adorns bars bears bends blocks blows branches burns casts climbs closes crosses curves drops ends
    enters faces falls floats flows forks glows heads holds joins lights lines marks moves opens passes
    points reads runs shines shows slopes spans stares starts stops towers twists watches winds
""")
"""Plural nouns at the start of a phrase, and verbs anywhere later."""

ADJECTIVES = word_set("""
    able ajar ancient bad bare beautiful best better big black blank blue bright broad broken brown busy
    careful certain clean clear close cold comfortable cool damp dark dead deep dense different difficult
    dim dirty dry dull dusty easy empty entire faint familiar fine first flat free fresh full giant good
    grand gray great green grey happy hard heavy high hot huge important impossible large last little long
    loud low main massive narrow new nice normal obvious odd old open ordinary pale plain pleasant
    possible pretty purple quiet ready real red rough round rusty second sharp short silent simple single
    small smooth soft solid special steep strange strong sturdy sure tall thick thin third tiny top true
    unusual useful usual various vast visible warm weak wet white whole wide wooden wrong yellow young
""")

ABSTRACT_NOUNS = _inflected("""
    air amount area attention bit bottom center centre chamber chance corner corridor course darkness day
    deal direction distance edge effect end exit fact feet foot front game hall hallway hand head horizon
    hour idea inch interest junction kind life lot luck matter middle mile mind minute moment morning name
    night number part passage passageway path people place point purpose reason rest road room route score
    sense shape side sight size sky smell sort sound space state street surface thing time today trail
    type use view way week word work world year abuse age appearance beauty breath care century centuries
    condition darkness design detail effort entry error eye example finger force form glance help
    impression length light manner material movement noise order pattern position power problem quality
    section series service situation style term touch trouble turn value width
""")

NOUNS_LIKE_VERBS = word_set("""
    awning bed building carving ceiling clothing drawing earring engraving fly jelly king lily lettering
    opening painting railing ring seed shed sled sling spring string swing trolly weed wing writing
""")
"""They end in -ed, -ing or -ly."""

DISTINGUISHING = word_set("""
    red orange yellow green blue indigo violet purple pink brown black white grey gray tan beige gold golden
    silver bronze copper left right middle upper lower top bottom inner outer north south east west first
    second third fourth fifth sixth new old
""")
"""Words that tell apart things of one kind."""

PORTABLE_NOUNS = word_set("""
    abacus accordion acid adapter adaptor aerosol album almanac ammo ammunition ampoule anchor ankh antenna
    antidote antler artefact artifact ashtray aspirin astrolabe atlas auger awl bagel bagpipe baguette bait
    balm bangle banjo banknote banner barometer baseball basketball bauble beacon bead bellows bible bill
    binder binoculars blindfold blotter blowtorch bomb bookmark boomerang bottlecap bouquet bra bridle buckle
    bullet bundle butter cabbage calculator camcorder candelabra candelabrum candlestick cane cannonball
    cardigan cartridge cash cask cassette catalog catalogue catapult censer cereal charger cheque cherry
    chessboard chopstick cigar cigarette circlet circuit clam clamp clasp claw cleaver clip clipboard cloth
    clover coaster coconut cog coil collar comic conch corkscrew corset coupon crayon cream crossbow crucible
    crucifix crumb crust crutch cucumber cufflink cutlery daisy dart decanter deed detergent detonator diaper
    dice dime dish diskette dollar domino dough drawing drill dropper drug drumstick dumbbell duster dustpan
    dye earphone earplug easel eraser explosive extinguisher eyeball eyeglass eyepatch fabric fang fertilizer
    fez figurine film filter firecracker firework fishhook flag flagon flare flipper flour football forceps
    fossil frisbee fungus funnel garland garlic garment gasket gavel gemstone geode gift ginger girdle glue
    grail grape grapefruit grapnel grease grenade gum gunpowder hairbrush hairpin handkerchief handset hanger
    hankie harness harpoon headband headdress herb herring hilt holster hoop horseshoe hourglass icicle
    inkwell insect jam javelin jelly jerkin jersey jigsaw jumper kerchief kerosene ketchup keychain keyring
    kite lace ladle lanyard lasso leash lemon lettuce licence license lily lime lint lipstick lodestone
    lollipop lotion loupe lozenge mandolin marble marker marshmallow matchstick medal medicine megaphone melon
    microchip microfilm microphone microscope mint missile mitre moccasin module money monocle mortar
    mousetrap muffin musket mustard muzzle napkin necktie nickel noose nozzle nutcracker ocarina oil oilcan
    ointment olive ornament oyster pacifier paddle pager paint paintbrush pajama palette pancake paperback
    paperclip paperweight papyrus parachute parasol passport paste peach pebble peel penny pentacle pepper
    perfume periscope permit pestle petal phial pickle pike pill pillowcase pincer pineapple pitchfork piton
    placemat plate platter plum plume poison poncho poppy popsicle powder prescription pretzel prism probe
    prod propeller protractor pudding pulley pumpkin puppet putty puzzle pyjama quill quilt quiver racket
    racquet radish raisin rake rattle record reel relic resin rocket rosary rose ruler sachet saddle salami
    salt salve sardine saucepan saucer scabbard schematic seashell seaweed serum sextant shampoo sheath
    shoelace shorts silverware skate skateboard sketch skewer ski skillet sling slingshot sliver snorkel
    snowball snuffbox souvenir spatula specimen spellbook spice spindle splinter sponge spool spray sprig
    sprocket spyglass stamp staple stapler statuette stethoscope stiletto stocking stone stopper stopwatch
    strawberry stub stylus sweatshirt swimsuit syringe syrup tack talisman tambourine tankard tar teabag
    teacup teaspoon teddy teeth textbook thermometer thimble thorn tile timer tinder tissue toast tobacco
    toffee toga tomato tongs toolkit tooth toothbrush toothpaste toothpick totem transistor trident trinket
    tripod trombone trophy truncheon tulip tuna turkey turnip tusk tuxedo tweezers twig ukulele underwear
    utensil vaccine vegetable veil videotape vinegar visor voucher wafer walnut washcloth watermelon wax
    weapon wedge whetstone whip wishbone wool worm wrapper wreath wristwatch yarn yo-yo yogurt
""")
"""Things that can be picked up, other than those that have a trait."""

PLACE_NOUNS = word_set("""
    airlock alcove alley antechamber apartment archive arena armoury atrium balcony ballroom bank bar barn
    barracks bay bazaar beach belfry bridge bunker cabin cafe cafeteria camp canyon cave cavern church
    classroom clearing cliff cloakroom closet cockpit compartment cottage courtyard cove crossroads crypt
    deck den dock dormitory dungeon entrance farmyard field forest forge galley gatehouse glade graveyard
    greenhouse grotto grove gym hangar harbor harbour hold hut infirmary inn jetty jungle junction lab
    laboratory lagoon lair larder laundry loft market meadow mill observatory orchard park parlour passage
    pasture pier platform plaza quarters quay reception riverbank road roof rooftop sanctum shop shore
    shrine smithy square stage stairwell storeroom swamp tavern temple terrace tomb tower tunnel turret
    vault village ward warehouse wood woods yard
""")
"""What the places of a small world are commonly called, other than the rooms of a house."""
