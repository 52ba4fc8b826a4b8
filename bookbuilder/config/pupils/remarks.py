"""Tells pupils from what else a school's system prints among them: totals, stamps and the headings of groups."""

import re
from collections.abc import Sequence

from bookbuilder.config.pupils.rows import ListRow, NotText

_WHO = r"(?:pupils|students|children|boys|girls|males?|females?|records|rows)"
_TOTAL = rf"(?:(?:grand |sub)?totals?(?: [a-z]+){{0,3}}|(?:(?:pupil|student) )?count(?: of)?(?: {_WHO})?)"
_COUNT = rf"(?:{_TOTAL}|(?:(?:number|no\.) of )?{_WHO}(?: [a-z]+){{0,2}}|number on roll) ?[:=]? ?\d++|\d++ {_WHO}"
_NO_PUPIL = re.compile(
    rf"(?i)(?:(?:{_COUNT})[ ,;/]*+)+|{_TOTAL}:?|page \d+(?: ?(?:of|/) ?\d+)?|\W*end of (?:report|list)\W*"
    r"|(?:report |date )?(?:printed|generated|exported|created|updated)\b.*(?:\d|\bby\b).*"
)
_GROUP = r"(?:class|grade|year|room|group|table|set|form|team)"
_DOUBTFUL = re.compile(
    rf"(?i)^#|:( |$)|\d[-/.]\d+[-/.]\d|^(?:mrs?|ms|miss|dr)\.? |^{_GROUP} \S+$| {_GROUP}$"
    rf"|^(?:{_WHO}|absent|teachers?|staff|notes?|confidential)$"
)
# Looser, for the first row and the last, where a remark is likeliest.
_AT_AN_END = re.compile(r"(?i)\b(?:class|list|roster|register|grade|year|room|school)\b|\s.*\d{4}")
_LONGEST = 80  # characters of a row that could be a total or a stamp
_IF_A_PUPIL = "Remove it; or, if it is a pupil, give it a level in a column headed Level."


def is_remark(text: str, at_an_end: bool = True) -> bool:
    """Or at least, it may be."""
    return bool(_DOUBTFUL.search(text) or (at_an_end and _AT_AN_END.search(text)))


def is_no_pupil(row: ListRow) -> bool:
    cells = ["0" if isinstance(cell, NotText) else cell for cell in row.cells if cell]  # a sum, or a date
    is_total = re.fullmatch(rf"(?i){_TOTAL}:? ?\d*", cells[0])  # whatever stands beside it
    return bool(is_total or (len(text := " ".join(cells)) <= _LONGEST and _NO_PUPIL.fullmatch(text)))


def check_no_remarks(rows: Sequence[ListRow], names: Sequence[int | None]) -> None:
    """`names` are the columns that hold them. A list that is all of one sort, such as Table 1 to Table 6, is meant."""

    def is_doubtful(row: ListRow) -> bool:
        if len(row.filled) == 1:
            return is_remark(row.cells[row.filled[0]], row is rows[-1])
        return any(row.cell(column).endswith(":") for column in names)

    doubtful = list(filter(is_doubtful, rows))
    if doubtful and not (rows[1:] and all(is_remark(" ".join(map(row.cell, names)).strip()) for row in rows)):
        raise doubtful[0].refused("could be a remark or a pupil", _IF_A_PUPIL)
