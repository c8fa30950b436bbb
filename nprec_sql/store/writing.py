"""Builds a stored database, and adds batches to it. Each ends in a single transaction."""

from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from nprec_sql.binding import Binding
from nprec_sql.columns import normalised, unique_columns
from nprec_sql.database import Database
from nprec_sql.errors import DataError, UsageError, counted
from nprec_sql.local.counting import PairCounter, TooManyPairsError
from nprec_sql.local.engine import Local
from nprec_sql.local.inputs import Inputs, Prepared
from nprec_sql.local.models import Models
from nprec_sql.local.views import VIEWS, view_select, view_variables
from nprec_sql.notes import Notes
from nprec_sql.options import Options
from nprec_sql.output.files import replacing
from nprec_sql.question import Question
from nprec_sql.render import Renderer, Variables
from nprec_sql.store.engine import Stored, store_named
from nprec_sql.store.file import FORMAT, TYPED_ROLES, About, attach, detach, read_about

_FILES = ("items", "users")
_NOT_REMEMBERED = (*_FILES, "tags", "threads", "memory_limit")
# A batch that adds more than this share of the work is quicker to count again with the rest.
_RECOUNT_SHARE = 0.1
_SMALL_COST = 5_000_000


@dataclass
class _Changes:
    """Selects, by the stored table that they go into."""

    replaced: dict[str, str] = field(default_factory=dict)
    appended: dict[str, str] = field(default_factory=dict)
    new_columns: list[str] = field(default_factory=list)


def build_store(engine: Local, question: Question, target: Path) -> Path:
    if isinstance(engine, Stored):
        raise UsageError(f"{engine.path} is already built. Add to it with update.")
    database = engine.database
    if target.is_file() and target.stat().st_size:
        _refuse_to_replace(database, target)
    prepared = _load_whole(engine.inputs, question)
    source, roles = engine.inputs.source.table, prepared.binding.roles
    about = About(
        {column.name: column.header for column in source.columns},
        {role: [column.name for column in columns] for role, columns in roles.used.items()},
        {
            n: value
            for n, value in (engine.options | question.options).items()
            if n not in _NOT_REMEMBERED
        },
        integer_items=prepared.variables["nprec_output_ids"] is None,
        has_semicolons=source.has_semicolons,
        has_titles=bool(prepared.variables.get("nprec_label")),
    )
    changes = _Changes(
        {
            "nprec_source_rows": _stored_rows(
                database, about, prepared, {n: n for n in about.headers}
            )
        }
    )
    models = engine.checked(question, prepared)
    _count_all(models, about, changes, engine.notes)
    _store_sides(engine.inputs, question.options, prepared.binding, about, changes)
    if about.has_titles or "items" in question.options:
        changes.replaced["nprec_titles"] = models.statement("store/titles")
    with replacing(target) as draft:
        try:
            attach(database, draft, read_only=False)
            _save(database, about, changes)
        finally:
            detach(database)
        # A log left by a killed update belongs to the old file.
        target.with_name(f"{target.name}.wal").unlink(missing_ok=True)
    engine.notes.tell(f"Stored {counted(prepared.tally['loaded'], 'row')} in {target}.")
    return target


def update_store(stored: Stored, new: Any, given: Options) -> int:
    database = stored.database
    try:
        attach(database, stored.path, read_only=False)
        about = read_about(database, stored.path)
        changes, added = _work_out_update(stored, about, new, given)
        if changes.replaced or changes.appended:
            _save(database, about, changes)
    finally:
        # Another writer may have the file by now. That error would hide the first.
        with suppress(DataError):
            stored.open()
    stored.notes.tell(f"Added {counted(added, 'new row')} to {stored.path}.", again=True)
    return added


def _work_out_update(
    stored: Stored, about: About, new: Any, given: Options
) -> tuple[_Changes, int]:
    database = stored.database
    options = about.options | given
    inputs = Inputs(database, stored.notes, options, keep_copies=False)
    inputs.open_source(new)
    sides = {name: stored.side(name) for name in about.sides}
    question = Question("update", [], sides | options)
    prepared = _load_whole(inputs, question)
    changes = _Changes()
    own_names = _match_columns(about, inputs, prepared, changes)
    batch = database.cached("batch", _stored_rows(database, about, prepared, own_names))
    touched = database.cached(
        "touched",
        database.sql(
            "store/touched",
            batch=batch,
            basket=about.roles["basket"][0],
            new_columns=changes.new_columns,
        ),
    )
    columns = database.connection.table(batch).columns
    fresh = database.cached(
        "fresh", database.sql("store/fresh", batch=batch, touched=touched, names=columns)
    )
    added = database.size(fresh)
    everything = database.define_view(
        database.new_name("everything"),
        database.sql("store/both", first="store.nprec_source_rows", second=fresh),
    )
    if added:
        about.integer_items &= prepared.rows.fields["nprec_item"].is_integer
        changes.appended["nprec_source_rows"] = database.sql("everything", table=fresh)
        after = database.cached("after", database.sql("store/both", first=touched, second=fresh))
        _count_changes(stored, about, changes, touched, after, everything)
    _store_sides(inputs, given, prepared.binding, about, changes)
    if "items" in given:
        about.has_titles = bool(prepared.variables.get("nprec_label"))
        about.roles.pop("label", None)
        changes.replaced["nprec_titles"] = Renderer(prepared.variables).statement("store/titles")
    elif added and "label" in about.roles:
        variables = about.variables(everything) | {"nprec_label": about.roles["label"][0]}
        changes.replaced["nprec_titles"] = Renderer(variables).statement("store/titles")
        titles = database.cached("titles", changes.replaced["nprec_titles"])
        changes.replaced["nprec_titles"] = database.sql("everything", table=titles)
    return changes, added


