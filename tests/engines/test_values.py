"""A warehouse's own types and settings do not change an answer."""

from contextlib import contextmanager

import pytest

import nprec_sql
from nprec_sql import Interactions
from tests.engines.loading import load, run, run_script
from tests.support import records

pytestmark = pytest.mark.not_on("bigquery")


def table(engine, name, columns, rows):
    """From rows of SQL expressions."""
    selects = (
        "select " + ", ".join(map("{} as {}".format, row, columns.split(), strict=True))
        for row in rows
    )
    storage = " engine = Memory" * (engine.name == "clickhouse")
    run(engine, f"create table {name}{storage} as {' union all '.join(selects)}")
    return Interactions(name, connection=engine.connection, dialect=engine.name)


@pytest.mark.not_on("bigquery", "sqlite", "mysql")  # which cannot hold a NaN
def test_a_rating_that_is_not_finite_is_missing(engine):
    double = "double precision" if engine.name == "postgres" else "double"
    ratings = [("a", "4"), ("a", "NaN"), ("b", "2"), ("b", "Infinity")]
    rows = [(n, f"'{item}'", f"cast('{r}' as {double})") for n, (item, r) in enumerate(ratings)]
    found = records(table(engine, "nans", "basket item rating", rows).top(damping=1))
    assert [(row["item"], row["n_ratings"], row["damped_mean"]) for row in found] == [
        ("a", 1, 3.5),
        ("b", 1, 2.5),
    ]


LISTS = {
    "postgres": ["array[{}]", "jsonb_build_array({})", "json_build_array({})"],
    "duckdb": ["[{}]", "json_array({})"],
    "sqlite": ["json_array({})"],
    "mysql": ["json_array({})"],
    "clickhouse": ["[{}]"],
    "spark": ["array({})"],
    "trino": ["array[{}]"],
}


def test_a_list_holds_several_tags(engine):
    tags = {"a": "'red', 'big, soft'", "b": "'red', 'old'", "c": "'big, soft'"}
    shop = table(engine, "tagged", "basket item", [(1, f"'{item}'") for item in tags])
    for number, form in enumerate(LISTS[engine.name]):
        items = f"tags_{number}"
        rows = [(f"'{item}'", "'Title'", form.format(own)) for item, own in tags.items()]
        table(engine, items, "item title tags", rows)
        related = records(shop.related("a", items=items, tags="tags"))
        assert [(row["item_y"], row["score"]) for row in related] == [("c", 1 / 2), ("b", 1 / 3)]
        groups = {"red", "big, soft", "old"}
        assert {row["item"] for row in records(shop.top(items=items, roll_up="tags"))} == groups
        assert {row["tags"] for row in records(shop.top(items=items, segment="tags"))} == groups


@contextmanager
def in_tokyo(engine):
    setting = {
        "sqlite": "select '{}'",
        "mysql": "set time_zone = '{}'",
        "clickhouse": "set session_timezone = '{}'",
        "duckdb": "set timezone = '{}'",
    }.get(engine.name, "set time zone '{}'")
    tokyo, utc = ("+09:00", "+00:00") if engine.name == "mysql" else ("Asia/Tokyo", "UTC")
    run(engine, setting.format(tokyo))
    try:
        yield
    finally:
        run(engine, setting.format(utc))


INSTANTS = {
    "postgres": "timestamptz '{}+00'",
    "duckdb": "timestamptz '{}+00'",
    "spark": "timestamp '{}Z'",
    "trino": "cast('{} UTC' as timestamp(6) with time zone)",
    "clickhouse": "toDateTime('{}', 'UTC')",
}


