"""Each job, from the first screen down to the saved YAML and the PDF."""

from zipfile import ZipFile

import pypdfium2
import pytest
from PIL import Image
from playwright.sync_api import expect


def start(user, job):
    user.page.get_by_role("link", name=job).click()


def answer(user, *choices, then="Next"):
    for choice in choices:
        user.page.get_by_role("radio", name=choice).check()
    user.button(then).click()


def first_page_size(path):
    with pypdfium2.PdfDocument(path.read_bytes()) as document:
        return [round(side) for side in document[0].get_size()]


@pytest.mark.parametrize("locale", ["en-GB"])
def test_a_present_is_folded_from_the_paper_of_its_region(user, texts, run, tmp_path):
    user.page.wait_for_selector(".job")
    user.check_access()
    start(user, "A present")
    user.field("Who is it for?").fill("Zoë")
    user.check_access()
    answer(user, "4–5")
    user.check_access()
    user.page.go_back()
    expect(user.field("Who is it for?")).to_have_value("Zoë")
    answer(user)
    answer(user, "Pirates")
    user.field("Who is it from?").fill("Nana & Pop")
    answer(user, "10 mazes", "folded", then="Make my book")
    user.wait()
    user.click("Change: Title")
    user.page.keyboard.press("Control+a")
    user.page.keyboard.type("Zoë’s <b>Map</b>: #1")
    user.wait()
    [pdf] = user.finish()
    expect(user.page.get_by_text("flip on short edge")).to_be_visible()
    user.check_access()
    assert user.saved("title") == "Zoë’s <b>Map</b>: #1" and user.saved("binding") == "booklet"
    assert first_page_size(pdf) == [842, 595] and "Nana & Pop" in " ".join(texts(pdf))
    assert run(user.config).status == 0 and (tmp_path / "output" / pdf.name).read_bytes() == pdf.read_bytes()
    user.click("Close")
    user.page.get_by_role("link", name="My books").click()
    cover = user.page.get_by_role("link", name="Zoë’s <b>Map</b>: #1").locator("img")
    expect(cover).to_have_js_property("naturalHeight", 420)
    user.check_access()


def test_a_book_to_sell_gets_its_cover_the_services_form_and_a_listing(user, texts):
    start(user, "A children’s book")
    answer(user, "4–6")
    answer(user, "Space")
    user.field("What is your name?").fill("Pen Name")
    answer(user, "20 mazes", "Amazon KDP", then="Make my book")
    user.wait()
    before = user.pictures()
    expect(user.page.locator("aside .fronts img")).to_have_count(6)
    user.check_access()
    user.click("Gallery")
    user.click("Navy")
    assert user.saved("cover", "layout") == "gallery" and user.saved("cover", "color") == "navy"
    assert user.pictures() != before
    pages, cover = user.finish()
    expect(user.page.locator("dl")).to_contain_text(f"Pages{len(texts(pages))}")
    expect(user.page.locator("dl")).to_contain_text("8.5 × 11 in")
    assert "Pen Name" in texts(cover)[0]
    user.button("Make pictures for a listing").click()
    expect(user.page.locator(".listing img").first).not_to_have_js_property("naturalWidth", 0)
    expect(user.page.locator(".made")).to_contain_text(["", "", "-listing-preview.pdf", "-listing.txt"])
    with user.page.expect_download() as saving:
        user.page.get_by_role("link", name="Save all").click()
    with ZipFile(saving.value.path()) as archive:
        saved = {name: archive.read(name) for name in archive.namelist()}
    assert saved == {path.name: path.read_bytes() for path in user.folder.glob("output/*-listing*")}
    assert saving.value.suggested_filename.endswith("-listing.zip") and len(saved) > 8
    user.check_access()
    user.click("It is on sale: lock its mazes")
    user.page.locator(".under-stage .climb svg").click()
    expect(user.page.get_by_text("This book is published.")).to_be_visible()
    expect(user.button("Draw another")).to_be_disabled()
    user.check_access()
    user.click("Unlock it", "Unlock")
    expect(user.button("Draw another")).to_be_enabled()


def test_a_class_list_is_a_table_whose_columns_and_rows_decide_the_sheets(user, texts, tmp_path):
    rows = ["Surname,First name,Maths", "Hart,Ava,easy", "Okafor,Chidi,medium", "Mrs Jones,,", "Lind,Bo,easy"]
    (tmp_path / "3B.csv").write_text("\n".join(rows))
    start(user, "A class set")
    user.choose_file("Choose a class list file", tmp_path / "3B.csv")
    expect(user.page.get_by_text("3B.csv", exact=True)).to_be_visible()
    answer(user)
    answer(user, "Farm")
    answer(user, then="Make the sheets")
    user.field("Levels are in").select_option(label="Maths")
    user.check_access()
    user.click("Leave out row 4")
    user.page.get_by_role("checkbox", name="Bo Lind").uncheck()
    user.field("Type or paste names").fill("1. Noor\n2. Sam")
    user.button("Add these names").click()
    expect(user.field("Name")).to_have_count(2)
    user.field("Level of Sam").select_option("hard")
    user.check_access()
    user.click("Done")
    user.click("Easier")
    user.click("Easier")
    sheets, key = user.finish()
    names = ["Ava Hart", "Chidi Okafor", "Noor", "Sam"]
    assert all(name in text for name, text in zip(names, texts(sheets), strict=True))
    assert all(level in " ".join(texts(key)) for level in ("Beginner", "Medium", "Hard"))


