"""The words in data/config/ lead to keys and values that the code has."""

from pathlib import Path

import pytest

from bookbuilder.base.bundled import toml
from bookbuilder.base.words import keyed, single
from bookbuilder.config.keys.assets import Assets
from bookbuilder.config.validate import SECTIONS, book_of

WITH_A_NAME = {
    "printer": lambda name: {"printer": name, "trim": "6x9in"},
    "paper": lambda name: {"paper": name},
    "binding": lambda name: {"binding": name, "printer": "kdp", "trim": "6x9in"},
    "place for answers": lambda name: {"answers": name},
    "style of corners": lambda name: {"style": {"corners": name}},
    "color": lambda name: {"cover": {"color": name}},
    "difficulty": lambda name: {"chapters": [{"difficulty": name}]},
    "page": lambda name: {"front": name},
    "path": lambda name: {"chapters": [{"scene": {"path": name}}]},
    "scene": lambda name: {"chapters": [{"scene": [name, {"ground": name}]}]},
    "skin": lambda name: {"cover": {"picture": {"person": "girl", "skin": name}}},
    "hair": lambda name: {"cover": {"picture": {"person": "girl", "hair": name}}},
    "hair color": lambda name: {"cover": {"picture": {"person": "girl", "hair_color": name}}},
}


@pytest.mark.parametrize("what", toml("config/other-names"))
def test_each_other_name_gives_the_same_book(what):
    def book(name):
        return book_of({"title": "T", "chapters": [{}]} | WITH_A_NAME[what](name), Assets(Path()))

    for other, name in toml("config/other-names")[what].items():
        assert book(other) == book(name)


def test_advice_on_a_value_or_a_misplaced_key_is_for_a_key_of_the_schema():
    advised = {key for one in toml("config/advice")["advice"] for key in one.get("value_of", one.get("misplaced", []))}
    assert advised and advised <= {key for section in SECTIONS.values() for key in section.model_fields}


def test_a_key_of_a_small_mapping_may_be_spelt_freely():
    assert keyed({"Up To": "9"}, {"up_to": single}) == {"up_to": "9"}
