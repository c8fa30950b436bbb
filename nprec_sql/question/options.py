"""Every option and verb, declared once for the CLI, Python and exported SQL.

Their defaults are those of Settings.
"""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, replace
from enum import IntEnum
from typing import Any

from nprec_sql.core.errors import UsageError, did_you_mean
from nprec_sql.core.vocabulary import DIALECTS, ITEM_MEASURES, PAIR_MEASURES, SETS_SHOWN, TIME_UNITS
from nprec_sql.question import parsing as parse

Options = dict[str, Any]

LAYOUTS = ("long", "baskets", "list", "one-hot", "wide", "wide-items")
FORMATS = ("table", "csv", "tsv", "json", "jsonl", "markdown", "parquet", "xlsx")


class Stage(IntEnum):
    """The first step of rows → counts → scores → lists that an option changes."""

    ROWS = 1
    COUNTS = 2
    SCORES = 3
    LISTS = 4


ROWS, COUNTS, SCORES, LISTS = Stage


@dataclass(frozen=True)
class Option:
    name: str
    metavar: str  # empty for a switch; ends in ... if the option repeats
    parser: parse.Parser
    help: str
    stage: Stage | None = None  # none if it only says where something is, or how to run
    _: KW_ONLY
    needs: tuple[str, ...] = ()  # other options, of which at least one must be given
    clashes: tuple[str, ...] = ()  # other options, which it rules out
    column: str | None = None  # the role of a column that the source must have
    is_filter: bool = True  # from COUNTS on: whether it can turn a pair or an item away
    has_no: bool = False  # a switch for which off differs from not given, and is spelt --no-NAME
    group: str = ""

    @property
    def repeats(self) -> bool:
        return self.metavar.endswith("...")

    @property
    def names_data(self) -> bool:
        """Whether its value is a table or a column, which must be looked up."""
        return self.parser in (parse.table, parse.column)

    def parse(self, value: Any) -> Any:
        try:
            return (parse.several(self.parser) if self.repeats else self.parser)(value)
        except ValueError as wanted:
            shown = "a table" if hasattr(value, "columns") else repr(value)
            raise UsageError(f"{flag(self.name)} must be {wanted}, not {shown}.") from None


OptionSet = dict[str, Option]


def flag(name: str) -> str:
    return "-k" if name == "k" else "--" + name.replace("_", "-")


def is_off(value: Any) -> bool:
    return isinstance(value, str) and value == "none"


def _group(title: str, *options: Option) -> OptionSet:
    return {option.name: replace(option, group=title) for option in options}


def _pick(options: OptionSet, names: str) -> OptionSet:
    return {name: options[name] for name in names.split()}


_not_negative = parse.number(0, wanted="a number of 0 or more")
_share = parse.number(0, 1, "a share from 0 to 1")

