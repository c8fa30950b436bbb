"""The interactions as sorted numbers, from which the tuned plans count."""

from dataclasses import dataclass
from typing import NamedTuple

from nprec_sql.core.database import Database
from nprec_sql.counting.limits import Workload, refuse_if_too_costly, workload_of
from nprec_sql.question.models import Models

# Taking repeats out of the lists has a cost, so with many of them the sorted rows are listed.
_MOST_EVENTS_PER_ROW = 1.5


class ByBasket(NamedTuple):
    """Rows to make baskets' lists from. That is far quicker if each basket's rows are together."""

    rows: str
    repeating: str | None = None  # a table of the baskets that have a row twice


class Way(NamedTuple):
    """Counts the pairs whose rarer item is in `rows`, and whose other is in `partners`."""

    rows: str
    partners: str
    by_basket: ByBasket  # the partners again
    items: str  # with their counts in `rows`
    is_turned: bool = False  # `rows` is the y side


@dataclass(frozen=True)
class Numbered:
    """Tables, in which b is a basket's number and x an item's, from 0 for the most popular."""

    rows: str
    items: str  # with their counts
    baskets: str
    basket_sizes: str
    basket_counts: str
    n_segments: int
    n_baskets: int  # N over all segments, with the empty baskets that the workload leaves out
    workload: Workload
    ways: list[Way]  # one, or with two sides one from each

    def standing_in(self, models: Models) -> Models:
        """The models, reading these counts of items and baskets in place of their own."""
        numbering = models.statements("counting/numbering")
        return models.reading(
            nprec_item_counts=self.items,
            nprec_basket_counts=self.basket_counts,
            nprec_basket_sizes=numbering.named_basket_sizes(self.basket_sizes, self.baskets),
        )


def number(database: Database, models: Models, basket_rows: str | None = None) -> Numbered:
    """`basket_rows` is a table of segment, basket and item, if not all of the models' rows."""
    numbering, table = models.statements("counting/numbering"), database.cached

    of_baskets = models.statements("counting/sides") if models.macros.looks_ahead() else numbering
    baskets = table("baskets", of_baskets.basket_numbers(basket_rows))
    database.allow_arrays(database.size(baskets))
    numbers = table("items", numbering.item_numbers(basket_rows))
    count = _two_sides if models.macros.has_sides() else _one_side
    sizes, ways = count(database, models, basket_rows, numbers, baskets)
    basket_counts = table("basket_counts", numbering.basket_counts(baskets))
    workload = workload_of(database.records, models.reading(nprec_basket_sizes=sizes))
    totals = [row["n_baskets"] for row in database.records(models.macros.all_rows(basket_counts))]
    tables = (ways[0].rows, ways[0].items, baskets, sizes, basket_counts)
    return Numbered(*tables, len(totals), sum(totals), workload, ways)


def number_within_limits(database: Database, models: Models) -> Numbered:
    """For counting every pair, which is refused here if it would cost too much."""
    numbered = number(database, models)
    refuse_if_too_costly(database.records, numbered.standing_in(models), numbered.workload)
    return numbered


def _one_side(
    database: Database, models: Models, basket_rows: str | None, numbers: str, baskets: str
) -> tuple[str, list[Way]]:
    numbering, table = models.statements("counting/numbering"), database.cached
    events = table("events", numbering.numbered_events(basket_rows, numbers, baskets))
    rows = table("rows", numbering.sorted_rows(events))
    sizes = table("basket_sizes", numbering.basket_sizes(rows))
    items = table(
        "item_counts", numbering.item_counts(rows, numbers, sizes, database.size(baskets))
    )
    if database.execute(numbering.is_misnumbered(items))[0][0]:
        items = table("item_counts", numbering.renumbered(items))
        events = table("events", numbering.numbered_events(basket_rows, items, baskets))
        rows = table("rows", numbering.sorted_rows(events))
    n_events, n_rows = database.size(events), database.size(rows)
    if n_events == n_rows:
        by_basket = ByBasket(events)
    elif n_events < _MOST_EVENTS_PER_ROW * n_rows:
        repeating = table("baskets", numbering.baskets_with_repeats(baskets, sizes))
        by_basket = ByBasket(events, repeating)
    else:
        by_basket = ByBasket(rows)
    return sizes, [Way(rows, rows, by_basket, items)]


def _two_sides(
    database: Database, models: Models, basket_rows: str | None, numbers: str, baskets: str
) -> tuple[str, list[Way]]:
    sides, table = models.statements("counting/sides"), database.cached
    cells = table("cells", sides.cells(basket_rows, numbers, baskets))
    xs, ys = (table("rows", sides.rows_on(side, cells)) for side in "xy")
    on_both = table("rows", sides.on_both(cells, xs, ys))
    sizes = table("basket_sizes", sides.basket_sizes(baskets, xs, ys, on_both))
    counts = sides.item_counts(numbers, sizes, xs, ys, on_both, database.size(baskets))
    items = table("item_counts", counts)
    turned = Way(ys, xs, ByBasket(xs), sides.as_y(items), is_turned=True)
    return sizes, [Way(xs, ys, ByBasket(ys), items), turned]
