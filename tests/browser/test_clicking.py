"""What can be done to an open book, and what happens when things go wrong."""

import base64
import io
import re
from urllib.parse import urlsplit

import pytest
from PIL import Image, ImageDraw
from playwright.sync_api import expect
from serving import served

from bookbuilder.base.bundled import FONTS
from bookbuilder.config.editing import move
from bookbuilder.config.keys.schema import Book
from bookbuilder.edition.file import read_edition

BOOK = """\
# My notes stay.
title: Clicks   # here too
seed: 7
theme: playful
front: [title]
back: none
chapters:
  - title: Farm
    scene: farm
    difficulty: beginner to easy
    count: 3

  - title: Walls
    difficulty: easy
    count: 2
"""
ONE = ("chapters", 0)


@pytest.fixture
def user(user):
    user.open(BOOK)
    return user


def turn_to(user, name):
    user.page.get_by_role("navigation").get_by_role("button", name=re.compile(f"{name}$")).first.click()
    user.wait()


def test_each_click_changes_one_maze_and_undo_brings_back_the_file_and_the_pages(user, exported):
    turn_to(user, "Maze 1")
    first, other = user.pictures()
    place = user.page.locator(".page").first.bounding_box()
    user.check_access()
    user.click("Show answer")
    assert user.pictures()[0] != first and user.config.read_text() == BOOK
    user.click("Show answer")
    seen = [first]
    steps = [
        ["Draw another"],
        ["Harder"],
        ["Scene", "Space"],
        ["Shape", "Heart"],
        ["Puzzle", "Message"],
        ["Goal", "Owl"],
    ]
    for names in steps:
        user.click(*names, exact=False)
        assert user.pictures()[0] not in seen and user.pictures()[1] == other, names
        assert user.page.locator(".page").first.bounding_box() == place
        seen.append(user.pictures()[0])
    user.type("Secret message", "HI MOM")
    user.field("Task").press_sequentially(" Go!")
    user.type("Story", "It was night.")
    user.click("Later")
    expect(user.page.get_by_role("heading", name="Maze 2")).to_be_visible()
    changed, shown = user.config.read_text(), user.pictures()
    for _ in range(len(steps) + 4):
        user.button("Undo").click()
    user.wait()
    assert user.config.read_text() == BOOK and user.pictures() == [first, other]
    for _ in range(len(steps) + 4):
        user.button("Redo").click()
    user.wait()
    assert user.config.read_text() == changed and user.pictures() == shown
    expect(user.page.locator(".toast")).to_have_text("Done again: a moved maze")
    user.click("Earlier")
    thumbnails = user.page.get_by_role("navigation")
    thumbnails.get_by_role("button", name="Maze 1").drag_to(thumbnails.get_by_role("button", name="Maze 2"))
    user.wait()
    turn_to(user, "Maze 3")
    user.click("Remove")
    mazes = exported(config=user.config)
    assert [(one["place"], one["shape"], one["puzzle"]) for one in mazes[:2]] == [
        (2, None, None),
        (1, "heart", "message"),
    ]
    assert len(mazes) == 4 and mazes[1]["pictures"][1] == "owl"


def test_galleries_are_searched_and_a_chapter_mixes_its_scenes(user):
    turn_to(user, "Chapter page")
    user.check_access()
    user.click("Shape", exact=False)
    user.check_access()
    user.field("Search").fill("giraf")
    expect(user.page.locator("dialog .tile")).to_have_text(["Giraffe"])
    user.field("A name or word").fill("Mia")
    user.click("Use it")
    assert user.saved(*ONE, "shape") == {"text": "Mia"} and user.saved(*ONE, "scene")
    user.click("View", exact=False)
    user.check_access()
    user.page.locator("dialog .tile", has_text="Terraces").click()
    user.wait()
    assert user.saved(*ONE, "view") == "terraces" and user.saved(*ONE, "shape") is None
    expect(user.page.locator(".toast")).to_contain_text("Shape")
    user.click("Scene", exact=False)
    user.field("Mix several").check()
    user.click("Sea")
    user.click("Space")
    user.click("Done")
    assert user.saved(*ONE, "scene") == ["farm", "sea", "space"] and user.saved(*ONE, "view") == "terraces"


