"""Pictures like those that users bring, each drawn on 1000 by 750 units."""

from math import cos, pi, sin

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

SIZE = (1000, 750)


def arc(x, y, across, down, start=0, end=360):
    angles = np.radians(np.linspace(start, end, 90))
    return [(x + across * cos(angle), y + down * sin(angle)) for angle in angles]


FISH = [*arc(430, 375, 290, 190, 18, 342), (880, 220), (880, 530)]
HOUSE = [(500, 0), (1000, 300), (1000, 750), (600, 750), (600, 480), (400, 480), (400, 750), (0, 750), (0, 300)]
STAR = [(500 + r * sin(k * pi / 5), 400 - r * cos(k * pi / 5)) for k, r in enumerate([350, 150] * 5)]


def paper(color="white", mode="RGB"):
    return Image.new(mode, SIZE, color)


def solid(points, ink="black", on=None):
    image = on or paper()
    ImageDraw.Draw(image).polygon(points, ink)
    return image


def stroke(image, points, ink="black", width=6):
    ImageDraw.Draw(image).line(points, ink, width, "curve")
    return image


def fish(on=None, ink="black", width=6, gaps=()):
    """In outline, with an eye at (260, 330). A gap leaves out the points between two of FISH."""
    image, points, start = on or paper(), [*FISH, FISH[0]], 0
    for stop, resume in (*gaps, (len(points), 0)):
        stroke(image, points[start : stop + 1], ink, width)
        start = resume
    return solid(arc(260, 330, 16, 16), ink, image)


def ruled(squared=False):
    image, ink, pitch = paper(), (170, 195, 235), 32
    for y in range(20, 750, pitch):
        stroke(image, [(0, y), (1000, y)], ink, 2)
    for x in range(20, 1000, pitch) if squared else [90]:
        stroke(image, [(x, 0), (x, 750)], ink if squared else (235, 130, 130), 2)
    return image


def framed(image, width, inset):
    ImageDraw.Draw(image).rectangle((inset, inset, 999 - inset, 749 - inset), outline="black", width=width)
    return image


def clouds(seed, scale, size=SIZE):
    """Smooth noise from -1 to 1, in three bands."""
    coarse = np.random.default_rng(seed).integers(0, 256, (size[1] // scale + 2, size[0] // scale + 2, 3), np.uint8)
    return np.asarray(Image.fromarray(coarse).resize(size, Image.Resampling.BICUBIC), np.float32) / 127.5 - 1


def on_table(sheet, tilt, size=(1300, 1050)):
    wood = np.array((120, 85, 55)) + 22 * clouds(1, 6, (size[0] // 12, size[1]))[..., :1]
    image = Image.fromarray(wood.clip(0, 255).astype(np.uint8)).resize(size)
    turned = sheet.convert("RGBA").rotate(tilt, Image.Resampling.BICUBIC, expand=True)
    image.paste(turned, ((size[0] - turned.width) // 2, (size[1] - turned.height) // 2), turned)
    return image


def photographed(image):
    """Warm, blurred, grainy, and darker toward one side, with the soft shadow of a hand."""
    x, y = np.meshgrid(*(np.linspace(0, 1, side, dtype=np.float32) for side in image.size))
    light = 0.95 - 0.35 * x * x - 0.175 / (1 + np.exp((np.hypot(x - 0.2, y - 1) - 0.4) * 40))
    levels = np.asarray(image.filter(ImageFilter.GaussianBlur(1))) * light[..., None] * np.float32([1, 0.97, 0.9])
    levels += 6 * np.random.default_rng(1).standard_normal(levels.shape, np.float32)
    return Image.fromarray(levels.clip(0, 255).astype(np.uint8))


def busy(seed):
    levels = 128 + 70 * clouds(seed, 150) + 45 * clouds(seed + 1, 30) + 30 * clouds(seed + 2, 6)
    return Image.fromarray(levels.clip(0, 255).astype(np.uint8))


def landscape(seed):
    return solid([(0, 0), (1000, 0), (1000, 330), (700, 180), (420, 340), (200, 250), (0, 380)], "skyblue", busy(seed))


def cat(fur=None):
    """Its head is round (330, 240), with whiskers that stick out; its body has stripes."""
    image = paper()
    ears = [[(215, 170), (225, 40), (310, 115)], [(350, 115), (435, 40), (445, 170)]]
    for part in (arc(570, 490, 320, 200), *ears, arc(330, 240, 150, 135)):
        stroke(solid(part, fur or "white", image), [*part, *part[:2]])
    for x in (280, 380):
        solid(arc(x, 215, 14, 18), "black", image)
    stroke(image, arc(330, 270, 45, 35, 20, 160))
    for y in (240, 300):
        stroke(image, [(235, 270), (90, y)], width=4)
    for x in (600, 680, 760):
        stroke(image, arc(x - 60, 490, 60, 200 * (1 - ((x - 630) / 320) ** 2) ** 0.5, -90, 90))
    return image


def car():
    """Flat colors with no outlines."""
    body = [(60, 540), (60, 380), (230, 350), (330, 170), (680, 170), (790, 350), (940, 390), (940, 540)]
    image = solid(body, (220, 40, 40))
    solid([(365, 205), (490, 205), (490, 320), (300, 320)], (160, 215, 250), image)
    for x in (260, 750):
        solid(arc(x, 550, 35, 35), (200, 200, 200), solid(arc(x, 550, 90, 90), (30, 30, 30), image))
    return image
