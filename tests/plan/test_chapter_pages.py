"""A chapter's own words, pictures, frame, pages and colors, as the finished PDF has them."""

import re
from pathlib import Path

import pypdf
import pypdfium2
import pytest
from PIL import Image, ImageDraw
from spoiling import paint

HEAD = "title: T\nseed: 1\ntheme: playful\nfront: none\nback: none\n"
SHEETS = HEAD + "layout: worksheets\npaper: color\n"
FIFTY_WORDS = " ".join(["Once upon a time a little mouse lived under stairs."] * 5)


def chapters(*keys):
    return "chapters:\n" + "".join(f"- {{count: 1, size: 5x6, {one}}}\n" for one in keys)


def opened(path="output/book.pdf"):
    return pypdfium2.PdfDocument(Path(path).read_bytes())


def rendered(page, path="output/book.pdf"):
    with opened(path) as pdf:
        return pdf[page].render().to_pil().convert("RGB")


def size_of(word, page):
    with opened() as pdf:
        text = pdf[page].get_textpage()
        return pypdfium2.raw.FPDFText_GetFontSize(text, text.search(word).get_next()[0])


def images(page):
    with opened() as pdf:
        return [one.get_bounds() for one in pdf[page].get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])]


def span(maze):
    """Of a maze of 5 by 6, with its outer cells whole."""
    return [(max(axis) - min(axis)) * n / (n - 1) for axis, n in zip(zip(*maze["cells"]), (5, 6))]


def passes(run):
    result = run("check", "book.yaml", "--jobs", "1")
    assert result.status == 0, result.out + result.err


def test_pictures_are_large_and_the_maze_covers_half_the_page(make, exported):
    Image.new("RGB", (400, 400), "red").save("red.png")
    make(HEAD + "answers: none\nchapters: [{count: 3, size: 5x6, pictures: {start: red.png, finish: red.png}}]")
    for maze in exported():
        width, height = span(maze)
        assert width * height > 0.45 * 612 * 792
        assert [1.2 < (right - left) / 72 < 1.51 for left, _, right, _ in images(maze["page"] - 1)] == [True, True]


def test_pictures_give_way_to_fine_cells(make):
    Image.new("RGB", (400, 400), "red").save("red.png")
    sizes, pictures = [], "pictures: {start: red.png, finish: red.png}"
    for size in ("12x8", "45x20"):
        make(SHEETS + f"trim: 5x8\nchapters: [{{count: 1, size: {size}, per_page: 2, ends: corners, {pictures}}}]")
        sizes.append(max(right - left for left, _, right, _ in images(0)))
    assert sizes[1] < 0.8 * sizes[0]


def test_a_task_hides_no_rule_and_may_come_alone(make, texts):
    Image.new("RGB", (400, 400), "red").save("red.png")
    make(
        SHEETS
        + chapters(
            "weave: true, loops: 0.3",
            "pictures: {task: Mine!}, show_ends: false",
            "pictures: {finish: bone}",
            "pictures: {start: red.png}",
            "title: As ever",
        )
        + "- {count: 1, hidden: heart, difficulty: easy, pictures: {task: Mine!}}"
    )
    pages = texts()
    assert re.search("the cheese.*under the bridges.*more than one way", pages[0])
    assert re.search("Mine!.*Pick your own", pages[1]) and re.search("Mine!.*shade each patch", pages[5])
    assert "Lead the dog to its bone." in pages[2]
    assert "our friend" in pages[3] and len(images(3)) == 1
    assert "the bee" in pages[4]  # the fifth pair


def test_stories_and_long_tasks_stay_readable_and_take_room(make, exported, texts):
    make(
        SHEETS
        + f"chapters:\n- {{count: 3, size: 5x6, story: [{FIFTY_WORDS}, Short.]}}\n"
        + f"- {{count: 1, size: 5x6, pictures: {{task: {FIFTY_WORDS}}}}}\n"
        + "- {count: 4, per_page: 4, size: 5x6, story: [A, '', Shared]}"
    )
    assert [FIFTY_WORDS in page for page in texts()] == [True, False, False, True, False]
    assert size_of("Once", 0) == size_of("Once", 3) == 16 and size_of("Shared", 4) >= 12
    long, short, none = (span(maze)[1] for maze in exported()[:3])
    assert long < short <= none


