"""The tuned plan gives the rows of the portable one, whichever of its branches is taken."""

import random

import duckdb
import pandas as pd
import pytest

import nprec_sql
from nprec_sql import DataError, Interactions
from nprec_sql.core.database import Database
from nprec_sql.counting import keeping, plan
from tests.oracle import MEASURES

SMALL = plan.Tuning(
    mask_size=5, masks_per_stripe=2, groups_per_job=20, pairs_per_block=40, pairs_per_job=300,
    spare_pairs=0, job_ns=0, tail_row_ns=0,
)  # fmt: skip
SIEVED = SMALL._replace(hashed_pair_ns=12, tail_row_ns=1e9, sieved_row_ns=0, bucket_ns=0)
TUNINGS = {
    "as shipped": plan.Tuning(),
    "all packed": plan.Tuning(hashed_pair_ns=1e9, spare_pairs=0),
    "all packed, small stripes": SMALL._replace(hashed_pair_ns=1e9),
    "all packed, one stripe a job": SMALL._replace(hashed_pair_ns=1e9, slots_per_job=1),
    "all hashed": SMALL._replace(mask_ns=1e9),
    "both": SMALL._replace(hashed_pair_ns=12, cell_ns=0, short_key_bits=0),
    "all sieved": SIEVED._replace(mask_ns=1e9),
    "packed and sieved": SIEVED._replace(cell_ns=0, short_key_bits=0, bucket_load=2),
}


def portable(rows, verb, **options):
    connection = duckdb.connect()
    connection.register("rows", rows)
    return connection.sql(nprec_sql.sql(verb, table="rows", **options)).fetchall()


def skewed_rows(seed):
    chance = random.Random(seed)
    items = [f"i{number}" for number in range(chance.choice([30, 130, 260]))]
    weights = [place**-0.8 for place in range(1, len(items) + 1)]
    rows = [
        (basket, item, basket % 17, basket % 3, f"c{int(item[1:]) % 4}")
        for basket in range(150)
        for item in chance.choices(items, weights, k=chance.choice([1, 2, 5, 9, 30]))
    ]
    return pd.DataFrame(rows, columns=["basket", "item", "user_id", "region", "shelf"])


@pytest.fixture(params=TUNINGS)
def tuning(request, monkeypatch):
    monkeypatch.setattr(plan, "TUNING", TUNINGS[request.param])
    return list(TUNINGS).index(request.param)


@pytest.mark.parametrize("round_", range(5))
def test_the_plans_agree(tuning, round_):
    seed = 5 * tuning + round_
    chance, rows = random.Random(seed), skewed_rows(seed)
    options = {
        "by": MEASURES[seed % len(MEASURES)],
        "k": chance.choice([1, 3, 10]),
        "min_count": chance.choice([1, 1, 2, 3]),
    }
    options |= chance.choice(
        [{}, {}, {}, {"segment": "region"}, {"min_users": 2, "user": "user_id", "basket": "basket"},
         {"category": "shelf", "max_per_category": 2}, {"min_item_count": 3}]
    )  # fmt: skip
    assert Interactions(rows).related(**options).fetchall() == portable(rows, "related", **options)


@pytest.mark.parametrize("round_", range(4))
def test_the_plans_agree_on_links(tuning, round_):
    """Floors, bounds and cuts, where chance leaves pairs out or puts them last."""
    chance, rows = random.Random(9 * tuning + round_), skewed_rows(tuning + round_)
    followers = rows[rows["item"].isin(["i3", "i8", "i20"]) & (rows["basket"] % 4 > 0)]
    rows = pd.concat([rows, followers.assign(item=followers["item"] + "0")])
    variants = [
        {"damping": chance.choice([0, 30])},
        {"by": "excess", "damping": chance.choice([0, 30])},
        {"fallback": True, "only_real": chance.random() < 0.5},
        {
            "only_real": True,
            "fallback": True,
            "by": chance.choice(["association", "cosine", "llr"]),
        },
    ]
    for variant in variants:
        options = variant | {"k": chance.choice([1, 3]), "min_count": chance.choice([1, 2])}
        found = Interactions(rows).related(**options).fetchall()
        assert found == portable(rows, "related", **options)
        assert any("real" in row for row in found)


@pytest.mark.parametrize("verb", ["related", "pairs"])
def test_segments_counted_one_by_one_agree(monkeypatch, verb):
    monkeypatch.setattr(plan, "TUNING", TUNINGS["both"]._replace(cost_per_lone_segment=1))
    rows, options = skewed_rows(3), {"segment": "region", "by": "cosine", "min_count": 1}
    found = getattr(Interactions(rows), verb)(**options)
    assert found.fetchall() == portable(rows, verb, **options)


def test_dropping_rare_pairs_on_the_way_changes_no_chosen_count(monkeypatch):
    monkeypatch.setattr(plan, "TUNING", plan.Tuning(spare_pairs=0))
    chance = random.Random(1)
    lines = [(basket, str(item)) for basket in range(40) for item in chance.sample(range(300), 70)]
    rows, options = pd.DataFrame(lines, columns=["basket", "item"]), {"all": True, "max_size": 2}
    found = Interactions(rows).bundles(**options).select("count").fetchall()
    assert found == [(row[4],) for row in portable(rows, "bundles", **options)]
    assert min(found) > (2,) and 0 < len(found) <= 10_000


def test_all_pairs_agree(tuning):
    rows = skewed_rows(tuning)
    assert Interactions(rows).pairs().fetchall() == portable(rows, "pairs")


