"""A result as a table for people to read."""

import shutil
from decimal import Decimal
from itertools import groupby
from typing import Any, TextIO

from duckdb import DuckDBPyRelation
from rich.cells import cell_len, set_cell_size

from nprec_sql.output.columns import ID_COLUMNS
from nprec_sql.output.text import printable

MOST_ROWS_ON_A_TERMINAL = 1000
_NARROWEST_TITLE = 16
_GAP = "  "
_CART_SUMS = "score, n_xy and expected are sums over the cart. because_of added the most."


def print_table(result: DuckDBPyRelation, stream: TextIO) -> None:
    """Lists are printed one under another, each headed by the item or segment that it is for."""
    on_terminal = stream.isatty()
    names = result.columns
    rows = (result.limit(MOST_ROWS_ON_A_TERMINAL + 1) if on_terminal else result).fetchall()
    is_cut = on_terminal and len(rows) > MOST_ROWS_ON_A_TERMINAL
    rows = rows[:-1] if is_cut else rows
    n_headings = _heading_columns(names) if rows else 0
    values = list(zip(*rows, strict=True)) or [() for _ in names]
    are_whole = all(value.is_integer() for row in rows for value in row if isinstance(value, float))
    columns = [
        [printable(name), *_shown(name, column, are_whole)]
        for name, column in zip(names, values, strict=True)
    ]
    is_right = [
        name not in ID_COLUMNS and any(map(_is_number, column))
        for name, column in zip(names, values, strict=True)
    ]
    widths = [max(map(cell_len, column)) for column in columns]
    if on_terminal:
        _narrow_titles(names[n_headings:], widths, n_headings)
    bold, dim, plain = ("\x1b[1m", "\x1b[2m", "\x1b[0m") if on_terminal else ("", "", "")

    def line(index: int) -> str:
        cells = zip(columns[n_headings:], widths[n_headings:], is_right[n_headings:], strict=True)
        return _GAP.join(
            _fitted(column[index], width, right) for column, width, right in cells
        ).rstrip()

    def heading(index: int) -> str:
        return "  ".join(
            column[index]
            if name in ("item_x", "label_x")
            else f"{column[0]}: {column[index] or '(none)'}"
            for name, column in zip(names[:n_headings], columns, strict=False)
        ).rstrip()

    blocks = [
        [f"{bold}{title}{plain}"] * bool(title) + [f"{dim}{line(0)}{plain}", *map(line, indexes)]
        for title, indexes in groupby(range(1, len(rows) + 1), heading)
    ]
    print("\n\n".join(map("\n".join, blocks)) or line(0), file=stream)
    if "because_of" in names and rows:
        print(f"{dim}{_CART_SUMS}{plain}", file=stream)
    if is_cut:
        print(
            f"{dim}These are the first {len(rows):,} rows. Add -o FILE for all.{plain}", file=stream
        )


def _heading_columns(names: list[str]) -> int:
    """In a ranked result, the columns before the listed item say which list it is."""
    listed = ("items_x", "items", "item_y", "item")
    listed_item = next((name for name in listed if name in names), None)
    return names.index(listed_item) if listed_item and "rank" in names else 0


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float | Decimal) and not isinstance(value, bool)


def _shown(name: str, values: tuple[Any, ...], are_whole: bool) -> list[str]:
    """Numbers in a column share their decimals: more of them for smaller numbers."""
    fractions = [
        abs(value) for value in values if isinstance(value, float) and not value.is_integer()
    ]
    largest = max(fractions, default=0)
    decimals = 1 if largest >= 100 else 3 if largest >= 0.1 or not fractions else 5
    decimals = 0 if are_whole or (name in ("damping", "quantity") and not fractions) else decimals
    decimals = 2 if name == "revenue" else decimals

    def shown(value: Any) -> str:
        if value is None or isinstance(value, bool):
            return "yes" if value else ""
        if _is_number(value) and name not in ID_COLUMNS:
            return f"{value:,.{decimals}f}" if isinstance(value, float) else f"{value:,}"
        return printable(str(value))

    return list(map(shown, values))


def _narrow_titles(names: list[str], widths: list[int], offset: int) -> None:
    excess = (
        sum(widths[offset:]) + len(_GAP) * (len(names) - 1) - shutil.get_terminal_size().columns
    )
    for index, name in enumerate(names, offset):
        if name.startswith("label") and excess > 0:
            cut = max(0, min(excess, widths[index] - _NARROWEST_TITLE))
            widths[index] -= cut
            excess -= cut


def _fitted(text: str, width: int, is_right: bool) -> str:
    room = width - cell_len(text)
    if room < 0:
        return set_cell_size(text, width - 1) + "…"
    return " " * room + text if is_right else text + " " * room
