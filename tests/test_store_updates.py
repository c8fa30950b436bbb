"""However a stored database came by its rows, it equals one build of them."""

import random
from collections import Counter

import duckdb
import pandas as pd
import pytest

from nprec_sql import Interactions
from nprec_sql.backends.store import counts
from tests.support import ROOT, random_shop
from tests.test_store import contents

CASES = ROOT / "tests" / "cases"


@pytest.fixture
def build(nprec, write, tmp_path):
    """Builds from a file of tests/cases, or from the text of one."""

    def build_store(source, *flags):
        path = CASES / source if source.endswith(".csv") else write(source, "first.csv")
        outcome = nprec("build", path, *flags, "-o", tmp_path / "s.duckdb")
        assert outcome.code == 0, outcome.err
        return tmp_path / "s.duckdb"

    return build_store


def stored(path, columns="*"):
    with duckdb.connect(path, read_only=True) as connection:
        return connection.sql(f"select {columns} from nprec_source_rows order by all").fetchall()


def key(row):
    who = row["basket"] or ("no basket", row["user_id"])
    return who, row["item"], row["ts"], row["quantity"] <= 0


@pytest.mark.parametrize("seed", range(12))
def test_any_additions_corrections_and_deletions_equal_one_build(tmp_path, monkeypatch, seed):
    monkeypatch.setattr(counts, "_SMALL_COST", 0 if seed % 4 == 3 else 10**9)
    chance = random.Random(seed)
    unsent = random_shop(seed)[0]
    chance.shuffle(unsent)
    for row in unsent:
        row["title"] = f"{row['item']} {chance.choice('aab')}"
    options = {"max_basket_size": 5} if seed % 2 else {}
    if seed % 3 == 1:
        options["where"] = "quantity <> 2"

    def passing(rows):
        return [row for row in rows if "where" not in options or row["quantity"] != 2]

    def take(n):
        return [unsent.pop() for _ in range(min(n, len(unsent)))]

    def changed(row):
        name, values = chance.choice(
            [("rating", [None, 1.0, 4.5]), ("quantity", [-1, 1, 2]), ("title", ["new"])]
        )
        return row | {name: chance.choice(values)}

    rows = passing(take(80))
    path = Interactions(pd.DataFrame(rows), **options).build(tmp_path / "grown.duckdb")
    steps = ["send", "delete", "both", "send"]
    chance.shuffle(steps)
    with Interactions(path) as grown:
        for number, step in enumerate([*steps, "send"]):
            batch, condition = [], None
            if step != "send":
                name = chance.choice(["user_id", "item", "basket"])
                value = chance.choice([row[name] for row in rows if row[name]])
                condition = f"{name} = '{value.replace(chr(39), chr(39) * 2)}'"
                rows = [row for row in rows if row[name] != value]
            if step != "delete":
                batch = take(30) + chance.sample(rows, 8) + [*map(changed, chance.sample(rows, 15))]
            new = Counter(map(key, passing(batch))) - Counter(map(key, rows))
            keys = set(map(key, batch))
            rows = [row for row in rows if key(row) not in keys] + passing(batch)
            frame = pd.DataFrame(batch) if batch else None
            assert grown.update(frame, delete=condition) == new.total()
            if number in (1, 4):
                whole = Interactions(pd.DataFrame(rows), **options)
                built = whole.build(tmp_path / "whole.duckdb")
                assert stored(path) == stored(built)
                assert contents(path) == contents(built)
        assert grown.update(frame) == 0
        for verb, ids in [("related", [rows[0]["item"] or "7"]), ("top", []), ("pairs", [])]:
            assert getattr(grown, verb)(*ids).fetchall() == getattr(whole, verb)(*ids).fetchall()


def test_a_cancelled_order_replaces_the_paid_one(nprec, build):
    store = build("store_orders.csv")
    said = nprec("update", store, CASES / "store_cancelled.csv").err
    assert f"Added 0 new rows to {store}, and replaced 2." in said
    assert nprec("top", store, "--where", "status <> 'cancelled'").column("count") == ["1", "1"]


def test_a_row_that_no_longer_passes_the_builds_condition_goes(nprec, build):
    store = build("store_orders.csv", "--where", "status <> 'cancelled'")
    assert "replaced 2" in nprec("update", store, CASES / "store_cancelled.csv").err
    assert nprec("top", store).column("count") == ["1", "1"]


def test_a_corrected_rating_replaces_the_old_one(nprec, build):
    store = build("store_ratings.csv")
    nprec("update", store, CASES / "store_corrected.csv")
    assert {row["item"]: float(row["mean"]) for row in nprec("top", store).rows} == {"a": 5, "b": 4}


