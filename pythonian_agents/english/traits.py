"""What everyday nouns suggest that a thing is good for. A thing may have several traits, or none."""

from functools import lru_cache

from pythonian_agents.english.kinds import is_key
from pythonian_agents.english.noun_phrases import core, head
from pythonian_agents.english.text import word_set

_NOUNS = {
    "door": """
        airlock bulkhead curtain door doorway flap gate grate grating grille hatch lid manhole panel
        portcullis porthole shutter skylight trapdoor window
    """,
    "container": """
        armoire attache backpack bag barrel basket bin bottle box briefcase bucket bureau cabinet cage can
        canister capsule carrier carton case casket chest closet coffer coffin compartment container cooker
        cooler crate crock cupboard desk dishwasher dispenser drawer dresser dumpster envelope file folder
        footlocker freezer fridge hamper handbag holdall icebox jar keg kit knapsack locker locket luggage
        lunchbox mailbox microwave nightstand oven pack package packet pail parcel pocket pot pouch purse
        refrigerator rucksack sack safe sarcophagus satchel sideboard stove strongbox suitcase tin tomb
        toolbox trashcan trunk tub urn vase vault wallet wardrobe washer
    """,
    "entrance": """
        alcove alley arch archway barn boat booth building cabin car castle cave cavern cell chimney church
        chute closet cottage crack crawlway crevasse crevice crypt doorway duct elevator entrance fireplace
        fissure gap garage gazebo grotto hole house hut inn kennel lift lighthouse mausoleum mine niche
        opening outhouse pavilion pit pod portal pub raft sewer shack shaft shed shelter ship shop shrine
        stable store tavern temple tent tomb tower trailer truck tunnel van vehicle vent well
    """,
    "climbable": """
        beanstalk bough branch chain cliff column drainpipe fence gangway ivy ladder ledge mast oak pillar
        pine pole rigging rock rope rung scaffold scaffolding slope stair staircase stairway step tree trellis
        vine
    """,
    "hiding place": """
        armchair ash ashes bed bedding bench blanket body bone bookcase bookshelf bookshelves bracken bramble
        bunk bush carpet cloak clothes coat corpse cot couch counter crate cushion debris desk dust fireplace
        flowerbed foliage furniture garbage grass hay haystack heap hedge jacket junk laundry leaf leaves
        litter mat mattress moss mound muck nest paper pile pillow plant pocket rack rag reed refuse remains
        rubbish rubble rug sand sawdust scrap seat shelf shelves shrub shrubbery sink skeleton sofa stack
        straw table toilet trash undergrowth weed workbench wreck wreckage
    """,
    "cover": """
        bookcase boulder carpet curtain doormat drape flagstone floorboard mat mirror painting picture
        portrait poster rug slab tapestry tarp tarpaulin
    """,
    "button": "alarm bell button buzzer doorbell key pedal stud switch trigger",
    "lever": """
        bolt chain cord handle joystick latch lever plunger pullcord rope sconce string switch throttle
    """,
    "wheel": "capstan crank dial doorknob faucet handle knob screw spigot tap valve wheel winch windlass",
    "machine": """
        apparatus appliance boiler camera computer console contraption control copier detector device
        dispenser engine fan furnace gadget generator heater intercom laptop lathe machine mechanism microwave
        monitor motor oven player printer projector pump radio reactor recorder robot scanner shower stereo
        switch television terminal toaster transmitter tv typewriter vcr
    """,
    "keypad": """
        combination computer dial keyboard keypad lock pad padlock panel phone safe telephone terminal
    """,
    "phone": "cellphone intercom phone telephone",
    "writing": """
        advertisement article billboard blueprint book booklet brochure calendar card carving certificate
        chart clipping diary dictionary directory document dossier encyclopedia engraving epitaph file flyer
        folder glyph graffiti gravestone guide guidebook headstone hieroglyph inscription instruction journal
        label leaflet ledger letter lettering list logbook magazine mail manual manuscript map marking memo
        menu message newspaper note notebook notepad notice novel page pamphlet paper parchment placard plaque
        poem postcard poster printout receipt recipe register report rune schedule scrap scroll sheet sign
        signpost slip sticker tablet tag telegram text ticket timetable tombstone tome volume will writing
    """,
    "clothing": """
        amulet apron armor armour badge bandana bathrobe belt beret blouse bonnet boot bracelet brooch cap
        cape cloak clothes clothing coat costume coverall crown disguise dress earmuff earring gauntlet
        glasses glove goggles gown hat headphone headset helm helmet hood jacket jeans mask medallion mitten
        necklace overall overcoat pants parka pendant raincoat ring robe sandal sash scarf shawl shirt shoe
        skirt slipper sneaker sock spacesuit spectacles suit sunglasses sweater tiara tie trousers tunic
        turban uniform vest waistcoat wetsuit wig
    """,
    "food": """
        apple bacon banana bean beef berries berry biscuit bone bread bun burger cake candy carrot cheese
        chicken chip chocolate cookie corn cracker donut doughnut egg fish food fruit grain ham hamburger
        honey loaf lunch meal meat mushroom nut oat onion orange pastry peanut pear pie pizza popcorn potato
        ration rice salad sandwich sausage seed snack soup steak stew sugar
    """,
    "drink": """
        ale beer brandy champagne cider cocktail coffee cola elixir gin juice lemonade liquid liquor mead milk
        potion rum soda tea vodka water whiskey whisky wine
    """,
    "light": "candle flashlight glowstick headlamp lamp lantern lightstick penlight torch",
    "fire": "candle flint lighter match matchbook matchbox tinderbox torch",
    "fuel": """
        bonfire brazier campfire candle charcoal coal cobweb dynamite fire fireplace firewood furnace fuse hay
        incense kindling log stove straw torch web wick wood
    """,
    "weapon": """
        axe bat bayonet blade blaster broadsword club cudgel cutlass dagger gun halberd hammer hatchet knife
        lance longsword mace machete pistol rapier revolver rifle saber sabre scimitar shotgun spear sword
    """,
    "gun": "blaster crossbow gun pistol revolver rifle shotgun",
    "blade": """
        axe blade clipper cutlass cutter cutters dagger hacksaw hatchet knife machete penknife razor saw
        scalpel scissors scythe shard shears sickle sword
    """,
    "cuttable": """
        bramble cable chain cobweb cord fence hedge net ribbon rope strap string tape thread twine vine web
        wire
    """,
    "heavy tool": """
        axe bar brick chisel crowbar hammer hatchet mallet pick pickaxe pliers poker prybar rock screwdriver
        sledgehammer spanner wrench
    """,
    "fragile": "board crate glass ice lock mirror padlock pane plank plaster seal urn vase wall window",
    "rock": "boulder rock rubble seam stone vein",
    "part": "battery bulb cartridge cassette chip cog disc disk film fuse gear lens plug slide tape token",
    "spade": "hoe pick pickaxe scoop shovel spade trowel",
    "soil": "beach clay dirt dune earth flowerbed grave gravel ground mound mud patch sand snow soil",
    "key": "card keychain keyring keys lockpick pass passcard",
    "rope": "cable chain cord line rope string twine",
    "anchor": """
        banister beam bollard branch column hook peg pillar pipe pole post rail railing ring spike stake stump
        tree
    """,
    "slot": """
        aperture cavity depression drive groove holder hole hollow indentation keyhole machine niche notch
        opening outlet port reader receptacle recess scanner slit slot socket
    """,
    "display": """
        altar case dais mantel mantelpiece pedestal platform plinth podium scale shelf shrine stand tray
    """,
    "valuable": """
        amethyst bullion chalice coin crown crystal diamond doubloon emerald gem goblet gold golden ingot
        ivory jade jewel jeweled jewelled jewellery jewelry necklace nugget opal pearl platinum precious
        priceless ruby sapphire scepter sceptre silver tiara topaz treasure valuable
    """,
    "vessel": """
        beaker bottle bowl bucket canteen cauldron cup flask glass goblet jug kettle mug pail pitcher pot
        teapot thermos vial waterskin
    """,
    "water": """
        brook canal creek fountain lagoon lake moat ocean pond pool puddle river sea spring stream swamp water
        waterfall well
    """,
    "seat": "armchair bed bench bunk chair cot couch hammock pew seat settee sofa stool table throne",
    "instrument": """
        bell bugle chime drum fiddle flute gong guitar harmonica harp horn lute lyre organ piano trumpet
        violin whistle
    """,
    "wand": "baton rod scepter sceptre staff stick wand",
    "person": """
        actor agent alchemist android assistant attendant aunt baby baker banker barkeep barmaid barman
        bartender beggar blacksmith boss boy brother butcher butler captain caretaker cashier chef child clerk
        clown conductor cook cop corporal cousin customer daughter dealer detective doctor driver druid dwarf
        elf engineer fairy farmer father fellow ferryman figure fisherman foreman friend gardener gatekeeper
        genie gentleman ghost girl gnome grandfather grandmother guard guy gypsy hermit host hostess hunter
        husband innkeeper inspector janitor jester judge keeper kid king knight lad lady lawyer leprechaun
        librarian lieutenant lord magician maid maiden man manager mayor mechanic merchant mermaid miner monk
        mother neighbor neighbour nun nurse officer owner passenger peasant peddler person pilot policeman
        postman priest prince princess prisoner professor proprietor queen receptionist reporter robot sage
        sailor salesman scientist secretary sentry sergeant servant sheriff shopkeeper sister soldier son
        sorcerer sorceress spirit stranger student teacher technician teller tourist trader tramp traveler
        traveller uncle vendor vicar villager waiter waitress warden watchman wife witch wizard woman worker
        youth
    """,
    "animal": """
        ape bat bee bird bull camel canary cat chicken cow crab crow deer dog dolphin donkey dove duck eagle
        elephant fox frog goat goose hamster hen horse hound kitten lizard monkey mouse mule owl parrot pig
        pigeon pony puppy rabbit rat raven seagull sheep squirrel swan toad tortoise turtle unicorn
    """,
    "monster": """
        alien alligator assassin bandit bear beast creature crocodile demon dragon ghoul giant goblin golem
        gorilla hydra kobold lion minotaur monster mummy mutant ogre orc pirate robber scorpion serpent shark
        snake spider thief thug tiger troll vampire werewolf wolf wraith yeti zombie
    """,
    "object": """
        acorn anvil arrow ball bandage barricade battery block bow broom brush bulb chalk chandelier charm
        clock comb compass cone cork cube cylinder disc disk doll feather fork frame gear globe hose idol ink
        lens magnet model monument mop mural needle oar orb pan pen pencil photo photograph pin plug pyramid
        screen sculpture shell shield skull soap sphere spoon stall symbol tank telescope token tool towel toy
        tube umbrella watch
    """,
    "vehicle": """
        airplane balloon bicycle bike boat bus cab canoe car carriage cart coach dinghy helicopter jeep
        motorcycle plane raft rowboat ship shuttle sled submarine taxi tractor train tram truck van vehicle
        wagon
    """,
    "lock": "handcuff keyhole lock manacle padlock shackle",
    "fastener": "bolt hinge nail nut screw",
    "plant": "flower plant sapling seedling",
    "backdrop": """
        air ceiling city cloud darkness dust field floor fog forest ground hill horizon land light mist moon
        mountain rain shadow sky star street sun sunlight town valley wall wind wood world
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
    if is_key(name) or "key" in found:
        found = found - {"button"} | {"key"}
    return tuple(trait for trait in _KINDS if trait in found)