def _refuse_to_replace(database: Database, target: Path) -> None:
    """Only a store that this version understands, and that nobody is writing, is built over."""
    if not store_named(target):
        raise DataError(f"{target} exists and is not a stored database. Choose another name.")
    try:
        attach(database, target)
        read_about(database, target)
    finally:
        detach(database)


def _load_whole(inputs: Inputs, question: Question) -> Prepared:
    return inputs.prepare(question, "user", "rating", "time", every_column=True)


def _match_columns(
    about: About, inputs: Inputs, prepared: Prepared, changes: _Changes
) -> dict[str, str]:
    """For each stored column, the batch's own: by role, or else by name. Others are added."""
    table, used = inputs.source.table, prepared.binding.roles.used
    own_names: dict[str, str] = {}
    for role, names in about.roles.items():
        if role != "label" and len(used.get(role, [])) != len(names):
            raise DataError(
                f"The stored {role} is {' + '.join(about.headers[name] for name in names)}, and "
                f"{table.title} has none like it. Name it with --{role}. Nothing was changed."
            )
        own_names |= {
            name: column.name for name, column in zip(names, used.get(role, []), strict=False)
        }
    by_header = {
        normalised(header) or name: name
        for name, header in about.headers.items()
        if name not in own_names
    }
    for column in table.columns:
        if column.name not in own_names.values():
            name = by_header.pop(normalised(column.header) or column.name, None)
            if name is None:
                name = unique_columns([*about.headers, column.name])[-1].name
                about.headers[name] = column.header
                changes.new_columns.append(name)
            own_names[name] = column.name
    return own_names


def _stored_rows(
    database: Database, about: About, prepared: Prepared, own_names: dict[str, str]
) -> str:
    ids = {f.column.name: f.alias for f in prepared.rows.fields.values() if f.family == "id"}
    texts = {name: ids.get(own := own_names.get(name, ""), own) for name in about.headers}
    typed = [f"nprec_{role}" for role in TYPED_ROLES if role in about.roles]
    return database.sql("store/rows", table=prepared.rows.name, texts=texts, typed=typed)


def _store_sides(
    inputs: Inputs, options: Options, binding: Binding, about: About, changes: _Changes
) -> None:
    for name in options.keys() & _FILES:
        table = inputs.side(options[name], options).table
        table.copy_into_database()
        if name == "users":
            user = binding.roles.require("user", "--users")
            binding.keys[name] = table.key("user", "users_key", about.options, user)
        about.sides[name] = {
            "key": binding.keys[name].name,
            "headers": [c.header for c in table.columns],
        }
        changes.replaced[f"nprec_{name}_rows"] = table.database.sql("everything", table=table.name)


def _models(database: Database, variables: Variables) -> Models:
    return Models(database, variables | {"nprec_verbs": ["pairs"], "nprec_label": None})


def _count_all(source: Models, about: About, changes: _Changes, notes: Notes) -> None:
    database = source.database
    models = _models(database, source.variables)
    numbered = models.number()
    about.n_baskets, about.cost = numbered.n_baskets, numbered.cost
    try:
        kept = PairCounter(database, models, numbered).count()
        about.has_pairs = True
    except TooManyPairsError:
        notes.warn("There are too many pairs to store, so they will be counted when asked for.")
        kept = database.create("kept", database.sql("counting/no_pairs"))
        about.has_pairs = False
    totals = models.ref("nprec_item_totals")
    changes.replaced["nprec_item_sums"] = database.sql(
        "store/items", totals=totals, numbers=numbered.items
    )
    changes.replaced["nprec_pair_sums"] = database.sql("store/pairs", kept=kept)


def _count_changes(
    stored: Stored, about: About, changes: _Changes, touched: str, grown: str, everything: str
) -> None:
    database = stored.database
    before, after = (_models(database, about.variables(rows)) for rows in (touched, grown))
    was, now = before.number(), after.number()
    now.refuse_if_too_costly()
    if about.has_pairs and abs(now.cost - was.cost) > _RECOUNT_SHARE * about.cost + _SMALL_COST:
        _count_all(_models(database, about.variables(everything)), about, changes, stored.notes)
        return
    about.n_baskets += now.n_baskets - was.n_baskets
    about.cost += now.cost - was.cost
    totals = {"before": before.ref("nprec_item_totals"), "after": after.ref("nprec_item_totals")}
    items = database.cached(
        "items", database.sql("store/changed_items", has_ratings="rating" in about.roles, **totals)
    )
    changes.replaced["nprec_item_sums"] = database.sql("everything", table=items)
    if about.has_pairs:
        members = {
            "before": before.ref("nprec_basket_items"),
            "after": after.ref("nprec_basket_items"),
        }
        changes.appended["nprec_pair_sums"] = database.sql(
            "store/changed_pairs", items=items, **members
        )


def _save(database: Database, about: About, changes: _Changes) -> None:
    views = {}
    for view, description in VIEWS.items():
        variables = about.variables("nprec_source_rows") | view_variables(view)
        renderer = Renderer(variables, built=about.counted_models())
        if about.has_pairs:
            renderer.define("nprec_pair_counts", renderer.statement("store/pair_counts", schema=""))
        key = str(about.sides.get("items", {}).get("key", ""))
        views[view] = description, view_select(view, renderer, "nprec_items_rows", key)
    statements = database.sql(
        "store/save",
        format=FORMAT,
        n_baskets=about.n_baskets,
        about=about.to_json(),
        views=views,
        **vars(changes),
    )
    # Closing the cursor rolls back whatever has not been committed.
    with database.connection.cursor() as cursor:
        cursor.execute(statements)
