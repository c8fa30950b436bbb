"""The names that Python and the templates share. The templates read them as vars."""

from typing import Literal, NamedTuple


class Measure(NamedTuple):
    """What is known of a measure besides its formula, which is in sql/macros/measures.sql."""

    damping: float | None = None  # the default, if it is damped
    # Logarithms differ in their last bit from engine to engine, so such scores are ranked rounded.
    is_rounded: bool = False
    # It uses the expected count and w_xy, and its lists leave out the pairs that chance explains.
    allows_for_chance: bool = False
    # The next two only let the tuned plan skip work, so their defaults are always safe.
    # The same both ways round; and it rises with n_xy, and never with n_y.
    is_symmetric: bool = False
    # Which companion scores higher, of two that met x once.
    of_single_meetings: Literal["rarer", "neither", "unknown"] = "unknown"


PAIR_MEASURES = {
    "count": Measure(is_symmetric=True, of_single_meetings="neither"),
    "support": Measure(is_symmetric=True, of_single_meetings="neither"),
    "confidence": Measure(of_single_meetings="neither"),
    "jaccard": Measure(is_symmetric=True, of_single_meetings="rarer"),
    "cosine": Measure(is_symmetric=True, of_single_meetings="rarer"),
    "lift": Measure(is_symmetric=True, of_single_meetings="rarer"),
    "association": Measure(),
    "association_simple": Measure(),
    "damped_association": Measure(damping=10),
    "damped_cosine": Measure(damping=100, is_symmetric=True, of_single_meetings="rarer"),
    "leverage": Measure(is_symmetric=True, of_single_meetings="rarer"),
    "conviction": Measure(),
    "kulczynski": Measure(is_symmetric=True, of_single_meetings="rarer"),
    "zhang": Measure(),
    "npmi": Measure(is_rounded=True, is_symmetric=True),
    "llr": Measure(is_rounded=True, is_symmetric=True),
    "affinity": Measure(damping=30, is_rounded=True, allows_for_chance=True, is_symmetric=True),
    "excess": Measure(damping=10, is_rounded=True, allows_for_chance=True, is_symmetric=True),
}
FEWEST_BASKETS_TO_TELL = 100
LARGEST_SET = 20
SETS_SHOWN = 50
MOST_FREQUENT_PAIRS = 10_000  # that a minimum count chosen from the data leaves
DEFAULT_DAMPING = {name: it.damping for name, it in PAIR_MEASURES.items() if it.damping}
CHANCE_MEASURES = tuple(name for name, it in PAIR_MEASURES.items() if it.allows_for_chance)
ITEM_MEASURES = ("count", "mean", "damped_mean", "wilson", "trending", "quantity", "revenue")
DIALECTS = (
    "duckdb", "postgres", "sqlite", "mysql", "clickhouse", "spark", "databricks", "trino", "athena",
    "bigquery", "snowflake", "redshift",
)  # fmt: skip
# How many of each are in a second.
TIME_UNITS = {"seconds": 1, "milliseconds": 10**3, "microseconds": 10**6, "nanoseconds": 10**9}
# What exports write where there is no id. NA and null may well be ids.
BLANK_IDS = ("", "NULL", "\\N", "(not set)")
# In lower case, what stands where there is no number, time or mark.
MISSING_WORDS = ("", "na", "n/a", "#n/a", "<na>", "nan", "nat", "null", "none", "\\n", "-", "?")
# The words for a rating of 1, and for one of 0.
THUMBS_UP = ("up", "thumbs up", "true", "yes", "like", "liked", "positive", "recommended")
THUMBS_DOWN = (
    "down", "thumbs down", "false", "no", "dislike", "disliked", "negative", "not recommended",
)  # fmt: skip

# Counting every pair is refused past these: the items of one basket, and Σ basket size².
LARGEST_BASKET = 50_000
LARGEST_COST = 200_000_000_000

SHARED_VARS = {
    "nprec_blank_ids": BLANK_IDS,
    "nprec_missing_words": MISSING_WORDS,
    "nprec_thumbs_up": THUMBS_UP,
    "nprec_thumbs_down": THUMBS_DOWN,
    "nprec_measures": list(PAIR_MEASURES),
    "nprec_default_damping": DEFAULT_DAMPING,
    "nprec_chance_measures": CHANCE_MEASURES,
    "nprec_rounded_measures": [name for name, it in PAIR_MEASURES.items() if it.is_rounded],
    "nprec_fewest_baskets_to_tell": FEWEST_BASKETS_TO_TELL,
    "nprec_largest_set": LARGEST_SET,
    "nprec_sets_shown": SETS_SHOWN,
    # What a minimum count that is chosen from the data leaves: in all, or of the items asked about.
    "nprec_most_frequent_pairs": MOST_FREQUENT_PAIRS,
    "nprec_most_companions": 100,
    "nprec_largest_basket": LARGEST_BASKET,
    "nprec_dialects": DIALECTS,
    "nprec_time_units": TIME_UNITS,
}
