"""Turns an option's value, typed on a command line or passed from Python, into its one form.

A parser raises ValueError with what the value should have been.
"""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, date, datetime, timedelta
from os import PathLike
from typing import Any

Parser = Callable[[Any], Any]

DATA_FILE = re.compile(r".+\.(csv|tsv|txt|dat|data|gz|parquet|jsonl?|ndjson|xlsx)", re.IGNORECASE)


def text(value: Any) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise ValueError("text")
    return str(value)


def column(value: Any) -> str:
    """A name or a position."""
    return text(value)


def switch(value: Any) -> bool:
    if not isinstance(value, bool):
        raise ValueError("True or False")
    return value


def table(value: Any) -> Any:
    return str(value) if isinstance(value, PathLike) else value


def item_id(value: Any) -> str:
    is_whole = isinstance(value, float) and value.is_integer()  # as pandas holds ids beside blanks
    return str(int(value) if is_whole else value).strip()


def several(parse: Parser) -> Parser:
    def parse_each(value: Any) -> list[Any]:
        if hasattr(value, "columns"):
            raise ValueError("a list or a single column")
        is_many = isinstance(value, Iterable) and not isinstance(value, str)
        return list(dict.fromkeys(map(parse, value if is_many else [value])))

    return parse_each


def whole_number(value: Any) -> int:
    if not re.fullmatch(r"0*[1-9][0-9]{0,8}", str(value)):
        raise ValueError("a whole number from 1 to 999999999")
    return int(value)


def number(lowest: float = -1e15, highest: float = 1e15, wanted: str = "a number") -> Parser:
    def parse(value: Any) -> float:
        try:
            parsed = math.nan if isinstance(value, bool) else float(value)
        except TypeError, ValueError:
            parsed = math.nan
        if not lowest <= parsed <= highest:
            raise ValueError(wanted)
        return int(parsed) if parsed.is_integer() else parsed

    return parse


def choice(*names: str) -> Parser:
    def parse(value: Any) -> str:
        for name in names:
            if re.sub("[-_]", "", name) == re.sub("[-_ ]", "", str(value).lower()):
                return name
        raise ValueError("one of " + ", ".join(names))

    return parse


def days(value: Any) -> float:
    written = value / timedelta(days=1) if isinstance(value, timedelta) else value
    amount, unit = re.split(r"\s*(?=[hdw]|$)", str(written).lower(), maxsplit=1)
    hours = {"": 24, "h": 1, "d": 24, "w": 168}.get(re.sub("ours?$|ays?$|eeks?$", "", unit), 0)
    parse = number(1e-6, 1e6, "a length of time, such as 30 (days), 30d, 12h or 4w")
    return float(parse(parse(amount) * hours / 24))


def days_or_none(value: Any) -> float | None:
    return None if value in (None, "none") else days(value)


def span(value: Any) -> str:
    """A number and a letter. The unit must be given, since 30 could be minutes or days."""
    written = f"{value.total_seconds():.15g}s" if isinstance(value, timedelta) else str(value)
    units = "s|secs?|seconds?|m|mins?|minutes?|h|hours?|d|days?|w|weeks?"
    found = re.fullmatch(rf"(\d{{1,9}}(?:\.\d+)?) *({units})", written.strip().lower())
    if not found or not float(found[1]):
        raise ValueError("a length of time with its unit, such as 30m, 2h or 14d")
    return found[1] + found[2][0]


def moment(value: Any) -> str:
    """A date, or a time in UTC, as ISO text."""
    written = value.isoformat() if isinstance(value, date) else str(value)
    try:
        instant = datetime.fromisoformat(written)
    except ValueError:
        raise ValueError("a date or time such as 2024-03-01 or 2024-03-01T09:30") from None
    if len(written) <= len("2024-03-01"):
        return instant.date().isoformat()
    return str(instant.astimezone(UTC).replace(tzinfo=None) if instant.tzinfo else instant)


def moment_or_days(value: Any) -> str | float:
    is_span = isinstance(value, timedelta) or re.fullmatch(r"[\d.]+\s*[a-z]+", str(value))
    return days(value) if is_span else moment(value)


def moment_or_share(value: Any) -> str | float:
    if re.match(r"\d{4}", str(value)):
        return moment(value)
    return float(number(1e-6, 0.999999, "a share between 0 and 1, or a date")(value))


def memory_size(value: Any) -> str:
    if not re.fullmatch(r"\d+(\.\d+)?\s*[KMGT]i?B?", str(value), re.IGNORECASE):
        raise ValueError("a size such as 500MB or 4GB")
    return str(value)


def delimiter(value: Any) -> str:
    mark = {"tab": "\t", "\\t": "\t", "space": " "}.get(text(value), text(value))
    if mark != "::" and (len(mark) != 1 or mark in '"\r\n'):
        raise ValueError('one character, "tab" or "::"')
    return mark


def encoding(value: Any) -> str:
    try:
        "".encode(text(value))
    except LookupError:
        raise ValueError("an encoding such as utf-8, cp1251 or shift_jis") from None
    return str(value)


def paths_in(url: str) -> list[str]:
    """What a --db URL may mean. As in SQLAlchemy, three slashes start a relative path."""
    return [re.sub(start, "", url) for start in (r"^\w+:///?", r"^\w+://")]


def item_ids(values: Sequence[Any]) -> list[str] | None:
    """Items given one by one, or in lists. Giving none is not giving an empty list."""
    ids = dict.fromkeys(id_ for value in values for id_ in several(item_id)(value))
    return list(ids) if values else None