# fmt: off
_MAIN = _group(
    "Options",
    Option("by", "MEASURE", parse.choice(*PAIR_MEASURES),
           f"What to rank by: {', '.join(PAIR_MEASURES)}.", SCORES, is_filter=False),
    Option("k", "N", parse.whole_number, "The length of each list.", LISTS, is_filter=False),
    Option("min_count", "N", parse.whole_number, "Keep what is in at least N baskets.", SCORES),
    Option("items", "FILE", parse.table, "A catalogue of items' titles and attributes."),
    Option("where", "SQL", parse.text, 'Count only these rows, such as "rating >= 4".', ROWS),
    Option("segment", "COLUMN...", parse.column,
           "Give a list for each value of this column, such as country.", ROWS),
)
COLUMNS = _group(
    "Columns (usual names are recognised; none turns one off)",
    Option("basket", "COLUMN...", parse.column,
           "The column that groups items: an order, a session or a user."),
    Option("item", "COLUMN", parse.column, "The column of item ids."),
    Option("user", "COLUMN", parse.column, "The column of user ids."),
    Option("rating", "COLUMN", parse.column, "The rating."),
    Option("time", "COLUMN", parse.column, "When it happened."),
    Option("quantity", "COLUMN", parse.column,
           "Rows where it is 0 or less are returns, which cancel their sale in the same basket."),
    Option("price", "COLUMN", parse.column, "The price of one unit, for revenue."),
)
_SCORING = _group(
    "Scores and thresholds",
    Option("damping", "D", _not_negative, "How strongly a damped measure discounts thin evidence.",
           SCORES, is_filter=False),
    Option("min_item_count", "N", parse.whole_number, "Keep items that are in at least N baskets.",
           SCORES),
    Option("min_support", "SHARE", _share, "Keep what is in at least this share of baskets.",
           SCORES),
    Option("min_score", "SCORE", parse.number(), "Keep scores of at least this.", SCORES),
    Option("min_users", "N", parse.whole_number, "Keep what at least N different users chose.",
           COUNTS, column="user"),
)
_LINKS = _group(
    "Scores and thresholds",
    Option("only_real", "", parse.switch, "Keep only sure links, whose verdict is real.", SCORES),
)
_WEIGHTS = _group(
    "Scores and thresholds",
    Option("weight", "size", parse.choice("size"),
           "Under affinity or excess, give a basket the weight 1/(size - 1).",
           COUNTS, is_filter=False),
    Option("half_life", "DAYS", parse.days,
           "Halve a basket's weight for each such span of its age.",
           COUNTS, is_filter=False, column="time"),
)
_RULES = _group(
    "Filters and fallbacks",
    Option("fallback", "", parse.switch,
           "Fill short lists with weaker links, similar items and bestsellers.", LISTS,
           is_filter=False),
    Option("category", "COLUMN...", parse.column,
           "The item's category; repeat from narrow to wide.",
           LISTS, is_filter=False,
           needs=("fallback", "same_category", "different_category", "max_per_category")),
    Option("exclude", "ID|FILE...", parse.item_id, "Never recommend these items.", LISTS),
    Option("items_where", "SQL", parse.text, 'Recommend only these items, such as "stock > 0".',
           LISTS),
    Option("same_category", "", parse.switch, "Recommend only from the item's own category.",
           LISTS, needs=("category",), clashes=("different_category",)),
    Option("different_category", "", parse.switch, "Recommend only from other categories.",
           LISTS, needs=("category",)),
    Option("max_per_category", "N", parse.whole_number,
           "At most N items of one category in a list.", LISTS, needs=("category",)),
)
_SETS = _group(
    "Several items",
    Option("max_size", "N", parse.whole_number, "The most items in a rule or a bundle.", COUNTS,
           is_filter=False),
    Option("min_size", "N", parse.whole_number, "The fewest items in a rule or a bundle.", LISTS),
    Option("min_confidence", "SHARE", _share, "Keep rules with at least this confidence.", SCORES),
    Option("all", "", parse.switch,
           "Everything that meets the thresholds, even if it says nothing new.", LISTS,
           is_filter=False),
)
_FAMILY = _group(
    "Merchandising",
    Option("family", "COLUMN", parse.column,
           "Count items that share this column as one, shown by the bestseller that is allowed.",
           ROWS, clashes=("roll_up",)),
)
_PINS = _group(
    "Merchandising",
    Option("pin", "FILE", parse.table, "Pairs of item_x and item_y to list first.", LISTS,
           is_filter=False),
    Option("pin_rank", "COLUMN", parse.column,
           "What orders an item's pins: by default a column called rank, and then their ids.",
           needs=("pin",)),
    Option("block", "FILE", parse.table, "Pairs of item_x and item_y never to list.", LISTS),
)
_COMPACT = _group(
    "Merchandising",
    Option("compact", "", parse.switch, "One row for each list, with its ids in order."),
)
_TAGS = _group(
    "Content",
    Option("tags", "FILE|COLUMN", parse.table,
           "Relate items by shared tags: a file of item and tag, or a column of the catalogue.",
           COUNTS, is_filter=False),
    Option("tags_key", "COLUMN", parse.column, "The item's id in the file of tags.",
           needs=("tags",)),
    Option("tag", "COLUMN", parse.column, "The tag in the file of tags.", needs=("tags",)),
)
_TOP = _group(
    "Ratings and time",
    Option("rating_count", "COLUMN", parse.column,
           "Where --rating is a mean: the number of ratings that it is of.",
           ROWS, clashes=("half_life", "min_support", "min_users"), column="rating"),
    Option("damp_toward", "WHAT", parse.choice("global", "item"),
           "In a segment, damp toward the global mean or the item's overall score: global or item.",
           SCORES, is_filter=False, needs=("segment",), column="rating"),
    _WEIGHTS["half_life"],
    Option("window", "DAYS", parse.days,
           "The recent span that --by trending compares with the last.", COUNTS, is_filter=False),
)
_ROWS = _group(
    "Rows",
    Option("since", "WHEN", parse.moment_or_days, "From this date on, or for the data's last 90d.",
           ROWS, column="time"),
    Option("until", "WHEN", parse.moment, "Up to and including this date or time.",
           ROWS, column="time"),
    Option("session_gap", "SPAN", parse.span,
           "Make baskets of each user's rows; a longer gap, such as 30m, starts a new one.",
           ROWS, column="time"),
    Option("max_basket_size", "N", parse.whole_number, "Leave out baskets of more than N items.",
           ROWS),
    Option("order_field", "COLUMN...", parse.column,
           "A column that only one line of each basket holds for all its lines.", ROWS),
    Option("fold_case", "", parse.switch,
           "Merge ids that differ only in case or Unicode form.", ROWS),
    Option("roll_up", "COLUMN", parse.column,
           "Count this column of the catalogue in place of items.",
           ROWS, clashes=("category", "items_where", "label", "tags")),
)
_SIDES = _group(
    "Direction",
    Option("x_where", "SQL", parse.text,
           "The rows that a list starts from, such as \"event = 'view'\".", ROWS),
    Option("y_where", "SQL", parse.text,
           "The rows that it leads to, such as \"event = 'purchase'\".", ROWS),
    Option("then", "SPAN", parse.span,
           "Lead to what the user had in later baskets, within a span such as 14d.",
           ROWS, column="time"),
)
_CATALOGUE = _group(
    "Catalogue and users",
    Option("items_key", "COLUMN", parse.column, "The item's id in the catalogue.",
           needs=("items",)),
    Option("label", "COLUMN", parse.column, "The item's title, in the catalogue or the source."),
    Option("separator", "TEXT", parse.text,
           "What separates the genres, tags or items within one cell."),
    Option("users", "FILE", parse.table, "User attributes, for --segment."),
    Option("users_key", "COLUMN", parse.column, "The user's id in that file.", needs=("users",)),
)
READING = _group(
    "Reading",
    Option("layout", "NAME", parse.choice(*LAYOUTS), f"The source's shape: {', '.join(LAYOUTS)}."),
    Option("keep", "COLUMN...", parse.column,
           "A column of a matrix, or a cell of each basket's line, that is not an item."),
    Option("empty_baskets", "", parse.switch,
           "Whether a one-hot row with no item is a basket. By default it is.",
           has_no=True),
    Option("sheet", "NAME", parse.text, "The workbook's sheet, by name or position."),
    Option("header", "", parse.switch, "Whether the first row names the columns.", has_no=True),
    Option("delimiter", "MARK", parse.delimiter, "What separates the columns."),
    Option("encoding", "NAME", parse.encoding,
           "The text's encoding, if it is not detected rightly."),
    Option("decimal", "MARK", parse.choice(".", ","),
           "The decimal mark, where 1.200 is ambiguous."),
    Option("date_order", "ORDER", parse.choice("dmy", "mdy", "ymd"),
           "dmy, mdy or ymd, where 01/02/24 is ambiguous."),
)
MACHINE = _group(
    "Machine",
    Option("threads", "N", parse.whole_number, "Use at most N cores; all by default."),
    Option("memory_limit", "SIZE", parse.memory_size, "Spill to disk past this, such as 2GB."),
)
OUTPUT = _group(
    "Options",
    Option("output", "FILE", parse.table, "Write to this file; its extension gives the format."),
    Option("format", "NAME", parse.choice(*FORMATS), f"One of {', '.join(FORMATS)}."),
)
WAREHOUSE = _group(
    "Warehouse",
    Option("db", "URL", parse.text,
           "Run in this database, where SOURCE, --items and the other FILEs are tables."),
    Option("into", "TABLE", parse.text, "Leave the result in this new table."),
    Option("replace", "", parse.switch, "Replace that table if it exists.", needs=("into",)),
    Option("staged", "", parse.switch, "Build the large steps as tables, one after another."),
)
_STORE = _group(
    "Options",
    Option("drop", "COLUMN...", parse.column,
           "Leave out this column of the source, --items or --users."),
    Option("delete", "SQL", parse.text, 'Erase these stored rows, such as "customer_id = 7".'),
)
_EXPORT = _group(
    "Options",
    Option("table", "TABLE", parse.text, "The table of interactions."),
    Option("dialect", "NAME", parse.choice(*DIALECTS), f"One of {', '.join(DIALECTS)}."),
    Option("time_unit", "UNIT", parse.choice(*TIME_UNITS),
           f"If --time holds a number: one of {', '.join(TIME_UNITS)}.", needs=("time",)),
    Option("thumbs", "", parse.switch, "--rating holds up and down, true and false, or the like.",
           needs=("rating",)),
    Option("integer_ids", "ROLE...", parse.choice("basket", "item", "user"),
           "basket, item or user, if that id is an integer column. It is faster than text."),
    Option("max_cost", "N", parse.number(1, wanted="a number of 1 or more"),
           "Fail before the join if Σ basket size² is past N."),
    Option("id_type", "TYPE", parse.text, "The SQL type to give items back in, such as uuid."),
)
_EVALUATION = _group(
    "Options",
    Option("by", "MEASURE...", parse.choice(*PAIR_MEASURES, "damped_mean"),
           "The measures to compare; or damped_mean, to compare dampings for ratings."),
    Option("min_count", "N...", parse.whole_number, "The minimum counts to compare."),
    Option("damping", "D...", _not_negative, "The dampings to compare."),
    Option("min_score", "SCORE...", parse.number(), "The score thresholds to compare."),
    Option("weight", "NAME...", parse.choice("none", "size"),
           "The weights of baskets to compare under affinity and excess: none or size."),
    Option("half_life", "DAYS...", parse.days_or_none,
           "The half-lives to compare under affinity and excess; one may be none."),
    Option("split", "HOW", parse.choice("time", "random", "user"),
           "Hold out the latest baskets (time), a sample (random), or a sample of users (user)."),
    Option("holdout", "SHARE|WHEN", parse.moment_or_share,
           "The share to hold out, or its first date."),
    Option("seed", "N", parse.number(0, wanted="a number of 0 or more"), "Which sample to draw."),
)
# fmt: on

