"""Quantities and revenue, net of returns; and the other columns of the view of interactions."""

import random
from collections import defaultdict
from datetime import datetime
from fractions import Fraction

import pandas as pd
import pytest

from nprec_sql import DataError, Interactions, UsageError
from tests.oracle import Oracle, id_key
from tests.support import ORDERS, assert_same_rows, random_shop, records

SALES = """order_id,sku,quantity,unit_price,date,country
1,tea,2,1.10,2024-01-01,FR
1,mug,1,8.00,2024-01-01,FR
2,tea,3,1.20,2024-01-02,DE
2,mug,2,7.50,2024-01-02,DE
2,mug,-1,7.50,2024-01-02,DE
3,tea,9,1.00,2024-01-03,DE
C1,mug,-1,8.00,2024-01-04,FR
"""


def priced_shop(seed):
    rows, catalogue, _ = random_shop(seed)
    chance = random.Random(seed)
    return [row | {"price": chance.choice([None, 0.1, 2.35, 19.99])} for row in rows], catalogue


def totals(rows, by, key):
    sums = defaultdict(Fraction)
    for row in rows:
        if row["basket"] is not None and row["item"] is not None:
            price = Fraction(str(row["price"] or 0)) if by == "revenue" else 1
            sums[key(row)] += row["quantity"] * price
    return sums


@pytest.mark.parametrize("by", ["quantity", "revenue"])
@pytest.mark.parametrize("seed", range(8))
def test_top_agrees_with_exact_sums(seed, by):
    rows, _ = priced_shop(seed)
    sums, holders = totals(rows, by, lambda row: row["item"]), Oracle(rows).holders
    order = sorted(holders, key=lambda x: (-sums[x], -len(holders[x]), id_key(x)))
    expected = [{"item": x, "count": len(holders[x]), by: float(sums[x])} for x in order]
    assert_same_rows(records(Interactions(pd.DataFrame(rows)).top(by=by, k=99)), expected)


@pytest.mark.parametrize("segment", [None, "shop", "genres"])
def test_a_bundle_brings_in_what_its_items_do_in_the_baskets_that_hold_it(segment):
    rows, catalogue = priced_shop(3)
    sums = totals(rows, "revenue", lambda row: (row["basket"], row["item"]))
    shop = Interactions(pd.DataFrame(rows), items=pd.DataFrame(catalogue))
    found = records(shop.bundles(all=True, max_size=4, segment=segment))
    assert {row["size"] for row in found} >= {2, 3}
    for bundle in found:
        own = [row for row in rows if segment != "shop" or row["shop"] == bundle["shop"]]
        held = set.intersection(*map(Oracle(own).holders.get, bundle["items"]))
        revenue = sum(sums[basket, item] for basket in held for item in bundle["items"])
        assert (bundle["count"], bundle["revenue"]) == (len(held), pytest.approx(float(revenue)))


def test_returns_count_in_their_own_period_and_segment(nprec, write):
    def revenues(*words):
        found = nprec("top", write(SALES), "--by", "revenue", *words)
        return [(row["item"], float(row["revenue"])) for row in found.rows]

    assert revenues() == [("tea", 14.8), ("mug", 7.5)]
    assert revenues("--until", "2024-01-03") == [("mug", 15.5), ("tea", 14.8)]
    assert revenues("--segment", "country") == [
        ("tea", 12.6),
        ("mug", 7.5),
        ("tea", 2.2),
        ("mug", 0),
    ]
    groups = write("sku,kind\ntea,all\nmug,all\n", "kinds.csv")
    assert revenues("--items", groups, "--roll-up", "kind") == [("all", 22.3)]
    assert revenues("--quantity", "none") == [("mug", 31), ("tea", 3.3)]


def test_revenue_follows_families_and_sessions(write):
    lines = ["user_id,sku,price,ts", "1,tea-s,2,2024-01-01 09:00", "1,mug,8,2024-01-01 09:05"]
    lines += [
        "1,tea-l,3,2024-01-02 09:00",
        "1,mug,7,2024-01-02 09:05",
        "1,tea-s,2,2024-01-03 09:00",
    ]
    kinds = write("sku,kind\ntea-s,tea\ntea-l,tea\nmug,mug\n", "kinds.csv")
    shop, options = Interactions(write("\n".join(lines)), items=kinds), {"family": "kind"}
    assert [row["revenue"] for row in records(shop.top(by="revenue", **options))] == [15, 7]
    [bundle] = records(shop.bundles(all=True, session_gap="30m", **options))
    assert (bundle["items"], bundle["count"], bundle["revenue"]) == (["mug", "tea-s"], 2, 20)


def test_a_stored_database_knows_its_prices(write, tmp_path):
    for header, options in [("unit_price", {}), ("paid", {"price": "paid"})]:
        shop = Interactions(write(SALES.replace("unit_price", header)), **options)
        stored = Interactions(shop.build(tmp_path / f"{header}.duckdb"))
        for by in ("quantity", "revenue"):
            assert records(stored.top(by=by)) == records(shop.top(by=by))
        assert records(stored.bundles(all=True))[0]["revenue"] == 21.3


def test_a_price_that_cannot_be_read_blocks_only_what_needs_it(nprec, write):
    path = write(SALES.replace("1.20", "ask us"))
    assert "'ask us' is not a number" in nprec("top", path, "--by", "revenue").error
    found = nprec("bundles", path, "--all")
    assert "The revenue is not shown" in found.err and "revenue" not in found.rows[0]
    found = nprec("top", write(SALES.replace("1.20", "")), "--by", "revenue")
    assert "1 row with no price" in found.err and found.column("revenue") == ["11.2", "7.5"]


def test_what_revenue_needs():
    with pytest.raises(DataError, match="needs a price column"):
        Interactions(ORDERS).top(by="revenue")
    with pytest.raises(UsageError, match="cannot be used together"):
        Interactions(ORDERS).top(by="quantity", half_life=7)


def test_the_view_of_interactions_keeps_the_other_columns(write, tmp_path):
    lines = [
        "order_id,sku,quantity,price,date,zip,due,Item",
        "1,tea,2,1.5,2024-01-01,01234,01/02/24,x",
    ]
    shop = Interactions(
        write("\n".join([*lines, "2,tea,-1,1.5,2024-01-02,9,03/04/24,y"])), item="sku"
    )
    expected = {
        "basket": "1", "item": "tea", "event_time": datetime(2024, 1, 1), "quantity": 2,
        "price": 1.5, "zip": "01234", "due": "01/02/24", "Item_10": "x",
    }  # fmt: skip
    for source in (shop, Interactions(shop.build(tmp_path / "shop.duckdb"))):
        assert records(source.query("select * from interactions")) == [expected]
