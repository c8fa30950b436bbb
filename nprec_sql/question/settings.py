"""Everything that the templates can be told, with its default. Each is the dbt var nprec_NAME."""

from dataclasses import dataclass
from typing import Literal

PAIR_COLUMNS = ("item_x", "item_y")  # of a table of pins or of blocks


@dataclass(frozen=True)
class Settings:
    """A setting named VERB_NAME stands in for NAME in that verb."""

    verbs: tuple[str, ...] = ("related", "top")
    seeds: tuple[str, ...] = ()  # the items asked about; with none, every item is

    # The tables, as SQL, and their columns.
    source: str | None = None
    basket: tuple[str, ...] = ("basket",)
    item: str = "item"
    user: str | None = None
    rating: str | None = None
    rating_count: str | None = None
    thumbs: bool = False
    event_type: str | None = None  # only to say which types were counted
    time: str | None = None
    quantity: str | None = None
    price: str | None = None
    time_unit: str | None = None
    integer_ids: tuple[str, ...] = ()
    items: str | None = None
    items_key: str | None = None
    label: str | None = None
    category: tuple[str, ...] = ()
    users: str | None = None
    users_key: str | None = None
    tags: str | None = None
    tags_key: str | None = None
    tag: str = "tag"
    separator: str = "|"
    family: str | None = None
    pin: str | None = None
    pin_columns: tuple[str, ...] = PAIR_COLUMNS
    pin_rank: str | None = None
    block: str | None = None
    block_columns: tuple[str, ...] = PAIR_COLUMNS

    # Rows.
    order_field: tuple[str, ...] = ()
    line_fields: tuple[str, ...] = ()  # with order fields, the other columns that conditions read
    # A row with a basket and no item adds to N, as in a one-hot table.
    has_empty_baskets: bool = False
    fold_case: bool = False
    where: str | None = None
    since: str | float | None = None  # a date, or a number of days before the last event
    until: str | None = None
    session_gap: str | None = None  # a span, such as 30m
    x_where: str | None = None
    y_where: str | None = None
    then: str | None = None  # a span
    max_basket_size: int | None = None
    roll_up: str | None = None
    segment: tuple[str, ...] = ()  # source columns, "users.COLUMN" or "items.COLUMN"

    # Counts.
    max_cost: float | None = None  # if the SQL itself must check it, as no Python will run
    min_users: int | None = None
    weight: Literal["size"] | None = None
    half_life: float | None = None
    window: float = 7
    max_size: int = 3

    # Scores.
    by: str = "affinity"
    matrix_by: str = "llr"
    pairs_by: str | None = None
    content_by: str = "jaccard"
    top_by: str | None = None
    damping: float | None = None
    top_damping: float = 5
    damp_toward: str = "global"
    min_count: int = 2
    pairs_min_count: int = 1
    matrix_min_count: int = 1
    explain_min_count: int = 1
    content_min_count: int = 1
    top_min_count: int = 1
    sets_min_count: int | None = None
    min_confidence: float | None = None
    min_item_count: int | None = None
    min_support: float | None = None
    min_score: float | None = None
    top_min_score: float | None = None
    only_real: bool = False

    # Lists.
    k: int = 10
    sets_k: int | None = None
    min_size: int | None = None
    all: bool = False
    exclude: tuple[str, ...] = ()
    items_where: str | None = None
    same_category: bool = False
    different_category: bool = False
    max_per_category: int | None = None
    fallback: bool = False
    content_lists: str | None = None  # a table of item_x, item_y and list_rank
    beyond_chance: bool = False  # leave out pairs that chance explains, as affinity does

    # The result.
    compact: bool = False
    output_ids: Literal["text", "integer"] | None = None
    id_type: str | None = None
    other_columns: tuple[str, ...] = ()  # the names of the source's nprec_other_1, _2...
    unordered: bool = False
    sets_by_place: bool = False  # a column for each item of a set, rather than one text
    in_macro: bool = False  # in a DuckDB table macro, whose parameters replace some settings

    # Promises that save work.
    clean_ids: bool = False  # ids are trimmed, with null for blank
    distinct_rows: bool = False  # no item is in a basket twice
    nothing_cancelled: bool = False  # no return cancels a sale
    unfiltered_source: str | None = None  # where `source` has already been through --where
    filtered_later: bool = False  # the result is a view that will be filtered by item_x
    kept_pairs: str | None = None  # a table of counted pairs, with all that could be shown


DEFAULTS = Settings()
