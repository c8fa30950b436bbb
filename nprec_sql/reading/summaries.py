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
    sql, found = table.database.statements("reading/summaries"), []
    most_filled = max((_n_filled(table, column) for column in cells), default=0)
    for column in (cells[0], cells[-1]) if len(cells) > 2 else ():
        has_counts = any(
            value.isdecimal() and value not in ("0", "1") for value in table.values(column)
        )
        if has_counts and _n_filled(table, column) == most_filled:
            others = [other for other in cells if other != column]
            [(is_sum,)] = table.fetch(sql.is_column_of_sums(table.sample, column, others))
            found += [column] if is_sum else []
    return found


def _n_filled(table: Table, column: Column) -> int:
    counts = Counter(table.values(column))
    return sum(n for value, n in counts.items() if not is_absent(value))
