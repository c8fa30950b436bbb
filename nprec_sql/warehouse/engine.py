"""Answers a question where the data lives. Only results travel."""

import os
import re
from contextlib import suppress
from typing import Any

from duckdb import DuckDBPyRelation

from nprec_sql.binding import bind
from nprec_sql.columns import Column, Header, is_number
from nprec_sql.database import Database
from nprec_sql.errors import DataError, UsageError
from nprec_sql.matrix import refuse_large_matrix, spread
from nprec_sql.notes import Notes
from nprec_sql.options import PAIR_MEASURES, READING, Options, flag
from nprec_sql.question import Question
from nprec_sql.reading.exclusions import excluded_ids, report_unmatched, typed_ids
from nprec_sql.render import Renderer, Variables
from nprec_sql.tally import report_tally
from nprec_sql.warehouse.script import name_parts, table_name, table_variables, write_script
from nprec_sql.warehouse.session import Session

_FRACTIONS = {*PAIR_MEASURES, "score", "mean", "damped_mean", "confidence_without_x"} - {"count"}
_IDS = ("item", "item_x", "item_y", "because_of")
_LATEST_SECOND = 1e11


class Warehouse:
    def __init__(
        self,
        database: Database,
        notes: Notes,
        options: Options,
        source: Any,
        connection: Any,
        dialect: str | None,
    ) -> None:
        for name in options.keys() & READING:
            raise UsageError(f"{flag(name)} is for files, not for a table in a warehouse.")
        self._database = database
        self._notes = notes
        self._source = source
        self._session = Session(connection, dialect)
        self._dialect = self._session.dialect
        self._macros = Renderer(dialect=self._dialect).macros

    def complete(self, options: Options) -> Options:
        return options

    def answer(self, question: Question) -> DuckDBPyRelation:
        options = question.options
        with self._session.transaction(commits="into" in options):
            variables = self._variables(question)
            renderer = Renderer(variables, self._dialect)
            self._check_rows(question, renderer)
            for item in self._unknown(question.seeds, variables):
                raise DataError(f"Unknown item {item}: it is not in {self._source}.")
            report_unmatched(self._unknown(typed_ids(options), variables), self._notes)
            if question.verb == "matrix" and "into" not in options:
                items = self._brought_home(
                    variables, *self._session.run(renderer.select("nprec_matrix_items"))
                )
                refuse_large_matrix(len(self._database.connection.table(items)))
            names, rows = self._run(question, variables)
        if "into" in options:
            self._notes.tell(f"Wrote the table {options['into']}.", again=True)
            return self._database.connection.values([options["into"]]).set_alias("written")
        result = self._brought_home(variables, names, rows)
        if question.verb == "matrix":
            return spread(self._database, items, result)
        if not rows and question.verb == "explain":
            raise DataError(f"{' or '.join(question.seeds)} is in no basket.")
        if not rows:
            self._notes.warn(question.why_empty(), again=True)
        return self._database.connection.table(result)

    def _run(self, question: Question, variables: Variables) -> tuple[list[str], list[Any]]:
        options, session = question.options, self._session
        scratch = f"nprec_{os.urandom(4).hex()}_"
        script = write_script(question.verb, variables, self._dialect, options, scratch)
        try:
            results = [session.run(statement) for statement in script.build]
            if script.swap and script.swap_is_atomic:
                session.run_atomically(script.swap)
            else:
                for statement in script.swap:
                    session.run(statement)
        except DataError as error:
            if (
                "into" in options
                and "replace" not in options
                and "exist" in str(error).lower()
                and name_parts(options["into"])[-1] in str(error)
            ):
                raise DataError(f"{error}. Add --replace to replace {options['into']}.") from None
            raise
        finally:
            for statement in script.clean_up:
                with suppress(DataError):
                    session.run(statement)
        return results[-1]

    def _variables(self, question: Question) -> Variables:
        options = dict(question.options)
        tables = {"source": self._header(self._source)}
        for name in ("items", "users", "tags"):
            is_column = (
                name == "tags"
                and name in options
                and tables.get("items", tables["source"]).lookup(str(options[name]))
            )
            if is_column:
                del options[name]
            elif name in options:
                tables[name] = self._header(options[name], name)
        binding = bind(question, tables)
        roles = binding.roles
        if question.verb == "top" and roles.get("rating"):
            roles.get("time")
        self._notes.tell_columns(roles.summary())
        variables = question.variables() | binding.variables
        variables |= table_variables(self._source, options, self._dialect)
        variables |= {f"nprec_{role}": columns[0].name for role, columns in roles.used.items()}
        variables |= {f"nprec_{name}_key": key.name for name, key in binding.keys.items()}
        variables["nprec_basket"] = [column.name for column in roles.basket]
        if binding.tags_are_in_catalogue:
            variables["nprec_tags"] = variables.get("nprec_items", variables["nprec_source"])
            variables["nprec_tags_key"] = variables.get("nprec_items_key")
        source = variables["nprec_source"]
        item_keys = [
            (variables[f"nprec_{name}"], binding.keys[name])
            for name in ("items", "tags")
            if name in binding.keys
        ]
        ids = {
            "item": [(source, roles.item), *item_keys],
            "basket": [(source, column) for column in roles.basket],
        }
        variables["nprec_integer_ids"] = [
            role
            for role, places in ids.items()
            if all(self._holds_integers(*place) for place in places)
        ]
        if "time" in roles.used:
            variables["nprec_time_unit"] = self._time_unit(source, roles.used["time"][0])
        variables["nprec_exclude"] = excluded_ids(self._database, self._notes, options)
        return variables

    def _time_unit(self, table: str, column: Column) -> str | None:
        moment = str(self._any_value(table, column))
        if not is_number(moment):
            return None
        if 2e4 <= float(moment) <= 8e4 or re.fullmatch(r"(19|20)\d{6}(\d{6})?", moment):
            raise DataError(
                f"{column.name} {moment} looks like a date, not seconds since 1970. "
                "Cast it to a date in a view, or add --time none."
            )
        return "seconds" if float(moment) < _LATEST_SECOND else "milliseconds"

    def _check_rows(self, question: Question, renderer: Renderer) -> None:
        """Other engines refuse a value that they cannot cast. SQLite and MySQL make one up."""
        variables, macros = renderer.variables, renderer.macros
        source = variables["nprec_source"]
        for role in ("rating", "quantity", "time") if self._dialect in ("sqlite", "mysql") else ():
            if not (name := variables[f"nprec_{role}"]):
                continue
            column = macros.quoted(name)
            reading = macros.read_time(column) if role == "time" else macros.read_number(column)
            for (value,) in self._session.run(macros.unreadable_value(source, column, reading))[1]:
                wanted = "an ISO date or time" if role == "time" else "a number"
                raise DataError(f"{self._source}: {name} {value!r} is not {wanted}.")
        names, [counts] = self._session.run(renderer.select("nprec_tally"))
        tally = {name.lower(): int(count) for name, count in zip(names, counts, strict=True)}
        report_tally(tally, question, self._source, self._notes)

    def _header(self, table: Any, option: str = "") -> Header:
        if not isinstance(table, str):
            raise UsageError(
                f"In a warehouse, {flag(option) if option else 'the source'} names a table."
            )
        names, _ = self._session.run(
            self._macros.no_rows(table_name(name_parts(table), self._dialect))
        )
        return Header(table, [Column(name, name) for name in names])

    def _any_value(self, table: str, column: Column) -> Any:
        _, rows = self._session.run(self._macros.any_value_of(table, column.name))
        return rows[0][0] if rows else None

    def _holds_integers(self, table: str, column: Column) -> bool:
        """Only those that sort as their digits do: none may be negative."""
        if type(self._any_value(table, column)) is not int:
            return False
        _, [(lowest, highest)] = self._session.run(self._macros.range_of(table, column.name))
        return type(lowest) is int and type(highest) is int and lowest >= 0

    def _unknown(self, ids: list[str], variables: Variables) -> list[str]:
        if not ids:
            return []
        renderer = Renderer(variables | {"nprec_seeds": ids}, self._dialect)
        found = {str(row[0]) for row in self._session.run(renderer.select("nprec_known_seeds"))[1]}
        return [id_ for id_ in ids if id_ not in found]

    def _brought_home(self, variables: Variables, names: list[str], rows: list[Any]) -> str:
        """Drivers differ in the types and the case that they give back, so both are set here."""
        import pandas as pd

        n_segments = len(variables["nprec_segment"])
        names = names[:n_segments] + [name.lower() for name in names[n_segments:]]
        integers = "item" in variables["nprec_integer_ids"] and not variables.get("nprec_roll_up")

        def kind(position: int, name: str) -> str:
            if position < n_segments:
                return "string"
            is_count = name.startswith("n_") or name in ("rank", "count", "position")
            return (
                "Float64"
                if name in _FRACTIONS
                else "Int64"
                if is_count or (integers and name in _IDS)
                else "string"
            )

        frame = pd.DataFrame(list(map(tuple, rows)), columns=names, dtype=object)
        frame = frame.astype({name: kind(position, name) for position, name in enumerate(names)})
        name = self._database.new_name("result")
        self._database.connection.from_df(frame).create(name)
        return name
