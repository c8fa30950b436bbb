"""Holds out whole baskets, and scores settings by how well they predict them."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import Any

from duckdb import DuckDBPyRelation

from nprec_sql.errors import DataError, UsageError, counted
from nprec_sql.local.counting import PairCounter, TooManyPairsError
from nprec_sql.local.engine import Local
from nprec_sql.local.models import Models
from nprec_sql.options import flag
from nprec_sql.question import Question
from nprec_sql.render import Variables, defaults

_GRID = ("by", "min_count", "damping", "min_score")
_ONLY_FOR_LISTS = (
    "k", "min_count", "min_score", "min_item_count", "min_support", "min_users", "fallback",
    "exclude", "items_where", "category", "tags",
)  # fmt: skip


def evaluate(engine: Local, question: Question) -> DuckDBPyRelation:
    of_ratings = "damped_mean" in question.setting("by")
    _check(question, of_ratings)
    plain = replace(question, options={n: v for n, v in question.options.items() if n not in _GRID})
    variables, train, test = _split(engine, plain, of_ratings)
    compare = _compare_dampings if of_ratings else _compare_lists
    result = engine.database.create("result", compare(engine, question, variables, train, test))
    relation = engine.database.connection.table(result)
    rows = [dict(zip(relation.columns, row, strict=True)) for row in relation.fetchall()]
    engine.notes.conclude(_advice_on_damping(rows) if of_ratings else _advice_on_lists(rows))
    return engine.database.connection.table(result)


def _check(question: Question, of_ratings: bool) -> None:
    options, measures = question.options, question.setting("by")
    if of_ratings and (
        unused := "other measures" if len(measures) > 1 else question.flags(*_ONLY_FOR_LISTS)
    ):
        raise UsageError(
            f"--by damped_mean predicts ratings, not lists, so it cannot go with {unused}."
        )
    if not of_ratings and "damp_toward" in options:
        raise UsageError("--damp-toward needs --by damped_mean.")
    if (
        not of_ratings
        and "damping" in options
        and not defaults()["nprec_default_damping"].keys() & measures
    ):
        raise UsageError("--damping needs a damped measure in --by.")
    if question.by_content:
        raise UsageError("evaluate uses --tags only with --fallback.")
    if isinstance(options.get("holdout"), str) and options.get("split", "time") != "time":
        raise UsageError("--holdout as a date needs --split time.")


def _split(engine: Local, question: Question, of_ratings: bool) -> tuple[Variables, str, str]:
    """The vars, and the tables of the events to count and of those held out."""
    database, holdout = engine.database, question.setting("holdout")
    split = question.options.get("split", "time" if isinstance(holdout, str) else None)
    roles = engine.inputs.bind(question)[0].roles
    split = split or ("time" if roles.get("time") else "random")
    needed = {} if split == "random" else {split: f"--split {split}"}
    needed |= {"rating": "--by damped_mean"} if of_ratings else {}
    for role, option in needed.items():
        roles.require(role, option)
    prepared = engine.inputs.prepare(question, *needed, *["time"] * of_ratings)
    models = engine.checked(replace(question, verb="related"), prepared)
    select = models.statement(
        "evaluate/held_out", split=split, holdout=holdout, seed=question.setting("seed")
    )
    held_out = database.cached("held_out", select)
    train, test = (
        database.cached(
            "events", models.statement("evaluate/events", held_out=held_out, is_test=is_test)
        )
        for is_test in (False, True)
    )
    if not (database.size(train) and database.size(test)):
        raise DataError(f"--holdout {holdout} leaves no baskets on one side of the split.")
    how = {"time": "the latest", "random": "a sample", "user": "those of a sample of users"}[split]
    engine.notes.tell(f"Held out {counted(database.size(held_out), 'basket')}: {how}.", again=True)
    return prepared.variables, train, test


def _settings(question: Question) -> Iterator[dict[str, Any]]:
    usual = defaults()["nprec_default_damping"]
    for by in question.setting("by"):
        dampings = question.options.get("damping", [usual[by]]) if by in usual else [None]
        scores = question.options.get("min_score", [None])
        for values in product([by], question.setting("min_count"), dampings, scores):
            yield dict(zip(_GRID, values, strict=True))


def _compare_lists(
    engine: Local, question: Question, variables: Variables, train: str, test: str
) -> str:
    database = engine.database

    def trained(verb: str, **settings: Any) -> Models:
        changed = {f"nprec_{name}": value for name, value in settings.items()}
        return Models(
            database, variables | changed | {"nprec_verbs": [verb]}, {"nprec_events": train}
        )

    everything = trained(
        "pairs", pairs_min_count=min(question.setting("min_count")), fallback=False, tags=None
    )
    numbered = everything.number()
    try:
        all_pairs = PairCounter(database, everything, numbered).count()
    except TooManyPairsError:
        all_pairs = None
    popular = database.cached("popular", everything.statement("evaluate/popular"))
    tested = Models(database, everything.variables, {"nprec_events": test}).ref(
        "nprec_basket_items"
    )
    targets = database.cached(
        "targets", everything.statement("evaluate/targets", basket_items=tested, popular=popular)
    )
    if not database.size(targets):
        raise DataError("No held-out basket has two items, so there is nothing to predict.")

    def per_basket(lists: str) -> str:
        return database.cached(
            "hits", everything.statement("evaluate/hits", lists=lists, targets=targets)
        )

    bestsellers, of_the_tail = (
        database.cached(
            "lists",
            everything.statement(
                "evaluate/bestsellers", targets=targets, popular=popular, of_the_tail=tail
            ),
        )
        for tail in (False, True)
    )
    baselines = {"overall": per_basket(bestsellers), "tail": per_basket(of_the_tail)}

    def quality(lists: str) -> dict[str, Any]:
        select = everything.statement(
            "evaluate/quality", lists=lists, hits=per_basket(lists), **baselines
        )
        return database.records(select)[0]

    rows = [dict.fromkeys(_GRID) | {"by": "bestsellers"} | quality(bestsellers)]
    for setting in _settings(question):
        models = trained("related", **setting)
        if all_pairs:
            numbered.lend_counts_to(models)
            parts = (
                database.sql(
                    "evaluate/stored_pairs",
                    kept=all_pairs,
                    least=setting["min_count"],
                    is_sample=is_sample,
                )
                for is_sample in (True, False)
            )
            models.use_kept_pairs(
                PairCounter(database, models, numbered).choose_from(parts), numbered
            )
        models.count_pairs()
        lists = database.cached("lists", models.statement("evaluate/lists"))
        rows.append(setting | quality(lists))
        database.forget(lists)
        database.forget(models.built["nprec_pair_counts"])
    database.drop(*filter(None, [all_pairs]))
    return database.sql("evaluate/choice", grid=rows)


def _compare_dampings(
    engine: Local, question: Question, variables: Variables, train: str, test: str
) -> str:
    database = engine.database
    variables = variables | {"nprec_verbs": ["top"]}
    ratings = Models(database, variables, {"nprec_events": test}).table("nprec_basket_ratings")

    def error(damping: float | None) -> str:
        own = variables | {"nprec_top_damping": damping}
        models = Models(database, own, {"nprec_events": train})
        scores = overall = None
        if damping is not None:
            scores = models.table("nprec_item_means")
            if question.setting("damp_toward") == "item":
                whole = own | {"nprec_segment": [], "nprec_damp_toward": "global"}
                overall = Models(database, whole, {"nprec_events": train}).table("nprec_item_means")
        return database.cached(
            "error",
            models.statement(
                "evaluate/rating_error", ratings=ratings, scores=scores, overall=overall
            ),
        )

    dampings = question.options.get("damping") or defaults()["nprec_evaluate_rating_dampings"]
    return database.sql(
        "evaluate/rating_choice", tables=[error(damping) for damping in [None, *dampings]]
    )


def _advice_on_lists(rows: list[dict[str, Any]]) -> str:
    baseline = rows[0]
    best = next((row for row in rows if row["recommended"]), None)
    if not best:
        return (
            "No setting does better than chance here: none clearly beats a list of bestsellers "
            f"(hit rate {baseline['hit_rate']:.2%}). Use nprec top, or gather more baskets."
        )
    values = {name: best[name] for name in _GRID if best[name] is not None}
    flags = " ".join(
        f"{flag(name)} {value if name == 'by' else format(value, 'g')}"
        for name, value in values.items()
    )
    return (
        f"Use {flags}. Of the settings that clearly beat chance, it has the highest hit rate "
        f"({best['hit_rate']:.2%}; bestsellers {baseline['hit_rate']:.2%}) plus tail hit rate "
        f"({best['tail_hit_rate'] or 0:.2%}; bestsellers {baseline['tail_hit_rate'] or 0:.2%})."
    )


def _advice_on_damping(rows: list[dict[str, Any]]) -> str:
    best = next(row for row in rows if row["recommended"])
    if not best["n_ratings"]:
        raise DataError("No held-out basket has a rating, so there is nothing to predict.")
    if best["damping"] is None:
        return "No damping predicts held-out ratings better than the mean of all ratings does."
    return (
        f"Use --damping {best['damping']:g}. It predicts held-out ratings with the lowest error "
        f"(RMSE {best['rmse']:.4f}; the mean of all ratings {rows[0]['rmse']:.4f})."
    )