def test_chapters_and_extra_pages_are_added_moved_and_removed(user, texts):
    user.tab("Contents")
    user.check_access()
    user.page.locator(".rows li", has_text="Walls").drag_to(user.page.locator(".rows li", has_text="Farm"))
    user.wait()
    user.click("Add a chapter")
    user.type("Title", "The End")
    user.type("How many mazes", "1")
    user.field("Level").fill("1")
    user.tab("Contents")
    user.click("Remove Farm")
    user.click("Add a page", "Your own words")
    expect(user.page.locator(":focus")).to_have_value("A Page of Your Own")
    user.type("Text", "Dear reader")
    user.tab("Contents")
    user.click("Move A Page of Your Own earlier")
    pages = texts(user.finish()[0])
    expect(user.page.locator(".panel-head")).to_contain_text(f"{len(pages)} pages · 3 mazes")
    whole = " ".join(pages)
    assert "Dear reader" in pages[0] and whole.index("Walls") < whole.index("The End") and "Farm" not in whole
    assert user.saved("chapters", 1, "difficulty") == "beginner"
    assert user.config.read_text().startswith("# My notes stay.\ntitle: Clicks   # here too\n")


def drop(user, name, data):
    script = """([name, data]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([Uint8Array.from(atob(data), (one) => one.charCodeAt(0))], name));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }"""
    user.page.evaluate(script, [name, base64.b64encode(data).decode()])


def test_a_drawing_and_a_font_are_dropped_in_and_other_files_are_refused(user):
    drawing = Image.new("RGB", (900, 900), "white")
    ImageDraw.Draw(drawing).ellipse((100, 100, 800, 800), "orange", "black", 20)
    drawing.save(png := io.BytesIO(), "PNG")
    turn_to(user, "Maze 1")
    drop(user, "my <sun>.png", png.getvalue())
    expect(user.page.locator("dialog img")).not_to_have_js_property("naturalWidth", 0)
    user.check_access()
    user.click("The hero of maze 1")
    drop(user, "Lora.ttf", (FONTS / "Lora_600SemiBold.ttf").read_bytes())
    user.page.get_by_role("button", name="Titles and headings").click()
    for name, cause in [("notes.docx", "not a kind of file"), ("broken.jpg", "broken.jpg")]:
        drop(user, name, b"nothing")
        expect(user.page.locator(".toast")).to_contain_text(re.compile(f"^(?!Reading).*{cause}", re.I))
    assert user.saved(*ONE, "mazes", "1", "pictures", "start") == "uploads/my sun.png"
    assert sorted(path.name for path in user.folder.glob("uploads/*")) == ["Lora.ttf", "my sun.png"]
    pdf = user.finish()[0].read_bytes()
    assert b"Lora" in pdf and b"/Subtype /Image" in pdf


def test_every_key_of_the_schema_has_a_field_or_a_place_of_its_own(user):
    def fields():
        folded = user.page.locator("aside .unfold[aria-expanded=false]")
        for left in reversed(range(folded.count())):
            folded.first.click()
            expect(folded).to_have_count(left)
        user.check_access()
        ids = user.page.locator("aside [id*=field-]").evaluate_all("(all) => all.map((one) => one.id)")
        return {name.partition("field-")[2] for name in ids}

    def keys(section, start):
        for name, about in section["properties"].items():
            inner = re.search(r"#/\$defs/(Answers|Fonts|StyleKeys)", str(about))
            yield from keys(schema["$defs"][inner[1]], f"{start}{name}.") if inner else [start + name]

    schema = Book.model_json_schema()
    user.tab("Book")
    of_a_class = {"pupils", "groups", "one_maze_per"}  # the test of a column of groups uses their panel
    assert set(keys(schema, "")) - fields() == {"chapters", "front", "back", "cover", "theme", *of_a_class}
    user.click("Add a cover")
    assert set(keys(schema["$defs"]["Cover"], "cover.")) - fields() == set()
    turn_to(user, "Maze 1")
    assert set(keys(schema["$defs"]["SingleMaze"], "chapters.0.mazes.1.")) - fields() == set()
    user.click("whole chapter", exact=False)
    assert set(keys(schema["$defs"]["Chapter"], "chapters.0.")) - fields() == {
        f"chapters.0.{name}" for name in ("before", "after", "groups")
    }
    expect(user.button("Add a page")).to_have_count(2)
    user.tab("Book")
    user.type("Other printings of the same mazes", "{small: {trim: a5}}")
    before = user.pictures()
    user.field("Volume or variant").select_option(label="book-small")
    expect(user.page.locator(".page > img").first).not_to_have_attribute("src", re.compile(before[0][-24:]))
    assert user.saved("variants") == {"small": {"trim": "a5"}}


def test_a_problem_stands_beside_its_field_with_a_remedy_and_the_pages_stay(user):
    turn_to(user, "Maze 4")
    before = user.pictures()
    user.click("More settings")
    user.type("Size in cells", "huge")
    expect(user.page.locator(".field", has=user.field("Size in cells")).locator(".problem")).to_be_in_viewport()
    assert user.pictures() == before
    user.check_access()
    user.type("Size in cells", "150x150")
    expect(user.button("Needs a fix")).to_be_visible()
    user.tab("Contents")
    user.page.locator("main .problem .remedy").first.click()
    expect(user.page.locator(".problem")).to_have_count(0)
    assert user.finish()


