"""Finds columns by the names that users give, and recognises the usual ones."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from nprec_sql.errors import DataError, did_you_mean, listed
from nprec_sql.options import Options, flag

_ID = "(id|uuid|guid)"
_NUMBER = "(no|nr|num|number|key|code|ref)"
_STEMS = {
    "basket": "(?:sales|purchase)?(basket|order|invoice|transaction|trans|txn|session|cart|receipt"
    "|ticket|bill|visit|playlist)",
    "user": "(user|customer|cust|member|client|household|visitor|shopper|buyer|reviewer|viewer)",
    "item": "(item|product|prod|movie|film|book|article|song|track|joke|anime|game|recipe|video"
    "|business|stock(?=code)|(?:lineitem|item|product)?sku|isbn|asin|ean|upc|barcode)",
}
_TITLE = (
    "(lineitem|item|product|movie|film|book|article|song|track)?(name|title|description|desc)s?"
)
_WHEN = "(date|time|timestamp|datetime|ts|at|on)"
_EVENTS = (
    "(order|invoice|transaction|purchased?|sale|event|review|rat(?:ing|ed)|created|unix|visit)"
)
# For each role, tiers of patterns. The first tier with a match decides; two matches are a doubt.
_PATTERNS = {
    "basket": [_STEMS["basket"] + f"({_ID}|{_NUMBER})?", "tid"],
    "user": [_STEMS["user"] + f"({_ID}|{_NUMBER})?", "uid|username|customername|(customer)?email"],
    "item": [_STEMS["item"] + f"({_ID}|{_NUMBER})?", "iid", "(?!name$)" + _TITLE],
    "rating": ["ratings?", "(book|movie|user|star|review)rating|stars|score|reviewscore|overall"],
    "time": ["timestamp|datetime|ts", _EVENTS + _WHEN, "date", "time"],
    "quantity": ["(lineitem|order)?(quantity|qty)(ordered|sold)?", "units"],
    "label": ["title|label", "(?!.*desc)" + _TITLE, _TITLE, "item|product|movie|film"],
    "tag": ["tags?|tagname", "genres?|keywords?", "tagid"],
}
_NOUNS = {"basket": "basket (an order, a session or a user)", "item": "item"}


def normalised(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.casefold())


def usual_role(name: str) -> str | None:
    key = normalised(name)
    roles = (role for role, tiers in _PATTERNS.items() if re.fullmatch("|".join(tiers), key))
    return next(roles, None)


def is_number(text: str) -> bool:
    return re.fullmatch(r"[-+]?(\d+([.,]\d*)?|[.,]\d+)([eE][-+]?\d+)?", text.strip()) is not None


@dataclass(frozen=True)
class Column:
    header: str  # as the user wrote it
    name: str  # unique in its table, whatever the letter case
    type: str = "VARCHAR"
    clock: "Column | None" = None  # the time of day, where a second column holds it

    @property
    def is_text(self) -> bool:
        return self.type == "VARCHAR"

    @property
    def is_integer(self) -> bool:
        return self.type.endswith(("INT", "INTEGER"))

    @property
    def is_float(self) -> bool:
        return self.type in ("FLOAT", "DOUBLE")

    @property
    def is_time(self) -> bool:
        return self.type.startswith(("DATE", "TIMESTAMP")) and not self.is_list

    @property
    def is_list(self) -> bool:
        return self.type.endswith("]")


def unique_columns(headers: Iterable[str]) -> list[Column]:
    columns: dict[str, Column] = {}
    for position, header in enumerate(headers, 1):
        name = header or str(position)
        while name.lower() in columns:
            name += f"_{position}"
        columns[name.lower()] = Column(header, name)
    return list(columns.values())


@dataclass
class Header:
    """The columns of a file or a table."""

    title: str
    columns: list[Column]
    # Roles that the layout or a missing header has already settled.
    settled: dict[str, list[Column]] = field(default_factory=dict)

    def values(self, column: Column) -> Sequence[str]:
        """The column's first values, if they are at hand."""
        return ()

    def lookup(self, name: str) -> Column | None:
        """By its exact name, in any case or spelling, or by position."""
        for same in (str, str.casefold, normalised):
            found = [column for column in self.columns if same(column.header) == same(name)]
            if len(found) > 1 and same(name):
                raise DataError(
                    f"{self.title} has two columns called {name}: {self._placed(found)}."
                )
            if len(found) == 1 and same(name):
                return found[0]
        if name.isdecimal() and 1 <= int(name) <= len(self.columns):
            return self.columns[int(name) - 1]
        return None

    def find(self, name: str, option: str) -> Column:
        if column := self.lookup(name):
            return column
        raise DataError(
            f"{flag(option)}: {self.title} has no column {name}.{did_you_mean(name, self.names())}"
            f" Its columns are {listed(self.names())}."
        )

    def names(self) -> list[str]:
        return [column.header or column.name for column in self.columns]

    def recognise(self, role: str, option: str, taken: Iterable[Column] = ()) -> Column | None:
        free = [column for column in self.columns if column not in set(taken)]
        for pattern in _PATTERNS[role]:
            found = [column for column in free if re.fullmatch(pattern, normalised(column.header))]
            found = _ids_first(found, role)
            if len(found) > 1 and role != "label":
                raise DataError(
                    f"In {self.title} the {role} could be {self._placed(found, ' or ')}. "
                    f"Choose one with {flag(option)}."
                )
            if found:
                return found[0]
        return None

    def key(self, role: str, option: str, options: Options, in_source: Column | None) -> Column:
        """The column that holds a side table's items or users."""
        if option in options:
            return self.find(options[option], option)
        same_name = in_source and not in_source.header.isdecimal() and self.lookup(in_source.header)
        plain_id = next((c for c in self.columns if normalised(c.header) == "id"), None)
        titles = [c for c in self.columns if re.fullmatch(_TITLE, normalised(c.header))]
        column = (
            same_name
            or next(iter(self.settled.get("key", []) + self.settled.get("stored key", [])), None)
            or (plain_id if role == "item" and self._only_titles(titles) else None)
            or self.recognise(role, option)
            or plain_id
        )
        if not column:
            raise DataError(
                f"Which column of {self.title} holds the {role}'s id? Name it with "
                f"{flag(option)}. Its columns are {listed(self.names())}."
            )
        return column

    def _only_titles(self, titles: list[Column]) -> bool:
        return all(usual_role(c.header) != "item" or c in titles for c in self.columns)

    def _placed(self, columns: list[Column], joint: str = " and ") -> str:
        return joint.join(f"{c.header} (column {self.columns.index(c) + 1})" for c in columns)


