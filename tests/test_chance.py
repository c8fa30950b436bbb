"""The default lists hold links that are real, and say so."""

import random
import runpy
from itertools import permutations

import pandas as pd
import pytest

from nprec_sql import DataError, Interactions
from tests.oracle import Oracle
from tests.support import (
    FIVE_FILMS,
    ORDERS,
    ROOT,
    assert_same_rows,
    baskets,
    random_shop,
    records,
)

FIGURES = ("n_xy", "expected", "evidence", "affinity")


@pytest.fixture(scope="module")
def demo():
    return Interactions(ORDERS)


def test_the_worked_figures_of_the_demo(demo):
    figures = demo.explain("tomatoes", "mozzarella").figures
    assert [round(figures[name], 5) for name in FIGURES] == [136, 20.69059, 444.39145, 364.07974]


def test_the_worked_figures_of_groceries(datasets):
    shop = Interactions(datasets / "groceries/groceries.csv", layout="baskets")
    figures = shop.explain("berries", "whipped/sour cream").figures
    assert [round(figures[name], 5) for name in FIGURES] == [89, 42.62459, 49.87297, 37.29995]


def test_on_the_demo_real_is_exactly_the_planted_pairs(demo):
    script = runpy.run_path(ROOT / "data/make_shop.py")
    planted = {
        pair for meal in script["MEALS"] for pair in permutations(map(script["sku"], meal), 2)
    }
    for found in (demo.related(only_real=True), demo.pairs(only_real=True)):
        assert set(found.select("item_x, item_y").fetchall()) == planted
    assert len(planted) == 86


def test_with_no_surplus_the_evidence_is_llr():
    rows = records(Interactions(baskets("AB, AB, AB, CD, CD, AC")).pairs())
    linked = [row for row in rows if row["lift"] > 1]
    sizes_matter = any(row["expected"] != row["n_x"] * row["n_y"] / 6 for row in rows)
    assert linked and not sizes_matter
    assert [row["evidence"] for row in linked] == pytest.approx([row["llr"] for row in linked])


def unequal_baskets(seed, planted):
    """Popular items, rare ones, and baskets of 1 to 60 items that are drawn at random."""
    chance = random.Random(seed)
    weights = [place**-0.7 for place in range(1, 301)]
    rows = [
        (basket, item)
        for basket in range(3000)
        for item in chance.choices(range(300), weights, k=chance.choice([1, 2, 2, 3, 5, 12, 60]))
    ]
    rows += [(b, 299 - item) for b, item in rows if item in planted and chance.random() < 0.5]
    return Interactions(pd.DataFrame(rows, columns=["basket", "item"]))


def test_large_baskets_alone_make_almost_no_real_links():
    linked, unlinked = unequal_baskets(1, range(20, 120)), unequal_baskets(2, ())
    real = len(linked.related(only_real=True))
    assert real >= 190
    assert len(unlinked.related(only_real=True)) <= 0.05 * real
    assert len(unlinked.related(by="llr", min_score=10.83)) > 2500


def test_explain_blames_basket_size():
    link = unequal_baskets(2, ()).explain(30, 31)
    assert link.figures["llr"] > 10.83 and link.figures["verdict"] == "chance"
    assert link.verdict.startswith("This is basket size, not a real link")
    assert f"basket sizes raise that to {link.figures['expected']:.1f}" in link.verdict


def test_a_short_or_empty_list_says_why(nprec):
    for item, part in [("olive-oil", "No rows"), ("tomatoes", "The list is shorter than 10")]:
        last_words = nprec("related", ORDERS, item).err.splitlines()[-1]
        assert part in last_words and "chance" in last_words and "--fallback" in last_words
    assert "shorter" not in nprec("related", ORDERS, "tomatoes", "-k", 2).err


def test_few_baskets_keep_every_pair_above_expected_and_say_so(nprec):
    found = nprec("related", FIVE_FILMS, 2)
    assert found.column("verdict") == ["chance"] and "under 100 baskets" in found.err


@pytest.mark.parametrize("seed", [1, 2])
def test_a_thin_segment_falls_back_to_the_overall_list(seed):
    rows = random_shop(seed, n_baskets=90)[0]
    whole, shop = Oracle(rows), Interactions(pd.DataFrame(rows))
    options = {"k": 6, "min_count": 3}

    def in_segments(cart):
        overall = [row["item_y"] for row in whole.one_list(cart, **options)]
        for name in (None, "North", "north"):
            part = Oracle([row for row in rows if row["shop"] == name])
            for row in part.one_list(cart, fallback=True, overall=overall, **options):
                yield {"shop": name} | row

    for x in sorted(whole.holders)[:3]:
        expected = [{k: v for k, v in row.items() if k != "because_of"} for row in in_segments([x])]
        assert_same_rows(
            records(shop.related(x, segment="shop", fallback=True, **options)), expected
        )
    found = records(shop.related(segment="shop", fallback=True, **options))
    assert len(found) == 3 * 6 * len(whole.holders)
    assert "overall" in {row["source"] for row in found}
    cart = sorted(whole.holders)[:2]
    found = records(shop.cart(cart, segment="shop", fallback=True, **options))
    assert_same_rows(found, list(in_segments(cart)))


def test_a_cart_skips_an_unknown_item_unless_all_are(nprec, demo):
    found = nprec("cart", ORDERS, "gin", "new-item", "--format", "table")
    assert "Skipped the unknown item new-item" in found.err and "sums over the cart" in found.out
    assert found.out == nprec("cart", ORDERS, "gin", "--format", "table").out
    with pytest.raises(DataError, match="Unknown item new-item"):
        demo.cart("new-item", "newer-item")