def test_the_yaml_pane_saves_what_is_typed_and_points_to_a_slip(user):
    user.tab("YAML")
    box = user.page.get_by_role("textbox")
    box.fill(BOOK.replace("count: 2", "count: [2"))
    expect(user.page.locator(".problem").first).to_be_visible()
    user.check_access()
    user.click("Show line", exact=False)
    assert "count: [2" in box.evaluate("(box) => box.value.slice(box.selectionStart, box.selectionEnd)")
    user.page.keyboard.type("    count: 4")
    expect(user.page.locator(".count.mazes")).to_have_text("7 mazes")
    assert user.config.read_text() == BOOK.replace("count: 2", "count: 4")


def test_another_program_and_a_second_tab_show_up_and_outlast_an_undo(user):
    user.type("Subtitle", "Ours")
    user.config.write_text(user.config.read_text().replace("title: Clicks", "title: Theirs"))
    expect(user.field("Title")).to_have_value("Theirs")
    (second := user.page.context.new_page()).goto(user.page.url)
    second.get_by_role("tab", name="Contents").click()
    second.get_by_role("button", name="Remove Walls").click()
    expect(user.page.locator(".count.mazes")).to_have_text("3 mazes")
    user.click("Undo")
    assert (user.saved("title"), user.saved("subtitle"), len(user.saved("chapters"))) == ("Theirs", None, 1)


def test_a_finding_leads_to_its_page(user):
    """No book of ours fails its check, so the finding is put into the news that the page hears."""
    user.finish()
    user.page.evaluate("""async () => {
        const [{ book }, { redraw }] = await Promise.all([import("/editor/book.js"), import("/base/screen.js")]);
        book.news.finish.pdfs.files[0].findings.push({ sheet: 5, text: "a wall is missing" });
        redraw();
    }""")
    expect(user.page.locator(".verdict")).to_have_text("The check found 1 fault.")
    user.click("Show page 5")
    expect(user.page.locator("[aria-current=page]")).to_have_accessible_name("Page 5: Maze 2")


def test_a_long_book_holds_only_the_thumbnails_in_sight_and_zooms_to_a_fine_cell(user):
    user.open("title: Long\nsingle_sided: true\nchapters: [{size: 9x9, count: 200}]", "long.yaml")
    user.page.keyboard.press("End")
    user.wait()
    assert user.page.locator(".thumbnail").count() < 30
    expect(user.page.locator("[aria-current=page]")).to_be_in_viewport()
    for _ in range(5):
        user.click("Zoom in")
    assert user.page.locator(".page").first.bounding_box()["width"] * 2 / 215.9 > 20  # pixels to 2 mm


def test_the_page_says_when_the_server_has_gone_and_saves_what_was_typed_when_it_is_back(user):
    user.studio.process.kill()
    expect(user.page.get_by_role("alert")).to_contain_text("The studio has stopped.")
    user.field("Subtitle").fill("Lost?")
    expect(user.page.locator(".refusal")).to_contain_text("not done")
    user.check_access()
    user.studio.process.wait()
    with served(user.folder, "--port", urlsplit(user.studio.address).port) as again:
        user.page.context.new_page().goto(again.address)
        expect(user.page.locator(".status")).to_have_text("Saved")
    assert user.saved("subtitle") == "Lost?"


def test_a_reply_that_is_cut_short_is_a_lost_one(user):
    user.page.route("**/page?*", lambda route: route.fulfill(body='{"picture": "da'))
    user.type("Subtitle", "Cut")
    expect(user.page.locator(".page.has-problem, .has-problem").first).to_be_visible()
    assert user.saved("subtitle") == "Cut"


def test_quit_ends_the_server_and_records_the_mazes(user):
    user.button("Quit").click()
    user.check_access()
    user.button("Quit").click()
    expect(user.page.get_by_role("heading")).to_have_text("The studio is closed")
    assert user.studio.process.wait() == 0 and len(read_edition(user.folder / "book.edition.json")[1].records) == 5


def test_a_double_click_removes_one_chapter_and_typing_never_moves_to_another(user):
    user.open(BOOK + "  - {title: Third, size: 4x4, count: 1}\n  - {title: Last, size: 5x5, count: 1}\n", "book.yaml")
    user.tab("Contents")
    user.button("Remove Third").dblclick(delay=150)
    user.wait()
    user.page.locator(".rows .name", has_text="Walls").click()
    user.field("How many mazes").fill("7")
    expect(user.page.locator(".status")).to_have_text("Not saved yet")
    user.config.write_text(text := move(user.config.read_text(), ("chapters", 1), 0))
    expect(user.page.get_by_role("heading", name="Chapter 1")).to_be_visible()
    expect(user.field("Title")).to_have_value("Walls")
    user.wait()
    assert [one["title"] for one in user.saved("chapters")] == ["Walls", "Farm", "Last"]
    assert user.config.read_text() == text