def _ids_first(columns: list[Column], role: str) -> list[Column]:
    """Of product_id, product_code and product, the first."""
    if role not in _STEMS or len(columns) < 2:
        return columns
    keys = [normalised(column.header) for column in columns]
    if len({re.sub(f"({_ID}|{_NUMBER})$", "", key) for key in keys}) > 1:
        return columns
    for suffix in (_ID, _NUMBER):
        if found := [
            c for c, key in zip(columns, keys, strict=True) if re.search(suffix + "$", key)
        ]:
            return found
    return columns


class Roles:
    """Which column of the source plays each role. A role is settled only when it is asked for."""

    def __init__(self, header: Header, options: Options) -> None:
        self._header = header
        self._chosen: dict[str, list[Column]] = dict(header.settled)
        for role in ("basket", "item", "user", "rating", "time", "quantity", "label"):
            if role in options and not (role == "label" and "items" in options):
                names = options[role] if role == "basket" else [options[role]]
                is_off = names == ["none"] and role not in _NOUNS and not header.lookup("none")
                self._chosen[role] = [] if is_off else [header.find(name, role) for name in names]
        self.used: dict[str, list[Column]] = {}
        self.item = self.require("item")
        self.basket = self._columns("basket") or self._columns("user") or [self.require("basket")]
        self.used = {"basket": self.basket, "item": [self.item]}
        if self.basket == [self.item]:
            raise DataError(f"{self.item.header} cannot be both --basket and --item.")

    def get(self, role: str) -> Column | None:
        columns = self._columns(role)
        if columns:
            self.used[role] = columns
        return columns[0] if columns else None

    def require(self, role: str, needed_by: str = "") -> Column:
        if column := self.get(role):
            return column
        names = listed(self._header.names())
        if needed_by:
            raise DataError(
                f"{needed_by} needs a {role} column, and {self._header.title} has none of a usual "
                f"name. Name it with {flag(role)}. The columns are {names}."
            )
        raise DataError(
            f"Which column of {self._header.title} is the {_NOUNS[role]}? Name it with "
            f"{flag(role)}. The columns are {names}.{_shape_hint(self._header)}"
        )

    def summary(self) -> dict[str, str]:
        return {
            role: " + ".join(column.header or column.name for column in columns)
            for role, columns in self.used.items()
        }

    def _columns(self, role: str) -> list[Column]:
        if role not in self._chosen:
            # One column may be the user and the basket, or the time and part of the basket.
            shares = {"user": ["basket"], "time": ["basket"], "label": []}.get(role, [])
            taken = [c for other, cs in self._chosen.items() if other not in shares for c in cs]
            column = self._header.recognise(role, role, taken)
            self._chosen[role] = [self._with_clock(column, role)] if column else []
        return self._chosen[role]

    def _with_clock(self, column: Column, role: str) -> Column:
        if role != "time" or normalised(column.header) != "date":
            return column
        clock = self._header.lookup("time")
        if clock and any(re.match(r"\d\d?:\d\d", value) for value in self._header.values(clock)):
            return Column(f"{column.header} + {clock.header}", column.name, "VARCHAR", clock)
        return column


def _shape_hint(header: Header) -> str:
    """What else a table with no usual names might be."""
    if not header.values(header.columns[0]):
        return ""
    rest = header.columns[len(header.columns) // 2 :]
    cells = {value.lower() for column in rest for value in header.values(column)} - {""}
    if len(header.columns) > 2 and cells <= {"0", "1", "0.0", "1.0", "true", "false"}:
        return " If each column is an item, marked 0 or 1, add --layout one-hot."
    if len(header.columns) > 2 and all(map(is_number, cells - {"na"})):
        return (
            " If it is a matrix of ratings, add --layout wide (an item in each column) "
            "or --layout wide-items (an item in each row)."
        )
    return (
        " If that first row is data, add --no-header. If each line is a basket, add "
        "--layout baskets; if one cell lists a basket's items, --layout list."
    )
