"""One way in which a file breaks a printer's rules."""

from dataclasses import dataclass

from bookbuilder.catalog.printers import Printer, Size

Breach = tuple[str, str, str]
"""A finding that has no page yet: the rule's name, what was measured, and what the rule asks for."""


@dataclass(frozen=True)
class Finding:
    page: int | None  # from 1, in file order; None for the whole file
    rule: str
    measured: str
    wanted: str

    def __str__(self) -> str:
        where = "whole file" if self.page is None else f"page {self.page}"
        return f"{where}: {self.measured}; {self.wanted}"


def our_rule(what: str) -> str:
    """Words what is wanted as our own rule, where no printer states it."""
    return f"bookbuilder asks for {what}"


def rule_broken(printer: Printer, page: int | None, rule: str, measured: str, what: str) -> Finding:
    """A finding that speaks for the printer only if the printer states the rule."""
    wanted = f"{printer.in_a_sentence} needs {what}" if rule in printer.stated else our_rule(what)
    return Finding(page, rule, measured, wanted)


def number_text(value: float, places: int = 3) -> str:
    """The number rounded, with no zeros at its end."""
    return f"{round(value, places):g}"


def shortfall_text(value: float, least: float) -> str:
    """Writes a measure that is under `least`, so that it rounds neither to `least` nor to zero."""
    if 0 < value <= 0.005:
        return "under 0.01"
    return number_text(value, 2 if round(value, 2) < least else 3)


def inches(size: Size) -> str:
    return f"{number_text(size[0])} x {number_text(size[1])} in"
