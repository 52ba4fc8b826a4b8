"""Seeded random configs, as sellers and teachers would wish them. Some ask for more than their pages can hold."""

import random

LEVELS = ["first", "beginner", "easy", "medium", "hard", "expert", "extreme"]
SHAPES = ["heart", "star", "cat", "giraffe", "anchor", "butterfly", "fish", "guitar", "B", {"text": "Alexandra"}]
GRIDS = ["square", "hexagon", "triangle", "circle", "octagon", "brick", "wavy", "organic"]
QUESTIONS = [
    {"question": "What is the capital of France?", "right": "Paris", "wrong": ["Rome", "Madrid"]},
    {"question": "Which planet is the largest?", "right": "Jupiter", "wrong": ["Mars", "Venus"]},
    {"question": "How many legs has a spider?", "right": "eight", "wrong": ["six", "ten"]},
]
IN_SCENES = ["avoid", "collect", "keys", {"message": "WELL DONE"}, {"quiz": "addition"}]
KINDS = [
    *IN_SCENES,
    *("one-way", "floors", {"floors": 3}, {"keys": 3}, {"collect": 5}, {"message": "HAPPY BIRTHDAY GRANDMA"}),
    *({"trail": "1 to 20"}, {"trail": "A to Z"}, {"trail": "5 to 100", "step": 5}),
    *({"quiz": "multiplication", "table": 7}, {"quiz": QUESTIONS}),
]
STORY = "Pip woke up hungry. The pantry was empty, and the rain was on its way. Off he went to find his supper."
NAMES = ["Ava", "Christopher", "Bo", "Maximilian", "Zoe"]


def _level(dice, lowest, highest):
    first = dice.randint(lowest, highest)
    last = min(first + dice.choice([0, 0, 1, 2]), highest)
    return LEVELS[first] if first == last else f"{LEVELS[first]} to {LEVELS[last]}"


def _chapter(dice, theme, sorts):
    highest = dice.choice([3, 4, 4] if theme == "playful" else [3, 4, 5, 6])
    chapter = {"count": dice.randint(1, 4), "difficulty": _level(dice, 1, highest)}
    match dice.choice(sorts):
        case "scene":
            chapter |= {"scene": dice.choice(["farm", "sea", "space"]), "difficulty": _level(dice, 0, min(highest, 4))}
            chapter |= {"puzzle": dice.choice(IN_SCENES)} if dice.random() < 0.4 else {}
        case "shape":
            chapter |= {"shape": dice.sample(SHAPES, dice.choice([1, 1, chapter["count"]]))}
            chapter |= {"grid": dice.choice(["hexagon", "organic"])} if dice.random() < 0.3 else {}
        case "hidden":
            chapter |= {"hidden": dice.sample(["heart", "fish", "A", "star", "cat"], chapter["count"])}
        case "kind":
            chapter |= {"puzzle": dice.choice(KINDS)}
            chapter |= {"grid": "hexagon"} if dice.random() < 0.2 else {}
        case "grid":
            chapter |= {"grid": dice.sample(GRIDS, dice.choice([1, chapter["count"]]))}
            chapter |= dice.choice([{}, {"loops": 0.3}, {"ends": "center"}])
        case "weave":
            chapter |= {"weave": True, "grid": dice.choice(["square", "hexagon", "circle"])}
        case "size":
            across = dice.choice([10, 15, 20, 30, 40])
            chapter = {"count": chapter["count"], "size": f"{across}x{across * 5 // 4}"}
        case "mixed":
            chapter |= {"count": 4} | dice.choice(
                [
                    {"scene": ["farm", "none"], "shape": ["none", "heart"]},
                    {"puzzle": ["none", *dice.sample(KINDS, 2)]},
                    {"hidden": ["star", "none"], "weave": [False, True]},
                ]
            )
    chapter |= {"per_page": dice.choice([2, 2, 4, 6])} if dice.random() < 0.25 else {}
    return chapter | ({"story": [STORY]} if dice.random() < 0.15 else {})


def wish(seed, sorts=("plain", "scene", "shape", "hidden", "kind", "kind", "grid", "weave", "size", "mixed")):
    """The keys of a config, whose chapters are of these sorts."""
    dice = random.Random(seed)
    theme = dice.choice(["playful", "playful", "classic", "classic", "large-print"])
    book = {"title": "Wishes", "seed": seed, "theme": theme}
    chapters = [_chapter(dice, theme, sorts) for _ in range(dice.randint(1, 3))]
    who = dice.choice(["seller", "seller", "parent", "teacher"])
    if who == "seller":
        book |= {"printer": dice.choice(["kdp", "kdp", "lulu"]), "trim": dice.choice(["letter", "letter", "6x9"])}
        if dice.random() < 0.3:
            book["pages"] = dice.choice([32, 40])
            chapters.insert(0, {"difficulty": "beginner to easy"})
        else:
            chapters.insert(0, {"count": dice.choice([10, 24, 24, 24]), "difficulty": "beginner to easy"})
    else:
        book["trim"] = dice.choice(["letter", "letter", "a4", "a4", "a5", "a4 landscape", "8x8"])
    if who == "teacher":
        pupils = [{"name": name, "level": dice.choice(LEVELS[1:5])} for name in dice.sample(NAMES, 2)]
        book["pupils"], chapters = [*pupils, "Lee"], chapters[:1]
        if dice.random() < 0.3:
            chapters = [
                {
                    "difficulty": "easy",
                    **dice.choice([{"puzzle": {"message": "WELL DONE {NAME}"}}, {"shape": "{name}"}]),
                }
            ]
    book |= {"answers": {"per_page": dice.choice([4, 6, 9])}} if dice.random() < 0.15 else {}
    return book | {"chapters": chapters}
