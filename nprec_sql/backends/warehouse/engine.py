"""Tables in a warehouse, where the portable models run. Only results travel."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import pandas as pd

from nprec_sql.backends.base import Backend
from nprec_sql.backends.warehouse.holdings import Holdings, Place, WarehouseTable
from nprec_sql.backends.warehouse.names import table_name, table_names
from nprec_sql.backends.warehouse.publishing import run_script
from nprec_sql.backends.warehouse.script import Script, write_script
from nprec_sql.backends.warehouse.session import Result, Session
from nprec_sql.core.database import Database, Records
from nprec_sql.core.errors import DataError, UsageError
from nprec_sql.core.notes import Notes
from nprec_sql.core.vocabulary import THUMBS_DOWN, THUMBS_UP
from nprec_sql.counting.limits import refuse_if_too_costly, workload_of
from nprec_sql.output.columns import ITEM_COLUMNS
from nprec_sql.question.binding import Binding
from nprec_sql.question.columns import Column, Header
from nprec_sql.question.models import Models
from nprec_sql.question.options import READING, SIDE_TABLES, Options, flag
from nprec_sql.question.question import Question
from nprec_sql.reading.conditions import note_undecided_rows

_INTEGERS = ("rank", "count", "position", "size")
# Any other column of a result is a fraction, unless its name has one of these words.
_WORDS_OF_TEXT = {
    "item", "items", "label", "labels", "because", "verdict", "reason", "source", "written",
}  # fmt: skip
# Each check is a statement that would read the source again, so here they share one copy of its
# rows. These engines read whole rows, and can try a temporary table without harm to a transaction.
_READ_ONCE = ("postgres", "sqlite")


class Warehouse(Backend):
    def __init__(
        self, database: Database, notes: Notes, options: Options, source: Any, session: Session
    ) -> None:
        super().__init__(database, notes, options)
        for name in options.keys() & READING:
            raise UsageError(f"{flag(name)} is for files, not for a table in a warehouse.")
        self._source = source
        self._session = session
        self._holdings = Holdings(database, session)
        self._copies: dict[str, str] = {}  # for this question: by a select, the table of its rows

    @contextmanager
    def asked(self, options: Options) -> Iterator[Options]:
        with super().asked(options), self._session.transaction(commits="into" in options):
            try:
                yield options
            finally:
                for table in self._copies.values():
                    with suppress(DataError):
                        self._session.run(self._session.macros.discard_table(table))
                self._copies.clear()

    def describe(self, options: Options) -> dict[str, Header]:
        headers = {"source": self._header(self._source, "the source")}
        for name in filter(options.__contains__, SIDE_TABLES):
            catalogue = headers.get("items", headers["source"])
            if name != "tags" or not catalogue.lookup(str(options[name])):
                headers[name] = self._header(options[name], flag(name))
        return headers

    def load(self, question: Question, binding: Binding) -> Models:
        dialect, used = self._session.dialect, binding.roles.used
        titles = {name: header.title for name, header in binding.headers.items()}
        tables = table_names(titles, question.options, dialect)
        places: dict[str, list[Place]] = {
            role: [(tables["source"], column.name) for column in used[role]]
            for role in ("basket", "item", "user")
            if used.get(role)
        }
        for name, key in binding.keys.items():
            places[SIDE_TABLES[name]].append((tables[name], key.name))
        found: dict[str, Any] = {}
        if time := binding.settings.time:
            found["time_unit"] = self._holdings.time_unit(tables["source"], time)
        ids = self._holdings.ids(places, Models(binding.located(tables, **found), dialect))
        found["integer_ids"] = tuple(role for role in ids if ids[role].sort_as_numbers)
        if not binding.settings.roll_up:
            found["output_ids"] = "integer" if ids["item"].are_integers else None
            found["id_type"] = ids["item"].exact_type if "into" in question.options else None
        for rating in used.get("rating", []):
            words = {value.lower() for value in binding.headers["source"].values(rating)}
            found["thumbs"] = not words.isdisjoint(THUMBS_UP + THUMBS_DOWN)
        models = Models(binding.located(tables, **found), dialect)
        self._holdings.refuse_unreadable_values(models, self._source)
        if models.settings.where:
            note_undecided_rows(
                self.notes, self.records(models.probe("undecided_rows"))[0]["n_rows"]
            )
        if "staged" in question.options or dialect in _READ_ONCE:
            models = self._with_copy(models, "nprec_source_rows", question.options)
            if models.macros.may_cancel():
                models = self._with_copy(models, "nprec_cancelled", question.options)
        return models

    def count_pairs(self, models: Models) -> Models:
        if not models.settings.seeds:
            refuse_if_too_costly(self.records, models, workload_of(self.records, models))
        return models

    def records(self, select: str) -> Records:
        names, rows = self._session.run(select)
        return [dict(zip(map(str.lower, names), row, strict=True)) for row in rows]

    def table(self, models: Models, select: str) -> str:
        return self._local_copy(self._session.run(select), models, n_segments=0)

    def result(self, question: Question, models: Models, model: str) -> str:
        result = run_script(self._session, write_script(model, models, question.options))
        if "into" not in question.options:
            return self._local_copy(result, models, len(models.settings.segment))
        self.notes.tell(f"Wrote the table {question.options['into']}.", again=True)
        return self._local_copy((["written"], [[question.options["into"]]]), models, n_segments=0)

    def _with_copy(self, models: Models, model: str, options: Options) -> Models:
        """With a model as a table, unless the database refuses one, as a read-only replica does."""
        select = models.select(model)
        if select not in self._copies:
            script = Script(models.dialect, options, inputs=[])
            table = script.stage(model, select)
            try:
                with self._session.all_or_nothing(is_needed=False):
                    for statement in script.build:
                        self._session.run(statement)
            except DataError:
                if models.dialect in _READ_ONCE:
                    return models
                raise
            self._copies[select] = table
        return models.reading(**{model: self._copies[select]})

    def _header(self, table: Any, option: str) -> Header:
        if not isinstance(table, str):
            raise UsageError(f"In a warehouse, {option} names a table.")
        in_sql = table_name(table, self._session.dialect)
        names, _ = self._session.run(self._session.macros.no_rows(in_sql))
        columns = [Column(name, name) for name in names]
        return WarehouseTable(table, columns, session=self._session, name=in_sql)

    def _local_copy(self, result: Result, models: Models, n_segments: int) -> str:
        """Drivers differ in the types and the case that they give back, so both are set here."""
        names, rows = result
        types = dict.fromkeys(names[:n_segments], "string")
        types |= {name: _type_of(name, models) for name in map(str.lower, names[n_segments:])}
        frame = pd.DataFrame(list(map(tuple, rows)), columns=list(types), dtype=object)
        table = self.database.new_table("result")
        self.database.connection.from_df(frame.astype(types)).create(table)
        return table


def _type_of(column: str, models: Models) -> str:
    is_integer_id = column in ITEM_COLUMNS and models.settings.output_ids == "integer"
    if column.startswith("n_") or column in _INTEGERS or is_integer_id:
        return "Int64"
    return "Float64" if _WORDS_OF_TEXT.isdisjoint(column.split("_")) else "string"