_DATA = (
    _pick(_MAIN, "items where") | COLUMNS | _ROWS | _pick(_CATALOGUE, "items_key label separator")
)
_LISTS = _MAIN | COLUMNS | _SCORING | _RULES | _TAGS | _ROWS | _CATALOGUE | _FAMILY
_PAIRS = _LINKS | _WEIGHTS | _SIDES
_TOP_BY = replace(
    _MAIN["by"],
    parser=parse.choice(*ITEM_MEASURES),
    help=f"One of {', '.join(ITEM_MEASURES)}; damped_mean if there are ratings, else count.",
)
_PAIRS_BY = replace(_MAIN["by"], help="Order each item's pairs by this measure.")


def _without(options: OptionSet, names: str) -> OptionSet:
    return {name: option for name, option in options.items() if name not in names.split()}


_OF_SETS = (
    _MAIN
    | {
        "k": replace(_MAIN["k"], help=f"How many to show: {SETS_SHOWN}, or with --all every one."),
        "min_count": replace(
            _MAIN["min_count"],
            help="Keep what is in at least N baskets; by default, from the data.",
        ),
    }
    | _SETS
    | COLUMNS
    | _SCORING
    | _pick(_RULES, "exclude items_where")
    | _ROWS
    | _CATALOGUE
    | _FAMILY
)

