"""Sessions, and baskets with two sides: against sets, the portable plan and planted links."""

import random
import runpy
from collections import defaultdict
from datetime import datetime, timedelta

import pandas as pd
import pytest

from nprec_sql import DataError, Interactions, UsageError
from nprec_sql.counting import limits, plan
from tests.oracle import MEASURES, Oracle
from tests.support import ROOT, assert_same_rows, records
from tests.test_counting import TUNINGS, portable, skewed_rows

CLICKS = ROOT / "data" / "clicks.csv"
VIEW, BUY = "event = 'view'", "event = 'purchase'"
EVENTS = {VIEW: {"view"}, BUY: {"purchase"}, "event <> 'view'": {"cart", "purchase"}}
SPANS = {"30m": timedelta(minutes=30), "2h": timedelta(hours=2), "0.5d": timedelta(hours=12)}
QUESTIONS = [
    {"x_where": VIEW, "y_where": BUY},
    {"y_where": "event <> 'view'", "weight": "size"},
    {"session_gap": "30m"},
    {"session_gap": "2h", "x_where": VIEW, "y_where": BUY, "half_life": 1},
    {"then": "2h"},
    {"then": "0.5d", "x_where": "event <> 'view'", "weight": "size", "half_life": 1},
    {"then": "30m", "basket": "user_id"},
    {"then": "2h", "session_gap": "30m", "y_where": BUY},
]


def random_log(seed):
    """Times are on the half hour, so that many are equal and many gaps are just a span."""
    chance, rows = random.Random(seed), []
    for basket in range(130):
        user = chance.choice([None, *"abcdef"])
        start = datetime(2024, 1, 1) + timedelta(minutes=30 * chance.randrange(70))
        for item in chance.choices(
            "ABCDEFGHIJ", range(10, 0, -1), k=chance.choice([1, 1, 2, 3, 7])
        ):
            time = start + timedelta(minutes=chance.choice([0, 0, 0, 30]))
            rows.append(
                {
                    "basket": str(basket),
                    "item": item if user else item.lower(),
                    "user_id": user,
                    "ts": time,
                    "event": chance.choice(["view", "view", "cart", "purchase", None]),
                    "shop": "ns"[basket % 2],
                }
            )
    return rows


def in_sessions(rows, gap):
    """A row's session is named by the earliest time that it can reach by short steps back."""
    for row in rows:
        times = {other["ts"] for other in rows if other["user_id"] == row["user_id"]}
        start = row["ts"]
        while earlier := {time for time in times if start - gap <= time < start}:
            start = min(earlier)
        if row["user_id"]:
            yield row | {"basket": (row["user_id"], start)}


def oracle_for(
    rows, x_where=None, y_where=None, then=None, session_gap=None, basket=None, **weights
):
    if session_gap or basket:
        rows = list(in_sessions(rows, SPANS.get(session_gap, timedelta())))
    rows = [row for row in rows if row["user_id"] or not then]
    oracle = Oracle(rows, **weights)
    times = {b: min(row["ts"] for row in rows if row["basket"] == b) for b in oracle.owner}

    def followed(later):
        return {
            b
            for b, time in times.items()
            if oracle.owner[b] == oracle.owner[later] and time < times[later] <= time + SPANS[then]
        }

    oracle.holders, oracle.y_holders = ({item: set() for item in oracle.holders} for _ in "xy")
    for row in rows:
        if not x_where or row["event"] in EVENTS[x_where]:
            oracle.holders[row["item"]].add(row["basket"])
        if not y_where or row["event"] in EVENTS[y_where]:
            oracle.y_holders[row["item"]] |= followed(row["basket"]) if then else {row["basket"]}
    return oracle


