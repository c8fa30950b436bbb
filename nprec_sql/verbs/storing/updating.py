"""Adds, corrects and deletes stored rows. All is worked out before anything is written."""

from contextlib import suppress
from typing import Any

import duckdb

from nprec_sql.backends.base import Backend
from nprec_sql.backends.local import TYPED_ROLES, as_loaded
from nprec_sql.backends.store.counts import count_all, count_changes, stored_models, titles
from nprec_sql.backends.store.engine import Stored
from nprec_sql.backends.store.file import FORMAT, checkpoint, detach, log_of
from nprec_sql.backends.store.writing import Changes, patch, write_whole
from nprec_sql.core.errors import DataError, UsageError, counted, listed
from nprec_sql.output.files import refuse_unwritable, remove_drafts
from nprec_sql.question.binding import bind
from nprec_sql.question.options import Options
from nprec_sql.question.question import Question
from nprec_sql.verbs.storing.batch import Batch, read_batch
from nprec_sql.verbs.storing.columns import SIDES, stored_sides
from nprec_sql.verbs.storing.deleting import remaining_users, rows_meeting


def update_store(stored: Backend, new: Any, given: Options) -> int:
    if not isinstance(stored, Stored):
        raise UsageError("update needs a database that build wrote.")
    if new is None and given.keys().isdisjoint(("delete", *SIDES)):
        raise UsageError("update needs a batch of rows, --delete, --items or --users.")
    if "delete" in given and not given["delete"].strip():
        raise UsageError('--delete needs a condition, such as "customer_id = 7".')
    if given.keys() >= {"delete", "users"}:
        raise UsageError("--users could bring back whom --delete removes. Give them one at a time.")
    refuse_unwritable(stored.path)
    try:
        stored.open(read_only=False)
        # The draft of a killed update holds rows that --delete would not reach.
        remove_drafts(stored.path)
        # What a killed update committed goes in first: the log cannot follow a new file.
        checkpoint(stored.database)
        update = _Update(stored, new, given)
        update.write()
        # From here on it has happened, so nothing may report a failure.
        with suppress(OSError):
            _close(stored)
            stored.notes.tell(update.summary(), again=True)
    finally:
        with suppress(duckdb.Error):
            detach(stored.database)
        # Another writer may have the file by now. That error would hide the first.
        with suppress(DataError, duckdb.Error):
            stored.open()
    return update.added


def _close(stored: Stored) -> None:
    try:
        detach(stored.database)
    except duckdb.Error:
        stored.notes.warn(
            f"The update is saved, but in {log_of(stored.path)}, as the database could not take it "
            "in. Is the disk full? Keep the two files together until the next update.",
            again=True,
        )


