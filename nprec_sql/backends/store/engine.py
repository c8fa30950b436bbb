"""Answers from a stored database: from its counts where they apply, else from its rows."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from nprec_sql.backends.local import TYPED_ROLES, Local, as_loaded
from nprec_sql.backends.store.counts import choose_stored_pairs
from nprec_sql.backends.store.file import FORMAT, attach, read_about
from nprec_sql.core.database import Database
from nprec_sql.core.errors import UsageError
from nprec_sql.core.notes import Notes
from nprec_sql.question.binding import Binding
from nprec_sql.question.columns import Column
from nprec_sql.question.models import Models
from nprec_sql.question.options import (
    COLUMNS,
    COUNTS,
    OPTIONS,
    PAIR_VERBS,
    READING,
    ROWS,
    Options,
    flag,
)
from nprec_sql.question.question import Question
from nprec_sql.reading.loading import Loader
from nprec_sql.reading.table import Table, described

_OPTIONS_OF_A_FILE = {"layout", "keep", "empty_baskets", "sheet", "header", "delimiter"}


class Stored(Local):
    def __init__(self, database: Database, notes: Notes, options: Options, path: Path) -> None:
        for name in options.keys() & _OPTIONS_OF_A_FILE:
            raise UsageError(f"{flag(name)} is for reading a file, and {path} is already read.")
        super().__init__(database, notes, options)
        self.path = path
        self.open()

    def open(self, read_only: bool = True) -> None:
        self._version = None  # until it is whole, so that Ctrl-C leaves nothing half open
        self.database.tidy(cached_tables=0)
        self._sides = {}
        attach(self.database, self.path, read_only)
        version = self._file_version()
        self.about = about = read_about(self.database, self.path)
        columns = {name: Column(header, name) for name, header in about.headers.items()}
        settled: dict[str, list[Column]] = {role: [] for role in ("user", *TYPED_ROLES)}
        for role, names in about.roles.items():
            header = about.headers[names[0]]
            typed = Column(header, f"nprec_{role}", "DOUBLE", holds_seconds=role == "time")
            settled[role] = [typed] if role in TYPED_ROLES else [columns[name] for name in names]
        if settled["basket"] == settled["user"]:
            del settled["basket"]
        rows = replace(
            self._table("nprec_source_rows", str(self.path)),
            columns=list(columns.values()),
            settled=settled,
            has_semicolons=about.has_semicolons,
            integers_as_text=about.roles["item"] if about.integer_items else (),
        )
        reading = {name: about.options[name] for name in READING.keys() & about.options.keys()}
        self.source = Loader(rows, reading | self.options, self.notes)
        self.side_tables = {name: self._side_table(name) for name in about.sides}
        self._version = version

    @contextmanager
    def asked(self, options: Options) -> Iterator[Options]:
        if self._file_version() != self._version:
            self.open()
        own = {name: it for name, it in options.items() if not self._is_stored_role(name, it)}
        with super().asked(self._as_built(options) | own) as complete:
            yield complete

    def stored_view(self, view: str, question: Question) -> str | None:
        is_stored = self.about.format == FORMAT and not self._changes(question)
        is_stored &= view != "interactions"  # whose other columns are typed when they are read
        return self.database.macros.all_rows(f"store.{view}") if is_stored else None

    def load(self, question: Question, binding: Binding) -> Models:
        if not self._counts_apply(question, binding):
            return super().load(question, binding)
        about, tables = self.about, {"source": "store.nprec_source_rows"}
        found: dict[str, Any] = {"output_ids": "integer" if about.integer_items else None}
        found["has_empty_baskets"] = self.source.has_empty_baskets
        stand_ins = about.stand_ins(self.database, "store.")
        changes = self._changes(question)
        recasts = changes & {"items", "items_key", "label", "category", "items_where"}
        if recasts or changes & {"pin", "block"}:
            tables |= {name: it.name for name, it in self.load_sides(question, binding).items()}
        if recasts:
            del stand_ins["nprec_catalogue"]
        else:
            found["label"] = "label" if binding.settings.label else None
            if "items" in binding.headers:
                tables["items"], found["items_key"] = stand_ins["nprec_catalogue"], "item"
        models = self.models(as_loaded(binding.located(tables, **found))).reading(**stand_ins)
        if question.verb == "top":
            return models
        statements, numbers = models.statements("backends/store/pairs"), None
        if question.seeds:
            numbers = [x for (x,) in self.database.execute(statements.item_numbers(question.seeds))]
        return models.varied(kept_pairs=statements.ordered("store.", numbers))

    def count_items(self, models: Models) -> Models:
        return models if models.settings.kept_pairs else super().count_items(models)

    def count_pairs(self, models: Models) -> Models:
        if models.settings.seeds or not models.settings.kept_pairs:
            return super().count_pairs(models)
        models = self.with_content_lists(models)
        return models.varied(kept_pairs=choose_stored_pairs(self.database, models))

    def _counts_apply(self, question: Question, binding: Binding) -> bool:
        """Whether the question only chooses among what was counted, and needs nothing else."""
        about, changes = self.about, self._changes(question)
        if any(name in COLUMNS or OPTIONS[name].stage in (ROWS, COUNTS) for name in changes):
            return False
        if about.format < FORMAT or "time" in question.roles_needed():
            return False
        if binding.catalogue == "source" and changes & {"label", "category", "items_where"}:
            return False
        if question.verb == "top":
            needs_rows = binding.settings.price or binding.settings.top_by in ("wilson", "quantity")
            return "min_support" not in changes and not needs_rows
        # Fallbacks and pins list unsold items too, whose ids may not be integers.
        has_unsold = changes & {"fallback", "pin"} and "items" in binding.headers
        has_pairs = about.has_pairs and question.verb in PAIR_VERBS
        return has_pairs and not (has_unsold and about.integer_items)

    def _as_built(self, options: Options) -> Options:
        """The build's options that hold for every question, unless it names other side tables."""
        return self.side_tables | {
            name: value
            for name, value in self.about.options.items()
            if name in ("max_basket_size", "separator", "price")
            or (name == "label" and "items" not in options and "roll_up" not in options)
            or (name.endswith("_key") and name.removesuffix("_key") not in options)
        }

    def _changes(self, question: Question) -> set[str]:
        """The options in which a question differs from the build."""
        as_built = self._as_built({})
        return {
            name
            for name, value in question.options.items()
            if value is not as_built.get(name)
            and not (isinstance(value, str | int) and value == as_built.get(name))
        }

    def _is_stored_role(self, name: str, value: Any) -> bool:
        if name not in COLUMNS or name not in self.about.roles:
            return False
        given = map(self.source.table.lookup, value if name == "basket" else [value])
        return [column and column.name for column in given] == self.about.roles[name]

    def _side_table(self, name: str) -> Table:
        about = self.about.sides[name]
        table = self._table(f"nprec_{name}_rows", f"the {name} of {self.path}")
        columns = described(self.database, table.name, about["headers"])
        [key] = (column for column in columns if column.name == about["key"])
        return replace(table, columns=columns, stored_key=key, has_header=columns[0].header != "1")

    def _table(self, name: str, title: str) -> Table:
        """Under a new name, so that nothing cached from before an update is taken for it."""
        database = self.database.lasting()
        view = database.define_view(
            database.new_name("stored"), database.macros.all_rows(f"store.{name}")
        )
        return Table(title, [], database=database, name=view, is_stored=True)

    def _file_version(self) -> tuple[int, int, int] | None:
        status = self.path.stat()
        return status.st_ino, status.st_mtime_ns, status.st_size
