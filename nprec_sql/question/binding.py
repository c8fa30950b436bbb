"""Binds a question to the columns of the source, the catalogue, the users and the tags."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from nprec_sql.core.errors import DataError, did_you_mean, listed
from nprec_sql.question.columns import Column, Header
from nprec_sql.question.names import normalised
from nprec_sql.question.options import CONDITIONS, PAIR_TABLES
from nprec_sql.question.order_fields import order_fields
from nprec_sql.question.question import Question
from nprec_sql.question.roles import Roles
from nprec_sql.question.settings import PAIR_COLUMNS, Settings

_UNTITLED_VERBS = ("matrix", "profile", "evaluate")


class Attribute(NamedTuple):
    """A column that describes an item, a user or a row, such as a title or a segment."""

    table: str  # source, or one of the side tables
    column: Column
    is_list: bool = False  # a cell may hold several genres or tags


@dataclass(frozen=True)
class Binding:
    headers: Mapping[str, Header]  # the source, and those of items, users and tags that were given
    roles: Roles
    keys: Mapping[str, Column]  # of the side tables that are used
    attributes: list[Attribute]
    settings: Settings  # with the columns' own names, and no tables yet
    has_tag_column: bool  # the tags are a column of the catalogue, and no table of their own
    event_type: Column | None

    @property
    def catalogue(self) -> str:
        """Without a catalogue, an item's attributes are columns of the source."""
        return "items" if "items" in self.headers else "source"

    def attributes_of(self, table: str) -> list[Attribute]:
        return [attribute for attribute in self.attributes if attribute.table == table]

    def located(self, tables: Mapping[str, str], **found: Any) -> Settings:
        """The settings, given each table's name in SQL and what a backend found out about them."""
        return replace(
            self.settings,
            source=tables["source"],
            items=tables.get("items"),
            users=tables.get("users"),
            pin=tables.get("pin"),
            block=tables.get("block"),
            tags=tables.get(self.catalogue if self.has_tag_column else "tags"),
            **found,
        )


def bind(
    question: Question, headers: Mapping[str, Header], optional_roles: Iterable[str] = ()
) -> Binding:
    """The one place where options and columns become Settings."""
    options = question.options
    roles = Roles(headers["source"], options, needs_basket=question.verb != "top")
    for role in ("quantity", *optional_roles):
        roles.get(role)
    for role, option in question.roles_needed().items():
        roles.require(role, option)
    if question.verb == "bundles" or (question.verb == "top" and "price" in options):
        roles.get("price")
    # Of a basket's ratings of an item the latest counts, and so does an item's latest stock.
    if (question.verb == "top" and roles.get("rating") and roles.basket) or question.by_latest_row:
        roles.get("time")
    binder = _Binder(question, headers, roles)
    named = binder.attribute_settings()
    named |= {role: columns[0].name for role, columns in roles.used.items()}
    named |= {f"{table}_key": key.name for table, key in binder.keys.items()}
    named["basket"] = tuple(column.name for column in roles.basket)
    taken = [column for columns in roles.used.values() for column in columns]
    event_type = headers["source"].recognise("event", "event", taken)
    named["event_type"] = event_type and event_type.name
    named |= binder.order_field_settings()
    has_tag_column = "tag" in named and "tags" not in headers
    if has_tag_column:
        named["tags_key"] = named.get("items_key")
    settings = replace(question.settings(), **named)
    return Binding(
        headers, roles, binder.keys, binder.attributes, settings, has_tag_column, event_type
    )


