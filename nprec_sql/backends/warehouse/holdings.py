"""Finds out what a warehouse's columns hold: the kind of their ids, and the unit of their times."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from nprec_sql.backends.warehouse.session import Session
from nprec_sql.core.database import Database
from nprec_sql.core.errors import DataError
from nprec_sql.core.vocabulary import TIME_UNITS
from nprec_sql.question.columns import MORE_ROWS, Column, Header, is_number
from nprec_sql.question.models import Models
from nprec_sql.reading.table import as_view
from nprec_sql.reading.values import Field, decide

# A table, as SQL, and the name of one of its columns.
Place = tuple[str, str]
# Ids of these types come back as plain text or integers, which join to them as they are.
_LOOSE_TYPES = ("char", "text", "string", "double", "real", "float")


@dataclass(frozen=True)
class Ids:
    """What the columns that hold one role's ids have in common."""

    sort_as_numbers: bool  # whole and not negative, so that they sort as their digits do
    are_integers: bool  # can be given back as 64-bit integers
    exact_type: str | None  # such as uuid, if a table of results needs it to join back


@dataclass
class WarehouseTable(Header):
    """Only the columns that are asked about are read, since some warehouses charge for each."""

    session: Session = field(kw_only=True)
    name: str = field(kw_only=True)  # as SQL

    def rows(self, columns: Sequence[Column], limit: int = MORE_ROWS) -> list[tuple[str, ...]]:
        found = self._run("first_values", [column.name for column in columns], limit)
        return [tuple("" if it is None else str(it).strip() for it in row) for row in found]

    def probe(self, macro: str, *arguments: Any) -> Sequence[Any]:
        return self._run(macro, *arguments)[0]

    def _run(self, macro: str, *arguments: Any) -> list[Sequence[Any]]:
        return self.session.run(getattr(self.session.macros, macro)(self.name, *arguments))[1]


class Holdings:
    def __init__(self, database: Database, session: Session) -> None:
        self._database = database
        self._session = session
        self._macros = session.macros

    def ids(self, places: Mapping[str, list[Place]], models: Models) -> dict[str, Ids]:
        """By role, given the columns of each."""
        every = [place for own in places.values() for place in own]
        lowest: dict[Place, int] = {}
        for table in dict.fromkeys(table for table, _ in every):
            is_dated = table == models.settings.source and not models.settings.order_field
            rows = models.macros.near_period(table) if is_dated else table
            found = self._lowest_whole_numbers(rows, table, [c for t, c in every if t == table])
            lowest.update(found)
        return {role: self._ids(own, list(map(lowest.get, own))) for role, own in places.items()}

    def _ids(self, places: list[Place], lowest: list[int | None]) -> Ids:
        types = {self._type(*place) for place in places}
        shared = types.pop() if len(types) == 1 else None
        is_loose = shared is None or any(word in shared.lower() for word in _LOOSE_TYPES)
        return Ids(
            sort_as_numbers=all(number is not None and number >= 0 for number in lowest),
            are_integers=None not in lowest,
            exact_type=None if is_loose else shared,
        )

    def time_unit(self, table: str, column: str) -> str | None:
        """None unless the times are numbers. A file's reader judges one of them."""
        [moment] = map(str, self._first_row(self._macros.any_value_of(table, column)))
        if not is_number(moment):
            return None
        select = self._database.statements("core/tables").text_rows(["moment"], [[moment]])
        example = as_view(self._database, table, select)
        unit = decide(example, Field("moment", example.columns[0], "time"), {}).reading
        if unit not in TIME_UNITS:
            raise DataError(
                f"{column} {moment} looks like a date, not seconds since 1970. "
                "Cast it to a date in a view, or add --time none."
            )
        return unit

    def refuse_unreadable_values(self, models: Models, title: str) -> None:
        """Other engines refuse a value that they cannot cast. SQLite and MySQL make one up."""
        settings, macros = models.settings, models.macros
        readers = [
            (settings.rating, macros.read_rating, "a number"),
            (settings.quantity, macros.read_number, "a number"),
            (settings.price, macros.read_number, "a number"),
            (settings.time, macros.read_time, "an ISO date or time"),
        ]
        for name, read, wanted in readers:
            if name and self._session.dialect in ("sqlite", "mysql"):
                column = macros.quoted(name)
                statement = macros.unreadable_value(settings.source, column, read(column))
                for (value,) in self._session.run(statement)[1]:
                    raise DataError(f"{title}: {name} {value!r} is not {wanted}.")

    def _first_row(self, statement: str) -> tuple[Any, ...]:
        _, rows = self._session.run(statement)
        return rows[0] if rows else (None,)

    def _type(self, table: str, column: str) -> str | None:
        statement = self._macros.type_of(table, column)
        return self._first_row(statement)[0] if statement else None

    def _lowest_whole_numbers(
        self, rows: str, table: str, columns: list[str]
    ) -> Iterator[tuple[Place, int]]:
        """For the columns that are whole and fit in 64 bits in all these `rows` of the table."""
        examples = {it: self._first_row(self._macros.any_value_of(table, it))[0] for it in columns}
        numbers = [it for it in examples if type(examples[it]) in (int, float, Decimal)]
        ranges = self._first_row(self._macros.ranges_of(rows, numbers)) if numbers else ()
        for place, column in enumerate(numbers):
            lowest, highest, fractions = ranges[3 * place : 3 * place + 3]
            # NaN is the highest, and differs from itself.
            if lowest is None or type(lowest) is not type(highest) or highest != highest:
                continue
            # Negative ids are read as text, and few engines take the text -1.0 for an integer.
            least = 0 if "." in str(lowest) else -(2**63)
            # pandas writes ids as floats if any is missing.
            if least <= lowest <= highest < 2**63 and (type(lowest) is int or not fractions):
                yield (table, column), int(lowest)