@pytest.mark.parametrize("kind", ["instant", "text", "offset"])
def test_times_are_in_utc_whatever_the_session(engine, kind):
    form = INSTANTS.get(engine.name, "'{}'") if kind == "instant" else "'{}'"
    times = {"early": "2024-02-29 23:30:00", "in": "2024-03-01 23:30:00"}
    if kind == "offset":
        times = {"early": "2024-03-01 01:30:00+02:00", "in": "2024-03-02 01:30:00+02:00"}
    rows = [(1, f"'{item}'", form.format(time)) for item, time in times.items()]
    name = f"times_{kind}"
    shop = table(engine, name, "basket item ts", rows)
    if (engine.name, kind) == ("mysql", "instant"):
        run(engine, "set time_zone = '+00:00'")
        run(engine, f"alter table {name} modify ts timestamp")
    day = {"since": "2024-03-01", "until": "2024-03-01", "time": "ts"}
    script = nprec_sql.sql("top", table=name, dialect=engine.name, into=f"{name}_top", **day)
    with in_tokyo(engine):
        assert [row["item"] for row in records(shop.top(**day))] == ["in"]
        assert run_script(engine, script) == []
        if engine.name == "mysql":
            assert run(engine, "select @@time_zone") == [("+09:00",)]
    assert run(engine, f"select item from {name}_top") == [("in",)]


@pytest.mark.only_on("duckdb")
def test_a_collation_merges_no_ids(engine):
    run(engine, "create table cased (basket integer, item varchar collate nocase)")
    run(engine, "insert into cased values (1, 'a'), (2, 'A'), (3, 'a')")
    found = Interactions("cased", connection=engine.connection).top()
    assert found.fetchall() == [("a", 1, 2), ("A", 2, 1)]
    Interactions("cased", connection=engine.connection).top(k=1, into="cased_top")
    assert run(engine, "select count(*) from cased inner join cased_top using (item)") == [(3,)]


UUIDS = [f"00000000-0000-0000-0000-00000000000{n}" for n in "ab"]


@pytest.mark.only_on("postgres", "duckdb")
@pytest.mark.parametrize(
    ("kind", "ids"), [("uuid", UUIDS), ("numeric(10,0)", [10, 9]), ("bigint", [-1, 5])]
)
def test_ids_keep_their_type(engine, kind, ids):
    name = f"typed_{kind[:4]}"
    shop = table(engine, name, "basket item", [(1, f"cast('{id}' as {kind})") for id in ids])
    shop.related(by="count", min_count=1, into=f"{name}_into")
    options = {"by": "count", "min_count": 1, "into": f"{name}_script", "id_type": kind}
    run_script(engine, nprec_sql.sql("related", table=name, dialect=engine.name, **options))
    for result in (f"{name}_into", f"{name}_script"):
        same = "pg_typeof(item_x) = pg_typeof(item)"
        joined = f"select {same} from {result} inner join {name} on item_y = item"
        assert run(engine, joined) == [(True,), (True,)]


def test_a_negative_id_is_still_an_integer(engine):
    load(engine, "signed", [{"basket": 1, "item": -1}, {"basket": 1, "item": 5}])
    shop = Interactions("signed", connection=engine.connection, dialect=engine.name)
    assert [row[0] for row in shop.top().fetchall()] == [5, -1]


@pytest.mark.only_on("postgres")
def test_results_join_to_columns_with_a_collation_of_their_own(engine):
    text = "'a' collate \"de-x-icu\""
    shop = table(engine, "german", "basket item title shop", [(1, text, text, text)])
    shop.top(label="title", segment="shop", into="german_top")
    matches = "g.item = t.item and g.title = t.label and g.shop = t.shop"
    assert run(engine, f"select count(*) from german g join german_top t on {matches}") == [(1,)]


@pytest.mark.only_on("postgres")
def test_a_connection_that_gives_rows_as_dictionaries(engine):
    import psycopg

    table(engine, "by_name", "basket item", [(1, 7)])
    with psycopg.connect(engine.url, row_factory=psycopg.rows.dict_row) as connection:
        assert Interactions("by_name", connection=connection).top().fetchall() == [(7, 1, 1)]