def test_a_column_of_groups_gets_a_level_or_a_puzzle_for_each_and_then_next_week(user, texts, tmp_path):
    rows = ["Name,Table", "Ava,Red", "Ben,Blue", "Cy,red", "Di,Blue", "Ed,"]
    (tmp_path / "3B.csv").write_text("\n".join(rows))
    start(user, "A class set")
    user.choose_file("Choose a class list file", tmp_path / "3B.csv")
    expect(user.page.get_by_text("3B.csv", exact=True)).to_be_visible()
    answer(user)
    answer(user, "Farm")
    answer(user, then="Make the sheets")
    user.button("Use Table for groups").click()
    user.field("Group of Ed").select_option("Blue")
    user.field("Level of group Red").select_option("beginner")
    user.field("Puzzle of group Blue").select_option("quiz")
    user.field("One maze for").select_option("group")
    user.wait()
    user.check_access()
    user.click("Done")
    user.tab("Book")
    user.click("Make next week’s set")
    assert user.saved("groups") == {
        "Red": {"difficulty": "beginner"},
        "Blue": {"puzzle": user.saved("groups", "Blue", "puzzle")},
    }
    assert (user.saved("week"), user.saved("pupils", "groups")) == ("2", {"6": "Blue"})
    sheets, _ = user.finish()
    assert ["=" in text or "+" in text for text in texts(sheets)] == [False, True, False, True, True]


@pytest.mark.parametrize(
    ("job", "length", "theme"), [("A book for adults", "30 mazes", "classic"), ("First mazes", "10 mazes", "playful")]
)
def test_the_other_books_need_no_typing(user, texts, job, length, theme):
    start(user, job)
    answer(user)
    answer(user)
    answer(user, length, then="Make my book")
    user.wait()
    expect(user.page.locator(".count.mazes")).to_have_text(length)
    assert user.saved("theme") == theme and "Your Name" not in " ".join(texts(user.finish()[0]))


def test_one_maze_is_made_changed_and_printed_by_keyboard_alone(user, texts):
    keys = user.page.keyboard

    def press(name):
        """Tabs to whatever has that name, and presses Enter."""
        for _ in range(60):
            if user.page.evaluate(
                "document.activeElement.matches('a, button') ? document.activeElement.innerText : ''"
            ).startswith(name):
                return keys.press("Enter")
            keys.press("Tab")
        pytest.fail(f"the Tab key does not reach {name}")

    user.page.wait_for_selector(".job")
    press("One maze now")
    press("Next")
    keys.press("ArrowRight")
    press("Next")
    press("Make my maze")
    user.wait()
    press("Draw another")
    press("Hero")
    keys.type("unicorn\n")
    user.wait()
    expect(user.page.locator(":focus")).to_contain_text("Hero")
    keys.press("Control+z")
    keys.press("Control+Shift+z")
    user.wait()
    assert user.saved("subject") == "birthday"
    assert user.saved("chapters", 0, "mazes", "1") == {"reroll": "1", "pictures": {"start": "unicorn"}}
    keys.press("Control+p")
    expect(user.page.locator(".verdict")).to_contain_text("Ready to print")
    with user.page.expect_download() as download:
        press("Save")
    assert "unicorn" in texts(download.value.path())[0]


def test_a_present_gets_a_hero_like_its_owner_who_can_be_changed_later(user):
    start(user, "A present")
    user.button("Make a look-alike").click()
    for group, choice in (("Who", "Boy"), ("Skin", "Brown"), ("Hair", "Curls"), ("Clothes", "Teal")):
        user.page.get_by_role("group", name=group, exact=True).get_by_role("button", name=choice).click()
    user.field("Glasses").check()
    expect(user.page.get_by_alt_text("The hero")).not_to_have_js_property("naturalWidth", 0)
    user.check_access()
    user.button("Use this hero").click()
    answer(user)
    answer(user)
    answer(user, "10 mazes", then="Make my book")
    user.wait()
    hero = {"person": "boy", "skin": "brown", "hair": "curls", "color": "teal", "glasses": "true"}
    assert user.saved("cover", "picture") == hero
    before = user.pictures()
    user.click("Hero Boy", "Make a look-alike", "Astronaut", "Use this hero")
    assert user.saved("cover", "picture") == hero | {"person": "astronaut"} and user.pictures() != before


def test_a_poster_is_cut_into_sheets_of_the_usual_paper(user, texts):
    start(user, "A placemat or poster")
    user.field("Whose name goes on it?").fill("Mia")
    answer(user, "4–5")
    answer(user, "Pirates")
    answer(user, "A poster", then="Make it")
    user.wait()
    expect(user.page.locator(".page .piece")).to_have_count(8)
    user.check_access()
    user.tab("Book")
    sheets, key = user.finish()
    expect(user.page.get_by_text("Sheets of US Letter paper needed: 8")).to_be_visible()
    assert (user.saved("layout"), user.saved("tiles")) == ("bare", "letter")
    assert first_page_size(sheets) == [792, 612] and first_page_size(key) == [612, 792] and "Mia" in texts(key)[0]


def test_a_photo_gets_a_caption(user, texts):
    Image.new("L", (300, 200), 90).save(user.folder / "lake.png")
    user.open("title: Mazes\nfront: [{image: lake.png}]\nchapters: [{count: 1, difficulty: 1}]")
    user.page.locator(".spot.whole").first.click()
    user.type("Caption", "At the lake")
    [pdf] = user.finish()
    assert texts(pdf)[0] == "At the lake"
