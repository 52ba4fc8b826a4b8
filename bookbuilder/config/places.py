"""Holds the places that a chapter names to its count, and turns a maze's printed number into its place."""

from collections.abc import Iterator

from bookbuilder.base.errors import Refusal, counted
from bookbuilder.base.words import quoted
from bookbuilder.config.keys.schema import Book


def place_of_number(book: Book, number: int, seen_from: int) -> str:
    """A sentence on where the maze with a printed number is, for someone who is editing the chapter `seen_from`.

    It goes by the book without that chapter's own `drop` and `order` of that number, which the user has not seen yet.
    It is empty if there is no such maze, or its number is its place there.
    """
    before = 0
    for index, chapter in enumerate(() if book.pupils else book.all_chapters):
        if index == seen_from:
            unseen = {key: [n for n in getattr(chapter, key) if n != number] for key in ("drop", "order")}
            chapter = chapter.model_copy(update=unseen)
        if number <= before + len(places := chapter.places):
            place, title = places[number - before - 1], f" ({quoted(chapter.title)})" * bool(chapter.title)
            where = "here" if index == seen_from else f"of chapter {index + 1}{title}"
            return (
                "" if (index, place) == (seen_from, number) else f"The book's maze {number} is place {place} {where}."
            )
        before += len(places)
    return ""


def refusals_of_places(book: Book) -> Iterator[Refusal]:
    """Refuses each key that names or lists more mazes than its chapter has."""
    for index, chapter in enumerate(book.all_chapters):
        where, count = book.chapter_key(index), chapter.count
        for key, place in chapter.named_places.items():
            if place > count:
                remedy = f"Count within it, from 1 to {count}. {place_of_number(book, place, index)}".strip()
                yield Refusal(f"this chapter has no maze {place}", remedy, (*where, *key))
        if not chapter.places:
            yield Refusal("drop leaves this chapter no maze", "Take the whole chapter out.", (*where, "drop"))
        if (texts := len(chapter.story)) > count:
            cause = f"story has {texts} texts, but the chapter has {counted(count, 'maze')}"
            remedy = f"Write count: {texts}, or join some texts. Between [ ], quote a text that has a comma."
            yield Refusal(cause, remedy, (*where, "story", count))
