from random import Random

from PIL import Image

from bookbuilder.base.geometry import Box, Transform
from bookbuilder.proof.ink.tones import IN_AN_ANSWER, ROUTE, WALL, Tones


def test_many_lines_at_once_read_the_pixels_that_one_does():
    random = Random(1)
    page = Image.frombytes("L", (12, 12), bytes(random.choices([0, 180, 255], [1, 1, 12], k=144)))
    tones = Tones(page, (12, 12), Transform(), Box(0, 0, 12, 12), IN_AN_ANSWER)
    points = [complex(random.uniform(0, 12), random.uniform(0, 12)) for _ in range(40)]
    lines = [(a, b) for a in points for b in points]
    for wanted in ([WALL], [ROUTE], [WALL, ROUTE]):
        lacking = tones.lacking(wanted, lines)
        assert lacking == [set(wanted).isdisjoint(tones.line(*line)) for line in lines]
        assert set(lacking) == {True, False}
    assert tones.lacking([WALL], []) == []
