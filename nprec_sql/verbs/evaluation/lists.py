"""Compares settings of related by their hit rates on held-out baskets."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import product
from operator import itemgetter
from typing import Any

from nprec_sql.backends.local import Local
from nprec_sql.core.database import Database
from nprec_sql.core.errors import DataError
from nprec_sql.core.vocabulary import CHANCE_MEASURES, DEFAULT_DAMPING
from nprec_sql.counting.counts import Counts, SharedPairs, count_pairs
from nprec_sql.counting.keeping import MOST_PAIRS
from nprec_sql.question.models import Models
from nprec_sql.question.options import flag, is_off
from nprec_sql.question.question import Question
from nprec_sql.verbs.evaluation.holdout import Split

GRID = ("by", "min_count", "damping", "weight", "half_life", "min_score")
_DAMPINGS = {"affinity": [30, 1000], "excess": [0, 3, 10, 100]}

Setting = dict[str, Any]


def _settings(database: Database, question: Question, train: Models) -> Iterator[Setting]:
    """With no --by, the weighted measures are tried with weights and several dampings."""
    options = question.options
    wider: Setting = {} if "by" in options else {"min_count": [2], "weight": [None, "size"]}
    if wider and train.settings.time:
        [(days,)] = database.execute(
            train.statements("verbs/evaluation/split").half_of_the_period()
        )
        wider["half_life"] = list(dict.fromkeys([None, days]))
    for by in question.value("by"):
        tried = {"by": [by], "min_count": question.value("min_count")}
        own = ["min_count", "min_score"]
        if by in DEFAULT_DAMPING:
            tried["damping"], own = [DEFAULT_DAMPING[by]], [*own, "damping"]
        if by in CHANCE_MEASURES:
            tried |= {**wider, "damping": _DAMPINGS[by]} if wider else {}
            own += ["weight", "half_life"]
        tried |= {name: options[name] for name in own if name in options}
        for values in product(*(tried.get(name, [None]) for name in GRID)):
            yield {name: None if is_off(it) else it for name, it in zip(GRID, values, strict=True)}


class _Judge:
    """Scores lists on the held-out baskets."""

    def __init__(self, database: Database, trained: Models, tested: Models) -> None:
        self._database = database
        self._trained = trained
        popular = self._table("popular")
        self._targets = self._table(
            "targets", basket_items=tested.ref("nprec_basket_items"), popular=popular
        )
        if not self._database.size(self._targets):
            two = "an item on each side" if trained.macros.has_sides() else "two items"
            raise DataError(f"No held-out basket has {two}, so there is nothing to predict.")
        self._shares = self._table("shares", targets=self._targets)
        self.bestsellers = self._table("bestsellers", targets=self._targets)

    def quality(self, lists: str) -> dict[str, Any]:
        """The figures, and under "hits" the table of each basket's own."""
        hits = self._table("hits", lists=lists, targets=self._targets, shares=self._shares)
        select = self._trained.statement("verbs/evaluation/quality", lists=lists, hits=hits)
        return self._database.records(select)[0] | {"hits": hits}

    def _table(self, name: str, **context: Any) -> str:
        return self._database.cached(
            name, self._trained.statement(f"verbs/evaluation/{name}", **context)
        )


def compare_lists(backend: Local, question: Question, split: Split) -> str:
    database, least = backend.database, min(question.value("min_count"))
    everything = split.train.varied(verbs=("pairs",), pairs_min_count=least)
    # The few pairs that chance does not explain, which are all that most settings can list.
    links = split.train.varied(verbs=("related",), by="affinity", min_count=least, k=MOST_PAIRS)

    @lru_cache(maxsize=1)
    def pairs(only_links: bool, weight: str | None, half_life: float | None) -> SharedPairs:
        models = links if only_links else everything
        return SharedPairs(database, models.varied(weight=weight, half_life=half_life))

    def pairs_needed(setting: Setting) -> tuple[Any, ...]:
        only_links = setting["by"] in CHANCE_MEASURES and not split.train.settings.fallback
        return only_links, setting["weight"], setting["half_life"]

    train, test = (models.varied(fallback=False, tags=None) for models in (everything, split.test))
    judge = _Judge(database, backend.count_items(train), test)
    baseline = dict.fromkeys(GRID) | {"by": "bestsellers"} | judge.quality(judge.bestsellers)

    def quality(setting: Setting, count: Callable[[Models], Counts]) -> dict[str, Any]:
        models = backend.with_content_lists(split.train.varied(verbs=("related",), **setting))
        counts = count(models)
        lists = database.create("lists", counts.standing_in(models).probe("list_entries"))
        found = judge.quality(lists)
        database.drop(lists, counts.kept_pairs)
        return found

    rows = list(_settings(database, question, split.train))
    for setting in sorted(rows, key=lambda it: str(pairs_needed(it))):
        setting |= quality(setting, pairs(*pairs_needed(setting)).counts_for)
    # Most pairs meet only once, so only the best setting is tried with them.
    if question.options.keys().isdisjoint({"by", "min_count"}):
        best = max(rows, key=itemgetter("gain"))
        setting = {name: best[name] for name in GRID} | {"min_count": 1}
        rows.append(setting | quality(setting, partial(count_pairs, database)))
    return train.statement("verbs/evaluation/choice", grid=[baseline, *rows])


def advice_on_lists(rows: list[dict[str, Any]]) -> str:
    baseline = rows[0]
    best = next((row for row in rows if row["recommended"]), None)
    if not best:
        return (
            "No setting does better than chance here: none clearly gains on a list of bestsellers "
            f"(hit rate {baseline['hit_rate']:.2%}). Use nprec top, or gather more baskets."
        )
    values = {name: best[name] for name in GRID if best[name] is not None}
    flags = " ".join(
        f"{flag(name)} {value if isinstance(value, str) else format(value, 'g')}"
        for name, value in values.items()
    )
    is_guarded = best["by"] in CHANCE_MEASURES
    caution = " These lists can hold pairs that chance explains; --only-real leaves those out."
    is_highest = best["gain"] == max(row["gain"] for row in rows)
    standing = "has the highest gain" if is_highest else "is within noise of the highest gain"
    return (
        f"Use {flags}. It {standing}: of its hit rate of {best['hit_rate']:.2%}, "
        f"{100 * best['gain']:.2f} points are beyond what popularity alone would get. "
        f"Bestsellers hit {baseline['hit_rate']:.2%}.{'' if is_guarded else caution}"
    )
