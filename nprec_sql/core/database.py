"""The private DuckDB database in which local work is done, and results are kept."""

import copy
import shutil
import tempfile
import threading
import weakref
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count, starmap
from pathlib import Path
from typing import Any, Self
lazy from concurrent.futures import ThreadPoolExecutor

import duckdb
from duckdb import DuckDBPyRelation

from nprec_sql.core.connection import connect
from nprec_sql.core.errors import DataError, cause_of
from nprec_sql.core.render import Renderer

Rows = list[tuple[Any, ...]]
Records = list[dict[str, Any]]

# How many tables of earlier questions are kept in case the next one needs them.
_CACHED_TABLES = 28
# A group by on numbers can use an array, whose every cell costs time, even an empty one.
_SMALLEST_ARRAY, LARGEST_ARRAY = 100_000, 2_000_000


class Database:
    """What is made in it lasts until the next `tidy`, unless a result still reads it."""

    def __init__(self, threads: int | None = None, memory_limit: str | None = None) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="nprec-"))
        self.connection = connect()
        self._remove_folder = weakref.finalize(
            self.connection, shutil.rmtree, self.folder, ignore_errors=True
        )
        renderer = Renderer()
        self.macros = renderer.macros
        self.sql = renderer.statement
        self.statements = renderer.statements
        self._session = renderer.statements("core/session")
        self._numbers = count(1)
        self._made: dict[str, str] = {}  # by name, the statement that drops it
        self._files: list[Path] = []
        self._cache: dict[str, str] = {}  # by select, least recently used first
        self._cached_sizes: dict[str, int] = {}
        self._live_results: dict[int, str] = {}  # their selects
        self._readers = threading.local()
        limits = self._session.set_limits(str(self.folder / "spill"), threads, memory_limit)
        self.threads: int = self.execute(limits)[0][0]

    def lasting(self) -> Self:
        """The same database, for what must outlast a question: `tidy` leaves that alone."""
        other = copy.copy(self)
        other._made, other._files = {}, []
        return other

    def close(self) -> None:
        self.connection.close()
        self._remove_folder()

    def execute(self, statement: str) -> Rows:
        return self.connection.execute(statement).fetchall()

    def run(self, template: str, /, **context: Any) -> Rows:
        return self.execute(self.sql(template, **context))

    def records(self, statement: str) -> Records:
        rows = self.execute(statement)
        names = [column[0] for column in self.connection.description]
        return [dict(zip(names, row, strict=True)) for row in rows]

    def size(self, table: str) -> int:
        if table in self._cached_sizes:
            return self._cached_sizes[table]
        return int(self.execute(self.macros.row_count(table))[0][0])

    def new_name(self, purpose: str) -> str:
        return f"{purpose}_{next(self._numbers)}"

    def new_file(self, suffix: str = "") -> Path:
        self._files.append(self.folder / (self.new_name("file") + suffix))
        return self._files[-1]

    def new_table(self, purpose: str) -> str:
        """The name for a table that the caller will create."""
        name = self.new_name(purpose)
        self._made[name] = self.macros.discard_table(name)
        return name

    def create(self, purpose: str, select: str) -> str:
        name = self.new_table(purpose)
        self.execute(self.macros.create_table(name, select))
        return name

    def create_together(self, purpose: str, selects: Iterable[str]) -> list[str]:
        tables = {self.new_table(purpose): select for select in selects}
        self.run_together(list(starmap(self.macros.create_table, tables.items())))
        return list(tables)

    def define_view(self, name: str, select: str) -> str:
        self._made[name] = self._session.drop_view(name)
        self.execute(self._session.define_view(name, select))
        return name

    def cached(self, purpose: str, select: str) -> str:
        """A table that is built once, however often its select is asked for.

        If it is dropped and built again, it gets a new name. It may number its rows in another
        order, so the tables that were built from the old one must not be found again.
        """
        if not (name := self._cache.pop(select, None)):
            name = self.new_name(purpose)
            [(self._cached_sizes[name],)] = self.execute(self.macros.create_table(name, select))
        self._cache[select] = name
        return name

    def drop(self, *names: str) -> None:
        """Free tables or views now, rather than at the next `tidy`."""
        statements = [self._made.pop(name, self.macros.discard_table(name)) for name in names]
        for select, name in list(self._cache.items()):
            if name in names:
                del self._cache[select], self._cached_sizes[name]
        if statements:
            self.execute(";".join(statements))

    def tidy(self, cached_tables: int = _CACHED_TABLES) -> None:
        stale = list(self._cache.values())[: max(0, len(self._cache) - cached_tables)]
        in_use = " ".join(self._live_results.copy().values())
        self.drop(*(name for name in [*self._made, *stale] if name not in in_use))
        while self._files:
            self._files.pop().unlink(missing_ok=True)

    def result(self, select: str) -> DuckDBPyRelation:
        """A relation for the user, whose tables stay for as long as it is held."""
        # Each thread reads through a connection of its own, on which its results can be joined.
        if not hasattr(self._readers, "connection"):
            self._readers.connection = self.connection.cursor()
        relation: DuckDBPyRelation = self._readers.connection.sql(select)
        number = next(self._numbers)
        self._live_results[number] = select
        weakref.finalize(relation, self._release, number)
        return relation

    def result_in(self, table: str) -> DuckDBPyRelation:
        return self.result(self.macros.all_rows(table))

    def _release(self, number: int) -> None:
        del self._live_results[number]

    def allow_arrays(self, n_groups: int) -> None:
        self.execute(self._session.allow_arrays(min(max(n_groups, _SMALLEST_ARRAY), LARGEST_ARRAY)))

    @contextmanager
    def joining_as_written(self) -> Iterator[None]:
        """For tuned statements, in which the right side of each join is the one to hash."""
        try:
            self.execute(self._session.join_as_written(True))
            yield
        finally:
            self.execute(self._session.join_as_written(False))

    def run_together(self, statements: Sequence[str]) -> Rows:
        """Run small statements side by side, each on a core, and return the first row of each."""
        cursors = [self.connection.cursor() for _ in statements]

        def run(cursor: duckdb.DuckDBPyConnection, statement: str) -> tuple[Any, ...]:
            return cursor.execute(statement).fetchall()[0]

        pool = ThreadPoolExecutor(self.threads)
        try:
            return list(pool.map(run, cursors, statements))
        finally:
            # After an error or Ctrl-C, the others must not run on.
            pool.shutdown(wait=False, cancel_futures=True)
            for cursor in cursors:
                cursor.interrupt()
            pool.shutdown()
            for cursor in cursors:
                cursor.close()


@contextmanager
def plain_errors() -> Iterator[None]:
    """Put DuckDB's failures in the user's terms."""
    try:
        yield
    except duckdb.OutOfMemoryException:
        raise DataError(
            "Ran out of memory, or of disk for spilling. Raise --memory-limit, lower --threads, "
            "or point TMPDIR at a larger disk."
        ) from None
    except (duckdb.Error, RuntimeError) as error:
        if isinstance(error, duckdb.InterruptException) or str(error) == "Query interrupted":
            raise KeyboardInterrupt from None
        if isinstance(error, RuntimeError):
            raise
        raise DataError(cause_of(error)) from error
    except OSError as error:
        if isinstance(error, BrokenPipeError):
            raise
        where = f"{error.filename}: " if error.filename else ""
        raise DataError(f"{where}{error.strerror or error}.") from None
