"""Turns each layout into the long one: a row for each basket and item."""

import re
from collections import Counter

from nprec_sql.core.errors import DataError, UsageError, listed
from nprec_sql.core.notes import Notes
from nprec_sql.question.columns import Column, is_number
from nprec_sql.question.names import usual_role
from nprec_sql.question.options import Options
from nprec_sql.reading.matrices import free_name, from_cells, from_matrix
from nprec_sql.reading.shape import baskets_hint
from nprec_sql.reading.table import Table

_SEPARATORS = ("|", ";", ",")
_LARGEST_RATING = 100


def to_long(table: Table, options: Options, notes: Notes) -> Table:
    layout = options.get("layout")
    if "keep" in options and layout not in ("baskets", "one-hot", "wide", "wide-items"):
        raise UsageError("--keep needs --layout baskets, one-hot, wide or wide-items.")
    if "empty_baskets" in options and layout != "one-hot":
        raise UsageError("Only --layout one-hot has empty baskets to count or leave out.")
    if layout == "baskets" and "item" in table.settled:
        return table
    if layout == "baskets":
        kept = [table.find(name, "keep") for name in options.get("keep", []) if name != "none"]
        cells = [column for column in table.columns if column not in kept]
        return from_cells(table, layout, [], cells, numbered="basket", cell="item", summaries=[])
    if layout in ("one-hot", "wide", "wide-items"):
        return from_matrix(table, layout, options, notes)
    column = _list_column(table, options) if layout != "long" else None
    if layout == "list" or (column and _holds_lists(table, column)):
        if not column:
            raise DataError(
                f"Which column of {table.title} lists the items? Name it with --item. "
                f"The columns are {listed(table.names())}."
            )
        return _from_lists(table, column, options)
    if not table.has_header:
        _settle_by_position(table, options)
    return table


def refuse_hidden_lists(table: Table, basket: list[Column], item: Column) -> None:
    """A basket to a row, with the same words in many cells, is a list that was not declared."""
    keys = list(zip(*map(table.values, basket), strict=True))
    cells = set(table.values(item))
    for mark in _SEPARATORS if len(set(keys)) == len(keys) else ():
        parts = Counter(part.strip() for cell in cells for part in set(cell.split(mark)))
        shared = {part for part, times in parts.items() if times > 1}
        lists = [cell for cell in cells if mark in cell and cell.split(mark)[0].strip() in shared]
        if lists and len(lists) >= len(cells) / 5:
            raise DataError(
                f"{item.header} in {table.title} seems to list several items in a cell, such as "
                f"{min(lists)!r}. Add --layout list, or --layout long if that is one item."
            )


def _settle_by_position(table: Table, options: Options) -> None:
    """With no header, the columns are as in MovieLens: user, item, rating, time."""
    if options.keys() & {"basket", "item", "user"}:
        return
    ratings = [value for column in table.columns[2:3] for value in table.values(column) if value]
    are_ratings = all(
        is_number(value) and abs(float(value.replace(",", "."))) <= _LARGEST_RATING
        for value in ratings
    )
    if not 2 <= len(table.columns) <= 4 or not are_ratings:
        raise DataError(
            f"{table.title} has no header. Name its columns by position, as in --basket 1 "
            f"--item 2.{baskets_hint(list(zip(*table.head.values(), strict=True)))}"
        )
    roles = ("user", "item", "rating", "time")
    table.settled |= {role: [column] for role, column in zip(roles, table.columns, strict=False)}


def _list_column(table: Table, options: Options) -> Column | None:
    if "item" in options:
        return table.find(options["item"], "item")
    for group in table.named_for("list"):
        return group[0]
    if options.get("layout") == "list":
        return table.recognise("item", "item") or (
            table.columns[-1] if len(table.columns) < 3 else None
        )
    return None


def _holds_lists(table: Table, column: Column) -> bool:
    cells = [value for value in table.values(column) if value]
    return column.is_list or (bool(cells) and all(re.fullmatch(r"\[.*\]", cell) for cell in cells))


def _from_lists(table: Table, item: Column, options: Options) -> Table:
    kept = [column for column in table.columns if column != item]
    has_basket = options.keys() & {"basket", "user"} or any(
        usual_role(column.header) in ("basket", "user") for column in kept
    )
    marks = {mark: sum(mark in cell for cell in table.values(item)) for mark in _SEPARATORS}
    likeliest = max(marks, key=marks.__getitem__) if any(marks.values()) else " "
    numbered = None if has_basket else free_name("row", table.columns)
    select = table.database.sql(
        "reading/list_cells",
        table=table.name,
        item=item,
        kept=kept,
        numbered=numbered,
        separator=options.get("separator", likeliest),
    )
    headers = ([numbered] if numbered else []) + [column.header for column in [*kept, item]]
    return table.reshaped(select, headers, item=-1, **({"basket": 0} if numbered else {}))
