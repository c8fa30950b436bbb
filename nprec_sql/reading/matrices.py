"""Turns a table with a column for each item, or for each user, into a row for each filled cell."""

from typing import Any

from nprec_sql.core.errors import DataError, UsageError, listed
from nprec_sql.core.notes import Notes
from nprec_sql.core.vocabulary import MISSING_WORDS
from nprec_sql.question.columns import Column, is_absent, is_number, is_zero
from nprec_sql.question.names import is_kind, usual_role
from nprec_sql.question.options import Options
from nprec_sql.reading.summaries import columns_of_sums, summary_rows
from nprec_sql.reading.table import Table

_WORDS_FOR_NO = {"false", "f", "no", "n"}
_FLAGS = {"0", "1", "true", "t", "yes", "y", "x", *_WORDS_FOR_NO, *MISSING_WORDS}


def from_matrix(table: Table, layout: str, options: Options, notes: Notes) -> Table:
    ids = _id_column(table, layout)
    if layout == "wide" and ("item" in options or usual_role(ids.header) == "item"):
        layout = "wide-items"
    row_role = "item" if layout == "wide-items" else "basket" if layout == "one-hot" else "user"
    given = [
        *options.get("basket", []),
        *filter(None, map(options.get, ("user", "item", "time"))),
        *options.get("keep", []),
    ]
    kept = [table.find(name, "keep") for name in given if name != "none"]
    has_row_id = bool(options.keys() & {"basket", "user", "item"})
    is_row_id = not has_row_id and (
        layout == "wide-items" or _names_rows(ids) or _holds_row_ids(table, ids, layout)
    )
    kept = [ids] * is_row_id + kept
    attributes = [
        column
        for column in table.columns
        if column not in kept
        and (_is_attribute(table, column, layout) or column.header in options.get("segment", []))
    ]
    cells = [
        column for column in table.columns if column.header and column not in kept + attributes
    ]
    attributes += columns_of_sums(table, cells) if layout == "one-hot" else []
    kept = list(dict.fromkeys(kept + attributes))
    cells = [column for column in cells if column not in kept]
    if not cells:
        raise DataError(f"{table.title} has no columns of {layout} values. Is --layout right?")
    if attributes:
        notes.warn(f"Not taken as items: {listed(column.header for column in attributes)}.")
    values = {value for column in cells for value in table.values(column)}
    # A full matrix can only mark what was not rated with zeros.
    zero_is_blank = layout != "one-hot" and all(map(is_number, values))
    if zero_is_blank and any(map(is_zero, values)):
        notes.warn(f"{table.title} has no blank cells, so 0 is taken as not rated.")
    if layout == "wide":
        notes.tell("Each column is an item. If the items are in rows, use --layout wide-items.")
    spells_absence = any(is_zero(value) or value.lower() in _WORDS_FOR_NO for value in values)
    if layout == "one-hot" and not spells_absence and "empty_baskets" not in options:
        _refuse_doubtful_first_row(table)
    long = from_cells(
        table,
        layout,
        kept,
        cells,
        numbered=None if has_row_id or is_row_id else free_name(row_role, kept),
        heading=free_name("user" if layout == "wide-items" else "item", kept),
        cell=free_name("rating", kept),
        zero_is_blank=zero_is_blank,
        has_empty_baskets=options.get("empty_baskets", True),
        spells_absence=spells_absence,
        summaries=summary_rows(table, kept[0] if kept else None, cells, notes),
    )
    if is_row_id:
        long.settled[row_role] = long.columns[:1]
    return long


def _id_column(table: Table, layout: str) -> Column:
    """Where a matrix would have its rows' ids: first, unless only another column is fit for it."""

    def tells_rows_apart(column: Column) -> bool:
        values = table.values(column)
        is_flags = {value.lower() for value in values} <= _FLAGS
        return len(set(values) - {""}) == len(values) and not is_flags

    first, *others = table.columns
    may_be_ratings = any(map(is_number, table.values(first))) and not tells_rows_apart(first)
    if layout == "one-hot" or _names_rows(first) or not may_be_ratings:
        return first
    for column in filter(tells_rows_apart, others):
        is_text = not any(map(is_number, table.values(column)))
        is_named = _names_rows(column) or usual_role(column.header) == "item"
        if is_named or (is_text and layout == "wide-items"):
            return column
    return first


def _names_rows(column: Column) -> bool:
    return usual_role(column.header) in ("basket", "user") or is_kind("row_id", column.header)


def _refuse_doubtful_first_row(table: Table) -> None:
    """Where dashes mark absence, a rule or a row of units under the header looks like a basket."""
    first = {table.values(column)[0] for column in table.columns if table.values(column)} - {""}
    if first and all(cell.lower() in MISSING_WORDS for cell in first):
        raise UsageError(
            f"The first row of {table.title} holds only {listed(map(repr, sorted(first)))}. Add "
            "--empty-baskets if it is a basket with no item, or --no-empty-baskets if it is not."
        )


def _holds_row_ids(table: Table, column: Column, layout: str) -> bool:
    values = [value for value in table.values(column) if value]
    if layout == "one-hot":
        # Quantities may all differ too, but an item is missing from some baskets.
        # A first 0 proves nothing, since row numbers may start with it.
        numbers = [value for value in values if value.lower() not in MISSING_WORDS]
        has_gap = len(numbers) < len(values) or any(map(is_zero, numbers[1:]))
        is_quantity = has_gap and all(map(is_number, numbers))
        is_item = is_quantity or {value.lower() for value in values} <= _FLAGS
        return len(set(values)) == len(table.values(column)) and not is_item
    return len(set(values)) == len(values) and (len(values) > 20 or not all(map(is_number, values)))


def _is_attribute(table: Table, column: Column, layout: str) -> bool:
    if is_kind("attribute", column.header.partition("(")[0]):
        return True
    values = {value.lower() for value in table.values(column)} - set(MISSING_WORDS)
    if column == table.columns[-1] and is_kind("total", column.header) and not values <= _FLAGS:
        return True
    # A measurement, such as what a customer spent, has many values and none of them is "absent".
    is_never_absent = not any(map(is_absent, set(table.values(column))))
    if layout == "one-hot" and is_never_absent and len(values - _FLAGS) > 2:
        return True
    is_cell = (
        (lambda value: is_number(value) or value in _FLAGS) if layout == "one-hot" else is_number
    )
    return bool(values) and not any(map(is_cell, values))


def from_cells(
    table: Table, layout: str, kept: list[Column], cells: list[Column], **names: Any
) -> Table:
    select = table.database.sql(
        "reading/cells", table=table.name, layout=layout, kept=kept, cells=cells, **names
    )
    roles = {
        "baskets": {"cell": "item"},
        "one-hot": {"heading": "item"},
        "wide": {"heading": "item", "cell": "rating"},
        "wide-items": {"heading": "user", "cell": "rating"},
    }[layout]
    if names["numbered"]:
        roles = {"numbered": "user" if layout == "wide" else "basket"} | roles
    headers = [column.header for column in kept] + [names[part] for part in roles]
    positions = {role: len(kept) + index for index, role in enumerate(roles.values())}
    return table.reshaped(select, headers, **positions)


def free_name(name: str, columns: list[Column]) -> str:
    while name in {column.name.lower() for column in columns}:
        name += "_"
    return name
