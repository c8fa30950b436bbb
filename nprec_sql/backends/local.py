"""Files and frames, loaded into the private DuckDB database and counted by the tuned plan."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain
from typing import Any, Self

from nprec_sql.backends.base import Backend
from nprec_sql.core.database import Database, Records
from nprec_sql.core.errors import UsageError
from nprec_sql.core.notes import Notes
from nprec_sql.counting.counts import count_pairs
from nprec_sql.counting.numbering import number
from nprec_sql.counting.sets import count_sets
from nprec_sql.question.binding import Binding
from nprec_sql.question.columns import Column
from nprec_sql.question.models import Models
from nprec_sql.question.options import (
    COLUMNS,
    IN_WAREHOUSE,
    PAIR_TABLES,
    READING,
    SIDE_TABLES,
    Options,
    flag,
)
from nprec_sql.question.parsing import DATA_FILE
from nprec_sql.question.question import Question
from nprec_sql.question.settings import DEFAULTS, Settings
from nprec_sql.reading.files import paths_named
from nprec_sql.reading.layouts import refuse_hidden_lists, to_long
from nprec_sql.reading.loading import Loaded, Loader
from nprec_sql.reading.sources import Opener
from nprec_sql.reading.table import Table
from nprec_sql.reading.values import Field

# The roles that are loaded beside their column, as nprec_ROLE, and the kind of value of each.
TYPED_ROLES = {"rating": "number", "time": "time", "quantity": "number", "rating_count": "number"}
# A store keeps a price only as the text that it was, so that a bad one blocks no other question.
_LOADED_ROLES = TYPED_ROLES | {"price": "number"}


class Local(Backend):
    source: Loader

    def __init__(self, database: Database, notes: Notes, options: Options) -> None:
        super().__init__(database, notes, options)
        self._sides: dict[int, Loader] = {}

    def read(self, source: Any, keep_copies: bool = False) -> Self:
        """With `keep_copies`, files are read now and never again. Otherwise they stay in place."""
        options = self.options
        named = [*options.get("basket", []), *map(options.get, COLUMNS.keys() - {"basket"})]
        wanted = [name for name in named if name not in (None, "none")]
        reading = {name: options[name] for name in READING.keys() & options.keys()}
        table = Opener(self.database.lasting(), self.notes, reading, wanted).open(source)
        if keep_copies:
            table.copy_into_database()
        self.source = Loader(to_long(table, options, self.notes), options, self.notes)
        return self

    @contextmanager
    def asked(self, options: Options) -> Iterator[Options]:
        for name in options.keys() & IN_WAREHOUSE:
            raise UsageError(f"{flag(name)} needs --db, or a connection in Python.")
        self._sides = {}  # stock changes, so each question reads the side tables again
        with super().asked(options):
            yield options

    def stored_view(self, view: str, question: Question) -> str | None:
        """The select of a view that the source already has."""
        return None

    def describe(self, options: Options) -> dict[str, Table]:
        tables = {"source": self.source.table}
        for name in filter(options.__contains__, SIDE_TABLES):
            catalogue = tables.get("items", tables["source"])
            if name != "tags" or not _is_column(options[name], catalogue):
                tables[name] = self.side(name, options).table
        return tables

    def side(self, name: str, options: Options) -> Loader:
        """The catalogue, or another side table."""
        source = options[name]
        if id(source) not in self._sides:
            if not isinstance(source, Table):
                reading = (
                    {"encoding": self.options["encoding"]} if "encoding" in self.options else {}
                )
                named = map(options.get, ("item", "items_key", "label", "users_key", "tags_key"))
                wanted = [name for name in named if name and not name.isdecimal()]
                wanted += DEFAULTS.pin_columns if name in PAIR_TABLES else ()
                source = Opener(self.database, self.notes, reading, wanted, False).open(source)
            self._sides[id(options[name])] = Loader(source, self.options, self.notes)
        return self._sides[id(options[name])]

    def load(self, question: Question, binding: Binding) -> Models:
        if question.verb != "top":
            return self.models(self.load_tables(question, binding)[0])
        # With no repeats, top can skip its costliest step, and times need not choose among ratings.
        unread = set() if question.by_latest_row else {"time"} - question.roles_needed().keys()
        models = self.models(self.load_tables(question, binding, unread)[0])
        if not self._may_have_repeats(models):
            return models.varied(distinct_rows=True)
        return self.models(self.load_tables(question, binding)[0])

    def models(self, settings: Settings) -> Models:
        """Their staged steps are tables in the database, which later questions share."""
        return Models(settings, stage=self.database.cached)

    def load_tables(
        self,
        question: Question,
        binding: Binding,
        unread: set[str] | None = None,
        others: Sequence[Field] = (),
    ) -> tuple[Settings, Loaded]:
        used, settings, source = binding.roles.used, binding.settings, self.source.table
        if "layout" not in self.options and source.has_header and not source.settled:
            refuse_hidden_lists(source, binding.roles.basket, binding.roles.item)
        ids = {role: used[role] for role in ("basket", "item", "user") if role in used}
        read = {role: columns for role, columns in used.items() if role not in (unread or ())}
        fields = role_fields(read) + _attribute_fields(binding, "source") + [*others]
        if (column := binding.event_type) and column.name not in (it.alias for it in fields):
            fields.append(Field(column.name, column, "text"))
        rule = settings.items_where if binding.catalogue == "source" else None
        loader = self._whole_lines(settings) if settings.order_field else self.source
        unfiltered = loader.load(fields, None, rule).name if rule and settings.where else None
        rows = loader.load(fields, settings.where, rule, **_side_conditions(settings))
        sides = self.load_sides(question, binding)
        integer_ids = tuple(
            role
            for role, (column, *more) in ids.items()
            if not more
            and rows.fields[column.name].is_integer
            and all(
                sides[name].fields[key.name].is_integer
                for name, key in binding.keys.items()
                if SIDE_TABLES[name] == role
            )
        )
        is_typed = "item" in integer_ids and source.holds_integers(binding.roles.item)
        located = binding.located(
            {name: loaded.name for name, loaded in {"source": rows, **sides}.items()},
            integer_ids=integer_ids,
            unfiltered_source=unfiltered,
            has_empty_baskets=self.source.has_empty_baskets and question.verb != "evaluate",
            output_ids=None if is_typed else "text",
            **{role: f"nprec_{role}" if role in read else None for role in _LOADED_ROLES},
        )
        if binding.has_tag_column and "separator" not in question.options:
            located = replace(located, separator=_tag_separator(binding))
        return as_loaded(located), rows

    def _whole_lines(self, settings: Settings) -> Loader:
        """The source, with each order's fields on all its lines."""
        table = self.source.table
        columns = chain(table.columns, *table.settled.values())
        select = Models(
            Settings(
                source=table.name,
                basket=settings.basket,
                item=settings.item,
                order_field=settings.order_field,
                line_fields=tuple(column.name for column in columns),
            )
        ).select("nprec_whole_lines")
        return self.source.over(self.database.define_view(self.database.new_name("lines"), select))

    def load_sides(self, question: Question, binding: Binding) -> dict[str, Loaded]:
        keys = {name: [Field(key.name, key, "id")] for name, key in binding.keys.items()}
        return {
            name: self.side(name, question.options).load(
                keys.get(name, []) + _attribute_fields(binding, name),
                flag=binding.settings.items_where if name == "items" else None,
            )
            for name in binding.headers
            if name in keys or name in PAIR_TABLES
        }

    def count_items(self, models: Models) -> Models:
        return (
            models if models.settings.seeds else number(self.database, models).standing_in(models)
        )

    def count_pairs(self, models: Models) -> Models:
        models = self.with_content_lists(models)
        # For a few items, the portable join with its filter is the quickest way.
        return (
            models
            if models.settings.seeds
            else count_pairs(self.database, models).standing_in(models)
        )

    def count_sets(self, models: Models) -> Models:
        return count_sets(self.database, models)

    def with_content_lists(self, models: Models) -> Models:
        if not models.has_content_tier:
            return models
        content = Local.count_pairs(self, models.by_content())
        lists = self.table(content, content.select(models.ranked_model))
        return models.reading(nprec_content_lists=lists)

    def records(self, select: str) -> Records:
        return self.database.records(select)

    def table(self, models: Models, select: str) -> str:
        return self.database.create("result", select)

    def _may_have_repeats(self, models: Models) -> bool:
        """Rows that are in order show it in one pass. Others must be sorted."""
        selects = (models.statement("backends/first_repeat", in_order=way) for way in (True, False))
        return all(map(self.database.execute, selects))


