"""Finds a title or a header above the lines of a file of baskets."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain, pairwise, takewhile

from nprec_sql.core.errors import UsageError, listed
from nprec_sql.question.columns import is_number
from nprec_sql.question.names import is_kind, rank
from nprec_sql.question.options import Options
from nprec_sql.reading.text import Text

Lines = Sequence[Sequence[str]]

_MOST_TITLE_ROWS = 5
# A first line stands out by what no more than this share of the lines or items below it have.
_RARE = 0.01
# That takes a few lines to compare with if it has a capital, as headings do, and otherwise many.
_FEW_LINES, _MANY_LINES = 5, 50


def set_off_title(lines: Lines) -> int:
    """The rows of a title, which shares no item with the baskets and has the only empty rows."""
    gaps = [at for at, pair in enumerate(pairwise(lines), 1) if any(pair[1]) and not any(pair[0])]
    gaps = [at for at in gaps if any(map(any, lines[:at]))]
    if len(gaps) != 1 or gaps[0] > _MOST_TITLE_ROWS:
        return 0
    [start] = gaps
    is_worded = not any(is_number(line[0]) for line in lines[:start] if line)
    return start if is_worded and all(_are_odd(lines)[:start]) and not _is_header(lines) else 0


def header_rows(file: Text, lines: Lines, options: Options) -> int:
    """Down to a header of known names. First lines that are merely odd are for the user to call."""
    if not options.get("header", True):
        return 0
    for at in range(len(lines[:_MOST_TITLE_ROWS])):
        if _is_header(lines[at:]):
            return at + 1
    filled = [at for at, line in enumerate(lines) if any(line)]
    baskets = [list(filter(None, lines[at])) for at in filled]
    are_odd = _are_odd(baskets)
    n_odd = len(list(takewhile(bool, are_odd[:_MOST_TITLE_ROWS])))
    tops = range(n_odd, 0, -1)
    top = next((n for n in tops if _stands_out(baskets[n - 1], baskets[n:], are_odd[n:])), 0)
    if "header" in options:
        return filled[max(top - 1, 0)] + 1 if filled else 0
    if top:
        raise UsageError(
            f"{file.title} starts with {listed(chain(*baskets[:top]), 4)}, which no basket below "
            "holds. Add --header if that is a title or a header, or --no-header if it is items."
        )
    # A few words that are written like the items may be a rare item, or a title after all.
    is_short = n_odd and len(baskets) > _FEW_LINES and len(baskets[0]) <= 2
    if is_short and any(map(str.isalpha, baskets[0][0].split())):
        file.notes.warn(
            f"The first line of {file.title}, with {listed(baskets[0])}, is taken as a basket. "
            "Add --header if it is a title."
        )
    return 0


def _stands_out(line: Sequence[str], below: Lines, are_odd: list[bool]) -> bool:
    """Whether an odd line is unlike the baskets by its words, its spelling, or in being odd."""
    items = list(chain(*below))
    if items and any(map(_has_title_word, line)) and not any(map(_has_title_word, items)):
        return True
    text = "".join(line)
    if len(below) < (_MANY_LINES if text == text.lower() else _FEW_LINES):
        return False
    styles = Counter(map(_style, items))
    is_spelt_apart = all(styles[_style(cell)] <= _RARE * len(items) for cell in line)
    return is_spelt_apart or sum(are_odd) <= _RARE * len(below)


def _has_title_word(cell: str) -> bool:
    return any(is_kind("title_word", word) for word in cell.split())


def _style(cell: str) -> tuple[bool, ...]:
    return cell.islower(), cell.isupper(), cell.istitle(), any(map(str.isdigit, cell))


def _are_odd(lines: Lines) -> list[bool]:
    """For each line, whether it has a word among numbers, or else no cell that another line has."""
    cells = [cell for line in lines[_MOST_TITLE_ROWS:] for cell in line if cell]
    if cells and all(map(str.isdecimal, cells)):
        return [not all(map(is_number, filter(None, line))) or not any(line) for line in lines]
    counts = Counter(cell for line in lines for cell in set(line))
    return [all(counts[cell] == 1 for cell in line if cell) for line in lines]


def _is_header(lines: Lines) -> bool:
    """Such as `items`, `id,Item 1,Item 2`, or the `0,1,2` that pandas writes above words."""
    names, below = [cell for cell in lines[0] if cell], {c for line in lines[1:] for c in line}
    if names == [str(number) for number in range(len(names))]:
        return bool(names) and not all(map(is_number, below - {""}))
    places = [re.sub(r"\D", "", name) for name in names if is_kind("place_in_basket", name)]
    are_places = len(places) > 1 and sorted(map(int, places)) == list(range(1, len(places) + 1))
    is_list = len(names) <= 2 and any(rank("list", name) for name in names)
    return (are_places or is_list) and below.isdisjoint(names)
