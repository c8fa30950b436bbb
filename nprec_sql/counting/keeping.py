"""Of the pairs that are counted, keeps only those that a verb could show."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from nprec_sql.core.database import Database
from nprec_sql.core.errors import DataError
from nprec_sql.core.vocabulary import PAIR_MEASURES
from nprec_sql.counting import plan as planning
from nprec_sql.question.models import Models
from nprec_sql.question.options import FILTERS

# Given a table of items and one of placed items, a select of the places that each of the first met.
Meetings = Callable[[str, str], str]

MOST_PAIRS = 250_000_000
_LONGEST_PRUNED_LIST = 1000
_LONGEST_SHORTCUT_LIST = 100


class TooManyPairsError(DataError):
    pass


class Keeper:
    """Fills `kept`, a table that sql/duckdb/counting/kept.sql describes.

    `items` has the counts of the models' items, and the number x of each.
    """

    def __init__(self, database: Database, models: Models, items: str) -> None:
        self._database = database
        self._models = models
        self._items = items
        settings, macros = models.settings, models.macros
        self._is_list = settings.verbs == ("related",)
        own_measure = macros.matrix_measure if "matrix" in settings.verbs else macros.list_measure
        self._by = settings.pairs_by or str(own_measure())
        self.measure = PAIR_MEASURES[self._by]
        self.needs_link = self._is_list and bool(macros.link_condition())
        self.prunes = self._is_list and settings.k <= _LONGEST_PRUNED_LIST
        # The pairs that met once, which are most, can sometimes be found at the end unscored.
        self.skips_singles = (
            self.prunes
            and int(macros.least_count()) == 1
            and settings.k <= _LONGEST_SHORTCUT_LIST
            and self.measure.of_single_meetings != "unknown"
            and not self.needs_link
            and not macros.has_sides()
            and not any(getattr(settings, name) for name in FILTERS if name != "min_count")
        )
        self.least = 2 if self.skips_singles else int(macros.least_count())
        self.has_floors = False
        self._size = self._size_when_tightened = 0
        self.kept = self.figures = ""

    @contextmanager
    def working(self) -> Iterator[None]:
        database, statements = self._database, self._models.statements("counting/kept")
        self.figures = database.create("figures", self.sql("item_figures"))
        self.kept = database.create("kept", statements.no_pairs())
        try:
            with database.joining_as_written():
                yield
                self.tighten()
        finally:
            database.drop(self.figures)

    def choose_from(self, counted_pairs: str) -> None:
        """From a table of x, y and n_xy. A sample comes first, and leaves floors for the rest."""
        part_of = self._models.statements("counting/kept").part_of
        for is_sample in (True, False):
            self.keep([part_of(counted_pairs, self._models.macros.least_count(), is_sample)])

    def add_singles(self, few_meetings: Meetings, all_meetings: Meetings) -> None:
        """Adds the pairs that met once and could be listed."""
        self.tighten(always=True)
        unfilled = self._database.create("unfilled", self.sql("unfilled"))
        if self._database.size(unfilled):
            statement = self.sql(
                "single_meetings",
                unfilled=unfilled,
                prefers_rare=self.measure.of_single_meetings == "rarer",
                few_meetings=few_meetings,
                all_meetings=all_meetings,
            )
            self.insert([statement])

    def with_ids(self) -> str:
        """Turns `kept` into a table of ordered pairs, as the models name its columns."""
        select = self._models.statements("counting/kept").with_ids(self.kept, self._items)
        table = self._database.create("pairs", select)
        self._database.drop(self.kept)
        return table

    def keep(self, counted_pairs: Iterable[str]) -> None:
        """Runs the selects side by side."""
        self.tighten()
        self.insert([self.sql("keep", counts=select) for select in counted_pairs])

    def insert(self, statements: list[str]) -> None:
        self._size += sum(rows for (rows,) in self._database.run_together(statements))
        ways = 1 if self._models.macros.has_sides() else 2
        if not self.prunes and ways * self._size > MOST_PAIRS:
            self._database.drop(self.kept)
            raise TooManyPairsError(
                f"There are more than {MOST_PAIRS:,} pairs, which is the limit. Raise --min-count "
                "or --min-item-count, or ask for some items only."
            )

    def keep_most_frequent(self, n_pairs: int) -> int:
        """Drops the pairs that met less often than so many others. Returns the least count left."""
        if self._size <= n_pairs + planning.TUNING.spare_pairs:
            return 0
        statements = self._models.statements("counting/kept")
        [(least,)] = self._database.execute(statements.count_at(self.kept, n_pairs))
        self._size -= self._database.execute(statements.drop_below(self.kept, least))[0][0]
        return int(least)

    def tighten(self, always: bool = False) -> None:
        """Raise the floors and drop what is below them, if enough has been kept to repay that."""
        database, spare = self._database, planning.TUNING.spare_pairs
        enough = 1.5 * self._size_when_tightened + (0 if always else spare // 4)
        if not self.prunes or self._size <= enough:
            return
        self.figures = self._remade(self.figures, "floors")
        self.kept = self._remade(self.kept, "prune")
        self._size = database.size(self.kept)
        # So many are left only if masses of pairs tie at their floors.
        if self._size > 4 * self._models.settings.k * database.size(self.figures) + 20 * spare:
            self.kept = self._remade(self.kept, "cut")
            self._size = database.size(self.kept)
        self._size_when_tightened, self.has_floors = self._size, True

    def sql(self, template: str, **context: Any) -> str:
        is_scored = self._is_list or self._models.settings.min_score is not None
        return self._models.statement(
            f"counting/{template}",
            items=self._items,
            kept=self.kept,
            figures=self.figures,
            by=self._by,
            is_symmetric=self.measure.is_symmetric,
            is_list=self._is_list,
            weighs_evidence=self.needs_link or (self.measure.allows_for_chance and is_scored),
            **context,
        )

    def _remade(self, old: str, template: str) -> str:
        new = self._database.create(template, self.sql(template))
        self._database.drop(old)
        return new