VERBS: dict[str, OptionSet] = {
    "related": _LISTS | _PAIRS | _PINS | _COMPACT,
    "top": _without(_LISTS, "fallback same_category different_category tags tags_key tag")
    | {"by": _TOP_BY}
    | _TOP
    | _COMPACT,
    "cart": _LISTS | _PAIRS | _PINS | _COMPACT,
    "rules": _OF_SETS,
    "bundles": _without(_OF_SETS, "min_confidence"),
    "pairs": _without(_LISTS, "k fallback max_per_category") | _PAIRS | {"by": _PAIRS_BY},
    "matrix": _pick(_MAIN, "by min_count")
    | _without(_DATA, "items items_key label")
    | _SCORING
    | _pick(_DATA, "items items_key")
    | _WEIGHTS
    | _SIDES
    | _TAGS,
    "explain": _DATA | _FAMILY | _pick(_SCORING, "damping") | _WEIGHTS | _SIDES,
    "profile": _without(_DATA, "label"),
    "evaluate": _LISTS | _PAIRS | _PINS | _EVALUATION | _pick(_TOP, "damp_toward"),
    "build": _without(_DATA, "since until session_gap roll_up fold_case")
    | _CATALOGUE
    | _pick(_STORE, "drop"),
    "update": COLUMNS | _pick(_MAIN | _CATALOGUE | _STORE, "items users delete"),
    "query": _DATA | _pick(_SCORING, "damping"),
}
VERBS["report"] = _without(VERBS["related"], "compact")
# The options that name another table, each with the role of its key.
SIDE_TABLES = {"items": "item", "users": "user", "tags": "item", "pin": "item", "block": "item"}
PAIR_TABLES = ("pin", "block")
PAIR_VERBS = ("related", "cart", "pairs", "matrix", "explain")
SET_VERBS = ("rules", "bundles")
TABULAR_VERBS = ("related", "top", "cart", *SET_VERBS, "pairs", "matrix", "explain")
CONDITIONS = ("where", "x_where", "y_where", "items_where")
IN_WAREHOUSE = _without(WAREHOUSE, "db")
EXPORT = _EXPORT | _pick(WAREHOUSE, "into replace staged")
# What describes the data rather than a question, and so may be given once, to Interactions.
SOURCE = _DATA | _CATALOGUE | _TAGS | _pick(_RULES, "category") | _FAMILY | READING | MACHINE
# Each option by name, for its stage and rules, which are the same in every verb.
OPTIONS = {
    name: option
    for options in (SOURCE, EXPORT, WAREHOUSE, OUTPUT, *VERBS.values(), _LISTS, _PAIRS)
    for name, option in options.items()
}
FILTERS = [name for name, it in OPTIONS.items() if it.is_filter and (it.stage or ROWS) > ROWS]


def parse_options(declared: OptionSet, given: Mapping[str, Any], owner: str) -> Options:
    """The options that were given a value, each in its one form."""
    options = {}
    for name, value in given.items():
        if name not in declared:
            raise UsageError(f"{owner} has no option {name!r}.{did_you_mean(name, declared)}")
        if value is not None:
            options[name] = declared[name].parse(value)
    return {
        name: value
        for name, value in options.items()
        if declared[name].has_no or not (value is False or (isinstance(value, list) and not value))
    }