@pytest.mark.parametrize(
    ("batch", "replaced"), [("store_extra_column.csv", 4), ("store_other_dates.csv", 0)]
)
def test_the_same_batch_in_another_form_adds_nothing(nprec, build, batch, replaced):
    store = build("store_orders.csv")
    said = nprec("update", store, CASES / batch).err
    assert f"Added 0 new rows to {store}, and replaced {replaced}." in said
    assert ("New columns stored: exported." in said) == bool(replaced)
    assert stored(store, "date") == [("2024-01-13",)] * 2 + [("2024-01-14",)] * 2


def test_a_return_is_a_row_of_its_own(build, write):
    store = build("order,sku,quantity\n1,a,2\n")
    with Interactions(store) as shop:
        assert shop.update(write("order,sku,quantity\n1,a,-1\n")) == 1
        assert shop.update(write("order,sku,quantity\n1,a,-2\n")) == 0
    assert stored(store, "quantity") == [("-2",), ("2",)]


def test_a_correction_keeps_the_cells_of_columns_that_it_lacks(nprec, build, write):
    store = build("order,sku,quantity,shop\n1,a,2,north\n")
    nprec("update", store, write("order,sku,quantity\n1,a,3\n2,a,1\n"))
    assert stored(store, "quantity, shop") == [("1", None), ("3", "north")]


def test_a_column_that_only_the_batch_has_takes_no_role(nprec, build, write):
    store = build("user,item,date\nu,a,2024-01-01\n")
    batch = "user,item,date,order_id,timestamp,qty\nu,a,2024-01-01,9,2025-05-05,some\n"
    assert "Added 0 new rows" in nprec("update", store, write(batch)).err


def test_a_date_that_is_part_of_the_basket_may_be_spelt_anew(nprec, build, write):
    store = build("user,date,item\nu,13-01-2024,a\n", "--basket", "user", "--basket", "date")
    batch = write("user,date,item\nu,2024-01-13,a\nu,2024-01-13,b\n")
    assert "Added 1 new row " in nprec("update", store, batch).err
    assert nprec("pairs", store).column("n_xy") == ["1", "1"]


def test_a_doubtful_day_is_read_as_the_build_was(nprec, build):
    store = build("store_day_first.csv")
    assert nprec("update", store, CASES / "store_doubtful_day.csv").code == 0
    latest = nprec("query", store, "select max(event_time)::date as day from interactions")
    assert latest.column("day") == ["2024-03-02"]


@pytest.mark.parametrize(("first", "quantity"), [("2,5", 1200), ("2.5", 1.2)])
def test_a_doubtful_number_is_read_as_the_build_was(nprec, build, write, first, quantity):
    store = build(f"order;sku;quantity\n1;a;{first}\n")
    assert nprec("update", store, write("order;sku;quantity\n2;a;1.200\n")).code == 0
    assert set(stored(store, "nprec_quantity")) == {(2.5,), (quantity,)}


@pytest.mark.parametrize("first", ["2024-01-13", "13 Jan 2024", "01/01/2024"])
def test_a_doubt_that_the_build_did_not_settle_is_asked(nprec, build, first):
    store = build(f"order_id,sku,date\n1,a,{first}\n")
    assert "--date-order" in nprec("update", store, CASES / "store_doubtful_day.csv").error


@pytest.mark.parametrize(
    ("first", "later"),
    [
        ("13/01/2024", "2024-02-20"),
        ("1705104000", "1708387200"),
        ("20240113", "20240220"),
        ("45304", "45342.0"),
    ],
)
def test_times_are_stored_in_a_spelling_that_one_reading_fits(nprec, build, write, first, later):
    store = build(f"order;sku;date;rating\n1;a;{first};2,5\n")
    nprec("update", store, write("order,sku,date,rating\n2,b,02/20/2024,4.5\n"))
    assert stored(store, "sku, date, rating") == [("a", first, "2,5"), ("b", later, "4,5")]
    assert nprec("top", store, "--where", "rating > 4").column("item") == ["b"]


@pytest.mark.parametrize(
    ("text", "name"), [("", "new.csv"), ("order_id,sku,date\n", "new.csv"), ("[]", "new.json")]
)
def test_an_empty_batch_is_fine(nprec, build, write, text, name):
    store, empty = build("store_day_first.csv"), write(text, name)
    before = store.read_bytes()
    outcome = nprec("update", store, empty)
    assert (outcome.code, store.read_bytes()) == (0, before)
    assert "Added 0 new rows" in outcome.err
    assert "Added 1 new row " in nprec("update", store, empty, CASES / "store_doubtful_day.csv").err


def test_an_empty_frame_is_fine(build):
    with Interactions(build("store_orders.csv")) as shop:
        assert shop.update(pd.read_csv(CASES / "store_orders.csv")[:0]) == 0


