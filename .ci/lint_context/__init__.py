"""What the templates are given when sqlfluff renders them: vars with most options on."""

import datetime
from types import SimpleNamespace

from nprec_sql.core.render import Renderer
from nprec_sql.core.vocabulary import SHARED_VARS
from nprec_sql.counting.numbering import ByBasket, Way
from nprec_sql.counting.plan import Job, Stripes
from nprec_sql.question.columns import Column
from nprec_sql.question.settings import Settings
from nprec_sql.reading.values import Field

_VARS = SHARED_VARS | {
    f"nprec_{name}": value
    for name, value in vars(
        Settings(
            **{
                "verbs": ["related", "top", "pairs"],
                "source": "orders",
                "user": "user_id",
                "rating": "rating",
                "time": "ordered_at",
                "quantity": "quantity",
                "order_field": ["status"],
                "since": 30,
                "until": "2024-01-01",
                "max_basket_size": 100,
                "segment": ["region", "users.age", "items.genre"],
                "items": "products",
                "label": "title",
                "category": ["shelf"],
                "users": "people",
                "tags": "item_tags",
                "seeds": ["a", "b"],
                "by": "lift",
                "min_users": 2,
                "items_where": "stock > 0",
                "max_per_category": 2,
                "fallback": True,
                "family": "style",
                "pin": "pins",
                "block": "blocks",
                "half_life": 30,
                "weight": "size",
                "session_gap": "30m",
                "x_where": "kind = 1",
                "then": "14d",
            }
        )
    ).items()
}
var = _VARS.__getitem__
modules = SimpleNamespace(datetime=datetime)
target = SimpleNamespace(type="duckdb")
exceptions = SimpleNamespace(raise_compiler_error=lambda message: "")
_MACROS = Renderer().macros
adapter = SimpleNamespace(dispatch=lambda name, package: getattr(_MACROS, name))
# What the models call of sql/macros/dbt/, which only dbt can run.
check_project, content_tier = lambda: "", lambda: "select 1"

# The arguments of the statements in sql/duckdb/.
_NAMES = """after baskets basket_items batch before blocks cells figures basket_lists
shares unfilled vanished errors first held_out hits
item_counts items kept lists masks mates name numbers overall popular ratings records rows
scores second side source table tail targets totals touched wanting known heading cell numbered key
id path statement compression delimiter quote separator basket"""
_NUMBERS = (
    "bits end_item first_item least limit n_baskets n_blocks n_items skip largest_object seed "
    "min_users place threads memory_limit size partners_end"
)
_SWITCHES = (
    "is_list is_symmetric may_bound prefers_rare has_quantity has_ratings has_titles of_the_tail "
    "has_integers spells_absence has_empty_baskets"
)
_COLUMN = Column("sku", "sku")
_FIELD = Field("nprec_item", _COLUMN, "id", "integer")
_STRIPES = Stripes(0, 8, 1, 2, 8)
globals().update(
    {name: f"the_{name}" for name in _NAMES.split()}
    | dict.fromkeys(_NUMBERS.split(), 2)
    | dict.fromkeys(_SWITCHES.split(), True)
    | dict.fromkeys(
        ["names", "tables", "typed", "optional", "ids", "new_columns", "sets"], ("a", "b")
    )
    | dict.fromkeys(["fields", "operands"], (_FIELD,))
    | {
        "by": "cosine",
        "mask_size": 4,
        "short_key_bits": 32,
        "stripes": _STRIPES,
        "way": Way(
            "the_rows", "the_partners", ByBasket("the_events", "the_repeating"), "the_items"
        ),
        "sides": {"x_where": "kind = 1"},
        "job": Job(0, 8, 1, 1, _STRIPES, 2),
    }
    | {"holdout": 0.2, "split": "time", "schema": "", "where": "a > 1", "flag": "b > 1"}
    | {"summaries": [{_COLUMN: "Total"}], "headers": ["item_x", "item_y"]}
    | dict.fromkeys(["few_meetings", "all_meetings"], "select * from {} cross join {}".format)
    | {"select": "select 1", "texts": {"a": "b"}, "item": _COLUMN, "counts": "select 1"}
    | {"grid": [{"by": "llr", "hits": "a"}]}
    | {"types": {"a": "VARCHAR"}, "lines": [["a", "b"]], "minimums": [1]}
    | {"columns": [_COLUMN], "column": _COLUMN, "spellings": {"a": ["/a"]}}
    | {"condition": "a > 1", "views": ["a"], "paths": {"a": ["a", "b"]}, "listed": "a"}
    | {"span": slice(1, 3), "not_items": [2], "has_id": True, "padding": ["NA"]}
    | {"readings": ["dmy", "mdy"], "rivals": [("dmy", "mdy")], "family": "time", "distinct": True}
    | {"header_cells": [("a", "a"), ("b", "b")], "swallowed_rows": {"a": "b"}}
    | {"parts": [{"columns": {"a": "a"}, "table": "a", "number": 0}], "layout": "wide"}
    | {"selects": dict.fromkeys(["related", "pairs", "top"], "select 1")}
)
