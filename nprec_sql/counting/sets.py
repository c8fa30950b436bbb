"""Counts sets of items a size at a time, each once its cost is known to be within limits."""

import math

from nprec_sql.core.database import Database
from nprec_sql.core.errors import DataError
from nprec_sql.core.progress import progress
from nprec_sql.core.vocabulary import LARGEST_COST, MOST_FREQUENT_PAIRS
from nprec_sql.counting.counts import count_numbered
from nprec_sql.counting.limits import Fetch, workload_of
from nprec_sql.counting.numbering import ByBasket, Numbered, number_within_limits
from nprec_sql.question.models import Models

MOST_RULES_TRIED = 25_000_000
# In the portable models a step is a row of a join. They may take this many, and more for each row.
MOST_JOINED_STEPS = 250_000_000
_JOINED_STEPS_PER_ROW = 100

_STEP_NS = 1.0
_WAVE_NS = 4e9
_MEETINGS_WORTH_A_WORD = 0.15


def checked_levels(fetch: Fetch, models: Models) -> Models:
    """For the portable count: the models, with no size past the largest that has a candidate."""
    most_steps = MOST_JOINED_STEPS + _JOINED_STEPS_PER_ROW * workload_of(fetch, models).n_rows
    [counts] = fetch(models.probe("threshold_range"))
    if counts["lowest"] == counts["highest"]:  # then no later statement need choose it again
        models = models.varied(sets_min_count=int(counts["lowest"]))
    for size in range(2, models.settings.max_size):
        so_far = models.varied(max_size=size)
        if not _steps_to_grow(fetch, so_far, None, size, most_steps):
            return so_far
    return models


def _with_all_pairs(database: Database, models: Models) -> tuple[Models, Numbered]:
    """The models, reading every pair that could be frequent from the tuned plan."""
    if models.settings.family:  # whose id depends on the exclusions, which are lifted below
        models = models.reading(nprec_variants=models.ref("nprec_variants"))
    every_pair = models.varied(
        verbs=("pairs",),
        seeds=(),
        exclude=(),
        items_where=None,
        min_score=None,
        min_support=None,
        min_item_count=None,
    )
    numbered = number_within_limits(database, every_pair)
    floors = database.records(numbered.standing_in(models).select("nprec_set_floors"))
    frequent = every_pair.varied(pairs_min_count=min(floor["min_count"] for floor in floors))
    # nprec_set_thresholds needs to see only that there is one pair too many.
    is_chosen = models.macros.chooses_min_count() and not models.settings.seeds
    most = MOST_FREQUENT_PAIRS + 1 if is_chosen else None
    return count_numbered(database, frequent, numbered, most).standing_in(models), numbered


def count_sets(database: Database, models: Models) -> Models:
    """The tuned stand-in for nprec_set_counts."""
    models, numbered = _with_all_pairs(database, models)
    if models.settings.min_users:
        return checked_levels(database.records, models)
    levels = _levels(database, models, numbered)
    models = models.varied(max_size=len(levels) + 1)
    sets = database.create("sets", models.statements("counting/sets").every_level(levels))
    return models.reading(nprec_set_counts=sets)


def _levels(database: Database, models: Models, numbered: Numbered) -> list[str]:
    """A table of the frequent sets of each size, from the pairs up."""
    sql, largest = models.statements("counting/sets"), models.settings.max_size
    levels = [database.create("sets", sql.pair_level(models.settings.kept_pairs))]
    pairs, words = database.create("pairs", sql.growing_pairs(levels[0], numbered.items)), ""
    [(saving,)] = database.execute(sql.meetings_per_word(pairs))
    rows, by_basket = numbered.rows, numbered.ways[0].by_basket
    # Larger sets are made from words, so those are needed anyway.
    by_lists = largest == 3 and saving < _MEETINGS_WORTH_A_WORD
    with database.joining_as_written():
        for size in range(2, largest):
            level = levels[-1]
            if not (steps := _steps_to_grow(database.records, models, level, size, LARGEST_COST)):
                break
            cost, parts = steps * _STEP_NS, []
            n_waves = math.ceil(cost / _WAVE_NS)
            # DuckDB gives a small table to one core, so each core gets a job of its own.
            n_jobs = n_waves * database.threads
            with progress(f"Counting sets of {size + 1}", cost) as advance:
                if by_lists:
                    jobs = _triples_by_lists(database, pairs, by_basket, n_jobs)
                else:
                    select = sql.next_words(level, words) if words else sql.pair_words(pairs, rows)
                    words = database.create("words", select)
                    shares = (sql.share_of_words(words, job, n_jobs) for job in range(n_jobs))
                    jobs = [sql.counts(level, share) for share in shares]
                for wave in range(n_waves):
                    parts += database.create_together("counts", jobs[wave::n_waves])
                    advance(cost / n_waves)
            counts = database.statements("core/tables").stacked(parts)
            levels.append(database.create("sets", sql.next_level(level, counts, size + 1)))
    return levels


def _triples_by_lists(database: Database, pairs: str, rows: ByBasket, n_jobs: int) -> list[str]:
    sql = database.statements("counting/triples")
    places = database.create("places", sql.places(pairs))
    pairs = database.create("pairs", sql.pairs_with_cells(pairs, places, n_jobs))
    [(n_cells, last_y)] = database.execute(sql.extent(pairs))
    lists = database.create("lists", sql.basket_lists(rows, places, last_y))
    database.allow_arrays(n_cells)
    return [sql.counts(pairs, lists, job, n_cells) for job in range(n_jobs)]


def _steps_to_grow(fetch: Fetch, models: Models, sets: str | None, size: int, limit: int) -> int:
    """The most steps that the sets one item larger can take. Past a limit, they are refused."""
    ways = 2 ** (size + 1) - 2 if "bundles" in models.settings.verbs else size + 1
    [cost] = fetch(models.probe("cost_of_growing", sets, size, MOST_RULES_TRIED // ways, limit))
    tried, steps = ways * int(cost["n_candidates"]), int(cost["n_steps"])
    if not cost["fitting_count"]:
        return steps
    problem = (
        f"try {tried:,} rules, and the limit is {MOST_RULES_TRIED:,}"
        if tried > MOST_RULES_TRIED
        else f"take {steps:,} steps, and the limit is {limit:,}"
    )
    raise DataError(
        f"Counting the sets of {size + 1} items could {problem}. They would fit with "
        f"--min-count {int(cost['fitting_count'])}; or stop before them with --max-size {size}."
    )