def test_side_tables_are_replaced_with_no_batch(nprec, build, write):
    store = build("order,user,sku,title\n1,u,a,Old\n")
    items, users = write("sku,name\na,Apple\n", "i.csv"), write("user,age\nu,old\n", "u.csv")
    assert nprec("update", store, "--items", items, "--users", users).code == 0
    assert nprec("top", store).column("label") == ["Apple"]
    assert nprec("top", store, "--segment", "age").column("age") == ["old"]


def test_baskets_with_no_ids_are_never_merged_with_others(nprec, build, write):
    store = build("a,b\nb,c\n", "--layout", "baskets")
    assert "basket 2 is not the stored one" in nprec("update", store, write("a,b\nc\n")).error
    assert "Added 2 new rows" in nprec("update", store, write("a,b\nb,c\nc,d\n")).err


def test_a_blank_cell_is_not_deleted_nor_said_to_be(nprec, build):
    store = build("order,user,sku\n1,7,a\n2,,a\n3,8,a\n")
    said = nprec("update", store, "--delete", "user = 7 -- at their request").err
    assert said == f"Deleted 1 row from {store}.\n"
    assert stored(store, '"order"') == [("2",), ("3",)]


def test_every_row_may_be_deleted_and_others_added(nprec, build):
    store = build("store_orders.csv")
    before = contents(store)
    assert "Deleted 4 rows" in nprec("update", store, "--delete", "date >= '2024-01-01'").err
    assert not any(contents(store).values())
    assert "Added 4 new rows" in nprec("update", store, CASES / "store_orders.csv").err
    assert contents(store) == before


@pytest.mark.parametrize(
    ("flags", "part"),
    [
        ([], "needs a batch"),
        (["--delete", ""], "needs a condition"),
        (["--delete", "state = 'paid'"], "--delete"),
        (["--delete", "true); drop table store.nprec_about; select (1"], "--delete"),
    ],
)
def test_a_bad_deletion_changes_nothing(nprec, build, flags, part):
    store = build("store_orders.csv")
    before = store.read_bytes()
    assert part in nprec("update", store, *flags).error
    assert store.read_bytes() == before


def test_a_count_follows_its_pair_up_and_down(tmp_path):
    def baskets(numbers, status):
        lines = [(number, item, status) for number in numbers for item in "ab"]
        alone = [(8, "a", "paid"), (9, "b", "paid")]
        return pd.DataFrame(lines + alone, columns=["basket", "item", "status"])

    path = Interactions(baskets([1], "paid"), where="status = 'paid'").build(tmp_path / "s.duckdb")
    steps = [([2], "paid", 2), ([1], "void", 1), ([2], "void", 0), ([3], "paid", 1)]
    with Interactions(path) as shop:
        for numbers, status, count in [*steps, ([1, 2], "paid", 3)]:
            shop.update(baskets(numbers, status))
            for ids in ([], ["b"]):
                lists = shop.related(*ids, by="cosine", min_count=1).filter("item_x = 'b'")
                assert lists.select("n_xy").fetchall() == [(count,)] * bool(count)


@pytest.mark.parametrize("seed", range(3))
def test_every_list_comes_from_the_stored_counts_and_their_changes(tmp_path, monkeypatch, seed):
    rows = pd.DataFrame(random_shop(seed, n_baskets=120)[0]).drop_duplicates(["basket", "item"])
    vanishing_pair = pd.DataFrame({"basket": "999", "item": ["998", "999"]})
    rows = pd.concat([vanishing_pair, rows[["basket", "item"]]]).assign(status="paid")
    cancelled = rows[:30].assign(status="cancelled")
    whole = Interactions(rows[30:])
    questions = [{}, {"by": "cosine", "min_count": 1, "k": 3}, {"by": "association", "k": 2}]
    expected = [whole.related(**options).fetchall() for options in questions]
    path = Interactions(rows[:200], where="status = 'paid'").build(tmp_path / "s.duckdb")
    with Interactions(path) as shop:
        for batch in (rows[200:260], cancelled, rows[260:]):
            shop.update(batch)
        monkeypatch.setattr("nprec_sql.counting.counts.number_within_limits", None)
        assert [shop.related(**options).fetchall() for options in questions] == expected
        assert shop.query("select min(n_xy) from store.nprec_pair_sums").fetchall() == [(0,)]


def test_a_pair_that_met_once_leaves_every_list_with_its_basket(tmp_path):
    rows = pd.DataFrame({"basket": [1, 1, 2, 2, 3, 3], "item": list("abacbc"), "status": "paid"})
    path = Interactions(rows, where="status = 'paid'").build(tmp_path / "s.duckdb")
    with Interactions(path) as shop:
        shop.update(rows[:2].assign(status="cancelled"))
        lists = shop.related(by="cosine", min_count=1).select("item_x, item_y").fetchall()
    assert lists == [("a", "c"), ("b", "c"), ("c", "a"), ("c", "b")]
