"""Which column of the source plays each role."""

import re
from contextlib import suppress

from nprec_sql.core.errors import DataError, listed
from nprec_sql.question.columns import Column, Header
from nprec_sql.question.names import normalised
from nprec_sql.question.options import COLUMNS, Options, flag

_NOUNS = {"basket": "basket (an order, a session or a user)", "item": "item"}


class Roles:
    """A role is settled only when it is asked for."""

    def __init__(self, header: Header, options: Options, needs_basket: bool = True) -> None:
        self._header = header
        self._chosen: dict[str, list[Column]] = dict(header.settled)
        for role in (*COLUMNS, "rating_count", "label"):
            if role in options and not (role == "label" and "items" in options):
                names = options[role] if role == "basket" else [options[role]]
                is_off = names == ["none"] and role != "item" and not header.lookup("none")
                self._chosen[role] = [] if is_off else [header.find(name, role) for name in names]
        self._given = set(self._chosen)
        self.used: dict[str, list[Column]] = {}
        self.orders: list[Column] = []  # the source's own baskets, where sessions replace them
        self.item = self.require("item")
        has_counts = bool(self._chosen.get("rating_count"))
        if "session_gap" in options:
            with suppress(DataError):
                self.orders = self._columns("basket")
            self._chosen["basket"] = [self.require("user", "--session-gap")]
        self.basket = [] if has_counts else self._columns("basket") or self._columns("user")
        if not self.basket and (needs_basket or not self._are_rows_events()):
            self.require("basket")
        self.used = ({"basket": self.basket} if self.basket else {}) | {"item": [self.item]}
        if not self.basket and self._rating_or_mean():
            self.get("rating_count")
        if self.basket == [self.item]:
            raise DataError(f"{self.item.header} cannot be both --basket and --item.")

    @property
    def user_is_basket(self) -> bool:
        return bool(self.basket) and self._chosen.get("user") == self.basket

    def is_guessed(self, role: str) -> bool:
        is_user = role == "basket" and self.user_is_basket
        return role not in self._given and not (is_user and "user" in self._given)

    def get(self, role: str) -> Column | None:
        columns = self._columns(role)
        if columns:
            self.used[role] = columns
        return columns[0] if columns else None

    def require(self, role: str, needed_by: str = "") -> Column:
        if column := self.get(role):
            return column
        names = listed(self._header.names())
        if fault := self._header.passed_over.get(role):
            raise DataError(
                f"Which column of {self._header.title} is the {role}? {fault}. "
                f"Name that or another with {flag(role)}. The columns are {names}."
            )
        if needed_by:
            raise DataError(
                f"{needed_by} needs a {role} column, and {self._header.title} has none of a usual "
                f"name. Name it with {flag(role)}. The columns are {names}."
            )
        raise DataError(
            f"Which column of {self._header.title} is the {_NOUNS[role]}? Name it with "
            f"{flag(role)}. The columns are {names}.{self._header.layout_hint()}"
        )

    def summary(self) -> dict[str, str]:
        faults = self._header.passed_over
        return {
            role: " + ".join(column.header or column.name for column in columns)
            + (f" ({faults[role]})" if role in faults and role not in self._given else "")
            for role, columns in self.used.items()
        }

    def _are_rows_events(self) -> bool:
        """With no basket, a row might as well be one of a matrix or a catalogue."""
        if self.is_guessed("basket") and "basket" in self._header.passed_over:
            return False
        items = self._header.values(self.item)
        has_details = any(map(self._header.named_for, ("rating", "mean", "quantity", "time")))
        return has_details or len(set(items)) < len(items) or bool(self._given & {"item", "basket"})

    def _rating_or_mean(self) -> list[Column]:
        if not self._columns("rating") and self.is_guessed("rating"):
            mean = self._header.recognise("mean", "rating")
            self._chosen["rating"] = [mean] if mean else []
        return self._chosen["rating"]

    def _columns(self, role: str) -> list[Column]:
        if role not in self._chosen:
            # One column may be the user and the basket, or the time and part of the basket.
            shares = {"user": ["basket"], "time": ["basket"], "label": []}.get(role, [])
            taken = [c for other, cs in self._chosen.items() if other not in shares for c in cs]
            taken += self.orders if role == "label" else []
            item = self.item if role == "label" else None
            column = self._header.recognise(role, role, taken, item)
            self._chosen[role] = [self._with_clock(column, role)] if column else []
        return self._chosen[role]

    def _with_clock(self, column: Column, role: str) -> Column:
        if role != "time" or normalised(column.header) != "date":
            return column
        clock = self._header.lookup("time")
        if clock and any(re.match(r"\d\d?:\d\d", value) for value in self._header.values(clock)):
            return Column(f"{column.header} + {clock.header}", column.name, "VARCHAR", clock)
        return column
