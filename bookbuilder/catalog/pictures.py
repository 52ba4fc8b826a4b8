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

Names = tuple[str, str]
"""Of a start picture and a finish picture."""


def pairs_in(text: str) -> tuple[Names, ...]:
    return tuple((start, finish) for start, finish in map(str.split, text.split(",")))


SETS = {name: pairs_in(text) for name, text in _SETS.items()}
# Seasonal pictures would date a book that did not ask for them.
SETS["everyday"] = tuple(pair for name in ("animals", "sea", "space", "vehicles", "fantasy") for pair in SETS[name])


def task_key(start: str, finish: str) -> str:
    return f"task_{start}_{finish}".replace("-", "_")


# What fills a drawing where there is color.
_FILLS = {
    (0, 0.1, 0.85, 0): "cheese banana bee sunflower honey chick moon sun comet bus crown star broom corn trophy key "
    "party-popper farmer compass helicopter",
    (0, 0.45, 0.85, 0): "fox lion carrot cat pumpkin fish butterfly planet squirrel fire shell pencil",
    (0, 0.72, 0.62, 0): "balloon watermelon umbrella strawberry crab car fire-engine santa mushroom fuel scarf",
    (0, 0.6, 0.5, 0): "rocket train gift house sled mailbox",
    (0.02, 0.42, 0.08, 0): "cake flower tulip candy yarn octopus fairy unicorn rabbit pig love-letter",
    (0.5, 0, 0.75, 0): "apple frog pear tree leaf turtle island alien dragon dinosaur christmas-tree tractor elf "
    "brontosaurus herb palm-tree clover caterpillar",
    (
        0.48,
        0.05,
        0.02,
        0,
    ): "whale jeans dolphin wave gem earth snowflake sailboat bicycle rainbow astronaut droplet feather",
    (0.3, 0.1, 0.08, 0): "elephant ufo robot satellite anchor battery seal plane rain microphone",
    (0.05, 0.28, 0.55, 0.04): "dog monkey horse bear reindeer snail chestnut mouse hen goat kangaroo camel peanuts",
    (0.1, 0.4, 0.6, 0.05): "door violin coffin beach school hedgehog nest basket package hiking-boot ant",
    (0.28, 0.4, 0, 0): "grapes wizard bat castle vampire",
}
FILLS = {name: ink for ink, names in _FILLS.items() for name in names.split()}
