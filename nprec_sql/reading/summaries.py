"""Finds the rows and columns of a matrix that sum up the others, as in a pivot table."""

from collections import Counter
from functools import partial

from nprec_sql.core.notes import Notes
from nprec_sql.question.columns import Column, is_absent
from nprec_sql.question.names import is_kind
from nprec_sql.reading.table import Table

_MOST_NAMED_SUMMARIES = 3
# A row that sums the fullest columns is no accident, so the others need not be read.
_COLUMNS_SUMMED = 8


def summary_rows(
    table: Table, label: Column | None, cells: list[Column], notes: Notes
) -> list[dict[Column, str]]:
    """Last rows that are called Total or the like, and rows of sums or means, by some cells."""
    sql = table.database.statements("reading/summaries")
    summaries = []
    if label:
        for name, n_rows in table.fetch(sql.last_labels(table.name, label, _MOST_NAMED_SUMMARIES)):
            if n_rows > 1 or not is_kind("total", name):
                break
            notes.warn(f"Left out the row {name.strip()!r} of {table.title}, as a summary.")
            summaries.append({label: name})
    fullest = sorted(cells, key=partial(_n_filled, table), reverse=True)[:_COLUMNS_SUMMED]
    for kind, *values in table.fetch(sql.sums_and_means(table.name, fullest, summaries)):
        notes.warn(f"Left out a row of {table.title} that is the {kind} of all the others.")
        summaries.append(dict(zip(fullest, values, strict=True)))
    return summaries


def columns_of_sums(table: Table, cells: list[Column]) -> list[Column]:
    """Of the first and the last column, any that holds the size of each basket."""
    ends = (cells[0], cells[-1]) if len(cells) > 2 else ()
    return [column for column in ends if _sums_the_rest(table, column, cells)]


def _sums_the_rest(table: Table, column: Column, cells: list[Column]) -> bool:
    """Such a column has counts above 1 and is the fullest, so most tables need no query."""
    if not any(value.isdecimal() and value not in ("0", "1") for value in table.values(column)):
        return False
    others, n_filled = [other for other in cells if other != column], _n_filled(table, column)
    if any(_n_filled(table, other) > n_filled for other in others):
        return False
    sql = table.database.statements("reading/summaries")
    return bool(table.fetch(sql.is_column_of_sums(table.sample, column, others))[0][0])


def _n_filled(table: Table, column: Column) -> int:
    counts = Counter(table.values(column))
    return sum(n for value, n in counts.items() if not is_absent(value))