class _Binder:
    """Finds the keys and the attributes that a question reads."""

    def __init__(self, question: Question, headers: Mapping[str, Header], roles: Roles) -> None:
        self._question = question
        self._options = question.options
        self._headers = headers
        self._roles = roles
        self._catalogue = "items" if "items" in headers else "source"
        self.keys: dict[str, Column] = {}
        self.attributes: list[Attribute] = []

    def attribute_settings(self) -> dict[str, Any]:
        options, headers = self._options, self._headers
        if "items" in headers:
            self.keys["items"] = headers["items"].key(
                "item", "items_key", options, self._roles.item, headers["source"]
            )
        named: dict[str, Any] = {"segment": tuple(map(self._segment, options.get("segment", [])))}
        if any(attribute.table == "users" for attribute in self.attributes):
            user = self._roles.require("user", "--users")
            self.keys["users"] = headers["users"].key(
                "user", "users_key", options, user, headers["source"]
            )
        for table in filter(headers.__contains__, PAIR_TABLES):
            named |= self._pair_columns(table)
        if "family" in options:
            named["family"] = self._of_items(options["family"], "family")
        if "roll_up" in options:
            return named | {"roll_up": self._of_items(options["roll_up"], "roll_up", is_list=True)}
        categories = options.get("category", [])
        named["category"] = tuple(self._of_items(name, "category") for name in categories)
        if "tags" in headers:
            named["tag"] = self._use("tags", self._tag(headers["tags"]), is_list=True)
        elif "tags" in options:
            named["tag"] = self._of_items(options["tags"], "tags", is_list=True)
        if self._question.verb not in _UNTITLED_VERBS and (label := self._label()):
            named["label"] = self._use(self._catalogue, label)
        return named

    def order_field_settings(self) -> dict[str, tuple[str, ...]]:
        """Only the columns that the question reads are looked into. A store keeps them all."""
        source, roles, options = self._headers["source"], self._roles, self._options
        names = options.get("order_field", [])
        if names == ["none"] or not roles.basket:
            return {}
        conditions = normalised("".join(options.get(name, "") for name in CONDITIONS))
        read = [it.column for it in self.attributes if it.table == "source"]
        read += [column for column in source.columns if normalised(column.header) in conditions]
        of_orders = roles.used.get("user", []) + roles.used.get("time", [])
        names_read = {it.name for column in of_orders for it in (column, column.clock) if it}
        orders = roles.orders or roles.basket
        used = roles.used | {"basket": orders}
        of_lines = [it for role in used.keys() - {"user", "time"} for it in used[role]]
        is_stored = self._question.verb in ("build", "update")
        asked = [
            column
            for column in source.columns
            if (is_stored or column in read or column.name in names_read) and column not in of_lines
        ]
        is_user = roles.user_is_basket and orders == roles.basket
        found = [] if is_user else order_fields(source, orders, asked)
        fields = [
            column.name for column in [*(source.find(n, "order_field") for n in names), *found]
        ]
        if not fields:
            return {}
        return {
            "order_field": tuple(dict.fromkeys(fields)),
            "line_fields": tuple(column.name for column in read),
            "basket": tuple(column.name for column in orders),
        }

    def _use(self, table: str, column: Column, is_list: bool = False) -> str:
        self.attributes.append(Attribute(table, column, is_list))
        return column.name

    def _of_items(self, name: str, option: str, is_list: bool = False) -> str:
        return self._use(
            self._catalogue, self._headers[self._catalogue].find(name, option), is_list
        )

    def _pair_columns(self, table: str) -> dict[str, Any]:
        header = self._headers[table]
        # With no header, the columns go by their positions.
        names = ("1", "2") if header.names() == ["1", "2"] else PAIR_COLUMNS
        pair = tuple(self._use(table, header.find(name, table)) for name in names)
        named: dict[str, Any] = {f"{table}_columns": pair}
        rank = self._options.get("pin_rank", "rank" if header.lookup("rank") else "none")
        if table == "pin" and rank != "none":
            named["pin_rank"] = self._use(table, header.find(rank, "pin_rank"))
        return named

    def _segment(self, name: str) -> str:
        headers = self._headers
        origin, _, bare = name.partition(".")
        if origin not in ("source", "users", "items") or headers["source"].lookup(name):
            origin, bare = self._table_with(name), name
        if origin == "items":
            return f"items.{self._of_items(bare, 'segment', is_list=True)}"
        if origin not in headers:
            raise DataError(f"--segment {name} needs --users.")
        column = self._use(origin, headers[origin].find(bare, "segment"))
        return column if origin == "source" else f"users.{column}"

    def _table_with(self, segment: str) -> str:
        tables = [table for table in ("source", "users", "items") if table in self._headers]
        for table in tables:
            if self._headers[table].lookup(segment):
                return table
        names = [name for table in tables for name in self._headers[table].names()]
        raise DataError(
            f"--segment: there is no column {segment}.{did_you_mean(segment, names)} "
            f"The columns are {listed(dict.fromkeys(names), 20)}."
        )

    def _label(self) -> Column | None:
        if "items" not in self._headers:
            return self._roles.get("label")
        catalogue, key = self._headers["items"], self.keys["items"]
        if name := self._options.get("label"):
            return None if name == "none" else catalogue.find(name, "label")
        if label := catalogue.recognise("label", "label", [key]):
            return label
        # With no header, or no other column to choose, the one after the key is the title.
        others = [column for column in catalogue.columns if column != key]
        is_free = all(attribute.table != "items" for attribute in self.attributes)
        is_plain = not catalogue.has_header or (len(others) == 1 and is_free)
        return others[0] if others and is_plain else None

    def _tag(self, tags: Header) -> Column:
        options = self._options
        if not tags.has_header and len(tags.columns) > 2 and "tags_key" not in options:
            raise DataError(
                f"{tags.title} has no header. Name its columns of items and tags by position, "
                "as in --tags-key 2 --tag 3."
            )
        key = self.keys["tags"] = tags.key(
            "item", "tags_key", options, self._roles.item, self._headers["source"]
        )
        if "tag" in options:
            return tags.find(options["tag"], "tag")
        others = [column for column in tags.columns if column != key]
        if column := others[0] if len(others) == 1 else tags.recognise("tag", "tag"):
            return column
        raise DataError(
            f"Which column of {tags.title} holds the tag? Name it with --tag. "
            f"Its columns are {listed(tags.names())}."
        )
