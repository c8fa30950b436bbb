"""A verb with its items and options, as they were asked."""

from dataclasses import dataclass, replace
from typing import Any

from nprec_sql.question.options import COLUMNS, OPTIONS, SET_VERBS, Options, flag
from nprec_sql.question.settings import DEFAULTS, Settings

# What evaluate compares unless it is told otherwise. It runs only locally, so these are no vars.
_EVALUATED = {
    "by": [
        "confidence", "jaccard", "cosine", "association", "damped_association", "damped_cosine",
        "llr", "affinity", "excess",
    ],
    "min_count": [2, 5],
    "holdout": 0.2,
    "seed": 0,
}  # fmt: skip


@dataclass(frozen=True)
class Question:
    verb: str
    seeds: list[str] | None  # the items asked about, or None for every item
    options: Options

    def value(self, option: str) -> Any:
        """An option's value or default."""
        return self.options.get(option, default_of(self._owner(option), option))

    @property
    def by_content(self) -> bool:
        return "tags" in self.options and "fallback" not in self.options

    @property
    def by_latest_row(self) -> bool:
        """Whether --items-where is about the source, in which an item has many rows."""
        return "items_where" in self.options and "items" not in self.options

    def roles_needed(self) -> dict[str, str]:
        """The optional columns that must exist, each with the option that needs it."""
        declared = (OPTIONS[name] for name in self.options)
        needs = {option.column: flag(option.name) for option in declared if option.column}
        if by_user := self.flags("session_gap") or self.flags("then"):
            needs["user"] = by_user
        by = self.options.get("by")
        if self.verb == "top" and by == "trending":
            needs["time"] = "--by trending"
        elif self.verb == "top" and by in ("mean", "damped_mean", "wilson"):
            needs["rating"] = f"--by {by}"
        elif self.verb == "top" and by in ("quantity", "revenue"):
            needs["price" if by == "revenue" else by] = f"--by {by}"
        elif self.verb == "top" and "damping" in self.options:
            needs["rating"] = "--damping"
        return needs

    def without(self, *names: str, **changes: Any) -> Question:
        """The question less some options, and with any other verb or seeds that are given."""
        options = {name: value for name, value in self.options.items() if name not in names}
        return replace(self, options=options, **changes)

    def with_options(self, **options: Any) -> Question:
        return replace(self, options=self.options | options)

    def flags(self, *names: str) -> str:
        """Those of these options that were given, as flags."""
        return " and ".join(flag(name) for name in names if name in self.options)

    def settings(self) -> Settings:
        """All that can be settled before the tables and their columns are known."""
        given: Options = {
            _setting_name(self._owner(name), name): tuple(value) if type(value) is list else value
            for name, value in self.options.items()
            if name in vars(DEFAULTS) and not OPTIONS[name].names_data
        }
        # No item has a blank id, so asking about that one gives no rows.
        seeds = () if self.seeds is None else tuple(self.seeds) or ("",)
        return Settings(verbs=(self.verb,), seeds=seeds, **given)

    def _owner(self, option: str) -> str:
        """Whose default an option has: lists by content have a measure and a count of their own."""
        verbs = {"by": ("related", "cart", "matrix"), "min_count": ("related", "cart")}
        return "content" if self.by_content and self.verb in verbs.get(option, ()) else self.verb


def _setting_name(verb: str, option: str) -> str:
    own = f"{'sets' if verb in SET_VERBS else verb}_{option}"
    return own if own in vars(DEFAULTS) else option


def default_of(verb: str, option: str) -> Any:
    """An option's default, or None if the data decides it or it has none."""
    if verb == "evaluate" and option in _EVALUATED:
        return _EVALUATED[option]
    if option in (*COLUMNS, "tag"):
        return None
    default = vars(DEFAULTS).get(_setting_name(verb, option))
    return None if default == () else default
