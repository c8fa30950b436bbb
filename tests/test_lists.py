"""Rules, fallbacks, content and carts against the oracle."""

import random

import pandas as pd
import pytest

from nprec_sql import Interactions
from tests.oracle import Oracle
from tests.support import ORDERS, PRODUCTS, assert_same_rows, random_shop, records


def random_rules(chance, items):
    rules = {
        "by": chance.choice(["affinity", "affinity", "llr", "confidence", "association", "cosine"]),
        "k": chance.choice([2, 5, 9]),
    }
    rules |= chance.choice([{}, {"exclude": chance.sample(items, 3)}])
    rules |= chance.choice([{}, {"in_stock": True}])
    rules |= chance.choice([{}, {"min_count": 1}, {"min_count": 4}, {"min_item_count": 4}])
    rules |= chance.choice([{}, {}, {}, {"only_real": True}])
    by_category = chance.choice([{}, {}, {"same_category": True}, {"different_category": True}])
    by_category |= chance.choice([{}, {"max_per_category": chance.choice([1, 2])}])
    if chance.random() < 0.7:
        rules |= {"fallback": True} | chance.choice([{}, {"tags": "genres"}])
    if by_category or (rules.get("fallback") and chance.random() < 0.7):
        rules["category"] = chance.choice([["shelf"], ["shelf", "aisle"]])
    return rules | by_category


@pytest.mark.parametrize("seed", range(40))
def test_rules_and_fallbacks(seed):
    rows, catalogue, _ = random_shop(seed, n_baskets=60 if seed % 2 else 150)
    truth, chance = Oracle(rows, catalogue), random.Random(seed)
    shop = Interactions(pd.DataFrame(rows), items=pd.DataFrame(catalogue))
    rules = random_rules(chance, sorted(truth.holders))
    options = {name: value for name, value in rules.items() if name != "in_stock"}
    options["items_where"] = "stock > 0" if "in_stock" in rules else None
    assert_same_rows(records(shop.related(**options)), truth.related(**rules))
    cart = chance.sample(sorted(truth.holders), 3)
    assert_same_rows(records(shop.cart(cart, **options)), truth.one_list(cart, **rules))


@pytest.mark.parametrize("seed", range(2))
def test_content_from_a_column_or_a_table(seed):
    rows, catalogue, _ = random_shop(seed)
    by_tags = Oracle(rows, catalogue).by_tags("genres")
    expected = by_tags.related(by="jaccard", min_count=1)
    shop = Interactions(pd.DataFrame(rows))
    assert_same_rows(records(shop.related(items=pd.DataFrame(catalogue), tags="genres")), expected)
    tags = pd.DataFrame(by_tags.rows).rename(columns={"basket": "tag"})
    assert_same_rows(records(shop.related(tags=tags)), expected)


def test_fallback_gives_every_product_a_full_list(nprec):
    found = nprec("related", ORDERS, "--items", PRODUCTS, "--fallback", "--category", "category")
    products = pd.read_csv(PRODUCTS)["sku"]
    assert sorted(found.column("item_x")) == sorted(list(products) * 10)
    assert {row["source"] for row in found.rows if row["item_x"] == "chai"} == {
        "category",
        "bestsellers",
    }


@pytest.mark.parametrize(
    "content", ["parmesan\ntomato-sauce\n", "sku,why\nparmesan,x\ntomato-sauce,y\n"]
)
def test_excluding_the_ids_in_a_file(nprec, write, content):
    found = nprec("related", ORDERS, "spaghetti", "-k", 1, "--exclude", write(content, "no.txt"))
    assert found.column("item_y") == ["minced-beef"]


def test_an_id_of_digits_excludes_only_itself(nprec, write):
    rows = write("basket,item\n1,1\n1,7\n")
    assert nprec("pairs", rows, 1, "--exclude", "007").column("item_y") == ["7"]


def test_strawberries_are_trending_in_the_demo(nprec):
    assert nprec("top", ORDERS, "--by", "trending", "-k", 1).column("item") == ["strawberries"]
