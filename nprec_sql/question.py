"""A verb with its items and options: checked for sense, and turned into the models' vars."""

from dataclasses import dataclass
from typing import Any

from nprec_sql.errors import UsageError
from nprec_sql.options import Options, flag, variable_name
from nprec_sql.render import Renderer, Variables, defaults

_CATEGORY_RULES = ("same_category", "different_category", "max_per_category")
# An option, and the options of which it needs at least one.
_NEEDS = {
    **dict.fromkeys(_CATEGORY_RULES, ("category",)),
    "category": ("fallback", *_CATEGORY_RULES),
    "items_key": ("items",),
    "users_key": ("users",),
    "tags_key": ("tags",),
    "tag": ("tags",),
    "damp_toward": ("segment",),
    "replace": ("into",),
    "time_unit": ("time",),
}
# An option, and the options that it rules out.
_CLASHES = {
    "same_category": ("different_category",),
    "roll_up": ("category", "items_where", "label", "tags"),
}
_FILTERS = (
    "min_item_count", "min_support", "min_score", "min_users", "exclude", "items_where",
    "same_category", "different_category",
)  # fmt: skip
_BEHAVIOUR_ONLY = ("segment", "min_users", "where", "since", "until")
# The roles of source columns that options need.
_ROLE_USERS = {"time": ("since", "until", "half_life"), "user": ("min_users",)}
# What the engines work out for themselves, from the tables that they are given.
_TABLES_AND_COLUMNS = frozenset(
    [
        "basket",
        "item",
        "user",
        "rating",
        "time",
        "quantity",
        "items",
        "items_key",
        "label",
        "users",
        "users_key",
        "tags",
        "tags_key",
        "tag",
    ]
)


@dataclass(frozen=True)
class Question:
    verb: str
    seeds: list[str]
    options: Options

    def setting(self, name: str) -> Any:
        """An option's value or default."""
        return self.options.get(name, defaults().get(self._variable_name(name)))

    @property
    def by_content(self) -> bool:
        return "tags" in self.options and "fallback" not in self.options

    def roles_needed(self) -> dict[str, str]:
        """The optional columns that must exist, each with the option that needs it."""
        needs = {
            role: flag(name)
            for role, names in _ROLE_USERS.items()
            for name in names
            if name in self.options
        }
        if self.verb == "top":
            by = self.options.get("by")
            if by == "trending":
                needs["time"] = "--by trending"
            elif by in ("mean", "damped_mean"):
                needs["rating"] = f"--by {by}"
            elif "damping" in self.options:
                needs["rating"] = "--damping"
            if "damp_toward" in self.options:
                needs["rating"] = "--damp-toward"
        return needs

    def check(self, asked: Options) -> None:
        """Refuse a combination in which one of the options just `asked` would do nothing."""
        options = self.options
        for name, needed in _NEEDS.items():
            if name in asked and not options.keys() & needed:
                raise UsageError(f"{flag(name)} needs {' or '.join(map(flag, needed))}.")
        for name, others in _CLASHES.items():
            for other in asked.keys() & others if name in options else ():
                raise UsageError(f"{flag(name)} and {flag(other)} cannot be used together.")
        if "users" in asked and "segment" not in options and self.verb not in ("build", "update"):
            raise UsageError("--users needs --segment.")
        for name in asked.keys() & _BEHAVIOUR_ONLY if self.by_content else ():
            raise UsageError(
                f"{flag(name)} is about the interactions, which --tags does not count. "
                "Add --fallback to list by behaviour first, and by tags after."
            )
        if self.verb in ("related", "cart", "matrix", "top"):
            self._check_measure()
        if self.verb == "pairs" and "min_score" in options and "by" not in options:
            raise UsageError("--min-score needs --by, since pairs gives every measure.")
        if self.verb == "cart" and not self.seeds:
            raise UsageError("cart needs at least one ITEM.")
        if self.verb == "explain" and len(self.seeds) != 2:
            raise UsageError("explain needs two different items.")

    def flags(self, *names: str) -> str:
        """Those of these options that were given, as flags."""
        return " and ".join(flag(name) for name in names if name in self.options)

    def why_empty(self) -> str:
        subject = (
            f"has {' or '.join(self.seeds[:5])} and another item" if self.seeds else "has two items"
        )
        least = self.setting("min_count")
        demands = [f"--min-count {least}"] * (least > 1)
        if self.verb in ("related", "cart") and self.setting("by") == "llr":
            demands.append("lift above 1 (which --by llr asks for)")
        demands += [flag(name) for name in _FILTERS if name in self.options]
        if self.verb == "top":
            return f"No rows: no item meets {' and '.join(demands) or 'the options'}."
        if not demands:
            return f"No rows: no {'tag' if self.by_content else 'basket'} {subject}."
        of = f" with {' or '.join(self.seeds[:5])}" if self.seeds else ""
        return f"No rows: no pair{of} meets {' and '.join(demands)}."

    def variables(self) -> Variables:
        variables = {
            self._variable_name(name): value
            for name, value in self.options.items()
            if name not in _TABLES_AND_COLUMNS and self._variable_name(name) in defaults()
        }
        if self.by_content:
            variables[variable_name(self.verb, "min_count")] = self.setting("min_count")
        return variables | {"nprec_verbs": [self.verb], "nprec_seeds": self.seeds}

    def _variable_name(self, option: str) -> str:
        by_tags = self.by_content and self.verb in ("related", "cart", "matrix")
        is_own = by_tags and (option == "by" or (option == "min_count" and self.verb != "matrix"))
        return variable_name("content" if is_own else self.verb, option)

    def _check_measure(self) -> None:
        by = self.setting("by")
        if "window" in self.options and by != "trending":
            raise UsageError("--window needs --by trending.")
        if "half_life" in self.options and by == "trending":
            raise UsageError("--half-life and --by trending cannot be used together.")
        damped = defaults()["nprec_default_damping"]
        if "damping" in self.options and self.verb != "top" and by not in damped:
            raise UsageError(f"--damping needs --by {' or '.join(damped)}; {by} is not damped.")


def content_variables(renderer: Renderer) -> Variables | None:
    """The vars of the lists by tags that a fallback draws on, if it draws on any."""
    variables = renderer.variables
    if not (variables["nprec_fallback"] and variables["nprec_tags"]):
        return None
    behaviour_only = "fallback segment min_users min_item_count min_support min_score damping"
    names = [f"nprec_{name}" for name in behaviour_only.split()]
    return variables | {name: defaults()[name] for name in names}


def default_of(verb: str, option: str) -> Any:
    """An option's default, or None if the data decides it or it has none."""
    if option in _TABLES_AND_COLUMNS:
        return None
    default = defaults().get(variable_name(verb, option))
    return None if default == [] else default
