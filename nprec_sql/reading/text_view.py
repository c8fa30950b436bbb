"""Delimited text as a view, read in place; mended on a copy only if that fails."""

import csv
import re
from collections.abc import Callable, Iterator
from typing import Any

import duckdb

from nprec_sql.core.errors import DataError, cause_of
from nprec_sql.reading import shape
from nprec_sql.reading.text import Text

Records = Iterator[tuple[int, list[str]]]


class TextView:
    """Any query may find the file faulty. `find_fault` then says which record does not fit."""

    def __init__(
        self,
        text: Text,
        template: str,
        delimiter: str,
        skip: int,
        find_fault: Callable[[Records], str | None] | None = None,
        **context: Any,
    ) -> None:
        self._text = text
        self._template = template
        self._delimiter = delimiter
        self._skip = skip
        self._find_fault = find_fault
        self._context = context | {"delimiter": delimiter, "skip": skip}
        self._is_mended = False
        self.name = text.database.new_name("file")
        self._define()

    def _define(self) -> None:
        database = self._text.database
        select = database.sql(self._template, **self._text.for_duckdb(), **self._context)
        database.define_view(self.name, select)

    def mend(self) -> None:
        """Copy as UTF-8, with one kind of line end, and no padding of quotes or of empty rows."""
        mark = re.escape(self._delimiter)
        padding = "".join(sorted({" ", "\t"} - {self._delimiter}))
        quoted = rf'(?:^|(?<={mark}))[{padding}]*("[^"]*(?:""[^"]*)*")[{padding}]*(?={mark}|$)'
        empty_row = rf"^[ \t\xa0\x1a{mark}]+$"
        self._text.rewrite(re.sub(f"(?m){quoted}|{empty_row}", r"\1", self._text.whole()))
        self._is_mended = True
        self._define()

    def recover(self, error: duckdb.Error) -> bool:
        """Mend the file if this error is its own; raise DataError if it is past mending."""
        if cell := raised(error, "swallowed rows") or raised(error, "open quote"):
            if self._keep_bare_quotes():
                return True
            if place := self.locate(cell):
                raise DataError(
                    f"{place}: a stray quote opens a cell that runs over a line break, and would "
                    'swallow the rows after it. Remove the quote, or write it as "" within quotes.'
                ) from None
            return False
        message = str(error)
        is_own = self._text.for_duckdb()["path"] in message or str(self._text.path) in message
        if not (is_own or ("gzip" in message.lower() and not self._is_mended)):
            return False
        if not self._is_mended:
            self.mend()
        elif not self._keep_bare_quotes():
            fault = self._find_fault and self._find_fault(self._records(strict=True))
            raise DataError(fault or f"{self._text.title}: {cause_of(error)}") from None
        return True

    def _keep_bare_quotes(self) -> bool:
        """Between tabs, a quote that does not enclose its whole cell is text. Says if any was."""
        if self._delimiter != "\t":
            return False
        bare = r'(?<![^\t\n])"(?!(?:[^"\n]|"")*"(?![^\t\n]))[^\t\n]*'
        text, found = re.subn(
            bare, lambda cell: '"' + cell[0].replace('"', '""') + '"', self._text.whole()
        )
        if found:
            self._text.rewrite(text)
            self._define()
        return bool(found)

    def locate(self, value: str) -> str | None:
        """The file and line of a cell."""
        value = value.replace("\r\n", "\n").strip()
        lines = self._text.whole().split("\n")
        for line, record in self._records():
            if value == lines[line - 1].strip() or value in map(str.strip, record):
                return f"{self._text.title}, line {line}"
        return None

    def _records(self, strict: bool = False) -> Records:
        """Each record below the header with its first line. Only errors need this slow reading."""
        reader = shape.reader(self._text.whole(), self._delimiter, strict)
        line = 1
        try:
            for number, record in enumerate(reader):
                if number >= self._skip:
                    yield line, record
                line = reader.line_num + 1
        except csv.Error:
            raise DataError(
                f"{self._text.title}, line {line}: a quote is not closed, or has text after it. "
                'Write a quote within a quoted cell as "".'
            ) from None


def raised(error: duckdb.Error, kind: str) -> str | None:
    """What a template passed to error('nprec KIND:...')."""
    found = re.search(f"nprec {kind}:(.*)", str(error), re.DOTALL)
    return found[1] if found else None