@pytest.mark.parametrize("seed", range(4 * len(QUESTIONS)))
def test_the_answers_are_the_oracles(seed):
    rows, question = random_log(seed), QUESTIONS[seed % len(QUESTIONS)]
    shop, oracle = Interactions(pd.DataFrame(rows)), oracle_for(rows, **question)

    def check(found, expected):
        assert expected
        assert_same_rows(records(found), expected, within=1e-6)

    pairs = list(oracle.pairs())
    check(shop.pairs(**question), pairs)
    check(shop.pairs("B", **question), [row for row in pairs if row["item_x"] == "B"])
    weak_too = {"by": "excess", "fallback": True}  # a random log may have no real link
    check(shop.related(**question, **weak_too), oracle.related(**weak_too))
    lists = {"k": 6, "fallback": True, "min_users": 1 + seed % 2}
    check(shop.related(**question, **lists), oracle.related(**lists))
    check(shop.cart("A", "C", **question, **lists), oracle.one_list(["A", "C"], **lists))


@pytest.mark.parametrize("question", [QUESTIONS[0], QUESTIONS[4]])
def test_each_segment_is_counted_as_if_alone(question, monkeypatch):
    rows = random_log(1)
    expected = [
        {"shop": shop} | pair
        for shop in "ns"
        for pair in oracle_for([row for row in rows if row["shop"] == shop], **question).pairs()
    ]
    for cost in (1, 10**9):
        monkeypatch.setattr(plan, "TUNING", plan.Tuning(cost_per_lone_segment=cost))
        found = Interactions(pd.DataFrame(rows)).pairs(segment="shop", **question)
        assert_same_rows(records(found), expected)


