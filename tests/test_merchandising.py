"""--family, --pin, --block and --compact."""

import json
import random
from itertools import groupby

import duckdb
import pandas as pd
import pytest

import nprec_sql
from nprec_sql import Interactions, UsageError
from nprec_sql.counting import plan
from tests.merchandising import Merchandiser, random_pairs, with_families
from tests.oracle import MEASURES
from tests.support import ORDERS, PRODUCTS, assert_same_rows, baskets, random_shop, records
from tests.test_counting import TUNINGS, skewed_rows
from tests.test_lists import random_rules

KINDS = [["family"], ["pin"], ["block"], ["family", "pin", "block"]]


def pairs(text):
    """ "AB AC" is two pairs, and each letter is an item."""
    return pd.DataFrame(map(list, text.split()), columns=["item_x", "item_y"])


def lists(result):
    return {row["item_x"]: "".join(row["items"]) for row in records(result)}


def random_case(seed):
    """Rows, the options as nprec takes them, and the oracle's answer to them."""
    rows, catalogue, _ = random_shop(seed // 4, n_baskets=60 if seed % 3 else 150)
    catalogue, chance = with_families(catalogue, seed), random.Random(seed)
    items = [entry["item"] for entry in catalogue]
    rules = random_rules(chance, items)
    pins = random_pairs(items, seed, 25)
    if chance.random() < 0.3:
        pins = [{"item_x": pin["item_x"], "item_y": pin["item_y"]} for pin in pins]
    given = {"family": "style", "pin": pins, "block": random_pairs(items, -seed - 1, 50)}
    given = {name: given[name] for name in KINDS[seed % 4]}
    options = {name: value for name, value in rules.items() if name != "in_stock"}
    options |= {name: it if name == "family" else pd.DataFrame(it) for name, it in given.items()}
    options["items_where"] = "stock > 0" if "in_stock" in rules else None
    options["items"] = pd.DataFrame(catalogue)
    return pd.DataFrame(rows), options, Merchandiser(rows, catalogue, **given, **rules)


@pytest.mark.parametrize("seed", range(80))
def test_lists_and_carts_against_the_oracle(seed):
    rows, options, truth = random_case(seed)
    shop, some = Interactions(rows), random.Random(seed).sample(sorted(truth.items), 4)
    assert_same_rows(records(shop.related(**options)), truth.related())
    assert_same_rows(records(shop.related(some, **options)), truth.related(some))
    assert_same_rows(records(shop.cart(some, **options)), truth.one_list(some))


@pytest.mark.parametrize("seed", range(10))
def test_each_segment_has_the_pins_blocks_and_families(seed):
    """Two segments hold the same baskets, so each has the lists that one would have alone."""
    rows, options, truth = random_case(4 * seed + 3)
    twice = [rows.assign(shop=name, basket=name + rows["basket"]) for name in "ab"]
    shop, some = Interactions(pd.concat(twice)), random.Random(seed).sample(sorted(truth.items), 3)
    for found, expected in [
        (shop.related(segment="shop", **options), truth.related()),
        (shop.cart(some, segment="shop", **options), truth.one_list(some)),
    ]:
        # The overall lists count both segments, and so may fill a list otherwise.
        own = [row for row in records(found) if row["source"] in ("pin", "behaviour")]
        assert_same_rows(
            own, 2 * [row for row in expected if row["source"] in ("pin", "behaviour")]
        )


@pytest.mark.parametrize("seed", range(12))
def test_a_stored_database_answers_as_its_rows_do(seed, tmp_path):
    rows, options, truth = random_case(seed + 1)
    stored = Interactions(
        Interactions(rows).build(tmp_path / "s.duckdb", items=options.pop("items"))
    )
    some = random.Random(seed).sample(sorted(truth.items), 4)
    assert_same_rows(records(stored.related(**options)), truth.related())
    assert_same_rows(records(stored.cart(some, **options)), truth.one_list(some))


@pytest.mark.parametrize("seed", range(36))
def test_the_tuned_plan_finds_what_lies_behind_the_blocks(seed, monkeypatch):
    """Most of each item's best companions are blocked, in one direction only."""
    monkeypatch.setattr(plan, "TUNING", list(TUNINGS.values())[seed % len(TUNINGS)])
    chance, rows = random.Random(seed), skewed_rows(seed)
    rows["style"] = [f"s{int(item[1:]) // 2}" for item in rows["item"]]
    options = {"by": chance.choice([*MEASURES, *["affinity"] * 5]), "k": chance.choice([1, 3])}
    options |= {"min_count": chance.choice([1, 2])}
    options |= chance.choice(
        [{}, {"segment": "region"}, {"category": "shelf", "max_per_category": 1},
         {"family": "style"}, {"fallback": True, "segment": "region"}]
    )  # fmt: skip
    if seed % 5 == 1:
        rows["is_sale"] = [chance.random() < 0.6 for _ in rows.index]
        options |= {"y_where": "is_sale"}
    elif seed % 5 == 3:
        options |= {"by": "affinity", "weight": "size"}
    shop, connection = Interactions(rows), duckdb.connect()
    best = shop.related(**options | {"k": 5}).df()[["item_x", "item_y"]]
    blocks = best.sample(frac=0.7, random_state=seed)
    connection.register("rows", rows).register("blocks", blocks)
    portable = connection.sql(nprec_sql.sql("related", table="rows", block="blocks", **options))
    found = shop.related(block=blocks, **options)
    assert found.fetchall() == portable.fetchall() != []
    assert found.df().merge(blocks).empty


@pytest.mark.parametrize("verb", ["top", "pairs", "rules", "bundles"])
def test_other_verbs_count_families_as_if_they_were_the_items(verb):
    rows, catalogue, _ = random_shop(2)
    catalogue = with_families(catalogue, 2)
    truth = Merchandiser(rows, catalogue, "style")
    hidden = min(item for item, face in truth.face.items() if item != face)
    options = {"all": True} if verb in ("rules", "bundles") else {}
    ids = [] if verb == "top" else [hidden]
    pooled = Interactions(pd.DataFrame(truth.pooled.rows))
    expected = records(getattr(pooled, verb)(*map(truth.face.get, ids), **options))
    shop = Interactions(pd.DataFrame(rows), items=pd.DataFrame(catalogue), family="style")
    assert expected
    assert_same_rows(records(getattr(shop, verb)(*ids, **options)), expected)


def test_variants_pool_their_evidence_and_the_bestseller_in_stock_shows_them():
    shop = Interactions(baskets("aT, aT, bT, ab, aC, X"))
    items = pd.DataFrame({"item": list("abcTCX"), "style": [*"mmm", None, None, None]})
    options = {"items": items, "family": "style", "by": "count", "min_count": 1}
    found = lists(shop.related(compact=True, **options))
    assert found == {"C": "a", "T": "a", "a": "TC", "b": "TC", "c": "TC"}
    [row] = records(shop.related("T", items_where="item <> 'a'", **options))
    assert (row["item_y"], row["n_xy"], row["n_y"]) == ("b", 3, 5)
    assert shop.top(items=items, family="style", k=1).select("item, count").fetchall() == [("a", 5)]
    assert shop.explain("c", "T", items=items, family="style").figures["n_xy"] == 3


def test_lists_by_tags_leave_out_the_items_own_family():
    items = pd.DataFrame({"item": list("abCD"), "style": [*"mmno"], "tags": [*"xyyz"]})
    shop = Interactions(baskets("b, b, a, C, D"), items=items, family="style")
    assert lists(shop.related(tags="tags", compact=True)) == {"C": "b", "a": "C", "b": "C"}


def test_a_fallback_reaches_past_any_number_of_blocks():
    shop = Interactions(baskets("A, A, A, B, B, C, C, D, E, F, G"))
    found = shop.related(fallback=True, k=2, block=pairs("GA GB GC GD FA"), compact=True)
    assert lists(found) == dict.fromkeys("DE", "AB") | {
        "A": "BC", "B": "AC", "C": "AB", "F": "BC", "G": "EF",
    }  # fmt: skip


def test_evaluate_scores_the_lists_as_they_are_shipped():
    shop = Interactions(baskets(", ".join(["AB", "CD"] * 50)))

    def hit_rate(**options):
        return records(shop.evaluate(by="count", min_count=2, k=1, **options))[1]["hit_rate"]

    assert hit_rate() == 1
    # Once A and C are one, their one place goes to B or to D.
    assert 0.5 < hit_rate(items=pd.DataFrame({"item": [*"AC"], "style": "m"}), family="style") < 1
    assert hit_rate(block=pairs("AB CD")) == hit_rate(pin=pairs("AC CA")) == 0.5


@pytest.mark.parametrize(
    "content",
    [
        "item_x,item_y\ngin,chai\n",
        "\ufeffItem_Y;why;ITEM_X\r\n chai ;launch;gin\r\n",
        "Spring launch\n\nitem_x,item_y\ngin,chai\ngin,chai\n",
    ],
)
def test_a_new_product_is_pinned_from_a_file_as_people_save_it(nprec, write, content):
    found = nprec("related", ORDERS, "gin", "--items", PRODUCTS, "-k", 2, "--pin", write(content))
    assert [(row["item_y"], row["source"]) for row in found.rows] == [
        ("chai", "pin"),
        ("tonic", "behaviour"),
    ]


def test_integer_ids_meet_the_text_of_a_file(write):
    rows = pd.DataFrame({"basket": [1, 1, 1, 2], "item": [7, 8, 9, 10]})
    pins, blocks = write("item_x,item_y\n7,10\n7,x\n", "p.csv"), write("7,8.0\n", "b.csv")
    found = Interactions(rows).related(7, by="count", min_count=1, pin=pins, block=blocks)
    assert found.select("item_y").fetchall() == [(10,), (9,)]


def test_folded_ids_are_pinned_and_blocked_in_any_case():
    shop = Interactions(baskets("AB, aB, AC, D"), fold_case=True)
    found = shop.related("a", by="count", min_count=1, pin=pairs("ad"), block=pairs("ab"))
    assert found.select("item_y").fetchall() == [("D",), ("C",)]


def test_an_empty_file_blocks_nothing_and_an_unknown_item_is_named(nprec, write):
    plain = nprec("related", ORDERS, "gin").rows
    assert nprec("related", ORDERS, "gin", "--block", write("item_x,item_y\n")).rows == plain
    assert len(Interactions(ORDERS).related("gin", pin=pairs(""))) == len(plain)
    found = nprec("related", ORDERS, "gin", "--block", write("item_x,item_y\ngin,tonik\n"))
    assert found.rows == plain
    assert "skipped 1 row" in found.err and "such as tonik" in found.err


@pytest.mark.parametrize("content", ["sku,title,price\ngin,Gin,20\n", "gin,chai\n", "gin\nchai\n"])
def test_a_file_without_the_two_columns_is_refused(write, content):
    with pytest.raises(nprec_sql.DataError, match="has no column item_x"):
        Interactions(ORDERS).related(pin=write(content))


@pytest.mark.parametrize(
    ("verb", "ids", "options", "keys"),
    [
        ("related", [], {"fallback": True, "k": 12}, ["item_x"]),
        ("related", [], {"segment": "shop", "by": "lift"}, ["shop", "item_x"]),
        ("top", [], {"segment": "shop"}, ["shop"]),
        ("cart", ["A", "é"], {"by": "lift"}, []),
    ],
)
def test_compact_lists_hold_the_same_ids_in_order(verb, ids, options, keys):
    rows = pd.DataFrame(random_shop(2)[0])[["basket", "item", "shop"]]
    ask, listed = getattr(Interactions(rows), verb), "item" if verb == "top" else "item_y"
    expected = [
        (*key, [row[listed] for row in group])
        for key, group in groupby(records(ask(*ids, **options)), lambda row: [row[k] for k in keys])
    ]
    found = ask(*ids, compact=True, **options)
    assert (found.columns, found.fetchall()) == ([*keys, "items"], expected)
    statement = nprec_sql.sql(verb, *ids, table="rows", compact=True, separator="; ", **options)
    exported = duckdb.connect().register("rows", rows).sql(statement)
    assert exported.columns == found.columns
    assert exported.fetchall() == [(*key, "; ".join(items)) for *key, items in expected] != []


def test_compact_is_joined_in_csv_and_a_list_in_json(nprec):
    question = "related", ORDERS, "gin", "-k", 2, "--items", PRODUCTS, "--compact"
    assert nprec(*question).out == "item_x,items\ngin,tonic|limes\n"
    row = {"item_x": "gin", "items": ["tonic", "limes"]}
    assert json.loads(nprec(*question, "--format", "json").out) == [row]
    assert json.loads(nprec(*question, "--format", "jsonl").out) == row


def test_an_empty_cart_list_has_no_compact_row():
    assert Interactions(baskets("A, B")).cart("A", compact=True).fetchall() == []


def test_a_compact_table_of_very_long_lists_is_refused():
    with pytest.raises(UsageError, match="at most 200 ids"):
        nprec_sql.sql("related", table="rows", compact=True, k=201)


def test_any_variant_names_its_family_in_a_longer_rule():
    skus = ["a1", "b", "c", "a1", "b", "c", "a2", "b", "c"]
    rows = pd.DataFrame({"order": [1, 1, 1, 2, 2, 2, 3, 3, 4], "sku": skus})
    shop = Interactions(rows.assign(style=rows["sku"].str[0]), family="style")
    figures = shop.explain(["a2", "b"], "c").figures
    assert (figures["n_x"], figures["n_xy"], figures["n_y"]) == (3, 2, 3)
    assert figures == shop.explain(["a1", "b"], "c").figures
