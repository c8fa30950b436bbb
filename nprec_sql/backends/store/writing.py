"""The two ways to write a stored database: whole, as a new file, or as a patch to the open one."""

import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import duckdb

from nprec_sql.backends.store.counts import views
from nprec_sql.backends.store.file import FORMAT, About, attach, checkpoint, detach, log_of
from nprec_sql.backends.store.permissions import restrict
from nprec_sql.core.database import Database
from nprec_sql.core.errors import DataError, cause_of
from nprec_sql.output.files import replacing


@dataclass
class Changes:
    # Selects, by the stored table that they go into.
    replaced: dict[str, str] = field(default_factory=dict)
    # Of the source's rows: new columns, a select of new rows, and a table of the places to remove.
    new_columns: list[str] = field(default_factory=list)
    added: str | None = None
    removed: str | None = None
    # A table of how the pairs' counts change.
    pairs: str | None = None


def write_whole(
    database: Database, about: About, tables: dict[str, str], target: Path, inputs: list[Any]
) -> None:
    """The new file holds these tables, and no trace of anything else."""
    about.format = FORMAT
    with _disk_errors(target), replacing(target) as draft:
        try:
            attach(database, draft, read_only=False, name="draft")
            _commit(database, "draft", about, Changes(tables))
            checkpoint(database, "draft")
        finally:
            with suppress(duckdb.Error):  # it would only hide the first
                detach(database, "draft")
        # The draft takes the mode of a file that it replaces.
        restrict(target if target.is_file() else draft, inputs)
        # A log that outlived its database would be replayed into this one.
        log_of(target).unlink(missing_ok=True)


def patch(
    database: Database, about: About, changes: Changes, path: Path, inputs: list[Any]
) -> None:
    """Commits to the log of the attached file."""
    restrict(path, inputs)
    # DuckDB would make the log as readable as any new file.
    log_of(path).touch(stat.S_IMODE(path.stat().st_mode))
    restrict(log_of(path), [path])
    with _disk_errors(path):
        _commit(database, "store", about, changes)


@contextmanager
def _disk_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except (duckdb.IOException, duckdb.TransactionException, duckdb.FatalException) as error:
        reason = cause_of(error).rpartition(": ")[2].strip('". ')
        raise DataError(f"Cannot write {path}: {reason}. Nothing was changed.") from None


def _commit(database: Database, name: str, about: About, changes: Changes) -> None:
    save = database.statements("backends/store/file").save(
        name, changes, about, views(database, about)
    )
    # Closing the cursor rolls back whatever has not been committed.
    with database.connection.cursor() as cursor:
        cursor.execute(save)