@pytest.mark.parametrize("min_count", [4, 9])
def test_frequent_pairs_agree(tuning, min_count):
    rows = skewed_rows(tuning)
    found = Interactions(rows).pairs(min_count=min_count).fetchall()
    assert found and found == portable(rows, "pairs", min_count=min_count)


@pytest.mark.parametrize("share_repeated", [0, 0.1, 2])
@pytest.mark.parametrize("name", ["all hashed", "all sieved"])
def test_lists_hold_each_item_once(monkeypatch, name, share_repeated):
    monkeypatch.setattr(plan, "TUNING", TUNINGS[name])
    monkeypatch.setattr("nprec_sql.counting.sets._MEETINGS_WORTH_A_WORD", 1e9)
    clean = skewed_rows(2).drop_duplicates()
    rows = pd.concat([clean, clean.sample(frac=share_repeated, replace=True, random_state=1)])
    shop, options = Interactions(rows), {"all": True, "min_count": 5}
    assert shop.pairs(min_count=2).fetchall() == portable(clean, "pairs", min_count=2)
    found = shop.bundles(**options).select('size, "count", score').fetchall()
    assert found == [(row[1], row[4], row[3]) for row in portable(clean, "bundles", **options)]
    assert max(found)[0] == 3


def test_a_table_is_not_reused_once_what_it_was_made_from_is_built_again():
    """A long session drops its oldest tables, and baskets may then be numbered in another order."""
    database = Database()

    def tables():
        numbers = database.cached("numbers", "select uuid() as number")
        return numbers, database.cached("rows", f"select * from {numbers}")

    assert tables() == tables()
    database.tidy(cached_tables=1)
    numbers, rows = tables()
    assert database.execute(f"from {rows}") == database.execute(f"from {numbers}")
    database.close()


@pytest.mark.parametrize("by", ["cosine", "confidence"])
def test_ties_at_the_last_rank(tuning, by):
    """Forty items that all tie, some of them met once and some twice."""
    rows = pd.DataFrame(
        [(b, str(i)) for b, n in enumerate([40, 25]) for i in range(n)], columns=["basket", "item"]
    )
    options = {"by": by, "k": 3, "min_count": 1}
    assert Interactions(rows).related(**options).fetchall() == portable(rows, "related", **options)


@pytest.mark.parametrize("count", [2**bits - less for bits in (1, 2, 6, 11, 12) for less in (1, 0)])
def test_a_full_lane_does_not_spill_into_the_next(monkeypatch, count):
    monkeypatch.setattr(plan, "TUNING", TUNINGS["all packed"])
    rows = pd.DataFrame(
        [(b, i) for b in range(count) for i in range(54)], columns=["basket", "item"]
    )
    assert Interactions(rows).pairs().aggregate("count(*), min(n_xy), max(n_xy)").fetchall() == [
        (54 * 53, count, count)
    ]


@pytest.mark.parametrize("seed", range(4))
def test_profile_knows_which_items_get_a_list(seed):
    rows = skewed_rows(seed)
    facts = {name: value for _, name, value in Interactions(rows).profile().fetchall()}
    for count in (1, 2, 5, 10):
        listed = {item_x for item_x, *_ in portable(rows, "related", min_count=count, k=1)}
        share = len(listed) / rows.item.nunique()
        assert facts[f"items with a list at min count {count}"] == f"{share:.1%}"


def test_the_forced_plans_take_the_branches_that_they_name(monkeypatch):
    plans = {}
    original = plan.Planner.plan
    for name in TUNINGS:
        monkeypatch.setattr(plan, "TUNING", TUNINGS[name])
        monkeypatch.setattr(
            plan.Planner, "plan", lambda *args, name=name: plans.setdefault(name, original(*args))
        )
        Interactions(skewed_rows(0)).pairs()
    assert plans["all packed"].head_items == plans["all packed"].end_item
    assert plans["all hashed"].head_items == 0 and plans["all hashed"].n_blocks > 10
    assert plans["all sieved"].head_items == 0 and all(
        it.buckets for it in plans["all sieved"].jobs
    )
    for name in ("both", "packed and sieved"):
        assert 0 < plans[name].head_items < plans[name].end_item
        assert any(job.buckets for job in plans[name].jobs) == (name != "both")
    assert max(stripes.n_stripes for stripes in plans["all packed, small stripes"].stripes) > 1
    assert len(plans["all packed, one stripe a job"].waves) > 1


@pytest.fixture
def with_a_bot(write):
    bot = "".join(f"bot,{item}\n" for item in range(200_000))
    return write(f"basket,item\n{bot}a,1\na,2\nb,1\nb,2\nc,3\n")


def test_a_bots_basket_is_refused_by_name(nprec, with_a_bot):
    message = nprec("related", with_a_bot).error
    assert "bot (200,000 items)" in message and "--max-basket-size" in message


def test_a_bots_basket_can_be_left_out(nprec, with_a_bot):
    found = nprec("related", with_a_bot, "--max-basket-size", 100)
    assert found.column("item_y") == ["2", "1"]
    assert "Left out 1 basket of more than 100 items" in found.err


def test_one_item_needs_no_full_count(nprec, with_a_bot):
    assert nprec("related", with_a_bot, 1, "--by", "count").column("item_y") == ["2"]


def test_a_large_matrix_is_refused(nprec, with_a_bot):
    assert "limit of 3,000" in nprec("matrix", with_a_bot).error


def test_too_many_pairs_are_refused(monkeypatch):
    monkeypatch.setattr(keeping, "MOST_PAIRS", 100)
    with pytest.raises(DataError, match="`min_count`"):
        Interactions(skewed_rows(0)).pairs()
