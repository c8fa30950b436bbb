"""Opens anything that can be a source as a Table."""

import glob
import re
import sys
from collections.abc import Collection
from dataclasses import dataclass
from os import PathLike
from typing import Any

import duckdb

from nprec_sql.columns import Column, normalised, unique_columns, usual_role
from nprec_sql.database import Database
from nprec_sql.errors import DataError, UsageError, cause_of, listed
from nprec_sql.notes import Notes
from nprec_sql.options import Options
from nprec_sql.reading.delimited import open_baskets, open_rows
from nprec_sql.reading.files import File, find_files
from nprec_sql.reading.shape import find_shape
from nprec_sql.reading.table import Table, described
from nprec_sql.reading.text import Text

_JSON_NAME = re.compile(r"\.(nd)?jsonl?(\.gz)?$", re.IGNORECASE)
_JSON_START = re.compile(r'\s*(\[\s*)?\{\s*"')


def is_path(source: Any) -> bool:
    return isinstance(source, str | PathLike)


class ArrowStream:
    """Shows DuckDB only a frame's stream, which needs neither pyarrow nor a connection."""

    def __init__(self, frame: Any) -> None:
        self._frame = frame

    def __arrow_c_stream__(self, requested_schema: Any = None) -> Any:
        return self._frame.__arrow_c_stream__()


