"""A file with a basket on each line as a Table. Its first lines show what is not an item."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from itertools import pairwise, takewhile

from nprec_sql.core.errors import DataError, UsageError, listed
from nprec_sql.question.columns import is_number
from nprec_sql.question.names import is_kind, normalised, rank
from nprec_sql.question.options import Options, is_off
from nprec_sql.reading.shape import PREAMBLE, RECORDS, commonest_delimiter, reader
from nprec_sql.reading.table import Table, described
from nprec_sql.reading.text import Text
from nprec_sql.reading.text_view import TextView

Lines = Sequence[Sequence[str]]

_PADDING = {"NA", "N/A", "#N/A", "NaN", "nan", "None", "null", "?"}
_MOST_TITLE_ROWS = 5
# Where items look like line numbers, it takes this many lines to tell a pattern from chance.
_ENOUGH_LINES = 10
# A first line that is unlike the rest is in doubt if no more than this share of them are as odd.
_RARE = 0.01
# That takes a few lines to compare with if it has a capital, as headings do, and otherwise many.
_FEW_LINES, _MANY_LINES = 5, 50


def open_baskets(file: Text, options: Options, wanted: Collection[str]) -> Table:
    title, head = file.title, file.checked_head(longest_line_mb=16)
    if re.search(r"(?im)^@attribute\s", head):
        raise DataError(f"{title} is in Weka's ARFF format, which nprec does not read.")
    text = re.sub(PREAMBLE, "", head, count=1)
    text = _below_title(text, options) if options.get("header", True) else text
    delimiter, lines = _split(text, options)
    start = _header_rows(title, lines, options)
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


def _below_title(text: str, options: Options) -> str:
    """A title shares no item with the baskets, and the only empty rows set it off from them."""
    lines = _split(text, options)[1]
    gaps = [at for at, pair in enumerate(pairwise(lines), 1) if any(pair[1]) and not any(pair[0])]
    gaps = [at for at in gaps if any(map(any, lines[:at]))]
    if len(gaps) != 1 or gaps[0] > _MOST_TITLE_ROWS:
        return text
    [start] = gaps
    is_worded = not any(is_number(line[0]) for line in lines[:start] if line)
    is_title = is_worded and all(_are_odd(lines)[:start]) and not _is_header(lines)
    return "".join(text.splitlines(keepends=True)[start:]) if is_title else text


def _header_rows(title: str, lines: Lines, options: Options) -> int:
    """Down to a header of known names. First lines that are merely odd are for the user to call."""
    if not options.get("header", True):
        return 0
    for at in range(len(lines[:_MOST_TITLE_ROWS])):
        if _is_header(lines[at:]):
            return at + 1
    filled = [at for at, line in enumerate(lines) if any(line)]
    are_odd = _are_odd([lines[at] for at in filled])
    top = len(list(takewhile(bool, are_odd)))
    below = are_odd[top:]
    stands_out = 0 < top <= _MOST_TITLE_ROWS and sum(below) <= _RARE * len(below)
    if "header" in options:
        return filled[top - 1 if stands_out else 0] + 1 if filled else 0
    cells = listed((cell for at in filled[:top] for cell in lines[at] if cell), 4)
    if stands_out and len(below) >= (_MANY_LINES if cells == cells.lower() else _FEW_LINES):
        raise UsageError(
            f"{title} starts with {cells}, which no basket below holds. "
            "Add --header if that is a title or a header, or --no-header if it is items."
        )
    return 0


def _are_odd(lines: Lines) -> list[bool]:
    """For each line, whether it has a word among numbers, or else no cell that another line has."""
    cells = [cell for line in lines[_MOST_TITLE_ROWS:] for cell in line if cell]
    if cells and all(map(str.isdecimal, cells)):
        return [not all(map(is_number, filter(None, line))) or not any(line) for line in lines]
    counts = Counter(cell for line in lines for cell in set(line))
    return [all(counts[cell] == 1 for cell in line if cell) for line in lines]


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


def _is_header(lines: Lines) -> bool:
    """Such as `items`, `id,Item 1,Item 2`, or the `0,1,2` that pandas writes above words."""
    names, below = [cell for cell in lines[0] if cell], {c for line in lines[1:] for c in line}
    if names == [str(number) for number in range(len(names))]:
        return bool(names) and not all(map(is_number, below - {""}))
    places = [re.sub(r"\D", "", name) for name in names if is_kind("place_in_basket", name)]
    are_places = len(places) > 1 and sorted(map(int, places)) == list(range(1, len(places) + 1))
    is_list = len(names) <= 2 and any(rank("list", name) for name in names)
    return (are_places or is_list) and below.isdisjoint(names)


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
