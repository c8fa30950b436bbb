"""Finds columns by the names that users give, and recognises the usual ones."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from nprec_sql.core.errors import DataError, did_you_mean, listed
from nprec_sql.core.vocabulary import BLANK_IDS, MISSING_WORDS
from nprec_sql.question.names import is_kind, normalised, rank, stem
from nprec_sql.question.options import Options, flag

HEAD_ROWS = 200
MORE_ROWS = 20_000
# With fewer baskets, lines that count 1, 2, 3 may well be items that do.
_ENOUGH_BASKETS = 20
_ENOUGH_IDS = 20


def is_number(text: str) -> bool:
    return re.fullmatch(r"[-+]?(\d+([.,]\d*)?|[.,]\d+)([eE][-+]?\d+)?", text.strip()) is not None


def is_zero(text: str) -> bool:
    return is_number(text) and float(text.replace(",", ".")) == 0


def is_absent(cell: str) -> bool:
    """Whether a cell of a matrix marks nothing."""
    return is_zero(cell) or cell.lower() in MISSING_WORDS


@dataclass(frozen=True)
class Column:
    header: str  # as the user wrote it
    name: str  # unique in its table, whatever the letter case
    type: str = "VARCHAR"
    clock: Column | None = None  # the time of day, where a second column holds it
    holds_seconds: bool = False  # a time that is known to be in seconds since 1970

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
    has_header: bool = field(default=True, kw_only=True)  # or else columns go by their positions
    stored_key: Column | None = field(default=None, kw_only=True)  # of a store's own side table
    # For each role, why a column of a likelier name was not taken.
    passed_over: dict[str, str] = field(default_factory=dict, kw_only=True)

    def rows(self, columns: Sequence[Column], limit: int = MORE_ROWS) -> Sequence[tuple[str, ...]]:
        """The first rows as trimmed text, or none if the data is not at hand."""
        return ()

    def probe(self, macro: str, *arguments: Any) -> Sequence[Any]:
        """The one row of a macro of sql/macros/probes.sql. Ask only a table that has `rows`."""
        raise NotImplementedError

    def values(self, column: Column) -> Sequence[str]:
        return [value for (value,) in self.rows([column], HEAD_ROWS)]

    def some_ids(self, column: Column) -> list[str]:
        """Different ones. The first rows of a table that is sorted by them have too few."""
        values = self.values(column)
        if len(set(values)) < _ENOUGH_IDS:
            values = [value for (value,) in self.rows([column])]
        return list(dict.fromkeys(id_.removesuffix(".0") for id_ in values if id_))[:HEAD_ROWS]

    def is_mostly_blank(self, column: Column) -> bool:
        """The first rows can only clear a column: a sorted table may start with its blanks."""
        values = self.values(column)
        if sum(value in BLANK_IDS for value in values) <= len(values) / 2:
            return False
        filled, total = self.probe("filled_ids", column.name)
        return bool(filled < total / 2)

    def layout_hint(self) -> str:
        """What else a table with no usual names might be."""
        return ""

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

    def named_for(self, role: str, taken: Iterable[Column] = ()) -> list[list[Column]]:
        """The columns with a usual name for the role, in groups from the best name to the worst."""
        groups, names, others = defaultdict(list), self.names(), set(taken)
        for column in self.columns:
            if column not in others and (place := rank(role, column.header, names)):
                groups[place].append(column)
        return [groups[place] for place in sorted(groups)]

    def recognise(
        self, role: str, option: str, taken: Iterable[Column] = (), item: Column | None = None
    ) -> Column | None:
        """The best-named column whose values fit the role. A label must fit the `item`."""
        for group in self.named_for(role, taken):
            faults = {column: self._fault(role, column, item) for column in group}
            found = _ids_first([column for column in group if not faults[column]])
            if len(found) > 1 and role not in ("label", "event"):
                raise DataError(
                    f"In {self.title} the {role} could be {self._placed(found, ' or ')}. "
                    f"Choose one with {flag(option)}."
                )
            if found:
                return found[0]
            self.passed_over.setdefault(role, f"{group[0].header} {faults[group[0]]}")
        return None

    def _fault(self, role: str, column: Column, item: Column | None) -> str | None:
        if role in ("basket", "item") and self.is_mostly_blank(column):
            return "is mostly blank"
        if role in ("item", "label") and self._numbers_lines(column):
            return "numbers the lines"
        if role == "label" and item and self._varies(column, item):
            return "varies within an item"
        return None

    def _numbers_lines(self, column: Column) -> bool:
        """It counts 1, 2, 3, and starts again: in many baskets, or beside other items' names."""
        cells = self.values(column)
        values = [
            value.removesuffix(".0") for value in cells if re.fullmatch(r"\d{1,4}(\.0)?", value)
        ]
        if len(values) <= len(cells) / 2:
            return False
        steps = list(pairwise([0, *map(int, values)]))
        if not all(number in (1, before + 1) for before, number in steps):
            return False
        sizes = [before for before, number in steps[1:] if number == 1]
        labels = [group[0] for group in self.named_for("label", [column])]
        if labels and sizes:
            return len(set(rows := self.rows([column, labels[0]]))) > len({row[0] for row in rows})
        return len(sizes) >= _ENOUGH_BASKETS and len(set(sizes)) > 2

    def _varies(self, label: Column, item: Column) -> bool:
        """An item may be spelt in two ways, but one of them fills most of its rows."""
        spellings: dict[str, Counter[str]] = defaultdict(Counter)
        for id_, text in self.rows([item, label]):
            if id_ not in BLANK_IDS and text:
                spellings[id_][text.casefold()] += 1
        repeated = [counts for counts in spellings.values() if counts.total() > 1]
        usual = sum(max(counts.values()) for counts in repeated)
        return 0 < usual <= sum(counts.total() for counts in repeated) / 2

    def key(
        self, role: str, option: str, options: Options, own: Column, source: Header | None = None
    ) -> Column:
        """The column of a side table that holds the ids which the `source` has in `own`."""
        if option in options:
            return self.find(options[option], option)
        if self.stored_key or not self.has_header:
            return self.stored_key or self.columns[0]
        likely = self._likely_keys(role, own)
        ids = source.some_ids(own) if source else []
        # Numbers match any column of prices or pages by chance, so they also need a likely name.
        others = [] if likely and all(map(is_number, ids)) else self.columns
        for columns in filter(None, [likely, others] if ids else []):
            held = self.probe("ids_held", [column.name for column in columns], ids)
            if max(held):
                return next(it for it, n in zip(columns, held, strict=True) if n > max(held) / 2)
        if likely:
            return likely[0]
        raise DataError(
            f"Which column of {self.title} holds the {role}'s id? Name it with "
            f"{flag(option)}. Its columns are {listed(self.names())}."
        )

    def _likely_keys(self, role: str, own: Column) -> list[Column]:
        """From the likeliest name to the least likely."""
        named = [column for group in self.named_for(role) for column in group]
        likely = [it for it in self.columns if normalised(it.header) == normalised(own.header)]
        likely += [it for it in named if not rank("label", it.header)]
        likely += [it for it in self.columns if normalised(it.header) == "id"]
        likely += named + [it for it in self.columns if is_kind("key", it.header)]
        return list(dict.fromkeys(likely))

    def _placed(self, columns: list[Column], joint: str = " and ") -> str:
        return joint.join(f"{c.header} (column {self.columns.index(c) + 1})" for c in columns)


def _ids_first(columns: list[Column]) -> list[Column]:
    """Of product_id, product_code and product, the first."""
    if len({stem(column.header) for column in columns}) == 1:
        for kind in ("id_suffix", "number_suffix"):
            if found := [column for column in columns if is_kind(kind, column.header)]:
                return found
    return columns
