"""A delimited file of rows as a Table."""

import re
from collections.abc import Collection
from functools import partial

from nprec_sql.core.errors import DataError, NoRowsError, UsageError, counted, listed
from nprec_sql.question.columns import Column, is_number, unique_columns
from nprec_sql.question.names import usual_role
from nprec_sql.question.options import Options
from nprec_sql.reading.shape import DELIMITERS, Shape, baskets_hint, find_shape, quote_for
from nprec_sql.reading.table import Table
from nprec_sql.reading.text import Text
from nprec_sql.reading.text_view import Records, TextView

MOST_COLUMNS = 20_000


def open_rows(text: Text, options: Options, wanted: Collection[str], needs_rows: bool) -> Table:
    """`wanted` holds the column names or positions that the user gave."""
    head = text.checked_head(longest_line_mb=2)
    delimiters = [options["delimiter"]] if "delimiter" in options else DELIMITERS
    shape = find_shape(head, delimiters, wanted)
    if not shape:
        raise NoRowsError(f"{text.title} is empty.")
    if len(shape.first) > MOST_COLUMNS:
        raise DataError(
            f"{text.title} has {len(shape.first):,} columns; the limit is {MOST_COLUMNS:,}. "
            f"Save it with a row for each basket and item."
        )
    has_header = _has_header(text.title, shape, options, wanted)
    if needs_rows and len(shape.records) == has_header:
        raise NoRowsError(f"{text.title} has a header but no data rows.")
    if not shape.usual_names and shape.evenness < 0.6 and "layout" not in options and not wanted:
        hint = baskets_hint(shape.records)
        raise DataError(f"The lines of {text.title} differ in their number of cells.{hint}")
    text.note_skipped(shape.start)
    columns = unique_columns(shape.first if has_header else shape.implied_names())
    view = TextView(
        text,
        "reading/delimited",
        shape.delimiter,
        shape.start + has_header,
        partial(_misfit, text.title, shape, has_header),
        names=[column.name for column in columns],
        quote=quote_for(shape.delimiter),
        header_cells=_header_cells(shape, columns) if has_header else [],
        swallowed_rows=_swallowed_row_patterns(
            shape.records[has_header:], shape.delimiter, columns
        ),
    )
    has_padded_quotes = re.search(rf'(^|{re.escape(shape.delimiter)})(  +|\t *)"', head)
    if has_padded_quotes and shape.delimiter not in "\t ":
        view.mend()
    return Table(
        text.title,
        columns,
        database=text.database,
        name=view.name,
        files=[view],
        has_header=has_header or columns[0].header != "1",  # MovieLens's files imply theirs
        has_semicolons=shape.delimiter == ";",
    )


def _has_header(title: str, shape: Shape, options: Options, wanted: Collection[str]) -> bool:
    if "header" in options:
        return bool(options["header"])
    if options.get("layout") in ("one-hot", "wide", "wide-items"):
        return True
    found = shape.has_header()
    if found is None and wanted and all(name.isdecimal() for name in wanted):
        raise UsageError(
            f"Is the first row of {title} ({listed(shape.first, 4)}) a header? "
            "Add --header or --no-header."
        )
    return len(shape.first) > 1 if found is None else found


def _header_cells(shape: Shape, columns: list[Column]) -> list[tuple[str, str]]:
    """Two columns, and what they hold where the header is repeated."""
    cells = [(column.name, cell) for column, cell in zip(columns, shape.records[0], strict=True)]
    usual = [cell for cell in cells if usual_role(cell[1]) in ("basket", "user", "item")]
    pair = (usual if len(usual) > 1 else cells)[:2]
    return [] if len(pair) < 2 or is_number(pair[1][1]) else pair


def _swallowed_row_patterns(
    rows: list[list[str]], delimiter: str, columns: list[Column]
) -> dict[str, str]:
    """For each text column, what a cell looks like when it holds the rows that follow it."""
    width = len(columns)
    values = list(zip(*(row for row in rows if len(row) == width), strict=True))
    if not values or not 1 < width <= 100 or not quote_for(delimiter):
        return {}
    mark = f"\\x{{{ord(delimiter):x}}}"
    is_numeric = [all(is_number(value) for value in cells if value) for cells in values]
    cells = [rf"[^{mark}\n{'a-z' if numeric else ''}]*" for numeric in is_numeric]
    row = mark.join(cells)
    return {
        column.name: rf"{mark.join(cells[at:])}\n(?:{row}\n)*{mark.join(cells[: at + 1])}"
        for at, column in enumerate(columns)
        if not is_numeric[at] and sum("\n" in value for value in values[at]) < 2
    }


def _misfit(title: str, shape: Shape, has_header: bool, records: Records) -> str | None:
    """The first record that is not as wide as the table."""
    width = len(shape.first)
    for line, record in records:
        if any(record) and (len(record) < width or any(record[width:])):
            quoting = f" A value with {shape.delimiter!r} in it needs quotes." * (
                len(record) > width
            )
            return (
                f"{title}, line {line}: {counted(len(record), 'cell')} where "
                f"{'the header has' if has_header else 'other rows have'} {width}."
                f"{quoting if shape.usual_names > 1 else baskets_hint(shape.records)}"
            )
    return None
