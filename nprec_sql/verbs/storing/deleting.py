"""Finds what --delete removes: the rows that meet its condition, and the users who go with them."""

from contextlib import suppress
from dataclasses import replace

from nprec_sql.backends.store.engine import Stored
from nprec_sql.core.errors import DataError, NprecError, counted
from nprec_sql.question.columns import Column
from nprec_sql.reading.loading import Loader
from nprec_sql.reading.table import Table
from nprec_sql.reading.values import Field

_PLACE = Field("nprec_row", Column("nprec_row", "nprec_row", "BIGINT"), "id")


def rows_meeting(stored: Stored, rows: str, condition: str) -> str:
    """A table of the places of those of the stored `rows` that --where would keep."""
    try:
        return _places(stored, replace(stored.source.table, name=rows), condition)
    except NprecError as error:
        raise type(error)(str(error).replace("--where", "--delete")) from None


def remaining_users(stored: Stored, condition: str, before: str, after: str) -> str:
    """A select of the users' table, less those with no rows left and those the condition names."""
    database, about = stored.database, stored.about
    statements = database.statements("verbs/storing/rows")
    users = database.define_view(database.new_name("users"), statements.placed("nprec_users_rows"))
    table = replace(stored.side_tables["users"], name=users)
    [user] = about.roles["user"]
    [key] = (column for column in table.columns if column.name == about.sides["users"]["key"])
    ids = Loader(table, about.options, stored.notes).load([_PLACE, Field("nprec_key", key, "id")])
    gone = [database.cached("users", statements.departed_users(ids.name, before, after, user))]
    # A customer may have no rows at all. A condition on any other column fails here, and is not
    # about customers as such.
    with suppress(DataError):
        only_key = [replace(key, header=about.headers[user])]
        gone.append(_places(stored, replace(table, columns=only_key), condition))
    for places in gone:
        users = database.cached("users", statements.without(users, places))
    if lost := database.size(ids.name) - database.size(users):
        stored.notes.tell(f"Deleting {counted(lost, 'row')} of the stored users too.", again=True)
    return str(statements.unplaced(database.macros.all_rows(users)))


def _places(stored: Stored, table: Table, condition: str) -> str:
    where = stored.database.statements("verbs/storing/rows").surely(condition)
    return Loader(table, stored.about.options, stored.notes).load([_PLACE], where).name
