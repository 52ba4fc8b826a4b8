"""A number of mazes in a title, a subtitle or a back that is not the book's."""

from pathlib import Path

import pytest

from bookbuilder.catalog.tables import LANGUAGES, language
from bookbuilder.config.load import load
from bookbuilder.pipeline.claims import wrong_counts


def noted(keys):
    [printing] = load(Path("book.yaml"), text=f"{keys}\nchapters: [{{count: 25}}, {{count: 15}}]").printings
    return [refusal.cause for refusal in wrong_counts(printing)]


@pytest.mark.parametrize(
    ("code", "title", "said"),
    [
        ("en", "100 Mazes for Kids", "100 mazes,"),
        ("en", "50+ Dinosaur Mazes", "50 mazes or more"),
        ("en", "Ages 4-8: Over 60 Fun, Easy and Silly Mazes", "60 mazes or more"),
        ("en", "Maze Book 2: 1,000 Puzzles", "1000 mazes"),
        ("en", "Thirty-Six Mazes", "36 mazes"),
        ("en", "My First 25 Easy Mazes", "25 mazes"),
        ("de", "Ab 4 Jahren: 100 Weihnachtslabyrinthe", "100 mazes"),
        ("tr", "50’den Fazla LABİRENT", "50 mazes or more"),
        ("he", "יותר מ-50 מבוכים", "50 mazes or more"),
        ("ar", "١٠٠ متاهة للأطفال", "100 mazes"),
    ],
)
def test_a_wrong_number_is_noted(code, title, said):
    [cause] = noted(f"language: {code}\ntitle: '{title}'")
    assert cause.startswith(f"the title says {said}") and cause.endswith("but the book has 40")


@pytest.mark.parametrize("code", LANGUAGES)
def test_each_language_knows_its_mazes_from_its_ages_and_volumes(code):
    phrases = language(code).phrases
    ages, mazes = phrases["cover_ages"].replace("{ages}", "12"), phrases["cover_mazes"]
    assert noted(f"language: {code}\ntitle: 63 {mazes}")
    assert not noted(f"language: {code}\ntitle: {ages} {mazes}\nsubtitle: {phrases['volume']} 12 {mazes}")


@pytest.mark.parametrize(
    "title",
    [
        "40 Mazes", "30+ Mazes", "More Than 30 Mazes", "Ages 8-12 Mazes", "8 - 12 Mazes", "Mazes for 5 Year Olds",
        "10 Year Old Maze Book", "Ages 10+ Mazes", "3D Mazes", "2027 Maze Book", "Vol. 12 Mazes", "#12 Mazes",
        "12 Days of Christmas Mazes", "15-Minute Mazes", "3 Little Pigs Mazes", "Grade 2 Mazes", "20x20 Mazes",
    ],
)  # fmt: skip
def test_a_true_number_or_one_of_something_else_is_not(title):
    assert not noted(f"title: '{title}'")


def test_the_back_may_count_a_part_of_the_book():
    back = "title: T\nprinter: kdp\ncover:\n  back_text: |\n    "
    assert not noted(back + "- 30 easy mazes\n    - 10 hard mazes") and not noted(back + "With 15 animal mazes")
    assert noted(back + "Enjoy 30 new mazes") == ["the back says 30 mazes, but the book has 40"]


def test_a_build_gives_the_line_and_a_remedy(make):
    printed = make("title: T\nsubtitle: 50 Mazes\nchapters: [{count: 3, size: 4, drop: [1]}]").err
    assert "book.yaml:2: the subtitle says 50 mazes, but the book has 2" in printed and "Write 2 there" in printed
