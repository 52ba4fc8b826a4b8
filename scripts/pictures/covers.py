"""The six layouts, in docs/covers.md."""

from pictures.sheets import strip
from pictures.sources import pages_of

SHORT = "printer: ingramspark\nauthor: Your Name\nanswers: none\n"
FOR_CHILDREN = """theme: playful
paper: color
subject: {0}
chapters: [{{scene: {0}, difficulty: 1 to 2, count: 12}}, {{shape: [{1}], difficulty: 2.2, count: 2}}]
"""
FOR_ADULTS = """chapters:
  - {grid: [circle, hexagon, organic], difficulty: 3.4, count: 12}
  - {shape: [butterfly, leaf], difficulty: 3.4, count: 2}
"""
COVERS = (
    ("Dinosaur Mazes for Kids", "journey, color: orange, ages: 4-8", FOR_CHILDREN.format("dinosaurs", "volcano, egg")),
    ("Under the Sea", "map, ages: 5+", FOR_CHILDREN.format("sea", "whale, fish")),
    ("Unicorn Mazes", "showcase, ages: 3-6", FOR_CHILDREN.format("unicorns", "unicorn, rainbow")),
    ("The Quiet Labyrinth", "medallion, color: navy", FOR_ADULTS),
    ("Easy Mazes for Seniors", "label, color: forest", FOR_ADULTS + "theme: large-print"),
    ("The Big Book of Mazes", "gallery, color: wine", FOR_ADULTS),
)


def draw() -> None:
    configs = (f"title: {title}\n{SHORT}cover: {{layout: {keys}}}\n{rest}" for title, keys, rest in COVERS)
    strip("covers", [pages_of(config, [0], 80)[0].reduce(2) for config in configs], 3)
