"""What a store derives from its rows with the models: its sums, its titles and its views."""

from nprec_sql.backends.store.file import About
from nprec_sql.backends.views import VIEWS, for_view, view_select
from nprec_sql.core.database import Database
from nprec_sql.core.notes import Notes
from nprec_sql.counting.keeping import Keeper, TooManyPairsError
from nprec_sql.counting.numbering import number, number_within_limits
from nprec_sql.counting.pairs import PairCounter
from nprec_sql.question.models import Models

# A batch that adds more than this share of the work is quicker to count again with the rest.
_RECOUNT_SHARE = 0.1
_SMALL_COST = 5_000_000


def stored_models(database: Database, about: About, rows: str) -> Models:
    """Over a table of rows that are laid out as the stored ones are."""
    return Models(about.settings(rows), stage=database.cached)


def count_all(database: Database, models: Models, about: About, notes: Notes) -> dict[str, str]:
    """Selects of the item sums and the pair sums. The totals go into `about`."""
    models = models.varied(verbs=("pairs", "top"), label=None)
    numbered = number_within_limits(database, models)
    about.n_baskets, about.cost = numbered.n_baskets, numbered.workload.cost
    [about.tally] = database.records(models.select("nprec_tally"))
    try:
        kept = PairCounter(database, models, numbered).count().kept
        about.has_pairs = True
    except TooManyPairsError:
        notes.warn("There are too many pairs to store, so they will be counted when asked for.")
        kept = database.create("kept", models.statements("counting/kept").no_pairs())
        about.has_pairs = False
    tables, pairs = (database.statements(f"backends/store/{name}") for name in ("tables", "pairs"))
    return {
        "nprec_item_sums": tables.item_sums(models.ref("nprec_item_totals"), numbered.items),
        "nprec_met_pairs": pairs.met_pairs(kept),
        "nprec_pair_sums": pairs.pair_sums(kept),
    }


def count_changes(
    database: Database, about: About, old_rows: str, new_rows: str
) -> tuple[str, str | None] | None:
    """From the rows of the touched baskets: tables of the new item sums and of the pairs' changes.

    None if counting everything again is quicker.
    """
    before, after = (stored_models(database, about, rows) for rows in (old_rows, new_rows))
    was, now = number(database, before), number_within_limits(database, after)
    added_cost = now.workload.cost - was.workload.cost
    if about.has_pairs and abs(added_cost) > _RECOUNT_SHARE * about.cost + _SMALL_COST:
        return None
    about.n_baskets += now.n_baskets - was.n_baskets
    about.cost += added_cost
    [old], [new] = (database.records(rows.select("nprec_tally")) for rows in (before, after))
    about.tally = {name: count - old[name] + new[name] for name, count in about.tally.items()}
    sums = database.statements("backends/store/tables").item_sums
    totals = {
        "before": sums(before.ref("nprec_item_totals"), was.items),
        "after": sums(after.ref("nprec_item_totals"), now.items),
    }
    items = database.cached(
        "items",
        database.sql("backends/store/changed_items", has_ratings="rating" in about.roles, **totals),
    )
    if not about.has_pairs:
        return items, None
    members = {"before": before.ref("nprec_basket_items"), "after": after.ref("nprec_basket_items")}
    pairs = database.statements("backends/store/pairs").changes(items, **members)
    return items, database.cached("pairs", pairs)


def choose_stored_pairs(database: Database, models: Models) -> str:
    """A table of the stored pairs that the models could show. Nothing is counted again."""
    keeper = Keeper(database, models, models.ref("nprec_item_counts"))
    pairs = database.statements("backends/store/pairs")
    with keeper.working():
        keeper.choose_from(pairs.unordered(keeper.least))
        if keeper.skips_singles:
            keeper.add_singles(pairs.meetings, pairs.meetings)
    return keeper.with_ids()


def titles(database: Database, models: Models) -> str:
    """A select of each item's title, worked out now, before the rows that it reads can change."""
    select = database.statements("backends/store/tables").titles(models.select("nprec_catalogue"))
    return str(database.macros.all_rows(database.cached("titles", select)))


def views(database: Database, about: About) -> dict[str, tuple[str, str]]:
    """The description and the select of each view."""
    models = Models(about.settings("nprec_source_rows"), stand_ins=about.stand_ins(database))
    selects = {}
    for name in VIEWS:
        stored_pairs = for_view(name, models).statements("backends/store/pairs").ordered
        own = models.varied(kept_pairs=stored_pairs("") if about.has_pairs else None)
        selects[name] = view_select(name, own)
    if "items" in about.sides:
        given = database.statements("backends/views").given_catalogue
        selects["catalogue"] = given("nprec_items_rows", about.sides["items"]["key"])
    return {name: (VIEWS[name].description, select) for name, select in selects.items()}
