"""The built-in pairs of start and finish pictures. Each has a phrase, task_START_FINISH, in every language."""

_SETS = {
    "animals": "mouse cheese, dog bone, rabbit carrot, monkey banana, bee sunflower, cat yarn, "
    "squirrel chestnut, horse apple, bear honey, snail strawberry, butterfly tulip, hen chick",
    "space": "rocket planet, astronaut moon, alien ufo, robot battery, satellite earth, comet sun",
    "sea": "turtle island, fish shell, octopus gem, dolphin wave, crab beach, sailboat anchor",
    "vehicles": "car fuel, train station, fire-engine fire, tractor corn, bus school, "
    "ambulance hospital, bicycle house",
    "halloween": "ghost candy, wizard broom, bat castle, spider web, black-cat pumpkin, vampire coffin",
    "christmas": "santa christmas-tree, reindeer sled, snowman scarf, elf gift, penguin snowflake",
    "fantasy": "unicorn rainbow, dragon crown, fairy mushroom, dinosaur egg",
}

# Whole, friendly figures that bear being four inches tall. A cover's hero is one of them, where the book has any.
STARS = """bee black-cat brontosaurus car cat cow dinosaur dog dolphin dragon fairy fire-engine ghost hedgehog horse
    monkey octopus owl parrot penguin pig pirate pumpkin rabbit reindeer rocket snowman squirrel stegosaurus teddy
    tractor train triceratops turtle ufo unicorn whale""".split()  # noqa: SIM905

TROPHY = "🏆"  # on the certificate

# For the cells of a puzzle. Each is compact, and plain even in black lines; no item is a star, which marks a finish.
TOKEN_PICTURES = {
    "obstacle": ("cactus", "fire", "volcano", "spider", "ghost"),
    "item": ("strawberry", "gem", "gift", "apple", "cupcake", "bell", "mushroom", "crown"),
}

Names = tuple[str, str]
"""Of a start picture and a finish picture."""


def pairs_in(text: str) -> tuple[Names, ...]:
    return tuple((start, finish) for start, finish in map(str.split, text.split(",")))


SETS = {name: pairs_in(text) for name, text in _SETS.items()}
# Seasonal pictures would date a book that did not ask for them.
SETS["everyday"] = tuple(pair for name in ("animals", "sea", "space", "vehicles", "fantasy") for pair in SETS[name])


# Where the font has no emoji, one of the scenes' own drawings is a picture, under its name. Each looks left.
DRAWN_HEROES = ("triceratops", "stegosaurus", "ankylosaur", "parasaur", "pterosaur", "pirate", "shipmate", "chest")


def task_key(start: str, finish: str) -> str:
    return f"task_{start}_{finish}".replace("-", "_")