class _Update:
    """Deletes first, and then applies the batch to what is left."""

    def __init__(self, stored: Stored, new: Any, given: Options) -> None:
        self._stored, self._about, self._database = stored, stored.about, stored.database
        self._sql = stored.database.statements("verbs/storing/rows")
        self._inputs = [new, *map(given.get, SIDES)]
        self._condition: str | None = given.get("delete")
        self.added = self._replaced = self._deleted = 0

        old_columns = set(self._about.headers)
        batch = None if new is None else read_batch(stored, new, given)
        new_columns = [name for name in self._about.headers if name not in old_columns]
        self._changes = Changes(new_columns=new_columns)
        self._replace_sides(given)
        rows = before = self._view(self._sql.placed("nprec_source_rows", new_columns))
        if self._condition:
            deleted = rows_meeting(stored, rows, self._condition)
            self._deleted = self._database.size(deleted)
            rows = self._view(self._sql.without(rows, deleted))
        # A view of all the rows as they will be.
        self._rows = self._view(self._sql.unplaced(self._everything(rows)))
        if batch:
            self._correct(rows, batch)
        if self._condition and "users" in self._about.sides:
            users = remaining_users(stored, self._condition, before, self._rows)
            self._changes.replaced["nprec_users_rows"] = users
        if "label" in self._about.roles and (self.added or self._replaced or self._deleted):
            models = stored_models(self._database, self._about, self._rows)
            titled = models.varied(label=self._about.roles["label"][0])
            self._changes.replaced["nprec_titles"] = titles(self._database, titled)

    def write(self) -> None:
        # Only a new file is sure to hold no trace of deleted text.
        if self._condition or self._about.format < FORMAT or not self._plan_patch():
            self._rewrite()
        elif self._changes.replaced:
            patch(self._database, self._about, self._changes, self._stored.path, self._inputs)

    def summary(self) -> str:
        path, lines = self._stored.path, []
        if self._condition:
            lines.append(f"Deleted {counted(self._deleted, 'row')} from {path}.")
        if self._inputs[0] is not None:
            added = counted(self.added, "new row")
            lines.append(f"Added {added} to {path}, and replaced {self._replaced:,}.")
        if new_columns := [self._about.headers[name] for name in self._changes.new_columns]:
            lines.append(f"New columns stored: {listed(new_columns, 100)}.")
        return " ".join(lines) or f"Updated {path}."

    def _replace_sides(self, given: Options) -> None:
        stored, about = self._stored, self._about
        options = {name: given[name] for name in SIDES if name in given}
        if not options:
            return
        # A title that came from the source's rows gives way to the catalogue's.
        if "items" in given and "label" in about.roles:
            del about.roles["label"]
            about.options.pop("label", None)
        remembered = ("label", "items_key") if "items" in given else ()
        options |= {name: about.options[name] for name in remembered if name in about.options}
        question = Question("update", None, options)
        binding = bind(question, stored.describe(options))
        self._changes.replaced |= stored_sides(stored, options, binding, about)
        if "items" in given:
            tables = {"source": "", "items": stored.load_sides(question, binding)["items"].name}
            models = stored.models(as_loaded(binding.located(tables)))
            about.has_titles = bool(models.settings.label)
            self._changes.replaced["nprec_titles"] = titles(self._database, models)

    def _correct(self, rows: str, batch: Batch) -> None:
        database, about, sql = self._database, self._about, self._sql
        # A rating, quantity or time is compared by its value, and not by its spelling.
        typed = {about.roles[r][0]: f"nprec_{r}" for r in TYPED_ROLES if r in about.roles}
        compared = [typed.get(name, name) for name in batch.columns]
        lacking = [name for name in about.headers if name not in batch.columns]
        touched = sql.touched(rows, batch.named, about.roles["basket"][0])
        self._touched = database.cached("touched", touched)
        self._corrections = database.cached(
            "corrections",
            sql.corrections(self._touched, batch.rows, batch.named, about.roles, compared, lacking),
        )
        [(self.added, self._replaced)] = database.execute(sql.added_and_replaced(self._corrections))
        self._rows = self._view(sql.corrected(rows, self._corrections))
        about.integer_items &= batch.has_integer_items or not self.added

    def _plan_patch(self) -> bool:
        """Adds the batch's rows and counts to the changes. False if a new file is better."""
        database, about, changes = self._database, self._about, self._changes
        if not (self.added or self._replaced):
            return True
        after = database.cached("after", self._sql.corrected(self._touched, self._corrections))
        if not (sums := count_changes(database, about, self._touched, after)):
            return False
        items, changes.pairs = sums
        changes.removed = self._corrections if self._replaced else None
        changes.added = self._sql.incoming(self._corrections)
        changes.replaced["nprec_item_sums"] = self._everything(items)
        return True

    def _rewrite(self) -> None:
        """Counts the rows again into a new file, which also brings an older format up to date."""
        database, about = self._database, self._about
        kept = [f"nprec_{name}_rows" for name in about.sides]
        kept += ["nprec_titles"] * (about.has_titles or "items" in about.sides)
        tables = {name: self._everything(f"store.{name}") for name in kept}
        tables |= self._changes.replaced
        tables["nprec_source_rows"] = self._everything(self._rows)
        models = stored_models(database, about, self._rows)
        tables |= count_all(database, models, about, self._stored.notes)
        write_whole(database, about, tables, self._stored.path, self._inputs)

    def _view(self, select: str) -> str:
        return self._database.define_view(self._database.new_name("rows"), select)

    def _everything(self, table: str) -> str:
        return str(self._database.macros.all_rows(table))
