"""Opens anything that can be a source as a Table."""

import glob
import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

import duckdb

from nprec_sql.core.database import Database
from nprec_sql.core.errors import DataError, NoRowsError, UsageError, cause_of, counted, listed
from nprec_sql.core.notes import Notes
from nprec_sql.question.options import Options
from nprec_sql.reading.baskets import open_baskets
from nprec_sql.reading.delimited import open_rows
from nprec_sql.reading.files import File, find_files, is_path
from nprec_sql.reading.frames import open_frame
from nprec_sql.reading.nested import flattened
from nprec_sql.reading.records import open_records
from nprec_sql.reading.table import Table, as_view
from nprec_sql.reading.text import Text
from nprec_sql.reading.union import stacked
lazy from nprec_sql.reading.workbooks import likely_sheets

_JSON_NAME = re.compile(r"\.(nd)?jsonl?(\.gz)?$", re.IGNORECASE)
_JSON_START = re.compile(r'\s*(\[\s*)?\{\s*"')


@dataclass
class Opener:
    database: Database
    notes: Notes
    options: Options  # those of reading
    wanted: Collection[str] = ()  # column names that the user gave
    is_source: bool = True

    def open(self, source: Any) -> Table:
        table = flattened(self._whole(source), self.wanted)
        table.needs_rows = self.is_source  # a list of blocks or exclusions may well be empty
        return table

    def _whole(self, source: Any) -> Table:
        names = source if isinstance(source, list | tuple) else [source]
        if not names or not all(map(is_path, names)):
            return open_frame(self.database, source, self.options.get("layout"))
        files = [file for name in names for file in find_files(self.database, str(name))]
        if "sheet" in self.options and all(file.kind != "workbook" for file in files):
            raise UsageError(f"--sheet is for workbooks, and {files[0].title} is not one.")
        tables, empty = [], []
        for file in {file.path: file for file in files}.values():
            try:
                tables.append(self._file(file))
            except NoRowsError as error:
                empty.append(error)
        if not tables:
            raise empty[0]
        if empty:
            self.notes.warn(f"Passed over {counted(len(empty), 'file')} with no rows. {empty[0]}")
        return tables[0] if len(tables) == 1 else stacked(tables, self.wanted)

    def _file(self, file: File) -> Table:
        if file.kind == "duckdb":
            raise DataError(
                f"{file.title} is a DuckDB database, which is only a source on its own."
            )
        if file.kind == "workbook":
            return self._text(self._sheet(file), self.options | {"delimiter": ","})
        if file.kind == "parquet":
            return self._parquet(file)
        text = Text(self.database, self.notes, file.path, file.title, self.options.get("encoding"))
        if "encoding" in self.options and self.is_source:
            text.rewrite(text.whole())
        if text.head().startswith("```"):  # copied from a chat or a README
            text.rewrite(re.sub(r"(?m)^```.*\n?", "", text.whole()))
        is_json = _JSON_START.match(text.head()) or (
            _JSON_NAME.search(file.title) and text.head().strip()
        )
        return open_records(self.database, text) if is_json else self._text(text, self.options)

    def _parquet(self, file: File) -> Table:
        select = self.database.statements("reading/formats").parquet(
            glob.escape(str(file.path.absolute()))
        )
        try:
            return as_view(self.database, file.title, select)
        except duckdb.Error as error:
            raise DataError(f"{file.title} is a damaged Parquet file: {cause_of(error)}") from None

    def _text(self, text: Text, options: Options) -> Table:
        if options.get("layout") == "baskets":
            return open_baskets(text, options, self.wanted)
        return open_rows(text, options, self.wanted, needs_rows=self.is_source)

    def _sheet(self, file: File) -> Text:
        chosen = file.inner or self.options.get("sheet")
        sheets = likely_sheets(self.database, self.notes, file, chosen, self.wanted, self.is_source)
        if len(sheets) > 1:
            how = "--sheet" if self.is_source else f"{file.title}/SHEET"
            raise DataError(f"{file.title} has the sheets {listed(sheets)}. Choose one with {how}.")
        [text] = sheets.values()
        return text
