"""The user's own SQL, over views of the counts and scores."""

from dataclasses import replace

import duckdb
from duckdb import DuckDBPyRelation

from nprec_sql.backends.local import Local
from nprec_sql.backends.views import VIEWS, for_view, view_select
from nprec_sql.core.errors import DataError, cause_of, listed
from nprec_sql.question.binding import Binding
from nprec_sql.question.columns import unique_columns
from nprec_sql.question.models import Models
from nprec_sql.question.question import Question
from nprec_sql.reading.conditions import require_one_select
from nprec_sql.reading.values import Field, decide
from nprec_sql.verbs.inputs import prepare

# The columns that the view of interactions has under names of its own.
_SHOWN_ROLES = {
    "basket": "basket", "item": "item", "user": "user_id", "rating": "rating", "time": "event_time",
}  # fmt: skip


def query(backend: Local, question: Question, statement: str | None) -> DuckDBPyRelation:
    database = backend.database
    if statement is None:
        return _listing(backend, question)
    require_one_select(database.connection, statement, "The query")
    try:
        for name, models in _define_views(backend, question, statement).items():
            if models and VIEWS[name].has_pairs and _reads_every_item(backend, name, statement):
                counted = backend.count_pairs(for_view(name, models))
                database.define_view(name, view_select(name, counted))
        result = database.new_table("result")
        database.connection.sql(statement).create(result)
    except (duckdb.ProgrammingError, duckdb.DataError) as error:
        raise DataError(f"{cause_of(error)} Run query with no SQL to see the columns.") from None
    return database.result_in(result)


def _define_views(backend: Local, question: Question, statement: str) -> dict[str, Models | None]:
    """A view is defined only once DuckDB misses it, so that no other column is read."""
    defined: dict[str, Models | None] = {}
    while True:
        try:
            backend.database.connection.sql(statement)
            return defined
        except duckdb.CatalogException as error:
            missed = [name for name in VIEWS if f"name {name} does not" in str(error).lower()]
            if not missed or missed[0] in defined:
                raise DataError(f"{cause_of(error)} The views are {listed(VIEWS)}.") from None
        defined[missed[0]] = _define(backend, question, missed[0])


def _define(backend: Local, question: Question, name: str) -> Models | None:
    """Returns the models behind the view, unless the source has it ready."""
    database = backend.database
    if select := backend.stored_view(name, question):
        database.define_view(name, select)
        return None
    inputs = prepare(backend, replace(question, verb="pairs"), *VIEWS[name].roles)
    models, keys = inputs.models, inputs.binding.keys
    if name == "interactions":
        models = _with_other_columns(backend, question, inputs.binding)
    if "damping" in question.options:
        models = models.varied(top_damping=question.options["damping"])
    if name == "catalogue" and "items" in keys:
        table = backend.side("items", question.options).table
        table.copy_into_database()
        select = database.statements("backends/views").given_catalogue(
            table.name, keys["items"].name
        )
    database.define_view(name, select or view_select(name, models))
    return models


def _with_other_columns(backend: Local, question: Question, binding: Binding) -> Models:
    """Each is typed as in --where, or is text if its type is in doubt."""
    used, table = binding.roles.used, backend.source.table
    shown = [used[role][0].header for role in _SHOWN_ROLES if len(used.get(role, [])) == 1]
    columns = [column for column in table.columns if column.header not in shown]
    fields = []
    for place, column in enumerate(columns, 1):
        field = Field(f"nprec_other_{place}", column, "any")
        try:
            fields.append(decide(table, field, backend.options, look_at_all=True))
        except DataError:
            fields.append(replace(field, family="text"))
    settings, _ = backend.load_tables(question, binding, others=fields)
    names = unique_columns([*_SHOWN_ROLES.values(), *(column.header for column in columns)])
    others = tuple(column.name for column in names[len(_SHOWN_ROLES) :])
    return backend.models(replace(settings, other_columns=others))


def _reads_every_item(backend: Local, view: str, statement: str) -> bool:
    """DuckDB pushes a filter on item_x into the self-join, which then beats counting all pairs."""
    database = backend.database
    views = database.statements("backends/views")
    marker = database.create("marker", views.one_row())
    with database.connection.cursor() as cursor:
        cursor.execute(views.for_no_item(view, marker))
        return marker in str(cursor.execute(views.plan_of(statement)).fetchall())


def _listing(backend: Local, question: Question) -> DuckDBPyRelation:
    database, rows = backend.database, []
    for name, view in VIEWS.items():
        _define(backend, question, name)
        rows.append((name, view.description, ", ".join(database.connection.table(name).columns)))
    tables = database.statements("core/tables")
    listing = database.create("result", tables.text_rows(["view", "holds", "columns"], rows))
    return database.result_in(listing)