def test_a_problem_offers_to_undo_only_the_change_that_it_came_with_and_can_be_put_aside(user):
    user.tab("Book")
    user.field("Binding").select_option("hardcover")
    expect(user.button("Undo my change")).to_be_visible()
    user.type("Subtitle", "Later")
    expect(user.page.locator(".problem")).to_be_visible()
    expect(user.button("Undo my change")).to_have_count(0)
    user.tab("Contents")
    user.button("Hide this for now").click()
    expect(user.page.locator(".problem")).to_have_count(0)
    user.click("1 thing to fix", "Set “Binding” to Paperback")
    assert (user.saved("binding"), user.saved("subtitle")) == ("paperback", "Later")


def test_a_quiz_takes_questions_of_ones_own_and_no_empty_answer(user, texts):
    turn_to(user, "Maze 4")
    user.click("Puzzle", "Sums", exact=False)
    user.field("How many to answer").fill("3")
    user.field("How many to answer").blur()
    user.wait()
    assert str(user.saved("chapters", 1, "mazes", "1", "puzzle", "questions")) == "3"
    user.field("Questions").select_option(label="My own questions")
    right = user.field("Right answer").nth(3)
    right.fill("")
    right.blur()
    expect(user.page.locator(".field", has=user.page.locator(".refusal"))).to_contain_text("cannot be empty")
    right.fill("seven")
    right.blur()
    user.wait()
    questions = user.saved("chapters", 1, "mazes", "1", "puzzle", "quiz")
    whole = " ".join(texts(user.finish()[0]))
    assert questions[3]["right"] == "seven" and any(one["question"] in whole for one in questions)


def test_a_cover_gets_a_group_a_color_for_its_title_and_a_font(user):
    user.open("title: Mazes\ntheme: playful\nsubject: farm\ncover: true\nchapters: [{count: 2, size: 5x6}]\n")
    turn_to(user, "Cover")
    for tile, name in (("Hero", "Unicorn"), ("Add a friend", "Dog"), ("Add a friend", "Rabbit")):
        user.click(tile, exact=False)
        user.click(name)
    user.page.get_by_role("group", name="Color of the title").get_by_role("button", name="Red").click()
    user.field("Font of the cover").select_option("Fredoka")
    user.wait()
    assert user.saved("cover") == {"picture": ["unicorn", "dog", "rabbit"], "title_color": "red", "font": "Fredoka"}
    user.check_access()
    for tile, button in (("Friend 1", "Remove"), ("Friend 1", "Remove"), ("Hero", "Let the book choose")):
        user.click(tile, exact=False)
        user.click(button)
    assert not user.saved("cover", "picture") and not user.page.locator(".problem").count()


def test_a_chapter_becomes_pencil_practice(user):
    turn_to(user, "Maze 4")
    user.click("Change the whole chapter", "Pencil control", "Loops", "Waves", "Dotted guide")
    user.field("Width of the last road").fill("6")
    user.wait()
    assert user.saved("chapters", 1, "road") == {"stroke": ["loop", "wave"], "guide": "true", "width": "12mm to 6mm"}
    user.check_access()
    turn_to(user, "Maze 5")
    user.click("Zigzags")
    assert user.saved("chapters", 1, "mazes", "2", "road") == {"stroke": "zigzag"}


def test_tangled_lines_are_chosen_and_counted(user):
    turn_to(user, "Maze 4")
    user.click("Puzzle", "Tangled lines", exact=False)
    user.type("Lines to follow", "5")
    assert user.saved("chapters", 1, "mazes", "1", "puzzle") == {"match": "5"}


def test_letters_to_follow_and_words_to_spell_are_chosen_in_plain_words(user):
    turn_to(user, "Maze 4")
    puzzle = ("chapters", 1, "mazes", "1", "puzzle")
    user.click("Puzzle", "Follow", exact=False)
    user.type("What to step on", "star")
    as_picture = user.pictures()
    user.field("Show it as").select_option(label="A word")
    user.wait()
    assert user.saved(*puzzle) == {"follow": "star", "as": "word"} and user.pictures() != as_picture
    user.click("Puzzle", "Spelling", exact=False)
    user.type("Words to spell", "said, they, little")
    user.field("Word bank").select_option(label="Not printed: I read them out")
    user.wait()
    assert user.saved(*puzzle) == {"spelling": "said, they, little", "bank": "false"}