@dataclass
class Opener:
    database: Database
    notes: Notes
    options: Options  # those of reading
    wanted: Collection[str] = ()  # column names that the user gave
    is_source: bool = True

    def open(self, source: Any) -> Table:
        names = source if isinstance(source, list | tuple) else [source]
        if not names or not all(map(is_path, names)):
            return self._frame(source)
        files = [file for name in names for file in find_files(self.database, str(name))]
        if "sheet" in self.options and all(file.kind != "workbook" for file in files):
            raise UsageError(f"--sheet is for workbooks, and {files[0].title} is not one.")
        tables = [self._file(file) for file in {file.path: file for file in files}.values()]
        return tables[0] if len(tables) == 1 else self._union(tables)

    def _file(self, file: File) -> Table:
        if file.kind == "duckdb":
            raise DataError(
                f"{file.title} is a DuckDB database, which is only a source on its own."
            )
        if file.kind == "workbook":
            return self._workbook(file)
        try:
            if file.kind == "parquet":
                path = glob.escape(str(file.path.absolute()))
                return self._view(file.title, self.database.sql("reading/parquet", path=path))
        except duckdb.Error as error:
            raise DataError(f"{file.title} is a damaged Parquet file: {cause_of(error)}") from None
        text = Text(self.database, self.notes, file.path, file.title, self.options.get("encoding"))
        if "encoding" in self.options and self.is_source:
            text.rewrite(text.whole())
        is_json = _JSON_START.match(text.head()) or (
            _JSON_NAME.search(file.title) and text.head().strip()
        )
        return self._json(text) if is_json else self._text(text, self.options)

    def _text(self, text: Text, options: Options) -> Table:
        if options.get("layout") == "baskets":
            return open_baskets(self.database, text, options)
        return open_rows(self.database, text, options, self.wanted)

    def _json(self, text: Text) -> Table:
        def read() -> str:
            largest = min(max(2 * text.path.stat().st_size, 1 << 24), 1 << 28)
            select = self.database.sql(
                "reading/json_objects", largest_object=largest, **text.for_duckdb()
            )
            return self.database.create("records", select)

        try:
            try:
                records = read()
            except duckdb.InvalidInputException:
                text.rewrite(text.whole())
                records = read()
        except duckdb.InvalidInputException as error:
            detail = cause_of(error).rpartition('", ')[2]
            raise DataError(f"{text.title} is not valid JSON, {detail}") from None
        spellings: dict[str, list[str]] = {}
        for (key,) in self.database.run("reading/json_keys", records=records):
            spellings.setdefault(normalised(key) if usual_role(key) else key, []).append(key)
        if not spellings:
            raise DataError(f'{text.title} has no records such as {{"order": 1, "item": "mug"}}.')
        columns = unique_columns(keys[0].strip() for keys in spellings.values())
        pointers = {
            column.name: ["/" + key.replace("~", "~0").replace("/", "~1") for key in keys]
            for column, keys in zip(columns, spellings.values(), strict=True)
        }
        select = self.database.sql("reading/json_rows", records=records, spellings=pointers)
        return self._view(text.title, select, [column.header for column in columns])

    def _workbook(self, file: File) -> Table:
        import fastexcel

        try:
            workbook = fastexcel.read_excel(file.path.read_bytes())
            names = workbook.sheet_names
            if chosen := file.inner or self.options.get("sheet"):
                names = [_sheet_named(chosen, names, file.title)]
            sheets = {
                name: workbook.load_sheet(name, header_row=None, skip_rows=0, dtypes="string")
                for name in names
            }
        except fastexcel.FastExcelError as error:
            raise DataError(
                f"{file.title} cannot be read as a workbook: {cause_of(error)}"
            ) from None
        texts = {
            name: self._sheet_as_text(sheet, f"{file.title}/{name}")
            for name, sheet in sheets.items()
            if sheet.height and sheet.width
        }
        tabular = [
            name
            for name, text in texts.items()
            if (shape := find_shape(text.head(), ",", self.wanted)) and shape.usual_names >= 2
        ]
        likely = tabular or list(texts)
        if not likely:
            raise DataError(f"{file.title} is empty.")
        if len(likely) > 1:
            how = "--sheet" if self.is_source else f"{file.title}/SHEET"
            raise DataError(f"{file.title} has the sheets {listed(likely)}. Choose one with {how}.")
        return self._text(texts[likely[0]], self.options | {"delimiter": ","})

    def _sheet_as_text(self, sheet: Any, title: str) -> Text:
        path = self.database.new_file()
        self.database.connection.register("nprec_sheet", sheet)
        self.database.run("reading/sheet", cells="nprec_sheet", path=str(path))
        self.database.connection.unregister("nprec_sheet")
        return Text(self.database, self.notes, path, title, "utf-8")

    def _frame(self, frame: Any) -> Table:
        pandas = sys.modules.get("pandas")
        frame = frame.collect() if type(frame).__name__ == "LazyFrame" else frame
        headers: list[str] = []
        if pandas and isinstance(frame, pandas.DataFrame):
            is_wide = self.options.get("layout") in ("wide", "wide-items")
            named = [name for name in frame.index.names if name is not None]
            if (named and not set(named) & set(frame.columns)) or (
                is_wide and not isinstance(frame.index, pandas.RangeIndex)
            ):
                frame = frame.reset_index()
            headers = [str(name).strip() for name in frame.columns]
            frame = frame.set_axis([column.name for column in unique_columns(headers)], axis=1)
            # DuckDB refuses a whole frame for one column of these types.
            foreign = frame.dtypes.astype(str).str.match("complex|period|interval|Sparse")
            frame = frame.astype(dict.fromkeys(frame.columns[foreign], "string"))
        elif hasattr(frame, "__arrow_c_stream__"):
            frame = ArrowStream(frame)
        else:
            raise UsageError(
                "A source is a path, a list of paths, a pandas or polars frame, an Arrow table "
                f"or a DuckDB relation, not {type(frame).__name__}."
            )
        self.database.connection.register("nprec_frame", frame)
        try:
            name = self.database.create(
                "frame", self.database.sql("everything", table="nprec_frame")
            )
        finally:
            self.database.connection.unregister("nprec_frame")
        columns = described(self.database, name, headers)
        return Table("the frame", columns, database=self.database, name=name, is_stored=True)

    def _view(self, title: str, select: str, headers: Collection[str] = ()) -> Table:
        name = self.database.define_view(self.database.new_name("file"), select)
        columns = described(self.database, name, headers)
        return Table(title, columns, database=self.database, name=name)

    def _union(self, tables: list[Table]) -> Table:
        def key(column: Column) -> str:
            return normalised(column.header) or column.name

        first = tables[0]
        for table in tables[1:]:
            differing = set(map(key, first.columns)) ^ set(map(key, table.columns))
            matter = {name for name in differing if usual_role(name) or name.isdecimal()}
            if matter := matter | (differing & set(map(normalised, self.wanted))):
                raise DataError(
                    f"{first.title} and {table.title} cannot be read as one: only one of them has "
                    f"the column {min(matter)}. Name just the files to read, such as {first.title}."
                )
        headers = {key(c): c.header for table in reversed(tables) for c in table.columns}
        order = dict.fromkeys(key(column) for table in tables for column in table.columns)
        merged = dict(zip(order, unique_columns(headers[name] for name in order), strict=True))
        parts = []
        for number, table in enumerate(tables):
            own = {merged[key(column)].name: column.name for column in table.columns}
            if len(own) < len(table.columns):
                raise DataError(
                    f"{table.title} has two columns of one name, so it must be read alone."
                )
            parts.append({"table": table.name, "number": number, "columns": own})
        numbered = "basket" if "basket" in first.settled else None
        select = self.database.sql("reading/union", parts=parts, numbered=numbered)
        union = self._view(f"{first.title} and others", select, [c.header for c in merged.values()])
        by_name = {column.name: column for column in union.columns}
        union.settled = {role: [by_name[c.name] for c in cs] for role, cs in first.settled.items()}
        union.files = [file for table in tables for file in table.files]
        union.has_semicolons = any(table.has_semicolons for table in tables)
        union.is_union = True
        return union


def _sheet_named(chosen: str, names: list[str], title: str) -> str:
    for name in names:
        if name.casefold() == chosen.casefold():
            return name
    if chosen.isdecimal() and 1 <= int(chosen) <= len(names):
        return names[int(chosen) - 1]
    raise DataError(f"{title} has no sheet {chosen}. Its sheets are {listed(names)}.")
