"""A file with a basket on each line as a Table. Its first lines show what is not an item."""

import re
from collections import defaultdict
from collections.abc import Collection
from itertools import pairwise

from nprec_sql.core.errors import DataError, UsageError, listed
from nprec_sql.question.columns import is_number
from nprec_sql.question.names import is_kind, normalised, rank
from nprec_sql.question.options import Options, is_off
from nprec_sql.reading.shape import PREAMBLE, RECORDS, commonest_delimiter, reader
from nprec_sql.reading.table import Table, described
from nprec_sql.reading.text import Text
from nprec_sql.reading.text_view import TextView
from nprec_sql.reading.titles import Lines, header_rows, set_off_title

_PADDING = {"NA", "N/A", "#N/A", "NaN", "nan", "None", "null", "?"}
# Where items look like line numbers, it takes this many lines to tell a pattern from chance.
_ENOUGH_LINES = 10


def open_baskets(file: Text, options: Options, wanted: Collection[str]) -> Table:
    title, head = file.title, file.checked_head(longest_line_mb=16)
    if re.search(r"(?im)^@attribute\s", head):
        raise DataError(f"{title} is in Weka's ARFF format, which nprec does not read.")
    text = re.sub(PREAMBLE, "", head, count=1)
    if options.get("header", True) and (n_title_rows := set_off_title(_split(text, options)[1])):
        text = "".join(text.splitlines(keepends=True)[n_title_rows:])
    delimiter, lines = _split(text, options)
    start = header_rows(file, lines, options)
    header = lines[start - 1] if start else []
    lines = list(filter(any, lines[start:RECORDS]))
    skip = head.count("\n") - text.count("\n") + start
    file.note_skipped(skip)

    first_name = "".join(header[:1])
    has_id = not {"1", normalised(first_name) or "1"}.isdisjoint(map(normalised, wanted))
    items = _cells_of_items(header, has_id or _start_with_labels(lines))
    if items != slice(0, None):
        first, last = items.start + 1, items.stop or "the last"
        file.notes.warn(f"The items of {title} are in cells {first} to {last} of each line.")
    not_items = _other_columns(title, lines, items, options)
    lines = [
        [cell for at, cell in list(enumerate(line, 1))[items] if at not in not_items]
        for line in lines
    ]
    padding = _padding(lines)
    if seen := [word for word in padding if f"{delimiter}{word}\n" in head.replace("\r", "")]:
        file.notes.warn(f"Not taken as items: {listed(seen)}, which pads the short lines.")
    is_one_cell = all(not any(line[1:]) for line in lines)
    view = TextView(
        file,
        "reading/lines",
        delimiter,
        skip,
        span=items,
        not_items=not_items,
        has_id=has_id,
        padding=padding,
        separator=commonest_delimiter("\n".join(map("".join, lines))) if is_one_cell else None,
    )
    columns = described(file.database, view.name, [(has_id and first_name) or "basket", "item"])
    settled = {"basket": columns[:1], "item": columns[1:]}
    return Table(title, columns, settled, database=file.database, name=view.name, files=[view])


def _cells_of_items(header: list[str], starts_with_id: bool) -> slice:
    places = [at for at, name in enumerate(header) if is_kind("place_in_basket", name)]
    places = places or [at for at, name in enumerate(header) if rank("list", name)][-1:]
    has_more_columns = places and any(header[places[-1] + 1 :])
    first = max([int(starts_with_id), *places[:1]])
    return slice(first, places[-1] + 1 if has_more_columns else None)


def _split(text: str, options: Options) -> tuple[str, list[list[str]]]:
    unquoted = re.sub(r'"[^"\n]*"', "", text)
    found = commonest_delimiter(unquoted) or commonest_delimiter(text) or " "
    delimiter = options.get("delimiter", found)
    return delimiter, [list(map(str.strip, record)) for record in reader(text, delimiter)]


def _other_columns(title: str, lines: Lines, items: slice, options: Options) -> list[int]:
    """Items move about from line to line, whereas dates or remarks keep to their own cell."""
    if "keep" in options:
        given = [name for name in options["keep"] if not is_off(name)]
        if not all(name.isdecimal() for name in given):
            raise UsageError("With --layout baskets, --keep takes a cell's position, such as 1.")
        return list(map(int, given))
    cells = [(at, cell) for line in lines for at, cell in list(enumerate(line))[items] if cell]
    places = defaultdict(set)
    for at, cell in cells:
        places[cell].add(at)
    for at in range(min(map(len, lines), default=0))[items]:
        values = {line[at] for line in lines}
        if len(values) < 2 or any(places[value] != {at} for value in values):
            continue
        others = [cell for place, cell in cells if place != at and not is_number(cell)]
        follows_gap = any("" in line[items.start : at] for line in lines)
        is_no_chance = follows_gap or len(lines) >= _ENOUGH_LINES
        if is_no_chance and sum(len(places[cell]) > 1 for cell in others) > len(others) / 2:
            raise UsageError(
                f"Cell {at + 1} of each line of {title} holds what no other cell does, such as "
                f"{lines[-1][at]!r}. Add --keep {at + 1} if that is no item, or else --keep none."
            )
    return []


def _start_with_labels(lines: Lines) -> bool:
    """Numbers before words, or else first cells that count the lines or each line's items."""
    firsts = [line[0] for line in lines]
    others = [[cell for cell in line[1:] if cell] for line in lines]
    numbered = [found for first in firsts if (found := re.fullmatch(r"\D*(\d{1,18})(\.0)?", first))]
    if len(numbered) < max(2, len(lines) / 2) or not any(others):
        return False
    count_lines = all(int(b[1]) == int(a[1]) + 1 for a, b in pairwise(numbered))
    forms = {re.sub(r"\d+", "0", cell) for cells in others for cell in cells}
    if forms.isdisjoint(re.sub(r"\d+", "0", found[0]) for found in numbered):
        return count_lines or all(is_number(found[0]) for found in numbered)
    count_items = firsts == [str(len(cells)) for cells in others]
    return (count_lines or count_items) and len(lines) >= _ENOUGH_LINES


def _padding(lines: Lines) -> list[str]:
    """Padding makes the lines equally long, and no item follows it."""
    width = max(map(len, lines), default=0)
    items = {a for line in lines for a, b in pairwise(line) if b and b not in _PADDING}
    items |= {cell for line in lines if len(line) < max(width, 2) for cell in line}
    return (
        sorted(_PADDING - items)
        if sum(len(line) == width for line in lines) > len(lines) / 2
        else []
    )
