"""Finds the rows of a matrix that sum up the others, as in a pivot table."""

from nprec_sql.core.notes import Notes
from nprec_sql.question.columns import Column, is_zero
from nprec_sql.question.names import is_kind
from nprec_sql.reading.table import Table

_MOST_NAMED_SUMMARIES = 3
# A row that sums the fullest columns is no accident, so the others need not be read.
_COLUMNS_SUMMED = 8


def summary_rows(
    table: Table, label: Column | None, cells: list[Column], notes: Notes
) -> list[dict[Column, str]]:
    """Last rows that are called Total or the like, and any row of sums, each by some cells."""

    def n_filled(column: Column) -> int:
        return sum(value not in ("", "-") and not is_zero(value) for value in table.values(column))

    sql = table.database.statements("reading/summaries")
    summaries = []
    if label:
        for name, n_rows in table.fetch(sql.last_labels(table.name, label, _MOST_NAMED_SUMMARIES)):
            if n_rows > 1 or not is_kind("total", name):
                break
            notes.warn(f"Left out the row {name.strip()!r} of {table.title}, as a summary.")
            summaries.append({label: name})
    fullest = sorted(cells, key=n_filled, reverse=True)[:_COLUMNS_SUMMED]
    for sums in table.fetch(sql.row_of_sums(table.name, fullest, summaries)):
        notes.warn(f"Left out a row of {table.title} that is the sum of all the others.")
        summaries.append(dict(zip(fullest, sums, strict=True)))
    return summaries
