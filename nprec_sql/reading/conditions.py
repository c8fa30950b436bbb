"""Gives a --where the columns that it names, each typed by its values. The rest is plain SQL."""

import re
from functools import partial

import duckdb

from nprec_sql.core.errors import DataError, UsageError, cause_of, counted, did_you_mean, listed
from nprec_sql.core.notes import Notes
from nprec_sql.question.columns import Column
from nprec_sql.question.options import Options
from nprec_sql.reading.table import Table
from nprec_sql.reading.values import Field, decide

_MISSING_COLUMN = re.compile(r'(?:Referenced \w+|reference to column name) "(.*?)" (?:not|\()')


def require_one_select(connection: duckdb.DuckDBPyConnection, text: str, option: str) -> None:
    try:
        kinds = [statement.type for statement in connection.extract_statements(text)]
    except duckdb.Error as error:
        raise UsageError(f"{option} is not valid: {cause_of(error)}") from None
    if kinds != [duckdb.StatementType.SELECT]:
        raise UsageError(f"{option} is not valid: it must be a single statement, and a select.")


def operands_of(table: Table, condition: str, option: str, options: Options) -> list[Field]:
    """DuckDB says which column it misses, and is given that one, until it misses none."""
    connection = table.database.connection
    checks = table.database.statements("reading/checks")
    require_one_select(connection, checks.test_of(condition), option)
    typed = partial(decide, table, options=options)
    operands: list[Field] = []
    while True:
        trial = table.database.sql(
            "reading/condition", table=table.sample, operands=operands, condition=condition
        )
        try:
            connection.sql(trial)
            return operands
        except (duckdb.ProgrammingError, duckdb.DataError) as error:
            missing = _MISSING_COLUMN.search(str(error))
            if missing and missing[1] not in [field.alias for field in operands]:
                column = _column(table, missing[1], option)
                operands.append(typed(Field(missing[1], column, "any")))
            elif all(field.saw_all for field in operands):
                raise failure(table, option, operands, error) from None
            else:
                operands = [typed(field, look_at_all=True) for field in operands]


def failure(table: Table, option: str, operands: list[Field], error: duckdb.Error) -> DataError:
    """Most conditions fail over a type, so the message says what each column is."""
    types = [f"{field.alias} is {field.described()}" for field in operands]
    advice = ""
    for field in operands:
        if field.reading == "text":
            advice = f" Compare text with text, in quotes: {field.alias} = '7'."
        elif field.reading != "stored" and not advice:
            advice = f" To use one as text, write {field.alias}::varchar."
    cause = cause_of(error).removeprefix("Binder Error: ").rstrip(".")
    here = f" In {table.title}, {listed(types)}." if types else ""
    return DataError(f"{option} failed: {cause}.{here}{advice}")


def note_undecided_rows(notes: Notes, count: int) -> None:
    if count:
        rows = counted(count, "row")
        notes.warn(f"Left out {rows} for which the condition is NULL, as it is for a blank cell.")


def _column(table: Table, name: str, option: str) -> Column:
    """With no header, a column goes by its role too."""
    positions = [c.header for c in table.settled.get(name.lower(), []) if c.header.isdecimal()]
    if column := table.lookup(name) or next(map(table.lookup, positions), None):
        return column
    hint = did_you_mean(name, table.names()) or f" Text goes in single quotes: '{name}'."
    names = listed(name if name.isidentifier() else f'"{name}"' for name in table.names())
    raise DataError(f"{option}: {table.title} has no column {name}.{hint} Its columns are {names}.")
