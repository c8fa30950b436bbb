"""Finds the delimiter and the header in the first lines of a text."""

import csv
import io
import re
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import islice
from typing import Any, NamedTuple

from nprec_sql.question.columns import is_number
from nprec_sql.question.names import normalised, rank, usual_role

DELIMITERS = (",", ";", "\t", "|", "::")
RECORDS = 200
# Excel's hint of the delimiter, comments, and what SPMF and Weka put above their data.
PREAMBLE = r'(?im)(?:(?:"?sep=."?\s*$|[#%] |@converted_from|@item=|@relation\s).*\n?)*'
_MOST_TITLE_ROWS = 50
# By their first line: movies.dat, users.dat and tags.dat.
_MOVIELENS_FILES = {
    r"\d+::.+\(\d{4}\)::\D*": ["movieId", "title", "genres"],
    r"\d+::[FM]::\d+::\d+::.*": ["userId", "gender", "age", "occupation", "zip"],
    r"\d+::\d+::.*[^\d.].*::\d+": ["userId", "movieId", "tag", "timestamp"],
}

# The default of 131,072 is less than a wide header or a stray quote can need.
csv.field_size_limit(2**31 - 1)


def quote_for(delimiter: str) -> str:
    return "" if delimiter == "::" else '"'


def reader(text: str, delimiter: str, strict: bool = False) -> Any:
    if delimiter == "::":
        lines = io.StringIO(text.replace("::", "\x1f"), newline="")
        return csv.reader(lines, delimiter="\x1f", quoting=csv.QUOTE_NONE)
    lines = io.StringIO(text, newline="")
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def baskets_hint(lines: Sequence[Sequence[str]]) -> str:
    """Items move about from line to line, whereas a table's numbers keep to their column."""
    text = "\n".join(map(",".join, lines))
    cells = [line.split(commonest_delimiter(text)) for line in text.splitlines()]
    placed = {(cell, at) for line in cells for at, cell in enumerate(line) if cell}
    words = {cell for cell, _ in placed}
    is_table = len(placed) == len(words) and any(map(is_number, words))
    if is_table or text != re.sub(PREAMBLE, "", text, count=1):
        return ""
    return " If each line is a basket, add --layout baskets."


def commonest_delimiter(text: str) -> str | None:
    """The delimiter that is on most lines."""
    lines = text.splitlines()[:RECORDS]
    counts = {mark: sum(mark in line for line in lines) for mark in DELIMITERS}
    best = max(reversed(counts), key=counts.__getitem__)
    return best if counts[best] else None


def _filled(record: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in record)


class Shape(NamedTuple):
    delimiter: str
    start: int  # the number of records above the table
    records: list[list[str]]  # from the table's first record on
    usual_names: int  # in that first record
    evenness: float  # the share of records that are as wide as it

    @property
    def first(self) -> list[str]:
        return [cell.strip() for cell in self.records[0]]

    def has_header(self) -> bool | None:
        """None if the first row could be either."""
        if self.usual_names or not self.first[0]:
            return True
        if any(map(is_number, self.first)):
            return False
        # An id such as AB-001 is no header above AB-002.
        forms = [[re.sub(r"\d", "0", cell.strip()) for cell in row] for row in self.records[:2]]
        if any(
            "0" in cell and cell == below for cell, below in zip(forms[0], forms[-1], strict=False)
        ):
            return False if len(forms) > 1 else None
        below = [cell for record in self.records[1:6] for cell in record]
        return True if any(map(is_number, below)) else None

    def implied_names(self) -> list[str]:
        """With no header: MovieLens's own names for its files, and otherwise positions."""
        for pattern, names in _MOVIELENS_FILES.items() if self.delimiter == "::" else ():
            if len(names) == len(self.first) and re.fullmatch(pattern, "::".join(self.first)):
                return names
        return [str(position) for position in range(1, len(self.first) + 1)]


def find_shape(text: str, delimiters: Collection[str], wanted: Collection[str]) -> Shape | None:
    """The most table-like way to read a text. `wanted` holds column names that the user gave."""
    names = {normalised(name) for name in wanted if not name.isdecimal()} | {"id"}
    present = [mark for mark in delimiters if mark in text] or list(delimiters)[:1]
    shapes = filter(None, (_shape(text, mark, names) for mark in present))
    return max(
        shapes,
        key=lambda shape: (
            len(shape.first) > 1 and shape.usual_names,
            len(shape.first) > 1 and shape.evenness > 0.5,
            round(shape.evenness, 1),
            # Commas within numbers and titles are commoner than the other marks.
            DELIMITERS.index(shape.delimiter) in (1, 2, 4) if len(present) > 1 else 0,
            len(shape.first),
        ),
        default=None,
    )


def _shape(text: str, delimiter: str, names: set[str]) -> Shape | None:
    records = list(islice(reader(text, delimiter), RECORDS))
    rows = {index: record for index, record in enumerate(records) if _filled(record)}
    if not rows:
        return None

    def usual(index: int) -> int:
        cells = {cell for cell in rows[index] if len(cell) < 60}
        return sum(
            normalised(cell) in names or bool(usual_role(cell) or rank("list", cell))
            for cell in cells
        )

    widths = Counter(map(len, reversed(rows.values())))
    width = widths.most_common(1)[0][0]
    top = [index for index in rows if index < _MOST_TITLE_ROWS] or [min(rows)]
    fullest = max(_filled(rows[index]) for index in top)
    full = (i for i in top if len(rows[i]) == width and _filled(rows[i]) > min(fullest, width) / 2)
    start = next(full, top[0])
    # A row of usual names is the header, unless rows of data come before it.
    wordy = (i for i in top[:20] if i in (top[0], start) or not any(map(is_number, rows[i])))
    named = max(wordy, key=usual, default=start)
    above = [rows[index] for index in top if start <= index < named]
    has_data_above = any(_filled(row) > 1 and any(map(is_number, row)) for row in above[1:])
    lists_items = any(rank("list", cell) for cell in rows[named]) and len(rows[named]) > 1
    is_under_groups = named == start + 1 and usual(named) > usual(start) and "" in rows[start][1:]
    if (usual(named) >= 2 or lists_items or is_under_groups) and not has_data_above:
        start = named
    table = [record for index, record in rows.items() if index >= start]
    evenness = sum(len(record) == len(rows[start]) for record in table) / len(table)
    return Shape(delimiter, start, table, usual(start), evenness)
