"""Loads the columns that a question needs into a typed table."""

import re
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import duckdb

from nprec_sql.core.errors import DataError, counted
from nprec_sql.core.notes import Notes
from nprec_sql.question.options import Options
from nprec_sql.question.options import flag as flag_of
from nprec_sql.reading.conditions import failure, note_undecided_rows, operands_of
from nprec_sql.reading.table import Table
from nprec_sql.reading.text_view import raised
from nprec_sql.reading.values import Field, decide

# Ids that a spreadsheet has rounded cannot be restored. Past this share the file is refused.
_MOST_DAMAGED_IDS = 0.01


class Loaded(NamedTuple):
    name: str
    fields: dict[str, Field]


class Loader:
    """Remembers how it read each column, so that the next question need not find out again."""

    def __init__(self, table: Table, options: Options, notes: Notes) -> None:
        self.table = table
        self._options = options
        self._notes = notes
        self._checks = table.database.statements("reading/checks")
        self._decided: dict[Field, Field] = {}
        self._checked: set[Field] = set()

    @property
    def has_empty_baskets(self) -> bool:
        return self._options.get("layout") == "one-hot"

    def over(self, view: str) -> Loader:
        """For a view that has this table's columns."""
        return Loader(replace(self.table, name=view), self._options, self._notes)

    def load(
        self, wanted: list[Field], where: str | None = None, flag: str | None = None, **sides: str
    ) -> Loaded:
        """`where` filters the rows, and `flag` becomes the column nprec_available.

        Each of `sides` is an option's condition too, which becomes the column nprec_OPTION.
        """
        wanted = list({field.alias: field for field in reversed(wanted)}.values())[::-1]
        for field in wanted:
            if field not in self._decided:
                self._decided[field] = decide(self.table, field, self._options)
        name = self._typed_rows(wanted, where, flag, sides)
        if where:
            name = self._without_undecided_rows(name)
        fields = {field.alias: self._decided[field] for field in wanted}
        for field in set(fields.values()) - self._checked:
            if field.family == "id" and not field.is_integer:
                self._refuse_rounded_ids(name, field)
                self._checked.add(field)
        return Loaded(name, fields)

    def _typed_rows(
        self, wanted: list[Field], where: str | None, flag: str | None, sides: dict[str, str]
    ) -> str:
        """A column's type comes from its first rows. If they misled, it comes from all of them."""
        table, database = self.table, self.table.database
        given = {name: text for name, text in [("--where", where), ("--items-where", flag)] if text}
        given |= {flag_of(name): text for name, text in sides.items()}
        named = [operands_of(table, text, name, self._options) for name, text in given.items()]
        operands = list({f.alias.lower(): f for fields in named for f in fields}.values())
        while True:
            fields = [self._decided[field] for field in wanted]
            parts = {"fields": fields, "operands": operands, "where": where, "flag": flag}
            select = database.sql("reading/load", table=table.name, sides=sides, **parts)
            try:
                return table.scan(partial(database.cached, "rows", select))
            except duckdb.Error as error:
                number, _, value = (raised(error, "misfit") or "").partition(":")
                if number and int(number) < len(fields):
                    at = int(number)
                    self._decided[wanted[at]] = self._reconsidered(fields[at], value)
                elif not (number or isinstance(error, duckdb.DataError | duckdb.BinderException)):
                    raise
                elif not all(field.saw_all for field in operands):
                    operands = [decide(table, f, self._options, look_at_all=True) for f in operands]
                elif given:
                    raise failure(table, " or ".join(given), operands, error) from None
                else:
                    raise

    def _reconsidered(self, field: Field, value: str) -> Field:
        if field.saw_all:
            raise field.misfit(self.table, value)
        if field.family == "id" and not re.fullmatch(r"\s*\d+(\.0)?\s*", value):
            return replace(field, reading="text", saw_all=True)
        return decide(self.table, field, self._options, look_at_all=True)

    def _without_undecided_rows(self, loaded: str) -> str:
        database = self.table.database
        [(undecided,)] = database.execute(self._checks.undecided_rows(loaded))
        note_undecided_rows(self._notes, undecided)
        return database.cached("rows", self._checks.kept_rows(loaded)) if undecided else loaded

    def _refuse_rounded_ids(self, loaded: str, field: Field) -> None:
        database = self.table.database
        [(example, damaged)] = database.execute(self._checks.rounded_ids(loaded, field.alias))
        problem = f"{field.column.header} ids such as {example} look rounded by a spreadsheet"
        if damaged > _MOST_DAMAGED_IDS * database.size(loaded):
            raise DataError(
                f"{self.table.locate(example)}: {problem}, which merges different ids. "
                "Export the data again with that column as text."
            )
        if damaged:
            self._notes.warn(f"In {counted(damaged, 'row')}, {problem}. They are kept as typed.")