@pytest.mark.parametrize("seed", range(5 * len(TUNINGS)))
def test_the_plans_agree(seed, monkeypatch):
    monkeypatch.setattr(plan, "TUNING", list(TUNINGS.values())[seed % len(TUNINGS)])
    chance, rows = random.Random(seed), skewed_rows(seed)
    rows["day"] = pd.Timestamp("2024-01-01") + pd.to_timedelta(rows.basket // 20, unit="D")
    rows["kind"] = [chance.randrange(4) for _ in rows.index]
    options = {"basket": "basket", "user": "user_id", "time": "day", "k": chance.choice([1, 4])}
    options |= {"by": chance.choice([*MEASURES, *["affinity"] * 6]), "min_count": 1 + seed % 2}
    options |= chance.choice([{"then": "2d"}, {"x_where": "kind > 0", "y_where": "kind < 2"}])
    options |= chance.choice(
        [{}, {}, {"segment": "region", "fallback": True}, {"exclude": "i0"}, {"min_item_count": 3},
         {"category": "shelf", "max_per_category": 2}]
    )  # fmt: skip
    found = Interactions(rows).related(**options).fetchall()
    assert found and found == portable(rows, "related", **options)


def log(text):
    """ "a 09:00 X, ..." has the user, the time and the item of each row; - is blank."""
    rows = [[None if it == "-" else it for it in row.split()] for row in text.split(", ")]
    rows = [(user, time and f"2024-01-01 {time}", item) for user, time, item in rows]
    return pd.DataFrame(rows, columns=["user_id", "timestamp", "item"])


def met(relation):
    return {row["item_x"] + row["item_y"]: row["n_xy"] for row in records(relation)}


def test_a_span_is_inclusive_to_the_microsecond():
    shop = Interactions(log("a 09:00:00.1 X, a 09:30:00.1 Y, a 10:00:00.100001 Z"))
    assert met(shop.pairs(session_gap="30m")) == {"XY": 1, "YX": 1}
    assert met(shop.pairs(then=timedelta(minutes=30))) == met(shop.pairs("X", "Y", then="1800s"))
    assert met(shop.pairs(then="30 minutes")) == {"XY": 1}


def test_what_has_no_user_or_no_time_is_left_out_and_said(nprec, write):
    rows = log("a 09:00:00 X, a 09:10:00 Y, a - Z, - 09:05:00 Z, b 09:00:00 X")
    found = nprec("top", write(rows.to_csv(index=False)), "--session-gap", "1h")
    assert (found.column("item"), found.column("count")) == (["X", "Y"], ["2", "1"])
    assert "Left out 1 row with no" in found.err and "1 row with no time: left out" in found.err
    found = nprec("pairs", write(rows.to_csv(index_label="order_id")), "--then", "1h")
    assert (found.column("item_y"), found.column("n_baskets")) == (["Y"], ["3"])
    assert "Left out 2 baskets with no user or no time" in found.err


def test_rules_and_bundles_take_sessions():
    rows = random_log(5)
    named = [row | {"basket": str(row["basket"])} for row in in_sessions(rows, SPANS["30m"])]
    for verb in (Interactions.rules, Interactions.bundles):
        found = verb(Interactions(pd.DataFrame(rows)), all=True, min_count=5, session_gap="30m")
        expected = verb(Interactions(pd.DataFrame(named)), all=True, min_count=5)
        assert found.fetchall() == expected.fetchall() != []


def test_a_family_is_shown_by_the_variant_that_is_most_on_the_y_side():
    rows = log("a 09:00:00 X, a 09:01:00 red, b 09:00:00 X, b 09:01:00 blue, c 09:00:00 blue")
    rows["event"] = ["view", "purchase", "view", "view", "view"]
    rows["model"] = rows.item.replace({"red": "hat", "blue": "hat"})
    shop, question = Interactions(rows), {"family": "model", "session_gap": "1h", "y_where": BUY}
    assert met(shop.related(by="count", min_count=1, **question)) == {"Xred": 1}
    with pytest.raises(DataError, match="blue is on the x side of no basket"):
        shop.explain("blue", "X", x_where="item = 'X'", **question)


def test_sessions_keep_the_rows_that_have_no_order():
    rows = log("a 09:00:00 X, a 09:10:00 Y, a 09:20:00 Z").assign(order_id=[None, "1", "2"])
    assert len(met(Interactions(rows).pairs(session_gap="1h"))) == 6


def test_sessions_read_the_user_and_time_that_only_an_orders_first_line_has():
    rows = pd.DataFrame(
        {
            "Name": ["#1", "#1", "#2", "#2"],
            "Email": ["a@example.com", None] * 2,
            "Created at": ["2024-01-01 09:00", None, "2024-01-01 09:10", None],
            "Lineitem sku": list("WXYZ"),
        }
    )
    assert len(met(Interactions(rows).pairs(session_gap="1h"))) == 12
    assert met(Interactions(rows).pairs(then="1h")) == dict.fromkeys(["WY", "WZ", "XY", "XZ"], 1)


@pytest.mark.parametrize(
    ("planted", "question"),
    [
        ("VIEWED_THEN_BOUGHT", {"session_gap": "30m", "x_where": VIEW, "y_where": BUY}),
        ("BOUGHT_LATER", {"where": BUY, "session_gap": "30m", "then": "14d"}),
        ("BOUGHT_LATER", {"x_where": BUY, "y_where": BUY, "session_gap": "30m", "then": "14d"}),
    ],
)
def test_each_planted_link_is_real_in_its_own_direction_only(planted, question):
    links = runpy.run_path(ROOT / "data/make_clicks.py")[planted]
    found = met(Interactions(CLICKS).related(only_real=True, **question))
    assert set(found) == {x + y for x, y in links.items()}


def test_explain_is_worded_for_the_question():
    shop, visits = Interactions(CLICKS), {"session_gap": "30m", "y_where": BUY}
    lesson = str(shop.explain("road-bike", "city-bike", x_where=VIEW, **visits))
    assert "y = city-bike (event = 'purchase')" in lesson and "Sessions " in lesson
    assert "of the sessions with road-bike (event = 'view')" in lesson
    lesson = str(shop.explain("tent", "sleeping-bag", then="14d", **visits))
    assert "no y within 14d" in lesson and "comes within 14d after" in lesson


def test_the_click_log_is_what_its_script_writes(tmp_path):
    runpy.run_path(ROOT / "data/make_clicks.py")["main"](tmp_path)
    assert (tmp_path / "clicks.csv").read_text("utf-8") == CLICKS.read_text("utf-8")


def test_a_store_answers_from_its_rows(tmp_path):
    rows = pd.DataFrame(random_log(2))
    Interactions(rows).build(tmp_path / "log.duckdb")
    with Interactions(tmp_path / "log.duckdb") as store:
        for question in (QUESTIONS[1], QUESTIONS[3], QUESTIONS[6]):
            for items in ([], ["A"]):
                expected = records(Interactions(rows).pairs(*items, **question))
                assert_same_rows(records(store.pairs(*items, **question)), expected)


def test_a_bot_is_refused_by_name(monkeypatch):
    monkeypatch.setattr(limits, "MOST_STEPS_AHEAD", 5000)
    monkeypatch.setattr(limits, "LARGEST_BASKET", 50)
    clicks = [f"bot {n // 60:02}:{n % 60:02}:00 item{n}" for n in range(100)]
    shop = Interactions(log(", ".join([*clicks, "a 09:00:00 X", "a 09:01:00 Y"])))
    with pytest.raises(DataError, match=r"the user bot, who has 100 baskets.* shorten `then`"):
        shop.related("X", then="52w")
    with pytest.raises(DataError, match=r"bot #1 \(100 items\).* `max_basket_size"):
        shop.related(session_gap="30m")
    assert met(shop.pairs(then="52w", where="user_id <> 'bot'")) == {"XY": 1}
    assert len(met(shop.pairs(then="1m"))) == 100


def test_an_empty_side_is_named(nprec):
    found = nprec("related", CLICKS, "--x-where", VIEW, "--y-where", "event = 'buy'")
    assert "--y-where holds for no row" in found.error
    assert "has no column evnt" in nprec("related", CLICKS, "--x-where", "evnt = 1").error
    sides = ["--x-where", "sku <> 'mug'", "--y-where", "sku <> 'ink'"]
    assert "mug is on the x side of no basket" in nprec("related", CLICKS, "mug", *sides).err
    assert (
        "ink is on the y side of no basket" in nprec("explain", CLICKS, "tent", "ink", *sides).error
    )


@pytest.mark.parametrize("span", ["30", "0m", "3 months", "-1d"])
def test_a_span_needs_a_unit(span):
    with pytest.raises(UsageError, match="`then` must be a length of time with its unit"):
        Interactions(CLICKS).related(then=span)


@pytest.mark.parametrize("question", [QUESTIONS[0], QUESTIONS[5]])
def test_evaluate_takes_seeds_from_one_side_and_targets_from_the_other(question):
    rows, cut = random_log(3), datetime(2024, 1, 2)
    late = {row["basket"] for row in rows if row["ts"] >= cut}
    train = oracle_for([row for row in rows if row["basket"] not in late], **question)
    test = oracle_for([row for row in rows if row["basket"] in late], **question)
    listed = {(row["item_x"], row["item_y"]) for row in train.related(k=3)}
    hits = defaultdict(list)
    for pair in test.pairs():
        x, y = pair["item_x"], pair["item_y"]
        for basket in test.holders[x] & test.y_holders[y]:
            hits[basket].append((x, y) in listed)
    expected = sum(sum(found) / len(found) for found in hits.values()) / len(hits)
    options = {"by": "affinity", "min_count": 2, "k": 3, "holdout": "2024-01-02"}
    bestsellers, found = records(Interactions(pd.DataFrame(rows)).evaluate(**options, **question))
    assert found["hit_rate"] == pytest.approx(expected) and expected
    assert not bestsellers["beats_chance"]


def test_with_two_sides_bestsellers_gain_nothing():
    # Each seed meets each other item as often as that item's popularity says.
    popularity = {"A": 6, "B": 3, "C": 2, "D": 1}
    pairs = [(x, y) for x in "AABCD" for y, n in popularity.items() if x != y for _ in range(n)]
    rows = [
        (f"{day} {number}", day, item, event)
        for day in ("2024-01-01", "2024-01-02")
        for number, pair in enumerate(pairs)
        for item, event in zip(pair, ("view", "purchase"), strict=True)
    ]
    shop = Interactions(pd.DataFrame(rows, columns=["basket", "date", "item", "event"]))
    found = records(shop.evaluate(by="count", k=1, holdout="2024-01-02", **QUESTIONS[0]))[0]
    assert found["hit_rate"] > 0.5 and found["gain"] == pytest.approx(0, abs=1e-6)


def test_evaluate_tries_weights_and_dampings():
    found = Interactions(pd.DataFrame(random_log(4))).evaluate(min_count=2, k=2).df()
    tried = found[found.by == "excess"]
    assert set(tried.damping) == {0, 3, 10, 100} and len(tried) == 16
    assert set(tried.weight.dropna()) == {"size"} and tried.half_life.nunique() == 1