def test_a_story_that_leaves_no_room_is_refused_with_a_length_that_fits(make):
    def book(words):
        return SHEETS + f"trim: 5x8\nchapters:\n- count: 2\n  size: 5x6\n  story:\n  - Short\n  - {'mouse ' * words}"

    refusal = make(book(200), status=2).err
    most = re.search(r"book.yaml:14: this story of 200 words .* maze 2.*story to (\d+) words", refusal, re.S)[1]
    make(book(int(most)))


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("story: [One, Two]", "story has 2 texts, but the chapter has 1 maze"),
        ("style: {wall_colour: yellow}", "too pale for walls"),
        ("style: {route_color: '#bbb'}", "too pale for an answer's route"),
        ("style: {fill_color: black}", "no wall or pencil line would show"),
        ("style: {wall_color: blue}", "paper: color"),
        ("style: {wall_collor: blue}", "Did you mean wall_color?"),
        ("frame: flowers", "frame: border.png"),
        ("frame: blank.png", "blank.png is blank"),
        ("pictures: {}", "a start, a finish or a task"),
    ],
)
def test_what_cannot_be_printed_is_refused_at_its_line(make, keys, words):
    Image.new("RGB", (20, 20), "white").save("blank.png")
    refusal = make(HEAD + chapters(keys), status=2).err
    assert refusal.startswith("book.yaml:7: ") and words in refusal


def test_a_chapters_style_overrides_the_books_and_passes_the_proof(make, run, exported):
    own = ("style: {wall_color: orange, route_color: blue}", "style: {paths: roads, fill_color: navy}")
    plain = [maze["passages"] for maze in exported(SHEETS + chapters("title: A", "title: B"))]
    make(SHEETS + "style: {fill_color: yellow}\nvariants: {bw: {paper: white}}\n" + chapters(*own))
    passes(run)
    mazes = exported()
    assert [maze["passages"] for maze in mazes] == plain

    def colors(page, path="output/book.pdf"):
        return [color for _, color in sorted(rendered(page, path).getcolors(1 << 20), reverse=True)]

    _, (red, green, blue), wall = colors(0)[:3]
    assert min(red, green) > 230 > blue > 130 and wall[0] > 3 * wall[2]
    (x, y), (red, _, blue) = mazes[1]["cells"][0], colors(1)[1]
    assert rendered(1).getpixel((x, 792 - y)) == (255, 255, 255) and blue > red > 190
    assert any(blue > red + 150 for red, _, blue in colors(0, "output/book-answers.pdf")[:6])
    assert all(len(set(color)) == 1 for color in colors(0, "output/book-bw.pdf"))
    x, y = mazes[0]["cells"][12]
    paint(Path("output/book.pdf"), 1, f"1 g {x - 90} {y - 90} 180 180 re f")
    assert "[wall-missing]" in run("check", "book.yaml", "--jobs", "1").err


def test_mazes_keep_inside_a_border_and_lie_on_paper_over_a_background(make, run, exported):
    border = Image.new("RGB", (340, 440), "white")
    ImageDraw.Draw(border).rectangle((0, 0, 339, 439), outline="blue", width=50)
    border.save("border.png")
    Path("night.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 30"><path d="M0 0H40V30H0Z" fill="navy"/>'
        '<circle cx="20" cy="15" r="4" fill="gold"/></svg>'
    )
    make(HEAD + "paper: color\nanswers: none\n" + chapters(*["frame: border.png"] * 2, "frame: night.svg"))
    passes(run)
    first, _, third = (rendered(maze["page"] - 1) for maze in exported())
    assert first.crop((70, 60, 100, 730)).getcolors() == [(30 * 670, (0, 0, 255))]
    assert first.getpixel((10, 400)) == (255, 255, 255) and sum(third.getpixel((45, 400))) < 300
    pages = pypdf.PdfReader("output/book.pdf").pages
    assert len({image.indirect_reference.idnum for page in pages for image in page.images}) == 1


def test_a_frame_for_a_service_is_fine_enough_and_bleeds(make):
    book = HEAD + "printer: kdp\ntrim: 5x8\nbleed: true\ncover: false\nanswers: none\n"
    book += chapters(f"frame: grey.png, after: [{', '.join(['notes'] * 22)}]")
    Image.new("L", (500, 800), 120).save("grey.png")
    size = re.search(r"book.yaml:12: .* at least (\d+) x (\d+) pixels", make(book, status=2).err, re.S).groups()
    Image.new("L", tuple(map(int, size)), 120).save("grey.png")
    make(book)
    page = rendered(1)
    assert {page.getpixel((x, y)) for x in (1, page.width - 2) for y in (1, page.height - 2)} == {(120, 120, 120)}


def test_pages_before_and_after_keep_contents_and_references_true(make, exported, texts):
    own = "before: [{title: Ahead, text: x}, notes], after: [{text: Well done}, certificate]"
    make(HEAD.replace("front: none", "front: [contents]") + chapters(f"title: Alpha, {own}", "title: Beta"))
    pages, (first, second) = texts(), exported()
    order = [next(n for n, page in enumerate(pages[1:], 2) if word in page) for word in ("Ahead", "Alpha", "Well done")]
    assert order == [2, 5, first["page"] + 1] and "Certificate" in pages[8]
    for title, number in re.findall(r"(Alpha|Beta|Answers) (\d+)", pages[0]):
        assert int(number) % 2 and title in pages[int(number) - 1]
    assert f"page {second['answer_page']}" in pages[second["page"] - 1]
    assert f"Maze 2 page {second['page']}" in pages[second["answer_page"] - 1]
