"""What came of checking one PDF."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from bookbuilder.catalog.print_rules import Printer
from bookbuilder.proof.finding import Finding

INTERIOR, KEY, COVER = "", "-answers", "-cover"  # the parts of a book, as what each adds to its file's stem


@dataclass(frozen=True)
class Report:
    path: Path
    part: str
    printer: Printer
    pages: int  # for a cover, those that its spine was measured for; 0 if they are unknown
    findings: Sequence[Finding]
    config: Path | None = None
    puzzles: int = 0  # proved in ink
    answers: int = 0
    stale: bool = False  # the config would now build another file
