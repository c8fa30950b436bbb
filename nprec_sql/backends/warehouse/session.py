"""Runs statements through a DB-API connection or a SparkSession."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

from nprec_sql.core.errors import DataError, UsageError, cause_of, listed
from nprec_sql.core.render import Renderer
from nprec_sql.core.vocabulary import DIALECTS

# The names of the columns, and the rows.
Result = tuple[list[str], list[Any]]

# By a part of the name of the driver's module.
_DIALECTS = {
    "redshift": "redshift",
    "psycopg": "postgres",
    "pg8000": "postgres",
    "duckdb": "duckdb",
    "sqlite": "sqlite",
    "mysql": "mysql",
    "chdb": "clickhouse",
    "clickhouse": "clickhouse",
    "spark": "spark",
    "databricks": "databricks",
    "trino": "trino",
    "athena": "athena",
    "bigquery": "bigquery",
    "snowflake": "snowflake",
}


class Session:
    def __init__(self, connection: Any, dialect: str | None) -> None:
        self._connection = connection
        modules = " ".join(kind.__module__ for kind in type(connection).__mro__).lower()
        found = dialect or next((name for part, name in _DIALECTS.items() if part in modules), None)
        if found not in DIALECTS:
            raise UsageError(f"Name this connection's dialect, as one of {listed(DIALECTS)}.")
        self.dialect: str = found
        self.macros = Renderer(dialect=found).macros

    def run(self, statement: str) -> Result:
        try:
            if hasattr(self._connection, "createDataFrame"):
                frame = self._connection.sql(statement)
                return frame.columns, frame.collect()
            # A DuckDB cursor is a second connection, which cannot see temporary tables.
            cursor = self._connection if self.dialect == "duckdb" else self._connection.cursor()
            # With no parameters, a driver leaves % and :name alone.
            cursor.execute(statement)
            if not cursor.description:
                return [], []
            rows = [
                tuple(row.values() if isinstance(row, Mapping) else row)
                for row in cursor.fetchall()
            ]
            return [column[0] for column in cursor.description], rows
        except Exception as error:
            # What Spark passes on from Java has the reason last.
            is_java = hasattr(error, "java_exception")
            reason = str(error).rpartition("Caused by: ")[2] if is_java else error
            raise DataError(f"{self.dialect}: {cause_of(reason)}") from error

    @contextmanager
    def transaction(self, commits: bool) -> Iterator[None]:
        """Leaves the connection usable after an error, and the caller's own work as it was."""
        status = getattr(getattr(self._connection, "info", None), "transaction_status", None)
        is_open = bool(status)
        has_savepoint = is_open and self.dialect == "postgres"  # Redshift has none
        if has_savepoint:
            self.run(self.macros.begin_work(is_nested=True))
        try:
            with self._in_utc():
                yield
        except BaseException:
            with suppress(Exception):
                if has_savepoint:
                    self.run(self.macros.undo_work(is_nested=True))
                elif self.dialect in ("postgres", "redshift"):
                    self._connection.rollback()
            raise
        if commits and hasattr(self._connection, "commit"):
            self._connection.commit()
        elif status is not None and not is_open:
            self._connection.rollback()  # or our reads would hold their locks

    @contextmanager
    def all_or_nothing(self, is_needed: bool) -> Iterator[None]:
        """Undoes the statements inside if one of them fails."""
        is_nested = self.dialect in ("sqlite", "postgres")
        if not is_nested and (not is_needed or self._is_in_transaction()):
            yield
            return
        self.run(self.macros.begin_work(is_nested))
        try:
            yield
        except BaseException:
            with suppress(DataError):
                self.run(self.macros.undo_work(is_nested))
                if is_nested:  # a savepoint outlasts its own undoing
                    self.run(self.macros.end_work(is_nested))
            raise
        self.run(self.macros.end_work(is_nested))

    def _is_in_transaction(self) -> bool:
        if self.dialect == "duckdb":
            statement = self.macros.transaction_id()
            return self.run(statement) == self.run(statement)
        return self.dialect == "redshift" and not getattr(self._connection, "autocommit", False)

    @contextmanager
    def _in_utc(self) -> Iterator[None]:
        macros = self.macros
        if macros.enter_utc():
            self.run(macros.enter_utc())
        try:
            yield
        finally:
            if macros.leave_utc():
                with suppress(DataError):
                    self.run(macros.leave_utc())
