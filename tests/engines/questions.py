"""The questions that every engine must answer as the local run does."""

from tests.oracle import MEASURES
from tests.support import random_shop

ROWS, CATALOGUE, USERS = random_shop(6, n_baskets=40)
TABLES = {"orders": ROWS, "products": CATALOGUE, "people": USERS}
RULES = {"items": "products", "category": ["shelf", "aisle"]}

# By name: the verb, its items and its options.
QUESTIONS = {
    **{f"related by {by}": ("related", [], {"by": by, "min_count": 1, "k": 4}) for by in MEASURES},
    "related to some": (
        "related",
        ["007", "o'k", "b\\s", "5%", "${x}", ":y", "é"],
        {"by": "lift", "min_count": 1},
    ),
    "related in segments": (
        "related",
        [],
        {"segment": "shop", "by": "jaccard", "items": "products"},
    ),
    "thresholds": (
        "related",
        [],
        {
            "by": "cosine",
            "min_support": 0.05,
            "min_score": 0.2,
            "min_item_count": 3,
            "min_users": 2,
        },
    ),
    "rows": (
        "pairs",
        [],
        {
            "where": "rating >= 2.5",
            "since": "2024-01-03",
            "until": "2024-01-25",
            "max_basket_size": 5,
        },
    ),
    "the last days": ("pairs", ["a"], {"since": "20d", "by": "llr"}),
    "pairs": ("pairs", [], {}),
    "a key of two columns": ("pairs", [], {"basket": ["user_id", "shop"], "min_count": 3}),
    "roll-up": ("pairs", [], {"items": "products", "roll_up": "shelf"}),
    "roll-up to genres": ("top", [], {"items": "products", "roll_up": "genres"}),
    "content": ("related", [], {"items": "products", "tags": "genres", "k": 3}),
    "rules": (
        "related",
        [],
        RULES
        | {
            "different_category": True,
            "max_per_category": 1,
            "exclude": ["A"],
            "items_where": "stock > 0",
        },
    ),
    "fallback": (
        "related",
        [],
        RULES | {"fallback": True, "tags": "genres", "k": 6, "max_per_category": 3},
    ),
    "only real, then weak": ("related", ["A", "é"], {"fallback": True, "only_real": True}),
    "overall lists": (
        "related",
        [],
        {"segment": "shop", "fallback": True, "items": "products", "min_count": 3, "k": 4},
    ),
    "cart in segments": ("cart", ["A", "é"], {"segment": "shop", "fallback": True}),
    "cart": ("cart", ["A", "é"], {"by": "confidence"}),
    "cart with fallback": (
        "cart",
        ["A", "x"],
        RULES | {"fallback": True, "different_category": True},
    ),
    "weights": ("related", [], {"weight": "size", "half_life": 9, "segment": "shop"}),
    "weighed excess": ("related", [], {"by": "excess", "weight": "size", "segment": "shop"}),
    "weighed pairs": ("pairs", ["A", "é"], {"weight": "size"}),
    "new rules": ("rules", [], {"items": "products"}),
    "all rules": (
        "rules",
        ["é", "007"],
        {"all": True, "min_support": 0.07, "min_confidence": 0.6, "by": "lift", "exclude": ["A"]},
    ),
    "new bundles": ("bundles", [], {"segment": "shop", "k": 5, "min_users": 2}),
    "all bundles": (
        "bundles",
        [],
        {"all": True, "min_count": 3, "max_size": 4, "by": "cosine", "price": "rating"},
    ),
    "two sides": (
        "related",
        [],
        {
            "x_where": "rating < 4",
            "y_where": "rating > 3",
            "items": "products",
            "fallback": True,
            "weight": "size",
            "k": 4,
        },
    ),
    "sessions": ("pairs", [], {"session_gap": "3d", "max_basket_size": 8}),
    "top of sessions": ("top", [], {"session_gap": "1m"}),
    "later baskets": ("pairs", [], {"then": "2w", "segment": "shop", "half_life": 9}),
    "later times": ("cart", ["A", "a"], {"then": "9d", "basket": "user_id", "by": "lift"}),
    "matrix": ("matrix", ["é", "007", "7"], {"by": "lift"}),
    "explain": ("explain", ["A", "é"], {"items": "products"}),
    "explain a rule": ("explain", [["A", "é"], "007"], {"items": "products"}),
    "revenue": ("top", [], {"by": "revenue", "price": "rating", "segment": "shop", "k": 4}),
    "quantity": ("top", [], {"by": "quantity", "since": "2024-01-09", "max_basket_size": 6}),
    "top": ("top", [], {"min_support": 0.05, "min_users": 2}),
    "top in segments": (
        "top",
        [],
        {"segment": ["shop", "age"], "users": "people", "k": 3, "damp_toward": "item"},
    ),
    "top by genre": ("top", [], {"segment": "genres", "items": "products", "k": 3, "by": "mean"}),
    "top with rules": ("top", [], RULES | {"max_per_category": 1, "by": "count", "exclude": ["a"]}),
    "half-life": ("top", [], {"half_life": 0.25, "by": "count"}),
    "top with no basket": ("top", [], {"basket": "none", "user": "none", "segment": "shop"}),
    "means and counts": ("top", [], {"rating_count": "quantity", "where": "quantity > 0"}),
    "trending": ("top", [], {"by": "trending"}),
}
# What an export must be told, since it has no data to look at.
COLUMNS = {
    "basket": "basket",
    "user": "user_id",
    "rating": "rating",
    "time": "ts",
    "quantity": "quantity",
}


def for_export(options):
    labelled = {"label": "title"} if "items" in options and "roll_up" not in options else {}
    segments = options.get("segment", [])
    origins = {"shop": "source.shop", "age": "users.age", "genres": "items.genres"}
    named = [origins[name] for name in ([segments] if isinstance(segments, str) else segments)]
    return COLUMNS | labelled | options | ({"segment": named} if named else {})
