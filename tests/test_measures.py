"""Every measure and ranking against the oracle, on seeded random shops."""

import random
from datetime import datetime, timedelta

import pandas as pd
import pytest

from nprec_sql import Interactions
from nprec_sql.core.vocabulary import PAIR_MEASURES
from tests import oracle
from tests.oracle import MEASURES, Oracle, ranked
from tests.support import assert_same_rows, random_shop, records


@pytest.fixture(scope="module", params=range(4))
def case(request):
    rows, catalogue, users = random_shop(request.param)
    shop = Interactions(
        pd.DataFrame(rows), items=pd.DataFrame(catalogue), users=pd.DataFrame(users)
    )
    return shop, Oracle(rows, catalogue), users


def test_python_and_sql_name_the_same_measures():
    assert list(PAIR_MEASURES) == MEASURES


def test_pairs(case):
    shop, truth, _ = case
    assert_same_rows(records(shop.pairs()), list(truth.pairs()))


@pytest.mark.parametrize("by", MEASURES)
def test_related(case, by):
    shop, truth, _ = case
    options = {"by": by, "k": 4, "min_count": 1 + len(by) % 2}
    assert_same_rows(records(shop.related(**options)), truth.related(**options))
    asked = sorted(truth.holders)[:2]
    assert_same_rows(records(shop.related(asked, **options)), truth.related(asked, **options))


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"min_item_count": 8},
        {"by": "lift", "min_support": 0.05},
        {"by": "confidence", "min_score": 0.25, "min_count": 1},
        {"by": "damped_association", "damping": 0},
        {"by": "damped_cosine", "damping": 2.5},
        {"by": "jaccard", "min_users": 3},
    ],
)
def test_thresholds(case, options):
    shop, truth, _ = case
    assert_same_rows(records(shop.related(**options)), truth.related(**options))


def test_related_in_segments(case):
    shop, truth, _ = case
    expected = [
        {"shop": name} | row
        for name in (None, "North", "north")
        for row in Oracle([r for r in truth.rows if r["shop"] == name]).related(by="lift", k=3)
    ]
    assert_same_rows(records(shop.related(by="lift", k=3, segment="shop")), expected)


def test_rolling_up_relates_categories(case):
    shop, truth, _ = case
    shelves = Oracle(
        [row | {"item": truth.attribute(row["item"], "shelf") or row["item"]} for row in truth.rows]
    )
    assert_same_rows(records(shop.pairs(roll_up="shelf")), list(shelves.pairs()))


def test_rolling_up_counts_an_item_in_each_of_its_genres(case):
    shop, truth, _ = case
    genres = Oracle(
        [
            row | {"item": genre}
            for row in truth.rows
            for genre in (truth.attribute(row["item"], "genres") or row["item"]).split("|")
        ]
    )
    assert_same_rows(records(shop.pairs(roll_up="genres")), list(genres.pairs()))


def test_large_baskets_are_left_out(case):
    shop, truth, _ = case
    sizes = {
        basket: sum(basket in held for held in truth.holders.values()) for basket in truth.owner
    }
    small = Oracle([row for row in truth.rows if sizes[row["basket"]] <= 4])
    assert_same_rows(records(shop.pairs(max_basket_size=4)), list(small.pairs()))


@pytest.mark.parametrize("by", ["count", "mean", "damped_mean"])
@pytest.mark.parametrize("time", ["ts", "none"])
def test_top(case, by, time):
    shop, truth, _ = case
    means, _ = truth.means(has_time=time == "ts")
    assert_same_rows(records(shop.top(by=by, time=time, k=30)), ranked(means.values(), by, 30))


@pytest.mark.parametrize("toward", ["global", "item"])
def test_top_by_user_segment(case, toward):
    shop, truth, users = case
    age = {user["user_id"]: user["age"] for user in users}
    overall, mean = truth.means(damping=3)
    expected = []
    for name in (None, "old", "young"):
        part = Oracle([row for row in truth.rows if age.get(row["user_id"]) == name])
        means, _ = part.means(
            3, lambda item: mean if toward == "global" else overall[item]["damped_mean"]
        )
        expected += [{"age": name} | row for row in ranked(means.values(), "damped_mean")]
    assert_same_rows(records(shop.top(segment="age", damping=3, damp_toward=toward)), expected)


