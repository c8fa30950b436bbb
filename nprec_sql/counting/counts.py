"""Settings in, counts out: the tuned stand-in for the portable self-join."""

from dataclasses import dataclass

from nprec_sql.core.database import Database
from nprec_sql.counting import plan as planning
from nprec_sql.counting.keeping import Keeper, TooManyPairsError
from nprec_sql.counting.numbering import Numbered, number, number_within_limits
from nprec_sql.counting.pairs import PairCounter
from nprec_sql.question.models import Models


@dataclass(frozen=True)
class Counts:
    numbered: Numbered
    kept_pairs: str  # a table with every ordered pair that the verb could show, and a few more

    def standing_in(self, models: Models) -> Models:
        return self.numbered.standing_in(models).varied(kept_pairs=self.kept_pairs)


def count_pairs(database: Database, models: Models) -> Counts:
    return count_numbered(database, models, number_within_limits(database, models))


def count_numbered(
    database: Database, models: Models, numbered: Numbered, most_frequent: int | None = None
) -> Counts:
    """With `most_frequent`, a pair may be left out if so many of its segment met more often."""
    parts = [numbered]
    # Counted together, large segments would fill each other's masks with zeros.
    if 1 < numbered.n_segments <= numbered.workload.cost / planning.TUNING.cost_per_lone_segment:
        select = models.statements("counting/numbering").rows_of_segment
        segments = (select(numbered.basket_counts, place) for place in range(numbered.n_segments))
        parts = [number(database, models, database.cached("rows", rows)) for rows in segments]
    tables = [PairCounter(database, models, part).count(most_frequent).with_ids() for part in parts]
    if len(tables) > 1:
        tables = [database.create("pairs", database.statements("core/tables").stacked(tables))]
    return Counts(numbered, tables[0])


class SharedPairs:
    """Counts the pairs once, for a verb that wants lists by several settings.

    `everything` keeps every pair that any of them could list, with their weights.
    """

    def __init__(self, database: Database, everything: Models) -> None:
        self._database = database
        self._least = int(everything.macros.least_count())
        self.numbered = numbered = number_within_limits(database, everything)
        try:
            self._kept: str | None = PairCounter(database, everything, numbered).count().kept
        except TooManyPairsError:
            self._kept = None

    def counts_for(self, models: Models) -> Counts:
        """From these pairs if they hold all that the models need, and otherwise afresh."""
        database, least = self._database, int(models.macros.least_count())
        if not self._kept or least < self._least:
            return count_pairs(database, models)
        keeper = Keeper(database, self.numbered.standing_in(models), self.numbered.items)
        with keeper.working():
            keeper.choose_from(self._kept)
        return Counts(self.numbered, keeper.with_ids())
