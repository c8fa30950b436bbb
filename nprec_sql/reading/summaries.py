"""Finds the rows of a matrix that sum up the others, as in a pivot table."""

from nprec_sql.core.notes import Notes
from nprec_sql.question.columns import Column, is_zero
from nprec_sql.question.names import is_kind
from nprec_sql.reading.table import Table

_MOST_NAMED_SUMMARIES = 3
# A row that sums the fullest columns is no accident, so the others need not be read.
_COLUMNS_SUMMED = 12


def summary_rows(
    table: Table, label: Column | None, cells: list[Column], notes: Notes
) -> list[int]:
    """Their positions: last rows that are called Total or the like, and any row of sums."""

    def n_filled(column: Column) -> int:
        return sum(value not in ("", "-") and not is_zero(value) for value in table.values(column))

    database, sql = table.database, table.database.statements("reading/summaries")
    fullest = sorted(cells, key=n_filled, reverse=True)[:_COLUMNS_SUMMED]
    select = sql.numbered_rows(table.name, label, fullest)
    rows = table.scan(lambda: database.create("numbered", select))
    positions = []
    for position, name, n_rows in database.execute(sql.last_labels(rows, _MOST_NAMED_SUMMARIES)):
        if n_rows > 1 or not is_kind("total", name):
            break
        notes.warn(f"Left out the row {name!r} of {table.title}, as a summary.")
        positions.append(position)
    for (position,) in database.execute(sql.row_of_sums(rows, len(fullest), positions)):
        notes.warn(f"Left out row {position:,} of the data in {table.title}: it sums the others.")
        positions.append(position)
    database.drop(rows)
    return positions
