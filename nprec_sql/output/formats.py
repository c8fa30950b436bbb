"""Writes a result in each format."""

import csv
import io
import shutil
import sys
import tempfile
from pathlib import Path
from typing import BinaryIO

from duckdb import DuckDBPyRelation

from nprec_sql.columns import unique_columns
from nprec_sql.errors import DataError, UsageError, listed
from nprec_sql.options import FORMATS
from nprec_sql.output.files import replacing
from nprec_sql.render import Renderer

EXCEL_ROWS = 1_048_576
_EXCEL_CELL = 32_767
_SUFFIXES = {"md": "markdown", "ndjson": "jsonl", "txt": "table", "pq": "parquet"}
_ID_COLUMNS = ("item", "item_x", "item_y", "because_of", "basket", "user_id")


def format_for(target: Path | None, chosen: str | None) -> str:
    if target is None:
        if chosen in ("parquet", "xlsx") and sys.stdout.isatty():
            raise UsageError(f"--format {chosen} is not for a terminal. Add -o FILE.")
        return chosen or ("table" if sys.stdout.isatty() else "csv")
    suffix = Path(target.name.lower().removesuffix(".gz")).suffix[1:]
    implied = _SUFFIXES.get(suffix, suffix)
    if chosen or implied in FORMATS or (target.exists() and not target.is_file()):
        return chosen or (implied if implied in FORMATS else "csv")
    raise UsageError(
        f"Cannot tell a format from {target.name}. Add --format, one of {listed(FORMATS)}."
    )


def write(result: DuckDBPyRelation, target: Path | None, format_: str, as_lists: bool) -> None:
    """`as_lists` gathers the rows of each item_x onto one line of JSON Lines."""
    if target is None and format_ == "table":
        from nprec_sql.output.terminal import print_table

        print_table(result, sys.stdout)
    elif target is None or (target.exists() and not target.is_file()):
        # A pipe or a device cannot be replaced, and DuckDB would truncate one opened with >>.
        with tempfile.TemporaryDirectory(prefix="nprec-") as folder:
            path = Path(folder, "result")
            _write_file(
                result, path, format_, as_lists, for_terminal=target is None and sys.stdout.isatty()
            )
            if target is None:
                _send(path, sys.stdout.buffer)
            else:
                with target.open("ab") as device:
                    _send(path, device)
    else:
        with replacing(target) as draft:
            _write_file(result, draft, format_, as_lists, gzip=target.suffix.lower() == ".gz")


def _types(result: DuckDBPyRelation) -> dict[str, str]:
    """By column, under names that differ in more than case."""
    names = (column.name for column in unique_columns(result.columns))
    return dict(zip(names, map(str, result.types), strict=True))


def _send(path: Path, stream: BinaryIO) -> None:
    with path.open("rb") as file:
        shutil.copyfileobj(file, stream)
    stream.flush()


def _write_file(
    result: DuckDBPyRelation,
    path: Path,
    format_: str,
    as_lists: bool,
    gzip: bool = False,
    for_terminal: bool = False,
) -> None:
    if format_ == "xlsx":
        return _write_workbook(result, path)
    if format_ == "table":
        from nprec_sql.output.terminal import print_table

        with path.open("w", encoding="utf-8") as file:
            return print_table(result, file)
    headers = result.columns
    names = list(_types(result))
    if names != headers and format_ in ("json", "jsonl", "parquet"):
        raise DataError(
            f"Some column names differ only in case, which {format_} would lose. Use CSV."
        )
    header = io.StringIO()
    csv.writer(header, delimiter="\t" if format_ == "tsv" else ",", lineterminator="").writerow(
        headers
    )
    statement = Renderer().statement(
        "output/copy",
        format=format_,
        path=str(path),
        gzip=gzip,
        for_terminal=for_terminal,
        types=_types(result),
        headers=headers,
        header_line=header.getvalue() if names != headers else None,
        ids=_ID_COLUMNS,
        as_lists=as_lists and format_ == "jsonl",
    )
    result.query("nprec_result", statement)
    return None


def _write_workbook(result: DuckDBPyRelation, path: Path) -> None:
    import xlsxwriter

    if (size := len(result)) >= EXCEL_ROWS:
        raise DataError(
            f"{size:,} rows do not fit in a sheet, which holds {EXCEL_ROWS - 1:,}. "
            "Write CSV or Parquet, or ask for fewer."
        )
    settings = {
        "strings_to_formulas": False,
        "strings_to_urls": False,
        "constant_memory": True,
        "nan_inf_to_errors": True,
        "tmpdir": str(path.parent),
    }
    select = Renderer().statement(
        "output/cells",
        types=_types(result),
        ids=_ID_COLUMNS,
    )
    try:
        with xlsxwriter.Workbook(path, settings) as workbook:
            sheet = workbook.add_worksheet()
            # write() would still take {=...} for an array formula.
            sheet.add_write_handler(str, lambda sheet, *cell: sheet.write_string(*cell))
            sheet.write_row(0, 0, result.columns, workbook.add_format({"bold": True}))
            sheet.freeze_panes(1, 0)
            cells = result.query("nprec_result", select)
            for number, row in enumerate(cells.fetchall() if cells is not None else [], 1):
                if sheet.write_row(number, 0, row):
                    raise DataError(
                        f"Row {number} has more than {_EXCEL_CELL:,} characters in a cell."
                    )
    except xlsxwriter.exceptions.FileCreateError as error:
        raise DataError(f"Cannot write the workbook: {error}") from None
