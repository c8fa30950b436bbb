"""Messages are written with flags. For a caller in Python, this names the arguments instead."""

import logging
import re
from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any, cast

from nprec_sql.core.errors import NprecError
from nprec_sql.core.notes import logger
from nprec_sql.core.vocabulary import ITEM_MEASURES, PAIR_MEASURES
from nprec_sql.question.options import FORMATS, LAYOUTS, OPTIONS, flag

_ARGUMENTS = {flag(name): name if it.metavar else f"{name}=True" for name, it in OPTIONS.items()}
_ARGUMENTS |= {"--no-header": "header=False", "--db": "connection", "-o": "output"}
_VALUES = {
    *PAIR_MEASURES, *ITEM_MEASURES, *LAYOUTS, *FORMATS, "none", "time", "random", "user", "dmy",
    "mdy", ".", ",",
}  # fmt: skip
# A flag, and the word after it, which may be its value.
_FLAG = re.compile(r"(?<![^\s(])(--?[a-z][a-z-]*)(?![\w-])( [.,](?!\S)| (?!-)\S*\w)?")


def in_python(message: str, given: Mapping[str, Any]) -> str:
    """--window needs --by trending becomes `window` needs `by="trending"`."""

    def argument(found: re.Match[str]) -> str:
        if found[1] not in _ARGUMENTS:
            return found[0]
        name, word = _ARGUMENTS[found[1]], (found[2] or "").strip()
        if name in OPTIONS and re.fullmatch(r"[\d.]*\d|N|COLUMN|TABLE|FILE", word):
            return f"`{name}={word}`"
        if word in _VALUES or (name in given and word == str(given[name])):
            return f'`{name}="{word}"`'
        return f"`{name}`{found[2] or ''}"

    return _FLAG.sub(argument, message)


def for_python[Function: Callable[..., Any]](function: Function) -> Function:
    """For each function that users call."""

    @wraps(function)
    def call(*arguments: Any, **options: Any) -> Any:
        try:
            return function(*arguments, **options)
        except NprecError as error:
            error.in_python = in_python(error.args[0], options)
            raise

    return cast(Function, call)


def _note_in_python(record: logging.LogRecord) -> bool:
    record.with_flags = record.getMessage()
    record.msg, record.args = "%s", (in_python(record.getMessage(), {}),)
    return True


logger.addFilter(_note_in_python)
