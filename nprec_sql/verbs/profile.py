"""What was read, what was left out, and what a run will cost."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from duckdb import DuckDBPyRelation

from nprec_sql.backends.base import Backend
from nprec_sql.core.errors import DataError
from nprec_sql.core.vocabulary import LARGEST_BASKET, LARGEST_COST
from nprec_sql.counting import limits
from nprec_sql.counting.plan import Least, plans_for
from nprec_sql.question.models import Models
from nprec_sql.question.question import Question
from nprec_sql.verbs.inputs import Inputs, prepare

Line = tuple[str, str, str]  # a section, a name and a value
_MIN_COUNTS = (1, 2, 5, 10)


def profile(backend: Backend, question: Question) -> DuckDBPyRelation:
    tables, lines = backend.database.statements("core/tables"), [*profile_lines(backend, question)]
    return backend.database.result(tables.text_rows(["section", "name", "value"], lines))


def profile_lines(backend: Backend, question: Question) -> Iterator[Line]:
    question = replace(question, verb="profile")
    inputs = prepare(backend, question)
    yield from _columns(inputs)
    yield from _rows(backend, question, inputs)
    if inputs.tally["used"]:
        yield from _baskets(backend, inputs.models)


def _columns(inputs: Inputs) -> Iterator[Line]:
    roles = inputs.binding.roles
    for role in ("user", "rating", "time"):
        with suppress(DataError):  # a doubt matters only to a verb that needs the column
            roles.get(role)
    for role, name in roles.summary().items():
        yield "columns", role, name


def _rows(backend: Backend, question: Question, inputs: Inputs) -> Iterator[Line]:
    tally, binding = inputs.tally, inputs.binding
    read, used = tally["loaded"], tally.get("after_narrowing", tally["used"])
    if binding.settings.where:
        unfiltered = replace(binding, settings=replace(binding.settings, where=None))
        select = backend.load(question, unfiltered).probe("rows_in", "nprec_source_rows")
        read = backend.records(select)[0]["n_rows"]
    reasons = {
        "by --where": read - tally["loaded"],
        "no basket": tally["no_basket"],
        "no item": 0 if inputs.models.settings.has_empty_baskets else tally["no_item"],
        "returns": tally["returned"] + tally.get("cancelled", 0),
        "by period, basket size or roll-up": tally["used"] - used,
    }
    yield "rows", "read", str(read)
    for reason, rows in reasons.items():
        if rows or not reason.startswith("by"):
            yield "rows", f"left out: {reason}", str(rows)
    yield "rows", "used", str(used)


def _baskets(backend: Backend, models: Models) -> Iterator[Line]:
    database, counted = backend.database, backend.count_items(models)
    workload = limits.workload_of(backend.records, counted)
    if not workload.n_baskets:
        return
    figures = database.statements("verbs/profile")
    sizes = backend.table(counted, counted.probe("baskets_by_size"))
    [spread] = database.records(figures.basket_spread(sizes))
    yield "rows", "distinct baskets and items", str(workload.n_rows)
    yield "baskets", "count", str(workload.n_baskets)
    [total] = backend.records(counted.select("nprec_basket_counts"))
    if empty := total["n_baskets"] - workload.n_baskets:
        yield "baskets", "empty, and so only in N", str(empty)
    yield "baskets", "with one item", f"{spread['single']:.1%}"
    yield "baskets", "mean size", f"{spread['mean']:.2f}"
    for name, key in [("median", "p50"), ("90th percentile", "p90"), ("99th percentile", "p99")]:
        yield "baskets", f"{name} size", str(spread[key])
    yield "baskets", "largest size", str(workload.largest)

    item_counts = backend.table(counted, counted.probe("item_popularity"))
    items = database.create("items", figures.numbered_items(item_counts))
    [spread] = database.records(figures.item_spread(items, workload.n_baskets))
    best = f"{spread['best_item']}, in {spread['best_share']:.1%} of baskets"
    yield "items", "count", str(spread["n_items"])
    yield "items", "most popular", best
    yield "items", "share held by the top 10", f"{spread['top_ten']:.1%}"
    yield "items", "share held by the top 1%", f"{spread['top_percent']:.1%}"

    yield "cost", "Σ basket size²", str(workload.cost)
    if not workload.is_within_limits:
        past = f"the limits are {LARGEST_COST} and {LARGEST_BASKET} items in a basket"
        yield "cost", "counting every pair", f"refused: {past}. Use --max-basket-size"
        return
    [plan] = plans_for(database, [items], workload, Least(2, 2), may_pack=True)
    seconds = plan.cost / 1e9 / database.threads
    yield "cost", "counting every pair", f"about {seconds:,.0f} s" if seconds >= 1 else "under 1 s"
    yield from _lists(backend, models)


def _lists(backend: Backend, models: Models) -> Iterator[Line]:
    """An item's commonest pair that may be listed shows which minimums leave it a list."""
    best = models.varied(verbs=("related",), by="count", min_count=1, k=1, beyond_chance=True)
    best = backend.count_pairs(best)
    items = backend.table(best, best.probe("items_with_best_counts"))
    select = backend.database.statements("verbs/profile").shares_with_a_list(items, _MIN_COUNTS)
    for count, share in zip(_MIN_COUNTS, backend.database.execute(select)[0], strict=True):
        yield "lists", f"items with a list at min count {count}", f"{share:.1%}"
