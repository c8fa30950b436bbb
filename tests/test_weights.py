"""--weight size and --half-life change w_xy, and nothing else."""

import os
from pathlib import Path

import pandas as pd
import pytest

from nprec_sql import Interactions, UsageError
from nprec_sql.counting import plan
from tests.oracle import Oracle
from tests.support import ORDERS, assert_same_rows, baskets, random_shop, records
from tests.test_counting import TUNINGS, portable, skewed_rows

WEIGHTINGS = [{"weight": "size"}, {"half_life": 9}, {"weight": "size", "half_life": 20}]


@pytest.mark.parametrize("by", ["affinity", "excess"])
@pytest.mark.parametrize("seed", range(12))
def test_the_lists_are_the_oracles(seed, by):
    rows, weights = random_shop(seed)[0], WEIGHTINGS[seed % 3]
    shop, oracle = Interactions(pd.DataFrame(rows)), Oracle(rows, **weights)
    expected = oracle.related(by=by, k=30)
    assert expected != Oracle(rows).related(by=by, k=30)
    assert_same_rows(records(shop.related(by=by, k=30, **weights)), expected, within=1e-6)
    cart = sorted({row["item_x"] for row in expected})[:2]
    found = shop.cart(*cart, by=by, **weights)
    assert_same_rows(records(found), oracle.one_list(cart, by=by), within=1e-6)


@pytest.mark.parametrize("tuning", ["as shipped", "all packed, small stripes", "both"])
@pytest.mark.parametrize("by", ["affinity", "excess"])
def test_the_plans_agree(tuning, by, monkeypatch):
    monkeypatch.setattr(plan, "TUNING", TUNINGS[tuning])
    seed = list(TUNINGS).index(tuning)
    rows = skewed_rows(seed)
    rows["day"] = pd.Timestamp("2024-01-01") + pd.to_timedelta(rows.basket, unit="D")
    options = {"weight": "size", "half_life": 40, "time": "day", "basket": "basket", "k": 3}
    options |= {0: {"min_users": 2, "user": "user_id"}, 2: {}, 5: {"segment": "region"}}[seed]
    found = Interactions(rows).related(by=by, **options).fetchall()
    assert found and found == portable(rows, "related", by=by, **options)


def test_weights_keep_the_total_and_every_count():
    shop = Interactions(ORDERS)
    plain, weighed = shop.pairs().df(), shop.pairs(weight="size", half_life=60).df()
    assert weighed.w_xy.sum() == pytest.approx(plain.n_xy.sum(), rel=1e-12)
    scores = ["affinity", "excess"]
    assert weighed.drop(columns=["w_xy", *scores]).equals(plain.drop(columns=scores))


def test_a_case_to_check_by_hand():
    # The baskets weigh 1 and 1/2, and have 2 and 6 meetings: a weight of 1 is worth 8/5.
    lesson = Interactions(baskets("AB, ABC, D, E")).explain("A", "B", weight="size")
    assert lesson.figures["w_xy"] == pytest.approx(1.5 * 8 / 5)
    assert "affinity = evidence·w_xy / (n_xy + 30)" in str(lesson)
    # Over all pairs, n_x·n_y sums to 7² - (4 + 4 + 1 + 1 + 1) = 38, of which A and B have 4.
    assert lesson.figures["excess"] == pytest.approx((2.4 - 8 * 4 / 38) * 2 / (2 + 10))


def test_a_segment_that_ended_long_ago_keeps_its_lists():
    rows = baskets("AB, AB, C, D, AB, AB, C, D")
    rows["shop"] = rows.basket // 4
    rows["date"] = ["1990-01-01"] * 6 + ["2024-01-01"] * 6
    shop = Interactions(rows)
    plain = records(shop.related(segment="shop"))
    assert len(plain) == 4
    assert_same_rows(records(shop.related(segment="shop", half_life=1)), plain)


@pytest.mark.parametrize("date", [None, "9999-12-31"])
def test_a_basket_with_no_true_date_is_as_old_as_the_oldest(date):
    def weighed(first_date):
        dates = [first_date, "2024-01-01", "2024-01-03", "2024-01-03"]
        rows = baskets("AB, CD, EF, G").assign(date=lambda rows: [dates[b] for b in rows.basket])
        return Interactions(rows).pairs(half_life=1).df().w_xy.tolist()

    assert weighed(date) == weighed("2024-01-01") == pytest.approx([0.5] * 4 + [2] * 2)


def test_other_measures_are_not_weighed():
    with pytest.raises(UsageError, match='`weight` can weigh only `by="affinity"`'):
        Interactions(ORDERS).related(by="lift", weight="size")


@pytest.mark.skipif("NPREC_DATASETS" not in os.environ, reason="NPREC_DATASETS is not set")
def test_the_berries():
    [path] = Path(os.environ["NPREC_DATASETS"]).rglob("groceries.csv")
    lists = records(Interactions(path, layout="baskets").related(weight="size"))
    scores = {(row["item_x"], row["item_y"]): row["score"] for row in lists}
    assert scores["berries", "whipped/sour cream"] == pytest.approx(49.83128, abs=5e-6)