def as_loaded(settings: Settings) -> Settings:
    """A Loader has cleaned the values, applied --where, and made other conditions columns."""
    rule = settings.items_where and "nprec_available"
    sides: Options = {name: f"nprec_{name}" for name in _side_conditions(settings)}
    settings = replace(settings, **sides)
    return replace(
        settings, where=None, order_field=(), items_where=rule, time_unit="seconds", clean_ids=True
    )


def _side_conditions(settings: Settings) -> dict[str, str]:
    return {name: text for name in ("x_where", "y_where") if (text := getattr(settings, name))}


def role_fields(roles: dict[str, list[Column]]) -> list[Field]:
    """Ids keep their columns' names. A rating, time or quantity is a typed copy beside its own."""
    return [
        Field(f"nprec_{role}", column, _LOADED_ROLES[role])
        if role in _LOADED_ROLES
        else Field(column.name, column, "id")
        for role, columns in roles.items()
        for column in columns
        if role != "label"
    ]


def _attribute_fields(binding: Binding, table: str) -> list[Field]:
    attributes = binding.attributes_of(table)
    # A segment of rows or users is read as an id is, so that 5.0 and 5 are one.
    usual = "id" if table in ("users", *PAIR_TABLES) else "text"
    families = {column: usual for _, column, _ in attributes}
    if table == "pin" and binding.settings.pin_rank:
        families[attributes[-1].column] = "number"
    families |= {column: "id" for column in families if column.name in binding.settings.segment}
    families |= {column: "parts" for _, column, is_list in attributes if is_list}
    return [Field(column.name, column, family) for column, family in families.items()]


def _tag_separator(binding: Binding) -> str:
    """The mark between the tags in a cell. A list, or a segment beside them, has the usual one."""
    usual, lists = binding.settings.separator, [it for it in binding.attributes if it.is_list]
    table, column, _ = lists[-1]
    cells = "".join(binding.headers[table].values(column))
    if cells.startswith("[") or len(lists) > 1:
        return usual
    return next((mark for mark in "|;," if mark in cells), usual)


def _is_column(tags: Any, catalogue: Table) -> bool:
    if not isinstance(tags, str) or DATA_FILE.fullmatch(tags):
        return False
    return bool(catalogue.lookup(tags)) or not paths_named(tags)