def test_top_by_genre(case):
    shop, truth, _ = case
    means, _ = truth.means()
    expected = [
        {"genres": genre or None} | row
        for genre in ["", "g1", "g2", "g3", "g4", "g5"]
        for row in ranked(
            [
                m
                for item, m in means.items()
                if genre in (truth.attribute(item, "genres") or "").split("|")
            ],
            "damped_mean",
            3,
        )
    ]
    assert_same_rows(records(shop.top(segment="genres", k=3)), expected)


def test_half_life(case):
    shop, truth, _ = case
    last = max(row["ts"] for row in truth.rows)
    means, _ = truth.means(weight=lambda when: 0.5 ** ((last - when) / timedelta(days=9)))
    found = records(shop.top(half_life="9d", k=30))
    assert {row["item"]: row["damped_mean"] for row in found} == pytest.approx(
        {item: row["damped_mean"] for item, row in means.items()}, rel=1e-7
    )


def test_an_old_item_keeps_its_mean_under_a_short_half_life():
    rows = pd.DataFrame(
        {
            "user": [1, 2, 3],
            "item": list("aab"),
            "rating": [5, 2, 1],
            "date": ["2001-01-01", "2001-01-02", "2024-01-01"],
        }
    )
    found = Interactions(rows).top(by="mean", half_life=1).select("item, mean, damped_mean")
    assert found.fetchall() == [("a", 3, 1), ("b", 1, 1)]


def test_trending(case):
    shop, truth, _ = case
    last = max(row["ts"] for row in truth.rows)
    rows = []
    for item, events in truth.ratings().items():
        windows = [(last - when) // timedelta(days=10) for _, when in events]
        recent, before = windows.count(0), windows.count(1)
        rows += [{"item": item, "count": len(events), "score": (recent + 5) / (before + 5)}] * bool(
            recent
        )
    assert_same_rows(records(shop.top(by="trending", window=10)), ranked(rows, "score"))


def test_periods(case):
    shop, truth, _ = case
    inside = [r for r in truth.rows if datetime(2024, 1, 5) <= r["ts"] < datetime(2024, 1, 21)]
    found = shop.pairs(since="2024-01-05", until="2024-01-20")
    assert_same_rows(records(found), list(Oracle(inside).pairs()))
    start = max(row["ts"] for row in truth.rows) - timedelta(weeks=2)
    recent = Oracle([row for row in truth.rows if row["ts"] > start])
    assert_same_rows(records(shop.pairs(since="2w")), list(recent.pairs()))


def test_counts_whose_products_pass_32_bits():
    holders = {"a": range(70_000), "b": range(10_000, 90_000), "c": range(60_000, 130_000)}
    rows = pd.DataFrame(
        [(b, item) for item, held in holders.items() for b in held], columns=["basket", "item"]
    )
    found = records(Interactions(rows).pairs("a"))[0]
    assert found["n_x"] * found["n_y"] > 2**31
    expected = {
        by: float(oracle.score(by, 60_000, 70_000, 80_000, 130_000)) for by in oracle.OF_FOUR_COUNTS
    }
    assert_same_rows([found], [expected])


@pytest.mark.parametrize("seed", range(2))
def test_row_order_and_threads_change_nothing(seed):
    rows, _, _ = random_shop(seed, n_baskets=400)
    answers = []
    for threads in (1, 2):
        random.Random(threads).shuffle(rows)
        shop = Interactions(pd.DataFrame(rows), threads=threads)
        results = (
            shop.related(),
            shop.pairs(),
            shop.top(),
            shop.top(half_life=3),
            shop.cart("7", "10"),
        )
        answers.append([result.fetchall() for result in results])
    assert answers[0] == answers[1]
