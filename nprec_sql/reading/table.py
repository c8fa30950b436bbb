"""A source as it was found: its columns, not yet typed or chosen."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import duckdb

from nprec_sql.core.database import Database, Rows
from nprec_sql.core.errors import DataError, NoRowsError
from nprec_sql.question.columns import HEAD_ROWS, MORE_ROWS, Column, Header, is_number
from nprec_sql.question.names import usual_role
from nprec_sql.reading.shape import baskets_hint
from nprec_sql.reading.text_view import TextView, raised

SAMPLE_ROWS = 2048


@dataclass
class Table(Header):
    database: Database = field(kw_only=True)
    name: str = field(kw_only=True)
    files: list[TextView] = field(default_factory=list, kw_only=True)
    # Semicolons part the columns where the comma is the decimal mark, and the point groups digits.
    has_semicolons: bool = field(default=False, kw_only=True)
    needs_rows: bool = field(default=True, kw_only=True)
    _probed: dict[str, Sequence[Any]] = field(default_factory=dict, init=False)
    is_union: bool = field(default=False, kw_only=True)
    integers_as_text: Collection[str] = field(default=(), kw_only=True)
    is_stored: bool = field(default=False, kw_only=True)

    def scan[T](self, query: Callable[[], T]) -> T:
        """Run a query that reads this table."""
        while True:
            try:
                return query()
            except duckdb.Error as error:
                if not any(file.recover(error) for file in self.files):
                    if cell := raised(error, "not a flag"):
                        raise DataError(
                            f"{self.locate(cell)}: {cell!r} is neither yes nor no. "
                            "If its column is not an item, name it with --keep."
                        ) from None
                    raise

    def fetch(self, select: str) -> Rows:
        return self.scan(lambda: self.database.execute(select))

    def reshaped(self, select: str, headers: Iterable[str], **positions: int) -> Table:
        """A select over this table, with the position of each role that its shape settles."""
        view = as_view(self.database, self.title, select, headers)
        settled = {role: [view.columns[position]] for role, position in positions.items()}
        return replace(
            self,
            name=view.name,
            columns=view.columns,
            settled=settled,
            has_header=True,
            is_stored=False,
        )

    def locate(self, value: str) -> str:
        return next(filter(None, (file.locate(value) for file in self.files)), self.title)

    @cached_property
    def sample(self) -> str:
        select = self.database.macros.first_rows(
            self.database.macros.all_rows(self.name), SAMPLE_ROWS
        )
        return self.scan(lambda: self.database.create("sample", select))

    @cached_property
    def head(self) -> dict[Column, Sequence[str]]:
        """The first values of each column, as text."""
        rows = self.rows(self.columns, HEAD_ROWS)
        rows = list(filter(any, rows)) or rows
        if not rows and self.needs_rows:
            raise NoRowsError(f"{self.title} has no data rows.")
        if not rows:
            return dict.fromkeys(self.columns, ())
        return dict(zip(self.columns, zip(*rows, strict=True), strict=True))

    def values(self, column: Column) -> Sequence[str]:
        return self.head.get(column, ())

    def rows(self, columns: Sequence[Column], limit: int = MORE_ROWS) -> Rows:
        select = self.database.statements("reading/checks").first_values(self.name, columns, limit)
        return self.fetch(select)

    def probe(self, macro: str, *arguments: Any) -> Sequence[Any]:
        key = repr((macro, self.name, arguments))
        if key not in self._probed:
            select = getattr(self.database.macros, macro)(self.name, *arguments)
            [self._probed[key]] = self.fetch(select)
        return self._probed[key]

    def layout_hint(self) -> str:
        rest = self.columns[len(self.columns) // 2 :]
        cells = {value.lower() for column in rest for value in self.values(column)} - {""}
        if len(self.columns) > 2 and cells <= {"0", "1", "0.0", "1.0", "true", "false"}:
            return " If each column is an item, marked 0 or 1, add --layout one-hot."
        if len(self.columns) > 2 and all(map(is_number, cells - {"na"})):
            return (
                " If it is a matrix of ratings, add --layout wide (an item in each column) "
                "or --layout wide-items (an item in each row)."
            )
        lists = [group[0] for group in self.named_for("list")] or self.columns[-1:]
        if sum(bool(re.search(r"\w[|;,] ?\w", cell)) for cell in self.values(lists[0])) > 1:
            return " If one cell lists a basket's items, add --layout list."
        may_be_data = len(self.columns) > 1 and not any(map(usual_role, self.names()))
        hint = " If that first row is data, add --no-header." * may_be_data
        return hint + baskets_hint([self.names(), *zip(*self.head.values(), strict=True)])

    def holds_integers(self, column: Column) -> bool:
        """Whether the user's own table has this column as integers, and so expects them back."""
        return column.is_integer or column.name in self.integers_as_text

    def copy_into_database(self) -> None:
        """Read the source now and never again."""
        if not self.is_stored:
            select = self.database.macros.all_rows(self.name)
            self.name = self.scan(lambda: self.database.create("source", select))
            self.is_stored = True


def as_view(database: Database, title: str, select: str, headers: Iterable[str] = ()) -> Table:
    name = database.define_view(database.new_name("file"), select)
    return Table(title, described(database, name, headers), database=database, name=name)


def described(database: Database, name: str, headers: Iterable[str] = ()) -> list[Column]:
    """The columns of a table or view, under the given headers if they differ from its names."""
    relation = database.connection.table(name)
    return [
        Column(header, column, str(kind))
        for header, column, kind in zip(
            list(headers) or relation.columns, relation.columns, relation.types, strict=True
        )
    ]
